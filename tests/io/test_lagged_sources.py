"""Each source of a lagged graph gives the same links, in the direction that its own tool means."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from causalmetrics import (
    DAG,
    GraphError,
    LaggedGraph,
    LimitError,
    as_graph,
    as_lagged_graph,
    read_graph,
    shd,
    write_graph,
)
from causalmetrics.io.files import parse_graph

NAMES = ["X", "Y", "Z"]
TRUTH = LaggedGraph("X[t-1] --> X[t], X[t-2] --> Y[t] --> Z[t]")
LINKS = {0: [((0, -1), 0.6)], 1: [((0, -2), 0.7)], 2: [((1, 0), -0.8), ((2, -1), 0.0)]}


def weights(steps=4):
    """By cause, effect and lag."""
    array = np.zeros((3, 3, steps))
    array[0, 0, 1], array[0, 1, 2], array[1, 2, 0] = 0.6, 0.7, -0.8
    return array


def marks(**cells):
    """tigramite's array, from keywords such as XY1="-->"."""
    array = np.zeros((3, 3, 3), "U3")
    for (cause, effect, lag), mark in cells.items():
        array[NAMES.index(cause), NAMES.index(effect), int(lag)] = mark
    return array


@pytest.fixture(scope="module")
def data():
    noise = np.random.default_rng(0).uniform(-1, 1, (1500, 3))
    for t in range(2, len(noise)):
        noise[t, 0] += 0.6 * noise[t - 1, 0]
        noise[t, 1] += 0.7 * noise[t - 2, 0]
        noise[t, 2] -= 0.8 * noise[t, 1]
    return noise


def test_a_run_of_pcmci_plus(data):
    pytest.importorskip("tigramite")
    from tigramite.data_processing import DataFrame
    from tigramite.independence_tests.parcorr import ParCorr
    from tigramite.pcmci import PCMCI

    learner = PCMCI(DataFrame(data, var_names=NAMES), ParCorr())
    with pytest.raises(GraphError, match="not been run"):
        as_graph(learner)
    results = learner.run_pcmciplus(tau_max=3, pc_alpha=0.001)
    assert as_graph(learner) == as_graph(results, nodes=NAMES) == TRUTH
    assert as_lagged_graph(results["graph"], nodes=NAMES) == TRUTH
    assert (as_graph(results).variables, as_graph(results).tau_max) == ((0, 1, 2), 3)
    cut = {"convention": "tigramite", "rank_by": "p-value", "threshold": 0.001}
    assert shd(TRUTH, as_graph(results["p_matrix"], nodes=NAMES, **cut), links="lagged") == 0


def test_a_run_of_varlingam(data):
    model = pytest.importorskip("lingam").VARLiNGAM(lags=2, criterion=None)
    with pytest.raises(GraphError, match="not been fitted"):
        as_graph(model)
    model.fit(data)
    assert as_graph(model, nodes=NAMES, threshold=0.2) == TRUTH
    bare = as_graph(model.adjacency_matrices_, nodes=NAMES, threshold=0.2, convention="varlingam")
    assert bare == TRUTH


def test_link_dictionaries_are_read_as_tigramite_reads_them():
    toys = pytest.importorskip("tigramite.toymodels.structural_causal_processes")
    full = {j: [(*link, abs) for link in own] for j, own in LINKS.items()}
    bare = {j: [cause for cause, weight in own if weight] for j, own in LINKS.items()}
    marked = {j: dict.fromkeys(own, "-->") for j, own in bare.items()}
    for source in LINKS, full, bare, marked, toys.links_to_graph(full):
        assert as_graph(source, nodes=NAMES) == TRUTH
    assert as_graph(LINKS, threshold=0.75).links == (((1, 0), "-->", (2, 0)),)
    assert as_lagged_graph({0: [], 1: []}).variables == (0, 1)


