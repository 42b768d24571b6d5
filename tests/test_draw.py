"""Pictures, checked on the geometry of the SVG itself."""

import itertools
import os
import random
import re
import subprocess
import sys
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest

from causalmetrics import ADMG, DAG, CausalGraph, compare, draw, explain, load_example
from causalmetrics.drawing.layout.layers import assign_rows
from causalmetrics.graphs.errors import NodeError

SVG = "{http://www.w3.org/2000/svg}"
MARKS = ["-->", "-->", "-->", "<->", "---", "o->", "o-o", "o--"]


def groups(svg, kind):
    found = ElementTree.fromstring(svg).iter(f"{SVG}g")
    return [g for g in found if g.get("class", "").split()[:1] == [kind]]


def title(group):
    return group.find(f"{SVG}title").text


def classes(svg, kind):
    return {title(g).split(" (")[0]: g.get("class").split()[1:] for g in groups(svg, kind)}


def boxes(svg):
    found = {}
    for node in groups(svg, "node"):
        x, y, w, h = (float(node.find(f"{SVG}rect").get(k)) for k in ("x", "y", "width", "height"))
        found[title(node)] = (x, y, x + w, y + h)
    return found


def numbers(text):
    return np.array(re.findall(r"-?[\d.]+", text), float).reshape(-1, 2)


def points(edge):
    """Points a pixel or so apart along an edge."""
    curve, pieces = numbers(edge.find(f"{SVG}path").get("d")), []
    for i in range(0, len(curve) - 1, 3):
        a, b, c, d = curve[i : i + 4]
        t = np.linspace(0, 1, 9 + int(np.hypot(*(d - a))))[:, None]
        pieces.append((1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d)
    return np.concatenate(pieces)


def gap(line, box):
    """The distance from each point to a box."""
    return np.hypot(*np.maximum(np.maximum(box[:2] - line, line - box[2:]), 0).T)


def check_geometry(svg):
    root, placed = ElementTree.fromstring(svg), boxes(svg)
    page = np.array([0, 0, float(root.get("width")), float(root.get("height"))])
    for a, b in itertools.combinations(placed.values(), 2):
        assert max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]) > 10
    for box in placed.values():
        assert not gap(np.reshape(box, (2, 2)), page).any()
    for edge in groups(svg, "edge"):
        u, _, v = title(edge).split()[:3]
        line = points(edge)
        assert not gap(line, page).any()
        assert gap(line[:1], placed[u]) < 9 and gap(line[-1:], placed[v]) < 9
        for name, box in placed.items():
            if name in (u, v):
                assert gap(line, np.add(box, [0.5, 0.5, -0.5, -0.5])).all(), (title(edge), name)
            else:
                assert gap(line, box).min() > 3, (title(edge), name)


def any_graph(rng, names, count):
    edges = [(*rng.sample(names, 2), rng.choice(MARKS)) for _ in range(count)]
    return CausalGraph([(u, mark, v) for u, v, mark in edges], nodes=names)


@pytest.mark.parametrize("direction", ["down", "right"])
@pytest.mark.parametrize(
    "names",
    ["asia asia_pc", "sachs sachs_pc_cyclic", "alarm alarm_pc", "alarm_fci", "hepar2", "water"],
)
def test_real_graphs_have_no_overlap_and_no_edge_through_a_node(names, direction):
    graphs = [load_example(name) for name in names.split()]
    for g, panel in zip(graphs, draw(*graphs, direction=direction).panels, strict=True):
        assert len(groups(panel, "edge")) == len(g.edges)
        check_geometry(panel)


@pytest.mark.parametrize("seed", range(40))
def test_any_pair_is_drawn_whole_clean_and_in_the_same_positions(seed):
    rng = random.Random(seed)
    names = [f"n{i}" + "x" * rng.choice([0, 0, 5, 40]) for i in range(rng.randint(2, 14))]
    graphs = [any_graph(rng, names, rng.randint(0, 2 * len(names))) for _ in range(2)]
    panels = draw(*graphs, direction=rng.choice(["down", "right"])).panels
    assert boxes(panels[0]) == boxes(panels[1])
    for g, panel in zip(graphs, panels, strict=True):
        assert sorted(classes(panel, "edge")) == sorted(" ".join(edge) for edge in g.edges)
        check_geometry(panel)


def test_rows_have_the_least_total_edge_length():
    rng = random.Random(0)
    for _ in range(30):
        arcs = [(rng.randrange(v), v) for v in range(1, 5) for _ in range(rng.randint(1, 2))]
        order = rng.sample(range(5), 5)
        arcs = [tuple(sorted(arc, key=order.index)) for arc in arcs]
        rows = assign_rows(5, arcs)
        allowed = [
            r for r in itertools.product(range(5), repeat=5) if all(r[u] < r[v] for u, v in arcs)
        ]
        assert tuple(rows) in allowed
        lengths = [sum(r[v] - r[u] for u, v in arcs) for r in (rows, *allowed)]
        assert lengths[0] == min(lengths)


