"""Building and querying.

DAGs with two edges a node, built beforehand except where building is the work. A query row is
one call on a fresh graph.
"""

from collections.abc import Iterator
from random import Random
from typing import Any

import networkx as nx
import numpy as np
import pgmpy.base
from causallearn.graph.Dag import Dag
from causallearn.graph.GraphNode import GraphNode
from causallearn.utils.DAG2CPDAG import dag2cpdag

import causalmetrics as cm
from benchmarks.graphs import fresh
from benchmarks.peers import digraph
from benchmarks.results import Row
from benchmarks.timing import measure, read_as, versus


def causal_learn_dag(dag: cm.DAG) -> Dag:
    nodes = [GraphNode(str(node)) for node in dag.nodes]
    theirs = Dag(nodes)
    for u, _, v in dag.edges:
        theirs.add_directed_edge(nodes[u], nodes[v])
    return theirs


def cpdag_rows(dag: cm.DAG, case: str, target: float) -> Iterator[Row]:
    def arrows_of_causal_learn(cpdag: Any) -> set[tuple[int, ...]]:
        return set(map(tuple, np.argwhere((cpdag.graph == -1) & (cpdag.graph.T == 1)).tolist()))

    ours = measure(cm.dag_to_cpdag, fresh(dag))
    ours = read_as(lambda cpdag: {(u, v) for u, mark, v in cpdag.edges if mark == "-->"}, ours)
    theirs = measure(pgmpy.base.DAG.to_pdag, lambda: [digraph(dag, pgmpy.base.DAG)])
    theirs = read_as(lambda cpdag: set(cpdag.directed_edges), theirs)
    yield versus("`dag_to_cpdag`", case, ours, "pgmpy", theirs, target)
    theirs = read_as(arrows_of_causal_learn, measure(dag2cpdag, lambda: [causal_learn_dag(dag)]))
    yield versus("`dag_to_cpdag`", case, ours, "causal-learn", theirs, target)


def building_row(dag: cm.DAG, case: str) -> Row:
    arrows = [(u, v) for u, _, v in dag.edges]
    ours = measure(lambda: bool(cm.DAG(arrows)))
    theirs = measure(lambda: nx.is_directed_acyclic_graph(nx.DiGraph(arrows)))
    return versus("Building a DAG", case, ours, "networkx", theirs)


def query_rows(rng: Random, dag: cm.DAG, case: str) -> Iterator[Row]:
    graph = digraph(dag)
    order = list(nx.topological_sort(graph))
    x = order[-1]
    y, *given = rng.sample(sorted(nx.non_neighbors(graph.to_undirected(), x)), 3)
    queries = {
        "ancestors": (nx.ancestors, [x], set),
        "descendants": (nx.descendants, [order[0]], set),
        "d_separated": (nx.is_d_separator, [x, y, set(given)], bool),
        "minimal_separator": (nx.find_minimal_d_separator, [x, y], set),
    }
    for name, (peer, arguments, form) in queries.items():
        ours = measure(getattr(cm, name), fresh(dag, then=arguments))
        theirs = measure(peer, lambda arguments=arguments: [digraph(dag), *arguments])
        yield versus(f"`{name}`", case, read_as(form, ours), "networkx", read_as(form, theirs))


def run(seed: int, quick: bool) -> Iterator[Row]:
    rng = Random(seed)
    for size in (20,) if quick else (20, 10_000):
        dag, case = cm.random_dag(size, 2 * size, seed=rng), f"{size:,} nodes"
        yield building_row(dag, case)
        yield from query_rows(rng, dag, case)
        if size == 20:
            yield from cpdag_rows(dag, case, target=2)
