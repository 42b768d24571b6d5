"""A refusal's ways out, as each front words them."""

import ast
from pathlib import Path

import pytest

import causalmetrics as cm
from causalmetrics.cli.main import main
from causalmetrics.cli.wording import as_flag
from causalmetrics.graphs.errors import GraphError, Setting, advise, advise_call

WAYS_OUT = (
    advise_call("{} lifts it", "dag_to_cpdag(g)"),
    advise("{} scores its repair", Setting("repair", True)),
    "check the file",
)


def test_a_sentence_that_starts_with_a_call_or_keyword_keeps_its_spelling():
    error = GraphError("It is invalid.", *WAYS_OUT)
    assert str(error) == (
        "It is invalid. dag_to_cpdag(g) lifts it. repair=True scores its repair. Check the file."
    )
    assert error.worded(as_flag) == "It is invalid. --repair scores its repair. Check the file."


def test_without_a_full_stop_the_ways_out_are_clauses():
    error = GraphError("it is invalid", *WAYS_OUT)
    assert error.worded(as_flag) == "it is invalid; --repair scores its repair; check the file"


def names_of_settings():
    for path in Path(cm.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            is_setting = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Setting"
            if is_setting and isinstance(node.args[0], ast.Constant):
                yield node.args[0].value


def test_every_flag_that_a_way_out_names_is_one_that_the_command_has(capsys):
    with pytest.raises(SystemExit):
        main(["batch", "--help"])
    known = capsys.readouterr().out.replace(",", " ").split()
    flags = {as_flag(Setting(name)) for name in names_of_settings()} - {None}
    assert {"--convention", "--jobs", "--level"} <= flags <= set(known)


@pytest.mark.parametrize(
    "call",
    [
        lambda g: cm.aid(g, g, n_jobs=0),
        lambda g: cm.chance_baseline(g, g, n_jobs="two"),
        lambda g: cm.compare(g, g, metrics=3),
        lambda g: cm.compare(g, g, options=3),
        lambda g: cm.compare(g, g, options={"shd": "cells"}),
        lambda g: cm.write_graph(g, "unwritten.csv", edge_list="no"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_a_graph_error(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(GraphError):
        call("A --> B")
