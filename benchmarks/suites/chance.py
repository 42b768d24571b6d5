"""`chance_baseline`, against the first release.

All metrics and 999 draws, for a near-right guess. The two versions draw different controls, so only
the observed SHD is checked.
"""

from collections.abc import Iterator

import causalmetrics as cm
from benchmarks.graphs import fresh, random_pair
from benchmarks.released import versus_released
from benchmarks.results import Row
from benchmarks.timing import Timing, measure, read_as

EXTRA = True


def baseline(seed: int, size: int, kind: str, draws: int) -> Timing:
    pair = random_pair(seed, size, "1.5 edges a node", kind)
    cm.chance_baseline(*pair, draws=1)  # loads pandas and scipy
    timing = measure(lambda *graphs: cm.chance_baseline(*graphs, draws=draws), fresh(*pair))
    return read_as(lambda table: float(table.loc["shd", "observed"]), timing)


def run(seed: int, quick: bool) -> Iterator[Row]:
    cells = [(20, "DAG", 20), (20, "CPDAG", 20), (10, "DAG", None)]
    for size, kind, target in cells[2:] if quick else cells:
        job = seed, size, kind, 99 if quick else 999
        yield versus_released(
            "chance_baseline", f"{kind}, {size} nodes", baseline, *job, target=target
        )
