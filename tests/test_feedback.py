"""Graphs with cycles, against σ-separation as it is defined by paths."""

from itertools import combinations, permutations
from random import Random

import pytest
import reference as ref
from reference.paths import Path, opens, statements

import causalmetrics as cm
from causalmetrics import ADMG, DMG, LimitError
from causalmetrics.graphs.convert.projection import pag_of


def random_dmg(rng, size):
    nodes = "ABCDEFG"[:size]
    density = rng.uniform(1, 1.8) / size
    edges = [(u, "-->", v) for u, v in permutations(nodes, 2) if rng.random() < density]
    edges += [(u, "<->", v) for u, v in combinations(nodes, 2) if rng.random() < 0.08]
    return ref.Graph.make("DMG", edges, nodes)


def acyclified(graph):
    """Forré and Mooij's definition, word for word."""
    component = {v: graph.ancestors(v) & graph.descendants(v) for v in graph.nodes}
    edges = [(u, "-->", v) for v, own in component.items() for u in graph.parents(*own) - own]
    for u, v in combinations(graph.nodes, 2):
        if u in component[v] or any(graph.across(w, ">>") & component[u] for w in component[v]):
            edges.append((u, "<->", v))
    return graph.with_edges("ADMG", edges)


SAMPLES = [random_dmg(Random(seed), 4 + seed % 3) for seed in range(60)]
PAIRS = list(zip(SAMPLES, SAMPLES[3:], strict=False))


def test_the_reference_knows_the_textbook_cases():
    square = ref.Graph.parse("DMG", "X --> A --> B --> A, Y --> B")  # Spirtes 1995
    assert ref.connected(square, "X", "Y", {"A", "B"})
    assert not ref.connected(square, "X", "Y")
    leaving = ref.Graph.parse("DMG", "A --> B --> A, B --> C")
    assert not ref.connected(leaving, "A", "C", {"B"})


def test_separation_is_sigma_separation():
    assert sum(bool(graph.build().drawn.tangled) for graph in SAMPLES) > 30
    for graph in SAMPLES:
        built = graph.build()
        found = {one for one in statements(graph) if cm.m_separated(built, *one)}
        assert found == ref.separations(graph), graph


def test_the_acyclification_has_the_defined_edges():
    for graph in SAMPLES:
        built, expected = graph.build(), acyclified(graph)
        assert ref.Graph.of(cm.acyclify(built)) == expected, graph
        assert built.wiring.edge_count() == len(expected.edges)
        assert ref.separations(expected) == ref.separations(graph)


def test_relatives_follow_the_drawn_arrows():
    for graph in SAMPLES:
        built = graph.build()
        for v in graph.nodes:
            assert {v, *cm.ancestors(built, v)} == graph.ancestors(v)
            assert {v, *cm.descendants(built, v)} == graph.descendants(v)
            assert {v, *cm.possible_descendants(built, v)} == graph.descendants(v)
            assert set(cm.markov_blanket(built, v)) == ref.markov_blanket(graph, v)


@pytest.mark.parametrize("latent", ["", "C"])
def test_a_minimal_separator_is_minimal_and_observed(latent):
    for graph in SAMPLES:
        built, separations = DMG(graph.build(), latent=list(latent)), ref.separations(graph)
        for x, y in combinations(sorted(graph.others(*latent)), 2):
            serving = [z for u, v, z in separations if (u, v) == (x, y) and z.isdisjoint(latent)]
            minimal = [z for z in serving if not any(other < z for other in serving)]
            found = cm.minimal_separator(built, x, y)
            assert set(found) in minimal if serving else found is None


def test_the_separation_metrics_are_those_of_the_acyclifications():
    for truth, guess in PAIRS[:30]:
        built, plain = (truth.build(), guess.build()), (acyclified(truth), acyclified(guess))
        for name in "sc_metric", "markov_metric", "faithfulness_metric":
            assert getattr(cm, name)(*built) == getattr(ref, name)(truth, guess)
        for options in {}, {"mb_enhanced": True}, {"both_orders": True}:
            expected = ref.separation_distance(*plain, **options)
            assert cm.separation_distance(*built, **options) == expected


def test_equivalence_is_having_the_same_separations():
    graphs = [random_dmg(Random(seed), 3) for seed in range(30)]
    for one, other in combinations(graphs, 2):
        expected = ref.separations(one) == ref.separations(other)
        assert cm.markov_equivalent(one.build(), other.build()) is expected


def test_a_witness_is_an_open_path_of_the_drawn_graph():
    checked = 0
    for truth, guess in PAIRS:
        for mistake in cm.explain(truth.build(), guess.build(), "separation_distance"):
            witness = mistake.witness
            graph = {"truth": truth, "guess": guess}[witness.graph]
            ends = tuple(mark[0].replace("<", ">") + mark[2] for _, mark, _ in witness.edges)
            path = Path(witness.nodes, ends)
            assert path in ref.paths(graph, witness.nodes[0], witness.nodes[-1])
            assert {witness.nodes[0], witness.nodes[-1]} == set(mistake.pair)
            assert opens(graph, path, set(mistake.given), graph.ancestors(*mistake.given))
            checked += 1
    assert checked > 100


def test_hiding_nodes_keeps_the_separations_of_the_rest():
    for graph in SAMPLES:
        hidden = list(graph.nodes[3:])[:2]
        kept = {s for s in ref.separations(graph) if {s[0], s[1], *s[2]}.isdisjoint(hidden)}
        projected = cm.latent_project(graph.build(), hidden)
        assert type(projected) is DMG
        between = [edge for edge in projected.edges if edge[0] != edge[2]]
        expected = ref.latent_project(graph, hidden)
        assert ref.Graph.make("ADMG", between, projected.nodes) == expected
        for other in projected, cm.dag_to_mag(graph.build(), hidden), pag_of(graph.build(), hidden):
            assert {s for s in statements(expected) if cm.m_separated(other, *s)} == kept


def test_self_loops_are_kept_and_not_counted():
    looped, plain = DMG("A --> A + B, B --> C"), DMG("A --> B --> C")
    assert looped.self_loops == ("A",)
    assert looped != plain
    assert DMG(str(looped)) == cm.as_graph(str(looped)) == looped
    assert cm.shd(looped, plain) == cm.separation_distance(looped, plain) == 0
    assert cm.acyclify(looped) == ADMG(plain)
    assert cm.latent_project(DMG("A --> L --> A, B --> B"), ["L"]) == DMG("A --> A, B --> B")


def test_a_huge_cycle_is_searched_but_never_written_out():
    ring = DMG([(v, (v + 1) % 20_000) for v in range(20_000)] + [("in", 0), (7, "out")])
    assert cm.minimal_separator(ring, "in", "out") == (7,)
    assert not cm.m_separated(ring, "in", 500, range(500))
    for write_out in cm.acyclify, cm.dag_to_mag, pag_of:
        with pytest.raises(LimitError):
            write_out(ring)
