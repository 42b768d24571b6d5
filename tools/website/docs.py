"""The documentation: stage the pages, and let Quarto render them."""

import json
import math
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import fetch
from .contents import NOTEBOOKS, pages
from .listings import LISTINGS
from .menu import sidebars
from .notebooks import page_markdown
from .search import update_index
from .settings import ROOT, SETTINGS, STATIC
from .trial import failing_cells

SCRIPTS = ["manual.js", "live.js", "search.js", "narrow.js"]
PAGES_WORTH_A_CORE = 30
STAGE = ROOT / "_proc"  # Quarto finds no pages under a hidden folder, such as .cache/


def stage_assets(folder: Path) -> None:
    """Gather the styles, scripts and fonts that the pages and the playground share."""
    folder.mkdir()
    for name in ("theme.scss", "fonts.css", *SCRIPTS):
        shutil.copy(STATIC / name, folder)
    for name in ("brand.css", "logo.svg"):
        shutil.copy(ROOT / "causalmetrics/playground/static" / name, folder)
    used = (STATIC / "fonts.css").read_text(encoding="utf-8")
    for package in map(fetch.npm, SETTINGS["fonts"]):
        shutil.copy(package / "LICENSE", folder / f"{package.name}-LICENSE.txt")
        for font in package.glob("files/*.woff2"):
            if f'"{font.name}"' in used:
                shutil.copy(font, folder)


def sources(wanted: list[str]) -> dict[str, str]:
    """The Markdown of some pages. Their live cells are tried first, to mark those that fail."""
    markdown = {page: LISTINGS[page](page) for page in wanted if page in LISTINGS}
    for page, failed in failing_cells([page for page in wanted if page in pages()]).items():
        needs = {cell: out["text"] for cell, out in failed.items() if out["kind"] == "unavailable"}
        markdown[page] = page_markdown(page, needs)
    return markdown


def render(project: Path, markdown: dict[str, str]) -> Path:
    """Write a Quarto project with these pages, and give the folder that it renders to."""
    shutil.copytree(NOTEBOOKS, project, ignore=shutil.ignore_patterns("*.ipynb", ".*", "__pyc*"))
    stage_assets(project / "assets")
    for page, text in markdown.items():
        (project / page).with_suffix(".qmd").write_text(text, encoding="utf-8")
    (project / "sidebar.yml").write_text(json.dumps({"website": {"sidebar": sidebars()}}))
    fetch.run("quarto", "render", cwd=project)
    return project / "_site"


def build_docs(site: Path, only: list[str]) -> None:
    """Render every page into the site, or only those named, each beside its notebook."""
    markdown = list(sources(only or [*pages(), *LISTINGS]).items())
    print(f"Rendering {len(markdown)} pages", flush=True)
    shutil.rmtree(STAGE, ignore_errors=True)
    # Quarto renders one page at a time, so each core gets a project with a share of them.
    count = min(os.cpu_count() or 1, math.ceil(len(markdown) / PAGES_WORTH_A_CORE))
    shares = {STAGE / str(number): dict(markdown[number::count]) for number in range(count)}
    with ThreadPoolExecutor(count) as pool:
        for rendered in pool.map(render, shares, shares.values()):
            update_index(site / "search.json", rendered / "search.json")
            (rendered / "search.json").unlink(missing_ok=True)
            if not (rendered.parent / "index.qmd").exists():
                (rendered / "index.html").unlink(missing_ok=True)  # a redirect that Quarto adds
            shutil.copytree(rendered, site, dirs_exist_ok=True)
    for page in dict(markdown).keys() & pages().keys():
        shutil.copy(pages()[page], (site / page).with_suffix(".ipynb"))
