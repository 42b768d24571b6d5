"""`compare`, `explain`, the picture and the command, on lagged graphs."""

import json
import math
import re
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest
from reference.lagged import random_lagged

from causalmetrics import (
    DMG,
    GraphError,
    LaggedGraph,
    Report,
    aid,
    as_graph,
    compare,
    confusion,
    draw,
    explain,
    m_separated,
    separation_distance,
    shd,
    unroll,
)
from causalmetrics.cli.main import main

TRUTH = "X[t-1] --> X[t] + Y[t], Y[t] --> Z[t], Z[t-2] --> X[t]"
GUESS = "X[t-1] --> X[t], X[t-2] --> Y[t] <-- Z[t], Z[t-2] --> X[t]"
CONFOUNDED = "L[t] --> X[t], L[t-1] --> Y[t], Y[t] --> Z[t]"
DISTANCES = "hd", "shd", "separation_distance", "parent_aid", "oset_aid"


def test_a_report_has_the_metrics_own_values():
    report = compare(TRUTH, GUESS, horizon=3)
    assert (report.level, report["shd"]) == ("dag", 3)
    assert report["oset_aid"] == aid(TRUTH, GUESS, horizon=3)
    assert report.normalized["oset_aid"] == report["oset_aid"] / (27 + 6)
    assert report["separation_distance"] == separation_distance(TRUTH, GUESS, horizon=3)
    assert set(report.undefined) == {"ancestor_aid", "canonical_aid"}


def test_the_kinds_of_link_are_reported_apart():
    report = compare(TRUTH, GUESS)
    by_kind = {kind: own["shd"] for kind, own in report.by_links.items()}
    assert by_kind == {"lagged": 2, "auto": 0, "cross": 2, "contemporaneous": 1, "summary": 1}
    assert report.by_links["cross"]["adjacency_recall"] == 0.5
    for text in str(report), report.to_html():
        assert all(kind in text for kind in by_kind)
    assert compare(TRUTH, GUESS, links="cross")["shd"] == 2
    assert compare("A --> B", "B --> A").by_links == {}


def test_undirected_links_meet_the_lagged_cpdag():
    truth = "X[t] --> Y[t], Z[t-1] --> Z[t] --> W[t]"
    right = compare(truth, truth.replace("-->", "---", 1))
    assert right.level == "cpdag" and {right[key] for key in DISTANCES} == {0}
    assert compare(truth, "X[t] --- Y[t], Z[t-1] --> Z[t] --- W[t]")["shd"] == 1
    coarse = compare(right.guess, truth.replace("X[t] -->", "X[t] <--"))
    assert (coarse["shd"], coarse.marks_erased) == (0, 1)


@pytest.mark.parametrize(
    ("guess", "expected"),
    [
        ("X[t-1] <-> Y[t], Y[t] --> Z[t]", 0),
        ("X[t-1] o-> Y[t], Y[t] o-o Z[t]", 0),
        ("X[t-1] o-> Y[t], Y[t] --- Z[t]", 0),
        ("X[t-1] --> Y[t], Y[t] o-> Z[t]", 1),
        ("X[t-1] o-> Y[t], Y[t] <-o Z[t]", 1),
        ("X[t] o-o Y[t], Y[t] o-> Z[t]", 2),
    ],
)
def test_only_adjacencies_and_definite_marks_count_against_a_mag(guess, expected):
    for truth, hidden in (CONFOUNDED, ["L"]), (LaggedGraph(CONFOUNDED, latent=["L"]), []):
        report = compare(truth, guess, hidden=hidden)
        assert (report.level, report["shd"], len(report.explain("shd"))) == ("mag", *[expected] * 2)
        assert math.isnan(report["oset_aid"]) and "guess has" in report.undefined["oset_aid"]


def test_a_circle_finds_no_arrowhead():
    report = compare(CONFOUNDED, "X[t-1] o-> Y[t] o-o Z[t]", hidden=["L"])
    assert (report["arrowhead_precision"], report["arrowhead_recall"]) == (1, 1 / 3)


def test_the_window_is_as_wide_as_the_learner_looked():
    truth, guess = "L[t-1] --> L[t] --> X[t]", "X[t-1] o-> X[t]"
    assert compare(truth, guess, hidden=["L"])["hd"] == 0
    assert compare(truth, LaggedGraph(guess, tau_max=3), hidden=["L"])["hd"] == 2
    assert compare(truth, guess, hidden=["L"], horizon=4)["hd"] == 3


def test_a_guess_of_arrows_is_judged_in_the_whole_truth():
    guess = "X[t-1] --> Y[t] --> Z[t]"
    report = compare(CONFOUNDED, guess, hidden=["L"])
    assert report["oset_aid"] == aid("X[t-1] <-> Y[t] --> Z[t]", guess) == 2
    assert len(Report.from_json(report.to_json()).explain("oset_aid")) == 2


def test_lags_against_none_compare_as_summary_graphs():
    summary = "X --> Y --> Z --> X"
    for pair in (TRUTH, summary), (DMG(summary), TRUTH):
        report = compare(*pair)
        assert (report["shd"], report["separation_distance"]) == (0, 0)
        assert "summary graph" in str(report)


