"""The search index: Quarto's entries, with what static/search.js needs to rank them."""

import json
from html import escape
from pathlib import Path
from typing import Any

from causalmetrics.metrics.catalog import METRICS

from .cells import heading
from .contents import pages, public_names, summary
from .menu import part_of

Entry = dict[str, Any]


def page_in(entry: Entry) -> str:
    """The page that an entry is a part of."""
    return str(entry["href"]).partition("#")[0]


def entries_of(page: str, sections: list[Entry]) -> list[Entry]:
    """A page's entries: for its subtitle, its public names and its metrics, and then Quarto's."""
    title, subtitle = heading(pages()[page])
    own = [{"href": page, "section": "", "text": escape(subtitle), "subtitle": subtitle}]
    for name in (name for name, home in public_names().items() if home == page):
        text = escape(summary(name))
        own.append({"href": f"{page}#{name}", "section": name, "text": text, "names": [name]})
    for metric in (metric for metric in METRICS.values() if metric.page == page):
        names, text = [metric.key, metric.title], escape(metric.meaning)
        own.append({"href": page, "section": metric.title, "text": text, "names": names})
    return [entry | {"title": title, "part": part_of(page)} for entry in own + sections]


def update_index(index: Path, rendered: Path) -> None:
    """Replace the entries of the pages that Quarto has just rendered."""
    old, new = (json.loads(f.read_bytes()) if f.exists() else [] for f in (index, rendered))
    fresh: dict[str, list[Entry]] = {}
    for entry in new:
        fresh.setdefault(page_in(entry), []).append(entry)
    entries = [entry for entry in old if page_in(entry) not in fresh]
    entries += [entry for page, sections in fresh.items() for entry in entries_of(page, sections)]
    index.write_text(json.dumps(entries, separators=(",", ":")), encoding="utf-8")
