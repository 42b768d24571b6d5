"""compare_many and summarize."""

import weakref
from math import isnan

import joblib
import numpy as np
import pandas as pd
import pytest
from scipy import stats

from causalmetrics import compare, compare_many, dag_to_cpdag, random_dag, summarize
from causalmetrics.metrics.record import Metric, Score

CHAIN = "A --> B --> C"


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
            assert list(row.index) == ["level", *report, "reason", "approximate"]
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
    [{"metrics": ["sdh"]}, {"level": "mag"}, {"hiden": []}, {"level": "dag", "hidden": ["A"]}],
)
def test_a_mistyped_option_raises_instead_of_filling_the_table_with_nan(options):
    with pytest.raises((ValueError, TypeError)):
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
    assert list(compare_many([], metrics=["shd"])) == ["level", "shd", "reason", "approximate"]


def test_bounded_values_are_labelled():
    options = {"sc_metric": {"max_order": 0}}
    frame = compare_many([(CHAIN, CHAIN)], metrics=["sc_metric"], options=options)
    assert "order 0" in frame["approximate"][0]


def test_only_the_metrics_asked_for_are_computed(monkeypatch):
    calls = []
    monkeypatch.setattr(Metric, "scored", lambda self, *_, **__: calls.append(self.key) or Score(0))
    compare_many([(CHAIN, CHAIN)], metrics=["shd", "oset_aid"])
    assert set(calls) == {"shd", "oset_aid"}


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
