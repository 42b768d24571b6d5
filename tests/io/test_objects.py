"""networkx, pandas and the results of real learners."""

import io
import subprocess
import sys
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from causalmetrics import (
    ADMG,
    CPDAG,
    DAG,
    DMG,
    MAG,
    MPDAG,
    PAG,
    PDAG,
    CausalGraph,
    GraphError,
    as_graph,
    hd,
    relabel,
    shd,
    to_networkx,
)
from causalmetrics.graphs.errors import NodeError

pytestmark = pytest.mark.filterwarnings("ignore::FutureWarning", "ignore::DeprecationWarning")
COLLIDER = "A --> C <-- B, C --> D"


@pytest.fixture(scope="module")
def data():
    """Samples of COLLIDER with uniform noise, the columns not in sorted order."""
    a, b, c, d = np.random.default_rng(0).uniform(-1, 1, (4, 2000))
    c = c + 0.9 * a - 0.8 * b
    return pd.DataFrame({"D": d + 0.7 * c, "B": b, "C": c, "A": a})


def test_causal_learn_pc(data):
    from causallearn.search.ConstraintBased.PC import pc

    result = pc(data.to_numpy(), 0.001, show_progress=False)
    assert as_graph(result) == CPDAG("X4 --> X3 <-- X2, X3 --> X1")
    assert as_graph(result, nodes=data.columns) == CPDAG(COLLIDER)
    assert as_graph(result.G, nodes=data.columns) == CPDAG(COLLIDER)
    named = pc(data.to_numpy(), 0.001, node_names=list(data.columns), show_progress=False)
    assert as_graph(named, nodes=sorted(data.columns)) == CPDAG(COLLIDER)
    result.to_nx_graph()
    assert as_graph(result.nx_graph, nodes=data.columns) == DAG(COLLIDER)


def test_causal_learn_ges(data):
    from causallearn.search.ScoreBased.GES import ges

    assert as_graph(ges(data.to_numpy()), nodes=data.columns) == CPDAG(COLLIDER)


def test_causal_learn_fci(data):
    from causallearn.search.ConstraintBased.FCI import fci

    result = fci(data.to_numpy(), alpha=0.001, show_progress=False)
    for output in (result, result[0]):
        assert as_graph(output, nodes=data.columns) == PAG("A o-> C <-o B, C --> D")
    apart = fci(data[["A", "B"]].to_numpy(), show_progress=False)
    assert as_graph(apart[0]) == PAG("X1, X2")


def test_causal_learn_exact_search(data):
    from causallearn.search.ScoreBased.ExactSearch import bic_exact_search

    assert as_graph(bic_exact_search(data.to_numpy()), nodes=data.columns) == DAG(COLLIDER)


def test_causal_learn_gin():
    from causallearn.search.HiddenCausal.GIN.GIN import GIN_MI

    rng = np.random.default_rng(0)
    first, second = rng.uniform(-1, 1, (2, 200))
    second = second + 1.2 * first
    samples = np.array([first, second, first, second]).T + rng.uniform(-0.1, 0.1, (200, 4))
    result = GIN_MI(samples)
    names = [node.get_name() for node in result[0].get_nodes()]
    assert names != sorted(names)
    g = as_graph(result, nodes=["a", "b", "c", "d"])
    assert g in (
        DAG(f"L1 --> L2, L1 --> {x}, L2 --> {y}")
        for x, y in [("a + c", "b + d"), ("b + d", "a + c")]
    )
    assert g.latent == {"L1", "L2"}


@pytest.mark.parametrize("name", ["RCD", "BottomUpParceLiNGAM"])
def test_lingam_with_a_hidden_cause(name):
    import lingam

    hidden, a, b = np.random.default_rng(0).uniform(-1, 1, (3, 300)) ** 3
    model = getattr(lingam, name)().fit(np.array([a + hidden, b + hidden]).T)
    assert as_graph(model, nodes=["A", "B"]) == ADMG("A <-> B")
    assert as_graph(model.adjacency_matrix_, convention="lingam") == ADMG([(0, "<->", 1)])


def test_lingam(data):
    from causallearn.search.FCMBased.lingam import DirectLiNGAM

    model = DirectLiNGAM()
    with pytest.raises(GraphError, match="not been fitted"):
        as_graph(model)
    model.fit(data.to_numpy())
    assert as_graph(model, nodes=data.columns, threshold=0.1) == DAG(COLLIDER)
    with pytest.raises(GraphError, match="column-to-row"):
        as_graph(model, convention="row-to-column")


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("PC", {"ci_test": "pearsonr", "show_progress": False, "n_jobs": 1}),
        ("GES", {"scoring_method": "bic-g"}),
    ],
)
def test_pgmpy_learners(data, name, options):
    from pgmpy import causal_discovery

    learner = getattr(causal_discovery, name)(**options).fit(data)
    assert as_graph(learner) == as_graph(learner.causal_graph_) == CPDAG(COLLIDER)
    assert as_graph(learner.adjacency_matrix_) == DAG(COLLIDER)


