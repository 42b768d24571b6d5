"""Arrow text: what it means, what it refuses, and that it survives a round trip."""

import pytest
import reference as ref
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import varied

from causalmetrics import DAG, CausalGraph, as_graph
from causalmetrics.graphs.errors import GraphError, ParseError

seeded_property = settings(derandomize=True, database=None, deadline=None, max_examples=200)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("", ""),
        ("A", "A"),
        ("A --> B <-- C, D", "A --> B, C --> B, D"),
        ("A --> B; C\nD\r\nE", "A --> B, C, D, E"),
        ("\n A --> B,\n\n\tC --> D;\n", "A --> B, C --> D"),
        ("A-->B<--C", "A --> B, C --> B"),
        ("A -> B <- C -- D", "A --> B, C --> B, C --- D"),
        ("A->B<-C--D", "A --> B, C --> B, C --- D"),
        ("A --> B + C", "A --> B, A --> C"),
        ("A + B --> C + D --> E", "A --> C --> E, A --> D --> E, B --> C, B --> D"),
        ("A --> B  # B --> C, D\n# E\nF", "A --> B, F"),
        ("A --> B, A --> B, B <-- A", "A --> B"),
        (
            "A o-> B <-o C o-o D o-- E --o F <-> G",
            "A o-> B, C o-> B, C o-o D o-- E, F o-- E, F <-> G",
        ),
        ("o --> p, q --> o", "q --> o --> p"),
        ("o o-o oo o-> foo", "o o-o oo o-> foo"),
        ("foo-->bar", "foo --> bar"),
        ("foo->oak", "foo --> oak"),
        ("A --o o", "o o-- A"),
        ("p44/42 --> X.1 --> 10", "p44/42 --> X.1 --> 10"),
        ("Größe --> 体重 --> वज़न", "Größe --> 体重 --> वज़न"),
    ],
)
def test_meaning(text, meaning):
    assert ref.Graph.of(CausalGraph(text)) == ref.Graph.parse("CausalGraph", meaning)


def test_quotes_keep_anything_as_one_name():
    graph = DAG('"blood pressure" --> "a, b; #c --> d + e"')
    assert graph.edges == (("blood pressure", "-->", "a, b; #c --> d + e"),)


@pytest.mark.parametrize(
    ("text", "line", "columns"),
    [
        ("A -->", 1, (3, 6)),
        ("--> B", 1, (1,)),
        ("A --> B\nC D", 2, (3,)),
        ("A --> B\r\n\r\nC ==> D", 3, (3,)),
        ("A --> --> B", 1, (7,)),
        ("A --> B +", 1, (9, 10)),
        ("A --> , B", 1, (3, 7)),
        ('# note\nA --> "B', 2, (7,)),
    ],
)
def test_bad_text_names_its_place(text, line, columns):
    """`columns` holds the fair places to point at: an unfinished edge, or what follows it."""
    with pytest.raises(ParseError) as refusal:
        DAG(text)
    error = refusal.value
    assert error.line == line
    assert error.column in columns
    assert f"line {line}, column {error.column}" in str(error).lower()


@pytest.mark.parametrize("kind", ref.CLASSES)
def test_round_trip_of_every_class(kind):
    for graph in (sample.build() for sample in varied(kind)):
        assert type(graph)(str(graph)) == graph


names = st.text(min_size=1, max_size=6) | st.text("o-<>+,;#\"'\\ \n", min_size=1, max_size=4)


@seeded_property
@given(st.lists(names, min_size=3, max_size=3, unique=True), st.sampled_from(["-->", "o-o", "--o"]))
def test_round_trip_of_any_names(nodes, mark):
    graph = CausalGraph([(nodes[0], mark, nodes[1])], nodes=nodes)
    assert CausalGraph(str(graph)) == graph


@seeded_property
@given(st.lists(st.sampled_from([*"ABo-<>+,;#\"'\\ \né\0", "-->", " o-o "])).map("".join))
def test_any_text_gives_a_graph_or_our_error(text):
    try:
        graph = CausalGraph(text)
    except GraphError:
        return
    assert CausalGraph(str(graph)) == graph


@pytest.mark.parametrize("name", ["a\x9bb", "a\u202eb", "a\u061cb", "a\x7f", 'é"\n', "\U000e0001"])
def test_a_code_that_does_not_print_is_escaped_and_reads_back(name):
    graph = CausalGraph([(name, "B")])
    assert str(graph).isprintable()
    assert CausalGraph(str(graph)) == graph


def test_a_joiner_is_part_of_a_name():
    assert str(CausalGraph(nodes=["می\u200cشود"])) == "می\u200cشود"


@pytest.mark.parametrize("dash", ["\u2013", "\u2014"])
@pytest.mark.parametrize("text", ["A --> B <-- C, D\nE --- F, G", "A -- B o-- C --o D", "A-->B"])
def test_the_dash_that_a_phone_makes_of_two_hyphens_is_read_as_those(text, dash):
    assert as_graph(text.replace("--", dash)) == as_graph(text)
    assert as_graph(f'"1990{dash}2000" {dash}> B').edges == ((f"1990{dash}2000", "-->", "B"),)
