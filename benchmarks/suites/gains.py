"""Since the first release.

Both versions get the same graphs and a near-right guess, each in a process of its own. Exact values
must be equal. Estimates and chance levels come from different draws.
"""

from collections.abc import Iterator
from random import Random
from typing import Any

import causalmetrics as cm
from benchmarks.graphs import Pair, against, fresh, network, random_pair
from benchmarks.released import PEER, current, released, versus_released
from benchmarks.results import Row
from benchmarks.timing import Timing, measure, read_as, versus

SPARSE = "0.75 edges a node"


def graphs(seed: int, truth: str | int, density: str, kind: str) -> Pair:
    if isinstance(truth, str):
        return against(Random(seed), network(truth), kind)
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


def baseline(case: tuple[Any, ...]) -> Timing:
    pair = graphs(*case)
    cm.chance_baseline(*pair, draws=1)  # loads pandas and scipy
    timing = measure(cm.chance_baseline, fresh(*pair))
    return read_as(lambda table: float(table.loc["shd", "observed"]), timing)


def small_calls(seed: int) -> dict[str, Timing]:
    pair = truth, _ = random_pair(seed, 10, "2 edges a node")
    matrix, text = cm.to_matrix(truth).astype("int8"), str(truth)
    return {
        "`shd`": measure(cm.shd, fresh(*pair)),
        "`aid`": measure(cm.aid, fresh(*pair)),
        "`separation_distance`": measure(cm.separation_distance, fresh(*pair)),
        "`d_separated`": measure(cm.d_separated, fresh(truth, then=[0, 1, [2]])),
        "`compare`": read_as(lambda scores: scores["shd"], measure(cm.compare, fresh(*pair))),
        "`as_graph` of a matrix": read_as(str, measure(lambda: cm.as_graph(matrix))),
        "`as_graph` of text": read_as(str, measure(lambda: cm.as_graph(text))),
    }


def run(seed: int, quick: bool) -> Iterator[Row]:
    def row(work: str, job: Any, truth: Any, density: str, *more: Any, **options: Any) -> Row:
        kind = options.pop("kind", "DAG")
        name = truth.upper() if isinstance(truth, str) else f"{truth:,} nodes, {density}"
        case = seed, truth, density, kind
        return versus_released(work, f"{kind}, {name}", job, case, *more, **options)

    before = released(small_calls, seed)
    for work, now in current(small_calls, seed).items():
        yield versus(work, "DAG, 10 nodes", now, PEER, before[work])
    if quick:
        return
    parents = "Separation distance"
    yield row(parents, distance, "munin", "", None, target=10)
    yield row(parents, distance, 4000, SPARSE, None, target=25)
    yield row(parents, distance, "munin", "", None, kind="CPDAG")
    yield row(f"{parents}, ancestors", distance, "munin", "", "ancestors")
    yield row(f"{parents}, ZL", distance, "munin", "", None, kind="PAG")
    for size in 1000, 4000:
        yield row("s/c estimate", estimate, size, SPARSE)
    yield row("`compare`", report, 4000, SPARSE, target=10)
    yield row("`chance_baseline`", baseline, 20, "1.5 edges a node", target=20)
