"""GML, GraphML and JSON, as igraph, networkx and yEd write them."""

import json

import igraph
import networkx as nx
import pytest

from causalmetrics import DAG, DMG, MAG, PAG, PDAG, CausalGraph, GraphError, LaggedGraph, read_graph
from causalmetrics.io.files import parse_graph
from causalmetrics.io.writing import render_graph

WRITERS = {
    "g.gml": nx.write_gml,
    "g.graphml": nx.write_graphml,
    "edges.json": lambda g, path: path.write_text(json.dumps(nx.node_link_data(g, edges="edges"))),
    "links.json": lambda g, path: path.write_text(json.dumps(nx.node_link_data(g, edges="links"))),
    "adjacency.json": lambda g, path: path.write_text(json.dumps(nx.adjacency_data(g))),
}


@pytest.fixture(params=WRITERS)
def saved(request, tmp_path):
    """Save a networkx graph in each format, and read it."""

    def read(graph, **options):
        WRITERS[request.param](graph, path := tmp_path / request.param)
        assert parse_graph(path.read_bytes(), **options) == read_graph(path, **options)
        return read_graph(path, **options)

    return read


def test_names_directions_and_class(saved):
    assert saved(nx.DiGraph([("Âge", 'R&D "x"')])) == DAG([("Âge", 'R&D "x"')])
    assert saved(nx.Graph([("A", "B")])).edges == (("A", "---", "B"),)
    assert saved(nx.DiGraph([(1, 0)])) == DAG([(1, 0)])
    assert saved(nx.DiGraph([("A", "B")], graph_class="MAG")) == MAG("A --> B")
    marked = [("A", "B", {"edge_type": "-->"}), ("A", "B", {"edge_type": "<->"}), ("A", "B", {})]
    assert CausalGraph(saved(nx.MultiDiGraph(marked))) == CausalGraph("A --> B, A <-> B")


def test_opposite_arcs_go_by_their_weights_and_the_class(saved):
    def pair(there, back):
        return nx.DiGraph([("A", "B", {"weight": there}), ("B", "A", {"weight": back})])

    assert saved(pair(0.5, 0.5)).edges == (("A", "---", "B"),)
    assert saved(pair(0.5, 0.5), kind="dmg") == DMG("A --> B --> A")
    assert saved(pair(0.5, -0.2)).edges == DMG("A --> B --> A").edges
    assert saved(pair(0.5, -0.2), threshold=0.3) == DAG("A --> B")
    assert saved(nx.DiGraph([("A", "A"), ("A", "B")])) == DMG("A --> A --> B")


def test_flags_as_numbers(saved):
    graph = nx.DiGraph()
    for name, flag in {"yes": 1.0, "no": 0.0, "unknown": float("nan")}.items():
        graph.add_node(f"l_{name}", latent=flag)
        graph.add_node(f"o_{name}", observed=flag)
        graph.add_node(f"s_{name}", selected=flag)
    graph.add_node("clicked", selected=1.0, SUID=62)
    assert (saved(graph).latent, saved(graph).selected) == ({"l_yes", "o_no"}, {"s_yes"})


def test_a_lag_is_never_dropped(saved):
    graph = nx.DiGraph([("A", "B", {"lag": 2}), ("B", "C", {"lag": 0})])
    assert saved(graph) == LaggedGraph("A[t-2] --> B[t] --> C[t]")
    graph.add_edge("A", "C")
    with pytest.raises(GraphError, match="lag"):
        saved(graph)


@pytest.mark.parametrize("lags", [[1], [1, 2]])
def test_a_list_of_lags_in_gml(lags):
    text = "\n".join(nx.generate_gml(nx.DiGraph([("A", "B", {"time_lag": lags})])))
    assert parse_graph(text) == LaggedGraph(", ".join(f"A[t-{lag}] --> B[t]" for lag in lags))


@pytest.mark.parametrize("suffix", ["gml", "graphml", "dot"])
def test_igraphs_files(suffix, tmp_path):
    graph = igraph.Graph([(0, 1), (1, 0), (1, 2), (1, 2)], directed=True)
    graph["graph_class"] = "MAG"
    graph.vs["name"], graph.vs["label"] = ["A&B", "Âge", "C"], ["x", "x", "x"]
    graph.vs["latent"] = [None, 0.0, 1.0]
    graph.es["edge_type"] = ["<->", "<->", None, None]
    graph.write(str(path := tmp_path / f"g.{suffix}"))
    assert (read_graph(path), read_graph(path).latent) == (MAG('"A&B" <-> Âge --> C'), {"C"})


def test_igraph_and_networkx_read_our_files(tmp_path):
    g = PAG("A o-> C <-o B")
    (path := tmp_path / "g.graphml").write_bytes(render_graph(g, "graphml"))
    assert igraph.read(str(path)).es["edge_type"] == ["o->", "o->"]
    theirs = nx.node_link_graph(json.loads(render_graph(g, "json")), edges="edges")
    assert list(theirs.edges(data="edge_type")) == [("A", "C", "o->"), ("B", "C", "o->")]


def graphml(body, keys="", default='edgedefault="directed"'):
    spaces = 'xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="urn:y"'
    return f"<graphml {spaces}>{keys}<graph {default}>{body}</graph></graphml>"


