"""Edge metrics.

DAGs with two edges a node and a near-right guess. Beside pgmpy, each side starts from its own
graphs. Beside gadjid, both start from matrices.
"""

from collections.abc import Iterator
from typing import Any

import gadjid
import pgmpy.base
import pgmpy.metrics

import causalmetrics as cm
from benchmarks.graphs import fresh, random_pair
from benchmarks.peers import digraph, gadjid_matrix
from benchmarks.results import Row
from benchmarks.timing import measure, read_as, versus

CONFUSIONS = ("Adjacency", "Orientation")


def plain(scores: dict[str, Any]) -> dict[str, Any]:
    return scores | {"cm": scores["cm"].to_dict()}


def edge_rows(seed: int, size: int) -> Iterator[Row]:
    pair, case = random_pair(seed, size, "2 edges a node"), f"{size:,} nodes"
    target = 10 if size == 1000 else 2

    def for_pgmpy() -> list[object]:
        return [digraph(graph, pgmpy.base.DAG) for graph in pair]

    shd = measure(cm.shd, fresh(*pair))
    theirs = measure(pgmpy.metrics.SHD(), for_pgmpy)
    yield versus("SHD", case, shd, "pgmpy", theirs, target).as_headline(size == 1000)
    for name in CONFUSIONS:
        ours = read_as(plain, measure(getattr(cm, f"{name}ConfusionMatrix")(), fresh(*pair)))
        theirs = read_as(
            plain, measure(getattr(pgmpy.metrics, f"{name}ConfusionMatrix")(), for_pgmpy)
        )
        yield versus(f"{name} confusion", case, ours, "pgmpy", theirs, target)

    matrices = [gadjid_matrix(graph) for graph in pair]
    theirs = measure(lambda: gadjid.shd(*matrices)[1])
    yield versus("SHD from matrices", case, measure(lambda: cm.shd(*matrices)), "gadjid", theirs)


def run(seed: int, quick: bool) -> Iterator[Row]:
    for size in (10,) if quick else (10, 100, 1000):
        yield from edge_rows(seed, size)
