"""Edge tables as benchmarks and learners ship them: every column is honoured, or refused."""

import io
import itertools
import random
import zipfile

import openpyxl
import pandas as pd
import polars as pl
import pytest

from causalmetrics import DAG, DMG, CausalGraph, GraphError, LaggedGraph, as_graph
from causalmetrics.io.files import parse_graph

CHAIN = DAG("ka --> kb --> kc")
PAIRS = list(itertools.permutations(CHAIN.nodes, 2))
HEADERS = [
    ("from", "to"),
    ("Gene1", "Gene2"),
    ("TF", "target"),
    ("regulatoryGene", "targetGene"),
    ("Regulator", "Target"),
    ("from.gene", "to.gene"),
    ("Variable 1", "Variable 2"),
    None,
]


def table(ends, title, yes, no):
    rows = [[u, v, yes if (u, "-->", v) in CHAIN.edges else no] for u, v in PAIRS]
    return [[*ends, title], *rows] if ends else rows


def saved(rows, delimiter=","):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


def workbook(rows):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(buffer)
    return buffer.getvalue()


def readings(rows, **options):
    """The graph of a table, from each place that one can be in."""
    for delimiter, name in itertools.product(",;\t", ("g.csv", "g.txt")):
        yield parse_graph(saved(rows, delimiter), name, **options)
    yield parse_graph(workbook(rows), "g.xlsx", **options)
    titled = rows[0][0] != "ka"
    yield as_graph(pd.read_csv(io.StringIO(saved(rows)), header=0 if titled else None), **options)
    yield as_graph(pl.read_csv(io.StringIO(saved(rows)), has_header=titled), **options)


@pytest.mark.parametrize("ends", HEADERS)
def test_one_further_column_is_the_flag_or_the_weight_whatever_it_is_called(ends):
    for title, yes, no in (
        ("label", 1, 0),
        ("score", 1, 0),
        ("x", "TRUE", "FALSE"),
        ("y", "yes", "no"),
    ):
        assert set(readings(table(ends, title, yes, no))) == {CHAIN}
    for title in "importance", "EdgeWeight", "whatever":
        assert set(readings(table(ends, title, -0.9, 0.5), threshold=0.5)) == {CHAIN}


