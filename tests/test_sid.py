"""SID and its bounds, against listing the class."""

import itertools
from random import Random

import pytest
import reference as ref

from causalmetrics import ADMG, CPDAG, DAG, MAG, PDAG, dag_to_cpdag, random_dag, sid, sid_bounds
from causalmetrics.graphs.errors import GraphClassError, LimitError, UndefinedError
from causalmetrics.metrics.adjustment import sid as module
from causalmetrics.metrics.adjustment.orientations import choices


def test_sid_counts_what_the_definition_counts():
    for truth, guess in ref.random_pairs("DAG", "DAG", 60):
        assert sid(truth.build(), guess.build()) == ref.aid(truth, guess, "parent")


def test_bounds_equal_enumeration_by_brute_force():
    for truth, cpdag in ref.random_pairs("DAG", "CPDAG", 60, sizes=(3, 4, 5)):
        listed = [ref.aid(truth, dag, "parent") for dag in ref.extensions(cpdag)]
        assert sid_bounds(truth.build(), cpdag.build()) == (min(listed), max(listed))


def test_bounds_equal_enumeration_on_every_cpdag_of_four_nodes():
    rng = Random(0)
    for cpdag in ref.all_graphs("CPDAG", 4):
        truth = random_dag(cpdag.nodes, rng.randint(0, 6), seed=rng)
        listed = [sid(truth, dag.build()) for dag in ref.extensions(cpdag)]
        assert sid_bounds(truth, cpdag.build()) == (min(listed), max(listed))


@pytest.mark.parametrize("seed", range(25))
def test_bounds_equal_enumeration_on_overlapping_cliques(seed, monkeypatch):
    monkeypatch.setattr(module, "block_width", lambda size: 7)
    rng, names = Random(seed), list("ABCDEFG")
    parents = {"A": []}
    for node in names[1:]:  # joining each node to a clique leaves no collider
        anchor = rng.choice(list(parents))
        parents[node] = [anchor, *(p for p in parents[anchor] if rng.random() < 0.7)]
    cpdag = dag_to_cpdag(DAG([(p, node) for node in names for p in parents[node]]))
    truth = random_dag(names, rng.randint(4, 14), seed=rng)
    listed = [sid(truth, dag.build()) for dag in ref.extensions(ref.Graph.of(cpdag))]
    assert sid_bounds(truth, cpdag) == (min(listed), max(listed))


@pytest.mark.parametrize("size", [0, 1, 30, 1200])
def test_a_chain_against_its_class_spans_everything(size):
    chain = DAG(itertools.pairwise(range(size)), nodes=range(size))
    assert sid_bounds(chain, dag_to_cpdag(chain)) == (0, size * (size - 1))


def test_a_class_too_large_to_list():
    complete = DAG(itertools.combinations(range(12), 2))
    assert sid_bounds(complete, dag_to_cpdag(complete)) == (0, 12 * 11)


def test_a_large_clique_is_refused():
    complete = DAG(itertools.combinations(range(17), 2))
    with pytest.raises(LimitError, match="clique of 17 nodes"):
        sid_bounds(complete, dag_to_cpdag(complete))


@pytest.mark.parametrize(
    ("metric", "truth", "guess", "way_out"),
    [
        (sid, DAG("A --> B"), CPDAG("A --- B"), "sid_bounds"),
        (sid, CPDAG("A --- B"), DAG("A --> B"), "aid"),
        (sid_bounds, DAG("A --> B"), DAG("A --> B"), "dag_to_cpdag"),
        (sid_bounds, DAG("A, B, C"), PDAG("A --> B --- C"), "must be a CPDAG"),
    ],
)
def test_a_wrong_class_is_told_the_way_out(metric, truth, guess, way_out):
    with pytest.raises(GraphClassError, match=way_out):
        metric(truth, guess)


def test_text_and_normalising():
    assert sid("A --> B --> C", "A --> B <-- C", normalized=True) == 3 / 6
    assert sid_bounds("A --> B --> C", "A --> B <-- C") == (3, 3)


def test_a_fully_directed_class_counts_as_its_dag():
    assert sid(PDAG("A --> B --> C"), CPDAG("A --> B <-- C")) == 3


@pytest.mark.parametrize("metric", [sid, sid_bounds])
@pytest.mark.parametrize("kind", [ADMG, MAG])
def test_hidden_causes_are_never_recast(metric, kind):
    text = "A --> B <-- C"
    for pair in (kind(text), CPDAG(text)), (DAG(text), kind(text)):
        with pytest.raises(UndefinedError, match=kind.__name__):
            metric(*pair)


def test_chosen_pairs():
    pair = "A --> B --> C", "A --> B <-- C"
    assert sid(*pair, treatments="C") == 2
    assert sid(*pair, outcomes="A", normalized=True) == 1 / 2
    assert sid(*pair, pairs=[("B", "C"), ("A", "B")]) == 1


def test_the_plan_of_a_star_grows_with_its_edges():
    star = dag_to_cpdag(DAG((0, leaf) for leaf in range(1, 500)))
    assert sum(len(choice.parts) for choice in choices(star.drawn.neighbours)) < 10 * 500


def test_bounds_on_a_star():
    star = DAG((0, leaf) for leaf in range(1, 7))
    listed = [sid(star, dag.build()) for dag in ref.extensions(ref.Graph.of(dag_to_cpdag(star)))]
    assert sid_bounds(star, dag_to_cpdag(star)) == (min(listed), max(listed))
