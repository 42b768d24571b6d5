"""DOT is read as Graphviz draws it, and dagitty as its own parser reads it."""

import json
import random
import shutil
import subprocess
import warnings

import igraph
import networkx as nx
import pytest

from causalmetrics import ADMG, DAG, DMG, PAG, CausalGraph, GraphError, as_graph, read_graph
from causalmetrics.io.files import parse_graph
from causalmetrics.io.writing import render_graph

needs_graphviz = pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")


def drawn_by_graphviz(texts):
    """The graph in each picture, from the shapes that `dot` puts at the ends of the edges."""

    def end(shapes, arrowhead):
        kinds = {shape["op"].lower() for shape in shapes}
        return "o" if "e" in kinds else arrowhead if "p" in kinds else "-"

    rest = subprocess.check_output(["dot", "-Tjson"], input="\n".join(texts), text=True)
    while rest := rest.lstrip():
        picture, length = json.JSONDecoder().raw_decode(rest)
        rest, objects = rest[length:], picture.get("objects", [])
        names = {one["_gvid"]: one["name"] for one in objects[picture["_subgraph_cnt"] :]}
        edges = [
            (
                names[edge["tail"]],
                f"{end(edge.get('_tdraw_', ()), '<')}-{end(edge.get('_hdraw_', ()), '>')}",
                names[edge["head"]],
            )
            for edge in picture.get("edges", ())
            if "_draw_" in edge
        ]
        yield CausalGraph(edges, names.values())


def random_dot(rng):
    arrow, ends = rng.choice(["->", "->", "--"]), ['""', "none", "normal", "odot", "vee", "empty"]
    values = {"dir": ['""', "both", "back", "none", "forward"], "arrowhead": ends}
    values |= {"arrowtail": ends, "style": ["invis", "dashed", '""'], "weight": ["0", "2"]}

    def attributes():
        keys = rng.sample(sorted(values), rng.randint(0, 3))
        return "[" + ", ".join(f"{key}={rng.choice(values[key])}" for key in keys) + "]"

    def group(depth):
        if depth > 1 or rng.random() < 0.75:
            return rng.choice("abcdefg")
        return rng.choice(["", "subgraph s", "subgraph t"]) + body(depth + 1)

    def body(depth):
        statements = [
            f"edge {attributes()}"
            if rng.random() < 0.25
            else f" {arrow} ".join(group(depth) for _ in range(rng.randint(1, 3))) + attributes()
            for _ in range(rng.randint(0, 2) if depth else 4)
        ]
        return "{" + "; ".join(statements) + "}"

    return rng.choice(["", "strict "]) + ("digraph " if arrow == "->" else "graph ") + body(0)


@needs_graphviz
def test_random_dot_is_read_as_graphviz_draws_it():
    rng = random.Random(0)
    texts = [random_dot(rng) for _ in range(300)]
    for text, drawn in zip(texts, drawn_by_graphviz(texts), strict=True):
        with warnings.catch_warnings(action="ignore"):
            assert parse_graph(text, kind=CausalGraph) == drawn, text


@needs_graphviz
def test_graphviz_draws_every_mark_that_we_write_and_we_read_what_it_rewrites():
    g = CausalGraph('A o-> "b c" <-> node --- D o-o E --o A --> A', latent=["D"], selected=["E"])
    ours = render_graph(g, "dot")
    assert list(drawn_by_graphviz([ours.decode()])) == [g]
    back = parse_graph(subprocess.check_output(["dot", "-Tdot"], input=ours))
    assert (back, back.latent, back.selected) == (g, {"D"}, {"E"})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('digraph { edge [dir=none]; A -> B [dir=""]; B -> C }', "A --> B --- C"),
        ("digraph { subgraph s { B; C } A -> subgraph s { } }", "A --> B + C"),
        ("digraph { subgraph s { edge [dir=none] } subgraph s { A -> B } }", "A --- B"),
        ("strict digraph { A -> B; A -> B [dir=none] }", "A --- B"),
        ("digraph { A -> B; A -> B [dir=none] }", "A --> B, A --- B"),
        ("digraph { A -> B [key=1]; A -> B [key=1, dir=both] }", "A <-> B"),
        ("digraph { A -> B [arrowhead=tee]; B -> C [arrowhead=dot] }", "A --> B --o C"),
        ('digraph { A -> B [edge_type="o->"]; C -> B [edge_type=bidirected] }', "A o-> B <-> C"),
        ('digraph { node [label="\\N"]; 0 [label=A]; 0 -> 7 }', "A --> 7"),
        ("digraph { A [name=x, label=y]; A -> B [weight=0] }", "A --> B"),
        ('digraph "a -> {" // c\n { A -> B }', "A --> B"),
    ],
)
def test_dot(text, expected):
    assert CausalGraph(as_graph(text)) == CausalGraph(expected)


