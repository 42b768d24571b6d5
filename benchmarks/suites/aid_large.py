"""AID on large graphs.

Unrelated random graphs, from matrices.
"""

from collections.abc import Iterator

from benchmarks.aid_cells import TYPES, aid_rows
from benchmarks.graphs import random_pair
from benchmarks.results import Row

CELLS = [
    (1000, "10 edges a node", "CPDAG", TYPES[:2]),
    (1000, "10 edges a node", "DAG", TYPES),
    (10_000, "2 edges a node", "DAG", TYPES),
    (50_000, "0.75 edges a node", "DAG", TYPES),
]


def run(seed: int, quick: bool) -> Iterator[Row]:
    for size, density, kind, types in CELLS[:1] if quick else CELLS:
        pair = random_pair(seed, size, density, kind, "random")
        for row in aid_rows(f"{kind}, {size:,} nodes, {density}", pair, types, target=1):
            yield row.as_headline(size == 1000 and row.work == "Oset-AID")
