"""`compare` on the largest graphs.

`compare` with its defaults on built graphs, and the report as text. Each row says how many
metrics were past the budget.
"""

from collections.abc import Iterator
from random import Random

import causalmetrics as cm
from benchmarks.graphs import SHAPES, against, fresh, near, random_pair
from benchmarks.results import Row
from benchmarks.timing import measure


def outcome(truth: cm.CausalGraph, guess: cm.CausalGraph) -> str:
    try:
        report = cm.compare(truth, guess)
    except cm.LimitError:
        return "refused"
    str(report)
    left_out = sum(isinstance(refusal, cm.LimitError) for refusal in report.refusals.values())
    return f"with {left_out} metrics left out" if left_out else "with no metric left out"


def timed(case: str, truth: cm.CausalGraph, guess: cm.CausalGraph) -> Row:
    seconds, remark = measure(outcome, fresh(truth, guess))
    return Row("`compare`", case, seconds, remark=remark)


def feedback_row(rng: Random, size: int) -> Row:
    dag = SHAPES["sparse"](rng, size)
    ring = rng.sample(dag.wiring.order[3 * size // 8 : 5 * size // 8], size // 4)
    truth = cm.DMG([*dag.edges, *zip(ring, ring[1:] + ring[:1], strict=True)], dag.nodes)
    case = f"{size:,} nodes with a cycle of {len(ring)}, against a CPDAG"
    return timed(case, truth, cm.dag_to_cpdag(near(rng, dag)))


def run(seed: int, quick: bool) -> Iterator[Row]:
    rng, scale = Random(seed), 20 if quick else 2000
    for size in scale, 10 * scale, 100 * scale:
        yield timed(f"sparse DAGs, {size:,} nodes", *random_pair(seed, size, "2 edges a node"))
    yield timed(
        f"scale-free DAGs, {10 * scale:,} nodes",
        *against(rng, SHAPES["scale-free"](rng, 10 * scale)),
    )
    yield timed(f"dense DAGs, {scale:,} nodes", *against(rng, SHAPES["dense"](rng, scale)))
    yield feedback_row(rng, scale)
