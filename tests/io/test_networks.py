"""Bayesian networks in the files of pyAgrum, pgmpy and Hugin, and files that we do not read."""

import bz2
import gzip
import io
import pickle
import re

import networkx as nx
import pyagrum
import pytest
from scipy.io import savemat

from causalmetrics import DAG, GraphError, read_graph
from causalmetrics.io.files import parse_graph

NETWORK, STRUCTURE = "A->B<-C;B->node_1;D", DAG("A --> B <-- C, B --> node_1, D")


@pytest.mark.parametrize("suffix", ["net", "bif"])
def test_pyagrums_files(suffix, tmp_path):
    pyagrum.saveBN(pyagrum.fastBN(NETWORK), str(path := tmp_path / f"g.{suffix}"))
    assert read_graph(path) == parse_graph(path.read_bytes(), "g.txt") == STRUCTURE


HUGIN = """% potential (B | C) { }
class Example
{
    inputs = ();
    discrete node A { label = "node X { 100% \\" }"; states = ("a" "b"); }
    continuous node B % a comment
    { }
    node C { }
    potential (B | A  % and a comment
                   C) { data = (normal (0, 1) normal (1, 1)); }
    potential (A |) { model_nodes = (); }
}
"""


def test_hugins_own_forms():
    assert parse_graph(HUGIN) == parse_graph(HUGIN, "g.net") == DAG("A --> B <-- C")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("node C", "decision C", "influence diagram, which is not read"),
        ("node C", "instance C : Other ()", "object-oriented.*which is not read"),
        ("(A |)", "(A C |)", "chain graph, which is not read"),
        ("(A |)", "(A | Z)", "'Z'"),
        ("(A |)", "(A", "expected a node or a potential"),
        ("node C { }", "node C { } node E { }", "'E'"),
        ("node C { }", "node C { } node C { }", "duplicate"),
        ("potential (A |)", '"potential (A |)', "cut short"),
        ("(); }\n}", "(", "cut short"),
    ],
)
def test_other_hugin_files_are_refused_by_name(old, new, cause):
    with pytest.raises(GraphError, match=cause):
        parse_graph(HUGIN.replace(old, new), "g.net")


def assert_named(data, names, title):
    for name in names:
        with pytest.raises(GraphError, match=f"this is .*{re.escape(title)}.*, which is not read"):
            parse_graph(data, name)


@pytest.mark.parametrize(
    ("suffix", "title"),
    [("bifxml", "XMLBIF"), ("xdsl", "GeNIe"), ("dsl", "GeNIe"), ("uai", "UAI")],
)
def test_pyagrums_other_formats_are_named(suffix, title, tmp_path):
    pyagrum.saveBN(pyagrum.fastBN(NETWORK), str(path := tmp_path / f"g.{suffix}"))
    assert_named(path.read_bytes(), [path.name, "g.xml", "g.txt", "g.bif"], title)


def written(write):
    write(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("data", "name", "title"),
    [
        (written(lambda file: nx.write_pajek(nx.path_graph(3), file)), "g.net", "Pajek"),
        (written(lambda file: nx.write_gexf(nx.path_graph(3), file)), "g.gexf", "GEXF"),
        (written(lambda file: savemat(file, {"G": [[0]]})), "g.mat", "MATLAB"),
        (pickle.dumps([[0, 1], [0, 0]]), "g.pkl", "pickle"),
        (gzip.compress(b"RDX3\nX\n\0\0"), "g.rda", ""),
        (bz2.compress(b"A --> B"), "g.txt.bz2", "compressed"),
        (b"graph TD\n  A --> B\n", "g.mmd", "Mermaid"),
        (b"<!DOCTYPE html>\n<html lang='en'>", "g.csv", "web page"),
        (b"version git-lfs/spec/v1\noid sha256:0\nsize 9\n", "g.npy", "LFS"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_known_files_are_named(data, name, title):
    assert_named(data, [name, "upload"], title)
