"""The metrics of lagged graphs, against a deep unrolling and against tigramite's oracle."""

import pickle
from itertools import combinations, product
from random import Random

import numpy as np
import pytest
from reference import lagged as reference

from causalmetrics import (
    ADMG,
    DAG,
    DMG,
    CausalGraph,
    GraphClassError,
    GraphError,
    LaggedGraph,
    LimitError,
    NodeError,
    UndefinedError,
    aid,
    ancestors,
    compare,
    confusion,
    faithfulness_metric,
    hd,
    m_separated,
    markov_metric,
    relabel,
    sc_metric,
    separation_distance,
    shd,
    sid,
    sid_bounds,
    summary_graph,
    unroll,
)
from causalmetrics.graphs.lagged.equivalence import lagged_cpdag
from causalmetrics.graphs.lagged.unrolling import window_mag

TRUTH, GUESS = LaggedGraph("X[t-1] --> X[t] + Y[t]"), LaggedGraph("X[t-1] --> Y[t]")


def built(g):
    return LaggedGraph(str(g))


def random_graph(random, variables="WXY", density=0.25):
    return reference.random_lagged(random, variables, random.choice([1, 2]), density)


def partly_undirected(random, variables="WXYZ"):
    """A valid graph with undirected links, which need not be a CPDAG nor closed."""
    while True:
        lagged = reference.random_lagged(random, variables, 1, 0.1).links
        step = reference.random_lagged(random, variables, 0, 0.55).links
        loose = {
            (min(u, v), 0, "---", max(u, v)) if random.random() < 0.7 else (u, 0, m, v)
            for u, _, m, v in sorted(step)
        }
        g = reference.Lagged(variables, frozenset(loose | {link for link in lagged if link[1]}))
        if reference.extensions(g) and len(reference.extensions(g)) > 1:
            return g


def assert_distances(truth, guess, horizon):
    pair = built(truth), built(guess)
    expected = reference.separation_distance(truth, guess, horizon)
    assert separation_distance(*pair, horizon=horizon) == expected, pair
    for type in "parent", "oset":
        expected = reference.aid(truth, guess, type, horizon)
        assert aid(*pair, type=type, horizon=horizon) == expected, (type, pair)


def test_the_text_and_the_value():
    g = LaggedGraph('X[t-1] --> X[t] + Y[t], X[t] --- Z[t], "a b"[t - 3] o-> Y[t-1], W')
    assert (g.variables, g.max_lag) == (("W", "X", "Y", "Z", "a b"), 2)
    assert (("a b", -2), "o->", ("Y", 0)) in g.links
    copies = LaggedGraph(str(g)), LaggedGraph(g.links, g.variables), pickle.loads(pickle.dumps(g))
    assert {g, *copies, LaggedGraph(g, tau_max=7)} == {g}
    assert LaggedGraph("X[t] --> Y[t+1]") == LaggedGraph("Y[t] <-- X[t-1]") != TRUTH
    assert relabel(TRUTH, {"X": "Z"}) == LaggedGraph("Z[t-1] --> Z[t] + Y[t]")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("X[t] --> Y[t-1]", "into the past"),
        ("X[t] o-> Y[t-1]", "into the past"),
        ("X[t-1] --- Y[t]", "no direction"),
        ("X[t-1] --> X[t-1]", "itself"),
        ("X[t-1] --> Y", "Y no time"),
        ("X --> Y", "X no time"),
        ("X[t-1] --> Y[s]", "line 1, column 13"),
    ],
)
def test_what_is_no_link_is_refused(text, cause):
    with pytest.raises(GraphError, match=cause):
        LaggedGraph(text)


@pytest.mark.parametrize(
    "call",
    [
        lambda: LaggedGraph("X[t-1001] --> Y[t]"),
        lambda: LaggedGraph("X[t-99999999999]"),
        lambda: LaggedGraph(tau_max=10**9),
        lambda: unroll(TRUTH, 10**9),
        lambda: shd(TRUTH, GUESS, horizon=1001),
        lambda: aid(TRUTH, GUESS, horizon=10**12),
        lambda: sc_metric(TRUTH, GUESS, horizon=10**12),
    ],
)
def test_a_lag_past_the_limit_is_refused(call):
    with pytest.raises(LimitError, match="limit of 1,000"):
        call()


def test_each_link_counts_once():
    truth = "X[t-1] --> X[t] + Y[t], X[t] --> Y[t], Y[t-2] --> X[t]"
    guess = "X[t-2] --> X[t], X[t-1] --> Y[t] --> X[t]"
    kinds = None, "lagged", "auto", "cross", "contemporaneous"
    assert [shd(truth, guess, links=kind) for kind in kinds] == [4, 3, 2, 1, 1]
    assert [hd(truth, guess, links=kind) for kind in kinds] == [3, 3, 2, 1, 0]
    counts = [confusion(truth, guess, links=kind) for kind in kinds]
    assert [c.tp + c.fp + c.fn + c.tn for c in counts] == [9, 8, 4, 4, 1]
    assert shd(truth, guess, normalized=True, horizon=1) == 4 / 9
    assert shd(truth, guess, normalized=True, horizon=5) == 4 / 21
    assert shd(truth, guess, pairs=[(("X", -4), ("X", -5)), ("X[t-1]", "Y[t]")]) == 1


