"""A zero means that the guess is right: what compare sets against what."""

from itertools import combinations, product
from random import Random

import networkx as nx
import numpy as np
import pytest
import reference as ref
from causallearn.graph.GraphNode import GraphNode
from causallearn.search.ConstraintBased.FCI import fci
from causallearn.search.ConstraintBased.PC import pc
from causallearn.utils.PCUtils.BackgroundKnowledge import BackgroundKnowledge
from reference.classes import MARKS, shared_arrows
from reference.generate import spellings

import causalmetrics as cm
from causalmetrics import Report, compare
from causalmetrics.metrics.catalog import METRICS

CHAIN = "A --> B --> C --> D"
KINDS = ["DAG", "PDAG", "MPDAG", "CPDAG", "ADMG", "AG", "MAG", "PAG"]


def shd(truth, guess, **settings):
    return compare(truth, guess, metrics=["shd"], **settings)["shd"]


def test_a_guess_is_held_to_its_arrows():
    guesses = "A --- B --> C --> D", "A <-- B <-- C --- D", "A --- B --- C --- D"
    assert [shd(CHAIN, guess) for guess in guesses] == [0, 3, 0]
    assert [compare(CHAIN, guess).level for guess in guesses] == ["mpdag", "mpdag", "cpdag"]


def test_an_arrow_is_not_a_hidden_cause():
    assert [shd("L --> A + B", guess, hidden=["L"]) for guess in ("A --> B", "A <-> B")] == [1, 0]
    assert shd(cm.ADMG("A --> B"), cm.ADMG("A <-> B")) == 1
    assert "read as an ADMG" in compare("A --> B", "A <-> B").steps[0]


def test_a_small_opposite_weight_does_not_hide_a_reversed_chain():
    weights = np.eye(10, k=-1)
    weights[0, 1] = 0.001
    assert shd(np.eye(10, k=1), cm.as_graph(weights, convention="row-to-column")) == 9


def test_a_truth_with_opposite_arcs_is_never_taken_for_a_chain():
    truth = nx.DiGraph([("A", "B"), ("B", "A"), ("B", "C")])
    with pytest.raises(cm.GraphError, match=r'A --> B and B --> A.*"dmg".*"pdag"'):
        compare(truth, "C --> B --> A")
    assert shd(cm.as_graph(truth, kind="dmg"), "C --> B --> A") == 2


def test_self_loops_are_kept_and_not_counted():
    report = compare("A --> A --> B", "A --> B")
    assert (report["shd"], report.truth.self_loops) == (0, ("A",))
    assert "Self-loops are not counted" in str(report)


def agreeing(dag, known):
    """What the DAGs share that are equivalent to `dag`, and agree with it on the known pairs."""
    fixed = {edge for edge in dag.edges if known(edge[0], edge[2])}
    return shared_arrows("MPDAG", [one for one in ref.markov_class(dag) if fixed <= one.edges])


def random_tiers(rng, dag):
    order = sorted(dag.nodes, key=lambda node: len(dag.ancestors(node)))
    cut = rng.randrange(1, len(order))
    return [order[:cut], order[cut:]]


