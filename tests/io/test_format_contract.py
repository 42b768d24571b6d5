"""What every file format must do. A format is tested here by being listed."""

import random
import subprocess
import sys
import warnings
from pathlib import Path

import pytest

from causalmetrics import (
    ADMG,
    AG,
    CPDAG,
    DAG,
    DMG,
    MAG,
    MPDAG,
    PAG,
    PDAG,
    CausalGraph,
    GraphError,
    LaggedGraph,
    read_graph,
    write_graph,
)
from causalmetrics.graphs.classes import KINDS
from causalmetrics.io.files import parse_graph
from causalmetrics.io.formats.catalog import FORMATS, suffix_format
from causalmetrics.io.formats.record import FEATURES
from causalmetrics.io.formats.unread import UNREAD
from causalmetrics.io.writing import render_graph

WRITTEN = [format for format in FORMATS.values() if format.write]
every_format = pytest.mark.parametrize("format", FORMATS.values(), ids=lambda one: one.name)
every_writer = pytest.mark.parametrize("format", WRITTEN, ids=lambda one: one.name)

GRAPHS = [
    DAG("A --> C <-- B, D"),
    DAG("A, B"),
    DAG([(0, 10), (2, 10)], range(11)),
    PDAG("A --> B --- C"),
    MPDAG("A --> B, C --- D"),
    CPDAG("A --> C <-- B"),
    ADMG("A --> B, A <-> B"),
    DMG("A --> B --> C --> A <-> D"),
    DMG("A --> B --> A"),
    DMG("A --> B"),
    AG("A --- B --> C <-> D"),
    MAG("A --> B --> C"),
    PAG("A o-> C <-o B, C --> D, E o-o F"),
    PAG("A --- B --- C --- D --- A, E o-- A"),
    CausalGraph("A --> B --> A, A o-o B", aimed_at=CPDAG),
    CausalGraph("A --> B --> A"),
    CausalGraph("A --> B"),
]
LAGGED = LaggedGraph("X[t-1] --> X[t] --- Y[t], X[t-2] --> Y[t], Z[t]")
# For each feature: a graph that has it, and the word by which a refusal names it.
HAVING = {
    "marks": (CausalGraph("A o-> B --> A <-> C --- B"), "hold"),
    "isolated": (DAG("A --> B, C"), "isolated"),
    "latent": (DAG("A <-- L --> B", latent=["L"]), "latent"),
    "selected": (DAG("A --> S <-- B", selected=["S"]), "selected"),
    "self-loops": (DMG("A --> A --> B --> C --> B"), "loop|cycle"),
}
# A format that is only read brings a file of A --> B.
SAMPLES = {
    "bif": b"network n {}\nvariable A {}\nvariable B {}\nprobability (A) {}\n"
    b"probability (B | A) {}\n",
    "net": b'net {}\nnode A { label = "a"; }\nnode B {}\npotential (B | A) { data = (1 0); }\n',
}


def there_and_back(g, format, **options):
    data = render_graph(g, format.name, nodes=g.nodes)
    nodes = None if "names" in format.holds else g.nodes
    return parse_graph(data, f"g{format.suffixes[0]}", nodes=nodes, **options)


def sample(format):
    if format.write is None:
        return SAMPLES[format.name]
    return render_graph(DAG("A --> B"), format.name, nodes=["A", "B"])


def test_the_graphs_here_are_of_every_class():
    assert {type(g) for g in [*GRAPHS, LAGGED]} == set(KINDS.values())


@every_format
def test_a_format_is_known_by_its_suffixes_and_by_its_looks(format):
    assert set(format.holds) <= set(FEATURES)
    for suffix in format.suffixes:
        assert suffix_format(f"G{suffix.upper()}.gz") is format
        assert not any(suffix in kind.suffixes.split() for kind in UNREAD)
    for name in [f"g{suffix}" for suffix in format.suffixes] + [""] * bool(format.announces):
        assert parse_graph(sample(format), name, nodes=["A", "B"]) == DAG("A --> B")
    assert f'"{format.name}"' in read_graph.__doc__
    assert (f'"{format.name}"' in write_graph.__doc__) == bool(format.write)


