"""`compare` ends in bounded work: each step that can outgrow its input counts what it spends."""

import json
import math
import subprocess
import sys
import tracemalloc
from itertools import combinations, pairwise

import pytest

import causalmetrics as cm
from causalmetrics import ADMG, DAG, DMG, CausalGraph, LimitError, compare
from causalmetrics.engine.allowance import Allowance, OutOfWorkError
from causalmetrics.engine.inducing import blanket_pairs
from causalmetrics.graphs import limits
from causalmetrics.graphs.convert.orientation import line_up
from causalmetrics.reports import alignment, page

SIZE = 60
CHAIN = list(pairwise(range(SIZE)))
RING = [*CHAIN, (SIZE - 1, 0)]
STAR = [(0, leaf) for leaf in range(1, SIZE)]


def marked(pairs, mark):
    return CausalGraph([(u, mark, v) for u, v in pairs])


def work_of(step):
    allowance = Allowance(10**12)
    allowance.run(step)
    return 10**12 - allowance.left


STEPS = {
    "CPDAG": (DAG(CHAIN), cm.CPDAG(marked(CHAIN, "---")), {}),
    "MPDAG": (DAG(CHAIN), DAG(CHAIN), {"tiers": [range(9), range(9, SIZE)]}),
    "PAG": (DAG(CHAIN), marked(CHAIN, "o-o"), {}),
    "projection": (DAG(STAR), DAG(CHAIN[1:]), {"hidden": [0]}),
    "selection": (DAG(CHAIN), DAG(CHAIN[:-1]), {"selected": [SIZE - 1]}),
    "cycle": (DMG(RING), cm.CPDAG(marked(CHAIN, "---")), {}),
    "class check": (cm.CPDAG(marked(CHAIN, "---")), marked(RING, "---"), {}),
    "repair": (DAG(CHAIN), CausalGraph(RING), {"repair": True}),
}


@pytest.mark.parametrize(("truth", "guess", "keywords"), STEPS.values(), ids=STEPS)
def test_a_step_past_the_budget_is_refused_with_the_way_to_force_it(
    monkeypatch, truth, guess, keywords
):
    monkeypatch.setattr(alignment, "MEETING_WORK", SIZE)
    with pytest.raises(LimitError, match=r"one level.*budget=False"):
        compare(truth, guess, metrics=["shd"], **keywords)
    assert compare(truth, guess, metrics=["shd"], budget=False, **keywords)["shd"] >= 0


def test_a_conversion_that_only_a_metric_needs_leaves_out_that_metric(monkeypatch):
    monkeypatch.setattr(alignment, "SPARE_WORK", SIZE)
    report = compare(DAG(CHAIN), marked(CHAIN, "o-o"), metrics=["shd", "sc_metric"])
    assert report["shd"] == 0
    assert math.isnan(report["sc_metric"])
    assert 'metrics=["sc_metric"], budget=False' in report.undefined["sc_metric"]


def test_a_note_that_is_past_the_budget_says_so(monkeypatch):
    truth, guess = DAG([(v, u) for u, v in STAR]), DAG(STAR)
    assert "fits far better" in compare(truth, guess, level="cpdag").notes[0]
    monkeypatch.setattr(alignment, "SPARE_WORK", SIZE)
    (note,) = compare(truth, guess, level="cpdag").notes
    assert "transposed guess would take longer" in note


def test_work_that_is_refused_is_not_spent():
    allowance = Allowance(SIZE)
    with pytest.raises(OutOfWorkError):
        allowance.run(lambda: cm.dag_to_cpdag(DAG(CHAIN)))
    assert allowance.left == SIZE
    assert cm.dag_to_cpdag(DAG(CHAIN)).edges  # and nothing is counted outside


def test_the_work_of_a_projection_grows_with_its_result():
    def work(size):
        return work_of(lambda: cm.dag_to_mag(DAG((0, v) for v in range(1, size)), [0]))

    assert work(200) > 3.5 * work(100)


def test_the_parents_of_a_hub_need_no_search_for_inducing_paths():
    hub = ADMG([*((leaf, 0) for leaf in range(2, 500)), (0, 1)])
    assert sum(len(others) for _, others in blanket_pairs(hub.wiring, (), ())) < 2 * 500


@pytest.mark.parametrize("role", ["hidden", "selected"])
def test_a_hub_that_would_join_too_many_pairs_is_refused_before_any_search(role):
    star = DAG((0, leaf) if role == "hidden" else (leaf, 0) for leaf in range(1, 4000))
    with pytest.raises(LimitError, match="edges"):
        Allowance(0).run(lambda: cm.dag_to_mag(star, **{role: [0]}))


def test_a_mag_is_held_to_the_limit_on_edges(monkeypatch):
    comb = DAG([*CHAIN, *((v, SIZE + v) for v in range(SIZE))])
    assert len(cm.dag_to_mag(comb, range(SIZE)).edges) == len([*combinations(range(SIZE), 2)])
    monkeypatch.setattr(limits, "MAX_EDGES", 1000)
    with pytest.raises(LimitError, match="edges"):
        cm.dag_to_mag(comb, range(SIZE))


def test_a_long_hidden_chain_is_refused_before_it_fills_the_memory(monkeypatch):
    comb = DAG([*pairwise(range(3000)), *((v, 3000 + v) for v in range(3000))])
    monkeypatch.setattr(limits, "MAX_EDGES", 10_000)
    tracemalloc.start()
    with pytest.raises(LimitError, match="edges"):
        cm.latent_project(comb, range(3000))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10**7  # a set for each hidden node would take twenty times that


def test_json_takes_no_line_for_an_edge():
    small, large = (compare(DAG(g), DAG(g), metrics=["shd"]) for g in (CHAIN[:2], CHAIN))
    assert len(small.to_json().splitlines()) == len(large.to_json().splitlines())
    assert json.loads(large.to_json()) == large.to_dict()


def test_a_report_draws_very_large_graphs_only_if_asked(monkeypatch):
    report = compare(DAG(CHAIN), DAG(CHAIN), metrics=["shd"])
    assert "<svg" in report.to_html()
    monkeypatch.setattr(page, "MOST_DRAWN", SIZE)
    assert "<svg" not in report.to_html()
    assert "draw(report)" in report.to_html()


def test_scoring_graphs_that_are_built_loads_no_file_format():
    script = (
        "import sys, causalmetrics as cm; cm.aid(cm.DAG('A --> B'), cm.DAG('B --> A'));"
        "print([name for name in sys.modules if '.io.formats' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_directing_a_clique_makes_no_list_for_each_edge():
    clique = marked(combinations(range(SIZE), 2), "---").drawn
    lists = []

    def note_the_last_nodes_parents(frame, event, _):
        if event == "c_call" and frame.f_code is line_up.__code__ and "parents" in frame.f_locals:
            lists.append(frame.f_locals["parents"][-1])

    sys.setprofile(note_the_last_nodes_parents)
    line_up(clique)
    sys.setprofile(None)
    assert len(set(map(id, lists))) == 1