def test_the_arrows_of_the_truth_point_down_whatever_the_guess():
    truth = load_example("sachs")
    backwards = DAG([(v, u) for u, _, v in truth.edges])
    placed = boxes(draw(truth, backwards).panels[0])
    assert all(placed[u][3] < placed[v][1] for u, _, v in truth.edges)


def test_a_tree_is_drawn_without_crossings():
    rng = random.Random(1)
    names = rng.sample([f"n{i}" for i in range(25)], 25)
    tree = DAG([(names[rng.randrange(i)], names[i]) for i in range(1, 25)])
    placed = boxes(draw(tree, direction="down").svg)
    for (a, _, b), (c, _, d) in itertools.combinations(tree.edges, 2):
        if a != c and placed[a][1] == placed[c][1]:
            assert (placed[a] < placed[c]) == (placed[b] < placed[d])


@pytest.mark.parametrize("mark", sorted(set(MARKS)))
@pytest.mark.parametrize("other", ["A --> B", "B --> A"])
def test_each_mark_is_at_its_own_end(mark, other):
    panel = draw(CausalGraph(other), CausalGraph(f"A {mark} B")).panels[1]
    [edge], placed = groups(panel, "edge"), boxes(panel)
    found = [(">", numbers(shape.get("points"))[:1]) for shape in edge.iter(f"{SVG}polygon")]
    found += [("o", numbers(f"{c.get('cx')} {c.get('cy')}")) for c in edge.iter(f"{SVG}circle")]
    ends = {min(placed, key=lambda name: gap(at, placed[name])[0]): end for end, at in found}
    assert ends.get("A", "-").replace(">", "<") + "-" + ends.get("B", "-") == mark


def test_both_edges_of_a_double_pair_can_be_seen():
    first, second = map(points, groups(draw(ADMG("A --> B, A <-> B")).svg, "edge"))
    assert np.linalg.norm(first[:, None] - second, axis=2).min() > 8


def test_differences_are_told_apart_by_more_than_colour():
    truth = CausalGraph("A --> B --> C --> D --> E")
    guess = CausalGraph("A --> B <-- C --- D, A --> E")
    picture = draw(truth, guess)
    assert [classes(panel, "edge") for panel in picture.panels] == [
        {
            "A --> B": ["same"],
            "B --> C": ["reversed"],
            "C --> D": ["changed"],
            "D --> E": ["missing"],
        },
        {
            "A --> B": ["same"],
            "C --> B": ["reversed"],
            "C --- D": ["changed"],
            "A --> E": ["extra"],
        },
    ]
    lines = {
        tuple((p.get("stroke-width"), p.get("stroke-dasharray")) for p in edge.iter(f"{SVG}path"))
        for edge in groups(picture.svg, "edge")
    }
    assert len(lines) == 5
    words = [text.text for text in ElementTree.fromstring(picture.legend).iter(f"{SVG}text")]
    assert words == ["missing", "extra", "reversed", "other marks"]


@pytest.mark.parametrize("name", ["<script>alert(1)</script>", 'a"b', "a&amp;b", "]]>", "吸烟"])
def test_names_and_titles_stay_text(name):
    svg = draw(DAG([(name, "B")]), titles=[name]).svg
    root = ElementTree.fromstring(svg)
    tags = {element.tag.removeprefix(SVG) for element in root.iter()}
    assert tags == {"svg", "g", "title", "rect", "text", "path", "polygon"}
    assert name in boxes(svg)
    assert root.get("aria-label").startswith(name)


@pytest.mark.parametrize("name", ["a\x00b\n", "\ud800", " " * 300, "x" * 10_000, (1, 2), 7])
def test_any_name_gives_a_small_well_formed_file(name, tmp_path):
    draw(DAG([(name, "B")])).save(tmp_path / "picture.svg")
    root = ElementTree.parse(tmp_path / "picture.svg").getroot()
    assert float(root.get("width")) < 260 and float(root.get("height")) < 200


def lit(panel, kind, role):
    return {name for name, own in classes(panel, kind).items() if role in own}


def test_a_mistake_lights_up_its_pair_its_set_and_its_path():
    truth, guess = (
        DAG("T <-- G --> Y, T <-- A --> Y, T --> Y"),
        DAG("G --> Y, T <-- A --> Y, T --> Y"),
    )
    [mistake] = [m for m in explain(truth, guess, "parent_aid") if m.pair == ("T", "Y")]
    left, right = draw(truth, guess, highlight=mistake).panels
    assert (lit(left, "node", "pair"), lit(left, "node", "given")) == ({"T", "Y"}, {"A"})
    assert lit(left, "edge", "witness") == {"G --> T", "G --> Y"}
    assert lit(right, "edge", "witness") == set()