@every_writer
@pytest.mark.parametrize("g", [*GRAPHS, LAGGED], ids=repr)
def test_every_class_comes_back_or_is_refused(format, g):
    try:
        back = there_and_back(g, format, kind=None if "class" in format.holds else type(g))
    except GraphError as error:
        assert "marks" not in format.holds and type(g) is not DAG
        assert "hold" in error.reason and "names" not in error.reason
    else:
        assert back == g
        assert "class" not in format.holds or back.aimed_at == g.aimed_at


@every_writer
@pytest.mark.parametrize("feature", HAVING)
def test_a_record_is_right_about_what_it_holds(format, feature):
    g, word = HAVING[feature]
    if feature in format.holds:
        back = there_and_back(g, format)
        assert (back, back.latent, back.selected) == (g, g.latent, g.selected)
    else:
        with pytest.raises(GraphError, match=word):
            there_and_back(g, format)


COMMON = ["NA", "007", "p44/42", "Âge", "o", "IL-6", "X.1"]
AWKWARD = ['a"b', "a;b", "a,b", "a:b", "(a)", "[a]", " a", "a\nb", "a\\", "<b>&", "", "# a"]
AWKWARD += ["a b", "node", "graph", "a\\nb", "&amp;", "a\x01", "\ud800", "a -> b", "```", "%41"]


@every_writer
def test_an_awkward_name_survives_or_the_old_file_does(format, tmp_path):
    path = tmp_path / f"g{format.suffixes[0]}"
    for name in COMMON + AWKWARD:
        g = DAG([(name, "Z")])
        path.write_bytes(b"old")
        try:
            write_graph(g, path, nodes=g.nodes)
        except GraphError as error:
            assert name in AWKWARD, error
            assert repr(name) in error.reason
            assert path.read_bytes() == b"old"
        else:
            assert read_graph(path, nodes=None if "names" in format.holds else g.nodes) == g


PIECES = [
    *"\n\n\t  ,;:|[]{}()<>\"'\\#%=+-@/*.0129ABo",
    *("-->", "<-", "--", "o-o", "<->", "from", "to", "weight", "NA", "1e999", "\u00b2", "\u0663"),
    *("graph", "node", "edge", "label", "id", "subgraph", "variable", "Graph Edges:", "null", "\0"),
]


def seeds(format):
    found, pag = [sample(format)], PAG([(0, "o->", 1), (2, "o->", 1)])
    if "marks" in format.holds:
        found.append(render_graph(PAG(pag, latent=[0]), format.name))
    if "edge_list" in format.layout:
        found.append(render_graph(pag, format.name, edge_list=True))
    return found


@every_format
def test_any_bytes_give_a_graph_or_our_own_error(format):
    rng, files, outcomes = random.Random(format.name), seeds(format), set()
    for _ in range(60 if files[0].startswith(b"PK") else 600):
        data = rng.choice(files) if rng.random() < 0.9 else rng.randbytes(rng.randint(0, 40))
        for _ in range(rng.randint(0, 4)):
            start = rng.randint(0, len(data))
            insert = "".join(rng.choices(PIECES, k=rng.choice([0, 1, 1, 2, 12]))).encode()
            data = data[:start] + insert + data[start + rng.choice([0, 0, 1, 3, 20]) :]
        try:
            with warnings.catch_warnings(action="ignore"):
                graph = parse_graph(data, format=rng.choice([format.name, format.name, None]))
        except GraphError:
            outcomes.add("refused")
        else:
            assert CausalGraph(graph.edges, graph.nodes).columns == graph.columns, data
            outcomes.add("read")
    assert outcomes == {"read", "refused"}


def test_the_records_load_no_heavy_library():
    script = "import sys, causalmetrics as c; c.as_graph('A --> B'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "causalmetrics.io.formats.catalog" in loaded
    assert not {"numpy", "networkx", "openpyxl"} & set(loaded)


@every_format
def test_the_guide_lists_every_format_with_its_suffixes(format):
    guide = (Path(__file__).parents[2] / "nbs/guides/21_files.ipynb").read_text(encoding="utf-8")
    (row,) = (line for line in guide.splitlines() if f'| `\\"{format.name}\\"`' in line)
    assert all(f"`{suffix}`" in row for suffix in format.suffixes)
    assert ("read only" in row) == (format.write is None)
    assert ("| yes |" in row) == ({"class", "latent", "selected"} <= set(format.holds))
