"""The full s/c-metric.

sep-distances lists every statement, so it is a peer only on small graphs. For the larger work the
yardstick is the time that it takes for one pair of 11 nodes. A network's figure is the median over
five guesses, each with a tenth of the edges dropped, as many added and a few reversed. A guess that
is past the work budget counts as endless, and the row says how many were answered.
"""

from collections.abc import Iterator
from math import inf
from random import Random
from statistics import median
from time import perf_counter

from sep_distances.metrics import metric_DAGs

import causalmetrics as cm
from benchmarks.graphs import Pair, against, fresh, network, random_pair
from benchmarks.memory import isolated
from benchmarks.peers import sep_distances_graph
from benchmarks.results import Row
from benchmarks.timing import measure, versus
from causalmetrics.graphs.errors import LimitError

YARDSTICK = "sep-distances on 11 nodes"
UNITS_ALLOWED = {"alarm": 0.5, "insurance": 0.5, "mildew": 0.5, "hailfinder": 1, "water": 3}
FRONTIER = "barley", "hepar2", "win95pts", "andes"
SAMPLES = 50_000


def small_row(seed: int, size: int) -> Row:
    pair = random_pair(seed, size, "2 edges a node" if size > 5 else "1 edge a node")
    ours = measure(cm.sc_metric, fresh(*pair))
    theirs = measure(metric_DAGs, lambda: list(map(sep_distances_graph, pair)))
    target = 1000 if size == 11 else 2
    return versus("full s/c", f"{size} nodes", ours, "sep-distances", theirs, target)


def attempt(pair: Pair) -> tuple[float, bool]:
    """The seconds until the exact value or its refusal, and whether there is a value."""
    start = perf_counter()
    try:
        cm.sc_metric(*pair)
    except LimitError:
        return perf_counter() - start, False
    return perf_counter() - start, True


def five_guesses(seed: int, name: str) -> list[float]:
    rng = Random(f"{seed} {name}")
    attempts = (attempt(against(rng, network(name))) for _ in range(5))
    return [seconds if answered else inf for seconds, answered in attempts]


def network_rows(seed: int, name: str, unit: float) -> Iterator[Row]:
    times, peak = isolated(five_guesses, seed, name)
    case = f"{name.upper()} ({len(network(name).nodes)} nodes)"
    target = 1 / UNITS_ALLOWED[name] if name in UNITS_ALLOWED else None
    seconds = median(times) if median(times) < inf else None
    answered = f"{case}, {len(times) - times.count(inf)} of {len(times)}"
    yield Row("exact s/c", answered, seconds, YARDSTICK, unit, target)
    yield Row("exact s/c, peak memory", case, peak, unit="MB", limit=4000)


def run(seed: int, quick: bool) -> Iterator[Row]:
    yield from (small_row(seed, size) for size in (4, 8))
    if quick:
        return
    eleven = small_row(seed, 11)
    yield eleven
    for name in (*UNITS_ALLOWED, *FRONTIER):
        yield from network_rows(seed, name, eleven.theirs)

    dense = random_pair(seed, 200, "density 0.3")
    seconds, answered = attempt(dense)
    assert not answered, "the dense pair was meant to be past the budget"
    yield Row("refusal", "200 nodes, density 0.3", seconds, YARDSTICK, eleven.theirs, 1 / 10)
    munin = against(Random(seed), network("munin"))
    for case, pair in ("200 nodes, density 0.3", dense), ("MUNIN (1,041 nodes)", munin):
        ours = measure(lambda *graphs: cm.sc_metric(*graphs, samples=SAMPLES), fresh(*pair))
        yield Row(f"s/c from {SAMPLES:,} samples", case, ours.seconds, YARDSTICK, eleven.theirs, 1)
