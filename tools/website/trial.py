"""Try code on the site's own Python, in Node: above all the cells that readers can run."""

import ast
import json
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .cells import module_of, read_cells
from .contents import pages
from .settings import ROOT, STATIC
from .signatures import Definition, sessions, with_entries

RUN_CELLS = """
import json, sys
sys.path.insert(0, "/site/runtime")
from live_cells import Kernel

async def nothing_to_load(module):
    return False

failures = {}
for page, requests in arguments.items():
    kernel, failures[page] = Kernel(nothing_to_load), {}
    for cell, request in requests:
        for output in json.loads(await kernel.run(json.dumps(request))):
            if output["kind"] in ("error", "unavailable"):
                failures[page][cell] = output
print(json.dumps(failures))
0
"""


def under_pyodide(script: str, arguments: Any, *wheel_folders: Path) -> str:
    """What a script prints. It sees `arguments`, and its last expression is its exit status."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "script.py").write_text(script, encoding="utf-8")
        Path(folder, "arguments.json").write_text(json.dumps(arguments))
        command = ["node", STATIC / "node.mjs", ROOT, folder, *wheel_folders]
        done = subprocess.run(command, capture_output=True, text=True, timeout=1800)
    if done.returncode:
        raise RuntimeError(f"Under Pyodide:\n{done.stdout}{done.stderr}")
    return done.stdout


def requests(page: str) -> Iterator[tuple[int | str, dict[str, object]]]:
    """What a click on each Run button asks for. A cell goes by number, a `>>>` example by text."""
    notebook, sources = pages()[page], []
    for number, cell in enumerate(read_cells(notebook)):
        if cell.is_code and cell.shows("eval"):
            sources.append(cell.source)
        if cell.live:
            yield number, {"cells": list(sources)}
        if cell.exported and not cell.hidden:
            nodes = with_entries(cell.source, page, shown=cell.live)
            inner = [n for node in nodes for n in ast.walk(node) if isinstance(n, Definition)]
            for text in (text for n in inner for text in sessions(ast.get_docstring(n) or "")):
                yield text, {"module": module_of(notebook), "session": text, "stored": text}


def failing_cells(wanted: list[str]) -> dict[str, dict[str, dict[str, str]]]:
    """For each page, the last output of each live cell that does not run."""
    asked = {page: list(requests(page)) for page in wanted}
    return json.loads(under_pyodide(RUN_CELLS, asked).splitlines()[-1])
