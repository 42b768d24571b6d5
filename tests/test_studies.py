"""compare_many and summarize."""

import weakref
from math import isnan

import joblib
import numpy as np
import pandas as pd
import pytest
from scipy import stats

from causalmetrics import (
    DAG,
    GraphError,
    as_graph,
    compare,
    compare_many,
    dag_to_cpdag,
    random_dag,
    summarize,
)
from causalmetrics.metrics.record import Metric, Score

CHAIN = "A --> B --> C"
TEXTS = ["reason", "approximate", "notes", "remarks"]
MISTAKES = [
    {"level": "mga"},
    {"hiden": []},
    {"hidden": ["Q"]},
    {"level": "cpdag", "hidden": ["A"]},
    {"tiers": [["C"], ["A", "B"]]},
    {"pairs": [("A", "Q")]},
    {"treatments": ["Q"]},
    {"repair": "no"},
    {"options": {"shd": {"variant": "cell"}}},
]


def runs(count=24):
    for seed in range(count):
        truth, guess = random_dag(7, 9, seed=seed), random_dag(7, 8, seed=1000 + seed)
        yield truth, (guess, dag_to_cpdag(guess), None, "0 --> ")[seed % 4]


@pytest.fixture(scope="module")
def serial():
    return compare_many(runs())


def test_each_row_is_that_pairs_report(serial):
    assert list(serial.index) == list(range(24))
    for (truth, guess), (i, row) in zip(runs(), serial.iterrows(), strict=True):
        if i % 4 < 2:
            report = compare(truth, guess)
            errors = [f"{key}_metric_standard_error" for key in ("sc", "markov", "faithfulness")]
            assert list(row.index) == ["level", *report, *TEXTS, *errors]
            assert row["level"] == ("dag", "cpdag")[i % 4]
            np.testing.assert_equal(list(row[list(report)]), list(report.values()))


@pytest.mark.parametrize(
    ("run", "reason"),
    [
        ((CHAIN, None), "no graph"),
        ((CHAIN, MemoryError("too many tests")), "MemoryError: too many tests"),
        ((CHAIN, "A --> B --> Q"), "Q"),
        ((CHAIN, "A --> "), "line 1"),
        ((CHAIN, object()), "object"),
        ((CHAIN,), "(truth, guess)"),
        ("AB", "(truth, guess)"),
    ],
)
def test_a_bad_run_keeps_its_row_and_spoils_no_other(run, reason):
    frame = compare_many([run, (CHAIN, CHAIN)], metrics=["shd"])
    assert isnan(frame["shd"][0]) and reason in frame["reason"][0]
    assert (frame["shd"][1], frame["reason"][1]) == (0, "")


def test_an_invalid_guess_keeps_the_metrics_that_it_has():
    pairs, keys = [(CHAIN, "A --> B --> C --> A")], ["shd", "oset_aid"]
    row = compare_many(pairs, metrics=keys).iloc[0]
    assert row["shd"] == 1 and isnan(row["oset_aid"]) and "cycle" in row["reason"]
    assert compare_many(pairs, metrics=keys, repair=True).notna().all(axis=None)


@pytest.mark.parametrize(
    "options",
    [{"metrics": ["sdh"]}, {"n_jobs": 0}, {"normalized": "no"}, *MISTAKES],
)
def test_a_mistyped_option_raises_instead_of_filling_the_table_with_nan(options):
    with pytest.raises(GraphError):
        compare_many([(CHAIN, CHAIN)], **options)


def test_labels_options_for_one_run_and_normalising():
    pairs = {
        ("fci", 1): ("A <-- L --> B", "A o-o B", {"hidden": ["L"]}),
        ("pc", 1): (CHAIN, "A --- B, C"),
    }
    frame = compare_many(pairs, metrics=["shd"], names=["learner", "seed"], normalized=True)
    assert frame.reset_index()[["learner", "level", "shd"]].to_numpy().tolist() == [
        ["fci", "pag", 0],
        ["pc", "cpdag", 1 / 3],
    ]
    assert list(compare_many([], metrics=["shd"])) == ["level", "shd", *TEXTS]


def test_bounded_values_are_labelled():
    options = {"sc_metric": {"max_order": 0}}
    frame = compare_many([(CHAIN, CHAIN)], metrics=["sc_metric"], options=options)
    assert "order 0" in frame["approximate"][0]


