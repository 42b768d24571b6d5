"""README.md, written from nbs/index.ipynb. With --check, fail if it is out of step."""

import re
import sys

from .cells import read_cells
from .contents import NOTEBOOKS, page_of, pages
from .notebooks import output_text
from .settings import ROOT
from .signatures import fenced

NOTICE = "<!-- Written by ./dev readme from nbs/index.ipynb. Edit that notebook. -->"


def repository_path(match: re.Match[str]) -> str:
    """What a link of the home page points at in the repository."""
    return pages().get(page_of(match[0]), NOTEBOOKS / match[0]).relative_to(ROOT).as_posix()


def readme() -> str:
    """The home page as GitHub's Markdown, with plain-text outputs."""
    blocks = [NOTICE]
    for cell in read_cells(NOTEBOOKS / "index.ipynb"):
        if not cell.belongs_in("readme"):
            continue
        if not cell.is_code:
            blocks.append(re.sub(r"(?<=\]\()[^#:)\s]+(?=[#)])", repository_path, cell.source))
            continue
        if cell.shows("echo"):
            blocks.append(fenced(cell.source))
        for output in cell.outputs if cell.shows("output") else []:
            markdown = output.get("data", {}).get("text/markdown")
            blocks.append(markdown or fenced(output_text(output), "text"))
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    target = ROOT / "README.md"
    if sys.argv[1:] != ["--check"]:
        target.write_text(readme(), encoding="utf-8")
    elif target.read_text(encoding="utf-8") != readme():
        raise SystemExit("README.md is out of step with nbs/index.ipynb: run ./dev readme")
