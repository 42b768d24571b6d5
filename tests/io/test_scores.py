"""Weights are cut alike in every source, and `read_scores` gives them uncut."""

import itertools

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse

from causalmetrics import DAG, CausalGraph, GraphError, as_graph
from causalmetrics.io.scores import read_scores

NAMES = ["c", "a", "b"]
WEIGHTS = np.array([[0, 0.3, -0.7], [0.1, 0, 0], [0.9, -0.2, 0]], np.float32)
ROWS = [(NAMES[i], NAMES[j], WEIGHTS[i, j]) for i, j in itertools.permutations(range(3), 2)]
RULES = {
    "size": lambda weight, cut: abs(weight) > cut,
    "value": lambda weight, cut: weight > cut,
    "p-value": lambda weight, cut: weight <= cut,
}


@pytest.fixture
def sources(tmp_path):
    by_rows = {"convention": "row-to-column"}
    columns = dict(
        zip(("TF", "target", "gain"), map(np.array, zip(*ROWS, strict=True)), strict=True)
    )
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(ROWS, weight="gain")
    pd.DataFrame(columns).to_csv(tmp_path / "ranked.csv")
    np.save(tmp_path / "weights.npy", WEIGHTS)
    return [
        (WEIGHTS, {"nodes": NAMES, **by_rows}),
        (WEIGHTS.T, {"nodes": NAMES, "convention": "lingam"}),
        (tmp_path / "weights.npy", {"nodes": NAMES, **by_rows}),
        (pd.DataFrame(WEIGHTS, NAMES, NAMES).iloc[::-1], by_rows),
        (pl.DataFrame(WEIGHTS, NAMES, orient="row"), by_rows),
        (pd.DataFrame(WEIGHTS, NAMES, NAMES).to_csv(), by_rows),
        (pd.DataFrame(columns), {}),
        (pl.DataFrame(columns), {}),
        (tmp_path / "ranked.csv", {}),
        (ROWS, {}),
        (graph, {"weight": "gain"}),
    ]


@pytest.mark.parametrize("rank_by", RULES)
def test_every_source_is_cut_by_the_weight_as_it_prints(sources, rank_by):
    for cut in (0, 0.1, 0.3, 0.7, 0.9, np.float64(0.3), *[-0.2] * (rank_by == "value")):
        arcs = [(u, v) for u, v, weight in ROWS if RULES[rank_by](float(str(weight)), cut)]
        expected = CausalGraph(arcs, NAMES)
        for source, options in sources:
            found = as_graph(source, threshold=cut, rank_by=rank_by, **options)
            assert CausalGraph(found) == expected, (source, cut)
            assert read_scores(source, **options).graph(cut, rank_by) == found, (source, cut)


def test_pairs_that_a_list_leaves_out_have_no_score_and_a_listed_zero_has_one():
    scores = read_scores("from,to,p\nA,B,0\n", nodes=["C", "B", "A"], rank_by="p-value")
    assert scores.names == ["A", "B", "C"]
    assert np.argwhere(~np.isnan(scores.values)).tolist() == [[0, 1]]


def test_nodes_add_to_the_labels_of_a_matrix():
    frame = pd.DataFrame([[0, 0.5], [0, 0]], [7, 5], [7, 5])
    scores = read_scores(frame, nodes=["9", "5", "7"], convention="row-to-column")
    assert scores.names == ["7", "5", "9"]
    assert scores.graph(0) == DAG("7 --> 5, 9")


def test_a_mask_goes_with_its_cells():
    masked = np.ma.masked_equal([[0, 5], [2, 0]], 5)
    scores = read_scores(masked, convention="column-to-row")
    assert scores.masked.tolist() == [[False, False], [True, False]]
    assert scores.graph(0) == DAG([(0, 1)])
    with pytest.raises(GraphError, match="masked"):
        as_graph(masked, convention="lingam")


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        (WEIGHTS, {}, "which way"),
        ([[0, np.nan], [1, 0]], {"convention": "row-to-column"}, "row 1, column 2.*NaN"),
        ("A --> B", {}, "no weights"),
        ("from,to\nA,B\n", {}, "no weights"),
        ([("A", "B", 0.5), ("A", "B", 0.6)], {}, "twice"),
        ([("A", "B", 0.5), ("B", "C")], {}, "'B' to 'C' has no weight"),
        ("from,to,mark,gain\nA,B,<->,0.5\n", {}, "A <-> B"),
        (
            sparse.csr_array(WEIGHTS),
            {"convention": "row-to-column", "rank_by": "p-value"},
            "sparse",
        ),
    ],
)
def test_what_cannot_be_ranked(source, options, cause):
    with pytest.raises(GraphError, match=cause):
        read_scores(source, **options)
