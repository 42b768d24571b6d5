"""Stacks of guesses.

`distances` on int8 arrays of shape (guesses, nodes, nodes), with reading and class checks included.
Times are for one guess. Every guess is distinct or nearly so, and unrelated to the truth. gadjid
is called once for each guess, with the better of one thread and all. "Our loop" calls the metric's
function on each matrix.
"""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import product
from multiprocessing import get_context
from random import Random
from typing import Any

import gadjid
import numpy as np

import causalmetrics as cm
from benchmarks.aid_cells import TYPES
from benchmarks.graphs import as_class
from benchmarks.peers import gadjid_matrix
from benchmarks.results import Row, mean_row
from benchmarks.timing import Timing, measure, versus

GUESSES = 2000
CHECKED = 200  # a loop is timed, and its answers compared, on this many of them
BY_ROWS = "from row to column"
SIZES = (10, 30, 60)
EDGES_A_NODE = (1, 2)


@cache
def drawn(seed: int, size: int, per_node: int, kind: str, count: int) -> tuple[Any, Any]:
    """A truth and a stack of guesses, as gadjid's matrices."""
    rng = Random(f"stack {seed} {size} {per_node} {kind}")
    dags = (cm.random_dag(size, per_node * size, seed=rng) for _ in range(count + 1))
    matrices = np.array([gadjid_matrix(as_class(dag, kind)) for dag in dags])
    return matrices[0], matrices[1:]


def per_guess(score: Callable[[Any], Any], guesses: Any) -> Timing:
    seconds, values = measure(lambda: score(guesses))
    return Timing(seconds / len(guesses), [float(value) for value in values[:CHECKED]])


def stacked(truth: Any, guesses: Any, key: str, **reading: str) -> Timing:
    return per_guess(
        lambda stack: cm.distances(cm.as_graph(truth, **reading), stack, key, **reading), guesses
    )


def looped(function: Callable[[Any, Any], Any], truth: Any, guesses: Any) -> Timing:
    return per_guess(lambda stack: [function(truth, one) for one in stack], guesses[:CHECKED])


def by_gadjid(type: str, truth: Any, guesses: Any) -> Timing:
    distance = getattr(gadjid, f"{type}_aid")
    return looped(lambda *pair: distance(*pair, edge_direction=BY_ROWS)[1], truth, guesses)


def use_one_thread() -> None:
    os.environ["RAYON_NUM_THREADS"] = "1"


def aid_rows(seed: int, sizes: tuple[int, ...], count: int) -> Iterator[Row]:
    with ProcessPoolExecutor(1, get_context("spawn"), use_one_thread) as one_thread:
        for kind, worst, mean in ("DAG", 10, 40), ("CPDAG", None, 3):
            rows, reading = [], {"convention": "gadjid"} if kind == "CPDAG" else {}
            for size, per_node in product(sizes, EDGES_A_NODE):
                truth, guesses = drawn(seed, size, per_node, kind, count)
                case = f"{kind}s, {size} nodes, {per_node * size} edges"
                for type in TYPES:
                    job = type, truth, guesses[:CHECKED]
                    theirs = min(by_gadjid(*job), one_thread.submit(by_gadjid, *job).result())
                    ours = stacked(truth, guesses, f"{type}_aid", **reading)
                    work = f"{type.title()}-AID of a stack"
                    rows.append(versus(work, case, ours, "gadjid", theirs, worst))
                    yield rows[-1]
            case = f"mean for each of {count:,} {kind}s, {sizes[0]} to {sizes[-1]} nodes"
            yield mean_row("The three AIDs", case, rows, mean).as_headline(kind == "DAG")


def unchecked_shd(truth: Any, guesses: Any) -> Any:
    differs = guesses != truth
    return (differs | differs.swapaxes(1, 2)).sum(axis=(1, 2)) // 2


def other_rows(seed: int, sizes: tuple[int, ...], count: int) -> Iterator[Row]:
    for size, per_node in product(sizes, EDGES_A_NODE):
        truth, guesses = drawn(seed, size, per_node, "DAG", count)
        case = f"DAGs, {size} nodes, {per_node * size} edges"
        plain = per_guess(partial(unchecked_shd, truth), guesses)
        yield versus(
            "SHD of a stack", case, stacked(truth, guesses, "shd"), "unchecked numpy", plain, 1 / 3
        )
        ours = stacked(truth, guesses, "separation_distance")
        loop = looped(cm.separation_distance, cm.as_graph(truth), guesses)
        yield versus("Separation distance of a stack", case, ours, "our loop", loop, 10)


def run(seed: int, quick: bool) -> Iterator[Row]:
    sizes = SIZES[:1] if quick else SIZES
    yield from aid_rows(seed, sizes, GUESSES)
    yield from other_rows(seed, sizes, GUESSES)