def test_pgmpy_graphs():
    from pgmpy import base

    dag = base.DAG([("L", "A"), ("L", "B")], latents={"L"})
    assert as_graph(dag) == DAG("A <-- L --> B")
    assert as_graph(dag).latent == {"L"}
    assert shd(nx.DiGraph([("L", "A"), ("B", "L")]), dag) == 1
    assert as_graph(base.PDAG([("A", "B")], [("B", "C")])) == PDAG("A --> B --- C")
    assert as_graph(base.ADMG([("A", "B")], [("A", "B")])) == ADMG("A --> B, A <-> B")
    mag = base.MAG([("B", "A", ">", "-"), ("B", "C", ">", ">")])
    assert as_graph(mag) == MAG("A --> B <-> C")


@pytest.mark.parametrize(
    ("matrix", "text", "witness"),
    [
        ([[0, -1, 1], [1, 0, -1], [-1, 1, 0]], "A --> B --> C --> A", "cycle"),
        ([[0, 1, 0], [1, 0, 0], [0, 0, 0]], "A <-> B, C", "A <-> B"),
    ],
)
def test_an_invalid_pc_result_keeps_its_edges_and_its_aim(matrix, text, witness):
    # Tetrad #1951; causal-learn #75
    from causallearn.graph.GraphClass import CausalGraph as Result

    result = Result(3, ["A", "B", "C"])
    result.G.graph = np.array(matrix)
    for output in (result, result.G):
        g = as_graph(output)
        assert (g, g.aimed_at) == (CausalGraph(text), CPDAG)
        assert witness in g.defect
        with pytest.raises(GraphError, match=witness):
            as_graph(output, kind=CPDAG)


def test_a_lingam_model_that_points_the_other_way():
    model = type("LiM", (), {"adjacency_matrix_": np.array([[0, 0.8], [0, 0]])})()
    assert as_graph(model) == DAG([(0, 1)])


def test_gcastle():
    from castle.common import Tensor

    def tensor(rows):
        return Tensor(np.array(rows), index=list("BCA"), columns=list("BCA"))

    arcs = tensor([[0, 1, 0], [0, 0, 0], [0, 1, 0]])
    assert as_graph(arcs) == DAG("A --> C <-- B")
    assert as_graph(type("PC", (), {"causal_matrix": arcs})()) == CPDAG("A --> C <-- B")
    weights = tensor([[0, 0.4, 0], [0, 0, 0], [0, -2, 0]])
    notears = SimpleNamespace(causal_matrix=arcs, weight_causal_matrix=weights)
    assert as_graph(notears) == DAG("A --> C <-- B")
    assert as_graph(notears, threshold=0.5) == DAG("A --> C, B")
    mcsl = SimpleNamespace(causal_matrix=arcs, causal_matrix_weight=weights)
    assert as_graph(mcsl, threshold=1.2) == DAG("A --> C, B")
    with pytest.raises(GraphError, match="PC, which keeps no weights"):
        as_graph(type("PC", (), {"causal_matrix": arcs})(), threshold=1.2)


@pytest.mark.parametrize(
    ("obj", "expected"),
    [
        (nx.DiGraph([("A", "B"), ("B", "A")]), CPDAG("A --- B")),
        (nx.Graph([("A", "B")]), CPDAG("A --- B")),
        (nx.DiGraph({"A": ["B"], "C": []}), DAG("A --> B, C")),
        (nx.DiGraph([("A", "B", {"type": "inhibits"})]), DAG("A --> B")),
        ([("A", "B"), ("B", "o-o", "C")], CausalGraph("A --> B o-o C")),
        (nx.DiGraph([(1, 2)]).edges, DAG([(1, 2)])),
        (pd.DataFrame({"source": [0, 2], "target": [1, 0]}), DAG([(0, 1), (2, 0)])),
        ([[np.False_, np.True_], [np.False_, np.False_]], DAG([(0, 1)])),
        ("cause, effect\ncause --> effect", DAG("cause --> effect")),
        ([(1, 2), (2, 3)], DAG([(1, 2), (2, 3)])),
        (((0, 1), (0, 0)), DAG([(0, 1)])),
        (pd.DataFrame({"To": ["B", "A"], "FROM": ["A", "B"]}), CPDAG("A --- B")),
        (pd.DataFrame({"source": [5, 7], "target": [7, 9]}), DAG([(5, 7), (7, 9)])),
        (pd.DataFrame({"from": [5], "to": [7], "weight": [0.5]}), DAG([(5, 7)])),
        (pd.DataFrame({"cause": [0, 0], "effect": [1, 0]}), DAG("cause --> effect")),
        (pd.read_csv(io.StringIO(",A,B\nB,0,0\nA,0,1")), DAG("A --> B")),
        (pd.read_csv(io.StringIO(",0,1\n0,0,1\n1,0,0"), index_col=0), DAG([(0, 1)])),
        (pd.DataFrame([[0, 0], [1, 0]], [1, 0], [1, 0]), DAG([(0, 1)])),
        (pd.DataFrame([[False, True], [False, False]], ["B", "A"]), DAG("B --> A")),
        ("A --> B, C", DAG("A --> B, C")),
        ("dag { A <-> B }", ADMG("A <-> B")),
        ("[A][B|A]", DAG("A --> B")),
        ("", DAG()),
    ],
)
def test_plain_objects(obj, expected):
    assert as_graph(obj) == expected


