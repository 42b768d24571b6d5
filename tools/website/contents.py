"""The site's pages: their addresses, their order in the sidebar, and the links between them."""

import posixpath
import re
from functools import cache
from inspect import unwrap
from pathlib import Path

import causalmetrics

from .settings import ROOT

NOTEBOOKS = ROOT / "nbs"
SECTIONS = {
    "guides": "Guides",
    "metrics": "Metrics",
    "graphs": "Graphs",
    "io": "Inputs and files",
    "drawing": "Pictures",
    "reports": "Reports",
    "studies": "Studies",
    "cli": "Inside the command",
    "engine": "Inside the engine",
    "playground": "Inside the playground",
}


def page_of(path: str) -> str:
    """The page for a path under nbs/: metrics/03_aid.ipynb gives metrics/aid.html."""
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


def source_of(page: str) -> str:
    """The file that Quarto renders into a page."""
    return page.removesuffix(".html") + ".qmd"


def sidebar() -> list[object]:
    """Quarto's sidebar: the top-level pages, then a section for each folder."""
    folders: dict[str, list[str]] = {folder: [] for folder in ["", *SECTIONS]}
    for page in pages():
        folders.setdefault(page.rpartition("/")[0].partition("/")[0], []).append(source_of(page))
    top = [{"text": "Overview", "file": f} if f == "index.qmd" else f for f in folders.pop("")]
    return top + [
        {"section": SECTIONS.get(folder, folder.capitalize()), "contents": files}
        for folder, files in folders.items()
        if files
    ]


@cache
def public_names() -> dict[str, str]:
    """The module that defines each of the package's top-level names."""
    return {name: unwrap(getattr(causalmetrics, name)).__module__ for name in causalmetrics.__all__}


@cache
def definitions() -> dict[str, str]:
    """The address of each top-level name's documentation, from nbdev's index."""
    from causalmetrics._modidx import d as index

    symbols = {name: at for module in index["syms"].values() for name, (at, _) in module.items()}
    qualified = {name: f"{module}.{name}" for name, module in public_names().items()}
    return {name: symbols[full] for name, full in qualified.items() if full in symbols}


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
        address = definitions().get((match["code"] or "").removesuffix("()"))
        if address and not address.startswith(page):
            return f"[{match[0]}]({relative(address, page)})"
        return match[0]

    return PROSE.sub(replace, markdown)
