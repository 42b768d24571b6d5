"""compare: like with like, undefined metrics, notes, and the report's other forms."""

import json
import math
import pickle
import re
from html.parser import HTMLParser
from pathlib import Path
from random import Random

import pytest
import reference as ref

import causalmetrics as cm
from causalmetrics import Report, compare
from causalmetrics.io.examples import load_example
from causalmetrics.metrics.catalog import METRICS
from causalmetrics.metrics.edges.shd import VARIANTS

RATES = [
    f"{on}_{rate}"
    for on in ("adjacency", "orientation", "arrowhead")
    for rate in ("precision", "recall", "f1")
]
SC = ["sc_metric", "markov_metric", "faithfulness_metric"]
AIDS = ["parent_aid", "ancestor_aid", "oset_aid", "canonical_aid"]
NEED_VALID = ["separation_distance", *SC, *AIDS]
KEYS = ["hd", "shd", *RATES, *NEED_VALID]
CYCLIC = "A --> B --> C --> D", "A --> B --> C --> A, C --- D"


def defined(report):
    assert {key for key in report if math.isnan(report[key])} == set(report.undefined)
    return {key: value for key, value in report.items() if key not in report.undefined}


def assert_perfect(report):
    values = defined(report)
    assert {"hd", "shd", "separation_distance", *SC} <= set(values)
    assert values == {key: int(key in RATES) for key in values}
    assert not report.notes


def test_the_keys():
    assert list(compare("A --> B", "A --> B")) == KEYS
    assert METRICS["shd"].options[0].choices == tuple(VARIANTS)


def test_each_metric_has_a_page():
    root = Path(__file__).parents[1] / "nbs"
    notebooks = [path.relative_to(root).with_suffix(".html") for path in root.rglob("*.ipynb")]
    pages = {re.sub(r"/\d+_", "/", path.as_posix()) for path in notebooks}
    assert {metric.page for metric in METRICS.values()} <= pages


def lifted(g, level):
    if level == "dag":
        return g
    member = ref.member(g)
    if level == "cpdag":
        return ref.dag_to_cpdag(member)
    return ref.mag_to_pag(ref.dag_to_mag(member, (), ()))


@pytest.mark.parametrize(
    ("truth_kind", "guess_kind", "level"),
    [
        ("DAG", "DAG", "dag"),
        ("DAG", "CPDAG", "cpdag"),
        ("CPDAG", "DAG", "cpdag"),
        ("DAG", "PAG", "pag"),
        ("CPDAG", "MAG", "pag"),
        ("PAG", "ADMG", "pag"),
        ("AG", "PAG", "pag"),
    ],
)
def test_values_are_the_references_on_the_lifted_graphs(truth_kind, guess_kind, level):
    for truth, guess in ref.random_pairs(truth_kind, guess_kind, 6, sizes=(4, 5)):
        report = compare(truth.build(), guess.build())
        pair = lifted(truth, level), lifted(guess, level)
        assert (report.level, report.truth, report.guess) == (level, *(g.build() for g in pair))
        pairs = math.comb(len(truth.nodes), 2)
        expected = {key: (getattr(ref, key)(*pair), pairs) for key in ("hd", "shd")}
        expected |= {key: (getattr(ref, key)(*pair), 1) for key in SC}
        expected["separation_distance"] = ref.separation_distance(*pair, both_orders=True), pairs
        if level != "pag":
            expected |= {key: (ref.aid(*pair, key[:-4]), 2 * pairs) for key in AIDS[:3]}
        values = defined(report)
        assert set(values) - {*RATES, "canonical_aid"} == set(expected)
        for key, (value, scale) in expected.items():
            assert (values[key], report.normalized[key]) == (value, value / scale)
        for key in set(values) & set(RATES):
            on, rate = key.split("_")
            assert values[key] == cm.confusion(report.truth, report.guess, on)[rate]


