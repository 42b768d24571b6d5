"""Every stacked value equals the single call's. This file needs only numpy, so Pyodide runs it."""

import tracemalloc
from functools import partial
from itertools import combinations, product
from math import nan
from random import Random

import numpy as np
import pytest
import reference as ref

import causalmetrics as cm
from causalmetrics import DAG, GraphClassError, GraphError, as_graph, distances, pairwise_distances
from causalmetrics.graphs.errors import NodeError, UndefinedError
from causalmetrics.io.raw_graph import Options
from causalmetrics.metrics.catalog import METRICS
from causalmetrics.metrics.record import Metric
from causalmetrics.reports.alignment import align
from causalmetrics.reports.compare import chosen_metrics
from causalmetrics.studies.stack_parts import classified_parts, matrix_parts
from causalmetrics.studies.stacked_reports import reports_of

STACKED = [key for key, metric in METRICS.items() if metric.stack]
SEARCHES = [key for key in STACKED if METRICS[key].group != "Edges"]


def rate(on, name, truth, guess, **options):
    counts = cm.confusion(truth, guess, on, **options)
    divides_by = {"precision": counts.fp, "recall": counts.fn, "f1": counts.fp + counts.fn}[name]
    return counts[name] if counts.tp + divides_by else nan


def function_of(key):
    head, _, tail = key.rpartition("_")
    if tail == "aid":
        return partial(cm.aid, type=head)
    return partial(rate, head, tail) if tail in ("precision", "recall", "f1") else getattr(cm, key)


def singly(truth, guesses, key, reading=(), **options):
    def value(guess):
        try:
            return function_of(key)(truth, as_graph(guess, **dict(reading)), **options)
        except GraphClassError:
            return nan

    return np.array([value(guess) for guess in guesses], float)


def check(truth, guesses, key, reading=(), **options):
    got = distances(truth, guesses, key, **dict(reading), **options)
    assert got.dtype == float
    assert np.array_equal(got, singly(truth, guesses, key, reading, **options), equal_nan=True)
    return got


def matrix(graph):
    cells = np.zeros((len(graph.nodes),) * 2, np.int8)
    for u, mark, v in graph.edges:
        cells[u, v], cells[v, u] = 1, mark == "---"
    return cells