@pytest.mark.parametrize("seed", range(20))
def test_dag_to_mpdag_keeps_the_dags_that_fit_the_knowledge(seed):
    rng = Random(seed)
    dag = ref.random_graph(rng, "DAG", 6)
    tiers = [rng.sample(tier, (len(tier) + 1) // 2) for tier in random_tiers(rng, dag)]
    targets = [set(rng.sample(dag.nodes, 2)) for _ in range(rng.randrange(3))]

    def known(u, v):
        return (u in tiers[0] and v in tiers[1]) or any(len({u, v} & one) == 1 for one in targets)

    expected = agreeing(dag, known).build()
    assert cm.dag_to_mpdag(dag.build(), tiers=tiers, targets=targets) == expected
    guess = ref.random_graph(rng, "MPDAG", 6).build()
    report = compare(dag.build(), guess, tiers=iter(tiers), targets=targets, metrics=["shd"])
    assert (report.level, report.truth, report.guess) == ("mpdag", expected, guess)


def test_the_truth_shows_the_pairs_that_a_guess_claims_to_know():
    levels = set()
    for truth, guess in ref.random_pairs("DAG", "PDAG", 40, sizes=(4, 5)):
        further = guess.edges - ref.dag_to_cpdag(ref.member(guess)).edges
        claimed = {frozenset((u, v)) for u, mark, v in further if mark == "-->"}
        report = compare(truth.build(), guess.build(), metrics=["shd"])
        expected = agreeing(truth, lambda u, v, claimed=claimed: {u, v} in claimed)
        assert (report.truth.edges, report.guess) == (expected.build().edges, guess.build())
        assert report.level == ("mpdag" if claimed else "cpdag")
        levels.add(report.level)
    assert len(levels) == 2


def remarked(rng, graph, kind):
    """Graphs of a class on the skeleton of `graph`, most of them with few marks changed."""
    for _ in range(12):
        edges = [
            (u, mark if mark in MARKS[kind] and rng.random() < 0.7 else other, v)
            for u, mark, v in sorted(graph.edges)
            for other in [rng.choice(spellings(MARKS[kind]))]
        ]
        yield graph.with_edges(kind, edges)


def forms(graph):
    """The ways in which a user may hand a graph over."""
    yield graph
    yield str(graph)
    yield cm.CausalGraph(graph, aimed_at=type(graph))
    yield cm.to_networkx(graph)
    codes = cm.to_matrix(graph, convention="causal-learn")
    yield cm.as_graph(codes, nodes=graph.nodes, convention="causal-learn")
    if {mark for _, mark, _ in graph.edges} <= {"-->", "---"}:
        yield cm.as_graph(cm.to_matrix(graph), nodes=graph.nodes)


def holds(guess, level, truth, hidden):
    """Whether every arrowhead and tail of the guess is right, whatever the truth stands for."""
    if level in ("dag", "admg"):
        return guess.edges == (ref.latent_project(truth, hidden) if hidden else truth).edges
    members = {"PAG": ref.pag_members, "DAG": lambda g: [g]}.get(truth.kind, ref.extensions)
    for member in [truth] if truth.kind in ("ADMG", "AG", "MAG") else members(truth):
        for node, steps in guess.steps.items():
            for here, there, other in steps:
                claims = here != "o" and (level in ("mag", "pag") or ">" in here + there)
                if claims and (node in member.anteriors(other)) != (here == "-"):
                    return False
    return True


@pytest.mark.parametrize(("truth_kind", "guess_kind"), list(product(KINDS, KINDS)))
def test_a_zero_with_no_mark_erased_means_that_every_mark_holds(truth_kind, guess_kind):
    rng, zeros = Random(truth_kind + guess_kind), 0
    for turn in range(6):
        truth = ref.random_graph(rng, truth_kind, 4, density=0.5)
        truth = truth if turn else truth.with_edges(truth_kind, [])  # so that some guess is right
        hidden = ["D"] if truth_kind in ("DAG", "ADMG") and turn % 2 else []
        seen = ref.dag_to_mag(truth, hidden) if hidden else truth
        for guess in dict.fromkeys(remarked(rng, seen, guess_kind)):
            valid = ref.belongs(guess, guess_kind)
            for form in forms(guess.build()) if valid else [guess.build("CausalGraph")]:
                report = compare(truth.build(), form, hidden=hidden, metrics=["shd"])
                if report["shd"] == report.marks_erased == 0:
                    zeros += 1
                    assert holds(guess, report.level, truth, hidden), (truth, form, hidden)
    assert zeros


def cyclic_graph(rng, size):
    nodes = list("ABCDEF"[:size])
    ring = rng.sample(nodes, rng.randint(2, 3))
    arcs = {(u, v) for u in nodes for v in nodes if u != v and rng.random() < 0.15}
    return cm.DMG(arcs | set(zip(ring, [*ring[1:], ring[0]], strict=True)), nodes)


@pytest.mark.parametrize("guess_kind", KINDS)
def test_a_zero_against_feedback_means_that_every_mark_holds(guess_kind):
    rng = Random(guess_kind)
    for _ in range(8):
        truth = cyclic_graph(rng, 4)
        arcs, pag = ref.Graph.of(truth), compare(truth, cm.PAG(nodes=truth.nodes)).truth
        for guess in [ref.Graph.of(pag), *remarked(rng, ref.Graph.of(pag), guess_kind)]:
            for form in forms(guess.build()) if ref.belongs(guess, guess.kind) else ():
                report = compare(truth, form, metrics=["shd"])
                if report["shd"] == report.marks_erased == 0:
                    if report.level == "admg":
                        assert report.guess.edges == truth.edges
                    else:
                        assert holds(guess, report.level, arcs.called("ADMG"), []), (truth, form)


@pytest.mark.parametrize("kind", KINDS)
def test_every_graph_is_at_zero_from_itself(kind):
    rng = Random(kind)
    for _ in range(25):
        graph = ref.random_graph(rng, kind, 5).build()
        assert shd(graph, graph) == shd(str(graph), str(graph)) == 0


@pytest.mark.parametrize(
    ("truth", "guess", "settings", "level", "erased"),
    [
        (CHAIN, "A <-- B <-- C <-- D", {"level": "cpdag"}, "cpdag", 3),
        (CHAIN, "A <-- B <-- C <-- D", {"level": "pag"}, "pag", 6),
        ("A --- B --- C --- D", CHAIN, {}, "cpdag", 3),
        ("A --- B --> C --> D", "A <-- B --> C --> D", {}, "mpdag", 1),
        (cm.MAG("A --> B"), cm.ADMG("A --> B, A <-> B"), {}, "mag", 1),
        ("A --> B <-- L --> C", cm.CPDAG("A --> B <-- C"), {"hidden": "L"}, "pag", 2),
        (cm.DMG("A --> B --> A"), cm.MAG("A <-> B"), {}, "pag", 2),
        (CHAIN, "A <-- B --> C --> D", {"targets": ["C"], "level": "mpdag"}, "mpdag", 1),
    ],
)
def test_a_guess_that_is_made_coarser_is_told_what_it_lost(truth, guess, settings, level, erased):
    report = compare(truth, guess, **settings)
    assert (report.level, report["shd"], report.marks_erased) == (level, 0, erased)
    assert f"erased {erased} of the guess's marks" in " ".join(report.steps)
    assert Report.from_json(report.to_json()).marks_erased == erased


def test_selected_nodes_are_conditioned_on():
    truth = cm.DAG("A --> S <-- B, B --> C")
    marked = cm.DAG(truth, selected=["S"])
    for report in (
        compare(marked, cm.MAG("A --- B --> C")),
        compare(truth, "A --> B --> C", selected="S"),
    ):
        assert (report.level, report.truth) == ("mag", cm.MAG("A --- B --> C"))
        assert "{S} conditioned on" in " ".join(report.steps)
    assert shd(marked, "A o-o B o-o C") == 0
    assert "marked as latent or selected" in compare(marked, truth).steps[0]


def test_the_union_of_the_nodes():
    truth, guess = "A --> B --> C", "A --> B, A --> D"
    with pytest.raises(cm.NodeError, match="add_isolated=True"):
        compare(truth, guess)
    report = compare(truth, guess, add_isolated=True)
    assert (report["shd"], report.truth.nodes) == (2, tuple("ABCD"))
    assert shd("1 --> 2 --> 3", cm.DAG([(1, 2)]), add_isolated=True) == 1
    assert shd("L --> A + B, C", "A <-> B", hidden="L", add_isolated=True) == 0
    with pytest.raises(cm.NodeError, match="only numbered"):
        compare(truth, "X1 --> X2", add_isolated=True)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"tiers": [["B"], ["A"]]}, "A --> B breaks the tiers"),
        ({"tiers": [["A"], ["A", "B"]]}, "A is in two tiers"),
        ({"tiers": {"A", "B"}}, "not a set"),
        ({"targets": [["Z"]]}, "no node 'Z'"),
        ({"targets": ["A"], "level": "cpdag"}, "leave out level="),
        ({"tiers": [], "hidden": ["D"]}, "leave out tiers="),
        ({"hidden": ["D"], "selected": ["D"]}, "both hidden and selected"),
        ({"repair": "no"}, "True or False"),
    ],
)
def test_knowledge_that_cannot_be_honoured_is_refused(settings, cause):
    with pytest.raises(cm.GraphError, match=f"(?i){cause}"):
        compare(CHAIN, CHAIN, **settings)


