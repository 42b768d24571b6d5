"""Time one call, and check that two implementations agree."""

import math
import sys
from collections.abc import Callable
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

from benchmarks.results import Row

PATIENCE = 0.1  # seconds for the repeats of a call, set-up included
SLOW = 2  # seconds: beside this, a first import hardly shows


class Timing(NamedTuple):
    seconds: float
    answer: Any


def measure(
    call: Callable[..., Any], setup: Callable[[], Any] = tuple, patience: float = PATIENCE
) -> Timing:
    """The median wall time of `call(*setup())`. The set-up runs before each call, untimed."""
    times: list[float] = []
    deadline = perf_counter() + patience
    while not times or perf_counter() < deadline or (len(times) < 3 and min(times) < patience):
        arguments = setup()
        modules, start = len(sys.modules), perf_counter()
        answer = call(*arguments)
        seconds = perf_counter() - start
        if len(sys.modules) == modules or seconds > SLOW:  # else it may have timed a lazy import
            times.append(seconds)
    return Timing(median(times), answer)


def read_as(convert: Callable[[Any], Any], timing: Timing) -> Timing:
    """Put an answer in a form that can be compared, after the clock has stopped."""
    return timing._replace(answer=convert(timing.answer))


def agree(ours: Any, theirs: Any) -> bool:
    if isinstance(ours, float) and isinstance(theirs, float):
        return math.isclose(ours, theirs, rel_tol=1e-12)
    return bool(ours == theirs)


def versus(
    work: str, case: str, ours: Timing, peer: str, theirs: Timing, target: float | None = None
) -> Row:
    """A row for two timings of the same work. Unequal answers stop the run."""
    if not agree(ours.answer, theirs.answer):
        raise AssertionError(f"{work}, {case}: {ours.answer!r}, but {peer} has {theirs.answer!r}")
    return Row(work, case, ours.seconds, peer, theirs.seconds, target)
