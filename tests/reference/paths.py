"""Separation by its definition: list the paths, and see whether one is open."""

from functools import lru_cache
from itertools import combinations, pairwise, product
from typing import NamedTuple

from .graph import subsets


class Path(NamedTuple):
    nodes: tuple
    ends: tuple  # for each edge, its near and far end: '->', '>-', '>>' or '--'

    @property
    def colliders(self):
        turns = zip(self.nodes[1:], pairwise(self.ends), strict=False)
        return {node for node, (into, out) in turns if into[1] == out[0] == ">"}

    @property
    def directed(self):
        return set(self.ends) == {"->"}


@lru_cache(maxsize=20_000)
def paths(graph, x, y):
    """Every path from x to y. No node repeats; parallel edges make distinct paths."""
    found, todo = [], [Path((x,), ())]
    while todo:
        path = todo.pop()
        for here, there, node in graph.steps[path.nodes[-1]]:
            if node not in path.nodes:
                longer = Path((*path.nodes, node), (*path.ends, here + there))
                (found if node == y else todo).append(longer)
    return found


def may_block(graph, path):
    """The non-colliders. With feedback, only those that the path leaves by an arrow which leads
    out of their strongly connected component (Forré and Mooij 2017)."""
    inner = set(path.nodes[1:-1])
    if graph.kind != "DMG":
        return inner - path.colliders
    steps = zip(pairwise(path.nodes), path.ends, strict=True)
    arrows = [(u, v) if ends == "->" else (v, u) for (u, v), ends in steps if ends != ">>"]
    return inner & {tail for tail, head in arrows if head not in graph.ancestors(tail)}


def opens(graph, path, given, above_given):
    return path.colliders <= above_given and may_block(graph, path).isdisjoint(given)


def open_paths(graph, x, y, given):
    """Paths on which every collider is an ancestor of `given`, and no given node blocks."""
    above_given = graph.ancestors(*given)
    return (path for path in paths(graph, x, y) if opens(graph, path, given, above_given))


def connected(graph, x, y, given=()):
    """For a DAG, ADMG, DMG or ancestral graph. `separated` takes every class."""
    return any(open_paths(graph, x, y, given))


def is_path(graph, nodes):
    nodes = list(nodes)
    return len(set(nodes)) == len(nodes) and all(graph.adjacent(*pair) for pair in pairwise(nodes))


def is_open(graph, nodes, given=()):
    """Whether an open path runs through exactly these nodes, in a graph of any size."""
    nodes = tuple(nodes)
    choices = [[a + b for a, b, w in graph.steps[u] if w == v] for u, v in pairwise(nodes)]
    above_given = graph.ancestors(*given)
    candidates = (Path(nodes, ends) for ends in product(*choices))
    return is_path(graph, nodes) and any(opens(graph, p, given, above_given) for p in candidates)


def statements(graph):
    """Every (x, y, given) with x < y."""
    for x, y in combinations(graph.nodes, 2):
        for given in subsets(graph.others(x, y)):
            yield x, y, given


@lru_cache(maxsize=5_000)
def separations(graph):
    """The statements that are separated in a DAG, ADMG, DMG or ancestral graph."""
    return frozenset(
        (x, y, given)
        for x, y, given in statements(graph)
        if not graph.adjacent(x, y) and not connected(graph, x, y, given)
    )
