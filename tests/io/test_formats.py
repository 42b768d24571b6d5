"""Each file format: samples in other tools' styles, round trips, and refusals."""

import gzip
import io

import networkx as nx
import numpy as np
import pytest
from scipy import sparse
from scipy.io import mmread, mmwrite
from test_format_contract import GRAPHS

from causalmetrics import (
    ADMG,
    CPDAG,
    DAG,
    DMG,
    MAG,
    PAG,
    PDAG,
    CausalGraph,
    GraphError,
    as_graph,
    load_example,
    read_graph,
    to_matrix,
    write_graph,
)
from causalmetrics.graphs.errors import ParseError
from causalmetrics.io.examples import example_names
from causalmetrics.io.files import parse_graph
from causalmetrics.io.writing import render_graph


@pytest.mark.parametrize("format", ["csv", "tsv", "table", "xlsx", "mtx", "npy"])
@pytest.mark.parametrize(
    "convention", [None, "column-to-row", "gadjid", "causal-learn", "pcalg-pag"]
)
def test_matrix_formats_keep_what_their_convention_holds(format, convention):
    for g in GRAPHS:
        doubled = len({frozenset(edge[::2]) for edge in g.edges}) < len(g.edges)
        simple = g.columns.keys() <= {"-->", "---"}
        fits = simple or convention in ("causal-learn", "pcalg-pag")
        feedback = g == DMG("A --> B --> A") and convention in (None, "column-to-row")
        doubled &= not feedback and (type(g), convention) != (ADMG, "causal-learn")
        if not fits or doubled:
            with pytest.raises(GraphError, match="cannot hold"):
                render_graph(g, format, convention=convention)
            continue
        order = g.nodes[::-1]
        data = render_graph(g, format, convention=convention, nodes=order)
        options = {"convention": convention, "kind": type(g)} if format != "mtx" else {}
        assert (
            parse_graph(data, f"g.{format}", nodes=order if format == "npy" else None, **options)
            == g
        )


@pytest.mark.parametrize("format", ["csv", "tsv", "table", "xlsx"])
def test_edge_lists_keep_every_mark_but_no_isolated_node(format):
    for g in GRAPHS:
        if set(g.nodes) > {end for edge in g.edges for end in edge[::2]}:
            with pytest.raises(GraphError, match="isolated"):
                render_graph(g, format, edge_list=True)
        else:
            data = render_graph(g, format, edge_list=True)
            assert parse_graph(data, f"g.{format}", kind=type(g)) == g


def test_model_strings_hold_only_dags():
    for g in GRAPHS:
        if g.columns.keys() <= {"-->"} and ("B", "-->", "A") not in g.edges:
            assert parse_graph(render_graph(g, "bnlearn")) == DAG(g)
        else:
            with pytest.raises(GraphError, match="only a DAG"):
                render_graph(g, "bnlearn")


def test_latent_nodes_and_names_are_not_lost_in_silence():
    with pytest.raises(ValueError, match="latent"):
        render_graph(DAG("L --> A", latent=["L"]), "csv")
    with pytest.warns(UserWarning, match="no names"):
        render_graph(DAG("A --> B"), "npy")


def test_files_of_format_version_1_still_open():
    stored = (
        '# causalmetrics {"version": 1, "class": "MAG", "latent": ["L"], "integers": ["7"]}\n'
        '7 --> "a b"\nL\n'
    )
    g = parse_graph(stored)
    assert (g, g.latent) == (MAG([(7, "a b")], ["L"]), {"L"})
    market = (
        "%%MatrixMarket matrix coordinate integer general\n"
        '% causalmetrics {"version": 1, "class": "CPDAG", "convention": "gadjid", '
        '"names": ["B", "A"]}\n2 2 1\n1 2 2\n'
    )
    assert parse_graph(market) == CPDAG("A --- B")
    with pytest.raises(GraphError, match="version 2"):
        parse_graph(stored.replace('"version": 1', '"version": 2'))


