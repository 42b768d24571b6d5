"""A measured row, and the files in which each suite's rows are kept."""

import json
import os
import platform
from datetime import date
from importlib.metadata import version
from inspect import getdoc
from statistics import geometric_mean
from types import ModuleType
from typing import NamedTuple

from cpuinfo import get_cpu_info

from benchmarks.figures import RESULTS, duration

PACKAGES = ("causal-learn", "gadjid", "networkx", "numpy", "pgmpy", "sep-distances")


class Row(NamedTuple):
    """One cell, in seconds. It meets its `target` if `theirs / ours` is no less."""

    work: str
    case: str
    ours: float | None  # None: we refuse
    peer: str = ""
    theirs: float | None = None
    target: float | None = None
    remark: str = ""
    headline: bool = False  # whether the README repeats it

    @property
    def ratio(self) -> float | None:
        return self.theirs / self.ours if self.theirs and self.ours else None

    @property
    def missed(self) -> bool:
        return self.target is not None and (self.ratio or 0) < self.target

    def as_headline(self, headline: bool = True) -> "Row":
        return self._replace(headline=headline)

    def __str__(self) -> str:
        parts = [f"{self.work:<34} {self.case:<46} {duration(self.ours):>10}", self.remark]
        if self.ratio:
            parts.append(f"{self.ratio:>9,.2f}x  {self.peer} {duration(self.theirs)}")
        if self.missed:
            parts.append(f"MISSES {self.target:.3g}x")
        return "  ".join(filter(None, parts))

    def stored(self) -> dict[str, object]:
        """The fields that are set, with three significant digits."""
        return {
            name: float(f"{value:.3g}") if isinstance(value, float) else value
            for name, value in self._asdict().items()
            if value
        }


def mean_row(work: str, case: str, rows: list[Row], target: float) -> Row:
    """The geometric mean of some rows that have one peer."""
    ours, theirs = map(geometric_mean, zip(*((row.ours, row.theirs) for row in rows), strict=True))
    return Row(work, case, ours, rows[0].peer, theirs, target)


def conditions() -> dict[str, str]:
    """What the figures depend on, besides our code."""
    return {
        "date": date.today().isoformat(),
        "hardware": f"{get_cpu_info()['brand_raw']}, {os.cpu_count()} cores, {platform.system()}",
        "python": f"{platform.python_implementation()} {platform.python_version()}",
        "peers": ", ".join(f"{name} {version(name)}" for name in PACKAGES),
    }


def save(name: str, suite: ModuleType, seed: int, rows: list[Row]) -> None:
    """Write results/NAME.jsonl: a line about the run, then a line for each row."""
    title, _, text = (getdoc(suite) or name).partition("\n\n")
    about = {"title": title.removesuffix("."), "text": text, "seed": seed, **conditions()}
    lines = [about, *(row.stored() for row in rows)]
    RESULTS.mkdir(exist_ok=True)
    (RESULTS / f"{name}.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
