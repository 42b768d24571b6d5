"""Thresholds, many runs and chance, on lagged graphs."""

from itertools import product
from random import Random

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from reference.lagged import random_lagged

from causalmetrics import (
    GraphError,
    LaggedGraph,
    as_graph,
    chance_baseline,
    compare,
    compare_many,
    shd,
    threshold_curve,
)

NAMES = ["X", "Y", "Z"]
TRUTH = LaggedGraph("X[t-1] --> X[t] + Y[t], Y[t] --> Z[t], Z[t-2] --> X[t]")
TRUE = {(0, 0, 1), (0, 1, 1), (1, 2, 0), (2, 0, 2)}
CASES = [(i, j, lag) for i, j, lag in product(range(3), repeat=3) if lag or i != j]
READING = {"convention": "tigramite", "nodes": NAMES, "metrics": ["shd"]}


@pytest.fixture(scope="module")
def scores():
    values = np.random.default_rng(1).normal(0, 0.3, (3, 3, 3))
    values[tuple(zip(*TRUE, strict=True))] += 0.4
    np.fill_diagonal(values[:, :, 0], 0)
    return values


def auroc(true, false):
    return np.mean([(a > b) + (a == b) / 2 for a, b in product(true, false)])


@pytest.mark.parametrize(
    ("keywords", "judged"),
    [
        ({}, lambda i, j, lag: True),
        ({"self_links": False}, lambda i, j, lag: i != j),
        ({"links": "lagged"}, lambda i, j, lag: lag),
    ],
)
def test_each_link_is_a_case(scores, keywords, judged):
    cases = {case for case in CASES if judged(*case)}
    expected = auroc(*([abs(scores[c]) for c in some] for some in (cases & TRUE, cases - TRUE)))
    curve = threshold_curve(TRUTH, scores, **READING, **keywords)
    assert curve.auroc == pytest.approx(expected)
    for cut, value in curve.table["shd"].items():
        guess = as_graph(scores, convention="tigramite", nodes=NAMES, threshold=cut)
        assert value == shd(TRUTH, guess, links=keywords.get("links"))


@pytest.mark.parametrize("self_links", [False, True])
def test_pooled_over_lags(scores, self_links):
    pairs = {(i, j) for i, j, _ in CASES if self_links or i != j}
    true, strongest = {case[:2] for case in TRUE}, abs(scores).max(axis=2)
    expected = auroc(*([strongest[p] for p in some] for some in (pairs & true, pairs - true)))
    for truth, pool in (TRUTH, True), ("X --> X + Y, Y --> Z --> X", False):
        curve = threshold_curve(truth, scores, **READING, pool_lags=pool, self_links=self_links)
        assert curve.auroc == pytest.approx(expected)


def test_p_values_are_strong_when_small(scores):
    p_values = np.exp(-abs(scores))
    for pool in False, True:
        by_size = threshold_curve(TRUTH, scores, **READING, pool_lags=pool)
        curve = threshold_curve(TRUTH, p_values, **READING, pool_lags=pool, rank_by="p-value")
        assert (curve.auroc, curve.average_precision) == (by_size.auroc, by_size.average_precision)
    with pytest.raises(GraphError, match="look like p-values"):
        threshold_curve(TRUTH, p_values, **READING)


def test_other_sources_of_scores(scores):
    expected = threshold_curve(TRUTH, scores, **READING).average_precision
    rows = [(NAMES[i], NAMES[j], lag, scores[i, j, lag]) for i, j, lag in CASES]
    frame = pd.DataFrame(rows, columns=["cause", "effect", "lag", "weight"])
    graph = nx.DiGraph((f"{u}_lag{lag}", f"{v}_lag0", {"weight": w}) for u, v, lag, w in rows)
    for source in frame, graph:
        assert threshold_curve(TRUTH, source, metrics=["shd"]).average_precision == expected


def test_a_link_past_the_scores_ties_for_last():
    perfect = np.zeros((3, 3, 2))
    perfect[0, 0, 1] = perfect[0, 1, 1] = perfect[1, 2, 0] = 1
    assert threshold_curve(TRUTH, perfect, **READING).table["recall"].max() == 0.75


def test_many_runs_score_as_single_ones():
    random = Random(0)
    guesses = [LaggedGraph(str(random_lagged(random, "XYZ", 2, 0.2))) for _ in range(40)]
    keys = ["shd", "oset_aid", "separation_distance"]
    table = compare_many([(TRUTH, guess) for guess in guesses], metrics=keys, horizon=1)
    single = [[compare(TRUTH, g, metrics=keys, horizon=1)[key] for key in keys] for g in guesses]
    assert table[keys].to_numpy().tolist() == single


@pytest.mark.parametrize(("links", "pairs", "true"), [(None, 21, 4), ("cross", 12, 2)])
def test_chance_puts_as_many_links_on_the_counted_pairs(links, pairs, true):
    table = chance_baseline(TRUTH, TRUTH, metrics=["hd", "shd"], links=links, draws=400)
    missed = 2 * true * (1 - true / pairs)
    assert table.loc["hd", "expected"] == pytest.approx(missed)
    reversed_by_chance = 0 if links else true / pairs / 2
    assert table.loc["shd", "expected"] == pytest.approx(missed + reversed_by_chance, abs=0.25)
    assert table.loc["shd", "p_value"] < 0.05


@pytest.mark.parametrize(
    ("guess", "keywords"),
    [
        ("X[t-1] --> X[t], Y[t] --- Z[t]", {}),
        ("X[t] --> Y[t] --> X[t], Z[t]", {"repair": True}),
        ("X[t-1] o-> X[t] + Y[t], X[t] <-> Y[t]", {"hidden": ["Z"]}),
    ],
)
def test_chance_has_a_figure_wherever_the_guess_has_a_score(guess, keywords):
    table = chance_baseline(TRUTH, guess, draws=20, **keywords)
    assert (table["observed"].isna() == table["expected"].isna()).all()
