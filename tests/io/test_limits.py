"""Oversized input is refused before memory is spent; any text gives a graph or our error."""

import gzip
import io
import itertools
import tracemalloc
import zipfile

import numpy as np
import openpyxl
import pytest
from scipy import sparse

from causalmetrics import CausalGraph, GraphError, as_graph, read_graph, to_matrix
from causalmetrics.graphs.errors import LimitError
from causalmetrics.graphs.limits import MAX_BYTES, MAX_EDGES, MAX_NODES
from causalmetrics.io.files import parse_graph
from causalmetrics.io.writing import render_graph

MARKET = "%%MatrixMarket matrix coordinate pattern general\n"


def names(prefix, count, separator):
    return separator.join(f"{prefix}{i}" for i in range(count))


def npy_header(shape):
    buffer = io.BytesIO()
    header = {"descr": "<f8", "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(buffer, header)
    return buffer.getvalue()


def zip_bomb():
    buffer = io.BytesIO()
    with (
        zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/sharedStrings.xml", "w") as part,
    ):
        for _ in range((MAX_BYTES >> 20) + 1):
            part.write(bytes(1 << 20))
    return buffer.getvalue()


def far_cells():
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    book.active["XFD1"] = 1
    for row in range(2, 2000):
        book.active.cell(row, 1, 1)
    book.save(buffer)
    return buffer.getvalue()


PROMISES = {
    "fan.txt": lambda: f"{names('a', 3000, '+')} --> {names('b', 3000, '+')}",
    "fan.dot": lambda: f"digraph {{ {{{names('a', 3000, ' ')}}} -> {{{names('b', 3000, ' ')}}} }}",
    "fans.dot": lambda: "dag {" + f"{{{names('a', 1000, ' ')}}} -> {{{names('b', 1000, ' ')}}}" * 6,
    "deep.dot": lambda: "digraph " + "{" * 10_000,
    "nodes.mtx": lambda: f"{MARKET}1000000000 1000000000 1\n1 2\n",
    "edges.mtx": lambda: f"{MARKET}9000 9000 {MAX_EDGES + 1}\n1 2\n",
    "nodes.npy": lambda: npy_header((10**6, 10**6)),
    "wide.csv": lambda: names("x", MAX_NODES + 9, ",") + "\n0,1\n",
    "long.csv": lambda: "from,to\n" + "a,b\n" * (MAX_EDGES + 99),
    "nodes.tetrad": lambda: f"Graph Nodes:\n{names('x', MAX_NODES + 9, ';')}\nGraph Edges:",
    "nodes.bnlearn": lambda: "[a]" * (MAX_NODES + 9),
    "nodes.gml": lambda: "graph [" + "node [ id 1 ]" * (MAX_NODES + 1),
    "nodes.graphml": lambda: "<graphml>" + '<node id="a"/>' * (MAX_NODES + 1),
    "bomb.bif.gz": lambda: gzip.compress(bytes(1 << 20)) * ((MAX_BYTES >> 20) + 1),
    "bomb.xlsx": zip_bomb,
    "bomb.npz": zip_bomb,
    "deep.gml": lambda: "graph [ " * 10_000,
    "defaults.dot": lambda: f"digraph {{ node [{names('k', 999, ' ')}] a [b] }}",
    "nodes.net": lambda: "node a {}" * (MAX_NODES + 9),
    "far.xlsx": far_cells,
}


@pytest.mark.parametrize("name", PROMISES)
def test_a_file_past_a_limit_is_refused_without_building_it(name):
    data = PROMISES[name]()
    tracemalloc.start()
    try:
        with pytest.raises(LimitError, match="limit"):
            parse_graph(data, name)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 20e6 + 6 * len(data)


def test_a_header_that_the_file_does_not_fill():
    with pytest.raises(GraphError, match="cut short"):
        parse_graph(npy_header((100_000, 100_000)), "g.npy")
    with pytest.raises(GraphError, match="promises"):
        parse_graph("%%MatrixMarket matrix array real symmetric\n100000 100000\n1\n")


def test_large_files_and_matrices(tmp_path):
    with open(tmp_path / "g.txt", "wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(LimitError, match="256 MB"):
        read_graph(tmp_path / "g.txt")
    with pytest.raises(LimitError, match="nodes"):
        as_graph(sparse.coo_array((10**9, 10**9)))
    with pytest.raises(LimitError, match="edges"):
        as_graph(np.ones((4000, 4000), bool))
    with pytest.raises(LimitError, match="mtx"):
        render_graph(CausalGraph(nodes=range(20_000)), "csv")


def test_endless_input_and_a_huge_dense_matrix_are_refused():
    with pytest.raises(LimitError, match="limit"):
        CausalGraph(itertools.repeat(("A", "B")))
    with pytest.raises(LimitError, match="limit"):
        CausalGraph(nodes=itertools.count())
    with pytest.raises(LimitError, match="sparse=True"):
        to_matrix(CausalGraph(nodes=range(MAX_NODES)))
