"""Threshold curves, against scikit-learn."""

from math import isnan
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.metrics import average_precision_score, precision_score, recall_score, roc_auc_score

from causalmetrics import CPDAG, DAG, GraphError, as_graph, compare, random_dag, threshold_curve

ROWS = {"convention": "row-to-column", "metrics": ["shd", "oset_aid"]}


def example(seed, size=7, digits=1):
    truth, arcs = random_dag(size, 9, seed=seed), np.zeros((size, size))
    for u, _, v in truth.edges:
        arcs[u, v] = 1
    noise = np.random.default_rng(seed).normal(0, 0.4, arcs.shape)
    return truth, arcs, (noise - 0.6 * arcs).round(digits)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("digits", [0, 1, 9])
def test_average_precision_and_auroc_equal_scikit_learns(seed, digits):
    truth, arcs, weights = example(seed, digits=digits)
    curve = threshold_curve(truth, weights, thresholds=[0.5], **ROWS)
    cases = ~np.eye(7, dtype=bool)
    labels, scores = arcs[cases], abs(weights[cases])
    assert curve.average_precision == pytest.approx(average_precision_score(labels, scores))
    assert curve.auroc == pytest.approx(roc_auc_score(labels, scores))
    rates = [rate(labels, scores > 0.5) for rate in (precision_score, recall_score)]
    assert list(curve.table.loc[0.5, ["precision", "recall"]]) == pytest.approx(rates)


def test_each_row_is_the_report_at_that_threshold():
    truth, _, weights = example(0)
    np.fill_diagonal(weights, 0)
    table = threshold_curve(truth, weights, **ROWS).table
    assert list(table.index) == sorted(set(abs(weights).flat))
    assert set(table["level"]) == {"dag"} and table["oset_aid"].isna().any()
    for threshold, row in table.iterrows():
        guess = as_graph(weights, convention="row-to-column", threshold=threshold)
        report = compare(truth, guess, level="dag", metrics=ROWS["metrics"])
        np.testing.assert_equal(list(row[["edges", *report]]), [len(guess.edges), *report.values()])


def test_every_form_of_the_same_weights_gives_the_same_curve():
    numbered, _, weights = example(1)
    names, given = list("GCAFBED"), weights.copy()
    truth = DAG([(names[u], names[v]) for u, _, v in numbered.edges], nodes=names)
    expected = threshold_curve(numbered, weights, **ROWS)
    frame = pd.DataFrame(weights, names, names)
    for form, options in [
        (frame, {}),
        (frame.iloc[[3, 0, 6, 1, 2, 5, 4]], {}),
        (frame.reset_index(drop=True), {}),
        (pd.DataFrame(weights), {"nodes": names}),
        (sparse.csr_array(weights), {"nodes": names}),
        (np.where(np.eye(7), np.nan, weights).tolist(), {"nodes": names}),
        (weights.T, {"nodes": names, "convention": "column-to-row"}),
    ]:
        curve = threshold_curve(truth, form, **ROWS | options)
        assert curve.auroc == expected.auroc
        assert curve.table[ROWS["metrics"]].equals(expected.table[ROWS["metrics"]])
    assert (weights == given).all()


def test_an_undirected_edge_is_true_both_ways_and_an_empty_truth_has_no_ranking():
    weights = [[0, 0.9, 0.1], [0.9, 0, 0], [0, 0, 0]]
    curve = threshold_curve(CPDAG([(0, "---", 1)], nodes=range(3)), weights, **ROWS)
    assert (curve.average_precision, curve.table["shd"][0.1]) == (1, 0)
    empty = threshold_curve(DAG(nodes=range(3)), weights, **ROWS)
    assert isnan(empty.average_precision) and isnan(empty.auroc)


def test_many_distinct_weights_give_a_bounded_table_and_a_chart():
    truth, _, weights = example(2, size=25, digits=9)
    curve = threshold_curve(truth, weights, **ROWS)
    assert 50 < len(curve.table) <= 100 and list(curve.table["edges"].iloc[[0, -1]]) == [600, 0]
    words = "".join(ElementTree.fromstring(curve.to_svg("oset_aid")).itertext())
    assert "Oset-AID" in words and f"AUROC {curve.auroc:.3f}" in words


@pytest.mark.parametrize(
    ("weights", "options", "cause"),
    [
        ([[0, np.nan], [0, 0]], {}, "row 1, column 2"),
        ([[0, 1, 0], [0, 0, 0]], {}, "square"),
        ([[0, 1], [0, 0]], {"convention": "causal-learn"}, "row-to-column"),
        ([[0, 1], [0, 0]], {"nodes": ["A", "B"]}, "A"),
        ([[0, 1], [0, 0]], {"thresholds": [-1]}, "zero or more"),
    ],
)
def test_bad_weights_are_refused_with_the_cause(weights, options, cause):
    with pytest.raises(ValueError, match=cause):
        threshold_curve(DAG([(0, 1)]), weights, **ROWS | options)


CASES = ~np.eye(7, dtype=bool)


