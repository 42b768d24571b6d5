"""repair gives a valid graph on the same skeleton, and stays near the nearest one."""

import itertools
import random
from contextlib import suppress

import pytest

from causalmetrics import (
    ADMG,
    AG,
    CPDAG,
    DAG,
    MAG,
    MPDAG,
    PAG,
    PDAG,
    CausalGraph,
    GraphError,
    aid,
    dag_to_cpdag,
    hd,
    load_example,
    mag_to_pag,
    repair,
)
from causalmetrics.graphs.convert.repair import marks_changed

KINDS = [DAG, PDAG, MPDAG, CPDAG, ADMG, AG, MAG, PAG]
MARKS = ["-->", "<--", "---", "<->", "o->", "<-o", "o-o", "o--", "--o"]


@pytest.mark.parametrize("kind", KINDS)
def test_any_graph_becomes_valid_and_keeps_its_skeleton(kind):
    rng = random.Random(kind.__name__)
    for _ in range(12):
        size, marks = rng.randint(2, 8), rng.sample(MARKS, rng.randint(1, 4))
        ends = [rng.sample(range(size), 2) for _ in range(rng.randint(1, 2 * size))]
        edges = [(u, rng.choice(marks), v) for u, v in ends]
        g = CausalGraph(edges, range(size), latent=[0])
        fixed = repair(g, kind)
        assert kind(fixed.edges, fixed.nodes) == fixed
        assert (hd(g, fixed), fixed.latent) == (0, {0})
        assert repair(CausalGraph(fixed), kind) == fixed
        assert repair(CausalGraph(edges[::-1], range(size)), kind) == fixed


@pytest.mark.parametrize("kind", KINDS)
def test_it_is_within_one_mark_of_the_nearest_graph(kind):
    rng = random.Random(kind.__name__)
    pairs = [(0, 1), (1, 2), (2, 3), (0, 3), (0, 2)]
    valid = set()
    for marks in itertools.product(MARKS[:4], repeat=len(pairs)):
        with suppress(GraphError):
            edges = [(u, mark, v) for (u, v), mark in zip(pairs, marks, strict=True)]
            valid.add(mag_to_pag(MAG(edges)) if kind is PAG else kind(edges))
    for _ in range(10):
        edges = [(u, rng.choice(MARKS[:7]), v) for u, v in pairs[1:]]
        g = CausalGraph([(0, "<->" if kind.family == "d" else "o->", 1), *edges])
        assert marks_changed(g, repair(g, kind)) <= 1 + min(marks_changed(g, h) for h in valid)


@pytest.mark.parametrize(("kind", "changes"), [(DAG, 2), (PDAG, 1), (ADMG, 1), (CPDAG, 3)])
def test_a_cycle_of_three(kind, changes):
    cycle = CausalGraph("A --> B --> C --> A")
    assert marks_changed(cycle, repair(cycle, kind)) == changes


def test_a_graph_that_stands_for_a_model_keeps_it():
    alarm = load_example("alarm")
    cpdag, pag = dag_to_cpdag(alarm), mag_to_pag(MAG(alarm))
    assert repair(alarm, CPDAG) == cpdag
    assert dag_to_cpdag(repair(cpdag, DAG)) == cpdag
    assert repair(alarm, PAG) == pag
    assert mag_to_pag(repair(pag, MAG)) == pag


def test_nothing_repairs_unless_asked():
    output = CausalGraph(load_example("sachs_pc_cyclic"), aimed_at=CPDAG)
    with pytest.raises(GraphError, match="cycle"):
        aid(load_example("sachs"), output)
    assert type(repair(output)) is CPDAG
    with pytest.raises(GraphError, match="name one"):
        repair(CausalGraph("A --> B"))
