"""Matrices, dense and sparse, under each convention."""

import random
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from causalmetrics import (
    ADMG,
    CPDAG,
    DAG,
    DMG,
    PAG,
    CausalGraph,
    GraphError,
    aid,
    as_graph,
    hd,
    read_graph,
    relabel,
    shd,
    to_matrix,
    to_pandas,
    write_graph,
)
from causalmetrics.graphs.errors import GraphClassError, NodeError
from causalmetrics.io.conventions import CONVENTIONS

CONTAINERS = {
    "list": lambda m: m,
    "int8": lambda m: np.array(m, np.int8),
    "float": lambda m: np.array(m, float),
    "big-endian": lambda m: np.array(m, ">i4"),
    "by columns": lambda m: np.asfortranarray(np.array(m, np.int8)),
    "strided": lambda m: np.kron(np.array(m, np.int8), np.ones((2, 2), np.int8))[::2, ::2],
    "object": lambda m: np.array(m, object),
    "frame": pd.DataFrame,
    "csr": sparse.csr_array,
    "csc": sparse.csc_matrix,
    "dok": lambda m: sparse.dok_array(np.array(m)),
}
# (M[A, B], M[B, A]), from each tool's documentation.
MEANINGS = [
    (None, 1, 0, "A --> B"),
    (None, 1, 1, "A --- B"),
    ("row-to-column", -3, 0, "A --> B"),
    ("column-to-row", 0, 1, "A --> B"),
    ("column-to-row", 1, 1, "A --- B"),
    ("gadjid", 1, 0, "A --> B"),
    ("gadjid", 2, 0, "A --- B"),
    ("gadjid", 2, 2, "A --- B"),
    ("causal-learn", -1, 1, "A --> B"),
    ("causal-learn", -1, -1, "A --- B"),
    ("causal-learn", 1, 1, "A <-> B"),
    ("causal-learn", 2, 1, "A o-> B"),
    ("causal-learn", 2, 2, "A o-o B"),
    ("causal-learn", 2, -1, "A o-- B"),
    ("causal-learn", 4, 5, "A --> B, A <-> B"),
    ("pcalg-pag", 2, 3, "A --> B"),
    ("pcalg-pag", 3, 3, "A --- B"),
    ("pcalg-pag", 2, 2, "A <-> B"),
    ("pcalg-pag", 2, 1, "A o-> B"),
    ("pcalg-pag", 1, 1, "A o-o B"),
    ("pcalg-pag", 3, 1, "A o-- B"),
    ("lingam", 0, -3, "A --> B"),
    ("gcastle", 1, 0, "A --> B"),
    ("gcastle", -1, 0, "A --- B"),
    ("gcastle", -1, -1, "A --- B"),
]


@pytest.mark.parametrize("container", CONTAINERS)
def test_each_code_means_what_its_tool_says(container):
    for convention, there, back, text in MEANINGS:
        for matrix, nodes in ([[0, there], [back, 0]], "AB"), ([[0, back], [there, 0]], "BA"):
            g = as_graph(CONTAINERS[container](matrix), nodes=list(nodes), convention=convention)
            assert g.edges == CausalGraph(text).edges, (convention, matrix)


