"""Reading and writing.

A DAG with two edges a node, in each format that we can write. Where networkx reads the format
too, it is the peer, though it returns a bare digraph and checks no class.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import networkx as nx

import causalmetrics as cm
from benchmarks.graphs import fresh
from benchmarks.results import Row
from benchmarks.timing import measure, read_as, versus
from causalmetrics.io.formats.catalog import FORMATS

PEERS = {"gml": nx.read_gml, "graphml": nx.read_graphml}


def arrows(graph: cm.DAG | nx.DiGraph) -> set[tuple[str, str]]:
    return {(str(edge[0]), str(edge[-1])) for edge in graph.edges}


def file_rows(dag: cm.DAG, folder: Path) -> Iterator[Row]:
    size = f"{len(dag.nodes):,} nodes"
    for format in (name for name, record in FORMATS.items() if record.write):
        path = folder / format
        write = measure(partial(cm.write_graph, path=path, format=format), fresh(dag))
        yield Row(f"write, {size}", format, write.seconds)
        read = read_as(arrows, measure(partial(cm.read_graph, path, format=format)))
        assert read.answer == arrows(dag), format
        if format in PEERS:
            theirs = read_as(arrows, measure(partial(PEERS[format], path)))
            yield versus(f"read, {size}", format, read, "networkx", theirs)
        else:
            yield Row(f"read, {size}", format, read.seconds)


def object_rows(dag: cm.DAG) -> Iterator[Row]:
    size = f"{len(dag.nodes):,} nodes"
    exports = {
        "networkx": cm.to_networkx,
        "numpy": cm.to_matrix,
        "scipy.sparse": partial(cm.to_matrix, sparse=True),
        "pandas": cm.to_pandas,
    }
    for name, export in exports.items():
        write = measure(export, fresh(dag))
        read = measure(partial(cm.as_graph, write.answer))
        assert read.answer == dag, name
        yield Row(f"write, {size}", f"{name} object", write.seconds)
        yield Row(f"read, {size}", f"{name} object", read.seconds)


def run(seed: int, quick: bool) -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        for size in (20,) if quick else (30, 300):
            dag = cm.random_dag(size, 2 * size, seed=seed)
            yield from file_rows(dag, Path(folder))
            yield from object_rows(dag)
