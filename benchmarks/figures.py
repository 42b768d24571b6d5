"""The tables of the performance page and the README, as Markdown, from the recorded results."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

RESULTS = Path(__file__).parent / "results"
AGAINST_PEERS = (
    *("aid_table", "aid_large", "aid_small", "stacks", "separation", "sc", "edges"),
    *("studies", "graph_work"),
)
ALONE = "hidden", "lagged", "limits", "gains"
MAIN_CALLS = "compare", "explain", "draw", "aid", "read_graph", "causalmetrics compare"
NOISE = 0.06  # a ratio this near to 1 is a tie
Stored = dict[str, Any]


def load(name: str) -> tuple[Stored, list[Stored]]:
    """A suite's line about its run, and its rows."""
    about, *rows = map(json.loads, (RESULTS / f"{name}.jsonl").read_text().splitlines())
    return about, rows


def grouped(rows: Iterable[Stored], key: Callable[[Stored], Any]) -> dict[Any, list[Stored]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups


def rounded(value: float) -> str:
    """Two significant digits: a second run changes the third."""
    value = float(f"{value:.2g}")
    return f"{value:,.0f}" if value >= 10 else f"{value:g}"


def duration(seconds: float | None) -> str:
    if seconds is None:
        return "no answer"
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{rounded(seconds * scale)}\N{NO-BREAK SPACE}{unit}"


def ratio(row: Stored) -> float:
    return row["theirs"] / row["ours"]


def times(factor: float) -> str:
    return rounded(factor) + "\N{MULTIPLICATION SIGN}"


def verdict(row: Stored) -> str:
    if abs(ratio(row) - 1) < NOISE:
        return f"as fast as {row['peer']}"
    if ratio(row) > 1:
        return f"{times(ratio(row))} faster than {row['peer']}"
    return f"{times(1 / ratio(row))} slower than {row['peer']}"


def table(header: list[str], lines: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(line)} |" for line in [header, ["---"] * len(header), *lines])


def listing(rows: list[Stored]) -> str:
    def line(row: Stored) -> list[str]:
        beside = verdict(row) if "peer" in row else row.get("remark", "")
        return [f"{row['work']}: {row['case']}", duration(row.get("ours")), beside]

    return table(["Job", "Our time", "That is"], map(line, rows))


def folded(about: Stored, figures: str) -> str:
    parts = f"<details><summary>{about['title']}</summary>", about["text"], figures, "</details>"
    return "\n\n".join(parts)


def peer_rows() -> list[Stored]:
    """The rows that set us beside another package."""
    suites = map(load, AGAINST_PEERS)
    return [
        row
        for about, rows in suites
        for row in rows
        if "peer" in row and row["peer"].split()[0] in about["peers"].split()
    ]


def headlines() -> str:
    return listing([row for row in peer_rows() if row.get("headline")])


def losses() -> str:
    """For each job and peer that we lose to, the worst case."""
    groups = grouped(peer_rows(), lambda row: (row["work"], row["peer"])).values()
    worst = (min(rows, key=ratio) for rows in groups)
    return listing(sorted((row for row in worst if ratio(row) <= 1 - NOISE), key=ratio))


def default_calls(only: Iterable[str] = ()) -> str:
    rows = load("defaults")[1]
    calls = grouped(rows, lambda row: row["work"].strip("`"))
    lines = (
        [f"`{call}`", *(f"{duration(row['ours'])} ({row['remark']})" for row in calls[call])]
        for call in only or calls
    )
    return table(["Call", *grouped(rows, lambda row: row["case"])], lines)


def main_calls() -> str:
    return default_calls(MAIN_CALLS)


def every_figure() -> str:
    sections = [folded(about, listing(rows)) for about, rows in map(load, AGAINST_PEERS + ALONE)]
    return "\n\n".join([folded(load("defaults")[0], default_calls()), *sections])


def conditions() -> str:
    runs = (load(path.stem)[0] for path in sorted(RESULTS.glob("*.jsonl")))
    sentence = "Measured on {hardware}, with {python} and the seed {seed}, against {peers}."
    return "\n\n".join(dict.fromkeys(sentence.format(**run) for run in runs))
