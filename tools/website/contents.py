"""The site's pages: their addresses, and the links between them."""

import posixpath
import re
from functools import cache
from inspect import getdoc, unwrap
from pathlib import Path

import causalmetrics

from .cells import module_of
from .settings import ROOT

NOTEBOOKS = ROOT / "nbs"


def page_of(path: str) -> str:
    """The page for a path under nbs/: graphs/01_dag.ipynb gives graphs/dag.html."""
    return re.sub(r"(^|/)\d+_", r"\1", path).removesuffix(".ipynb").removesuffix(".html") + ".html"


@cache
def pages() -> dict[str, Path]:
    """Each page's notebook, in the order of folders and file numbers."""
    found: dict[str, Path] = {}
    for notebook in sorted([*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("[!._]*/**/*.ipynb")]):
        page = page_of(notebook.relative_to(NOTEBOOKS).as_posix())
        if found.setdefault(page, notebook) != notebook:
            raise SystemExit(f"{notebook} and {found[page]} would both become {page}")
    return found


@cache
def public_names() -> dict[str, str]:
    """The page that defines each of the package's top-level names."""
    page_by_module = {module_of(notebook): page for page, notebook in pages().items()}
    return {
        name: page_by_module[unwrap(getattr(causalmetrics, name)).__module__]
        for name in causalmetrics.__all__
    }


def summary(name: str) -> str:
    """The first line of a top-level name's docstring."""
    return (getdoc(getattr(causalmetrics, name)) or "").partition("\n")[0]


def relative(address: str, page: str) -> str:
    """An address from the site's root, as a page must write it."""
    return posixpath.relpath(address, posixpath.dirname(page) or ".")


# Code and existing links come first, so that nothing inside them is taken for a name.
PROSE = re.compile(
    r"^```.*?^```|^ {4}[^\n]*|^#[^\n]*"
    r"|(?P<label>\[[^\[\]]*\])\((?P<target>[^#:)\s]+\.(?:ipynb|html))(?P<anchor>#[^)\s]*)?\)"
    r"|\[[^\[\]]*\]\([^)]*\)|`(?P<code>[^`\n]+)`",
    re.MULTILINE | re.DOTALL,
)


def link(markdown: str, page: str) -> str:
    """Point links to notebooks at their pages, and link top-level names to their definitions."""

    def replace(match: re.Match[str]) -> str:
        if match["target"]:
            return f"{match['label']}({page_of(match['target'])}{match['anchor'] or ''})"
        name = (match["code"] or "").removesuffix("()")
        if public_names().get(name, page) != page:
            return f"[{match[0]}]({relative(public_names()[name], page)}#{name})"
        return match[0]

    return PROSE.sub(replace, markdown)