def oracle(nodes, arrows, more=()):
    """The arguments that make causal-learn ask a DAG. The nodes in `more` are not observed."""
    number = {node: at for at, node in enumerate([*nodes, *more])}
    dag = nx.DiGraph([(number[u], number[v]) for u, v in arrows])
    dag.add_nodes_from(number.values())
    return np.zeros((20, len(nodes))), {"true_dag": dag, "show_progress": False}


def assert_zero(report):
    distances = [key for key in report if METRICS[key].divisor]
    assert {"shd", "separation_distance"} <= set(distances) - set(report.undefined)
    assert not any(report[key] for key in [*distances, "sc_metric"] if key not in report.undefined)
    assert not report.marks_erased


@pytest.mark.parametrize("seed", range(8))
def test_pc_with_an_oracle_scores_zero_with_and_without_tiers(seed):
    rng = Random(seed)
    dag = ref.random_graph(rng, "DAG", 6, density=0.4)
    data, options = oracle(dag.nodes, [edge[::2] for edge in dag.edges])
    options |= {"indep_test": "d_separation", "node_names": list(dag.nodes)}
    assert_zero(compare(dag.build(), pc(data, **options)))
    tiers, knowledge = random_tiers(rng, dag), BackgroundKnowledge()
    for number, tier in enumerate(tiers):
        for node in tier:
            knowledge.add_node_to_tier(GraphNode(node), number)
    informed = pc(data, background_knowledge=knowledge, **options)
    assert_zero(compare(dag.build(), informed, tiers=tiers))
    assert_zero(compare(dag.build(), informed, level="mpdag"))


