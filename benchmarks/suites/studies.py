"""Studies.

`compare_many` scores pairs of 30-node DAGs, with two edges a node, on SHD, the three AIDs and the
separation distance. The loop does the same with gadjid and sep-distances. Each side starts from
its own objects, built beforehand. For the parallel row, the pairs are larger and the workers'
start-up is timed too. The other rows have no peer in Python.
"""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import gadjid
import numpy as np
from sep_distances.metrics import SD_DAGs

import causalmetrics as cm
from benchmarks.graphs import Pair, fresh, network, random_pair, shape
from benchmarks.peers import gadjid_matrix, sep_distances_graph
from benchmarks.results import Row
from benchmarks.timing import measure, versus
from causalmetrics.drawing.layout.placement import lay_out

AIDS = ["parent_aid", "ancestor_aid", "oset_aid"]
KEYS = ["shd", *AIDS, "separation_distance"]


def table(pairs: list[Pair], n_jobs: int = 1) -> list[list[float]]:
    return cm.compare_many(pairs, metrics=KEYS, n_jobs=n_jobs)[KEYS].to_numpy().tolist()


def loop(pairs: list[tuple[list[Any], list[Any]]]) -> list[list[float]]:
    return [
        [
            gadjid.shd(*matrices)[1],
            *(getattr(gadjid, key)(*matrices, "from row to column")[1] for key in AIDS),
            SD_DAGs(*graphs, type="parent", normalized=False),
        ]
        for matrices, graphs in pairs
    ]


def anew(pairs: list[Pair]) -> list[list[list[cm.CausalGraph]]]:
    return [[fresh(*pair)() for pair in pairs]]


def command_row(pairs: list[Pair]) -> Row:
    with TemporaryDirectory() as folder:
        lines = ["truth,guess"]
        for i, pair in enumerate(pairs):
            lines.append(f"truth{i}.txt,guess{i}.txt")
            for name, graph in zip(lines[-1].split(","), pair, strict=True):
                cm.write_graph(graph, Path(folder, name))
        Path(folder, "runs.csv").write_text("\n".join(lines))
        program = Path(sys.executable).with_name("causalmetrics")
        command = [program, "batch", "runs.csv", "--out", "results.csv", "--metrics", *KEYS]
        timing = measure(
            lambda _: subprocess.run(command, cwd=folder, check=True, capture_output=True),
            lambda: [Path(folder, "results.csv").unlink(missing_ok=True)],
        )
    return Row("causalmetrics batch", f"{len(pairs):,} pairs of files, 30 nodes", timing.seconds)


def parallel_row(seed: int, seconds: float) -> Row:
    """Repeats a few pairs until one job needs about so many seconds."""
    some = [random_pair(seed + i, 300, "2 edges a node") for i in range(10)]
    pairs = some * (1 + int(seconds / measure(table, lambda: anew(some)).seconds))
    one, two = (measure(table, lambda n=n: [*anew(pairs), n]) for n in (1, 2))
    case = f"{len(pairs):,} pairs, 300 nodes"
    return versus("compare_many, two jobs", case, two, "one job", one, target=1.6)


def shared_truth_row(pairs: list[Pair]) -> Row:
    """The guesses against one truth, which are stacked, beside a loop over `compare`."""

    def runs() -> list[list[Pair]]:
        (graphs,) = anew(pairs)
        return [[(graphs[0][0], guess) for _, guess in graphs]]

    def singly(some: list[Pair]) -> list[list[float]]:
        return [list(cm.compare(*run, metrics=KEYS).values()) for run in some]

    case, ours = f"{len(pairs):,} guesses, 30 nodes", measure(table, runs)
    return versus("compare_many, one truth", case, ours, "a loop", measure(singly, runs))


def other_rows(seed: int, quick: bool) -> Iterator[Row]:
    clique = 8 if quick else 16
    dags = {
        "chain of 30": shape("chain", 30),
        "MUNIN": network("munin"),
        f"clique of {clique}": shape("complete", clique),
    }
    for case, dag in dags.items():
        timing = measure(cm.sid_bounds, fresh(dag, cm.dag_to_cpdag(dag)))
        yield Row("sid_bounds", case, timing.seconds)
    alarm, learned = cm.load_example("alarm"), cm.load_example("alarm_pc")
    drawn = measure(lambda _: cm.draw(alarm, learned).svg, lambda: [lay_out.cache_clear()])
    yield Row("draw", "ALARM beside PC's result", drawn.seconds)
    draws = 9 if quick else 999
    chance = measure(lambda: cm.chance_baseline(alarm, learned, draws=draws, metrics=KEYS))
    yield Row("chance_baseline", f"ALARM, five metrics, {draws} draws", chance.seconds)
    weights = np.random.default_rng(seed).normal(0, 0.1, (37, 37)) + cm.to_matrix(alarm)
    options = {"convention": "row-to-column", "nodes": alarm.nodes, "metrics": KEYS}
    curve = measure(lambda: cm.threshold_curve(alarm, weights, **options))
    yield Row("threshold_curve", "ALARM, five metrics", curve.seconds)


def run(seed: int, quick: bool) -> Iterator[Row]:
    pairs = [random_pair(seed + i, 30, "2 edges a node") for i in range(20 if quick else 2000)]
    theirs = [([*map(gadjid_matrix, pair)], [*map(sep_distances_graph, pair)]) for pair in pairs]
    table(pairs[:1])  # imports pandas, as the peers' imports are not timed either
    yield versus(
        "compare_many",
        f"{len(pairs):,} pairs, 30 nodes",
        measure(table, lambda: anew(pairs)),
        "gadjid and sep-distances",
        measure(loop, lambda: [theirs]),
        target=20,
    )
    yield shared_truth_row(pairs)
    yield command_row(pairs)
    if not quick:
        yield parallel_row(seed, seconds=15)
    yield from other_rows(seed, quick)