def test_perfect_pc_and_fci_results_score_zero():
    rng = Random(3)
    for _ in range(15):
        dag = ref.random_graph(rng, "DAG", 6)
        assert_perfect(compare(dag.build(), ref.dag_to_cpdag(dag).build()))
        hidden = rng.sample(dag.nodes, rng.randint(0, 2))
        pag = ref.mag_to_pag(ref.dag_to_mag(dag, hidden, ())).build()
        assert_perfect(compare(dag.build(), pag, hidden=hidden))
        assert_perfect(compare(cm.DAG(dag.build(), latent=hidden), pag))


@pytest.mark.parametrize(
    ("guess", "scored"),
    [("A --- B, C", cm.PAG("A o-o B, C")), ("A <-- L --> B, C", cm.ADMG("A <-> B, C"))],
)
def test_hidden_nodes_are_projected_out_of_both_graphs(guess, scored):
    report = compare("A <-- L --> B, C", guess, hidden="L")
    assert_perfect(report)
    assert report.guess == scored
    assert "{L} projected out" in report.steps[0]


def test_a_latent_node_that_the_guess_has_is_compared():
    truth = cm.DAG("A <-- L --> B", latent=["L"])
    assert compare(truth, "A <-- L --> B").level == "dag"


def test_levels_can_be_chosen():
    chain, reverse, cpdag = "A --> B --> C", "A <-- B <-- C", "A --- B --- C"
    assert [compare(chain, reverse, level=at)["shd"] for at in ("dag", "cpdag", "pag")] == [2, 0, 0]
    as_given = compare(chain, cpdag, level="dag")
    assert (as_given["shd"], as_given["oset_aid"]) == (2, 6)
    assert "CPDAG" in as_given.steps[0]
    assert compare(chain, "A o-o B o-o C", level="dag")["separation_distance"] == 0


@pytest.mark.parametrize(
    ("guess", "aimed_at", "level", "cause"),
    [
        ("A --> B --> C --> A, D", None, "dag", "A --> B --> C --> A"),
        ("A --> B --> C --> A, C --- D", None, "cpdag", "A --> B --> C --> A"),
        ("A --- B --- C --- D --- A", None, "cpdag", "no DAG extension"),
        ("A --> B <-> C --- D", None, "cpdag", "B <-> C"),
        ("A --> B <-> C <-- D", cm.CPDAG, "cpdag", "B <-> C"),
        ("A --> B --> C <-> A, D", cm.PAG, "pag", "almost directed cycle"),
        ("A o-> B o-o C, D", None, "pag", "not a PAG"),
    ],
)
def test_an_invalid_guess_gets_its_edge_metrics_and_reasons(guess, aimed_at, level, cause):
    truth, guess = cm.DAG("A --> B <-- C --> D"), cm.CausalGraph(guess, aimed_at=aimed_at)
    report = compare(truth, guess)
    assert report.level == level
    assert report.guess.edges == guess.edges
    assert defined(report)["shd"] == ref.shd(
        lifted(ref.Graph.of(truth), level), ref.Graph.of(guess)
    )
    assert all(cause in report.undefined[key] for key in NEED_VALID)

    repaired = compare(truth, guess, repair=True)
    assert repaired["shd"] == report["shd"]
    assert repaired.marks_changed > 0
    assert f"{repaired.marks_changed} mark" in str(repaired)
    mended = defined(compare(truth, repaired.alignment.repaired))
    assert "sc_metric" in mended
    assert all(repaired[key] == mended[key] for key in NEED_VALID if key in mended)


@pytest.mark.parametrize(
    ("truth", "guess", "level", "undefined"),
    [
        ("asia", "asia_pc", "cpdag", []),
        ("asia", "asia_fci", "pag", AIDS[:3]),
        ("sachs", "sachs_pc_cyclic", "cpdag", NEED_VALID),
    ],
)
def test_real_learners_outputs(truth, guess, level, undefined):
    truth, guess = load_example(truth), load_example(guess)
    report = compare(truth, guess, hidden=set(truth.nodes) - set(guess.nodes))
    assert report.level == level
    assert [key for key in NEED_VALID if key not in defined(report)] == undefined


