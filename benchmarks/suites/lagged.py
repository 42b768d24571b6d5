"""Time series, against plain DAGs of the unrolled size.

`compare` on a lagged truth and a near-right guess, with two links into each variable from others.
No peer does this work, so the yardstick is our own `compare` on the same links copied onto
`max_lag + 1` steps, which leaves the earlier past out. In the
"memoryless" graphs no variable depends on its own last value.
"""

from collections.abc import Iterator
from functools import partial
from random import Random

import causalmetrics as cm
from benchmarks.results import Row
from benchmarks.timing import measure
from causalmetrics.graphs.lagged.unrolling import _causes

Link = tuple[int, int, int]  # cause, lag, effect


def random_links(rng: Random, size: int, lags: int, count: int) -> list[Link]:
    links: set[Link] = set()
    while len(links) < count:
        cause, effect = rng.sample(range(size), 2)
        if (lag := rng.randint(0, lags)) or cause < effect:
            links.add((cause, lag, effect))
    return sorted(links)


def lagged(size: int, lags: int, *graphs: list[Link]) -> list[cm.LaggedGraph]:
    _causes.cache_clear()
    return [
        cm.LaggedGraph([((u, -lag), (v, 0)) for u, lag, v in links], range(size))
        for links in graphs
    ]


def cut_off(size: int, lags: int, *graphs: list[Link]) -> list[cm.DAG]:
    nodes = [(v, -back) for v in range(size) for back in range(lags + 1)]
    return [
        cm.DAG(
            [((u, -b - lag), (v, -b)) for u, lag, v in links for b in range(lags + 1 - lag)], nodes
        )
        for links in graphs
    ]


def run(seed: int, quick: bool) -> Iterator[Row]:
    rng = Random(seed)
    for size, lags in [(10, 2)] if quick else [(10, 2), (30, 3), (100, 5)]:
        for kind in "autocorrelated", "memoryless":
            truth = random_links(rng, size, lags, 2 * size)
            truth += [(v, 1, v) for v in range(size) if kind == "autocorrelated"]
            guess = [link for link in truth if rng.random() > 0.1]
            guess += random_links(rng, size, lags, size // 4)
            ours, plain = (
                measure(cm.compare, partial(build, size, lags, truth, guess)).seconds
                for build in (lagged, cut_off)
            )
            case, target = f"{size} variables, {lags} lags, {kind}", 0.5 if size == 100 else None
            yield Row("compare", case, ours, "a plain DAG", plain, target)