def test_the_distances_divide_by_their_pairs():
    assert aid(TRUTH, GUESS, normalized=True) == aid(TRUTH, GUESS) / 6 > 0
    assert separation_distance(TRUTH, GUESS, horizon=2, normalized=True) == (
        separation_distance(TRUTH, GUESS, horizon=2) / 9
    )
    parts = [aid(TRUTH, GUESS, horizon=3, treatments=name) for name in "XY"]
    assert sum(parts) == aid(TRUTH, GUESS, horizon=3) and parts[1] == 0


@pytest.mark.parametrize("seed", range(25))
def test_distances_of_dags(seed):
    random = Random(seed)
    truth, guess = random_graph(random), random_graph(random)
    assert_distances(truth, guess, random.randrange(4))
    pair = built(truth), built(guess)
    assert aid(*pair) == reference.aid(truth, guess, "oset", truth.max_lag)
    assert sid(*pair) == aid(*pair, type="parent")
    both_ways = (reference.separation_distance(*two, 1) for two in [(truth, guess), (guess, truth)])
    assert separation_distance(*pair, symmetric=True, horizon=1) == sum(both_ways) / 2


@pytest.mark.parametrize("seed", range(16))
def test_distances_with_undirected_links(seed):
    random = Random(seed)
    truth = partly_undirected(random) if seed % 2 else random_graph(random, "WXYZ", 0.15)
    assert_distances(truth, partly_undirected(random), horizon=1)


def test_a_common_cause_far_back_is_found():
    """The two cycles first meet 29 steps back, more than four times the largest lag."""
    truth = "A[t] --> X[t], A[t-1] --> Y[t], X[t-6] --> X[t], Y[t-7] --> Y[t]"
    assert (("X", 0), "<->", ("Y", 0)) in unroll(truth, 1).edges
    never = "A[t] --> X[t], A[t-1] --> Y[t], X[t-6] --> X[t], Y[t-8] --> Y[t]"
    assert (("X", 0), "<->", ("Y", 0)) not in unroll(never, 1).edges


def test_the_confounding_of_a_window_is_that_of_a_deep_unrolling():
    random = Random(0)
    for _ in range(150):
        g = reference.random_lagged(random, "VWXYZ", 3, random.choice([0.04, 0.08]))
        deep, admg = reference.unrolled(g, 60), unroll(built(g), 2)
        earlier = {v: deep.ancestors(*deep.parents(v) - set(admg.nodes)) for v in admg.nodes}
        expected = {
            (u, "<->", v) for u, v in combinations(admg.nodes, 2) if earlier[u] & earlier[v]
        }
        assert {edge for edge in admg.edges if edge[1] == "<->"} == expected, str(g)


@pytest.mark.parametrize("seed", range(12))
def test_unrolling_keeps_the_separations(seed):
    random = Random(seed)
    g, hidden = random_graph(random, "WXYZ", 0.17), "W" * (seed % 2)
    admg, deep = unroll(built(g), 1 + seed % 3, hidden=list(hidden)), reference.unrolled(g)
    assert ADMG(str(admg)) == admg
    for x, y in combinations(admg.nodes, 2):
        given = [node for node in admg.nodes if node not in (x, y) and random.random() < 0.3]
        assert m_separated(admg, x, y, given) == reference.separated(deep, x, y, given)


def test_a_bidirected_link_is_a_hidden_cause():
    links = "X[t-1] --> X[t], Y[t-2] --> Z[t], "
    drawn, spelled = links + "X[t-1] <-> Y[t]", links + "L[t] --> X[t], L[t-1] --> Y[t]"
    assert unroll(drawn, 3) == unroll(spelled, 3, hidden=["L"])
    guess = links + "X[t-1] --> Y[t]"
    named = [(x, y) for x, y in reference.effects(reference.Lagged("XYZ", frozenset()), 2)]
    assert aid(drawn, guess) == aid(spelled, guess + ", L", pairs=named) > 0


@pytest.mark.parametrize("metric", [sc_metric, markov_metric, faithfulness_metric])
def test_the_sc_metrics_are_those_of_the_unrolled_graphs(metric):
    truth, guess = "X[t-1] --> X[t] --> Y[t], Z[t]", "X[t] --- Y[t], Y[t-2] --> Z[t]"
    member = "X[t] --> Y[t], Y[t-2] --> Z[t]"
    assert metric(truth, guess) == metric(unroll(truth, 2), unroll(member, 2))
    assert metric(truth, guess, horizon=2) == metric(unroll(truth, 3), unroll(member, 3)) > 0


def test_the_lagged_cpdag():
    random = Random(0)
    for _ in range(80):
        g = reference.random_lagged(random, "WXYZ", 1, random.choice([0.15, 0.4]))
        assert lagged_cpdag(built(g)) == built(reference.cpdag(g))


