"""What every metric's record promises. A new metric is tested by being listed."""

import json
import math
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

import causalmetrics as cm
from causalmetrics import Report, compare
from causalmetrics.cli.main import main
from causalmetrics.metrics.catalog import METRICS, OPTIONS

TRUTH = cm.DAG("A --> B --> C --> D, A --> C, E --> D")
GUESS = cm.DAG("A --> B <-- C --> D, E --> C")
every_metric = pytest.mark.parametrize("metric", METRICS.values(), ids=list(METRICS))


def report_of(metric, truth=TRUTH, guess=GUESS, **settings):
    return compare(truth, guess, metrics=[metric.key], **settings)


def variants(metric):
    """The default options, and then each other choice of each."""
    return [{}, *({one.name: choice} for one in metric.options for choice in one.choices[1:])]


@every_metric
def test_a_right_guess_is_perfect_and_a_wrong_one_is_not(metric):
    perfect = int(metric.higher_is_better)
    assert report_of(metric, guess=TRUTH)[metric.key] == perfect
    report = report_of(metric)
    assert report[metric.key] != perfect
    assert 0 < report.normalized[metric.key] < 1


@every_metric
def test_no_renaming_changes_it(metric):
    names = dict(zip("ABCDE", (5, "x", 3, "a b", 1), strict=True))
    renamed = report_of(metric, cm.relabel(TRUTH, names), cm.relabel(GUESS, names))
    assert renamed[metric.key] == pytest.approx(report_of(metric)[metric.key])


@every_metric
def test_its_mistakes_are_its_own(metric):
    for options in variants(metric):
        report = report_of(metric, options={metric.key: options})
        if metric.mistakes is None:
            with pytest.raises(cm.GraphError, match=metric.key):
                report.explain(metric.key)
            continue
        mistakes = report.explain(metric.key)
        assert len(list(mistakes)) == report[metric.key] * mistakes.rounds
        assert {mistake.metric for mistake in mistakes} == {metric.key}


@every_metric
def test_it_keeps_to_chosen_pairs_or_says_that_it_cannot(metric):
    everything = list(permutations(TRUTH.nodes, 2))
    with_a = [pair for pair in everything if "A" in pair]
    whole, some, rest = (
        report_of(metric, pairs=iter(pairs))
        for pairs in (everything, with_a, set(everything) - set(with_a))
    )
    if not metric.takes_pairs:
        assert "pairs" in whole.undefined[metric.key]
        return
    assert whole.normalized == report_of(metric).normalized
    if metric.divisor:
        assert some[metric.key] + rest[metric.key] == whole[metric.key]
        assert Report.from_json(some.to_json()).explain(metric.key).value == some[metric.key]


@every_metric
@pytest.mark.parametrize(
    "guess",
    ["A --- B --> C", "A <-> B --> C", "A o-o B o-o C", "A --> B --> C --> A", "A o-> B --- C"],
)
def test_any_guess_gets_a_number_or_a_reason(metric, guess):
    for truth in "A --> B --> C", "A --> B --> A --> C":
        report = report_of(metric, truth, guess)
        assert math.isnan(report[metric.key]) == bool(report.undefined.get(metric.key))
        assert str(Report.from_json(report.to_json())) == str(report)


@every_metric
def test_it_reaches_the_studies_and_the_command(metric, capsys):
    for options in variants(metric):
        report = report_of(metric, options={metric.key: options})
        frame = cm.compare_many(
            [(TRUTH, GUESS)], metrics=[metric.key], options={metric.key: options}
        )
        assert frame[metric.key].tolist() == [report[metric.key]]
        flags = [
            f"--{'no-' * (value is False)}{name.replace('_', '-')}"
            + f"={value}" * (not isinstance(value, bool))
            for name, value in options.items()
        ]
        assert not main(
            ["compare", str(TRUTH), str(GUESS), "--json", *flags, "--metrics", metric.key]
        )
        assert json.loads(capsys.readouterr().out) == report.to_dict()


@every_metric
def test_its_options_are_checked_and_stored_as_plain_values(metric):
    for option in metric.options:
        assert option == OPTIONS[option.name]
        with pytest.raises(cm.GraphError, match=option.name):
            report_of(metric, options={metric.key: {option.name: "no"}})
        from_numpy = np.array(option.choices[-1])[()]
        stored = json.loads(
            report_of(metric, options={metric.key: {option.name: from_numpy}}).to_json()
        )
        assert stored["options"][metric.key][option.name] == option.choices[-1]


def test_one_line_in_the_list_adds_a_metric(monkeypatch):
    monkeypatch.setitem(METRICS, "mine", replace(METRICS["hd"], key="mine"))
    report = compare(TRUTH, GUESS)
    assert report["mine"] == report["hd"] != report["shd"]
    assert len(report.explain("mine")) == len(cm.explain(TRUTH, GUESS, "mine")) == report["hd"]
    stored = report.to_json()
    monkeypatch.delitem(METRICS, "mine")
    back = Report.from_json(stored)
    assert back["mine"] == report["hd"]
    assert "mine" in str(back)
    assert "mine" in back.to_html()


def test_sid_is_computed_on_request_and_for_dags_only():
    assert "sid" not in compare(TRUTH, GUESS)
    assert compare(TRUTH, GUESS, metrics=["sid"])["sid"] == cm.sid(TRUTH, GUESS)
    with pytest.raises(cm.UndefinedError, match="MAG"):
        cm.sid(cm.MAG("A --> B"), cm.MAG("B --> A"))


def test_the_report_says_when_it_takes_both_orders():
    pair = "A --> B --> C --> D, A --> C", "A --> B --> C --> D"
    report = compare(*pair, options={"separation_distance": {"strategy": "zl"}})
    assert (report["separation_distance"], cm.separation_distance(*pair, strategy="zl")) == (1.5, 2)
    assert "both orders" in " ".join(str(report).split())
