"""Causal orders, and the confusion counts of ancestors and bidirected edges."""

from itertools import combinations, permutations
from random import Random

import lingam
import numpy as np
import pytest
import reference as ref

import causalmetrics as cm


@pytest.mark.parametrize("seed", range(10))
def test_the_divergence_counts_the_backward_arrows(seed):
    rng = Random(seed)
    dag = ref.random_graph(rng, "DAG", 6)
    order = rng.sample(dag.nodes, 6)
    backward = [(u, v) for u, _, v in dag.edges if order.index(u) > order.index(v)]
    assert cm.order_divergence(dag.build(), order) == len(backward)
    assert cm.order_divergence(dag.build(), order, pairs=backward[:1]) == len(backward[:1])
    complete = cm.dag_from_order(iter(order))
    assert set(complete.edges) == {(u, "-->", v) for u, v in combinations(order, 2)}
    assert (cm.aid(dag.build(), complete, type="ancestor") == 0) == (not backward)


def test_a_fitted_lingam_model_gives_its_order():
    noise = np.random.default_rng(0).uniform(-1, 1, (3, 2000))
    rain = noise[0]
    wet = 2 * rain + noise[1]
    model = lingam.DirectLiNGAM().fit(np.c_[wet, wet + noise[2], rain])
    names, truth = ["wet", "slip", "rain"], "rain --> wet --> slip"
    for order in model, model.causal_order_:
        assert cm.order_divergence(truth, order, nodes=names) == 0
        assert cm.dag_from_order(order, nodes=names) == cm.DAG(f"{truth}, rain --> slip")
    with pytest.raises(cm.NodeError, match="nodes="):
        cm.order_divergence(truth, model)


def test_numbers_in_an_order_match_their_spellings():
    assert cm.order_divergence("10 --> 2 --> 3", np.array([2, 10, 3])) == 1


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (["A", "B"], "only the first has 'C'"),
        (["A", "B", "B", "C"], "duplicate"),
        ({"A", "B", "C"}, "list of nodes"),
        ("ABC", "list of nodes"),
        ([["A", "B"], "C"], "leaves 'A', 'B' unordered"),
    ],
)
def test_what_is_no_order_of_the_truth_is_refused(order, cause):
    with pytest.raises(cm.GraphError, match=cause):
        cm.order_divergence("A --> B --> C", order)


def test_too_long_an_order_is_refused():
    with pytest.raises(cm.LimitError):
        cm.dag_from_order(range(3163))


def counts(cases, in_truth, in_guess):
    kinds = [(in_truth(*case), in_guess(*case)) for case in cases]
    return cm.Confusion(*map(kinds.count, [(1, 1), (0, 1), (1, 0), (0, 0)]))


@pytest.mark.parametrize("seed", range(15))
def test_ancestors_and_bidirected_edges_in_any_marking(seed, tiny_blocks):
    rng = Random(seed)
    marks = ["-->", "<->", "o->"][: 1 + seed % 3]
    graphs = [ref.random_marking(rng, 6, marks, density=0.7) for _ in range(2)]
    built, nodes = [graph.build() for graph in graphs], graphs[0].nodes
    causes = [lambda u, v, g=g: v in g.descendants(u) for g in graphs]
    confounded = [lambda u, v, g=g: (u, "<->", v) in g.edges for g in graphs]
    assert cm.confusion(*built, "ancestor") == counts(permutations(nodes, 2), *causes)
    assert cm.confusion(*built, "bidirected") == counts(combinations(nodes, 2), *confounded)
    some = rng.sample(list(combinations(nodes, 2)), 4)
    both_orders = some + [pair[::-1] for pair in some]
    assert cm.confusion(*built, "ancestor", pairs=some) == counts(both_orders, *causes)
    assert cm.confusion(*built, "bidirected", pairs=both_orders) == counts(some, *confounded)
