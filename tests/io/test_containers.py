"""Frames, arrays and graphs of other libraries, and the containers that are refused."""

import io
import itertools
import random

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyagrum as gum
import pytest
import pywhy_graphs

from causalmetrics import ADMG, CPDAG, DAG, DMG, PAG, CausalGraph, GraphError, as_graph, shd

CHAIN = [[0, 1, 0], [0, 0, 1], [0, 0, 0]]


@pytest.mark.parametrize(
    ("frame", "expected"),
    [
        (pl.DataFrame(CHAIN, ["c", "a", "b"], orient="row"), DAG("c --> a --> b")),
        (pl.LazyFrame(CHAIN, ["c", "a", "b"], orient="row"), DAG("c --> a --> b")),
        (pl.DataFrame(np.array(CHAIN)), DAG([(0, 1), (1, 2)])),
        (pl.DataFrame({"A": [0, 0], "B": [1, 0]}), DAG("A --> B")),
        (pl.read_csv(io.StringIO(",A,B\nB,0,0\nA,0,1")), DAG("A --> B")),
        (pl.DataFrame({"A": [0, 0], "B": [0, 1], "name": ["B", "A"]}), DAG("A --> B")),
        (pl.DataFrame({"A": [False, False], "B": [True, False]}), DAG("A --> B")),
        (pl.DataFrame({"to": ["B", "C"], "from": ["A", "B"]}), DAG("A --> B --> C")),
        (pl.DataFrame({"source": [5, 7], "target": [7, 9]}), DAG([(5, 7), (7, 9)])),
        (pd.DataFrame([(0, 1), (1, 2), (2, 3)]), DAG([(0, 1), (1, 2), (2, 3)])),
        (pd.DataFrame(), DAG()),
    ],
)
def test_frames(frame, expected):
    assert as_graph(frame) == expected


class Array:
    """An array of another library, as JAX's is."""

    def __init__(self, rows):
        self.rows = rows

    def __array__(self, dtype=None, copy=None):
        return np.array(self.rows, np.float32)

    def __iter__(self):
        return (Array(row) for row in self.rows)


class Tensor(Array):
    """As in torch, it gives no numbers until it is detached and on the CPU."""

    def __init__(self, rows, needs=frozenset({"detach", "cpu"})):
        self.rows, self.needs = rows, needs

    def __array__(self, dtype=None, copy=None):
        if self.needs:
            raise RuntimeError(f"call {min(self.needs)} first")
        return super().__array__()

    def detach(self):
        return Tensor(self.rows, self.needs - {"detach"})

    def cpu(self):
        return Tensor(self.rows, self.needs - {"cpu"})


@pytest.mark.parametrize("make", [Array, Tensor, lambda rows: list(map(Tensor, rows))])
def test_arrays_of_other_libraries(make):
    assert as_graph(make([[0, 1], [0, 0]])) == DAG([(0, 1)])
    weights = make([[0, 0.3], [0.4, 0]])
    assert as_graph(weights, convention="row-to-column", threshold=0.3) == DAG([(1, 0)])


class Pairs:
    def __iter__(self):
        return iter([(0, "a"), (1, "b")])


@pytest.mark.parametrize(
    ("obj", "options", "cause"),
    [
        (Pairs(), {}, "of a Pairs"),
        (nx.DiGraph([(0, 1), (1, 2)]).degree, {}, "DegreeView"),
        (nx.DiGraph([((0, 1), (1, 2))]).nodes, {}, "NodeView"),
        (nx.Graph([("A", "B")]).edges, {}, "EdgeView"),
        (nx.MultiDiGraph([("A", "B")]).edges, {}, "MultiEdgeView"),
        (nx.DiGraph([("A", "B", {"edge_type": "<->"})]).edges(data=True), {}, "nor an edge"),
        ([{"A", "B"}], {}, "tuples"),
        ({"A": ["B"]}.items(), {}, "one name"),
        (pd.Series([0, 1]), {}, "square"),
        (nx.DiGraph([("A", "B", {"dir": '"none"'})]), {}, "dir=.*read_graph"),
        ("0,0.9\n0,0\n0,0", {"convention": "row-to-column"}, "not square"),
        (",1\n1,2\n2,3\n0,3", {"convention": "row-to-column"}, "row 1 has numbers"),
        (Tensor([[0]], {"get"}), {}, "call get first"),
        (pl.DataFrame({"from": ["A"], "to": [None]}), {}, "needs both"),
        (pl.DataFrame({"A": [0, None], "B": [1, 0]}), {}, "NaN"),
        (pd.DataFrame({"from": ["A"], "to": ["B"]}), {"threshold": 0.5}, "does not apply"),
        (np.zeros((2, 2)), {"weight": "gain"}, "does not apply"),
        (nx.DiGraph([("A", "B", {"gain": 0.1})]), {"threshold": 0.5}, "'gain'.*weight="),
        ([("A", "B")], {"threshold": "high"}, "must be a number"),
    ],
)
def test_what_we_do_not_know_is_refused(obj, options, cause):
    with pytest.raises(GraphError, match=cause):
        as_graph(obj, **options)


