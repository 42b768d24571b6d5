"""A notebook as a Quarto page.

Quarto could read the notebooks itself, but it then loads scripts from other hosts for any HTML
output, and nbdev's pages link to a repository. Writing plain Markdown avoids both.
"""

import json
from collections.abc import Mapping
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import Any

from .cells import TITLE, Cell, heading, module_of, read_cells
from .contents import link, pages, relative
from .examples import playground_link
from .menu import sidebar_of
from .runtime import WHEEL
from .signatures import fenced, reference


def raw(html: str) -> str:
    """Markup that Pandoc passes on untouched."""
    return fenced(html, "{=html}")


def output_markdown(output: Any, page: str) -> str:
    """A stored output in its richest form."""
    data = output.get("data", {})
    if "text/markdown" in data:
        return link(data["text/markdown"], page)
    if markup := data.get("text/html") or data.get("image/svg+xml"):
        return raw(f'<div class="rich">{markup}</div>')
    if "image/png" in data:
        return raw(f'<img alt="Output" src="data:image/png;base64,{data["image/png"]}">')
    return raw(f"<pre>{escape(output_text(output))}</pre>")


def output_text(output: Any) -> str:
    """A stored output as plain text."""
    if output.output_type == "error":
        return f"{output.ename}: {output.evalue}"
    return str(output.get("text") or output.get("data", {}).get("text/plain", "")).rstrip()


def cell_markdown(cell: Cell, number: int, page: str) -> list[str]:
    """The blocks that show one cell. The script for live cells finds it by its number."""
    if not cell.is_code:
        return [link(cell.source.replace("causalmetrics.whl", WHEEL), page)]
    blocks, source = [], cell.source
    if cell.exported:
        blocks, source = reference(source, page, shown="exports" in cell.directives)
        if "export" in cell.directives:
            return blocks
    outputs = [output_markdown(o, page) for o in cell.outputs if cell.shows("output")]
    if not cell.shows("echo"):
        return outputs
    if not cell.live:
        return [*blocks, fenced(source), *outputs]
    kind = ".source" if cell.exported else ".example"
    result = ["::: {.result}", *outputs, ":::"] if outputs else []
    return [*blocks, f":::: {{.live {kind} data-cell={number}}}", fenced(source), *result, "::::"]


def framed(page: str, blocks: list[str], **metadata: object) -> str:
    """A page's blocks, between its metadata and its scripts."""
    lines = [f"{key}: {json.dumps(value)}" for key, value in metadata.items()]
    script = f'<script type="module" src="{relative("assets/manual.js", page)}"></script>'
    return "\n\n".join(["\n".join(["---", *lines, "---"]), *blocks, raw(script)]) + "\n"


def actions(page: str, needs: Mapping[str, str]) -> str:
    """The links under the title. They also carry what the live cells must know of the page."""
    download = Path(page).with_suffix(".ipynb").name
    links = f'<a class="notebook" href="{download}" download>Download this notebook</a>'
    if example := playground_link(page):
        links = f'<a class="try" href="{example}">Open in the playground</a>{links}'
    data = f'data-module="{module_of(pages()[page])}" data-needs="{escape(json.dumps(needs))}"'
    return raw(f'<p class="page-actions" {data}>{links}</p>')


def page_markdown(page: str, needs: Mapping[str, str]) -> str:
    """The whole page, given what each of its cells lacks in a browser, if anything."""
    notebook = pages()[page]
    title, subtitle = heading(notebook)
    first, *rest = read_cells(notebook)
    cells = [replace(first, source=TITLE.sub("", first.source, count=1).strip()), *rest]
    has_source = any(cell.exported for cell in cells)
    blocks = [actions(page, needs)]
    for number, cell in enumerate(cells):
        shown = cell_markdown(cell, number, page) if cell.belongs_in("site") else []
        if shown and has_source and cell.only_imports:
            folded = raw('<details class="imports"><summary>Imports</summary>')
            shown = [folded, *shown, raw("</details>")]
        blocks += shown
    return framed(page, blocks, title=title, description=subtitle, sidebar=sidebar_of(page))
