"""The s/c-metric.

sep-distances lists every statement, so it is a peer only on small graphs. A network's time is the
median over three near-right guesses, and counts a refusal as no answer.
"""

from collections.abc import Iterator
from functools import partial
from math import inf
from random import Random
from statistics import median

from sep_distances.metrics import metric_DAGs

import causalmetrics as cm
from benchmarks.graphs import Pair, against, fresh, network, random_pair
from benchmarks.peers import sep_distances_graph
from benchmarks.results import Row
from benchmarks.timing import measure, versus

NETWORKS = "alarm", "insurance", "hailfinder", "water", "win95pts", "andes"
SAMPLES = 50_000


def small_row(seed: int, size: int) -> Row:
    pair = random_pair(seed, size, "2 edges a node" if size > 5 else "1 edge a node")
    ours = measure(cm.sc_metric, fresh(*pair))
    theirs = measure(metric_DAGs, lambda: list(map(sep_distances_graph, pair)))
    target = 1000 if size == 11 else 2
    return versus("Exact s/c-metric", f"{size} nodes", ours, "sep-distances", theirs, target)


def exact_seconds(pair: Pair) -> float:
    try:
        return measure(cm.sc_metric, fresh(*pair)).seconds
    except cm.LimitError:
        return inf


def network_row(seed: int, name: str) -> Row:
    rng, truth = Random(f"{seed} {name}"), network(name)
    seconds = median(exact_seconds(against(rng, truth)) for _ in range(3))
    case = f"{name.upper()}, {len(truth.nodes)} nodes"
    return Row("Exact s/c-metric", case, seconds if seconds < inf else None)


def run(seed: int, quick: bool) -> Iterator[Row]:
    yield from (small_row(seed, size) for size in (4, 8))
    if quick:
        return
    yield small_row(seed, 11).as_headline()
    yield from (network_row(seed, name) for name in NETWORKS)
    tangled = random_pair(seed, 100, "1.2 edges a node")
    seconds, exact = measure(exact_seconds, lambda: [tangled])
    yield Row(
        "Exact s/c-metric", "100 nodes, 120 edges", seconds, remark="refused" * (exact == inf)
    )
    munin = against(Random(seed), network("munin"))
    estimate = measure(partial(cm.sc_metric, samples=SAMPLES), fresh(*munin))
    yield Row(f"Estimate from {SAMPLES:,} statements", "MUNIN, 1,041 nodes", estimate.seconds)