def test_only_the_metrics_asked_for_are_computed(monkeypatch):
    calls = []
    monkeypatch.setattr(Metric, "scored", lambda self, *_, **__: calls.append(self.key) or Score(0))
    compare_many([(CHAIN, CHAIN)], metrics=["shd", "oset_aid"])
    assert set(calls) - {"hd"} == {"shd", "oset_aid"}  # the notes need the skeleton's errors


def test_graphs_are_let_go_as_they_are_scored():
    alive, most = weakref.WeakSet(), []

    def pairs():
        for seed in range(50):
            alive.add(guess := random_dag(7, 9, seed=seed))
            most.append(len(alive))
            yield guess, guess

    assert len(compare_many(pairs(), metrics=["shd", "oset_aid"])) == 50
    assert max(most) <= 3


def test_two_jobs_give_the_same_frame(serial):
    pd.testing.assert_frame_equal(compare_many(runs(), n_jobs=2), serial, check_exact=True)


def test_a_dask_cluster_gives_the_same_frame(serial):
    from dask.distributed import Client, LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, processes=True, **local) as cluster, Client(cluster) as client:
        with joblib.parallel_config(backend="dask"):
            frame = compare_many(runs(), n_jobs=-1)
        executed = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert len(executed) == 2 and sum(executed.values()) > 0
    pd.testing.assert_frame_equal(frame, serial, check_exact=True)


def test_summaries_are_students_intervals_and_count_the_undefined():
    frame = pd.DataFrame(
        {"learner": [*"bbbb", "a", None], "seed": range(6), "shd": [1, 2, 6, np.nan, 4, np.nan]}
    )
    table = summarize(frame, by="learner", confidence=0.9)
    low, high = stats.ttest_1samp([1, 2, 6], 0).confidence_interval(0.9)
    nan = np.nan
    expected = [[3, max(low, 0), high, 4, 1], [4, nan, nan, 1, 0], [nan, nan, nan, 1, 1]]
    np.testing.assert_allclose(table[["mean", "low", "high", "runs", "undefined"]], expected)
    assert list(table.index[:2]) == [("b", "shd"), ("a", "shd")]
    assert summarize(frame.set_index("learner"), "learner", confidence=0.9).equals(table)
    assert summarize(frame).loc["shd", "mean"] == 13 / 4
    assert len(summarize(frame, by=["learner", "seed"])) == 6


@pytest.mark.parametrize(
    ("options", "words"), [({"by": "learner"}, "names="), ({"confidence": 95}, "0.95")]
)
def test_a_bad_summary_is_explained(serial, options, words):
    with pytest.raises(ValueError, match=words):
        summarize(serial, **options)


@pytest.mark.parametrize("own", [*MISTAKES, ["L"], {"metrics": ["hd"]}])
def test_a_mistake_in_a_runs_own_options_raises_and_names_the_run(own):
    with pytest.raises(GraphError, match="run 'second'"):
        compare_many({"first": (CHAIN, CHAIN), "second": (CHAIN, CHAIN, own)}, metrics=["shd"])


@pytest.mark.parametrize("own", [{"hiden": []}, {"hidden": ["Q"]}])
def test_it_raises_from_workers_too(own):
    with pytest.raises(GraphError, match="run 9"):
        compare_many([(CHAIN, CHAIN)] * 9 + [(CHAIN, CHAIN, own)], metrics=["shd"], n_jobs=2)


def test_a_bad_guess_with_sound_options_is_a_failed_run():
    pairs = [(CHAIN, guess, {"hidden": ["A"]}) for guess in ("B --> Q", None, "B --> C")]
    assert list(compare_many(pairs, metrics=["shd"])["shd"].fillna(-1)) == [-1, -1, 0]


def test_a_row_says_what_the_report_says():
    truth, arcs = "A --> B --> C --> D", np.array([[0, 1], [1, 0]])
    pairs = [(truth, "A <-- B <-- C <-- D"), (truth, truth, {"level": "cpdag"}), ([(0, 1)], arcs)]
    frame = compare_many(pairs, metrics=["shd"])
    assert ["transposed" in notes for notes in frame["notes"]] == [True, False, False]
    assert "erased" in frame["remarks"][1] and "undirected" in frame["remarks"][2]
    assert list(summarize(frame, "level")["noted"]) == [1, 0]


