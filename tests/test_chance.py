"""Random graphs and negative controls."""

import itertools
from collections import Counter
from math import isnan
from random import Random
from statistics import fmean

import pytest
import reference as ref

from causalmetrics import (
    DAG,
    DMG,
    MAG,
    GraphError,
    chance_baseline,
    compare,
    load_example,
    random_dag,
)
from causalmetrics.graphs.errors import LimitError
from causalmetrics.reports.alignment import align
from causalmetrics.reports.settings import Settings
from causalmetrics.studies.controls import Controls, controls_for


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
        (4, 7, GraphError, "0 to 6"),
        (4, 0.3, GraphError, "count"),
        (-1, 0, GraphError, "nodes"),
        (list("ABA"), 1, GraphError, "duplicate"),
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
        control = ref.Graph.of(Controls(built, type(built)).draw(rng))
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


def controls_of(truth, guess, count=25, **keywords):
    controls = controls_for(align(truth, guess, **keywords), Settings.checked(**keywords))
    return [controls.draw(Random(seed)) for seed in range(count)]


CHAIN = "A --> B --> C --> D --> E"
LOOP = DMG("A --> B --> C --> B, C --> D, E")


@pytest.mark.parametrize(
    ("truth", "guess", "keywords"),
    [
        (CHAIN, "A --- B --> C --> D, E", {}),
        (CHAIN, CHAIN, {"level": "cpdag"}),
        (CHAIN, CHAIN, {"level": "pag"}),
        (CHAIN, "A --- B --> C --> D, E", {"tiers": [["A", "B"], ["C", "D"]]}),
        (CHAIN, "A --- B --> C --> D, E", {"targets": [["C"]]}),
        (CHAIN, CHAIN, {"targets": [["C"]], "level": "mpdag"}),
        (CHAIN, "A --> B <-> D --> E", {"hidden": ["C"]}),
        (CHAIN, "A --- B --- D --- E", {"hidden": ["C"]}),
        (CHAIN, MAG("A --- B --> D --> E"), {"selected": ["C"]}),
        (CHAIN, MAG("A --> B <-> C --> D, E"), {}),
        (CHAIN, "A --> B --> F", {"add_isolated": True}),
        (CHAIN, "A --- B --> F", {"add_isolated": True}),
        (CHAIN, "A --> B <-- C, D, E", {"pairs": [("A", "B"), ("C", "B"), ("A", "E")]}),
        (CHAIN, "A --> B <-- C, D, E", {"treatments": ["A"], "outcomes": ["C", "D"]}),
        (CHAIN, "A --> B --> C --> A, D, E", {"repair": True}),
        (LOOP, DMG("A --> B --> C --> B, D <-> E"), {}),
        (LOOP, CHAIN, {}),
    ],
)
def test_controls_are_scored_as_compare_would_score_them(truth, guess, keywords, monkeypatch):
    drawn, draw = [], Controls.draw
    monkeypatch.setattr(Controls, "draw", lambda *own: drawn.append(draw(*own)) or drawn[-1])
    keywords = keywords | {"options": {"shd": {"variant": "cells"}, "sc_metric": {"max_order": 1}}}
    keys = ["shd", "separation_distance", "sc_metric", "oset_aid", "canonical_aid"]
    table = chance_baseline(truth, guess, draws=14, metrics=keys, **keywords)
    report = compare(truth, guess, metrics=keys, **keywords)
    level = {} if "tiers" in keywords or "targets" in keywords else {"level": report.level}
    scores = [compare(truth, one, metrics=keys, **keywords | level) for one in drawn]
    assert {len(ref.Graph.of(one).skeleton) for one in drawn} == {
        len(ref.Graph.of(report.guess).skeleton)
    }
    for key, observed in report.items():
        row = table.loc[key]
        if isnan(observed):
            assert row["method"] == report.undefined[key]
        else:
            assert (row["observed"], row["method"][:8]) == (observed, "14 draws")
            assert row["expected"] == pytest.approx(fmean(one[key] for one in scores))


def test_controls_know_the_tiers_and_the_targets():
    tiers = [["A"], ["B", "C"], ["E"]]
    rank = {node: at for at, tier in enumerate(tiers) for node in tier}
    arrows = {(u, v) for one in controls_of(CHAIN, CHAIN, 60, tiers=tiers) for u, _, v in one.edges}
    assert all(rank[u] <= rank[v] for u, v in arrows if u in rank and v in rank)
    assert {("B", "C"), ("C", "B"), ("D", "A"), ("E", "D")} <= arrows
    for one in controls_of(CHAIN, "A --- B --> C --> D --> E", targets=[["C"]]):
        assert all(mark == "-->" for u, mark, v in one.edges if "C" in (u, v))


def test_controls_have_as_many_edges_among_the_chosen_pairs():
    pairs = [("A", "B"), ("C", "B"), ("A", "E")]
    chosen = set(map(frozenset, pairs))
    inside = [ref.Graph.of(one).skeleton & chosen for one in controls_of(CHAIN, CHAIN, pairs=pairs)]
    assert set(map(len, inside)) == {2} and len(set(map(frozenset, inside))) == 3


def test_controls_for_feedback_and_selection():
    cyclic = controls_of(LOOP, DMG("A --> B --> C --> B, D <-> E"))
    assert all(len(one.edges) == 4 and one.drawn.tangled for one in cyclic)
    selected = controls_of(CHAIN, MAG("A --- B --> C <-> D, E"))
    assert all(ref.belongs(ref.Graph.of(one), "MAG") and "---" in one.columns for one in selected)


def test_p_values_on_sampled_statements_are_uniform_for_random_guesses():
    truth = random_dag(16, 20, seed=0)
    rows = [
        chance_baseline(
            truth, random_dag(16, 20, seed=seed), draws=9, seed=seed, metrics="sc_metric"
        )
        for seed in range(1, 31)
    ]
    values = [row.loc["sc_metric", "p_value"] for row in rows]
    assert rows[0].loc["sc_metric", "method"] == "9 draws, approximate scores"
    assert fmean(values) == pytest.approx(0.55, abs=0.15)  # three standard errors
    assert chance_baseline(truth, truth, draws=9, metrics="sc_metric")["p_value"].item() == 0.1


@pytest.mark.parametrize(
    "keywords", [{"draws": 0}, {"draws": 2.5}, {"seed": "x"}, {"confidence": 2}, {"levle": "dag"}]
)
def test_refusals(keywords):
    with pytest.raises(GraphError, match=next(iter(keywords))):
        chance_baseline(CHAIN, CHAIN, **keywords)
