"""Estimates on graphs with more orders than samples, against values from formulas and diagrams."""

import pickle
from itertools import combinations, pairwise
from random import Random
from statistics import fmean, stdev

import pytest
from sc_graphs import near, random_pair

import causalmetrics as cm
from causalmetrics.metrics.inputs import comparison_of
from causalmetrics.metrics.separation import sampling
from causalmetrics.metrics.separation.common import CommonStatements
from causalmetrics.metrics.separation.methods import Profiler

METRICS = "sc_metric", "markov_metric", "faithfulness_metric"


def hasty(pair, samples, seed):
    """An estimate that draws no further lanes for rare statements."""
    return Profiler(comparison_of(*pair)).sampled(samples, seed, patience=0)


def assert_honest(runs, name, exact, least=0.88):
    values = [run[name] for run in runs]
    assert fmean(abs(run[name] - exact) <= 2 * run.errors[name] for run in runs) >= least
    assert abs(fmean(values) - exact) <= 3.5 * stdev(values) / len(values) ** 0.5
    assert fmean(run.errors[name] for run in runs) < 2 * stdev(values)


def test_bands_of_orders_leave_no_bias_and_honest_errors(monkeypatch):
    monkeypatch.setattr(sampling, "FEWEST_BANDS", 10)
    pair = cm.load_example("alarm"), near(Random(0), cm.load_example("alarm"))
    exact = cm.sc_profile(*pair)
    runs = [hasty(pair, 400, seed) for seed in range(80)]
    assert sum(any(order.counts) for order in runs[0].orders) <= 10
    for name in METRICS:
        assert_honest(runs, name, exact[name])


def test_a_long_chain_has_the_value_of_its_formula():
    size = 600
    pair = cm.DAG(pairwise(range(size))), cm.DAG(nodes=range(size))
    # A pair stays connected if the set avoids the gap - 1 nodes between them, and over
    # uniformly drawn orders that has the probability 1 / gap.
    exact = sum((size - gap) / gap for gap in range(1, size)) / (size * (size - 1) / 2)
    runs = [hasty(pair, 1500, seed) for seed in range(40)]
    assert_honest(runs, "sc_metric", exact, least=0.85)
    assert runs[0]["markov_metric"] == 1.0


def test_errors_allow_for_a_node_that_no_lane_started_from():
    size = 3000
    star = [(1, leaf) for leaf in range(2, size)]
    pair = cm.DAG([(0, 1), *star]), cm.DAG(star, nodes=range(size))
    # Node 0 is connected to the centre, and to each leaf unless the centre is given.
    exact = (1 + (size - 2) / 2) / (size * (size - 1) / 2)
    for seed in range(5):
        run = hasty(pair, 1500, seed)
        assert abs(run["sc_metric"] - exact) <= 2 * run.errors["sc_metric"]


def test_one_wrong_edge_among_many_is_not_a_zero():
    edges = [(node, node + 1) for node in range(0, 6000, 2)]
    pair = cm.DAG(edges), cm.DAG(edges[1:], nodes=range(6000))
    runs = [hasty(pair, 1, seed) for seed in range(3)]
    assert any(not any(order.counts.missed for order in run.orders) for run in runs)
    for run in runs:
        assert run["sc_metric"] > 0 and run["markov_metric"] > 0 == run["faithfulness_metric"]
        assert abs(run["markov_metric"] - 1 / 3000) <= 2 * run.errors["markov_metric"]


def test_the_lanes_do_not_grow_with_the_graph(monkeypatch):
    drawn, draw = [], sampling.random_statements
    monkeypatch.setattr(
        sampling,
        "random_statements",
        lambda rng, size, orders, starts: drawn.append(len(orders)) or draw(rng, size, orders),
    )
    pair = cm.random_dag(5000, 5000, seed=0), cm.random_dag(5000, 5000, seed=1)
    assert len(cm.compare(*pair, metrics=["sc_metric"]).profile.orders) == 4999
    assert sum(drawn) < 15_000


def test_a_large_cycle_is_never_written_out():
    arrows = [(u, v) for u, _, v in cm.random_dag(900, 900, seed=0).edges]
    truth = cm.DMG([*pairwise(range(300)), (299, 0), *arrows], nodes=range(900))
    report = cm.compare(
        truth, cm.DAG(arrows, nodes=range(900)), metrics=["separation_distance", "sc_metric"]
    )
    assert min(report.values()) > 0
    assert not {"spouses", "adjacent"} & vars(report.truth.wiring).keys()


@pytest.mark.parametrize(("size", "edges"), [(9, 12), (18, 25), (18, 120)])
def test_common_statements_are_close_to_the_metrics(size, edges):
    truth, guess = random_pair(Random(size), "DAG", size, edges)
    common = pickle.loads(pickle.dumps(CommonStatements(truth)))
    assert common.exact == (size == 9)
    assert common.shares(truth) == dict.fromkeys(METRICS, 0.0)
    for other in guess, cm.random_dag(size, edges, seed=1):
        exact = cm.sc_profile(truth, other).values
        assert common.shares(other) == pytest.approx(exact, abs=0 if common.exact else 0.08)


def test_a_few_edges_among_many_nodes_are_found_in_a_cycle_or_a_clique():
    clique = cm.dag_to_cpdag(cm.DAG(combinations(range(60), 2), nodes=range(3000)))
    cycle = cm.DMG([(0, 1), (1, 0)], nodes=range(3000))
    for truth in clique, cycle:
        profile = hasty((truth, type(truth)(nodes=range(3000))), 1, 0)
        assert profile["markov_metric"] == 1.0
