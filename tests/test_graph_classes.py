"""Each class accepts exactly the graphs of its definition, and names a witness otherwise."""

from random import Random

import pytest
import reference as ref
from reference.classes import MARKS
from reference.graph import edge
from samples import seeded

import causalmetrics as cm
from causalmetrics.graphs.errors import GraphClassError


def accepted(graph, kind):
    try:
        graph.build(kind)
    except GraphClassError:
        return False
    return True


def misjudged(graphs, kind):
    return [graph for graph in graphs if accepted(graph, kind) != ref.belongs(graph, kind)]


@pytest.mark.parametrize("kind", ref.CLASSES)
def test_every_marking_of_three_nodes(kind):
    assert misjudged(ref.all_markings(3, MARKS["PAG"]), kind) == []


@pytest.mark.parametrize("kind", ["DAG", "PDAG", "MPDAG", "CPDAG"])
def test_every_partly_directed_graph_of_four_nodes(kind):
    assert misjudged(ref.all_markings(4, MARKS[kind]), kind) == []


@pytest.mark.parametrize("kind", ["AG", "MAG"])
def test_every_mixed_graph_of_four_nodes(kind):
    assert misjudged(ref.all_markings(4, ["-->", "<->"]), kind) == []


def with_one_edge_marked_anew(rng, graph, marks):
    old = rng.choice(sorted(graph.edges))
    u, v = rng.sample([old[0], old[2]], 2)
    return graph.with_edges(graph.kind, graph.edges - {old} | {(u, rng.choice(marks), v)})


@pytest.mark.parametrize("kind", ref.CLASSES)
def test_members_and_near_misses(kind):
    rng = Random(kind)
    members = [graph for size in (4, 5, 6) for graph in seeded(kind, size) if graph.edges]
    assert all(accepted(graph, kind) for graph in members)
    near = [with_one_edge_marked_anew(rng, graph, MARKS[kind]) for graph in members * 3]
    assert misjudged(near, kind) == []


def test_a_pag_with_any_mark_blurred_is_judged_anew():
    blurred = [
        pag.with_edges("PAG", pag.edges - {edge(u, here, there, v)} | {edge(u, "o", there, v)})
        for pag in seeded("PAG", 5)
        for u in pag.nodes
        for here, there, v in pag.steps[u]
        if here != "o"
    ]
    assert misjudged(blurred, "PAG") == []


@pytest.mark.parametrize("kind", ref.CLASSES)
def test_only_an_admg_takes_two_edges_on_a_pair(kind):
    for second in ("<->", "---", "<--"):
        graph = ref.Graph.parse("CausalGraph", f"A --> B, A {second} B")
        assert accepted(graph, kind) == ((kind, second) == ("ADMG", "<->"))


def test_a_causal_graph_takes_anything():
    graph = cm.CausalGraph("A --> B --> C --> A, A <-> B, A --- B, B --> A, C o-o D")
    assert len(graph.edges) == 7


def test_the_hierarchy():
    assert all(issubclass(getattr(cm, kind), cm.CausalGraph) for kind in ref.CLASSES)
    assert issubclass(cm.CPDAG, cm.MPDAG)
    assert issubclass(cm.MPDAG, cm.PDAG)
    assert issubclass(cm.MAG, cm.AG)


@pytest.mark.parametrize(
    ("kind", "text", "witness"),
    [
        ("DAG", "v1 --> v2 --> v3 --> v1, v3 --> far", "v1 v2 v3 cycle"),
        ("DAG", "v1 --- v2, far", "v1 v2 ---"),
        ("PDAG", "v1 <-> v2, far", "v1 v2 <->"),
        ("PDAG", "v1 --> v2, v1 --- v2, far", "v1 v2"),
        ("MPDAG", "v1 --> v2 --- v3, far", "v2 v3"),
        ("MPDAG", "v1 --- v2 --- v3 --- v4 --- v1, far", "extension v1 v3"),
        ("CPDAG", "v1 --> v2, far", "v1 v2"),
        ("ADMG", "far --> v1 --> v2 --> v1", "v1 v2 cycle"),
        ("AG", "v1 --> v2 --> v3 <-> v1, far", "v1 v3 cycle"),
        ("AG", "v1 --> v2 --- v3, far", "v2"),
        ("MAG", "v1 <-> v2 <-> v3 <-> v4, v2 --> v4, v3 --> v1, far", "v1 v4"),
        ("MAG", "v1 o-> v2, far", "v1 v2 o->"),
        ("PAG", "v1 --> v2, far", "v1 v2"),
        ("PAG", "v1 o-> v2 <-o v3, v2 o-> v4, far", "v2 v4"),
    ],
)
def test_a_refusal_names_its_witness(kind, text, witness):
    with pytest.raises(GraphClassError) as refusal:
        getattr(cm, kind)(text)
    message = str(refusal.value)
    assert [word for word in witness.split() if word not in message] == []
    assert "far" not in message


@pytest.mark.parametrize("kind", ref.CLASSES)
@pytest.mark.parametrize("edges", ["loop --> loop", [("loop", "loop")], [("loop", "---", "loop")]])
def test_self_loops_are_refused(kind, edges):
    with pytest.raises(ValueError, match="loop"):
        getattr(cm, kind)(edges)


@pytest.mark.parametrize(
    ("kind", "mark"),
    [("DAG", "-->"), ("CPDAG", "---"), ("ADMG", "<->"), ("MAG", "---"), ("PAG", "o-o")],
)
def test_nothing_recurses_along_a_chain(kind, mark):
    graph = getattr(cm, kind)([(v, mark, v + 1) for v in range(2500)])
    separated = cm.d_separated if graph.family == "d" else cm.m_separated
    assert separated(graph, 0, 2500, range(1, 2500, 2))
    assert separated(graph, 0, 2500, []) == (mark == "<->")
