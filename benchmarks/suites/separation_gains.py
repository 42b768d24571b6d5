"""Separation metrics and `compare`, against the first release.

Both versions get the same built graphs and a near-right guess, each in a process of its own. The
separation distances must be equal. The s/c values are estimates from different draws.
"""

from collections.abc import Iterator
from random import Random
from typing import Any

import causalmetrics as cm
from benchmarks.graphs import Pair, against, fresh, network, random_pair
from benchmarks.released import versus_released
from benchmarks.results import Row
from benchmarks.timing import Timing, measure, read_as

EXTRA = True
SPARSE = "0.75 edges a node"


def graphs(seed: int, truth: str | int, density: str, kind: str) -> Pair:
    if isinstance(truth, str):
        return against(Random(seed), network(truth), kind)
    if density == "no edges":
        return cm.DAG(nodes=range(truth)), cm.DAG(nodes=range(truth))
    return random_pair(seed, truth, density, kind)


def distance(case: tuple[Any, ...], strategy: str | None) -> Timing:
    return measure(
        lambda *pair: cm.separation_distance(*pair, strategy=strategy), fresh(*graphs(*case))
    )


def estimate(case: tuple[Any, ...]) -> Timing:
    timing = measure(lambda *pair: cm.sc_metric(*pair, samples=10_000), fresh(*graphs(*case)))
    return timing._replace(answer=None)


def report(case: tuple[Any, ...]) -> Timing:
    timing = measure(cm.compare, fresh(*graphs(*case)))
    return read_as(lambda scores: [scores["separation_distance"], scores["oset_aid"]], timing)


def refusal(case: tuple[Any, ...]) -> Timing:
    def is_refused(truth: cm.CausalGraph, guess: cm.CausalGraph) -> bool:
        try:
            cm.sc_metric(truth, guess)
        except ValueError:
            return True
        return False

    return measure(is_refused, fresh(*graphs(*case)))._replace(answer=None)


def run(seed: int, quick: bool) -> Iterator[Row]:
    def row(work: str, job: Any, truth: Any, density: str, *more: Any, **options: Any) -> Row:
        kind = options.pop("kind", "DAG")
        name = truth.upper() if isinstance(truth, str) else f"{truth:,} nodes, {density}"
        case = seed, truth, density, kind
        return versus_released(work, f"{kind}, {name}", job, case, *more, **options)

    parents = "separation distance"
    yield row(parents, distance, 10, "2 edges a node", None, target=0.9)
    if quick:
        return
    yield row(parents, distance, "munin", "", None, target=10)
    yield row(parents, distance, 4000, SPARSE, None, target=25)
    yield row(parents, distance, 4000, "2 edges a node", None)
    yield row(parents, distance, 500, "density 0.3", None)
    for truth in "munin", 2000:
        yield row(parents, distance, truth, SPARSE, None, kind="CPDAG")
        yield row(f"{parents}, ancestors", distance, truth, SPARSE, "ancestors")
        yield row(f"{parents}, ZL", distance, truth, SPARSE, None, kind="PAG")
    for size in 1000, 10_000:
        yield row("s/c from 10,000 samples", estimate, size, SPARSE)
    yield row("compare", report, 4000, SPARSE, target=10)
    yield row("compare", report, 10_000, SPARSE)
    yield row("compare", report, 10_000, "no edges")
    yield row("exact s/c, or its refusal", refusal, 100, "1.2 edges a node")
