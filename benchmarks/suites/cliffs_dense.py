"""Checks and conversions on dense graphs.

The yardstick is again our own separation distance. Hidden causes fill these graphs' MAGs with
many more edges than their DAGs have.
"""

from collections.abc import Iterator

import causalmetrics as cm
from benchmarks.graphs import edge_count, shape
from benchmarks.results import Row
from benchmarks.suites.cliffs import cliff_rows

EXTRA = True


def run(seed: int, quick: bool) -> Iterator[Row]:
    size, density = 50 if quick else 1000, "10 edges a node"
    dag = cm.random_dag(size, edge_count(size, density), seed=seed)
    yield from cliff_rows(seed, dag, f"{size:,} nodes, {density}")
    yield from cliff_rows(seed, shape("complete", size // 5), f"{size // 5} nodes, complete")
