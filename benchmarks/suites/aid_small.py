"""AID on small graphs and on networks.

One call on two matrices, with a near-right guess.
"""

from collections.abc import Iterator
from itertools import product
from random import Random

from benchmarks.aid_cells import aid_rows
from benchmarks.graphs import against, network, random_pair
from benchmarks.results import Row

KINDS = ("DAG", "CPDAG")
CELLS = [(10, "2 edges a node"), (100, "0.75 edges a node"), (100, "2 edges a node")]


def run(seed: int, quick: bool) -> Iterator[Row]:
    for (size, density), kind in product(CELLS[:1] if quick else CELLS, KINDS):
        yield from aid_rows(
            f"{kind}, {size} nodes, {density}", random_pair(seed, size, density, kind)
        )
    for name, kind in product(() if quick else ("alarm", "munin"), KINDS):
        yield from aid_rows(f"{kind}, {name.upper()}", against(Random(seed), network(name), kind))
