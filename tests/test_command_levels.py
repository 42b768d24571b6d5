"""The command offers all that compare does, and gives its advice as flags."""

import json

import pytest

from causalmetrics import compare
from causalmetrics.cli.main import main

CHAIN = "A --> B --> C --> D"


@pytest.fixture
def run(capsys):
    def call(*arguments):
        main(list(map(str, arguments)))
        return capsys.readouterr()

    return call


@pytest.mark.parametrize(
    ("guess", "flags", "settings"),
    [
        ("A --- B --> C --> D", "--tiers A,B C,D", {"tiers": [["A", "B"], ["C", "D"]]}),
        ("A --- B --- C --- D", "--targets C A,D", {"targets": [["C"], ["A", "D"]]}),
        ("A --> B --> C", "--selected D", {"selected": ["D"]}),
        ("A --> C --> D", "--hidden B --level mag", {"hidden": ["B"], "level": "mag"}),
        ("A --> B --> E", "--add-isolated", {"add_isolated": True}),
        ("A --> B, C, D", "--pairs A,C B,C", {"pairs": [("A", "C"), ("B", "C")]}),
        (
            "A, B, C, D",
            "--treatments A --outcomes C,D",
            {"treatments": "A", "outcomes": ["C", "D"]},
        ),
    ],
)
def test_each_keyword_is_a_flag(run, guess, flags, settings):
    printed = run("compare", CHAIN, guess, "--json", *flags.split()).out
    assert json.loads(printed) == compare(CHAIN, guess, **settings).to_dict()


def test_every_row_of_a_gold_standard_is_a_pair(run, tmp_path):
    gold = tmp_path / "gold.tsv"
    gold.write_text("A\tB\t1\nA\tC\t0\nC\tD\t1\n")
    printed = run("compare", gold, "A --> B + C + D, B --> C", "--pairs", gold, "--json").out
    assert json.loads(printed)["metrics"]["shd"] == 2  # A --> C is extra, and C --> D missing


@pytest.mark.parametrize(
    ("truth", "guess", "advice"),
    [
        (CHAIN, "A --> B --> C", "--hidden D"),
        (CHAIN, "A --> B --> C --> A, D", "--repair"),
        ("from,to\nA,B\nB,A\nB,C", "A, B, C", "--truth-kind dmg"),
        ("0,1\n0,0\n", "A --> B", "--truth-nodes"),
    ],
)
def test_a_way_out_is_a_flag(run, truth, guess, advice):
    printed = "".join(run("compare", truth, guess))
    assert advice in printed
    assert "=" not in printed


@pytest.mark.parametrize("code", ["\x9b", "\u202e", "\x1b"])
def test_control_characters_never_reach_the_terminal(run, code):
    name = json.dumps(f"a{code}b")
    truth = f"{name} --> B --> C"
    for arguments in (
        ["explain", truth, f"{name}, B --> C"],
        ["explain", truth, f"{name}, B --> C", "--by-node"],
        ["compare", truth, f"{truth} --> {name}"],
        ["compare", truth, "B --> C"],
        ["compare", truth, "B --> C", "--add-isolated"],
    ):
        printed = "".join(run(*arguments))
        assert code not in printed
        assert f"{ord(code):02x}" in printed


def test_a_warning_is_one_plain_line(run, tmp_path):
    edges = tmp_path / "edges.csv"
    edges.write_text("from,to\nraf,Mek\nRaf,Erk\n")
    (line,) = run("compare", edges, "raf --> Mek, Raf --> Erk").err.splitlines()
    assert line.startswith("causalmetrics: warning: ")
