"""What holds of every graph class. A new class is tested by being listed in `CLASSES`."""

import pickle
import pydoc
from collections.abc import Mapping, Set
from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

import causalmetrics as cm
from causalmetrics import CausalGraph, GraphClassError, repair
from causalmetrics.engine.wiring import Wiring
from causalmetrics.graphs.classes import CLASSES, as_kind
from causalmetrics.graphs.convert.equivalence import equivalence_class
from causalmetrics.graphs.convert.levels import LEVELS
from causalmetrics.graphs.text import MARKS

KINDS = [kind for kind in CLASSES.values() if kind.family]
every_class = pytest.mark.parametrize("kind", KINDS)
NODES = tuple("ABCDE")


@cache
def samples(kind):
    """Valid graphs of the class, by repairing random marks."""
    rng, found = Random(kind.__name__), []
    while len(found) < 6:
        edges = [(u, rng.choice(MARKS), v) for u, v in (rng.sample(NODES, 2) for _ in range(6))]
        graph = repair(CausalGraph(edges, NODES, latent=["A"], selected=["B"]), kind)
        found += [graph] * (not graph.defect)
    return found


def separations(graph):
    asked = [(x, y, z) for x, y in combinations(NODES, 2) for z in NODES if z not in (x, y)]
    return [cm.m_separated(graph, x, y, given) for x, y, z in asked for given in ([], [z])]


def changeable(value):
    """The mutable containers within a value."""
    if isinstance(value, Wiring):
        names = "parents children spouses neighbours order tangled adjacent buckets components tour"
        return changeable(tuple(getattr(value, name) for name in names.split()))
    if isinstance(value, list | dict | set | bytearray):
        return [value]
    if isinstance(value, Mapping):
        return changeable(tuple(value.values()))
    return [bad for x in value for bad in changeable(x)] if isinstance(value, tuple | Set) else []


@every_class
def test_it_is_public_and_has_a_level(kind):
    assert getattr(cm, kind.__name__) is as_kind(kind.__name__.lower()) is kind
    assert kind.level in LEVELS


@every_class
def test_repair_gives_valid_graphs_that_read_back_from_their_text(kind):
    for graph in samples(kind):
        assert type(graph) is kind
        assert kind(str(graph)) == graph
        assert hash(kind(str(graph))) == hash(graph)


@every_class
def test_its_member_and_its_equivalence_class_have_its_separations(kind):
    for graph in samples(kind):
        member, summary = graph.member, equivalence_class(graph)
        assert type(member) is (kind.stands_for or kind)
        for other in member, summary:
            assert separations(type(other)(str(other))) == separations(graph)
        assert equivalence_class(member) == summary


@every_class
def test_it_remembers_the_roles_of_its_nodes(kind):
    graph = samples(kind)[0]
    for other in (
        *(graph, kind(graph), graph.member, equivalence_class(graph)),
        pickle.loads(pickle.dumps(graph)),
        cm.relabel(cm.relabel(graph, str.lower), str.upper),
        cm.as_graph(graph, nodes=[*NODES, "F"]),
    ):
        assert (other.latent, other.selected, other.class_inferred) == ({"A"}, {"B"}, False)


@every_class
def test_only_a_class_that_allows_cycles_takes_a_self_loop(kind):
    missed = CausalGraph("A --> A", aimed_at=kind)
    if kind.allows_cycles:
        assert (kind(missed).self_loops, missed.defect) == (("A",), None)
    else:
        with pytest.raises(GraphClassError, match="self-loop A --> A") as refusal:
            kind(missed)
        assert missed.defect == refusal.value.reason


@every_class
def test_it_shows_only_what_is_the_users_and_nothing_can_be_changed(kind):
    graph = samples(kind)[0]
    shown = [name for name in dir(graph) if not name.startswith("__")]
    inner = ["columns", "index", "drawn", "wiring", "origin"]
    assert {"nodes", "edges", "latent"} <= set(shown)
    assert set(shown).isdisjoint([*inner, "numbers", "spell", "from_columns"])
    assert "from_columns" not in pydoc.render_doc(kind)
    for name in shown + inner:
        assert changeable(getattr(graph, name)) == [], name
        with pytest.raises(AttributeError):
            setattr(graph, name, None)
    with pytest.raises(AttributeError):
        graph.wiring.parents = ()


def test_a_pdag_without_an_extension_has_a_defect():
    square = "A --- B --- C --- D --- A"
    assert "no DAG extension" in cm.PDAG(square).defect
    assert CausalGraph(square).defect == cm.PDAG(square).defect


def test_graphs_pickled_by_the_first_release_load():
    graphs = pickle.loads((Path(__file__).parent / "stored" / "graphs_0.1.pickle").read_bytes())
    assert [type(graph).__name__ for graph in graphs] == [
        *("DAG", "PDAG", "MPDAG", "CPDAG", "ADMG", "AG", "MAG", "PAG", "CausalGraph")
    ]
    for graph in graphs:
        assert {graph} == {type(graph)(str(graph))}
        assert (graph.latent, graph.selected, graph.self_loops) == ({"A"}, set(), ())
    assert graphs[-1].aimed_at is cm.DAG
    assert cm.aid(graphs[0], "A --> B --> C") == 0