@pytest.mark.parametrize(
    ("obj", "options", "cause"),
    [
        (None, {}, "NoneType"),
        ([[0, 1], [0, 0]], {"nodes": {"A", "B"}}, "not a set"),
        (nx.DiGraph([(0, 1)]), {"nodes": {"A", "B"}}, "not a set"),
        ({"A": ["B"]}, {}, "dict"),
        (["A", "B"], {}, "list"),
        ("truth.csv", {}, "read_graph"),
        ("A --> B", {"kind": "tree"}, "unknown kind"),
        ("A --> B", {"nodes": ["A", "C"]}, "'B'.*relabel"),
        (nx.DiGraph([("A", "B")]), {"convention": "column-to-row"}, "does not apply"),
        (nx.DiGraph([("A", "B")]), {"threshold": 0.5}, "weight"),
        (pd.DataFrame({"u": ["A"], "v": ["B"]}), {}, "'from' and 'to'"),
        (pd.DataFrame({"from": ["A"], "to": [None]}), {}, "needs both"),
        (pd.DataFrame({"from": ["A"], "to": ["B"], "score": [0.1]}), {}, "threshold"),
        (SimpleNamespace(adjacency_matrices_=np.zeros((2, 2, 2))), {}, "time lags"),
    ],
)
def test_refusals(obj, options, cause):
    with pytest.raises(GraphError, match=cause):
        as_graph(obj, **options)


def test_a_graph_passes_through_and_takes_options():
    g = MAG("A --> B", latent=["A"])
    assert as_graph(g) is g
    assert as_graph(g, kind=DAG) == DAG("A --> B")
    wider = as_graph(g, nodes=["C", "B", "A"])
    assert (wider, wider.latent) == (MAG("A --> B, C"), {"A"})


@pytest.mark.parametrize(
    "g",
    [
        DAG([((0, 1), 2)], ["x"], latent=[2]),
        MPDAG("A --> B, C"),
        ADMG("A --> B, A <-> B"),
        PAG("A o-> C <-o B, D o-o E"),
        CausalGraph("A --> B --> A", aimed_at=CPDAG),
        DMG("A --> B --> A --> A", selected=["B"]),
        DMG("A --> B --> A <-> C"),
    ],
)
def test_networkx_round_trip(g):
    back = as_graph(to_networkx(g))
    assert (back, back.latent, back.aimed_at) == (g, g.latent, g.aimed_at)
    assert back.selected == g.selected


def test_relabel():
    g = relabel(CausalGraph("A --> B", latent=["A"], aimed_at=PAG), {"A": "B", "B": "A"})
    assert (g, g.latent, g.aimed_at) == (CausalGraph("B --> A"), {"B"}, PAG)
    with pytest.raises(NodeError, match=r"duplicate.*'B'"):
        relabel(g, {"A": "B"})
    with pytest.raises(NodeError, match="'Z'"):
        relabel(g, {"Z": "A"})


def test_numerals_match_numbers_but_007_does_not():
    assert shd("2 --> 10", nx.DiGraph([(2, 10)])) == 0
    with pytest.raises(NodeError):
        hd("007 --> 1", nx.DiGraph([(7, 1)]))


@pytest.mark.parametrize(
    ("source", "absent"),
    [("'A --> B'", "numpy networkx"), (r"',A,B\nA,0,1\nB,0,0'", "pandas scipy networkx")],
)
def test_reading_imports_only_what_it_needs(source, absent):
    code = f"import sys, causalmetrics; causalmetrics.as_graph({source}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not set(absent.split()) & set(loaded)
