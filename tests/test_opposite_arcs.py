"""Two opposite arcs are feedback or one undirected edge, by four rules, whatever their form."""

import pickle

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from causalmetrics import (
    CPDAG,
    DAG,
    DMG,
    PDAG,
    CausalGraph,
    GraphClassError,
    as_graph,
    compare,
    relabel,
    separation_distance,
    shd,
)
from causalmetrics.graphs.convert.opposite_arcs import read_opposite_arcs
from causalmetrics.io.formats.arrows import write_arrows


def digraph(arcs, **options):
    return as_graph(nx.DiGraph(map(tuple, arcs.split())), **options)


def matrix(arcs, **options):
    return as_graph(nx.to_pandas_adjacency(nx.DiGraph(map(tuple, arcs.split()))), **options)


def table(arcs, **options):
    return as_graph(pd.DataFrame(map(tuple, arcs.split()), columns=["from", "to"]), **options)


def stored(arcs, **options):
    graph = pickle.loads(pickle.dumps(relabel(digraph(arcs.lower()), str.upper)))
    return as_graph(graph, nodes=graph.nodes, **options)


def text(arcs, **options):
    return as_graph(write_arrows(digraph(arcs)), **options)


every_form = pytest.mark.parametrize("form", [digraph, matrix, table, stored, text])
CHAIN = DAG("A --> B --> C")


@every_form
def test_a_kind_decides(form):
    for kind in DMG, CausalGraph:
        assert form("AB BA BC", kind=kind) == kind("A --> B --> A, B --> C")
    truth = form("AB BA BC", kind=PDAG)
    assert read_opposite_arcs(truth, CHAIN) == (PDAG("A --- B --> C"), CHAIN, ())


@every_form
@pytest.mark.parametrize("more", ["BC CC", "BC CA", "BC CD DE EC"])
def test_a_truth_with_a_self_loop_or_a_longer_cycle_has_feedback(form, more):
    arcs = f"AB BA {more}"
    truth, guess, _ = read_opposite_arcs(form(arcs), form("AB BA BC"))
    assert truth == DMG(map(tuple, arcs.split()))
    assert guess == DMG("A --> B --> A, B --> C")


@every_form
def test_otherwise_they_are_an_undirected_edge_in_a_guess_or_a_cpdag(form):
    truth, guess, said = read_opposite_arcs(form("AB BA BC CB AC CA"), form("AB BA BC"))
    assert truth == CPDAG("A --- B --- C --- A")
    assert guess.edges == (("A", "---", "B"), ("B", "-->", "C"))
    assert ["3 pairs" in said[0], "1 pair" in said[1]] == [True, True]
    assert read_opposite_arcs(truth, guess) == (truth, guess, ())


@every_form
def test_any_other_truth_is_ambiguous_but_for_its_edges(form):
    truth = form("AB BA BC")
    with pytest.raises(GraphClassError, match=r'A --> B and B --> A.*"dmg".*"pdag"'):
        separation_distance(truth, "C --> B --> A")
    with pytest.raises(GraphClassError, match="feedback"):
        compare(truth, "C --> B --> A")
    assert shd(truth, "C --> B --> A") == 2
    assert shd(truth, truth) == shd(truth, DMG("A --> B --> A, B --> C")) == 0


def test_unequal_weights_stay_two_arcs():
    truth = DAG([(v, v + 1) for v in range(9)])
    weights = np.eye(10, k=-1) * 0.8
    weights[4, 5] = 0.001
    guess = as_graph(weights, convention="row-to-column")
    assert "cycle" in read_opposite_arcs(truth, guess)[1].defect
    assert shd(truth, guess) == compare(truth, guess)["shd"] == 9
    assert type(read_opposite_arcs(guess, truth)[0]) is DMG


def test_storing_a_graph_does_not_name_its_class():
    assert as_graph(write_arrows(as_graph("A <-> B"))).class_inferred
    assert not as_graph(write_arrows(as_graph("A <-> B", kind="mag"))).class_inferred
