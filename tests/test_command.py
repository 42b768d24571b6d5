"""The command, as a user types it."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from causalmetrics import Report, __version__
from causalmetrics.cli.main import main
from causalmetrics.metrics.catalog import METRICS

COMMAND = str(Path(sys.executable).with_name("causalmetrics"))
EXAMPLES = Path(__file__).parents[1] / "examples"
CHAIN, COLLIDER = "A --> B --> C", "A --> B <-- C"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(capsys):
    def run(*argv):
        try:
            status = main([str(word) for word in argv])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def report(run):
    def report(*argv):
        status, out, err = run("compare", *argv, "--json")
        assert (status, err) == (0, "")
        return Report.from_json(out)

    return report


def test_compare_prints_every_metric(run):
    status, out, err = run("compare", EXAMPLES / "asia.txt", EXAMPLES / "asia_pc.txt")
    assert (status, err) == (0, "")
    assert [
        line.split()[0] for line in out.splitlines() if line[2:3].strip() and line[:2] == "  "
    ] == [key for key, metric in METRICS.items() if metric.by_default]
    assert "CPDAG level" in out


def test_help_and_version(run):
    assert run("--version")[:2] == (0, f"causalmetrics {__version__}\n")
    assert "explain" in run()[1]
    assert "--convention" in run("compare", "--help")[1]
    assert "--by-node" in run("explain", "--help")[1]


def test_alignment_and_metric_options(report):
    assert report(CHAIN, "A <-- B <-- C", "--level", "CPDAG")["shd"] == 0
    assert report(CHAIN, COLLIDER, "--variant", "cells")["shd"] == 2
    assert list(report(CHAIN, COLLIDER, "--metrics", "hd,shd", "oset_aid")) == [
        "hd",
        "shd",
        "oset_aid",
    ]
    assert "order 0" in report(CHAIN, COLLIDER, "--max-order", 0).approximate["markov_metric"]
    assert report(CHAIN, "A --> B --> C --> A", "--repair").marks_changed > 0
    for hidden in ["L,M"], ["L", "M"], ["L", "--hidden", "M"]:
        assert report("L + M --> A + B", "A o-o B", "--hidden", *hidden)["shd"] == 0


@pytest.mark.parametrize("text", ["A->B", "A -- B", "A o-o B", "A, B", "A\nB", "[A][B|A]"])
def test_text_in_any_spelling(report, text):
    assert report("A --> B", text).guess.nodes == ("A", "B")


def test_each_graph_has_its_own_reading_options(report, run):
    Path("true.csv").write_text("A,B\n0,1\n0,0\n")
    Path("lingam.csv").write_text("0,0\n0.8,0\n")
    files = "true.csv", "lingam.csv", "--guess-nodes", "A,B"
    assert report(*files, "--guess-convention", "column-to-row")["shd"] == 0
    assert report(*files, "--convention", "row-to-column")["shd"] == 1
    both = "--convention", "column-to-row", "--truth-convention", "row-to-column"
    assert report(*files, *both)["shd"] == 0
    assert "--guess-convention" in run("compare", *files)[2]
    assert report(CHAIN, COLLIDER, "--guess-kind", "cpdag").level == "cpdag"
    assert report(CHAIN, COLLIDER, "--kind", "mag").level == "mag"


def test_html(run):
    assert run("compare", "é --> B", "é --- B", "--html", "out.html")[0] == 0
    page = Path("out.html").read_text(encoding="utf-8")
    assert page.startswith("<!doctype html>")
    assert "<svg" in page
    assert ">é<" in page


def test_html_never_replaces_an_input(run):
    Path("guess.txt").write_text(CHAIN)
    assert run("compare", CHAIN, "guess.txt", "--html", "./guess.txt")[0] == 1
    assert Path("guess.txt").read_text() == CHAIN


def test_explain_prints_a_line_for_each_mistake_that_compare_counts(run, report):
    files = EXAMPLES / "sachs.txt", EXAMPLES / "sachs_pc.txt"
    values = report(*files)
    for key in "hd", "shd", "separation_distance", "parent_aid", "ancestor_aid", "oset_aid":
        status, out, err = run("explain", *files, key)
        assert (status, len(out.splitlines())) == (0, values[key])
        assert "CPDAG" in err


def test_explain_options(run):
    pair = "explain", CHAIN, COLLIDER
    assert run(*pair)[1] == "The guess has C --> B, but the truth has B --> C.\n"
    assert run(*pair, "--metric", "oset_aid", "--limit", 3)[1].count("\n") == 3
    assert run(*pair, "--by-node", "shd")[1] == "1  B\n1  C\n"
    assert json.loads(run(*pair, "separation_distance", "--json")[1])["pair"] == ["A", "C"]


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        (["compare", "alarm.txt", "alarm.txt"], "no file 'alarm.txt'"),
        (["compare", "alarm", "alarm"], "no file 'alarm'"),
        (["compare", CHAIN, "run--2"], "guess: There is no file"),
        (["compare", CHAIN, "a,b->c.csv"], "no file"),
        (["compare", CHAIN, "runs/a,b"], "no file"),
        (["compare", CHAIN, ""], "no file"),
        (["compare", CHAIN, "."], "directory"),
        (["compare", "-", "-"], "standard input"),
        (["compare", "A --> \n--> B", CHAIN], "truth: line 1"),
        (["compare", CHAIN, "X --> Y"], "'X'"),
        (["compare", CHAIN, "A --> B --> C --> A", "--kind", "dag"], "cycle"),
        (["compare", CHAIN, "A <-> B, C", "--guess-kind", "dag"], "A <-> B"),
        (["compare", CHAIN, CHAIN, "--kind", "tree"], "tree"),
        (["compare", CHAIN, CHAIN, "--level", "tree"], "cpdag"),
        (["compare", CHAIN, CHAIN, "--hidden", "\x1b[2J"], "not in the truth"),
        (["compare", CHAIN, CHAIN, "--html", "nowhere/out.html"], "nowhere/out.html: No such"),
        (["compare", CHAIN, CHAIN, "--nonsense"], "--nonsense"),
        (["compare", CHAIN], "GUESS"),
        (["explain", CHAIN, CHAIN, "sc_metric"], "oset_aid"),
        (["explain", CHAIN, CHAIN, "hd", "--variant", "cells"], "variant"),
        (["explain", CHAIN, CHAIN, "--limit", "-1"], "--limit"),
        (["explain", CHAIN, "A --> B --> C --> A", "oset_aid"], "cycle"),
        (["score"], "compare"),
    ],
)
def test_bad_input_is_one_line_and_a_failure(run, argv, cause):
    status, out, err = run(*argv)
    assert status in (1, 2)
    assert out == ""
    assert cause in err
    assert err.removesuffix("\n").isprintable()


def test_standard_input_and_a_narrow_locale():
    done = subprocess.run(
        [COMMAND, "explain", "B --> 雨", "-"],
        input="雨 --> B".encode(),
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        check=True,
    )
    assert done.stdout.strip() == rb"The guess has \u96e8 --> B, but the truth has B --> \u96e8."


@pytest.mark.parametrize("status", [141, 130])
def test_a_closed_pipe_and_ctrl_c_end_quietly(status):
    nodes = [f"N{number}" for number in range(300)]
    argv = [COMMAND, "explain", " --> ".join(nodes), " <-- ".join(nodes), "oset_aid"]
    with subprocess.Popen(
        argv,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background would pass on that Ctrl-C is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert process.stdout.readline().startswith("The guess")
        if status == 141:
            process.stdout.close()
        else:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        assert process.stderr.read() == "oset_aid counts 89,700 mistakes.\n"
    assert process.returncode == status


def test_start_up_loads_no_heavy_library():
    code = (
        "import sys; from causalmetrics.cli.main import main;"
        f"main(['compare', {CHAIN!r}, {COLLIDER!r}]);"
        "print({'numpy', 'pandas', 'networkx', 'scipy', 'joblib', 'tqdm'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("set()\n")