def run_fci(nodes, arrows, hidden):
    data, options = oracle(nodes, arrows, hidden)
    return fci(data, "d_separation", node_names=list(nodes), **options)


@pytest.mark.parametrize("seed", range(8))
def test_fci_with_an_oracle_scores_zero_with_hidden_nodes(seed):
    dag = ref.random_graph(Random(seed), "DAG", 7, density=0.35)
    learned = run_fci(dag.nodes[:5], [edge[::2] for edge in dag.edges], dag.nodes[5:])
    assert_zero(compare(dag.build(), learned, hidden=dag.nodes[5:]))


@pytest.mark.parametrize("seed", range(8))
def test_fci_with_an_oracle_scores_zero_on_feedback(seed):
    # Forré and Mooij (2017): a cycle's nodes share their parents, and a hidden cause.
    truth = cyclic_graph(Random(seed), 5)
    arcs = nx.DiGraph([edge[::2] for edge in truth.edges])
    cycle_of = {v: frozenset(c) for c in nx.strongly_connected_components(arcs) for v in c}
    arrows = [(u, w) for u, v in arcs.edges if cycle_of[u] != cycle_of[v] for w in cycle_of[v]]
    pairs = [pair for cycle in set(cycle_of.values()) for pair in combinations(sorted(cycle), 2)]
    arrows += [(pair, node) for pair in pairs for node in pair]
    assert_zero(compare(truth, run_fci(truth.nodes, arrows, pairs)))
