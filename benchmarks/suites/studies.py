"""Many pairs.

`compare_many` scores pairs of DAGs, with two edges a node, on the SHD, the three AIDs and the
separation distance. The peer is a loop that does the same with gadjid and sep-distances. Each side
starts from its own objects.
"""

from collections.abc import Iterator
from typing import Any

import gadjid
from sep_distances.metrics import SD_DAGs

import causalmetrics as cm
from benchmarks.graphs import Pair, fresh, random_pair
from benchmarks.peers import gadjid_matrix, sep_distances_graph
from benchmarks.results import Row
from benchmarks.timing import measure, versus

AIDS = ["parent_aid", "ancestor_aid", "oset_aid"]
KEYS = ["shd", *AIDS, "separation_distance"]


def table(pairs: list[Pair]) -> list[list[float]]:
    return cm.compare_many(pairs, metrics=KEYS)[KEYS].to_numpy().tolist()


def loop(pairs: list[tuple[list[Any], list[Any]]]) -> list[list[float]]:
    return [
        [
            gadjid.shd(*matrices)[1],
            *(getattr(gadjid, key)(*matrices, "from row to column")[1] for key in AIDS),
            SD_DAGs(*graphs, type="parent", normalized=False),
        ]
        for matrices, graphs in pairs
    ]


def run(seed: int, quick: bool) -> Iterator[Row]:
    pairs = [random_pair(seed + i, 30, "2 edges a node") for i in range(20 if quick else 300)]
    theirs = [([*map(gadjid_matrix, pair)], [*map(sep_distances_graph, pair)]) for pair in pairs]
    yield versus(
        "`compare_many`",
        f"{len(pairs):,} pairs of 30 nodes, five metrics",
        measure(table, lambda: [[fresh(*pair)() for pair in pairs]]),
        "gadjid and sep-distances",
        measure(loop, lambda: [theirs]),
        target=20,
    )
