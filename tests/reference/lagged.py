"""Lagged graphs by brute force: copy the links far into the past, and search the long DAG.

A graph is `Lagged(variables, links)`, with each link `(cause, lag, mark, effect)`. A node is
`(variable, -lag)`. Paths are too many to list here, so separation is tested in the moral graph.
"""

from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from .graph import Graph

DEPTH = 40


class Lagged(NamedTuple):
    variables: str
    links: frozenset

    @property
    def max_lag(self):
        return max((lag for _, lag, _, _ in self.links), default=0)

    def __str__(self):
        links = [f"{u}[t-{lag}] {mark} {v}[t]" for u, lag, mark, v in sorted(self.links)]
        return ", ".join([*links, *(f"{v}[t]" for v in self.variables)])


def random_lagged(random, variables, max_lag, density):
    order = random.sample(variables, len(variables))
    pairs = [(u, 0, v) for u, v in combinations(order, 2)]
    pairs += product(variables, range(1, max_lag + 1), variables)
    links = ((u, lag, "-->", v) for u, lag, v in pairs if random.random() < density)
    return Lagged(variables, frozenset(links))


@lru_cache(maxsize=500)
def unrolled(g, steps=DEPTH):
    """The links at each of the last `steps` steps, with nothing before."""
    edges = [
        ((u, -back - lag), mark, (v, -back))
        for u, lag, mark, v in g.links
        for back in range(steps - lag)
    ]
    return Graph.make("DAG", edges, product(g.variables, range(1 - steps, 1)))


def colliders(g):
    """The unshielded colliders at the present step."""
    graph = unrolled(g, g.max_lag + 1)
    return {
        (a, (v, 0), b)
        for v in g.variables
        for a, b in combinations(sorted(graph.parents((v, 0))), 2)
        if not graph.adjacent(a, b)
    }


def is_acyclic(g):
    step = unrolled(g, 1)
    return all(v not in step.descendants(*step.children(v)) for v in step.nodes)


def redirected(g, loose):
    """Every acyclic way to direct the `loose` links that keeps the unshielded colliders."""
    ways = product(*([(u, 0, "-->", v), (v, 0, "-->", u)] for u, _, _, v in sorted(loose)))
    graphs = (Lagged(g.variables, g.links - loose | set(way)) for way in ways)
    return [dag for dag in graphs if is_acyclic(dag) and colliders(dag) == colliders(g)]


@lru_cache(maxsize=500)
def extensions(g):
    return redirected(g, {link for link in g.links if link[2] == "---"})


def agreed(dags):
    """The graph with an arrow where all the `dags` have it, and `---` on their other links."""
    always = frozenset.intersection(*(dag.links for dag in dags))
    loose = {(min(u, v), 0, "---", max(u, v)) for u, _, _, v in dags[0].links - always}
    return Lagged(dags[0].variables, always | loose)


def cpdag(dag):
    return agreed(redirected(dag, {link for link in dag.links if link[1] == 0}))


def separated(dag, x, y, given, without=()):
    """Whether `given` cuts x from y in the moral graph of their ancestors, less some edges."""
    parents, todo = {}, [x, y, *given]
    while todo:
        if (node := todo.pop()) not in parents:
            parents[node] = {p for p in dag.parents(node) if (p, node) not in without}
            todo += parents[node]
    families = [(own | {node}) - set(given) for node, own in parents.items()]
    beside = {}
    for family in families:
        for node in family:
            beside.setdefault(node, set()).update(family)
    reached, todo = {x}, [x]
    while todo:
        todo += (new := beside[todo.pop()] - reached)
        reached |= new
    return y not in reached


def effects(g, horizon):
    nodes = product(g.variables, range(-horizon, 1))
    return [(x, (y, 0)) for x, y in product(nodes, g.variables) if x != (y, 0)]


def pairs(g, horizon):
    return [(x, y) for x, y in effects(g, horizon) if x[1] or x < y]


def separation_distance(truth, guess, horizon):
    dag, guesses = unrolled(extensions(truth)[0]), [*map(unrolled, extensions(guess))]
    return sum(
        not separated(dag, x, y, set().union(*(one.parents(x, y) for one in guesses)))
        for x, y in pairs(guess, horizon)
        if not guesses[0].adjacent(x, y)
    )


def causal_nodes(dag, t, y):
    return dag.descendants(t) & dag.ancestors(y) - {t}


def is_valid(dag, t, y, given):
    """No forbidden node is given, and nothing is left once the causal paths' first edges go."""
    between = causal_nodes(dag, t, y)
    firsts = {(t, node) for node in between}
    return dag.descendants(*between).isdisjoint(given) and separated(dag, t, y, given, firsts)


def amenable(g, t, y):
    undecided = unrolled(agreed(extensions(g))).across(t, "--")
    return not any(
        undecided & dag.children(t) & dag.ancestors(y) for dag in map(unrolled, extensions(g))
    )


def may_affect(g, t, y):
    return any(y in unrolled(dag).descendants(t) for dag in extensions(g))


def claim_holds(truth, guess, t, y, type):
    closed = unrolled(agreed(extensions(guess)))
    if y in closed.parents(t) if type == "parent" else not may_affect(guess, t, y):
        return not may_affect(truth, t, y)
    if not amenable(guess, t, y):
        return not amenable(truth, t, y)
    optimal = closed.parents(*causal_nodes(closed, t, y)) - closed.descendants(t)
    given = closed.parents(t) if type == "parent" else optimal
    dags = map(unrolled, extensions(truth))
    return amenable(truth, t, y) and all(is_valid(dag, t, y, given) for dag in dags)


def aid(truth, guess, type, horizon):
    return sum(not claim_holds(truth, guess, t, y, type) for t, y in effects(truth, horizon))
