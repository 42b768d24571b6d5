"""The search index: Quarto's entries, with what static/search.js needs to rank them."""

import json
from html import escape
from pathlib import Path
from typing import Any

from .cells import heading
from .contents import pages, public_names, summary
from .menu import part_of

Entry = dict[str, Any]


def page_in(entry: Entry) -> str:
    """The page that an entry is a part of."""
    return str(entry["href"]).partition("#")[0]


def entries_of(page: str, sections: list[Entry]) -> list[Entry]:
    """A page's entries: one for its subtitle, one for each public name, and Quarto's."""
    title, subtitle = heading(pages()[page])
    names = [name for name, home in public_names().items() if home == page]
    own = [{"href": page, "section": "", "text": escape(subtitle), "subtitle": subtitle}] + [
        {"href": f"{page}#{name}", "section": name, "text": escape(summary(name)), "name": name}
        for name in names
    ]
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