def test_a_strategy_that_does_not_apply_spares_the_rest():
    options = {"separation_distance": {"strategy": "zl"}}
    report = compare("A --> B --> C", "A --- B --- C", options=options)
    assert "strategy" in report.undefined["separation_distance"]
    assert report["oset_aid"] == 0


def test_numbers_and_their_spellings_are_one_name():
    report = compare("2 --> 10 <-- L --> 3", cm.PAG([(2, "o->", 10), (3, "o->", 10)]), hidden="L")
    assert_perfect(report)


def test_a_cpdag_that_missed_but_has_extensions_is_scored():
    guess = cm.CausalGraph("A --> B --- C", aimed_at=cm.CPDAG)
    report = compare("A --> B --> C", guess)
    assert (report.level, report["shd"], report["separation_distance"]) == ("cpdag", 1, 0)
    assert "count as mistakes" in report.steps[-1]


def test_a_cyclic_truth_is_named_and_never_repaired():
    report = compare("A --> B --> C --> A", "A --> B --> C", repair=True)
    assert (report["shd"], report.marks_changed) == (1, 0)
    assert "A --> B --> C --> A" in report.undefined["oset_aid"]


def test_any_marking_gives_a_report():
    rng = Random(5)
    marks = ["-->", "---", "<->", "o->", "o-o", "o--"]
    for _ in range(80):
        truth = ref.random_graph(rng, "DAG", 6).build()
        guess = ref.random_marking(rng, 5, marks[: rng.randint(1, 6)])
        valid = any(ref.belongs(guess, kind) for kind in ref.CLASSES if kind != "PDAG") or (
            ref.belongs(guess, "PDAG") and bool(ref.extensions(guess))
        )
        report = compare(truth, guess.build(), hidden=["F"])
        assert ("sc_metric" in defined(report)) <= valid
        assert "sc_metric" in defined(compare(truth, guess.build(), hidden=["F"], repair=True))
        assert str(Report.from_json(report.to_json())) == str(report)


def test_a_rate_of_no_cases_is_undefined():
    report = compare("A --> B", "A, B")
    assert (report["adjacency_recall"], report["adjacency_f1"]) == (0, 0)
    assert "0/0" in report.undefined["adjacency_precision"]


@pytest.mark.parametrize("nodes", [[], ["A"]])
def test_fewer_than_two_nodes(nodes):
    assert_perfect(compare(cm.DAG(nodes=nodes), cm.DAG(nodes=nodes)))


@pytest.mark.parametrize("name", ["asia", "alarm_pc", "sachs"])
def test_a_transposed_guess_is_noticed(name):
    truth, guess = load_example(name.removesuffix("_pc")), load_example(name)
    transposed = cm.CausalGraph([edge[::-1] for edge in guess.edges], guess.nodes)
    good, bad = (compare(truth, g, metrics=["shd"]) for g in (guess, transposed))
    assert not good.notes
    assert f"transposed guess fits far better: its SHD is {good['shd']}," in bad.notes[0]
    assert "transposed" in str(bad)


def test_only_the_chosen_metrics_are_computed(monkeypatch):
    monkeypatch.delattr("causalmetrics.engine.adjustment.open_walks")
    report = compare("A --> B", "B --> A", metrics=["shd", "hd"])
    assert (list(report.items()), report.profile) == ([("shd", 1), ("hd", 0)], None)