@pytest.mark.parametrize(
    ("convention", "axes"),
    [
        ("tigramite", (0, 1, 2)),
        ("varlingam", (2, 1, 0)),
        ("lingam", (2, 1, 0)),
        ("dynotears", (2, 0, 1)),
        ("row-to-column", (0, 1, 2)),
        ("row-to-column", (2, 0, 1)),
        ("column-to-row", (2, 1, 0)),
        ("column-to-row", (1, 0, 2)),
    ],
)
def test_bare_arrays(convention, axes):
    array = weights().transpose(axes)
    for source in array, array.tolist(), list(array), array != 0:
        assert as_lagged_graph(source, nodes=NAMES, convention=convention) == TRUTH


@pytest.mark.parametrize(
    ("cells", "text"),
    [
        ({"XY0": "o-o", "YX0": "o-o", "ZZ1": "-->"}, "X[t] --- Y[t], Z[t-1] --> Z[t]"),
        ({"XY0": "o-o", "YX0": "o-o", "ZZ1": "o->"}, "X[t] o-o Y[t], Z[t-1] o-> Z[t]"),
        ({"XY0": "<-o", "YX0": "o->", "ZX2": "<->"}, "Y[t] o-> X[t], Z[t-2] <-> X[t]"),
        ({"XY1": "+->"}, "X[t-1] --> Y[t], X[t-1] <-> Y[t], Z"),
    ],
)
def test_tigramites_marks(cells, text):
    found = as_graph(marks(**cells), nodes=NAMES)
    assert (found, found.defect) == (LaggedGraph(text), None)


def test_a_conflict_is_named():
    found = as_graph(marks(XY0="x-x", YX0="x-x"), nodes=NAMES)
    assert "conflict" in found.defect and "X[t] --> Y[t]" in found.defect
    assert LaggedGraph(str(found)).defect == found.defect


def test_opposite_weights_at_lag_zero():
    array = np.zeros((2, 2, 1))
    array[0, 1], array[1, 0] = 1, 1
    assert as_lagged_graph(array, convention="tigramite").links == (((0, 0), "---", (1, 0)),)
    array[0, 1] = 0.5
    assert len(as_lagged_graph(array, convention="tigramite").links) == 2


TETRAD = """Graph Nodes:
X;Y;Z;X:1;Y:1;Z:1;X:2;Y:2;Z:2

Graph Edges:
1. X:1 --> X
2. X:2 --> X:1
3. X:2 --> Y
4. Y --> Z
5. Y:1 --> Z:1
"""


def test_names_that_hold_lags():
    arcs = [("X_lag1", "X_lag0"), ("X_lag2", "Y_lag0"), ("Y_lag0", "Z_lag0")]
    graph = nx.DiGraph(arcs)
    for source in graph, arcs, nx.to_pandas_adjacency(graph), nx.to_pandas_edgelist(graph), TETRAD:
        assert as_graph(source) == as_lagged_graph(source) == TRUTH
    assert as_graph(graph, kind="dag") == DAG(arcs)
    assert as_graph(graph, nodes=[*NAMES, "W"]) == LaggedGraph(TRUTH, ["W"])
    numbered = nx.relabel_nodes(graph, lambda name: f"{NAMES.index(name[0])}{name[1:]}")
    assert as_graph(numbered, nodes=NAMES) == TRUTH
    assert shd(LINKS, numbered) == 0


@pytest.mark.parametrize(
    "arcs", [[("chr1:1200", "chr1")], [("a:1", "b:2")], [("X_lag1", "Y")], [("X_lag1", "X_lag2")]]
)
def test_other_names_stay_names(arcs):
    assert as_graph(arcs) == DAG(arcs)


def test_a_column_or_an_attribute_of_lags():
    rows = [("X", "X", 1, 0.6), ("X", "Y", 2, 0.7), ("Y", "Z", 0, -0.8), ("Z", "X", 1, 0.1)]
    frame = pd.DataFrame(rows, columns=["source", "target", "lag", "weight"])
    graph = nx.from_pandas_edgelist(frame, edge_attr=True, create_using=nx.DiGraph)
    for source in frame, frame.to_csv(index=False), frame.to_csv(), graph:
        assert as_graph(source, threshold=0.2) == TRUTH
    several = nx.DiGraph([("X", "Y", {"time_lag": (1, 3)})])
    assert as_graph(several) == LaggedGraph("X[t-1] + X[t-3] --> Y[t]")
    assert parse_graph("cause,effect,delay\n0,0,1\n", "g.csv", nodes=["X"]).variables == ("X",)