TETRAD = """Graph Nodes:
A,B,(L),[S]

Graph Edges:
1. A o-> B dd nl
2. B <-- L [B <-- L]:0.4500;[no edge]:0.5500;

3. A --> S
4. S --> A

Graph Attributes:
Score: -1.5

Ambiguous triples (i.e. list of triples for which there is ambiguous data):
<A, B, L>
"""
BIF = """// variable Old { }
network "two coins" { property "probability ( X | Y )"; }
variable A { type discrete [ 2 ] { <5, 5+ }; }
variable B { type discrete [ 2 ] { yes, no }; }
variable C { type discrete [ 2 ] { yes, no }; }
probability ( A ) { table 0.5, 0.5; }
probability ( B ) { table 0.5, 0.5; }
probability ( C | A, B ) { (<5, yes) 0.1, 0.9; }
"""
GRAPHML = """<?xml version="1.0"?><graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="n" for="node" attr.name="name" attr.type="string"/>
<key id="t" for="edge" attr.name="edge_type" attr.type="string"/>
<graph edgedefault="directed">
<node id="n0"><data key="n">A</data></node><node id="n1"><data key="n">B</data></node>
<edge source="n1" target="n0"><data key="t">o-&gt;</data></edge></graph></graphml>"""


@pytest.mark.parametrize(
    ("text", "edges", "latent"),
    [
        (TETRAD, "A o-> B <-- L, A --> S --> A", "L"),
        ("Graph Nodes:\nA;B\n\nGraph Edges:\n", "A, B", ""),
        (BIF, "A --> C <-- B", ""),
        ('[1] "[A][B][C|A:B]"', "A --> C <-- B", ""),
        ('dag {\nbb="0,0,1,1"\nU [latent,pos="1,2"]\nx -> {y z} <- U }', "x + U --> y + z", "U"),
        ('pag { a @-> b; b <-@ "c d" ; a @-@ e --@ f }', 'a + "c d" o-> b, a o-o e --o f', ""),
        ("dag { node -> edge <-> subgraph }", "node --> edge <-> subgraph", ""),
        ('graph { edge [dir=none] "A" -- "B" ; }', "A --- B", ""),
        (
            "digraph { A -> B [dir=none]; B -> C [dir=back]; C -> D [dir=both] }",
            "A --- B <-- C <-> D",
            "",
        ),
        ("digraph { A -> B [dir=both, arrowtail=odot, arrowhead=odot] }", "A o-o B", ""),
        ("digraph { { edge [dir=none] A -> B } B -> C }", "A --- B --> C", ""),
        ("digraph { A -> B; B -> A; A -> C [style=invis] }", "A --> B --> A, C", ""),
        ('/* c */ strict digraph "G" { A:e, B -> subgraph s { C } // D\n }', "A + B --> C", ""),
        ('digraph { A [label=<<b>x</b>>]; "B" + "C" -> A; U [observed="no"] }', "BC --> A, U", "U"),
        (
            'graph [ directed 1 node [ id "A" ] node [ id "B" ] edge [ source "B" target "A" ] ]',
            "B --> A",
            "",
        ),
        (GRAPHML, "B o-> A", ""),
    ],
)
def test_other_tools_files(text, edges, latent):
    for data in (text.encode(), b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode()):
        g = parse_graph(data, "g.txt")
        assert (CausalGraph(g), g.latent) == (CausalGraph(edges), set(latent))
    assert parse_graph(gzip.compress(text.encode()), "g.gz") == as_graph(text) == g


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Graph Nodes:\nA;B\n\nGraph Edges:\n1. A --> C\n", "line 5.*'C'"),
        ("Graph Nodes:\nA;B\n\nGraph Edges:\n1. A => B\n", "line 5.*expected an edge"),
        ("Graph Nodes:\nA;A\n\nGraph Edges:\n", "duplicate"),
        ("Graph Nodes:\nA;B\n", "Graph Edges"),
        (TETRAD + TETRAD, "second graph"),
        (BIF[: BIF.index("probability ( C")], "'C'"),
        ("[A][B|C]", "'C'"),
        ("[A][A]", "duplicate"),
        ("[A][B|A", "expected"),
        ("digraph { A -> B } digraph { }", "nothing after"),
        ("digraph { A -> B", "expected '}'"),
        ("digraph { 0 [label=A]; 1 [label=A] }", "duplicate"),
        ("graph [ node [ id 0 ] edge [ source 0 target 1 ] ]", "1', which is not among the nodes"),
        (GRAPHML[:-9], "GraphML"),
        ('<?xml version="1.0"?><!DOCTYPE g [<!ENTITY a "b">]><graphml/>', "entities"),
        ("%%MatrixMarket matrix coordinate pattern general\n2 2 2\n1 2\n", "promises 2"),
        ("%%MatrixMarket matrix coordinate pattern general\n2 2 1\n0 1\n", "1 to 2"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 2\n1 2 1\n1 2 1\n", "twice"),
        ("%%MatrixMarket matrix coordinate integer general\n2 2 1\n1 2 2\n", "convention"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(GraphError, match=cause):
        parse_graph(text)


def test_an_error_names_the_file_and_keeps_its_place(tmp_path):
    path = tmp_path / "bad.dot"
    path.write_text("digraph {\n  A -> ;\n}")
    with pytest.raises(ParseError, match=r"bad\.dot: line 2, column 8") as caught:
        as_graph(path)
    assert (caught.value.line, caught.value.column) == (2, 8)
    with pytest.raises(FileNotFoundError):
        read_graph(tmp_path / "missing.txt")
    with pytest.raises(GraphError, match="only be read"):
        write_graph(DAG("A"), tmp_path / "g.bif")
    with pytest.raises(GraphError, match="format="):
        write_graph(DAG("A"), tmp_path / "g.png")


def test_a_pickle_is_never_opened(tmp_path):
    class Trap:
        def __reduce__(self):
            return (tmp_path / "sprung").touch, ()

    np.save(tmp_path / "g.npy", np.array([[Trap()]], object))
    with pytest.raises(GraphError, match="pickles"):
        read_graph(tmp_path / "g.npy")
    assert not (tmp_path / "sprung").exists()


@pytest.mark.parametrize("layout", [np.array, sparse.coo_array])
@pytest.mark.parametrize("text", ["0 --> 1 <-- 2 --> 3", "0 --- 3 --- 1, 2"])
def test_matrix_market_agrees_with_scipy(layout, text):
    matrix, buffer = to_matrix(as_graph(text)).astype(int), io.BytesIO()
    mmwrite(buffer, layout(matrix))
    assert parse_graph(buffer.getvalue()) == as_graph(matrix)
    ours = io.BytesIO(render_graph(as_graph(text), "mtx"))
    assert (mmread(ours).toarray() == matrix).all()


def test_networkx_files_are_read(tmp_path):
    graph = nx.DiGraph([("Âge", "B"), ("B", "C"), ("C", "B")])
    for suffix, write in (("gml", nx.write_gml), ("graphml", nx.write_graphml)):
        write(graph, tmp_path / f"g.{suffix}")
        assert read_graph(tmp_path / f"g.{suffix}") == PDAG("Âge --> B --- C")


def test_causal_learn_reads_our_tetrad_text_and_we_read_its_text_and_dot(tmp_path):
    from causallearn.utils.GraphUtils import GraphUtils
    from causallearn.utils.TXT2GeneralGraph import txt2generalgraph

    g = PAG("A o-> C <-o B, C --> D, E o-o F")
    write_graph(g, tmp_path / "g.txt", format="tetrad")
    theirs = txt2generalgraph(str(tmp_path / "g.txt"))
    assert as_graph(theirs) == as_graph(str(theirs)) == g
    assert as_graph(GraphUtils.to_pydot(theirs).to_string()) == g


def test_pydot_reads_our_dot():
    import pydot

    (theirs,) = pydot.graph_from_dot_data(render_graph(MAG('"a b" <-> C'), "dot").decode())
    (edge,) = theirs.get_edges()
    assert (edge.get_source(), edge.get_destination(), edge.get("dir")) == ('"C"', '"a b"', "both")


def test_examples():
    assert all(load_example(name).edges for name in example_names())
    with pytest.raises(GraphError, match="'alarm'"):
        load_example("../alarm")
