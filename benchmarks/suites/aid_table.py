"""AID on gadjid's own table.

Unrelated random DAGs at the three sizes of the table that gadjid publishes. Both sides start from
the same matrices, so our time includes reading and checking them.
"""

from collections.abc import Iterator

from benchmarks.aid_cells import aid_rows
from benchmarks.graphs import random_pair
from benchmarks.results import Row, mean_row

TABLE = [(1000, "0.75 edges a node", 1), (256, "10 edges a node", 10), (239, "density 0.3", 1)]


def run(seed: int, quick: bool) -> Iterator[Row]:
    rows: list[Row] = []
    for size, density, target in TABLE[: 1 if quick else None]:
        pair = random_pair(seed, size, density, guess="random")
        rows += aid_rows(f"{size:,} nodes, {density}", pair, target=target)
    yield from rows
    yield mean_row("The three AIDs", "mean over gadjid's own table", rows, target=20).as_headline()
