"""The sampled s/c estimates: no bias, and errors that mean what they say."""

from itertools import combinations
from random import Random
from statistics import fmean, stdev

import numpy as np
import pytest
import reference as ref
from sc_graphs import near, random_pair

import causalmetrics as cm
from causalmetrics.metrics.separation.rare_statements import Connections, Separations
from causalmetrics.metrics.separation.sampling import estimate

METRICS = "sc_metric", "markov_metric", "faithfulness_metric"


def assert_centred(estimates, exact):
    assert abs(fmean(estimates) - exact) <= 3.5 * stdev(estimates) / len(estimates) ** 0.5


def test_intervals_cover_the_exact_value_on_alarm():
    alarm = cm.load_example("alarm")
    pair = alarm, near(Random(0), alarm)
    exact = cm.sc_profile(*pair)
    runs = [cm.sc_profile(*pair, samples=1500, seed=seed) for seed in range(200)]
    for name in METRICS:
        covered = [abs(run[name] - exact[name]) <= 1.96 * run.errors[name] for run in runs]
        assert 0.91 <= fmean(covered) <= 0.99
        assert_centred([run[name] for run in runs], exact[name])


@pytest.mark.parametrize(
    "kind, size, edges", [("DAG", 14, 55), ("DAG", 14, 3), ("PAG", 12, 30), ("ADMG", 12, 28)]
)
def test_few_samples_leave_no_bias_where_one_kind_of_statement_is_scarce(kind, size, edges):
    pair = random_pair(Random(size + edges), kind, size, edges)
    exact = cm.sc_profile(*pair)
    runs = [cm.sc_profile(*pair, samples=1, seed=seed) for seed in range(100)]
    for name in METRICS:
        assert_centred([run[name] for run in runs], exact[name])


def test_lanes_that_hold_more_statements_do_not_skew_the_share():
    # The centre of the star holds most connections, and all are missed; half of the others are.
    star = [(0, leaf) for leaf in range(1, 12)]
    pairs = [(node, node + 1) for node in range(12, 40, 2)]
    truth, guess = cm.DAG(star + pairs), cm.DAG(pairs, nodes=range(40))
    exact = cm.markov_metric(truth, guess)
    assert_centred([cm.markov_metric(truth, guess, samples=1, seed=s) for s in range(150)], exact)


def test_a_rare_order_is_flagged_and_its_error_covers_the_exact_value():
    truth, guess = random_pair(Random(7), "DAG", 18, edges=110)
    exact = cm.sc_profile(truth, guess)
    found = estimate(truth.wiring, guess.wiring, range(17), samples=1, patience=200)
    rare = {order: one.faithfulness for order, one in enumerate(found) if one.faithfulness.rare}
    assert rare
    for order, share in rare.items():
        wanted = exact.orders[order].shares["faithfulness_metric"]
        assert abs(share.value - wanted) <= 2 * share.error


def test_separations_too_rare_to_draw_are_still_found():
    truth = cm.random_dag(60, 900, seed=Random(8))
    complete = cm.DAG(combinations(range(60), 2))
    profile = cm.sc_profile(truth, complete, max_order=25, samples=500)
    assert profile["faithfulness_metric"] == 1.0
    assert "too few separations" in profile.describe()
    assert cm.sc_profile(complete, truth, samples=500).errors["faithfulness_metric"] == 0.0


@pytest.mark.parametrize("kind", ["DAG", "ADMG", "AG", "MAG"])
def test_statements_read_off_a_graph_hold_and_are_complete_where_they_say_so(kind):
    rng = np.random.default_rng(0)
    for graph, _ in ref.random_pairs(kind, kind, 25):
        built, separations = graph.build(), ref.separations(graph)
        for side in Connections(built.wiring), Separations(built.wiring):
            for order in range(len(graph.nodes) - 1):
                for drawn in side.draw(rng, order, 4) if side.exist(order) else ():
                    x, y, *given = (built.nodes[node] for node in drawn)
                    assert len({x, y, *given}) == order + 2
                    assert ref.separated(graph, x, y, given) == isinstance(side, Separations)
                if side.complete and isinstance(side, Separations):
                    assert side.exist(order) == any(len(z) == order for _, _, z in separations)


def test_the_seed_fixes_the_estimate():
    pair = random_pair(Random(9), "CPDAG", 40)
    first, again, other = (cm.sc_metric(*pair, samples=999, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_enough_samples_count_a_small_graph_in_full():
    pair = random_pair(Random(10), "MAG", 8)
    assert cm.sc_profile(*pair, samples=10_000) == cm.sc_profile(*pair)