def yed_node(id, label, inside=""):
    labels = f'<y:NodeLabel hasText="false"/><y:NodeLabel>{label}<y:LabelModel/></y:NodeLabel>'
    graph = inside and f'<graph edgedefault="directed">{inside}</graph>'
    return f'<node id="{id}"><data key="d"><y:ShapeNode>{labels}</y:ShapeNode></data>{graph}</node>'


def yed_edge(u, v, source="none", target="standard"):
    line = f'<y:PolyLineEdge><y:Arrows source="{source}" target="{target}"/></y:PolyLineEdge>'
    return f'<edge source="{u}" target="{v}"><data key="e">{line}</data></edge>'


def gml(*edges, head="", more=""):
    nodes = 'node [ id 0 label "A" ] node [ id 1 label "B" ]'
    listed = " ".join(f"edge [ source 0 target 1 {edge} ]" for edge in edges)
    return f"{head} graph [ directed 1 {nodes} {more} {listed} ]"


@pytest.mark.parametrize(
    ("source", "target", "mark"),
    [
        ("none", "standard", "-->"),
        ("delta", "none", "<--"),
        ("standard", "white_delta", "<->"),
        ("none", "none", "---"),
        ("transparent_circle", "plain", "o->"),
    ],
)
def test_yeds_arrows(source, target, mark):
    expected = CausalGraph(f"A {mark} B")
    text = graphml(yed_node("n0", "A") + yed_node("n1", "B") + yed_edge("n0", "n1", source, target))
    assert parse_graph(text, kind=CausalGraph) == expected
    shapes = {"sourceArrow": source, "targetArrow": target}
    drawn = " ".join(f'{end} "{shape}"' for end, shape in shapes.items() if shape != "none")
    text = gml(f'graphics [ fill "#000000" {drawn} ]', head='Creator "yFiles"')
    assert parse_graph(text, kind=CausalGraph) == expected


AB = '<node id="A"/><node id="B"/>'
GROUPED = yed_node("n0", "Group", yed_node("n0::n0", "A") + yed_node("n0::n1", "B"))
GROUPED += yed_node("n1", "C") + yed_edge("n0::n0", "n0::n1")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (graphml(AB + '<edge source="A" target="B" directed="false"/>'), "A --- B"),
        (graphml(AB + '<edge source="B" target="A" directed="true"/>', default=""), "B --> A"),
        (graphml(AB + '<edge id="e" source="A" target="B"/>' * 2), "A --> B"),
        (graphml(GROUPED + yed_edge("n0::n1", "n1")), "A --> B --> C"),
        (gml("", ""), "A --> B"),
        (gml("directed 0"), "A --- B"),
        (gml('graphics [ arrow "first" ]', 'graphics [ arrow "both" ]'), "A <-- B, A <-> B"),
        (gml("graphics [ width 2 ]", more='node [ id 2 label "G" isGroup 1 ]'), "A --> B"),
        (gml('comment "on\ntwo lines" # ]\n'), "A --> B"),
        (gml("directed 1").replace("directed 1", "", 1), "A --> B"),
        (
            '{"directed": true, "nodes": [{"Name": "A"}, {"name": null, "label": "B"}],'
            ' "links": [{"source": 1, "target": 0}]}',
            "B --> A",
        ),
    ],
)
def test_what_a_networkx_graph_cannot_hold(text, expected):
    assert parse_graph(text, kind=CausalGraph) == CausalGraph(expected)


def test_graphml_defaults():
    keys = '<key id="l" for="node" attr.name="latent"><default>true</default></key>'
    keys += '<key id="t" for="all" attr.name="edge_type"><default>---</default></key>'
    body = '<node id="A"/><node id="B"><data key="l">0</data></node><edge source="A" target="B"/>'
    g = parse_graph(graphml(body, keys), kind=PDAG)
    assert (g, g.latent) == (PDAG("A --- B"), {"A"})


def test_tuples_in_json():
    graph = nx.DiGraph([(("a", 1), ("b", 2))])
    assert parse_graph(json.dumps(nx.adjacency_data(graph))) == DAG([(("a", 1), ("b", 2))])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (graphml(GROUPED + yed_edge("n0", "n1")), "'Group', a group"),
        (graphml(AB + yed_edge("A", "B", target="diamond")), "'diamond'"),
        (graphml(AB + "<hyperedge/>"), "hyperedge"),
        (graphml(AB + "</graph><graph>"), "2 graphs"),
        (graphml(AB + AB), "duplicate"),
        (graphml(AB + '<edge source="A" target="B"/>', default=""), "edgedefault"),
        (graphml(AB + '<edge source="A"/>'), "no target"),
        (gml("") + gml(""), "2 graphs"),
        (gml("target 0"), "exactly one target"),
        (gml("", more="node [ id 0 ]"), "duplicate"),
        (gml("")[:-1], "its end"),
        ('{"nodes": [{"id": "A"}], "edges": []}', "directed"),
        ('{"directed": true, "nodes": [{"id": "A"}], "adjacency": []}', "each of 1"),
        ('{"directed": true, "nodes": [], "edges": [{"source": 1, "target": 2}]}', "ends at 1"),
        ('{"directed": true,\n "nodes": [}', "line 2.*not valid JSON"),
        ('{"shd": 3}', "no networkx graph, which is not read"),
        (json.dumps(nx.cytoscape_data(nx.DiGraph())), "Cytoscape's JSON, which is not read"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(text, cause):
    with pytest.raises(GraphError, match=cause):
        parse_graph(text)