def test_bounded_and_estimated_values_are_labelled():
    pair = "A --> B --> C --> D", "A --> B <-- C --> D"
    bounded = compare(*pair, options={"sc_metric": {"max_order": 0}})
    assert (bounded["sc_metric"], list(bounded.approximate)) == (1 / 3, ["sc_metric"])
    assert "up to order 0" in str(bounded)
    assert not compare(*pair).approximate

    rng = Random(0)
    edges = [(u, v) for v in range(80) for u in range(v) if rng.random() < 0.08]
    large = compare(cm.DAG(edges, range(80)), cm.DAG(edges[::2], range(80)), metrics=SC)
    assert set(large.approximate) == set(large.errors) == set(SC)
    assert "+/-" in large.text("sc_metric")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"level": "skeleton"}, "cpdag"),
        ({"level": "cpdag", "hidden": ["C"]}, 'level="pag"'),
        ({"hidden": ["L"]}, "{L} are not in the truth"),
        ({"guess": "A --> B"}, "'C'.*hidden"),
        ({"guess": "X1 --> X2"}, "'A'.*'X1'"),
        ({"metrics": ["aid"]}, "parent_aid"),
        ({"options": {"shd": {"strategy": "zl"}}}, "no option 'strategy'"),
        ({"options": {"shd": {"variant": "x"}}}, "cells"),
        ({"options": {"sc_metric": {"max_order": -1}}}, "max_order"),
    ],
)
def test_bad_input_names_its_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        compare(**{"truth": "A --> B --> C", "guess": "A --> B, C"} | options)


@pytest.mark.parametrize("repair", [False, True])
def test_json_is_strict_and_comes_back(repair):
    report = compare(*CYCLIC, repair=repair)
    assert json.loads(report.to_json(), parse_constant=pytest.fail) == report.to_dict()
    for back in Report.from_json(report.to_json()), pickle.loads(pickle.dumps(report)):
        assert back.to_dict() == report.to_dict()
        assert defined(back) == defined(report)
        assert list(back.explain("shd")) == list(report.explain("shd"))


def test_json_holds_any_names():
    graph = cm.DAG([(1, "é"), ("é", ("X", -1))])
    back = Report.from_json(compare(graph, graph).to_json())
    assert set(back.truth.nodes) == {1, "é", "('X', -1)"}


def test_a_stored_report_of_version_1_still_opens():
    report = Report.from_json((Path(__file__).parent / "stored/report_1.json").read_bytes())
    assert (report.level, report["shd"], report.normalized["shd"]) == ("cpdag", 3, 0.5)
    assert math.isnan(report["oset_aid"])
    assert "A --> B --> C --> A" in report.undefined["oset_aid"]
    assert len(report.explain("shd")) == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A --> B", "not a report"),
        ("[]", "not a report"),
        ('{"format": "causalmetrics-report", "format_version": 1}', "'graphs' is missing"),
        ('{"format": "causalmetrics-report", "format_version": 3}', "version 3"),
    ],
)
def test_other_json_is_refused(text, cause):
    with pytest.raises(cm.GraphError, match=cause):
        Report.from_json(text)


def test_the_frame():
    pytest.importorskip("pandas")
    frame = compare(*CYCLIC).to_pandas()
    assert list(frame.index) == KEYS
    assert list(frame.loc["shd", ["value", "normalized"]]) == [3, 0.5]
    assert "cycle" in frame.loc["oset_aid", "remark"]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.markup, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.markup += [tag, *(name for name, _ in attributes)]

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("name", ["<script>", 'a"b', '"><img src=x onerror=alert(1)>', "&lt;"])
def test_names_stay_text_in_html(name):
    truth = cm.DAG([(name, "B"), ("B", "C"), (name + "2", "C")])
    cyclic = cm.CausalGraph([(name, "B"), ("B", "C"), ("C", name)])
    report = compare(truth, cyclic, hidden=[name + "2"])
    for page in Page(report.to_html()), Page(report._repr_html_()):
        assert "svg" in page.markup
        assert not {"script", "img", "onerror", "src"} & set(page.markup)
        assert report.undefined["oset_aid"] in page.text
        assert report.steps[0] in page.text
        assert name in page.text
