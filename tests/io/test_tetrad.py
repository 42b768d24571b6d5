"""Tetrad's text files, in the forms that its releases and causal-cmd have written."""

import pytest

from causalmetrics import DAG, CausalGraph, GraphError, as_graph
from causalmetrics.io.files import parse_graph
from causalmetrics.io.writing import render_graph

RULE = "=" * 80


def tetrad(*edges, nodes="A;B;C"):
    lines = "".join(f"{i}. {edge}\n" for i, edge in enumerate(edges, 1))
    return f"Graph Nodes:\n{nodes}\n\nGraph Edges:\n{lines}"


@pytest.mark.parametrize("nodes", ["A;(B);[C]", "A,(B),[C]", "A (B) [C] ", "A,(B);\n[C]"])
def test_node_lists(nodes):
    g = as_graph(tetrad("A --> B", nodes=nodes))
    assert (g, g.latent, g.selected) == (DAG("A --> B, C"), {"B"}, {"C"})


def test_causal_cmds_header_of_any_length():
    header = f"{RULE}\nFGES\n{RULE}\n" + "penalty: 2\n" * 2000 + f"{RULE}\n"
    text = header + tetrad("A --> B") + f"\n{RULE}\nEnd time: noon\n"
    assert parse_graph(text, "fges_out.txt") == DAG("A --> B, C")


@pytest.mark.parametrize(
    "lines",
    [
        ["A --> B nil:0.3 ta:0.7 at:0.0"],
        ["A --> B [no edge]:0.3000;[-->]:0.7000;", "A - C [no edge]:0.8000;[-->]:0.2000;"],
        ["A --> B [no edge]:0,3000;[A --> B]:0,7000;"],
        [
            "A --> B [A --> B dd nl]:0.7000;[no edge]:0.3000;[edge]:0.7000 dd nl",
            "A ... C [no edge]:0.8000;[A --> C]:0.2000;[edge]:0.2000",
        ],
    ],
)
def test_bootstrap_lines(lines):
    assert as_graph(tetrad(*lines)) == as_graph(tetrad(*lines), threshold=0.6) == DAG("A --> B, C")
    assert as_graph(tetrad(*lines), threshold=0.7) == DAG("A, B, C")


def test_what_follows_an_edge_must_be_known():
    with pytest.raises(GraphError, match="line 5: 'B --> C'"):
        as_graph(tetrad("A --> B --> C"))


@pytest.mark.parametrize("text", ["/knowledge\naddtemporal\n1 A B\n2 C\n", "addtemporal\n1 A B\n"])
def test_a_knowledge_file_is_named(text):
    with pytest.raises(GraphError, match="Tetrad knowledge file"):
        as_graph(text)


@pytest.mark.parametrize("name", ["a b", "a,b", "a;b", "a\tb", "(a)", "f(x)"])
def test_no_name_is_written_that_tetrad_cannot_read(name):
    with pytest.raises(GraphError, match="names"):
        render_graph(DAG([(name, "Z")], latent=["f(x)"] * (name == "f(x)")), "tetrad")


def test_such_names_in_files_of_our_first_release_still_open():
    ending = "\nGraph Attributes:\ngraph_class: CausalGraph\n"
    stored = tetrad("a b --> c,d", nodes="a b;c,d") + ending
    assert parse_graph(stored) == CausalGraph([("a b", "c,d")])
    assert parse_graph(tetrad(nodes="a b") + ending).nodes == ("a b",)
