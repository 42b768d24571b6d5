"""Matrices in the files of numpy and scipy."""

import io

import numpy as np
import pytest
from scipy import sparse
from scipy.io import mmwrite

from causalmetrics import DAG, GraphError, LaggedGraph
from causalmetrics.io.files import parse_graph
from causalmetrics.io.writing import render_graph

MATRIX, GRAPH = np.array([[0, 1, 1], [0, 0, 0], [0, 1, 0]]), DAG([(0, 1), (0, 2), (2, 1)])


def saved(save, *arguments, **arrays):
    save(buffer := io.BytesIO(), *arguments, **arrays)
    return buffer.getvalue()


@pytest.mark.parametrize("layout", [np.array, sparse.coo_array])
@pytest.mark.parametrize("dtype", [np.uint8, np.uint64, np.int64, np.float32, complex])
def test_every_number_type_of_matrix_market(layout, dtype):
    assert parse_graph(saved(mmwrite, layout(MATRIX.astype(dtype)))) == GRAPH


def test_the_rarer_forms_of_matrix_market():
    start = "%%MatrixMarket matrix coordinate "
    assert parse_graph(start + "real general\n2 2 1\n2 1 1.0D+00\n") == DAG([(1, 0)])
    assert parse_graph(start + "complex hermitian\n2 2 1\n2 1 1 0\n").edges == ((0, "---", 1),)
    with pytest.raises(GraphError, match="complex"):
        parse_graph(saved(mmwrite, MATRIX * 1j))


@pytest.mark.parametrize("layout", [sparse.csr_array, sparse.csc_matrix, sparse.coo_array])
def test_sparse_archives(layout):
    assert parse_graph(saved(sparse.save_npz, layout(MATRIX)), "g.npz") == GRAPH


def test_the_matrix_and_its_names_among_other_arrays():
    assert parse_graph(saved(np.savez, MATRIX), "g.npz") == GRAPH
    data = saved(np.savez_compressed, X=np.ones((9, 3)), B=MATRIX, genes=["c", "b", "a"], seed=1)
    assert parse_graph(data, "g.npz") == DAG("c --> b + a, a --> b")
    theirs = np.load(io.BytesIO(render_graph(DAG("b --> a"), "npz")))
    assert (theirs["adjacency"].tolist(), [*theirs["nodes"]]) == ([[0, 0], [1, 0]], ["a", "b"])


def test_tigramites_marks():
    marks = np.full((2, 2, 2), "", "U3")
    marks[0, 1, 1] = "-->"
    expected = LaggedGraph("X[t-1] --> Y[t]")
    assert parse_graph(saved(np.save, marks), "g.npy", nodes=["X", "Y"]) == expected
    assert parse_graph(saved(np.savez, graph=marks, var_names=["X", "Y"]), "g.npz") == expected


PARTS = {"format": "coo", "shape": [2, 2], "data": [1], "row": [0]}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (saved(np.savez, B=MATRIX, W=MATRIX), "'B', 'W' could each be the graph"),
        (saved(np.savez, B=MATRIX, a=list("abc"), b=list("xyz")), "could each be the names"),
        (saved(np.savez, X=np.ones((9, 3))), "no square matrix"),
        (saved(np.savez, B=MATRIX, nodes=np.array(list("abc"), object)), "pickles"),
        (saved(sparse.save_npz, sparse.dia_array(MATRIX)), "dia layout"),
        (saved(np.savez, **PARTS, col=[2]), "past its size"),
        (saved(np.savez, **PARTS, col=[-1]), "negative"),
        (saved(np.savez, **PARTS), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unclear_archive_is_refused(data, cause):
    with pytest.raises(GraphError, match=cause):
        parse_graph(data, "g.npz")
