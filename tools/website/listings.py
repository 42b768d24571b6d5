"""The two pages that no notebook gives: every public name, and every internal page."""

from .cells import heading
from .contents import link, pages, public_names, summary
from .menu import FOLDERS, by_folder, pages_in
from .notebooks import framed

REFERENCE_OPENING = """Each name imports from `causalmetrics`. Wherever a function takes a graph, it
also takes whatever `as_graph` takes: arrow text, a matrix, a data frame or a learner's result."""
INTERNALS_OPENING = """The package is written as notebooks, and these are the ones that define no
public name. Their names may change in any release. [The search](engine/walks.html) is the place to
begin, and [Contributing](guides/contributing.html) says how to change them."""


def table(folder: str, header: str, rows: list[tuple[str, str]]) -> str:
    """A folder's title, and a table with two columns."""
    lines = [f"| {name} | {meaning.replace('|', '&#124;')} |" for name, meaning in rows]
    return "\n".join([f"## {FOLDERS[folder]}\n", header, "|---|---|", *lines])


def reference(page: str) -> str:
    """Every public name, with the first line of its docstring."""
    blocks = [REFERENCE_OPENING]
    for folder, found in by_folder(pages_in("Metrics") + pages_in("Reference")).items():
        names = [name for at in found for name, home in public_names().items() if home == at]
        rows = [(f"`{name}`", summary(name)) for name in names]
        blocks.append(table(folder, "| Name | What it is or does |", rows))
    linked = [link(block, page) for block in blocks]
    return framed(page, linked, title="All public names", sidebar="manual", search=False)


def internals(page: str) -> str:
    """Every internal page, with its subtitle."""
    blocks = [INTERNALS_OPENING]
    for folder, found in by_folder(pages_in("Internals")).items():
        headings = {at: heading(pages()[at]) for at in found}
        rows = [(f"[{title}]({at})", subtitle) for at, (title, subtitle) in headings.items()]
        blocks.append(table(folder, "| Page | What it holds |", rows))
    return framed(page, blocks, title="How it works", sidebar="manual", search=False)


LISTINGS = {"reference.html": reference, "internals.html": internals}