@pytest.mark.parametrize("title", ["", "ID", "Unnamed: 0", "row", "anything"])
@pytest.mark.parametrize("start", [0, 1])
def test_row_numbers_are_no_weights(title, start):
    rows = table(("from", "to"), "gain", 0.9, 0.1)
    numbered = [
        [number, *row] for number, row in zip([title, *range(start, start + 6)], rows, strict=True)
    ]
    assert set(readings(numbered, threshold=0.5)) == {CHAIN}
    assert len(parse_graph(saved(row[:3] for row in numbered[:4]), kind=DMG).edges) == 3


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("from,to,flag\nA,B,0\nB,C,1\n", {}, "A, B --> C"),
        ("flag,from,to\n0,A,B\n1,B,C\n", {}, "A, B --> C"),
        ("from,to,label\nA,B,1\nB,C,0\n", {"threshold": 2}, "A --> B, C"),
        (
            '"","from","to","gain"\n"7","A","B",0.9\n"3","B","C",0.1\n',
            {"threshold": 0.5},
            "A --> B, C",
        ),
        ("from,to,gain,rank\nA,B,9,1\nB,C,8,2\nA,C,1,3\n", {"threshold": 5}, "A --> B --> C"),
        (
            "from,to,beta,se\nA,B,0.9,0.1\nB,C,0.1,0.9\n",
            {"weight": "beta", "threshold": 0.5},
            "A --> B, C",
        ),
        ("from,to,beta,se\nA,B,0,0\n", {"weight": "none"}, "A --> B"),
        (
            "from,to,strength\nA,B,0\nB,C,0.05\nC,D,0.4\n",
            {"rank_by": "p-value", "threshold": 0.05},
            "A --> B --> C, D",
        ),
        (
            "from,to,strength\nA,B,0\nB,C,0.4\n",
            {"rank_by": "size", "threshold": 0.05},
            "A, B --> C",
        ),
        ("from,to,logit\nA,B,0\nB,C,-9\n", {"rank_by": "value", "threshold": -1}, "A --> B, C"),
        ("Gene1,Gene2,Type\nA,B,-\nB,C,-\n", {}, "A --> B --> C"),
        ("Gene1,Gene2,Type\nA,B,+\nB,A,-\n", {}, "A --> B --> A"),
        ('"TF" "target" "gain"\n"7" "A" "B" 0.9\n"2" "B" "C" 0\n', {}, "A --> B, C"),
        ("from,to,number\nA,B,5\nB,C,0\n", {}, "A --> B, C"),
        ("Source,Target,Id,Weight\nA,B,0,1.0\nB,C,1,2.0\n", {}, "A --> B --> C"),
        ("TF,Target,Source\nA,B,ChIP\n", {}, "A --> B"),
        ("ID,Variable 1,Dependency,Variable 2\n1,A,-,B\n2,B,-,C\n", {}, "A --- B --- C"),
        (
            "Id,Variable.1,Dependency,Variable.2\n1,A,-,B\n2,B,<->,C\n3,C,o->,D\n",
            {},
            "A --- B <-> C o-> D",
        ),
        ("from,link,to\nA,-,B\nB,->,C\n", {}, "A --- B --> C"),
        ("from,to,bidirected\nA,B,TRUE\nB,C,FALSE\n", {}, "A <-> B --> C"),
        ("from,to,weight\nA,B,0.9\nB,A,0.2\n", {}, "A --> B --> A"),
        ("from,to,weight\nA,B,0.9\nB,A,0.9\n", {}, "A --- B"),
        ("from,to\nA,A\nA,B\n", {}, "A --> A --> B"),
        ("Gene1,Gene2,Gene3\n0,1,1\n1,0,0\n1,0,0\n", {}, "Gene2 --- Gene1 --- Gene3"),
        ("A,B\nB,C\n", {}, "A --> B --> C"),
        ("G1 G2\nG3 G4\n", {}, "G1 --> G2, G3 --> G4"),
        ("G1\tG2\t1\n", {}, "G1 --> G2"),
        ("T,NA\nNA,F\nF,x\n", {}, "T --> NA --> F --> x"),
        ("# made by networkx\nA B 0.5\nB C 0\n", {}, "A --> B, C"),
        ("Gold standard\n\n,A,B,1,\n,B,C,0,\n", {}, "A --> B, C"),
        ("A\tB\t0,9\nB\tC\t0,1\n", {"threshold": 0.5}, "A --> B, C"),
        ("A,->,B\nB,-,C\n", {}, "A --> B --- C"),
        ("A\tB\t+\nB\tC\t-\n", {}, "A --> B --> C"),
        ("1,7\n7,93\n1,93\n", {}, "1 --> 7 + 93, 7 --> 93"),
        ("1,2,5\n2,3,0\n", {"weight": 3}, "1 --> 2, 3"),
    ],
)
def test_tables_and_their_graphs(text, options, expected):
    assert CausalGraph(parse_graph(text, "g.csv", **options)) == CausalGraph(expected)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("from,to,beta,se\nA,B,0.9,0.1\n", {"threshold": 0.5}, "'beta', 'se'.*weight="),
        ("from,to,weight,p\nA,B,0.9,0.1\n", {}, "'weight', 'p'.*weight="),
        ("from,to,beta\nA,B,0.9\n", {"weight": "gain"}, "'gain'.*'beta'"),
        ("from,to,importance\nA,B,0.9\n", {}, "'importance'.*threshold="),
        ("from,to,strength\nA,B,0\n", {"threshold": 0.05}, "p-value"),
        ("from,to,p.value\nA,B,0.01\n", {"threshold": 0.05, "weight": "p.value"}, "p-value"),
        ("from,to,FDR\nA,B,0.01\n", {}, "p-value"),
        ("from,to,p\nA,B,0.01\n", {"rank_by": "p-value"}, "threshold="),
        ("from,to,share\nA,B,85%\n", {"threshold": 0.5}, "row 2.*'85%'"),
        ("from,to,gain\nA,B,1\nB,C,\n", {}, "row 3.*not a number"),
        ("from,to,gain\nA,B,1\nB,C,NA\n", {}, "row 3.*'NA'"),
        ("from,to,label\nA,B,1\nA,B,0\n", {}, "'A', 'B' is listed twice"),
        ("from,to,edge_type,directed\nA,B,-->,FALSE\n", {}, "row 2.*different marks"),
        ("from,to,type\nA,B,mixed\nB,C,undirected\n", {}, "row 2.*no edge mark"),
        ("from,to,edge_type\nA,B,1\nB,C,2\n", {}, "'edge_type'.*no edge marks"),
        ("from,to\n1,2,0.5\n2,3,0.7\n", {}, "more cells"),
        ("regulator,gene\nA,B\nB,C\n", {}, "header such as from,to"),
        ("u,v,w\nA,B,1\nB,C,0\n", {}, "header such as from,to"),
        ("0,1,2\nA,B,1\nB,C,0\n", {}, "header such as from,to"),
        ("0,A,B\n1,B,C\n", {}, "header such as from,to"),
        ("A,activates,B\nB,inhibits,C\n", {}, "header such as from,to"),
        ("0,1,0\n0,0,1\n", {}, "square"),
        ("0,1,2\n1,2,1\n2,3,4\n3,4,1\n4,5,1\n", {}, "header"),
        ("1,2,2\n2,3,1\n", {}, "lags"),
    ],
)
def test_what_is_unclear_is_refused_by_name(text, options, cause):
    with pytest.raises(GraphError, match=cause):
        parse_graph(text, "g.csv", **options)


