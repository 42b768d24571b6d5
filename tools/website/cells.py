"""A notebook's cells, its title and the module that it exports."""

import ast
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import nbformat

DIRECTIVE = re.compile(r"^#\s?\|\s*([\w-]+):?[ \t]*(.*)\n?", re.MULTILINE)
TITLE = re.compile(r"\s*# (?P<title>.+)\s*(?P<subtitle>(?:^>.*\n?)*)", re.MULTILINE)
# The site and the README each have some prose of their own, such as how to install.
ONLY = re.compile(r"\A<!-- (only): (site|readme) -->\n")


@dataclass(frozen=True)
class Cell:
    """A notebook cell, with its directives taken out of its source."""

    is_code: bool
    source: str
    directives: dict[str, str]
    outputs: list[Any]

    @property
    def hidden(self) -> bool:
        marked = self.directives.keys() & {"hide", "default_exp", "exporti"}
        return bool(marked) or self.source.startswith("show_doc(") or not self.source

    @property
    def exported(self) -> bool:
        return bool(self.directives.keys() & {"export", "exports", "exporti"})

    @property
    def live(self) -> bool:
        """Whether the page shows the cell's code, for the reader to run."""
        shown = not self.hidden and "export" not in self.directives and self.shows("echo")
        return self.is_code and shown and self.shows("eval")

    @property
    def only_imports(self) -> bool:
        statements = ast.parse(self.source).body if self.is_code and not self.directives else [None]
        return all(isinstance(node, ast.Import | ast.ImportFrom) for node in statements)

    def shows(self, part: str) -> bool:
        """Whether Quarto's `echo`, `eval` or `output` is left on."""
        return self.directives.get(part) != "false"

    def belongs_in(self, place: str) -> bool:
        """Whether the "site" or the "readme" shows the cell."""
        return not self.hidden and self.directives.get("only", place) == place


@cache
def read_cells(notebook: Path) -> list[Cell]:
    """The cells of a notebook, in order."""
    cells = []
    for cell in nbformat.read(notebook, as_version=4).cells:
        is_code = cell.cell_type == "code"
        directive = DIRECTIVE if is_code else ONLY
        source, directives = directive.sub("", cell.source), dict(directive.findall(cell.source))
        cells.append(Cell(is_code, source.strip(), directives, cell.get("outputs", [])))
    return cells


def heading(notebook: Path) -> tuple[str, str]:
    """A notebook's title and subtitle."""
    head = TITLE.match(read_cells(notebook)[0].source)
    if head is None:
        raise SystemExit(f"{notebook} must start with a title")
    return head["title"], " ".join(line[1:].strip() for line in head["subtitle"].splitlines())


def module_of(notebook: Path) -> str:
    """The module that a notebook exports, or the package if it exports none."""
    names = [cell.directives.get("default_exp") for cell in read_cells(notebook)]
    return ".".join(["causalmetrics", *filter(None, names)])
