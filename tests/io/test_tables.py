"""Tables as tools and people save them."""

import io
import itertools
import random

import openpyxl
import pytest

from causalmetrics import CPDAG, DAG, CausalGraph, GraphError
from causalmetrics.io.files import parse_graph
from causalmetrics.io.writing import render_graph

NAMES = [
    ["rain", "wet", "slip", "fall", "hurt"],
    ["NA", "007", "7", "x", "1e3"],
    ["Âge", "a b", "p44/42", "x,y", "T"],
    ["cause", "effect", "parent", "child", "weight"],
    ["3", "1", "2", "5", "4"],
]
LAYOUTS = ["corner", "titled corner", "short header", "counted rows", "header only", "bare"]
TITLES = [[], [["Learned graph"], []], [["Run by PC", "on Monday"], ["Seed", "3"], [""] * 3]]


def lay_out(rng, names, arcs, layout, zero, one):
    order = rng.sample(names, len(names)) if layout in LAYOUTS[:3] else names
    rows = [[one if (u, v) in arcs else zero for v in names] for u in order]
    if layout in LAYOUTS[:4]:
        labels = map(str, range(1, 9)) if layout == "counted rows" else order
        rows = [[label, *row] for label, row in zip(labels, rows, strict=False)]
    corner = {"corner": [""], "counted rows": [""], "titled corner": ["node"]}.get(layout, [])
    return rows if layout == "bare" else [corner + names, *rows]


def save(rows, delimiter, end="\n"):
    def cell(text):
        return f'"{text}"' if delimiter in text or "," in text else text

    return "".join(delimiter.join(map(cell, row)) + end for row in rows).encode()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_matrix_in_any_dress_gives_the_same_graph(layout):
    rng = random.Random(layout)
    digits = [("0", "1"), ("FALSE", "TRUE"), ("0,0", "1,0"), ("", "1")]
    for names, title, (zero, one), delimiter in itertools.product(NAMES, TITLES, digits, ",;\t "):
        names = names[: rng.randint(2, 5)]
        numerals = not all(name.isalpha() and len(name) > 2 for name in names)
        if delimiter == " " and not (zero and layout in LAYOUTS[1:3] + LAYOUTS[4:]):
            continue  # spaces cannot part empty cells
        if layout == "counted rows" and names[0] == "3":
            continue  # these labels are names
        arcs = {pair for pair in itertools.combinations(names, 2) if rng.random() < 0.5}
        arcs.add((names[0], names[1]))
        expected = DAG(arcs, names)
        if layout == "bare":
            expected = DAG([tuple(map(names.index, arc)) for arc in arcs], range(len(names)))
        rows = title + lay_out(rng, names, arcs, layout, zero, one)
        data = b"\xef\xbb\xbf" + save(rows, delimiter, rng.choice(["\n", "\r\n", "\r"]))
        try:
            found = parse_graph(data, "g.csv")
        except GraphError:
            # Under a title of several cells, or with no zeros, numerals may be names or entries.
            unclear = numerals or layout == "bare"
            assert unclear and (title or not zero), data
        else:
            assert found == expected, data


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"","from","to"\n"1","A","B"\n"2","B","C"\n"3","C","B"\n', "A --> B --- C"),
        ('"from" "to"\n"1" "A" "B"\n', "A --> B"),
        ('"Cause","Effect"\r\n"NA","007"\r\n', "NA --> 007"),
        ("Edges from PC to keep\n\nTO;From;\n B ; A ;\n;;\n", "A --> B"),
        ("sep=;\nsource;target;weight\nA;B;0,5\nB;C;0\n", "A --> B, C"),
        ("Source,Target,Type\nA,B,Undirected\nB,C,Directed\n", "A --- B --> C"),
        ("from,edge,to\nA,<-o,B\nB,-->,C\nC,-->,B\n", "B o-> A, B --> C --> B"),
        ("from,to,directed\nA,B,FALSE\n", "A --- B"),
        ("from,to\nA,B\n# checked, twice\nfrom,to\nB,C\n", "A --> B --> C"),
        ("from,to\ncafe\u0301,B\ncaf\u00e9,C\n", "caf\u00e9 --> B + C"),
        ("source,target\n0,1\n3,0\n", "3 --> 0 --> 1"),
        ("from,to\n1,2\n2,3\n", "1 --> 2 --> 3"),
        ("```csv\nfrom,to\nA,B\n```\n", "A --> B"),
        ("# A B\n0.0e+00 1.0e+00\n0.0e+00 0.0e+00\n", "A --> B"),
        ("     A   B\nA    0   1\nB    0   0\n", "A --> B"),
        (",A,B\n\nA,0,1\n,,\nB,0,0\nSource: our lab\n", "A --> B"),
        (",A,B,C\nA,,1\nB\nC\n", "A --> B, C"),
        ("A,0,1\nB,0,0\n", "A --> B"),
        (",A\nA,0\n", "A"),
    ],
)
@pytest.mark.parametrize("name", ["g.csv", "g.txt"])
def test_tables_as_they_come(text, expected, name):
    assert CausalGraph(parse_graph(text.encode(), name)) == CausalGraph(expected)


