"""The link that opens a page's own example in the playground, read from its notebook."""

import re
from contextlib import redirect_stdout
from importlib import import_module
from posixpath import dirname

from causalmetrics import CausalGraph
from causalmetrics.metrics.catalog import METRICS
from causalmetrics.playground.state import State, to_fragment

from .cells import Cell, module_of, read_cells
from .contents import pages, relative
from .menu import part_of


def example_cells(page: str) -> list[Cell]:
    """The cells of a page that are no part of the package."""
    return [cell for cell in read_cells(pages()[page]) if not cell.exported]


def example_graphs(page: str) -> list[CausalGraph]:
    """The first two graphs that a page's examples give a name, or none if they name fewer."""
    names = dict(vars(import_module(module_of(pages()[page]))))
    before = set(names)
    for cell in filter(lambda cell: cell.live, example_cells(page)):
        with redirect_stdout(None):
            exec(cell.source, names)
        new = [value for name, value in names.items() if name not in before]
        graphs = [value for value in new if isinstance(value, CausalGraph)]
        if len(graphs) >= 2:
            return graphs[:2]
    return []


def example_metric(page: str) -> str:
    """The first key that a page's text names, among its own metrics if it has any."""
    own = [key for key, metric in METRICS.items() if metric.page == page]
    own = own or [key for key, metric in METRICS.items() if metric.page.startswith(dirname(page))]
    words = re.findall(r"\w+", "\n".join(cell.source for cell in example_cells(page)))
    return next((word for word in words if word in own), own[0])


def playground_link(page: str) -> str | None:
    """The address that opens the example of a metric's page, or of the overview."""
    if part_of(page) != "Metrics" and page != "index.html":
        return None
    if not (graphs := example_graphs(page)):
        return None
    truth, guess = graphs
    kinds = {"truth_kind": type(truth).__name__.lower(), "guess_kind": type(guess).__name__.lower()}
    state = State.of(str(truth), str(guess), metric=example_metric(page), **kinds)
    return f"{relative('playground/index.html', page)}#{to_fragment(state)}"