@pytest.mark.parametrize("title", ["lag", "Delay", "time_lag", "tau", "lag (days)"])
def test_a_lag_is_neither_dropped_nor_taken_for_a_weight(title):
    found = parse_graph(f"cause,effect,{title}\nA,B,1\nB,A,2\n", "g.csv")
    assert found == as_graph("A[t-1] --> B[t], B[t-2] --> A[t]")


def test_bare_numbered_pairs_are_read_rightly_or_refused():
    rng, read = random.Random(0), 0
    for _ in range(300):
        arcs = rng.sample(list(itertools.permutations(range(5), 2)), rng.randint(4, 9))
        flagged = rng.random() < 0.5
        text = saved([(*arc, 1)[: 2 + flagged] for arc in arcs], rng.choice(", \t"))
        try:
            found = parse_graph(text, "g.txt", kind=DMG)
        except GraphError:
            assert flagged and len(arcs) == 4, text  # the shape of a matrix under a header
        else:
            assert {(int(u), int(v)) for u, _, v in found.edges} == set(arcs), text
            read += 1
    assert read > 280


def with_stored(formula, cell):
    """A workbook in which a spreadsheet has calculated the cell C2."""
    source = zipfile.ZipFile(
        io.BytesIO(workbook([[None, "A", "B"], ["A", 0, formula], ["B", 0, 0]]))
    )
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as target:
        for name in source.namelist():
            part = source.read(name).decode().replace(' fullCalcOnLoad="1"', "")
            start = part.find('<c r="C2"')
            if start > 0:
                part = part[:start] + cell + part[part.index("</c>", start) + 4 :]
            target.writestr(name, part)
    return buffer.getvalue()


def test_a_formula_counts_by_its_stored_value_and_is_refused_without_one():
    assert parse_graph(with_stored("=1", '<c r="C2"><f>1</f><v>1</v></c>'), "g.xlsx") == DAG(
        "A --> B"
    )
    assert parse_graph(with_stored("=0", '<c r="C2"><f>0</f><v>0</v></c>'), "g.xlsx") == DAG("A, B")
    empty = with_stored('=""', '<c r="C2" t="str"><f>""</f><v></v></c>')
    assert parse_graph(empty, "g.xlsx") == DAG("A, B")
    with pytest.raises(GraphError, match=r"C2.*formula with no stored value"):
        parse_graph(workbook([[None, "A", "B"], ["A", 0, "=1"], ["B", 0, 0]]), "g.xlsx")
    with pytest.raises(GraphError, match=r"C2.*formula"):
        parse_graph(workbook([["from", "to", "label"], ["A", "B", "=1"]]), "g.xlsx")


def test_present_and_absent_are_flags():
    assert set(readings(table(("from", "to"), "edge", "present", "Absent"))) == {CHAIN}


@pytest.mark.parametrize("title", ["shift", "time_shift", "Time shift"])
def test_a_shift_of_zeros_and_ones_is_a_lag_and_no_flag(title):
    graph = parse_graph(f"from,to,{title}\nA,B,0\nB,C,1\n", "g.csv")
    assert graph == LaggedGraph("A[t] --> B[t], B[t-1] --> C[t]")