@pytest.mark.parametrize("convention", CONVENTIONS)
@pytest.mark.parametrize("container", CONTAINERS)
def test_random_matrices_agree_with_reading_them_pair_by_pair(container, convention):
    rng = random.Random(convention)
    codes = [row[1:] for row in MEANINGS if row[0] == convention]
    for size in (1, 3, 7, 12):
        matrix, edges = [[0] * size for _ in range(size)], []
        for i in range(size):
            for j in rng.sample(range(i), i // 2):
                u, v = rng.sample([i, j], 2)
                matrix[u][v], matrix[v][u], text = rng.choice(codes)
                edges += [(u, mark, v) for _, mark, _ in CausalGraph(text).edges]
        expected = CausalGraph(edges, range(size))
        made = CONTAINERS[container](matrix)
        assert CausalGraph(as_graph(made, convention=convention)) == expected
        names = rng.sample(range(100, 200), size)
        named = as_graph(made, convention=convention, nodes=names)
        assert CausalGraph(named) == relabel(expected, dict(enumerate(names)))
        for is_sparse in (False, True):
            out = to_matrix(named, convention, nodes=names, sparse=is_sparse)
            assert CausalGraph(as_graph(out, convention=convention)) == expected


@pytest.mark.parametrize(
    ("matrix", "options", "cause"),
    [
        ([[0, 0.8], [0, 0]], {}, ".*".join(CONVENTIONS)),
        ([[0, 2], [0, 0]], {}, "convention"),
        ([[0, -1], [1, 0]], {}, "convention"),
        ([[0, 0.8], [0, 0]], {"threshold": 0.3}, "convention"),
        ([[0, 1], [0, 0]], {"convention": "notears"}, "unknown convention"),
        ([[0, np.nan], [0, 0]], {"nodes": ["A", "B"]}, "NaN in row 'A', column 'B'"),
        ([[0, np.nan], [0, 0]], {"convention": "row-to-column", "threshold": 1}, "NaN"),
        ([[0, None], [0, 0]], {}, "NaN"),
        (np.ma.masked_equal([[0, 1], [0, 0]], 1), {}, "NaN"),
        ([[0, 0], [0, 1]], {"convention": "causal-learn"}, "diagonal"),
        (sparse.eye(3) * 2, {"convention": "gadjid"}, "diagonal"),
        (np.zeros((2, 3)), {}, "square"),
        (np.zeros(4), {}, "square"),
        ([[0, 1], [0]], {}, "square"),
        (sparse.csr_array((2, 3)), {}, "square"),
        ([[0, 1], [0, 0]], {"nodes": ["A", "A"]}, "duplicate.*'A'"),
        ([[0, 1], [0, 0]], {"nodes": ["A"]}, "2 rows.*1 node"),
        ([[0, 1], [1, 0]], {"convention": "gadjid"}, "no gadjid edge"),
        ([[0, 1], [0, 0]], {"convention": "causal-learn"}, "no causal-learn edge"),
        ([[0, 2.5], [3, 0]], {"convention": "pcalg-pag"}, "no pcalg-pag edge"),
        ([[0, 2], [0, 0]], {"convention": "gadjid", "threshold": 1}, "threshold"),
        ([[0, 1], [0, 0]], {"threshold": 1.2}, "only zeros and ones"),
        ([[0, -1], [1, 0]], {"convention": "gcastle"}, "no gcastle edge"),
        ([[0, 0.5], [0, 0]], {"convention": "gcastle"}, "row-to-column"),
        ([[np.nan, 0], [0, 0]], {"convention": "lingam"}, "itself"),
        ([[0, np.nan], [np.nan, 0]], {"convention": "column-to-row"}, 'convention="lingam"'),
        (",A,B\nA,0.0,\nB,0.0,0.0", {"convention": "column-to-row"}, "NaN"),
        ([[0, 1], [0, 0]], {"threshold": -1}, "threshold"),
        (np.array([[0, 1j], [0, 0]]), {}, "complex"),
        (np.array([["", "-->"], ["<--", ""]]), {}, "must hold numbers"),
        (pd.DataFrame([[0, 1], [0, 0]], ["A", "B"], ["A", "C"]), {}, "'B'.*'C'"),
        (pd.DataFrame([[0, 1], [0, 0]], ["A", "A"], ["A", "A"]), {}, "duplicate"),
        (pd.DataFrame([[0, pd.NA], [0, 0]], dtype="Int64"), {}, "NaN"),
    ],
)
def test_a_bad_matrix_is_refused_by_name(matrix, options, cause):
    with pytest.raises(GraphError, match=cause):
        as_graph(matrix, **options)


def test_a_threshold_cuts_by_size_and_before_opposite_arcs_are_joined():
    weights = [[0, -0.9, 0.3], [0.1, 0, 0], [0, 0, 0]]
    g = as_graph(weights, nodes=["A", "B", "C"], convention="row-to-column", threshold=0.3)
    assert g == DAG("A --> B, C")


def test_opposite_arcs_of_unequal_weight_and_the_diagonal_are_feedback():
    assert as_graph([[0, 2], [3, 0]], convention="lingam").edges == ((0, "-->", 1), (1, "-->", 0))
    assert as_graph([[1, 1], [1, 0]]) == DMG([(0, 0), (0, 1), (1, 0)])
    assert as_graph([[0.1, 2], [0, 0]], convention="row-to-column", threshold=0.1) == DAG([(0, 1)])
    g = DMG("A --> B --> A, C --> C")
    for convention in "row-to-column", "column-to-row", "lingam", "gcastle":
        assert as_graph(to_pandas(g, convention), convention=convention) == g
    with pytest.raises(GraphError, match="self-loop"):
        to_matrix(CausalGraph("A --- B --> B"))


def test_lingam_nan_is_a_hidden_cause_however_it_was_saved(tmp_path):
    g = ADMG("A --> B <-> C")
    frame = pd.DataFrame([[0, 0, 0], [0.8, 0, np.nan], [0, np.nan, 0]], g.nodes, g.nodes)
    saved = frame, frame.to_csv(), frame.to_csv(na_rep="NA"), frame.to_csv(float_format="%g")
    for source in (*saved, to_pandas(g, "lingam")):
        assert as_graph(source, convention="lingam", threshold=0.5) == g
    for name in "g.csv", "g.xlsx", "g.mtx":
        write_graph(g, tmp_path / name, convention="lingam")
        assert read_graph(tmp_path / name, convention="lingam") == g


def test_numerals_come_back_from_a_matrix_with_no_names(tmp_path):
    g = DAG([(str(i), str(i + 1)) for i in range(11)])
    write_graph(g, tmp_path / "g.npy")
    for matrix in (
        to_matrix(g),
        to_matrix(g, sparse=True),
        np.asarray(to_matrix(g)),
        tmp_path / "g.npy",
    ):
        assert shd(g, matrix) == 0
    assert as_graph(to_matrix(g), nodes=g.nodes) == g
    assert as_graph(to_matrix(g, nodes=g.nodes), nodes=list(g.nodes)) == g
    assert as_graph(to_pandas(g)) == g
    for edge_list in False, True:
        write_graph(g, tmp_path / "g.csv", edge_list=edge_list)
        assert read_graph(tmp_path / "g.csv", nodes=g.nodes) == g
    assert read_graph(tmp_path / "g.npy", nodes=g.nodes) == g
    with pytest.warns(UserWarning, match="leave nodes= out"):  # a bare array has lost its names
        as_graph(np.asarray(to_matrix(g)), nodes=g.nodes)


def test_kind_is_a_demand():
    chain = np.eye(3, k=1, dtype=bool)
    assert type(as_graph(chain)) is DAG
    assert type(as_graph(chain | chain.T)) is CPDAG
    assert type(as_graph(chain, kind="admg")) is ADMG
    with pytest.raises(GraphClassError, match="not a CPDAG"):
        as_graph(chain, kind=CPDAG)


def test_a_cyclic_matrix_loses_nothing():
    g = as_graph(np.roll(np.eye(3), 1, axis=1))
    assert g == CausalGraph([(0, 1), (1, 2), (2, 0)])


def test_sparse_input_stays_sparse_and_untouched():
    size = 20_000
    matrix = sparse.coo_array(([1, 0, 1], ([0, 1, size - 1], [1, 2, 5])), shape=(size, size))
    tracemalloc.start()
    g = as_graph(matrix)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert g.edges == ((0, "-->", 1), (size - 1, "-->", 5))
    assert peak < size * size / 10
    assert matrix.nnz == 3


def test_metrics_take_matrices():
    chain, collider = np.eye(3, k=1, dtype=np.int8), [[0, 1, 0], [0, 0, 0], [0, 1, 0]]
    assert aid(chain, collider) == 4


def test_a_matrix_that_cannot_hold_the_marks_names_one_that_can():
    with pytest.raises(GraphError, match=r"A o-> C.*pcalg-pag"):
        to_matrix(PAG("A o-> C <-o B"))
    with pytest.raises(GraphError, match="no convention can"):
        to_matrix(CausalGraph("A --> B --> A"), "causal-learn")
    with pytest.raises(NodeError, match="'B', 'C'"):
        to_pandas(DAG("A --> B"), nodes=["A", "C"])


def test_the_order_of_declaration_does_not_matter():
    # caugi #323
    truth = DAG("P --> Q, Q --> R")
    for order in ("PQR", "RQP", "QRP", "QPR"):
        guess = to_pandas(CPDAG("R --- Q, Q --- P"), nodes=list(order))
        assert (hd(truth, guess), shd(truth, guess)) == (0, 2)


def test_frames_are_aligned_by_name():
    # benchpress #92
    truth = pd.DataFrame([[0, 1], [0, 0]], columns=["A", "B"])
    guess = pd.DataFrame([[0, 0], [1, 0]], columns=["B", "A"])
    assert shd(truth, guess) == 0


def test_default_names_are_an_error_until_they_are_mapped():
    # causal-learn #86
    truth, guess = DAG("rain --> wet"), DAG("X1 --> X2")
    with pytest.raises(NodeError, match=r"rain.*wet.*X1.*X2"):
        shd(truth, guess)
    assert shd(truth, relabel(guess, {"X1": "rain", "X2": "wet"})) == 0


def test_which_way_lingam_points():
    # causal-learn #115
    truth, weights = DAG("A --> B"), [[0, 0], [0.8, 0]]
    assert shd(truth, as_graph(weights, nodes=["A", "B"], convention="column-to-row")) == 0
    assert shd(truth, as_graph(weights, nodes=["A", "B"], convention="row-to-column")) == 1
    with pytest.raises(GraphError, match="convention"):
        shd(truth, weights)


def test_tigramites_first_index_is_the_cause():
    # tigramite #474
    lagged = np.full((3, 3, 2), "", dtype="<U3")
    lagged[0, 2, 1] = "-->"
    for result in (lagged, {"graph": lagged}, lagged.tolist()):
        assert as_graph(result).links == (((0, -1), "-->", (2, 0)),)
