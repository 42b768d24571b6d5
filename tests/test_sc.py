"""The exact s/c counts: lanes against enumeration, and diagrams against lanes."""

import gc
import json
import pickle
import subprocess
import sys
from itertools import combinations, pairwise
from math import comb
from random import Random
from xml.etree import ElementTree

import pytest
import reference as ref
from sc_graphs import near, random_pair

import causalmetrics as cm
from causalmetrics.graphs.errors import GraphClassError, LimitError, NodeError
from causalmetrics.io.charts import Series, line_chart
from causalmetrics.metrics.separation import statements
from causalmetrics.metrics.separation.diagrams import Manager, OverBudget
from causalmetrics.metrics.separation.elimination import count_by_diagrams
from causalmetrics.metrics.separation.statements import count_by_lanes

METRICS = "sc_metric", "markov_metric", "faithfulness_metric"
KINDS = "DAG", "PDAG", "MPDAG", "CPDAG", "ADMG", "AG", "MAG", "PAG"
MIXES = [(kind, kind) for kind in KINDS] + [("DAG", "CPDAG"), ("ADMG", "PAG")]


def quick_profile(truth, guess):
    return cm.compare(truth, guess, metrics=["sc_metric"]).profile


def by_lanes(truth, guess, largest):
    return list(count_by_lanes(truth.wiring, guess.wiring, range(largest + 1)).values())


def by_diagrams(truth, guess, largest, budget=4_000_000):
    return count_by_diagrams(truth.wiring, guess.wiring, largest, budget)


@pytest.mark.parametrize("kinds", MIXES)
def test_both_methods_equal_the_enumeration_of_paths(kinds):
    for truth, guess in ref.random_pairs(*kinds, 9):
        names = "neither", "guess", "truth", "both"  # who separates, in the order of Counts
        expected = [tuple(map(count.get, names)) for count in ref.sc_counts(truth, guess)]
        graphs = truth.build(), guess.build()
        assert by_lanes(*graphs, len(expected) - 1) == expected
        assert by_diagrams(*graphs, len(expected) - 1, budget=100_000) == expected
        for name in METRICS:
            for order in None, 1:
                ours = getattr(cm, name)(*graphs, max_order=order)
                assert ours == getattr(ref, name)(truth, guess, max_order=order)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("size", [8, 12, 16, 20])