@pytest.mark.parametrize(
    "text",
    [",0,1\n0,0,1\n1,0,0", ",0,1\n1,0,0\n0,0,1", "0,1\n0,1\n0,0", "0 1\n0 0", "to,from\n1,0"],
)
def test_labels_from_zero_are_the_positions_of_an_unnamed_matrix(text):
    assert parse_graph(text, "g.csv") == DAG([(0, 1)])
    assert parse_graph(text, "g.csv", nodes=["B", "A"]) == DAG("B --> A")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x,y\nA,B\nB,C\n", "from,to"),
        (",,1\n,,1\n,,\n", "from,to"),
        (",,,1\n,,1,1\n1,,,\n,,,\n,,,\n", "write out its zeros"),
        ("from,to\n", "no rows"),
        ("from,to\nA,\n", "row 2.*needs both"),
        ("from,to\nA,B,C\n", "row 2.*more cells"),
        ("from,to,to\nA,B,C\n", "more than one"),
        ("from,to,edge_type\nA,B,=>\n", "row 2.*no edge mark"),
        ("from,to,strength,direction\nA,B,0.1,0.5\n", "bootstrap"),
        ("from,to,strength\nA,B,0.1\n", "threshold"),
        ('from,to\n"A,B\nC,D\n', "line 3.*quoted"),
        (",A,B\nA,0,1\n", "1 rows and 2 columns"),
        (",A,B,C\nA,0,1\nB,0,0,0\nC,0,0,0\n", "row 2 has 2 entries"),
        (",A,B\nA,0,1\nC,0,0\n", "'C'.*'B'"),
        (",A,A\nA,0,1\nA,0,0\n", "duplicate"),
        (",A,B\nA,0,NA\nB,0,0\n", "NaN"),
        (",A,B\nA,0,yes\nB,0,0\n", "row 2, column 3: 'yes'"),
        (";A;B\nA;0;0,8\nB;0;0\n", "convention"),
        ("\n \n", "empty"),
    ],
)
def test_an_unclear_table_is_refused_with_its_cause(text, cause):
    with pytest.raises(GraphError, match=cause):
        parse_graph(text, "g.csv")


def test_other_encodings_are_named_not_guessed():
    for encoding in ("cp1252", "utf-16", "utf-16-le"):
        data = "from,to\nÂge,B\n".encode(encoding)
        with pytest.raises(GraphError, match="UTF-8"):
            parse_graph(data, "g.csv")
        assert parse_graph(data, "g.csv", encoding=encoding) == DAG("Âge --> B")


def test_a_slip_in_a_name_is_pointed_out():
    with pytest.warns(UserWarning, match="'Rain' and 'rain'"):
        assert len(parse_graph("from,to\nRain,wet\nrain,cold\n", "g.csv").nodes) == 4


def workbook(**sheets):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(buffer)
    return buffer.getvalue()


def test_a_workbook_with_notes_margins_and_typed_cells():
    rows = [["PC result"], [], [None, None, "007", 8], [None, 8, True], [None, "007", None, 1.0]]
    data = workbook(Notes=[["Made on Monday"]], Graph=rows)
    assert parse_graph(data, "g.xlsx") == CPDAG("007 --- 8")


def test_a_workbook_with_two_graphs_is_refused():
    data = workbook(Truth=[["from", "to"], ["A", "B"]], Guess=[["from", "to"], ["B", "A"]])
    with pytest.raises(GraphError, match="'Truth', 'Guess'"):
        parse_graph(data, "g.xlsx")


@pytest.mark.parametrize("edge_list", [False, True])
def test_names_that_look_like_formulas_stay_text(edge_list):
    g = DAG([("=1+1", "@SUM"), ("-x", "'=y")])
    text = render_graph(g, "csv", edge_list=edge_list)
    assert not [
        cell for cell in text.replace(b"\n", b",").split(b",") if cell[:1] in b"= @ -".split()
    ]
    assert parse_graph(text, "g.csv") == g
    book = render_graph(g, "xlsx", edge_list=edge_list)
    sheet = openpyxl.load_workbook(io.BytesIO(book)).active
    assert "f" not in {cell.data_type for row in sheet for cell in row}
    assert parse_graph(book, "g.xlsx") == g