def test_an_extra_edge_glows_in_the_guess():
    truth, guess = DAG("A, B"), DAG("B --> A")
    panels = draw(truth, guess, highlight=explain(truth, guess, "shd")[0]).panels
    assert lit(panels[1], "edge", "witness") == {"B --> A"}


def test_pictures_can_share_a_page():
    svg = draw(load_example("asia"), load_example("asia_pc"), highlight=("asia", "dysp")).svg
    assert not re.search(r"\bid=|<style|url\(|href", svg)


def test_an_empty_graph_is_an_empty_picture():
    assert groups(draw(DAG(), DAG()).svg, "node") == []


def test_a_large_pair_shows_only_what_differs_and_what_is_lit():
    truth = load_example("munin")
    lost = truth.edges[100:1000:300]
    guess = DAG(set(truth.edges) - set(lost), nodes=truth.nodes)
    ends = {node for u, _, v in lost for node in (u, v)}
    picture = draw(truth, guess)
    assert set(picture.nodes) == ends
    assert picture.note == "Showing 6 of 1,041 nodes, with 3 of the 3 pairs that differ."
    pair = truth.nodes[-2:]
    assert set(draw(truth, guess, highlight=pair).nodes) == ends | set(pair)
    assert "same edges" in draw(truth, truth, max_nodes=10).note


def test_a_dense_graph_is_cut_down_too():
    complete = DAG(itertools.combinations(range(60), 2))
    picture = draw(complete, max_nodes=60)
    assert 100 < len(groups(picture.svg, "edge")) <= 180
    assert "of 60 nodes" in picture.note


def test_the_picture_does_not_depend_on_the_hash_seed_and_needs_no_numpy():
    code = (
        "import sys; from causalmetrics import draw, explain, load_example as load;"
        "print(draw(load('alarm'), load('alarm_pc'))); assert 'numpy' not in sys.modules"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert printed.strip() == draw(load_example("alarm"), load_example("alarm_pc")).svg


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"direction": "up"}, ValueError, "right"),
        ({"titles": ["only one"]}, ValueError, "each graph"),
        ({"max_nodes": 0}, ValueError, "max_nodes"),
        ({"highlight": ("A", "Q")}, NodeError, "Q"),
        ({"highlight": "AB"}, ValueError, "pair of nodes"),
    ],
)
def test_bad_options_are_named(options, error, words):
    with pytest.raises(error, match=words):
        draw(DAG("A --> B"), DAG("B --> A"), **options)


def test_only_svg_is_saved(tmp_path):
    with pytest.raises(ValueError, match=r"\.svg"):
        draw(DAG("A")).save(tmp_path / "picture.png")


def test_a_report_is_drawn_as_its_two_graphs():
    report = compare("A --> B --> C", "A --- B, C", metrics=["shd"])
    assert draw(report).svg == draw("A --- B --- C", "A --- B, C").svg


@pytest.mark.parametrize("seed", range(12))
def test_self_loops_and_opposite_arcs_are_drawn_clear_of_the_nodes(seed):
    rng = random.Random(seed)
    names = [f"n{i}" for i in range(rng.randint(1, 9))]
    pairs = [*itertools.product(names, repeat=2), *zip(names, names, strict=True)]
    graphs = [CausalGraph([pair for pair in pairs if rng.random() < 0.2], names) for _ in range(2)]
    panels = draw(*graphs, direction=rng.choice(["down", "right"])).panels
    for g, panel in zip(graphs, panels, strict=True):
        assert sorted(classes(panel, "edge")) == sorted(" ".join(edge) for edge in g.edges)
        check_geometry(panel)


def test_a_witness_is_lit_in_the_graph_that_it_belongs_to():
    truth, guess = DAG("A --> B <-- C, C --> D"), DAG("A --> B --> C --> D")
    mistakes = explain(truth, guess, "separation_distance", symmetric=True)
    assert {mistake.witness.graph for mistake in mistakes} == {"truth", "guess"}
    for mistake in mistakes:
        panels = draw(truth, guess, highlight=mistake).panels
        lit = [sum("witness" in own for own in classes(p, "edge").values()) for p in panels]
        count = len(mistake.witness.edges)
        assert lit == ([count, 0] if mistake.witness.graph == "truth" else [0, count])


def test_opposite_arcs_are_drawn_as_they_are_scored():
    feedback, guess = nx.DiGraph(["AB", "BA", "BC", "CA"]), nx.DiGraph(["AB", "BA", "BC"])
    assert "B --> A" in classes(draw(feedback).svg, "edge")
    assert "B --> A" in classes(draw(feedback, guess).panels[1], "edge")
    assert "A --- B" in classes(draw("A --> B --> C", guess).panels[1], "edge")
