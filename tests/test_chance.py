"""Random graphs and negative controls."""

import itertools
from collections import Counter
from math import isnan
from random import Random
from statistics import fmean

import pytest
import reference as ref

from causalmetrics import DAG, chance_baseline, compare, load_example, random_dag
from causalmetrics.graphs.errors import LimitError
from causalmetrics.studies.random_graphs import random_like


def test_random_dags_have_every_skeleton_equally_often_and_no_favoured_direction():
    rng = Random(0)
    dags = [random_dag(4, 2, seed=rng) for _ in range(3000)]
    skeletons = Counter(ref.Graph.of(dag).skeleton for dag in dags)
    assert len(skeletons) == 15 and all(150 < count < 250 for count in skeletons.values())
    assert 0.47 < fmean(u < v for dag in dags for u, _, v in dag.edges) < 0.53


def test_a_random_dag_depends_on_the_seed_and_not_on_the_order_of_names():
    assert random_dag(list("ABCDEF"), 7, seed=3) == random_dag(list("FEDCBA"), 7, seed=3)
    assert random_dag(list("ABCDEF"), 7, seed=3) != random_dag(list("ABCDEF"), 7, seed=4)
    assert [len(random_dag(n, e).edges) for n, e in [(0, 0), (1, 0), (9, 36)]] == [0, 0, 36]


@pytest.mark.parametrize(
    ("nodes", "edges", "error", "words"),
    [
        (4, 7, ValueError, "0 to 6"),
        (4, 0.3, ValueError, "count"),
        (-1, 0, ValueError, "nodes"),
        (list("ABA"), 1, ValueError, "duplicate"),
        (10**12, 1, LimitError, "nodes"),
    ],
)
def test_an_impossible_random_dag_is_refused(nodes, edges, error, words):
    with pytest.raises(error, match=words):
        random_dag(nodes, edges)


@pytest.mark.parametrize("kind", ref.CLASSES)
def test_a_control_has_the_class_and_the_edge_count_of_the_guess(kind):
    rng = Random(kind)
    for _ in range(15):
        guess = ref.random_graph(rng, kind, 5)
        built = guess.build()
        control = ref.Graph.of(random_like(built, type(built), rng))
        assert ref.belongs(control, kind)
        assert (len(control.edges), len(control.skeleton)) == (
            len(guess.edges),
            len(guess.skeleton),
        )


PAIRS = list(itertools.combinations("ABCDE", 2))


def test_petersens_example():
    truth, guess = (
        DAG(PAIRS[:8], nodes=list("ABCDE")),
        DAG(PAIRS[2:9], nodes=list("ABCDE")),
    )  # TP 6, FP 1
    row = chance_baseline(truth, guess, metrics=["adjacency_precision"]).iloc[0]
    assert (round(row["p_value"], 4), row["method"]) == (0.5333, "exact")


@pytest.mark.parametrize("key", ["hd", "adjacency_precision", "adjacency_recall", "adjacency_f1"])
def test_exact_rows_equal_listing_every_skeleton(key):
    truth, guess = DAG(PAIRS[:4], nodes=list("ABCDE")), DAG(PAIRS[1:6], nodes=list("ABCDE"))
    guesses = (DAG(edges, nodes=list("ABCDE")) for edges in itertools.combinations(PAIRS, 5))
    scores = sorted(compare(truth, other, metrics=[key])[key] for other in guesses)
    row = chance_baseline(truth, guess, metrics=[key], confidence=0.9).loc[key]
    seen = row["observed"]
    as_good = fmean(score <= seen if key == "hd" else score >= seen for score in scores)
    assert [row["expected"], row["p_value"]] == pytest.approx([fmean(scores), as_good])
    assert [row["low"], row["high"]] == pytest.approx([scores[12], scores[-13]])


def test_drawn_rows_approach_listing_every_order_and_skeleton():
    truth, guess = DAG("A --> B --> C --> D"), DAG("A --> B --> C, D --> C")
    orders = itertools.permutations("ABCD")
    sets = (e for o in orders for e in itertools.combinations(itertools.combinations(o, 2), 3))
    keys = ["shd", "oset_aid", "arrowhead_recall"]
    reports = [compare(truth, DAG(edges, nodes=list("ABCD")), metrics=keys) for edges in sets]
    table = chance_baseline(truth, guess, metrics=keys, draws=1500, seed=1)
    for key, sign in zip(keys, (1, 1, -1), strict=True):
        row, scores = table.loc[key], [report[key] for report in reports]
        as_good = fmean(sign * score <= sign * row["observed"] for score in scores)
        assert row["expected"] == pytest.approx(fmean(scores), rel=0.06)
        assert row["p_value"] == pytest.approx(as_good, abs=0.03)


def test_every_metric_has_a_row_and_the_seed_alone_decides_it():
    pair = load_example("asia"), load_example("asia_pc")
    table = chance_baseline(*pair, draws=20, seed=5)
    assert list(table.index) == list(compare(*pair)) and not table.isna().any(axis=None)
    assert table.equals(chance_baseline(*pair, draws=20, seed=5, n_jobs=2))
    assert not table.equals(chance_baseline(*pair, draws=20, seed=6))


def test_hidden_nodes_and_invalid_guesses():
    pag = chance_baseline(load_example("asia"), load_example("asia_fci"), hidden=["smoke"], draws=9)
    assert pag.loc["separation_distance", "method"] == "9 draws"
    assert isnan(pag.loc["oset_aid", "p_value"])
    pair = load_example("sachs"), load_example("sachs_pc_cyclic")
    cyclic = chance_baseline(*pair, metrics=["shd", "oset_aid"], draws=9)
    assert cyclic.loc["shd", "method"] == "9 draws" and "cycle" in cyclic.loc["oset_aid", "method"]
    mended = chance_baseline(*pair, metrics=["oset_aid"], draws=9, repair=True)
    assert mended.loc["oset_aid", "method"] == "9 draws"


def test_an_empty_guess_is_no_better_than_chance():
    table = chance_baseline("A --> B --> C", "A, B, C", draws=5)
    assert set(table["p_value"].dropna()) == {1.0}
