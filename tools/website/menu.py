"""The menu: which part of the manual each page is in. A new notebook finds its place by itself."""

import re
from dataclasses import is_dataclass
from functools import cache
from posixpath import dirname

import causalmetrics
from causalmetrics.metrics.catalog import METRICS

from .cells import heading, read_cells
from .contents import page_of, pages, public_names

FOLDERS = {
    "reports": "Reports",
    "studies": "Studies",
    "metrics": "Metrics",
    "graphs": "Graphs",
    "io": "Inputs and files",
    "drawing": "Pictures",
    "engine": "The engine",
    "cli": "The command",
    "playground": "The playground",
}
FIRST_GUIDE = 20  # the guides with lower file numbers are those to start with


def folder_of(page: str) -> str:
    """The folder of nbs/ that a page is in, however deep."""
    return dirname(page).partition("/")[0]


@cache
def user_pages() -> set[str]:
    """The pages that define a public name, and those that the overview links to."""
    overview = "\n".join(cell.source for cell in read_cells(pages()["index.html"]))
    linked = map(page_of, re.findall(r"\]\(([^)#]+\.ipynb)", overview))
    return {*public_names().values(), *linked}


def defines_a_metric(page: str) -> bool:
    """Whether a page lies in a folder of metrics, and defines more than the class of a result."""
    own = [getattr(causalmetrics, name) for name, home in public_names().items() if home == page]
    return bool(re.match(r"metrics/\w+/", page)) and not all(map(is_dataclass, own))


def part_of(page: str) -> str:
    """The part of the menu that holds a page."""
    if not folder_of(page):
        return "Start"
    if folder_of(page) == "guides":
        return "Start" if int(pages()[page].name.partition("_")[0]) < FIRST_GUIDE else "Guides"
    if page not in user_pages():
        return "Internals"
    return "Metrics" if defines_a_metric(page) else "Reference"


def is_internal(page: str) -> bool:
    """Whether a page is for those who work on the package, and not with it."""
    return part_of(page) == "Internals"


def pages_in(part: str) -> list[str]:
    """The pages of a part, with a folder's own notebooks before those of its subfolders."""
    found = [page for page in pages() if part_of(page) == part]
    return sorted(found, key=dirname)


def by_folder(found: list[str]) -> dict[str, list[str]]:
    """Pages under their folders, in the order of `FOLDERS`."""
    folders = {folder: [page for page in found if folder_of(page) == folder] for folder in FOLDERS}
    if homeless := [page for page in found if folder_of(page) not in FOLDERS]:
        raise SystemExit(f"The folder of {homeless[0]} needs a title in tools/website/menu.py")
    return {folder: inside for folder, inside in folders.items() if inside}


def items(found: list[str]) -> list[dict[str, str]]:
    """Quarto's menu items for some pages."""
    titles = {page: heading(pages()[page])[0] for page in found} | {"index.html": "Overview"}
    return [{"text": titles[page], "href": page} for page in found]


def report_order(page: str) -> int:
    """Where a report first has a metric of the same folder as this page."""
    folders = [dirname(metric.page) for metric in METRICS.values()]
    return [*folders, dirname(page)].index(dirname(page))


def sidebar_of(page: str) -> str:
    """The name of the sidebar that a page shows."""
    return folder_of(page) if is_internal(page) else "manual"


def sidebars() -> list[object]:
    """Quarto's sidebars: the manual's, and one for each folder's internals.

    Quarto renders the whole sidebar again for every page, so short ones also build faster.
    """
    reference, internals = by_folder(pages_in("Reference")), by_folder(pages_in("Internals"))
    contents = {
        "Start": items(pages_in("Start")),
        "Guides": items(pages_in("Guides")),
        "Metrics": items(sorted(pages_in("Metrics"), key=report_order)),
        "Reference": [
            {"text": "All public names", "href": "reference.html"},
            *({"section": FOLDERS[f], "contents": items(found)} for f, found in reference.items()),
        ],
        "Internals": [{"text": "How it works", "href": "internals.html"}],
    }
    manual = [{"section": part, "contents": inside} for part, inside in contents.items()]
    # From inside a folder, each other part is one link, to its first page.
    ways_back = [{"text": part, "href": inside[0]["href"]} for part, inside in contents.items()]
    menus = {"manual": manual} | {
        folder: [*ways_back, {"section": FOLDERS[folder], "contents": items(found)}]
        for folder, found in internals.items()
    }
    return [
        {"id": name, "style": "floating", "collapse-level": 1, "contents": menu}
        for name, menu in menus.items()
    ]
