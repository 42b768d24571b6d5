"""Separation distance.

Graphs with two edges a node and a near-right guess. The ZL and blanket forms of sep-distances count
ordered pairs, so there we time `both_orders=True`.
"""

from collections.abc import Iterator
from typing import NamedTuple

from sep_distances import metrics

import causalmetrics as cm
from benchmarks.graphs import fresh, random_pair
from benchmarks.peers import sep_distances_graph
from benchmarks.results import Row
from benchmarks.timing import measure, versus

PEER = {"DAG": metrics.SD_DAGs, "CPDAG": metrics.SD_CPDAGs, "MAG": metrics.SD_mixed_graphs}


class Form(NamedTuple):
    kind: str
    their_type: str
    blanket: bool = False


FORMS = [
    Form("DAG", "parent"),
    Form("CPDAG", "pparent"),
    Form("MAG", "ZL"),
    Form("DAG", "parent", blanket=True),
]


def separation_row(seed: int, size: int, form: Form) -> Row:
    pair = random_pair(seed, size, "2 edges a node", form.kind)
    ordered = form.blanket or form.their_type == "ZL"

    def ours(truth: cm.CausalGraph, guess: cm.CausalGraph) -> float:
        options = {"mb_enhanced": form.blanket, "both_orders": ordered}
        return cm.separation_distance(truth, guess, **options) * (2 if ordered else 1)

    def theirs(truth: object, guess: object) -> float:
        options = {"type": form.their_type, "MB_enhanced": form.blanket, "normalized": False}
        return PEER[form.kind](truth, guess, **options)

    separator = "ZL separators" if form.their_type == "ZL" else "parent separators"
    return versus(
        "Separation distance",
        f"{form.kind}, {size} nodes, {separator}{', Markov blankets' * form.blanket}",
        measure(ours, fresh(*pair)),
        "sep-distances",
        measure(theirs, lambda: [sep_distances_graph(graph) for graph in pair]),
        target=2 if size < 200 else 50 if form.blanket else 1000,
    ).as_headline(size == 200 and form == FORMS[0])


def run(seed: int, quick: bool) -> Iterator[Row]:
    for size in (10,) if quick else (10, 50, 200):
        for form in FORMS:
            yield separation_row(seed, size, form)
