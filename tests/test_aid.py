"""The adjustment identification distance, against the reference."""

from itertools import product
from random import Random

import pytest
import reference as ref
from samples import D_FAMILY, D_MIXES, pairs, same, seeded, small

from causalmetrics import CPDAG, DAG, MAG, PDAG, CausalGraph, aid, dag_to_cpdag
from causalmetrics.metrics.adjustment import blocks
from causalmetrics.metrics.catalog import METRICS
from causalmetrics.metrics.inputs import comparison_of

every_type = pytest.mark.parametrize("type", ["parent", "ancestor", "oset"])


def check(graph_pairs, **options):
    for truth, guess in graph_pairs:
        got = aid(truth.build(), guess.build(), **options)
        assert same(got, ref.aid(truth, guess, **options)), (truth, guess)


@every_type
def test_every_pair_on_three_nodes(type):
    check(product(small("MPDAG"), repeat=2), type=type)


@every_type
@pytest.mark.parametrize(("truth_kind", "guess_kind"), D_MIXES)
def test_random_pairs(truth_kind, guess_kind, type):
    check(pairs(truth_kind, guess_kind, 8), type=type)


@every_type
def test_near_right_guesses(type):
    rng = Random(type)
    check([(dag, ref.nearby(rng, dag)) for dag in seeded("DAG", 7)], type=type)


@every_type
def test_normalized(type):
    check(pairs("CPDAG", "DAG", 3), type=type, normalized=True)


@every_type
@pytest.mark.usefixtures("tiny_blocks")
def test_in_many_blocks(type, monkeypatch):
    monkeypatch.setattr(blocks, "SMALL", 0)
    check(pairs("DAG", "DAG", 6) + pairs("MPDAG", "MPDAG", 6), type=type)


def test_the_default_is_the_optimal_set():
    check(pairs("DAG", "DAG", 5))


@every_type
@pytest.mark.parametrize("kind", D_FAMILY)
def test_zero_on_itself(kind, type):
    assert {aid(graph.build(), graph.build(), type=type) for graph in seeded(kind, 7)} == {0}


@every_type
def test_zero_on_the_cpdags_of_equivalent_dags(type):
    for dag in seeded("DAG", 6):
        twin = ref.markov_class(dag)[-1]
        assert aid(dag_to_cpdag(dag.build()), dag_to_cpdag(twin.build()), type=type) == 0


def test_parent_aid_forgives_extra_edges_and_ancestor_aid_any_guess_in_the_right_order():
    chain = DAG([(v, v + 1) for v in range(11)])
    complete = DAG([(u, v) for v in range(12) for u in range(v)])
    assert aid(chain, complete, type="parent") == 0
    assert aid(complete, chain, type="ancestor") == 0


@every_type
@pytest.mark.parametrize("text", ["", "A"])
def test_fewer_than_two_nodes(text, type):
    assert same(aid(DAG(text), CPDAG(text), type=type), 0)
    assert same(aid(DAG(text), CPDAG(text), type=type, normalized=True), 0.0)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (MAG("A --- B, C, D"), "selection"),
        (CausalGraph("A --> B --> C --> A, D", aimed_at=CPDAG), "cycle"),
        (PDAG("A --- B --- C --- D --- A"), "extension"),
        (DAG("A --> B --> C --> odd"), "odd"),
    ],
)
def test_refusals_in_either_place(bad, cause):
    good = DAG("A --> B --> C --> D")
    for pair in ((good, bad), (bad, good)):
        with pytest.raises(ValueError, match=cause):
            aid(*pair)


def test_an_unknown_type_lists_the_known_ones():
    with pytest.raises(ValueError, match=r"(?=.*'parent')(?=.*'ancestor')(?=.*'oset')(?=.*sid)"):
        aid(DAG("A"), DAG("A"), type="sid")


def test_the_work_counts_the_pairs_with_a_directed_path():
    size, work = 3000, METRICS["oset_aid"].work
    star = DAG((0, v) for v in range(1, size))
    chain = DAG((v - 1, v) for v in range(1, size))
    whole = work(comparison_of(star, chain))
    assert whole > 50 * work(comparison_of(chain, star))
    assert whole > 50 * work(comparison_of(star, chain, treatments=[0]))
