"""The rows that every AID suite makes of one pair of graphs."""

from collections.abc import Iterator

import gadjid

import causalmetrics as cm
from benchmarks.graphs import Pair
from benchmarks.peers import gadjid_matrix
from benchmarks.results import Row
from benchmarks.timing import measure, versus

TYPES = ("parent", "ancestor", "oset")


def aid_row(case: str, pair: Pair, type: str, target: float | None) -> Row:
    matrices = [gadjid_matrix(graph) for graph in pair]
    distance = getattr(gadjid, f"{type}_aid")
    theirs = measure(lambda: distance(*matrices, edge_direction="from row to column")[1])
    ours = measure(
        lambda: cm.aid(*(cm.as_graph(m, convention="gadjid") for m in matrices), type=type)
    )
    return versus(f"{type.title()}-AID", case, ours, "gadjid", theirs, target)


def aid_rows(
    case: str, pair: Pair, types: tuple[str, ...] = TYPES, target: float | None = None
) -> Iterator[Row]:
    """A row for each type. Both sides start from the same matrices."""
    return (aid_row(case, pair, type, target) for type in types)