def test_diagrams_and_lanes_give_the_same_integers(kind, size):
    truth, guess = random_pair(Random(f"{kind}{size}"), kind, size)
    expected = by_lanes(truth, guess, size - 2)
    assert by_diagrams(truth, guess, size - 2) == expected
    assert by_diagrams(truth, guess, size // 3) == expected[: size // 3 + 1]


def test_narrow_blocks_change_nothing(monkeypatch):
    truth, guess = random_pair(Random(1), "ADMG", 10)
    expected = by_lanes(truth, guess, 8)
    monkeypatch.setattr(statements, "block_width", lambda size: 7)
    assert by_lanes(truth, guess, 8) == expected


def test_jobs_change_nothing():
    truth, guess = random_pair(Random(2), "DAG", 150, edges=900)
    for options in {"max_order": 2}, {"samples": 40_000}:
        serial = cm.sc_profile(truth, guess, **options)
        assert cm.sc_profile(truth, guess, n_jobs=2, **options) == serial


def test_alarm_matches_the_lanes_at_its_lowest_and_highest_orders():
    truth, guess = cm.load_example("alarm"), cm.load_example("alarm_pc")
    profile = cm.sc_profile(truth, guess)
    assert profile.exact
    assert sum(sum(order.counts) for order in profile.orders) == comb(37, 2) * 2**35
    ends = count_by_lanes(truth.wiring, guess.wiring, [0, 1, 2, 3, 4, 31, 32, 33, 34, 35])
    assert {order: profile.orders[order].counts for order in ends} == ends


def test_a_long_chain_has_the_counts_of_its_formula():
    size = 150
    profile = cm.sc_profile(cm.DAG(pairwise(range(size))), cm.DAG(nodes=range(size)))
    # A pair that is `gap` steps apart is connected if the set avoids the nodes between them.
    assert [order.counts.missed for order in profile.orders] == [
        sum((size - gap) * comb(size - 1 - gap, order) for gap in range(1, size))
        for order in range(size - 1)
    ]


def test_renaming_and_swapping():
    rng = Random(3)
    truth, guess = random_pair(rng, "DAG", 28)
    names = rng.sample(range(28), 28)
    renamed = (
        cm.DAG([(names[u], names[v]) for u, _, v in graph.edges], nodes=names)
        for graph in (truth, guess)
    )
    assert cm.sc_profile(*renamed) == cm.sc_profile(truth, guess)
    assert cm.sc_metric(guess, truth) == cm.sc_metric(truth, guess) > 0


def test_a_dense_pair_is_refused_with_ways_out_that_work():
    truth, guess = random_pair(Random(4), "DAG", 200, edges=6000)
    for name in METRICS:
        with pytest.raises(LimitError, match=r"max_order=\d.*samples="):
            getattr(cm, name)(truth, guess)
    assert cm.sc_profile(truth, guess, max_order=1).exact
    assert not cm.sc_profile(truth, guess, samples=100).exact


def test_equivalent_graphs_are_at_zero_at_any_size():
    truth = cm.random_dag(200, 900, seed=Random(5))
    for call in cm.sc_profile, quick_profile:
        profile = call(truth, cm.dag_to_cpdag(truth))
        assert profile.exact
        assert profile.values == dict.fromkeys(METRICS, 0.0)
    assert cm.markov_metric(truth, cm.dag_to_cpdag(truth)) == 0.0


def test_the_budget_stops_diagrams_at_the_same_point_every_time():
    def steps_allowed():
        manager = Manager(variables=60, budget=50_000, vertices=50_000)
        family = manager.everything
        for step in range(30):  # the worst order for these pairs: each doubles the diagram
            try:
                family &= manager.holding(step) ^ manager.holding(step + 30)
            except OverBudget:
                return step
        return None

    assert steps_allowed() == steps_allowed() in range(10, 16)
    water = cm.load_example("water")
    assert by_diagrams(water, near(Random(0), water), 30, budget=300_000) is None


def test_diagrams_are_freed_as_soon_as_the_call_ends():
    def managers():
        return sum(type(thing) is Manager for thing in gc.get_objects())

    gc.disable()
    try:
        before = managers()
        assert by_diagrams(*random_pair(Random(0), "DAG", 12), 10)
        assert managers() == before
    finally:
        gc.enable()


def test_the_quick_profile_is_exact_on_alarm_and_an_estimate_without_diagrams():
    exact = quick_profile(cm.load_example("alarm"), cm.load_example("alarm_pc"))
    assert exact.exact
    script = """
import json, sys
sys.modules["oxidd"] = None
import causalmetrics as cm
report = cm.compare(cm.load_example("alarm"), cm.load_example("alarm_pc"))
print(json.dumps(report.profile.to_dict()))
"""
    estimate = json.loads(subprocess.check_output([sys.executable, "-c", script]))
    assert not estimate["exact"]
    for name in METRICS:
        assert abs(estimate["values"][name] - exact[name]) < 4 * estimate["errors"][name] < 0.03


@pytest.mark.parametrize("text", ["", "A"])
@pytest.mark.parametrize("options", [{}, {"samples": 10}, {"max_order": 3}])
def test_fewer_than_two_nodes_give_zero(text, options):
    profile = cm.sc_profile(cm.DAG(text), cm.DAG(text), **options)
    assert [repr(profile[name]) for name in METRICS] == ["0.0"] * 3
    assert "exact" in str(profile)
    assert len(profile.to_pandas()) == 0
    ElementTree.fromstring(profile.to_svg())


@pytest.mark.parametrize(
    "option, value",
    [
        *(("max_order", value) for value in (-1, 1.5, "2", True)),
        *(("samples", value) for value in (0, -5, 0.5, 10**12)),
        *(("seed", value) for value in (-1, "x")),
        *(("n_jobs", value) for value in (0, 1.5)),
    ],
)
def test_a_bad_option_is_named(option, value):
    with pytest.raises(cm.GraphError, match=option):
        cm.sc_metric(cm.DAG("A --> B"), cm.DAG("A, B"), **{option: value})


def test_graphs_that_cannot_be_compared():
    with pytest.raises(GraphClassError, match="mag_to_pag"):
        cm.sc_metric(cm.DAG("A --> B"), cm.PAG("A o-o B"))
    with pytest.raises(NodeError, match="C"):
        cm.sc_metric(cm.DAG("A --> B"), cm.DAG("A --> C"))
    square = cm.PDAG("A --- B --- C --- D --- A")
    with pytest.raises(GraphClassError):
        cm.sc_metric(square, square)


def test_a_profile_survives_every_export():
    complete = cm.DAG(combinations(range(4), 2))
    for profile in (
        cm.sc_profile(complete, cm.DAG(pairwise(range(4)))),
        cm.sc_profile(cm.DAG(pairwise(range(90))), cm.DAG(nodes=range(90))),
        cm.sc_profile(*random_pair(Random(6), "DAG", 60), samples=500),
    ):
        assert pickle.loads(pickle.dumps(profile)) == profile
        stored = json.loads(json.dumps(profile.to_dict(), allow_nan=False))
        missed = [order.counts.missed for order in profile.orders]
        assert [order["counts"]["missed"] for order in stored["orders"]] == missed
        frame = profile.to_pandas()
        assert list(frame["missed"]) == missed
        assert frame["markov_metric"].mean() == pytest.approx(stored["values"]["markov_metric"])
        assert ("±" in str(profile)) == ("estimates" in profile._repr_html_()) != profile.exact


def test_chart_text_stays_text_and_a_nan_leaves_a_gap():
    name = '<script>"&'
    line = Series(name, [0, 1, 2, 3, 4], [1, 2, float("nan"), 2, 1])
    chart = ElementTree.fromstring(line_chart([line], title=name, x_label=name, y_label=name))
    assert [element.text for element in chart].count(name) == 4
    assert sum("stroke-dasharray" in element.attrib for element in chart) == 3  # with the legend