def test_pairs_that_a_ranked_list_leaves_out_tie_for_last(tmp_path):
    truth, arcs, weights = example(3, digits=9)
    top = sorted(zip(abs(weights[CASES]), *np.nonzero(CASES), strict=True))[-20:]
    listed, scores = [(int(u), int(v), float(w)) for w, u, v in top], np.zeros((7, 7))
    for u, v, weight in listed:
        scores[u, v] = weight
    frame = pd.DataFrame(listed, columns=["TF", "target", "importance"])
    frame.to_csv(tmp_path / "ranked.csv", index=False)
    for form in listed, frame, tmp_path / "ranked.csv":
        curve = threshold_curve(truth, form, metrics=["shd"])
        assert curve.auroc == pytest.approx(roc_auc_score(arcs[CASES], scores[CASES]))
        assert curve.average_precision == pytest.approx(
            average_precision_score(arcs[CASES], scores[CASES])
        )
        assert list(curve.table["edges"]) == list(range(20, -1, -1))


def test_a_node_that_a_list_lacks_has_no_scores():
    truth, listed = "A --> B --> C", [("A", "B", 0.0)]
    with pytest.raises(GraphError, match="add_isolated"):
        threshold_curve(truth, listed, metrics=["shd"])
    curve = threshold_curve(truth, listed, rank_by="p-value", add_isolated=True, metrics=["shd"])
    assert (curve.auroc, curve.table["shd"].to_dict()) == (0.75, {0: 1})


@pytest.mark.parametrize("size", [7, 14])
@pytest.mark.parametrize("rank_by", ["value", "p-value"])
def test_logits_and_p_values_rank_their_own_way(rank_by, size):
    truth, arcs, weights = example(4, size, digits=9)
    logits, cases = -4 * weights - 2, ~np.eye(size, dtype=bool)
    given = logits if rank_by == "value" else 1 / (1 + np.exp(logits))
    np.fill_diagonal(given, rank_by == "p-value")
    curve = threshold_curve(truth, given, rank_by=rank_by, **ROWS)
    assert curve.auroc == pytest.approx(roc_auc_score(arcs[cases], logits[cases]))
    assert len(curve.table) <= 100 and curve.table["recall"].max() == 1
    for cut, row in curve.table[1::5].iterrows():
        kept = (given > cut if rank_by == "value" else given <= cut) & cases
        assert (row["edges"], row["recall"]) == (kept.sum(), (kept * arcs).sum() / 9)
    ElementTree.fromstring(curve.to_svg())


@pytest.mark.parametrize(
    ("edge", "other"), [(5, -5), (30, -1), (-0.01, -7), (0.2, -0.2), (0, -np.inf)]
)
def test_scores_that_look_like_logits_are_asked_about(edge, other):
    truth, arcs, _ = example(5)
    logits = np.where(arcs, edge, other)
    with pytest.raises(GraphError, match='rank_by="value"'):
        threshold_curve(truth, logits, **ROWS)
    assert threshold_curve(truth, logits, rank_by="value", **ROWS).auroc == 1


def test_negative_coefficients_among_noise_are_not():
    truth, arcs, _ = example(5)
    assert threshold_curve(truth, -0.01 - arcs, **ROWS).auroc == 1


def test_masked_entries_and_pairs_not_chosen_are_not_ranked():
    truth, arcs, weights = example(6, digits=9)
    mask = np.random.default_rng(0).random((7, 7)) < 0.3
    judged = CASES & ~mask
    expected = roc_auc_score(arcs[judged], abs(weights[judged]))
    masked = threshold_curve(truth, np.ma.array(np.where(mask, 99, weights), mask=mask), **ROWS)
    assert masked.auroc == pytest.approx(expected) and masked.table["edges"][0] == judged.sum()
    chosen = threshold_curve(truth, weights, pairs=iter(np.argwhere(judged).tolist()), **ROWS)
    assert chosen.auroc == pytest.approx(expected)


def test_a_32_bit_weight_that_equals_the_threshold_is_cut_as_as_graph_cuts_it():
    weights = np.array([[0, 0.3, 0], [0, 0, 0.7], [0, 0, 0]], np.float32)
    assert len(as_graph(weights, convention="row-to-column", threshold=0.3).edges) == 1
    for thresholds in None, [0.3]:
        table = threshold_curve([(0, 1), (1, 2)], weights, thresholds=thresholds, **ROWS).table
        assert list(table.loc[0.3, ["edges", "recall", "shd"]]) == [1, 0.5, 1]


@pytest.mark.parametrize(
    ("keywords", "level"),
    [
        ({"hidden": [3]}, "admg"),
        ({"selected": [3]}, "mag"),
        ({"targets": [[1]]}, "mpdag"),
        ({"level": "cpdag", "treatments": [0]}, "cpdag"),
    ],
)
def test_the_keywords_of_compare_reach_every_row(keywords, level):
    seen = level in ("mpdag", "cpdag")
    truth = DAG([(0, 1), (1, 2), (3, 0), (3, 2)])
    weights = np.array([[0, 9, 3, 0], [0, 0, 7, 0], [0, 0, 0, 1], [8, 0, 0, 0]])[
        : 3 + seen, : 3 + seen
    ]
    table = threshold_curve(truth, weights, **ROWS, **keywords).table
    assert set(table["level"]) == {level}
    for cut, row in table.iterrows():
        guess = as_graph(weights, convention="row-to-column", threshold=cut)
        report = compare(truth, guess, metrics=ROWS["metrics"], **keywords)
        np.testing.assert_equal(list(row[ROWS["metrics"]]), list(report.values()))