def test_the_summary_graph():
    assert summary_graph(TRUTH) == DMG("X --> X + Y")
    assert summary_graph("X[t-1] o-> Y[t], X[t] --- Z[t], W[t]") == CausalGraph(
        "X o-> Y, X --- Z, W"
    )


@pytest.mark.parametrize(
    "call",
    [
        lambda: aid(TRUTH, GUESS, type="ancestor"),
        lambda: aid(TRUTH, GUESS, type="canonical"),
        lambda: separation_distance(TRUTH, GUESS, strategy="ancestors"),
        lambda: separation_distance(TRUTH, GUESS, strategy="zl"),
        lambda: separation_distance(TRUTH, GUESS, mb_enhanced=True),
        lambda: separation_distance(TRUTH, "X[t] <-> Y[t]"),
        lambda: separation_distance("X[t] <-> Y[t]", GUESS, symmetric=True),
    ],
)
def test_sets_without_end_are_refused(call):
    with pytest.raises(UndefinedError, match="infinite past"):
        call()


def test_other_refusals():
    assert shd(TRUTH, "X[t-1] o-> X[t] + Y[t]") == 2
    for metric in aid, separation_distance, sc_metric:
        with pytest.raises(UndefinedError, match="guess has circles"):
            metric(TRUTH, "X[t-1] o-> X[t] + Y[t]")
        with pytest.raises(GraphClassError, match="conflict"):
            metric(TRUTH, "X[t] --> Y[t] --> X[t]")
    with pytest.raises(GraphClassError, match="summary_graph"):
        shd(TRUTH, DAG("X --> Y"))
    with pytest.raises(NodeError, match="only the second has 'Z'"):
        shd(TRUTH, "X[t-1] --> Y[t] + Z[t]")
    with pytest.raises(GraphError, match="leave out horizon"):
        aid("X --> Y", "X --> Y", horizon=2)
    for query in lambda g: ancestors(g, ("Y", 0)), DAG, lambda g: sid_bounds(g, g):
        with pytest.raises(GraphError, match="infinitely many"):
            query(TRUTH)


def oracle_of(g, hidden=""):
    module = pytest.importorskip("tigramite.independence_tests.oracle_conditional_independence")
    place = g.variables.index
    links = {place(v): [] for v in g.variables}
    for u, lag, _, v in sorted(g.links):
        links[place(v)].append((place(u), -lag))
    observed = [place(v) for v in g.variables if v not in hidden]
    oracle = module.OracleCI(links=links, observed_vars=observed)
    oracle.significance = "analytic"
    return oracle


def no_data(variables):
    from tigramite.data_processing import DataFrame

    return DataFrame(np.zeros((20, len(variables))), var_names=list(variables))


@pytest.mark.parametrize("seed", range(8))
def test_unrolling_with_hidden_variables_agrees_with_the_oracle(seed):
    random = Random(seed)
    g = random_graph(random, "WXYZ", 0.2)
    oracle, admg = oracle_of(g, hidden="W"), unroll(built(g), 3, hidden=["W"])
    number = {node: ("XYZ".index(node[0]), node[1]) for node in admg.nodes}
    for x, y in product(admg.nodes, [("X", 0), ("Z", 0)]):
        given = [node for node in admg.nodes if node not in (x, y) and random.random() < 0.3]
        if x != y:
            p_value = oracle.run_test([number[x]], [number[y]], [number[z] for z in given])[1]
            assert m_separated(admg, x, y, given) == (p_value == 1)


@pytest.mark.parametrize("seed", range(10))
def test_the_oracle_of_pcmci_plus_scores_zero(seed):
    truth = reference.random_lagged(Random(seed), "WXYZ", 1 + seed % 2, 0.1 if seed % 2 else 0.17)
    oracle = oracle_of(truth)
    from tigramite.pcmci import PCMCI

    learner = PCMCI(no_data("WXYZ"), oracle)
    learner.run_pcmciplus(tau_max=max(truth.max_lag, 1), pc_alpha=0.5)
    report = compare(built(truth), learner)
    assert report.guess == built(reference.cpdag(truth))
    distances = "hd shd separation_distance sc_metric markov_metric faithfulness_metric"
    assert {report[key] for key in [*distances.split(), "parent_aid", "oset_aid"]} == {0}


@pytest.mark.parametrize("seed", range(6))
def test_the_oracle_of_lpcmci_finds_the_mag_of_its_window(seed):
    truth = reference.random_lagged(Random(seed), "WXYZ", 1, 0.25)
    oracle = oracle_of(truth, hidden="W")
    from tigramite.lpcmci import LPCMCI

    learner = LPCMCI(no_data("XYZ"), oracle)
    learner.run_lpcmci(tau_max=2, pc_alpha=0.5)
    assert hd(window_mag(built(truth), 2, ["W"]), learner) == 0
    report = compare(built(truth), learner, hidden=["W"])
    assert (report["hd"], report["shd"], report["arrowhead_precision"]) == (0, 0, 1)
