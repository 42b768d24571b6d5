"""Files as R and bnlearn write them, and what a user is told who reads them naively."""

import csv

import pytest

from causalmetrics import CPDAG, DAG, GraphError, compare, read_graph, shd
from causalmetrics.cli.main import main
from causalmetrics.graphs.errors import NodeError

ARCS = '"","from","to"\n"1","S","L"\n"2","L","S"\n'
UNNAMED = '"","V1","V2","V3"\n"1",0,1,0\n"2",0,0,1\n"3",0,0,0\n'


@pytest.fixture
def saved(tmp_path):
    def saved(text):
        path = tmp_path / "guess.csv"
        path.write_text(text)
        return path

    return saved


def test_arcs_lose_isolated_nodes_and_the_error_says_how_to_add_them(saved, capsys):
    truth = DAG("S --> L --> E")
    with pytest.raises(NodeError, match=r"'E'.*add_isolated=True"):
        shd(truth, saved(ARCS))
    assert read_graph(saved(ARCS), nodes=truth.nodes) == CPDAG("S --- L, E")
    line = ["explain", "U --> S --> L --> E", str(saved(ARCS)), "hd", "--hidden", "U"]
    assert main([*line, "--add-isolated"]) == 0
    assert len(capsys.readouterr().out.splitlines()) == 1  # only L and E differ


def test_adding_isolated_nodes_never_names_a_numbered_guess(saved, capsys):
    assert main(["compare", "A --> B", str(saved("0,1\n0,0\n")), "--add-isolated"]) == 1
    assert "--guess-nodes" in capsys.readouterr().err


def test_arcs_copied_from_the_console(saved):
    printed = '     from to \n[1,] "S"  "L"\n[2,] "T"  "L"\n'
    assert read_graph(saved(printed)) == DAG("S + T --> L")


def test_nodes_replace_labels_that_only_count(saved):
    with pytest.raises(NodeError, match="only numbered"):
        shd("c --> a --> b", saved(UNNAMED))
    assert read_graph(saved(UNNAMED), nodes=iter("cab")) == DAG("c --> a --> b")
    assert read_graph(saved(UNNAMED), nodes=["V3", "V2", "V1"]) == DAG("V1 --> V2 --> V3")
    with pytest.raises(NodeError, match="leaves out 'V3'"):
        read_graph(saved(UNNAMED), nodes=["V0", "V1", "V2"])
    with pytest.raises(NodeError, match="leaves out"):
        read_graph(saved(",V2,V1\nV2,0,1\nV1,0,0\n"), nodes=["a", "b"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('"A","S"\n"no","yes"\n"no","no"\n', "neither a square matrix"),
        ('"","from","to","strength","direction"\n"1","A","S",0,0\n', "averaged.network"),
    ],
)
def test_tables_that_are_no_graphs(saved, text, cause):
    with pytest.raises(GraphError, match=cause):
        read_graph(saved(text))


def test_a_sparse_pcalg_cpdag_read_the_wrong_way_round_is_noticed():
    truth = "A --> T --> E <-- L <-- S --> B --> D <-- E --> X"
    rest = ", S --- B --- D, A, X"
    assert not compare(truth, "T --> E <-- L --- S" + rest, metrics=["shd"]).notes
    (note,) = compare(truth, "T <-- E --> L --- S" + rest, metrics=["shd"]).notes
    assert "is a CPDAG" in note


def test_a_batch_adds_isolated_nodes(saved):
    folder = saved(ARCS).parent
    (folder / "truth.txt").write_text("S --> L --> E")
    (folder / "runs.csv").write_text("truth,guess\ntruth.txt,guess.csv\n")
    line = ["batch", str(folder / "runs.csv"), "--out", str(folder / "out.csv"), "--metrics", "hd"]
    assert main([*line, "--add-isolated"]) == 0
    (row,) = csv.DictReader((folder / "out.csv").read_text().splitlines())
    assert row["hd"] == "1"
    assert "add_isolated" in row["settings"]