def test_a_conflict_makes_the_guess_invalid_until_it_is_repaired():
    marks = np.zeros((2, 2, 2), "U3")
    marks[0, 0, 1], marks[0, 1, 0], marks[1, 0, 0] = "-->", "x-x", "x-x"
    truth = {0: [(0, -1)], 1: [(0, 0)]}
    report = compare(truth, {"graph": marks})
    assert (report["hd"], report["shd"]) == (0, 1) and "conflict" in report.undefined["oset_aid"]
    repaired = compare(truth, {"graph": marks}, repair=True)
    assert repaired["oset_aid"] == aid(truth, repaired.alignment.repaired)


def test_swapped_axes_are_noticed():
    array = np.zeros((3, 3, 2))
    array[0, 1, 1] = array[1, 2, 1] = 1
    truth, guess = (as_graph(a, convention="tigramite") for a in (array, array.swapaxes(0, 1)))
    assert "swapped" in compare(truth, guess).notes[0]
    assert compare(truth, truth).notes == ()


def test_variables_match_as_nodes_do():
    assert compare({0: [(0, -1)], 1: [(0, -2)]}, "0[t-1] --> 0[t] + 1[t]")["shd"] == 2
    assert compare(TRUTH, "X[t-1] --> X[t] + Y[t]", add_isolated=True)["shd"] == 2
    with pytest.raises(GraphError, match="'Z'"):
        compare(TRUTH, "X[t-1] --> X[t] + Y[t]")


@pytest.mark.parametrize(
    ("pair", "keywords", "cause"),
    [
        ((TRUTH, GUESS), {"tiers": [["X"], ["Y"]]}, "tiers"),
        ((TRUTH, GUESS), {"hidden": ["X"]}, "guess has"),
        ((TRUTH, GUESS), {"horizon": 5000}, "limit"),
        ((TRUTH, GUESS), {"links": "self"}, "unknown links"),
        ((CONFOUNDED, GUESS), {"hidden": ["L"], "level": "dag"}, "MAG"),
        ((TRUTH, "X --> Y --> Z"), {"horizon": 1}, "leave out horizon"),
    ],
)
def test_refusals(pair, keywords, cause):
    with pytest.raises(GraphError, match=cause):
        compare(*pair, **keywords)


@pytest.mark.parametrize("keywords", [{}, {"horizon": 0}, {"pairs": [((0, -2), (1, 0))]}])
def test_a_report_survives_json(keywords):
    report = compare({0: [(0, -1)], 1: [(0, -2)]}, {0: [(1, -1)], 1: []}, **keywords)
    back = Report.from_json(report.to_json())
    assert (back.truth, back.guess, str(back)) == (report.truth, report.guess, str(report))
    assert list(back.explain("oset_aid")) == list(report.explain("oset_aid"))


@pytest.mark.parametrize("seed", range(8))
def test_each_mistake_has_a_sentence_a_witness_and_a_picture(seed):
    random = Random(seed)
    truth, guess = (LaggedGraph(str(random_lagged(random, "WXYZ", 2, 0.2))) for _ in range(2))
    report, deep = compare(truth, guess, metrics=DISTANCES), unroll(truth, 6)
    for key in DISTANCES:
        mistakes = report.explain(key)
        assert len(mistakes) == report[key]
        for mistake in mistakes:
            assert re.search(r"[W-Z]\[t(-\d)?\]", str(mistake)) and "(" not in str(mistake)
            if mistake.claim == "separated":
                assert not m_separated(deep, *mistake.pair, mistake.given)
        ElementTree.fromstring(draw(report, highlight=mistakes[-1]).svg)
    assert len(explain(truth, guess, "shd", links="auto")) == shd(truth, guess, links="auto")


def test_the_picture_is_a_grid_with_each_difference_marked_once():
    picture = draw(TRUTH, GUESS)
    counts = [
        picture.svg.count(f'class="edge {kind}"') for kind in ("missing", "extra", "reversed")
    ]
    wrong = confusion(TRUTH, GUESS)
    assert counts == [wrong.fn, wrong.fp, 2]
    found = re.findall(
        r'<title>(\w)\[t(-\d)?\]</title><rect x="(.*?)" y="(.*?)"', picture.panels[0]
    )
    places = {(name, int(lag or 0)): (float(x), float(y)) for name, lag, x, y in found}
    assert len(places) == 9
    for (name, lag), (x, y) in places.items():
        assert (x, y) == (places["X", lag][0], places[name, 0][1])
        assert lag == 0 or x < places[name, lag + 1][0]


def test_a_large_picture_shows_the_differences():
    links = [((f"v{i}", -1 - i), (f"v{i + 1}", 0)) for i in range(200)]
    truth = LaggedGraph(links)
    picture = draw(truth, LaggedGraph(links[:-2], truth.variables))
    assert len(picture.nodes) < 80 and "2 of the 2 pairs" in picture.note


def test_the_command(tmp_path, capsys):
    (table := tmp_path / "truth.csv").write_text("cause,effect,delay\nX,X,1\nX,Y,1\nY,Z,0\nZ,X,2\n")
    main(["compare", str(table), GUESS, "--json", "--horizon", "0", "--links", "contemporaneous"])
    stored = json.loads(capsys.readouterr().out)
    assert (stored["metrics"]["shd"], stored["metrics"]["oset_aid"]) == (
        1,
        aid(TRUTH, GUESS, horizon=0),
    )
    main(["explain", CONFOUNDED, "X[t], Y[t] --> Z[t]", "--hidden", "L"])
    assert "the truth has X[t-1] <-> Y[t]" in capsys.readouterr().out