def test_containers_of_edges():
    pairs = [("A", "B"), ("B", "C")]
    for edges in set(pairs), iter(pairs), zip("AB", "BC", strict=True), nx.DiGraph(pairs).in_edges:
        assert as_graph(edges) == DAG(pairs)
    assert as_graph([(0, 1, 0.5), (1, 2, 0.1), (2, 3, 0.9)], threshold=0.2) == DAG([(0, 1), (2, 3)])
    assert as_graph([(1, 1), (1, 2)]) == DMG([(1, 1), (1, 2)])


def test_networkx_arcs_keep_their_weights_and_loops():
    graph = nx.DiGraph([("A", "B", {"weight": 0.9}), ("B", "A", {"weight": 0.2})])
    assert as_graph(graph).edges == (("A", "-->", "B"), ("B", "-->", "A"))
    assert as_graph(graph, threshold=0.5) == DAG("A --> B")
    assert as_graph(nx.DiGraph([("A", "A"), ("A", "B")])) == DMG("A --> A --> B")


def test_networkx_attributes_count_as_in_a_file():
    graph = nx.DiGraph([("A", "B", {"edgetype": "<->"}), ("U", "A")])
    nx.set_node_attributes(graph, {"A": 0.0, "B": np.nan, "U": 1.0}, "latent")
    g = as_graph(graph)
    assert (g.edges, g.latent) == (ADMG("U --> A <-> B").edges, {"U"})


def test_pyagrum_networks():
    chain, reverse = gum.fastBN("a->b->c;d"), gum.fastBN("a<-b<-c;d")
    assert as_graph(chain) == as_graph(chain.dag()) == DAG("a --> b --> c, d")
    assert shd(chain, reverse) == 2
    essential = gum.EssentialGraph(gum.fastBN("e->a->c<-b"))  # which outlives its network
    assert as_graph(essential) == as_graph(essential.pdag()) == CPDAG("e --- a --> c <-- b")
    assert as_graph(chain.moralGraph()) == CPDAG("a --- b --- c, d")
    model = as_graph(gum.CausalModel(chain, [("L", ["a", "d"])]))
    assert (model, model.latent) == (DAG("L --> a + d, a --> b --> c"), {"L"})


def test_pyagrum_graphs_with_no_names():
    dag, pag = gum.DAG(), gum.PAG()
    dag.addNodes(3), pag.addNodes(3)
    dag.addArc(2, 0)
    assert as_graph(dag, nodes=["x", "y", "z"]) == DAG("z --> x, y")
    for end in 0, 2:
        pag.addEdge(end, 1)
        pag.setMarkAt(end, 1, gum.EdgeMark_Arrowhead)
    assert pag.isArrowhead(0, 1) and pag.isCircle(1, 0)
    assert as_graph(pag) == PAG([(0, "o->", 1), (2, "o->", 1)])


def test_pywhy_classes():
    assert as_graph(pywhy_graphs.ADMG([("A", "B")], [("A", "B")])) == ADMG("A --> B, A <-> B")
    cpdag = pywhy_graphs.CPDAG([("A", "C"), ("B", "C")], [("D", "A")])
    cpdag.add_node("E")
    assert as_graph(cpdag) == CPDAG("D --- A --> C <-- B, E")
    arrows = [("A", "C"), ("B", "C")]
    pag = pywhy_graphs.PAG(arrows, incoming_circle_edges=[("C", "A"), ("C", "B")])
    assert as_graph(pag) == PAG("A o-> C <-o B")
    mixed = pywhy_graphs.networkx.MixedEdgeGraph([nx.Graph([("A", "B")])], ["dotted"])
    with pytest.raises(GraphError, match="'dotted'"):
        as_graph(mixed)


def test_pywhy_marks_agree_with_its_own_reading_of_a_matrix():
    from pywhy_graphs.export import clearn_to_graph

    rng = random.Random(1)
    codes = [(0, 0), (-1, 1), (1, -1), (1, 1), (-1, -1), (2, 1), (1, 2), (2, 2), (2, -1), (-1, 2)]
    for _ in range(20):
        matrix = np.zeros((4, 4), int)
        for i, j in itertools.combinations(range(4), 2):
            matrix[i, j], matrix[j, i] = rng.choice(codes)
        ours = as_graph(matrix, nodes=list("abcd"), convention="causal-learn")
        theirs = as_graph(clearn_to_graph(matrix, list("abcd"), "pag"))
        assert CausalGraph(theirs) == CausalGraph(ours)
