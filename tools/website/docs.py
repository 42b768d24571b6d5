"""The documentation: stage the pages, and let Quarto render them."""

import json
import shutil
from pathlib import Path

from . import fetch
from .contents import NOTEBOOKS, pages, source_of
from .listings import LISTINGS
from .menu import sidebars
from .notebooks import page_markdown
from .search import update_index
from .settings import ROOT, SETTINGS, STATIC
from .trial import failing_cells

SCRIPTS = ["manual.js", "live.js", "search.js", "narrow.js"]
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


def stage(rendered: list[str]) -> None:
    """Write a Quarto project, with a Markdown file for each notebook and each listing."""
    shutil.rmtree(STAGE, ignore_errors=True)
    shutil.copytree(NOTEBOOKS, STAGE, ignore=shutil.ignore_patterns("*.ipynb", ".*", "__pycache__"))
    stage_assets(STAGE / "assets")
    failures = failing_cells(rendered)
    for page in pages():
        failed = failures.get(page, {}).items()
        needs = {cell: output["text"] for cell, output in failed if output["kind"] == "unavailable"}
        (STAGE / source_of(page)).write_text(page_markdown(page, needs), encoding="utf-8")
    for page, markdown in LISTINGS.items():
        (STAGE / source_of(page)).write_text(markdown(page), encoding="utf-8")
    (STAGE / "sidebar.yml").write_text(json.dumps({"website": {"sidebar": sidebars()}}))


def build_docs(site: Path, only: list[str]) -> None:
    """Render every page into the site, or only those named, each beside its notebook."""
    notebooks = [page for page in only or pages() if page not in LISTINGS]
    stage(notebooks)
    print(f"Rendering {len(only or pages())} pages", flush=True)
    for target in [source_of(page) for page in only] or ["."]:
        fetch.run("quarto", "render", target, cwd=STAGE)
    shutil.copytree(STAGE / "_site", site, ignore=lambda *_: ["search.json"], dirs_exist_ok=True)
    update_index(site / "search.json", STAGE / "_site/search.json")
    for page in notebooks:
        shutil.copy(pages()[page], (site / page).with_suffix(".ipynb"))
