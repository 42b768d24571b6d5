"""Adjustment with hidden causes, and for one treatment.

No other tool scores effects under hidden confounding, so the yardstick is our own Oset-AID on the
DAGs behind the graphs. Twenty common causes of MUNIN are hidden, or one node in fifty of a random
graph with two edges a node. The guess is near-right. One treatment is set against reading the true
graph from arrow text; it is a random node, or a new root above all the others, which is the
worst case.
"""

from collections.abc import Iterator
from functools import partial
from random import Random

import causalmetrics as cm
from benchmarks.graphs import Pair, against, fresh, network, random_pair
from benchmarks.results import Row
from benchmarks.timing import measure

DENSITY = "2 edges a node"
TYPES = ("parent", "ancestor", "oset", "canonical")


def with_hidden_causes(name: str, dags: Pair, hide: int, seed: int) -> Iterator[Row]:
    causes = [node for node in dags[0].nodes if len(cm.children(dags[0], node)) > 1]
    hidden = Random(seed).sample(causes, hide)
    yardstick = measure(cm.aid, fresh(*dags)).seconds
    pairs = {
        "PAG": [cm.mag_to_pag(cm.dag_to_mag(dag, hidden)) for dag in dags],
        "ADMG": [cm.latent_project(dag, hidden) for dag in dags],
    }
    for kind, pair in pairs.items():
        seconds = measure(cm.aid, fresh(*pair)).seconds
        case = f"{kind}, {name}, {hide} hidden"
        yield Row("Canonical-AID", case, seconds, "Oset-AID of the DAGs", yardstick, target=0.1)


def rooted(dag: cm.CausalGraph) -> cm.DAG:
    sources = [node for node in dag.nodes if not cm.parents(dag, node)]
    return cm.DAG([*dag.edges, *((len(dag.nodes), node) for node in sources)])


def one_treatment(size: int, seed: int) -> Iterator[Row]:
    truth, guess = random_pair(seed, size, DENSITY)
    reading = measure(partial(cm.DAG, str(truth))).seconds
    cases = {
        "a random node": (Random(seed).choice(truth.nodes), truth, guess),
        "the root of all": (size, rooted(truth), rooted(guess)),
    }
    for name, (treatment, *pair) in cases.items():
        case = f"DAG, {size:,} nodes, {name}"
        for type in TYPES:
            score = partial(cm.aid, type=type, treatments=[treatment])
            seconds = measure(partial(score, *pair)).seconds
            work = f"{type.title()}-AID, one treatment"
            target = None if treatment == size else 1
            yield Row(work, case, seconds, "reading the graph", reading, target)


def run(seed: int, quick: bool) -> Iterator[Row]:
    if not quick:
        yield from with_hidden_causes("MUNIN", against(Random(seed), network("munin")), 20, seed)
    for size in (100,) if quick else (250, 2000):
        dags = random_pair(seed, size, DENSITY)
        yield from with_hidden_causes(f"{size:,} nodes", dags, size // 50, seed)
    yield from one_treatment(1000 if quick else 50_000, seed)