@pytest.mark.parametrize("suffix", ["txt", "csv", "dot", "graphml", "gml", "json"])
def test_a_written_graph_comes_back(suffix, tmp_path):
    g = LaggedGraph('"a b"[t-2] --> X[t] --- Y[t], X[t-1] --> X[t] + Y[t], "a b"[t-2] --> Y[t]')
    write_graph(g, path := tmp_path / f"g.{suffix}")
    assert read_graph(path) == g


def test_text_keeps_numbers_latent_variables_and_the_window(tmp_path):
    g = LaggedGraph([((0, -1), (1, 0)), (("L", 0), (0, 0))], [2], latent=["L"], tau_max=3)
    write_graph(g, path := tmp_path / "g.txt")
    back = read_graph(path)
    assert (back, back.tau_max, back.latent) == (g, 3, g.latent)


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        (weights(), {}, "convention"),
        (weights(3), {"convention": "row-to-column"}, "convention"),
        (weights(), {"convention": "varlingam"}, "4 causes and 3 effects"),
        (weights(), {"convention": "gadjid"}, "unknown convention"),
        (weights(), {"convention": "tigramite", "nodes": ["X"]}, "3 variables"),
        (weights() * np.nan, {"convention": "tigramite"}, "not a number"),
        (np.ones((2, 2, 1)), {"convention": "tigramite"}, "itself"),
        (np.zeros((3, 3)), {"convention": "tigramite"}, "single matrix"),
        (marks(XY1="<--"), {}, "into the past"),
        (marks(XY1="-?>"), {}, "not the mark"),
        (marks(), {"threshold": 0.1}, "threshold"),
        (marks(), {"convention": "varlingam"}, "convention"),
        (marks(), {"kind": "dag"}, "summary_graph"),
        ({0: [(0, -1), (7, -1)]}, {}, r"\(7, -1\)"),
        ({0: [(0, 1)]}, {}, "into the past"),
        ("from,to,lag\nA,B,1\nA,C,-1\n", {}, "row 3.*lag '-1'"),
        ("from,to,lag\nA,B,1.5\n", {}, "whole number"),
        ("from,to,lag\nA,B,\n", {}, "whole number"),
        ("from,to,lag,delay\nA,B,1,2\n", {}, "could each hold"),
        (TETRAD + "6. Z:2 --> X:1\n", {}, "not repeated"),
        ("A --> B", {"kind": LaggedGraph}, "no time"),
        (TRUTH, {"nodes": ["X", "Y"]}, "leaves out 'Z'"),
    ],
)
def test_refusals_name_their_cause(source, options, cause):
    with pytest.raises(GraphError, match=cause):
        as_graph(source, **options)


@pytest.mark.parametrize(
    "source", [np.zeros((1, 1, 2000), "U3"), "from,to,lag\nA,B,1e9\n", [("X_lag5000", "X_lag0")]]
)
def test_a_lag_past_the_limit(source):
    with pytest.raises(LimitError, match="limit of 1,000"):
        as_lagged_graph(source)


def test_an_npy_file_of_lags(tmp_path):
    np.save(path := tmp_path / "g.npy", marks(XX1="-->", XY2="-->", YZ0="-->", ZY0="<--"))
    assert read_graph(path, nodes=NAMES) == TRUTH
    np.save(path, weights())
    assert read_graph(path, nodes=NAMES, convention="tigramite") == TRUTH


def test_a_dot_file_with_lags():
    assert as_graph("digraph { X -> X [lag=1]; X -> Y [lag=2]; Y -> Z [lag=0] }") == TRUTH
