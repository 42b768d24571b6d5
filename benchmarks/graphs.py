"""Seeded graphs to time. Their nodes are the integers from 0, as a matrix's are."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from random import Random
from typing import Any

import causalmetrics as cm
from causalmetrics import DAG, CausalGraph

Pair = tuple[CausalGraph, CausalGraph]


def fresh(*graphs: CausalGraph, then: Sequence[Any] = ()) -> Callable[[], list[Any]]:
    """A set-up that builds the graphs anew, so that no call gains from what another cached.

    The arguments in `then` follow the graphs.
    """
    return lambda: [*(type(graph)(graph.edges, nodes=graph.nodes) for graph in graphs), *then]


def edge_count(size: int, density: str) -> int:
    """For '2 edges a node' or 'density 0.3'."""
    first, second = density.split()[:2]
    return round(
        float(second) * size * (size - 1) / 2 if first == "density" else float(first) * size
    )


def scale_free(rng: Random, size: int) -> DAG:
    """Each new node gets up to two parents, drawn in proportion to their edges so far."""
    arrows = [(0, 1)]
    for node in range(2, size):
        arrows += [(parent, node) for parent in {rng.choice(rng.choice(arrows)) for _ in range(2)}]
    return DAG(arrows)


SHAPES: dict[str, Callable[[Random, int], DAG]] = {
    "sparse": lambda rng, size: cm.random_dag(size, 2 * size, seed=rng),
    "dense": lambda rng, size: cm.random_dag(size, edge_count(size, "density 0.3"), seed=rng),
    "chain": lambda _, size: DAG(pairwise(range(size))),
    "star": lambda _, size: DAG((0, leaf) for leaf in range(1, size)),
    "scale-free": scale_free,
}


def network(name: str) -> DAG:
    """A standard network, with numbers for names."""
    graph = cm.load_example(name)
    arrows = [(graph.index[u], graph.index[v]) for u, _, v in graph.edges]
    return DAG(arrows, nodes=range(len(graph.nodes)))


def near(rng: Random, dag: DAG) -> DAG:
    """A near-right guess: a tenth of the edges dropped, as many added, and a few reversed."""
    order = [dag.nodes[v] for v in dag.wiring.order]
    place = {node: i for i, node in enumerate(order)}
    edges = [(u, v) for u, _, v in dag.edges]
    changes = max(1, len(edges) // 10)
    kept = rng.sample(edges, len(edges) - changes)
    added = [rng.sample(order, 2) for _ in range(changes)]
    for u, v in rng.sample(kept, min(len(kept), 3)):  # trading places turns an edge, with no cycle
        place[u], place[v] = place[v], place[u]
    return DAG({tuple(sorted(pair, key=place.get)) for pair in [*kept, *added]}, nodes=dag.nodes)


def chosen(u: int, v: int, share: float) -> bool:
    """A coin that falls the same way for a pair in the truth and in the guess."""
    return Random(f"{min(u, v)} {max(u, v)}").random() < share


def confounded(dag: DAG) -> tuple[DAG, range]:
    """The DAG with a tenth of its edges replaced by a common cause, and those causes."""
    arrows = [(u, v) for u, _, v in dag.edges if not chosen(u, v, 0.1)]
    pairs = [(u, v) for u, _, v in dag.edges if chosen(u, v, 0.1)]
    hidden = range(len(dag.nodes), len(dag.nodes) + len(pairs))
    arrows += [(cause, v) for cause, pair in zip(hidden, pairs, strict=True) for v in pair]
    return DAG(arrows, nodes=dag.nodes), hidden


def as_class(dag: DAG, kind: str) -> CausalGraph:
    """A graph of this class that resembles the DAG."""
    if kind in ("MAG", "PAG"):
        mag = cm.dag_to_mag(*confounded(dag))
        return mag if kind == "MAG" else cm.mag_to_pag(mag)
    if kind == "MPDAG":
        compelled = set(cm.dag_to_cpdag(dag).edges)
        edges = [
            (u, mark if (u, mark, v) in compelled or chosen(u, v, 0.3) else "---", v)
            for u, mark, v in dag.edges
        ]
        return cm.meek_closure(cm.PDAG(edges, nodes=dag.nodes))
    return cm.dag_to_cpdag(dag) if kind == "CPDAG" else dag


def against(rng: Random, truth: DAG, kind: str = "DAG", guess: str = "near") -> Pair:
    """The truth and a 'near' or 'random' guess at it, both of the class."""
    size, edges = len(truth.nodes), len(truth.edges)
    other = near(rng, truth) if guess == "near" else cm.random_dag(size, edges, seed=rng)
    return as_class(truth, kind), as_class(other, kind)


def random_pair(seed: int, size: int, density: str, kind: str = "DAG", guess: str = "near") -> Pair:
    rng = Random(f"{seed} {size} {density}")
    return against(rng, cm.random_dag(size, edge_count(size, density), seed=rng), kind, guess)
