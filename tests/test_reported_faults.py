"""Faults that users met in other tools' graphs and metrics, each with the right answer."""

from itertools import permutations

import pytest

import causalmetrics as cm
from causalmetrics import CPDAG, DAG, MPDAG, PDAG, CausalGraph


def test_the_order_of_declaration_changes_no_distance():  # caugi 323
    for one, other in permutations(permutations("PQR"), 2):
        truth, guess = DAG("P --> Q, Q --> R", nodes=one), CPDAG("R --- Q, Q --- P", nodes=other)
        assert (cm.hd(truth, guess), cm.shd(truth, guess)) == (0, 2)


def test_other_names_are_listed_on_both_sides():  # causal-learn 86
    with pytest.raises(ValueError, match=r"(?=.*rain)(?=.*wet)(?=.*X1)(?=.*X2)"):
        cm.shd(DAG("rain --> wet"), DAG("X1 --> X2"))


def test_a_reversed_edge_and_an_added_one():  # CausalDiscoveryToolbox 137
    truth, turned = DAG("A --> B --> C"), DAG("B --> A, B --> C")
    assert cm.shd(truth, turned) == 1
    assert cm.aid(truth, turned, type="parent") == 3
    assert cm.aid(truth, DAG("A --> B --> C, A --> C"), type="parent") == 0


def test_shd_up_to_markov_equivalence():  # pgmpy 2801
    forward, backward = DAG("A --> B --> C"), DAG("C --> B --> A")
    assert cm.shd(forward, backward) == 2
    assert cm.shd(cm.dag_to_cpdag(forward), cm.dag_to_cpdag(backward)) == 0


def test_a_dag_against_its_class_and_its_members():  # CausalDiscoveryToolbox 108
    truth = DAG("A --> B --> C")
    members = ["A --> B --> C", "A <-- B --> C", "A <-- B <-- C"]
    assert [cm.aid(truth, DAG(text), type="parent") for text in members] == [0, 3, 6]
    assert cm.aid(truth, CPDAG("A --- B --- C"), type="parent") == 6


def test_a_cyclic_output_gets_edge_counts_and_nothing_else():  # Tetrad 1951
    truth, guess = DAG("A --> B --> C"), CausalGraph("A --> B --> C --> A")
    assert (cm.shd(truth, guess), cm.hd(truth, guess)) == (1, 1)
    for metric in (cm.aid, cm.separation_distance):
        with pytest.raises(ValueError, match="A --> B --> C --> A"):
            metric(truth, guess)


def test_not_every_pdag_is_a_cpdag():  # caugi 162
    assert MPDAG("A --> B, C").edges == (("A", "-->", "B"),)
    with pytest.raises(ValueError, match="CPDAG"):
        CPDAG("A --> B, C")
    assert len(PDAG("A --> B --- C").edges) == 2
    with pytest.raises(ValueError, match="MPDAG"):
        MPDAG("A --> B --- C")
    with pytest.raises(ValueError, match="extension"):
        cm.dag_from_pdag(PDAG("A --- B --- C --- D --- A"))


def test_no_separator_is_not_the_empty_set():  # networkx 6430, pgmpy 2354
    assert cm.minimal_separator(DAG("A --> B"), "A", "B") is None
    assert len(cm.minimal_separator(DAG("A --> C <-- B"), "A", "B")) == 0


def test_of_two_minimal_separators_the_nearer_wins():
    chain = DAG("A --> B --> C --> D")
    assert set(cm.minimal_separator(chain, "A", "D")) == {"B"}
    assert set(cm.minimal_separator(chain, "D", "A")) == {"C"}
