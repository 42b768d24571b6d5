"""Checks and conversions.

Getting a graph ready should take no longer than scoring it. The yardstick in each row is our own
separation distance on that graph and a near-right guess.
"""

from collections.abc import Iterator
from random import Random

import causalmetrics as cm
from benchmarks.graphs import against, confounded, edge_count, fresh, shape
from benchmarks.results import Row
from benchmarks.timing import measure


def cliff_rows(seed: int, dag: cm.DAG, case: str) -> Iterator[Row]:
    pairs = {kind: against(Random(seed), dag, kind) for kind in ("CPDAG", "MAG", "PAG")}
    unit = {kind: measure(cm.separation_distance, fresh(*pairs[kind])) for kind in pairs}
    with_causes, hidden = confounded(dag)
    timings = [(f"build a {kind}", kind, measure(fresh(pairs[kind][0]))) for kind in pairs]
    timings += [
        ("dag_to_mag", "MAG", measure(lambda g: cm.dag_to_mag(g, hidden), fresh(with_causes))),
        ("mag_to_pag", "PAG", measure(cm.mag_to_pag, fresh(pairs["MAG"][0]))),
    ]
    for work, kind, timing in timings:
        yield Row(work, case, timing.seconds, "our separation distance", unit[kind].seconds, 1)


def run(seed: int, quick: bool) -> Iterator[Row]:
    size = 50 if quick else 1000
    for density in ("0.75 edges a node", "2 edges a node"):
        dag = cm.random_dag(size, edge_count(size, density), seed=seed)
        yield from cliff_rows(seed, dag, f"{size:,} nodes, {density}")
    for name in ("chain", "zigzag", "star", "inward star"):
        yield from cliff_rows(seed, shape(name, size), f"{size:,} nodes, {name}")
