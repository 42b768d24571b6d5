"""The package's own tests and every live cell, on the site's 32-bit Python."""

import json

from tools.website import fetch
from tools.website.cells import read_cells
from tools.website.contents import pages
from tools.website.trial import failing_cells, under_pyodide

CORE_TESTS = [
    "worked_examples",
    "aid",
    "conversions",
    "edge_metrics",
    "graph_classes",
    "graph_text",
    "graph_values",
    "queries",
    "separation_distance",
    "stacks",
]
RUN_PYTEST = """
import sys, pytest
assert sys.maxsize == 2**31 - 1
sys.path.insert(0, "/tests")
int(pytest.main(["-q", "-p", "no:cacheprovider", *arguments]))
"""


def test_the_worked_examples_and_the_core_properties_hold():
    tools = ["pytest", "hypothesis"]
    wheels = fetch.cached("test-wheels", tools, lambda folder: fetch.download(folder, *tools))
    files = [f"/tests/test_{name}.py" for name in CORE_TESTS]
    needs_a_process = ["-k", "not test_counting_loads_no_heavy_library"]
    summary = under_pyodide(RUN_PYTEST, files + needs_a_process, wheels).splitlines()[-1]
    assert "passed" in summary
    assert "skipped" not in summary


def test_seeded_estimates_are_those_of_a_64_bit_python():
    script = """
import json
from causalmetrics import load_example, sc_profile
pairs = [[load_example(name) for name in ("alarm", "alarm_pc")]]
pairs.append([load_example("hepar2"), type(pairs[0][0])(nodes=load_example("hepar2").nodes)])
estimates = [sc_profile(*pair, samples=2000, seed=1).values for pair in pairs]
"""
    here = {}
    exec(script, here)
    there = under_pyodide(f"{script}print(json.dumps(estimates))\n0", None)
    assert json.loads(there) == here["estimates"]


def test_every_live_cell_runs_but_for_a_few_that_lack_a_package():
    failures = [
        (output["kind"], f"{page}, cell {number}: {output['text']}")
        for page, cells in failing_cells(list(pages())).items()
        for number, output in cells.items()
    ]
    assert [place for kind, place in failures if kind == "error"] == []
    live = sum(cell.live for notebook in pages().values() for cell in read_cells(notebook))
    assert 0 < len(failures) < live / 5