def test_a_row_has_the_standard_error_of_an_estimate():
    pair = random_dag(70, 210, seed=1), random_dag(70, 210, seed=2)
    errors = compare_many([pair, (CHAIN, CHAIN)], metrics=["sc_metric"])["sc_metric_standard_error"]
    assert errors[0] == compare(*pair, metrics=["sc_metric"]).errors["sc_metric"] > 0
    assert isnan(errors[1])


def test_an_interval_ends_at_the_number_of_pairs():
    pairs = [(CHAIN, guess) for guess in ("C --> B --> A", "C --> B --> A", CHAIN)]
    for normalized, most in (False, [3, 6]), (True, [1, 1]):
        frame = compare_many(pairs, metrics=["shd", "parent_aid"], normalized=normalized)
        assert list(summarize(frame)["high"]) == most


@pytest.mark.parametrize(
    "guesses",
    [
        ["A --- B --- C", "A --- B --> C"],
        ["A --- B --- C", CHAIN, "A --> B --> C --> A"],
        [CHAIN, "A --> B <-> C"],
        ["A --- B --> C", "A o-o B o-o C", as_graph(CHAIN, kind="mag")],
    ],
)
def test_the_way_out_of_mixed_levels_works(guesses):
    pairs = [(CHAIN, guess) for guess in guesses]
    with pytest.raises(GraphError, match="level=") as refusal:
        summarize(compare_many(pairs, metrics=["shd"]))
    level = refusal.value.ways_out[0].settings[0].value
    row = summarize(compare_many(pairs, metrics=["shd"], level=level)).loc["shd"]
    assert (row["level"], row["undefined"]) == (level, 0)


@pytest.mark.parametrize(
    "keywords",
    [
        {"tiers": [[0, 1, 2], [3, 4, 5]]},
        {"targets": [[2]]},
        {"pairs": [(0, 1), (4, 2)]},
        {"treatments": [0], "outcomes": [3, 5]},
        {"selected": [5], "add_isolated": True},
        {"hidden": [0], "repair": True},
        {"level": "cpdag"},
        {},
    ],
    ids=str,
)
def test_runs_that_share_a_truth_get_the_rows_of_single_calls(keywords):
    truth = DAG([(0, 1), (0, 2), (1, 3), (2, 3), (3, 4), (2, 5), (4, 5)])
    seen = sorted(set(truth.nodes) - {*keywords.get("hidden", ()), *keywords.get("selected", ())})
    guesses = [random_dag(seen, 5, seed=seed) for seed in range(64)]
    guesses[32:] = map(dag_to_cpdag, guesses[32:])
    guesses[3] = [*zip(seen, [*seen[1:], seen[0]], strict=True)]  # a cycle
    keys = ["shd", "adjacency_f1", "separation_distance", "parent_aid", "oset_aid"]
    once = {name: iter(v) if isinstance(v, list) else v for name, v in keywords.items()}
    frame = compare_many([(truth, guess) for guess in guesses], metrics=keys, **once)
    for guess, (_, row) in zip(guesses, frame.iterrows(), strict=True):
        report = compare(truth, guess, metrics=keys, **keywords)
        np.testing.assert_equal(list(row[["level", *keys]]), [report.level, *report.values()])
        assert all(why in row["reason"] for why in report.undefined.values())
        assert all(step in row["remarks"] for step in (*report.steps, *report.remarks.values()))


@pytest.mark.parametrize("backend", ["loky", "multiprocessing", "threading"])
def test_every_backend_gives_the_same_frame(backend):
    truth, random = random_dag(5, 6, seed=0), np.random.default_rng(0)
    pairs = [(truth, (random.random((5, 5)) < 0.2).astype(int)) for _ in range(90)]
    with joblib.parallel_config(backend=backend):
        frame = compare_many(pairs, metrics=["shd", "oset_aid"], n_jobs=2)
    assert frame.equals(compare_many(pairs, metrics=["shd", "oset_aid"]))


def test_names_that_do_not_fit_the_labels_are_refused():
    with pytest.raises(GraphError, match="'pc', 1"):
        compare_many({("pc", 1): (CHAIN, CHAIN)}, names=["learner"])


def test_a_mistake_in_the_options_of_a_lagged_run_raises_too():
    with pytest.raises(GraphError, match="run 0"):
        compare_many([("X[t-1] --> Y[t]", "X[t-1] --> Y[t]", {"hidden": ["Q"]})], metrics=["shd"])
