"""The playground's page: a preview to read while Python loads, and Panel's browser files."""

import json
import shutil
from fnmatch import fnmatch
from html import escape
from pathlib import Path
from string import Template
from zipfile import ZipFile

from causalmetrics.playground.controls import SIDES
from causalmetrics.playground.form import OWN_GRAPHS, markup, static
from causalmetrics.playground.gallery import OPENING
from causalmetrics.playground.jobs import score

from . import fetch
from .settings import SETTINGS, STATIC

PANEL = f"panel/{SETTINGS['wheels']['panel']}/dist"
BOKEH_SCRIPTS = ["bokeh.min.js", "bokeh-widgets.min.js"]
PANEL_SCRIPTS = [
    "bundled/reactiveesm/es-module-shims@^1.10.0/dist/es-module-shims.min.js",
    "panel.min.js",
]
SCRIPTS = [f"bokeh/{name}" for name in BOKEH_SCRIPTS] + [
    f"{PANEL}/{name}" for name in PANEL_SCRIPTS
]


def preview() -> str:
    """The app's markup with the opening example and its results filled in."""
    reply = score(OPENING.state, docs="../")
    contents = {f'data-region="{name}"': html for name, html in reply["regions"].items()}
    contents['data-form="story"'] = escape(OPENING.story)
    for side in SIDES:
        contents[f'<textarea id="{side}"'] = escape(getattr(OPENING.state, side))
        contents[f' id="{side}-foot"'] = reply["editors"][side]["foot"]
    page = markup().replace(OWN_GRAPHS, escape(OPENING.title))
    for marker, content in contents.items():
        end = page.index("</", page.index(marker))
        page = page[:end] + content + page[end:]
    page = page.replace("<textarea", "<textarea readonly").replace("<select", "<select disabled")
    return page.replace('data-docs="', 'href="../')


def extract(package: str, source: str, target: Path, patterns: list[str]) -> None:
    """Copy some files from a folder of a published wheel."""
    with ZipFile(next(fetch.wheels().glob(f"{package}-*.whl"))) as wheel:
        for name in wheel.namelist():
            if any(fnmatch(name, pattern) for pattern in patterns):
                file = target / name.removeprefix(source)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(wheel.read(name))


def download_sizes(runtime: Path) -> dict[str, int]:
    """The size of each large file that the app waits for, to show progress."""
    lock = json.loads((runtime / "pyodide-lock.json").read_text())
    wheels = [lock["packages"][name]["file_name"] for name in lock["start"]["panel"]]
    names = ["pyodide.asm.wasm", "python_stdlib.zip", *wheels]
    return {name: (runtime / name).stat().st_size for name in names}


def build_playground(site: Path) -> None:
    """Write the app into playground/, which also holds the pages about its notebooks."""
    folder = site / "playground"
    bokeh = "bokeh/server/static/js/"
    extract("bokeh", bokeh, folder / "bokeh", [bokeh + name for name in BOKEH_SCRIPTS])
    extra = [f"panel/dist/{name}" for name in PANEL_SCRIPTS]
    extract("panel", "panel/dist/", folder / PANEL, SETTINGS["trim"]["keep"].split() + extra)
    for name in ("boot.js", "panel-worker.js", "start.py"):
        shutil.copy(STATIC / name, folder)
    page = Template((STATIC / "playground.html").read_text(encoding="utf-8")).substitute(
        styles=static("brand.css", "page.css"),
        settings=json.dumps({"sizes": download_sizes(site / "runtime")}),
        scripts="\n".join(f'<script defer src="{script}"></script>' for script in SCRIPTS),
        preview=preview(),
    )
    (folder / "index.html").write_text(page, encoding="utf-8")