def test_an_arrowtail_that_is_not_drawn_is_pointed_out():
    with pytest.warns(UserWarning, match="dir=both"):
        g = as_graph("digraph { A -> B [arrowtail=odot, arrowhead=normal] }")
    assert g == DAG("A --> B")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("digraph { IL-6 -> B }", "quotes"),
        ("digraph { A -> B [arrowhead=diamond] }", "'diamond'"),
        ("digraph { A -> B [dir=bth] }", "'bth'"),
        ("digraph { A -> B [lhead=cluster_0] }", "cluster"),
        ('digraph { A -> B [edge_type="o->", dir=both] }', "drawn as <->"),
        ("digraph { A -> B [edge_type=activates] }", "'activates' is no edge mark"),
        ("digraph { A -> B [lag=-2] }", "lag"),
        ("digraph { A [latent=maybe] }", "'maybe'"),
        ("digraph { node -> B }", "keyword"),
        ("dag { A [latent=false] }", "takes for latent"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(text, cause):
    with pytest.raises(GraphError, match=cause):
        as_graph(text)


@pytest.mark.parametrize("key", ["weight", "label", "importance"])
def test_a_threshold_cuts_the_weights_whatever_they_are_called(key):
    text = f'digraph {{ edge [penwidth=2] A -> B [{key}="-0.7"]; A -> C [{key}=2e-2] }}'
    assert as_graph(text, threshold=0.3) == DAG("A --> B, C")
    assert as_graph(text) == DAG("A --> B + C")


def test_weights_that_are_unclear_or_missing():
    text = "digraph { A -> B [beta=0.9, p=0.01] }"
    with pytest.raises(GraphError, match=r"'beta', 'p'.*weight="):
        as_graph(text, threshold=0.3)
    assert as_graph(text, threshold=0.3, weight="p") == DAG("A, B")
    with pytest.raises(GraphError, match="'B' to 'C' has no weight"):
        as_graph("digraph { A -> B [weight=1]; B -> C }", threshold=0.3)
    assert as_graph("digraph { A -> B }", threshold=0.3) == DAG("A --> B")


def test_the_dot_of_igraph_networkx_and_causal_learn(tmp_path):
    from causallearn.graph.GeneralGraph import GeneralGraph
    from causallearn.graph.GraphNode import GraphNode
    from causallearn.graph.NodeType import NodeType
    from causallearn.utils.GraphUtils import GraphUtils

    path = tmp_path / "g.dot"
    columns = {"name": ["a b", "U"], "label": ["first", "second"], "latent": [None, 1]}
    igraph.Graph([(1, 0)], directed=True, vertex_attrs=columns).write_dot(str(path))
    assert (read_graph(path), read_graph(path).latent) == (DAG('U --> "a b"'), {"U"})
    nx.nx_pydot.write_dot(
        nx.DiGraph([("A", "B", {"weight": 1e-7}), ("B", "C", {"weight": 1})]), path
    )
    assert read_graph(path, threshold=0.1) == DAG("A, B --> C")
    theirs = GeneralGraph(nodes := [GraphNode("L"), GraphNode("A")])
    nodes[0].set_node_type(NodeType.LATENT)
    theirs.add_directed_edge(*nodes)
    assert as_graph(GraphUtils.to_pydot(theirs).to_string()).latent == {"L"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("dag { a -> b [style=invis]; b -> c [dir=back, type=undirected] }", DAG("a --> b --> c")),
        ("dag { 1 [label=x]; 2 [label=y]; 1 -> 2 }", DAG("1 --> 2")),
        ("X -> {M Y} M -> Y", DAG("X --> M + Y, M --> Y")),
        ("X [exposure]\nX -> Y\nX <-> Z", ADMG("X --> Y, X <-> Z")),
        ("dag { a -> a -> b }", DMG("a --> a --> b")),
        ("a @-> b <-@ c", PAG("a o-> b <-o c")),
        ("dag { edge [e] edge -> subgraph }", DAG("edge --> subgraph")),
    ],
)
@pytest.mark.parametrize("name", ["g.dagitty", "g.txt"])
def test_dagitty(text, expected, name):
    assert parse_graph(text, name) == expected


def test_dagittys_flags_in_full_and_in_short():
    text = 'dag { a [l] b [u] c [unobserved] d [s] e [selected, pos="1,2"] f [e] g [o] h [a] }'
    for name in ("g.dagitty", "g.dot"):
        g = parse_graph(text, name)
        assert (g.latent, g.selected) == (set("abc"), set("de"))


def test_arrow_text_is_not_taken_for_dagitty():
    assert as_graph('"a -> {b}" -> c  # c [latent]').nodes == ("a -> {b}", "c")


def test_dagittys_first_format_is_named():
    with pytest.raises(GraphError, match="old adjacency list"):
        parse_graph("X E\nY O\n\nX Y\n", "g.dagitty")


@pytest.mark.parametrize("name", ["node", "graph", "a\nb", "a\\\\"])
def test_no_name_is_written_that_dagitty_cannot_read(name):
    with pytest.raises(GraphError, match="names"):
        render_graph(DAG([(name, "Z")]), "dagitty")
