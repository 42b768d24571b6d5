"""Calls that read as if they should work do, and the others say why not."""

from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import causalmetrics as cm

CHAIN = cm.DAG("A --> B --> C")
MATRIX = np.array([[0, 1, 0], [0, 0, 1], [0, 0, 0]])


class Tensor(np.ndarray):
    """As gCastle's: an array with labels, which pickle does not keep."""


def tensor(values, names):
    array = np.array(values).view(Tensor)
    array.columns = array.index = pd.Index(names)
    return array


class Failure(Exception):
    def __init__(self, learner, seed):  # unpickling calls this with one argument
        super().__init__(f"{learner} with seed {seed}")


def test_workers_score_each_run_as_it_was_when_it_was_given():
    def runs():
        matrix, graph = MATRIX.copy(), nx.DiGraph([("A", "B"), ("B", "C")])
        for extra in 0, 1, 0:
            matrix[0, 2] = extra
            yield MATRIX, matrix
        yield CHAIN, graph
        graph.add_edge("A", "C")
        yield CHAIN, tensor(MATRIX.T, ["C", "B", "A"])
        yield CHAIN, (edge for edge in [("A", "B"), ("C", "B")])
        yield CHAIN, Failure("PC", 1)
        yield CHAIN, (edge for edge in [("A", "?", "B")])

    serial, parallel = (cm.compare_many(runs(), metrics=["shd"], n_jobs=n) for n in (1, 2))
    assert list(serial["shd"].fillna(-1)) == [0, 1, 0, 0, 0, 1, -1, -1]
    assert parallel.equals(serial)


def test_a_threshold_curve_takes_gcastles_weights_by_name():
    weights = tensor(0.8 * MATRIX.T, ["C", "B", "A"])
    assert cm.threshold_curve(CHAIN, weights, convention="row-to-column").auroc == 1
    with pytest.raises(cm.GraphError, match="not a set"):
        cm.threshold_curve(CHAIN, MATRIX, convention="row-to-column", nodes=set("ABC"))


def test_one_node_or_none_stands_for_a_set():
    assert not cm.d_separated(CHAIN, "A", "C", None)
    assert cm.is_valid_adjustment(CHAIN, ["A"], ["C"], None)
    assert cm.compare(CHAIN, CHAIN, hidden=None).level == "dag"
    for hidden in 0, np.int64(0), np.array([0]):
        assert cm.compare(MATRIX, [(1, 2)], hidden=hidden)["shd"] == 0
        assert list(cm.compare_many([(MATRIX, [(1, 2)])], hidden=hidden)["shd"]) == [0]
    with pytest.raises(cm.GraphError, match="one treatment"):
        cm.adjustment_set(CHAIN, ["A", "B"], "C")


@pytest.mark.parametrize("level", ["CPDAG", cm.CPDAG])
def test_a_level_is_a_class_or_its_name(level):
    assert cm.compare(CHAIN, "C --> B --> A", level=level)["shd"] == 0


def test_names_may_stand_in_single_quotes():
    text = """'blood pressure' o-o 'a"b, c', 'blood pressure' <-o '#1'"""
    edges = [("blood pressure", "o-o", 'a"b, c'), ("#1", "o->", "blood pressure")]
    assert cm.CausalGraph(text).edges == cm.as_graph(text).edges == cm.CausalGraph(edges).edges


def test_the_confusion_classes_take_short_keywords_and_pgmpys():
    score, guess = cm.AdjacencyConfusionMatrix(["recall"]), "A --> B, C"
    assert score.evaluate(est=guess, true=CHAIN) == {"recall": 0.5}
    assert score(est_causal_graph=guess, true_causal_graph=CHAIN) == {"recall": 0.5}


def test_repair_and_relabel_take_what_the_metrics_take():
    assert cm.repair(nx.DiGraph(["AB", "BC", "CA"]), "cpdag") == cm.CPDAG("A --- B --- C --- A")
    assert cm.relabel(MATRIX, pd.Series(["A", "B", "C"])) == CHAIN
    with pytest.raises(cm.GraphError, match="by position"):
        cm.relabel(MATRIX, [2, 1, 0])


def test_a_networkx_graph_is_not_taken_for_a_list_of_edges():
    lagged = nx.DiGraph([(("A", 0), ("B", 1))])
    with pytest.raises(cm.GraphError, match="as_graph"):
        cm.DAG(lagged)
    assert cm.dag_to_cpdag(lagged) == cm.CPDAG([(("A", 0), "---", ("B", 1))])


def test_lagged_edges_are_not_merged():
    table = pd.DataFrame({"from": ["A", "B"], "to": ["B", "A"], "lag": [1, 2]})
    assert cm.as_graph(table) == cm.LaggedGraph("A[t-1] --> B[t], B[t-2] --> A[t]")


def test_a_chance_baseline_needs_no_seed():
    assert cm.chance_baseline(CHAIN, CHAIN, draws=2, seed=None).loc["shd", "observed"] == 0


def test_a_count_is_not_taken_for_a_node():
    with pytest.raises(cm.GraphError, match=r"range\(5\)"):
        cm.DAG([(0, 1)], nodes=5)


def test_parent_sets_cost_what_they_number_and_too_many_are_refused():
    pairs = list(combinations(range(30), 2))
    lined_up = cm.PDAG((u, "-->" if u else "---", v) for u, v in pairs)
    assert cm.possible_parent_sets(lined_up, 0) == tuple(tuple(range(1, k)) for k in range(1, 31))
    with pytest.raises(cm.GraphError, match="parent sets"):
        cm.possible_parent_sets(cm.dag_to_cpdag(cm.DAG(pairs)), 0)
