"""Opposite arcs, levels, chosen nodes and scores mean the same in every form of input."""

import io
import math
import random
from itertools import combinations, pairwise, permutations

import networkx as nx
import numpy as np
import pytest
import scipy.io
import scipy.sparse

from causalmetrics import (
    ADMG,
    DAG,
    DMG,
    MPDAG,
    CausalGraph,
    GraphError,
    as_graph,
    compare,
    compare_many,
    dag_to_cpdag,
    markov_equivalent,
    read_graph,
    separation_distance,
    shd,
    sid,
    sid_bounds,
    write_graph,
)

NUMERALS = [str(number) for number in range(12)]
NUMBERED_CHAIN = DAG(list(pairwise(NUMERALS)))
P_VALUES = scipy.sparse.coo_array(np.array([[0, 0.01, 0], [0, 0, 0.5], [0, 0, 0]]))


def arcs(text):
    return nx.DiGraph([tuple(pair) for pair in text.split()])


def test_a_cycle_in_dagitty_is_a_cyclic_truth():
    report = compare("dag { a -> b -> c -> a }", "a --> b --> c")
    assert report.truth == DMG("a --> b --> c --> a")
    assert (report["shd"], report["separation_distance"]) == (1, 1)
    assert math.isnan(compare("a --> b --> c", "dag { a -> b -> c -> a }")["separation_distance"])


@pytest.mark.parametrize("kind", [CausalGraph, DMG, as_graph])
def test_shd_and_compare_read_a_guess_against_feedback_alike(kind):
    truth, guess = kind("A --> B --> A, B --> C"), arcs("AB BA BC")
    assert shd(truth, guess) == compare(truth, guess)["shd"] == 0


@pytest.mark.parametrize(
    ("name", "save"), [("p.mtx", scipy.io.mmwrite), ("p.npz", scipy.sparse.save_npz)]
)
def test_the_cells_that_a_sparse_file_leaves_out_are_no_p_values(tmp_path, name, save):
    save(path := tmp_path / name, P_VALUES)
    with pytest.raises(GraphError, match="leaves out its zeros"):
        read_graph(path, convention="row-to-column", rank_by="p-value", threshold=0.05)
    cut = read_graph(path, convention="row-to-column", rank_by="value", threshold=0.05)
    assert cut.edges == ((1, "-->", 2),)


@pytest.mark.parametrize("written", [None, NUMBERED_CHAIN.nodes, NUMERALS[::-1]])
@pytest.mark.parametrize("read", [None, NUMBERED_CHAIN.nodes, NUMERALS])
def test_numerals_come_back_from_npy_in_any_order(tmp_path, written, read):
    write_graph(NUMBERED_CHAIN, path := tmp_path / "g.npy", nodes=written)
    assert read_graph(path, nodes=read) == NUMBERED_CHAIN
    assert np.load(path).sum() == 11


def test_a_second_matrix_in_a_npy_file_is_not_dropped(tmp_path):
    buffer = io.BytesIO()
    for matrix in np.eye(2, k=1), np.eye(2, k=-1):
        np.save(buffer, matrix)
    (path := tmp_path / "two.npy").write_bytes(buffer.getvalue())
    with pytest.raises(GraphError, match="several arrays"):
        read_graph(path)


@pytest.mark.parametrize("spell", [int, str])
@pytest.mark.parametrize("truth", ["0 --> 1 --> 2", [(0, 1), (1, 2)]])
def test_numbered_nodes_may_be_named_as_numbers_or_as_text(truth, spell):
    first, second, third = map(spell, range(3))
    assert compare(truth, [(0, 2)], hidden=[second])["shd"] == 0
    assert compare(truth, "0 --- 1 --> 2", tiers=[[first, second], [third]])["shd"] == 0
    assert compare(truth, "0 <-- 1 --> 2", targets=[third], level="mpdag")["shd"] == 0


def test_a_rate_is_not_called_an_unknown_metric():
    with pytest.raises(GraphError, match="sc_metric is a share"):
        compare("A --> B", "B --> A").explain("sc_metric")


@pytest.mark.parametrize("guess", ["A o-o B o-o C", "A --- B --- C", "A --> B --> C --> A"])
def test_a_cyclic_truth_has_no_aid_at_any_level(guess):
    loop, keys = "A --> B --> C --> A", ["oset_aid", "canonical_aid"]
    report = compare(loop, guess)
    assert all("the cycle A --> B --> C --> A" in report.undefined[key] for key in keys)
    assert compare_many([(loop, guess)] * 100, metrics=keys)[keys].isna().all(axis=None)


def test_no_graph_is_said_to_be_turned_into_its_own_class():
    known = MPDAG("A --- B --> C")
    assert compare(known, known).steps == ()
    steps = compare(ADMG("L --> A + B"), "A <-> B", hidden=["L"]).steps
    assert "The truth's ADMG had {L} projected out." in steps


@pytest.mark.parametrize("suffix", ["txt", "json", "gml", "graphml", "csv"])
def test_a_file_leaves_opposite_arcs_as_undecided_as_they_were(tmp_path, suffix):
    write_graph(arcs("AB BA BC CA"), path := tmp_path / f"g.{suffix}")
    assert compare(path, "A --> B --> C").truth == DMG("A --> B --> A, B --> C --> A")


@pytest.mark.parametrize("suffix", ["txt", "json", "gml", "graphml", "dot", "tetrad"])
def test_a_file_does_not_declare_a_mag_that_nobody_named(tmp_path, suffix):
    write_graph("A <-> B --> C", path := tmp_path / f"g.{suffix}")
    assert compare("L --> A + B, B --> C", path, hidden=["L"]).level == "admg"


def test_two_pairs_of_numbers_are_refused_with_both_readings(tmp_path):
    (path := tmp_path / "g.csv").write_text("0,1\n2,0\n")
    with pytest.raises(GraphError, match=r"header such as from,to.*convention"):
        as_graph(path)


@pytest.mark.parametrize("seed", range(20))
def test_sid_bounds_of_chosen_pairs_are_the_extremes_over_the_class(seed):
    draw = random.Random(seed)
    everything = list(combinations(range(5), 2))
    truth, guess = (DAG(draw.sample(everything, 5), nodes=range(5)) for _ in range(2))
    pairs = draw.sample(list(permutations(range(5), 2)), seed % 7)
    members = {
        DAG([sorted((u, v), key=order.index) for u, _, v in guess.edges], nodes=range(5))
        for order in permutations(range(5))
    }
    values = [sid(truth, g, pairs=pairs) for g in members if markov_equivalent(g, guess)]
    assert sid_bounds(truth, dag_to_cpdag(guess), pairs=pairs) == (min(values), max(values))


def test_an_explanation_says_why_a_given_node_does_not_block_a_cycle():
    (mistake,) = compare("A --> B --> C --> B", "A --> B --> C").explain("separation_distance")
    assert str(mistake).endswith("open in the truth, as B points only into its own cycle there.")


def test_the_way_from_a_dag_to_a_cyclic_truth_is_named():
    with pytest.raises(GraphError, match=r"ADMG\(dag\)"):
        separation_distance(DMG("A --> B --> A"), DAG("A --> B"))
