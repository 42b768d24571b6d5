"""The package's shape: who imports whom, what an import costs, and what is documented."""

import ast
import inspect
import re
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import causalmetrics
from causalmetrics.graphs.convert.levels import LEVELS
from causalmetrics.io.examples import example_names
from causalmetrics.io.formats.catalog import FORMATS
from causalmetrics.io.options import READING_OPTIONS
from causalmetrics.reports.explain import explained_keys

PACKAGE = Path(causalmetrics.__file__).parent
FOLDERS = "engine", "graphs", "io", "drawing", "metrics", "reports", "studies", "playground", "cli"
LAYERS = {folder: place for place, folder in enumerate(FOLDERS)}
HEAVY = {"joblib", "networkx", "numpy", "oxidd", "pandas", "panel", "scipy", "tqdm"}
FOR_DEVELOPERS = {
    "causallearn",
    "fastcore",
    "gadjid",
    "nbdev",
    "pgmpy",
    "sep_distances",
    "tigramite",
}
MODULES = sorted(path.relative_to(PACKAGE) for path in PACKAGE.glob("*/**/*.py"))


def imports(module):
    """The dotted names that a module imports, at any depth."""
    package = ".".join([PACKAGE.name, *module.parent.parts])
    for node in ast.walk(ast.parse((PACKAGE / module).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{source}.{alias.name}" for alias in node.names)


def reaches_up(module, name):
    top, folder, *_ = [*name.split("."), ""]
    if top != PACKAGE.name or folder in ("", "__version__"):  # the bare package is lazy
        return False
    return LAYERS.get(folder, max(LAYERS.values())) > LAYERS[module.parts[0]]


def test_every_folder_is_a_layer():
    assert {module.parts[0] for module in MODULES} <= set(LAYERS)


def test_no_layer_imports_from_a_later_one():
    assert [(str(m), name) for m in MODULES for name in imports(m) if reaches_up(m, name)] == []


def dotted(module):
    return ".".join([PACKAGE.name, *module.with_suffix("").parts]).removesuffix(".__init__")


def modules_named_in(module):
    """What a module imports, late or through a top-level name, or names in a string to import."""
    known = set(map(dotted, MODULES))
    for name in imports(module):
        if (public := name.removeprefix(f"{PACKAGE.name}.")) in causalmetrics.__all__:
            name = getattr(causalmetrics, public).__module__
        yield from known & {name, name.rpartition(".")[0]}
    for node in ast.walk(ast.parse((PACKAGE / module).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Constant) and node.value in known:
            yield node.value


def test_no_modules_import_each_other_in_a_circle():
    uses = {dotted(m): set(modules_named_in(m)) - {dotted(m)} for m in MODULES}
    assert "causalmetrics.reports.page" in uses["causalmetrics.reports.report"]  # a late import
    TopologicalSorter(uses).prepare()


def test_every_refusal_is_a_graph_error():
    bare = [
        f"{module}:{node.lineno}"
        for module in MODULES
        for node in ast.walk(ast.parse((PACKAGE / module).read_text(encoding="utf-8")))
        if isinstance(node, ast.Raise)
        and isinstance(node.exc, ast.Call)
        and ast.unparse(node.exc.func) in ("ValueError", "TypeError")
    ]
    assert bare == []


def test_no_peer_or_notebook_tool_is_imported():
    assert {name.split(".")[0] for m in MODULES for name in imports(m)} & FOR_DEVELOPERS == set()


@pytest.mark.parametrize(
    "code",
    [
        "import causalmetrics",
        "from causalmetrics import DAG, aid, separation_distance, shd\n"
        "pair = DAG('A --> B --> C'), DAG('A --> B <-- C')\n"
        "aid(*pair), separation_distance(*pair), shd(*pair)",
    ],
    ids=["import", "small scores"],
)
def test_no_heavy_library_loads(code):
    script = f"{code}\nimport sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert HEAVY & set(loaded) == set()


@pytest.mark.parametrize("name", causalmetrics.__all__)
def test_every_public_name_shows_an_example(name):
    assert ">>> " in (getattr(causalmetrics, name).__doc__ or "")


@pytest.mark.parametrize("name", causalmetrics.__all__)
def test_the_help_of_every_public_function_explains_every_argument(name):
    public = getattr(causalmetrics, name)
    if inspect.isfunction(public):
        section = inspect.getdoc(public).partition("Parameters\n----------\n")[2]
        entries = re.findall(r"^([\w*, ]+?)(?: : .*)?\n    \S", section, re.MULTILINE)
        explained = {word for entry in entries for word in re.findall(r"\w+", entry)}
        assert set(inspect.signature(public).parameters) <= explained


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("read_graph", FORMATS),
        ("write_graph", [name for name, format in FORMATS.items() if format.write]),
        ("as_graph", READING_OPTIONS["convention"].choices),
        ("compare", LEVELS),
        ("explain", explained_keys()),
        ("load_example", example_names()),
    ],
)
def test_the_help_names_every_value_that_is_listed_elsewhere(name, values):
    help = getattr(causalmetrics, name).__doc__
    assert [value for value in values if f'"{value}"' not in help] == []


@pytest.mark.parametrize("name", ["to_matrix", "to_networkx", "to_pandas", "dag_to_cpdag"])
def test_conversions_take_text(name):
    convert, text = getattr(causalmetrics, name), "A --> B <-- C"
    back = causalmetrics.as_graph(convert(text), nodes=list("ABC"))
    assert back.edges == (("A", "-->", "B"), ("C", "-->", "B"))


def test_no_two_notebooks_of_a_folder_have_the_same_number():
    notebooks = (Path(__file__).parents[1] / "nbs").rglob("[0-9][0-9]_*.ipynb")
    numbers = Counter((path.parent, path.name[:2]) for path in notebooks)
    assert numbers
    assert [place for place, count in numbers.items() if count > 1] == []
