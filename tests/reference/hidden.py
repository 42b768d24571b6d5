"""Adjustment in any acyclic class, asked of the ADMGs that a graph stands for."""

from functools import lru_cache
from itertools import permutations

from .classes import extensions, pag_members
from .conversions import dag_to_mag
from .graph import subsets
from .queries import adjustment_set, closed, is_valid_adjustment


def _confounded(mag):
    """The MAG read as an ADMG, and with a hidden cause behind each arrow that can have one.

    If any DAG of the MAG confounds an arrow, that one hidden cause can be added alone (Zhang 2008,
    lemmas 9 and 10). `all_structures` lists them all, and a test sets the two side by side.
    """
    arcs = [(u, "<->", v) for u, mark, v in sorted(mag.edges) if mark == "-->"]
    doubled = (mag.with_edges("ADMG", [*mag.edges, arc]) for arc in arcs)
    return [mag.called("ADMG"), *(g for g in doubled if dag_to_mag(g).edges == mag.edges)]


@lru_cache(maxsize=5_000)
def structures(graph):
    """The ADMGs that a graph without selection bias stands for."""
    if graph.kind == "PAG":
        mags = [mag for mag in pag_members(graph) if "---" not in mag.marks]
        return [admg for mag in mags for admg in structures(mag)]
    if graph.kind in ("AG", "MAG"):
        return _confounded(dag_to_mag(graph))
    if graph.kind in ("ADMG", "DMG"):
        return [graph.called("ADMG")]
    return [dag.called("ADMG") for dag in extensions(graph)]


def all_structures(admgs):
    """These ADMGs, grouped by their MAG."""
    groups = {}
    for admg in admgs:
        groups.setdefault(dag_to_mag(admg), []).append(admg)
    return groups


@lru_cache(maxsize=50_000)
def possible_descendants(graph, x):
    """With x itself."""
    return set().union(*(admg.descendants(x) for admg in structures(graph)))


def valid(graph, t, y, given):
    return all(is_valid_adjustment(admg, t, y, given) for admg in structures(graph))


@lru_cache(maxsize=50_000)
def no_set_serves(graph, t, y):
    """There may be an effect, and every set has been tried."""
    sets = subsets(graph.others(t, y))
    return y in possible_descendants(graph, t) and not any(valid(graph, t, y, z) for z in sets)


def canonical_set(graph, t, y):
    before = {v for v in graph.nodes if {t, y} & possible_descendants(graph, v)}
    return before - possible_descendants(graph, t) - {y}


def aid_mistakes(truth, guess, type="canonical"):
    """{(t, y): claim} for the wrong claims: 'no effect', 'not identifiable' or the set Z."""
    wrong = {}
    for t, y in permutations(truth.nodes, 2):
        if type == "parent":
            no_effect = y in closed(guess).parents(t)
        else:
            no_effect = y not in possible_descendants(guess, t)
        if no_effect:
            claim, right = "no effect", y not in possible_descendants(truth, t)
        elif no_set_serves(guess, t, y):
            claim, right = "not identifiable", no_set_serves(truth, t, y)
        else:
            canonical = type == "canonical"
            claim = canonical_set(guess, t, y) if canonical else adjustment_set(guess, t, y, type)
            right = valid(truth, t, y, claim)
        if not right:
            wrong[t, y] = claim
    return wrong