def dags(size, count, seed=0, most=2):
    rng = Random(f"{size} {seed}")
    top = min(most * size, size * (size - 1) // 2)
    return [cm.random_dag(size, rng.randint(0, top), seed=rng) for _ in range(count)]


def mixture(size, each=20):
    """DAGs, CPDAGs, any arcs at all, a self-loop and repeats, shuffled."""
    rng = np.random.default_rng(size)
    graphs = dags(size, each) + [cm.dag_to_cpdag(dag) for dag in dags(size, each + 10, seed=1)]
    arcs = (rng.random((2 * each, size, size)) < 1.8 / size) & ~np.eye(size, dtype=bool)
    arcs[0, 0, 0] = True
    stack = np.array([*map(matrix, graphs), *arcs, *map(matrix, graphs[::5])], np.int8)
    return stack[rng.permutation(len(stack))]


@pytest.fixture
def single_calls(monkeypatch):
    """The comparisons that are scored one by one."""
    calls, scored = [], Metric.scored

    def counted(metric, both, **options):
        calls.append(both)
        return scored(metric, both, **options)

    monkeypatch.setattr(Metric, "scored", counted)
    return calls


def test_the_example():
    guesses = ["A --> B --> C", "A --> B <-- C", "A --> B --> C --> A"]
    assert str(distances("A --> B --> C", guesses, "oset_aid").tolist()) == "[0.0, 4.0, nan]"


@pytest.mark.parametrize("key", METRICS)
def test_every_metric_on_valid_and_invalid_matrices(key):
    values = check(cm.random_dag(7, 10, seed=1), mixture(7), key)
    assert len(set(values[~np.isnan(values)])) > 3


@pytest.mark.parametrize("kind", ref.CLASSES)
def test_every_class_of_truth(kind):
    rng, guesses = Random(kind), mixture(6, each=14)
    truth = ref.random_graph(rng, kind, 6, 0.5, selection=False).build()
    for key in ("shd", "arrowhead_f1", *SEARCHES):
        if key != "sid" or kind == "DAG":
            check(truth, guesses, key, {"nodes": list("FBDACE")})


@pytest.mark.parametrize("key", ["shd", "hd", "separation_distance"])
@pytest.mark.parametrize("arcs", ["01 12 20 34", "01 10 12 20", "00 01 12", "01 10 34 43"])
def test_truths_with_feedback_or_opposite_arcs(arcs, key):
    truth = np.zeros((5, 5), np.int8)
    for u, v in arcs.split():
        truth[int(u), int(v)] = 1
    check(truth, mixture(5, each=14), key)


@pytest.mark.parametrize("size", [2, 8, 9, 17, 33, 64, 65, 70])
def test_sizes_around_every_word_boundary_are_stacked(size, single_calls):
    truth, guesses = cm.random_dag(size, 3 * size // 2 - 2, seed=2), dags(size, 32, most=2)
    stack = np.array([*map(matrix, guesses), *(matrix(cm.dag_to_cpdag(g)) for g in guesses)])
    found = {key: distances(truth, stack, key) for key in ("shd", *SEARCHES) if key != "sid"}
    assert single_calls == []
    some = slice(None, None, 7)
    for key, values in found.items():
        assert values[some].tolist() == singly(truth, stack[some], key).tolist()


def test_more_pairs_and_guesses_than_one_block_holds(monkeypatch):
    monkeypatch.setattr("causalmetrics.engine.stacks.pairs._LANES", 40)
    monkeypatch.setattr("causalmetrics.studies.stack_blocks.block_length", lambda size: 70)
    truth, stack = cm.random_dag(9, 14, seed=3), mixture(9, each=40)
    for key in "oset_aid", "separation_distance":
        whole = check(truth, stack, key)
        for form in iter(stack), stack.tolist(), map(as_graph, stack):
            assert np.array_equal(distances(truth, form, key), whole, equal_nan=True)


PAIRS = [(0, 1), (1, 0), (5, 2), (3, 6), (2, 4), (0, 1)]


@pytest.mark.parametrize(
    ("key", "options"),
    [
        *((key, {"pairs": PAIRS}) for key in STACKED),
        *((key, {"normalized": True, "pairs": PAIRS}) for key in ("shd", "sid", "oset_aid")),
        *(("shd", {"variant": name}) for name in METRICS["shd"].options[0].choices),
        *(("separation_distance", {"strategy": name}) for name in ("parents", "ancestors", "zl")),
        *(("separation_distance", {name: True}) for name in ("symmetric", "mb_enhanced")),
        ("separation_distance", {"both_orders": True, "normalized": True}),
        ("oset_aid", {"treatments": [0, 3], "outcomes": [3, 4, 5]}),
        ("parent_aid", {"pairs": []}),
        ("sc_metric", {"max_order": 1}),
    ],
)
def test_options(key, options):
    check(cm.random_dag(7, 11, seed=4), mixture(7, each=14), key, **options)


@pytest.mark.parametrize("kind", ["dag", "cpdag", "mpdag", "pdag", "CausalGraph", "admg"])
def test_a_guess_outside_the_given_kind_is_nan(kind):
    for key in "shd", "oset_aid", "sid":
        check(cm.random_dag(6, 8, seed=5), mixture(6), key, {"kind": kind})


def test_conventions_weights_and_layouts():
    truth, stack = cm.random_dag(6, 8, seed=6), mixture(6)
    weights = stack * np.random.default_rng(0).normal(size=stack.shape)
    loopless = stack[~stack.diagonal(axis1=1, axis2=2).any(axis=1)]
    both = loopless & loopless.swapaxes(1, 2)
    hidden_cause = weights.copy()
    hidden_cause[3, 1, 2] = hidden_cause[3, 2, 1] = nan
    cases = [
        (stack.astype(bool), {}),
        (stack.astype(np.float32), {}),
        (np.asfortranarray(stack.astype(np.int64)), {"convention": "column-to-row"}),
        (stack * np.int8(-3), {"convention": "row-to-column"}),
        (weights, {"convention": "row-to-column"}),
        (weights.astype(np.float32), {"convention": "column-to-row", "threshold": 0.3}),
        (weights, {"convention": "row-to-column", "threshold": -0.3, "rank_by": "value"}),
        (hidden_cause, {"convention": "lingam", "threshold": 0.1}),
        (loopless + both, {"convention": "gadjid"}),
        (loopless + np.triu(both) - np.tril(both), {"convention": "gadjid"}),
        (loopless.swapaxes(1, 2) - loopless - both, {"convention": "causal-learn"}),
    ]
    for (guesses, reading), key in product(cases, ["shd", "ancestor_aid"]):
        check(truth, guesses, key, reading)


def test_the_stacked_checks_find_every_dag_and_cpdag_on_four_nodes():
    stack = np.zeros((4**6, 4, 4), np.int8)
    for at, (u, v) in enumerate(combinations(range(4), 2)):
        codes = np.arange(len(stack)) >> 2 * at
        stack[:, u, v], stack[:, v, u] = codes & 1, codes >> 1 & 1
    (whole,) = matrix_parts(stack, Options())
    for kind in DAG, cm.CPDAG:
        (part,) = (one for one in classified_parts(whole, kind) if one.kind is kind)
        found = [as_graph(one, kind=kind) for one in stack[part.places]]
        assert len(set(found)) == {DAG: 543, cm.CPDAG: 185}[kind]  # OEIS A003024 and A007984


def test_undirected_graphs_with_long_cycles_and_bands():
    def band(width, closed):
        steps = np.abs(np.subtract.outer(*[np.arange(20)] * 2))
        return (steps > 0) & ((np.minimum(steps, 20 - steps) if closed else steps) <= width)

    guesses = np.array([band(*shape) for shape in product([1, 2, 9, 19], [False, True])])
    truth = cm.random_dag(20, 25, seed=7)
    expected = singly(truth, guesses, "parent_aid")
    got = distances(truth, guesses.repeat(14, axis=0), "parent_aid")
    assert np.array_equal(got[::14], expected, equal_nan=True) and np.isnan(expected).sum() == 3


def test_bands_are_stacked_unless_a_missing_edge_leaves_a_cycle_with_no_chord():
    rng, size = np.random.default_rng(0), 40
    band = sum(np.eye(size, k=k, dtype=np.int8) for k in (1, 2, 3))
    guesses = []
    for _ in range(150):
        kept, order = band * (rng.random(band.shape) > 0.015), rng.permutation(size)
        guesses.append((kept + kept.T)[np.ix_(order, order)])
    chordal = [at for at, one in enumerate(guesses) if type(as_graph(one)) is cm.CPDAG]
    (whole,) = matrix_parts(np.array(guesses), Options())
    (part,) = classified_parts(whole, None)
    assert (part.kind, part.places.tolist()) == (cm.CPDAG, chordal)
    assert 20 < len(chordal) < 130


def test_graphs_of_any_class_and_lagged_ones():
    rng = Random(0)
    guesses = [ref.random_graph(rng, kind, 5).build() for kind in ref.CLASSES for _ in range(2)]
    guesses += [ref.random_graph(rng, "DAG", 5).build() for _ in range(15)]
    for truth, key in product(guesses[::5], ["shd", "canonical_aid", "separation_distance"]):
        if not np.isnan(singly(truth, guesses, key)).all():
            check(truth, guesses, key)
    lagged = ["X[t-1] --> X[t] + Y[t]", "X[t-1] --> Y[t]", "X[t-2] --> Y[t]"] * 6
    assert check(lagged[0], lagged, "shd", links="cross")[:3].tolist() == [0, 0, 2]
    for key in "oset_aid", "separation_distance", "sc_metric":
        assert not np.isnan(check(lagged[0], lagged, key, horizon=2)).any()


def test_the_sc_metrics_can_be_sampled():
    truth, guesses = cm.random_dag(30, 40, seed=0), dags(30, 2)
    one, other = (check(truth, guesses, "sc_metric", samples=200, seed=seed) for seed in (1, 2))
    assert one.tolist() != other.tolist()


def test_a_repeated_guess_is_scored_once(single_calls):
    distances("A --> B --> C", ["A --> B <-- C", "A --> B, C"] * 30, "sc_metric")
    assert len(single_calls) == 2


def test_a_generator_may_reuse_one_matrix_and_memory_stays_bounded():
    truth, stack = cm.random_dag(30, 40, seed=8), np.array([*map(matrix, dags(30, 10))])

    def chain(steps):
        state = stack[0].copy()
        for step in range(steps):
            state[:] = stack[step % 10]
            yield state

    tracemalloc.start()
    values = distances(truth, chain(60_000), "sid")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (values.reshape(-1, 10) == singly(truth, stack, "sid")).all()
    assert peak < 60_000 * stack[0].nbytes * 0.6


@pytest.mark.parametrize("key", ["shd", "sid", "oset_aid", "separation_distance"])
def test_pairwise(key):
    stack = mixture(5, each=12)[:45]
    table = pairwise_distances(stack, key)
    for place in range(0, len(stack), 7):
        assert np.array_equal(table[place], singly(stack[place], stack, key), equal_nan=True)


def test_no_guesses_and_no_pairs_of_nodes():
    assert distances("A --> B", [], "shd").shape == (0,)
    assert pairwise_distances(np.zeros((0, 3, 3)), "shd").shape == (0, 0)
    assert distances(DAG(nodes=[0]), np.zeros((20, 1, 1)), "oset_aid").tolist() == [0] * 20


AMBIGUOUS = np.array([[0, 1, 0, 0], [1, 0, 0, 0], [0, 0, 0, 1], [0, 0, 0, 0]])


def with_entry(value):
    stack = np.zeros((30, 2, 2))
    stack[17, 0, 1] = value
    return stack


@pytest.mark.parametrize(
    ("truth", "guesses", "key", "options", "error", "words"),
    [
        ("A --> B", "A --> B", "shd", {}, GraphError, "list"),
        ("A --> B", DAG("A --> B"), "shd", {}, GraphError, "list"),
        ("A --> B", np.zeros((2, 2)), "shd", {}, GraphError, "shape"),
        ("A --> B", np.zeros((2, 2, 3)), "shd", {}, GraphError, "shape"),
        ("A --> B", {"PC": "A --> B"}, "shd", {}, GraphError, "values"),
        ("A --> B", ["A --> B", "A --> C"], "shd", {}, NodeError, "index 1"),
        ("A --> B", np.zeros((30, 2, 2)), "shd", {}, NodeError, "index 0"),
        ([(0, 1)], with_entry(0.5), "shd", {}, GraphError, "index 17.*convention"),
        ([(0, 1)], with_entry(nan), "sid", {"convention": "row-to-column"}, GraphError, "index 17"),
        ("A --> B", [], "SHD!", {}, GraphError, "choose from"),
        ("A --> B", [], "shd", {"strategy": "zl"}, GraphError, "no option"),
        ("A --> B", [], "sc_metric", {"pairs": [("A", "B")]}, UndefinedError, "no pairs"),
        (AMBIGUOUS, [DAG(nodes=range(4))], "sid", {}, GraphClassError, "feedback"),
        (
            np.eye(2, k=1) / 2,
            [],
            "shd",
            {"convention": "lingam"},
            GraphError,
            "^the truth.*as_graph",
        ),
        ("A --- B", ["A --> B"], "sid", {}, UndefinedError, "truth"),
        ("A --> B --> C --> A", ["A --> B, C"], "oset_aid", {}, GraphClassError, "cycle"),
    ],
)
def test_refusals(truth, guesses, key, options, error, words):
    with pytest.raises(error, match=words):
        distances(truth, guesses, key, **options)


@pytest.mark.parametrize(
    "settings", [{}, {"level": "cpdag"}, {"pairs": PAIRS}, {"repair": True}, {"tiers": []}]
)
def test_reports_from_a_stack_are_those_of_compare(settings):
    truth, guesses = cm.random_dag(7, 9, seed=9), mixture(7, each=14)[:70]
    guesses = guesses[~guesses.diagonal(axis1=1, axis2=2).any(axis=1)]
    reports = reports_of([align(truth, g, **settings) for g in guesses], chosen_metrics(STACKED))
    for guess, report in zip(guesses, reports, strict=True):
        assert report.to_json() == cm.compare(truth, guess, metrics=STACKED, **settings).to_json()
