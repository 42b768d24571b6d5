"""explain lists what the metrics count, and the brute-force reference accepts each witness."""

import json
from collections import Counter
from itertools import pairwise, product
from random import Random

import pytest
import reference as ref

import causalmetrics as cm
from causalmetrics import compare, explain
from causalmetrics.engine import lanes

D_FAMILY, M_FAMILY = ["DAG", "CPDAG", "MPDAG", "PDAG"], ["ADMG", "AG", "MAG", "PAG"]
MARKS = ["-->", "<->", "---", "o->", "o-o", "o--"]


def members(g):
    if g.kind == "PAG":
        return ref.pag_members(g)
    return ref.extensions(g) if g.kind.endswith("PDAG") else [g]


def shown_edges(g):
    return (ref.meek_closure(g) if g.kind.endswith("PDAG") else g).edges


def check_path(g, mistake):
    """The witness leads from the first of the pair to the second, along edges that g has."""
    nodes = mistake.witness.nodes
    assert (nodes[0], nodes[-1]) == mistake.pair
    assert len(nodes) == len(mistake.witness.edges) + 1
    assert ref.is_path(g, nodes)
    assert ref.Graph.make("CausalGraph", mistake.witness.edges).edges <= shown_edges(g)


def check_open(g, mistake):
    check_path(g, mistake)
    nodes, given = mistake.witness.nodes, set(mistake.given)
    assert all(ref.is_open(member, nodes, given) for member in members(g))
    if g.kind == "ADMG":  # where a pair has two edges, the one that is shown must do
        on_path = ref.Graph.make("ADMG", mistake.witness.edges, g.nodes)
        for node in nodes[1:-1]:
            collider = [here for here, _, _ in on_path.steps[node]] == [">", ">"]
            assert g.descendants(node) & given if collider else node not in given


def directed_in(dag, nodes):
    return all(v in dag.children(u) for u, v in pairwise(nodes))


def check_adjustment_witness(truth, mistake):
    witness, (t, y) = mistake.witness, mistake.pair
    causal = [dag for dag in members(truth) if directed_in(dag, witness.nodes)]
    if witness.kind == "identifiable":
        assert ref.amenable(truth, t, y)
        assert bool(witness.edges) == (y in ref.possible_descendants(truth, t))
        assert causal
    elif witness.kind == "open path":
        check_open(truth, mistake)
        assert not causal
    else:
        check_path(truth, mistake)
        assert causal
    if witness.kind == "undirected start":
        assert witness.edges[0][1] == "---"
    if witness.kind == "forbidden node":
        assert witness.node in mistake.given
        assert witness.via in witness.nodes[1:]
        assert any(witness.node in dag.descendants(witness.via) for dag in causal)


@pytest.mark.parametrize("kind", ["parent", "ancestor", "oset"])
def test_adjustment_mistakes_are_the_references(kind):
    seen = set()
    for kinds in product(D_FAMILY, repeat=2):
        for truth, guess in ref.random_pairs(*kinds, 8):
            pair = truth.build(), guess.build()
            mistakes = explain(*pair, f"{kind}_aid")
            assert len(mistakes) == mistakes.value == cm.aid(*pair, type=kind)
            claims = {m.pair: set(m.given) if m.claim == "adjust" else m.claim for m in mistakes}
            assert claims == ref.aid_mistakes(truth, guess, kind)
            for mistake in mistakes:
                check_adjustment_witness(truth, mistake)
                seen.add(mistake.witness.kind)
    assert len(seen) == 5


@pytest.mark.parametrize("kinds", [*product(D_FAMILY, repeat=2), *product(M_FAMILY, repeat=2)])
def test_separation_mistakes_are_the_references(kinds):
    strategies = [None, "ancestors", "zl"] if kinds[1] == "DAG" else [None]
    for truth, guess in ref.random_pairs(*kinds, 6, sizes=(4, 5)):
        pair = truth.build(), guess.build()
        for strategy, mb_enhanced in product(strategies, [False, True]):
            options = {"strategy": strategy, "mb_enhanced": mb_enhanced}
            mistakes = explain(*pair, "separation_distance", **options)
            assert len(mistakes) == cm.separation_distance(*pair, **options)
            claims = {mistake.pair: set(mistake.given) for mistake in mistakes}
            assert claims == ref.separation_mistakes(truth, guess, **options)
            for mistake in mistakes:
                check_open(truth, mistake)


@pytest.mark.parametrize("kind", ["DAG", "CPDAG", "MAG"])
def test_means_list_the_mistakes_of_every_round(kind):
    for truth, guess in ref.random_pairs(kind, kind, 8):
        pair = truth.build(), guess.build()
        for flags in product([False, True], repeat=3):
            options = dict(zip(["both_orders", "symmetric", "mb_enhanced"], flags, strict=True))
            mistakes = explain(*pair, "separation_distance", **options)
            value = ref.separation_distance(truth, guess, **options)
            assert len(mistakes) / mistakes.rounds == mistakes.value == value
            for mistake in mistakes:
                check_open(truth if mistake.witness.graph == "truth" else guess, mistake)


def test_edge_mistakes_are_the_pairs_that_differ():
    rng = Random(0)
    for _ in range(60):
        truth, guess = (ref.random_marking(rng, 5, MARKS) for _ in "tg")
        pair = truth.build(), guess.build()
        assert {frozenset(m.pair) for m in explain(*pair, "hd")} == truth.skeleton ^ guess.skeleton
        differing = {frozenset((u, v)) for u, _, v in truth.edges ^ guess.edges}
        assert Counter(frozenset(m.pair) for m in explain(*pair, "shd")) == Counter(differing)
        for mistake in explain(*pair, "shd"):
            (edge,) = mistake.witness.edges
            u, mark, v = edge
            assert edge in (
                guess.edges - truth.edges
                if mistake.witness.graph == "guess"
                else truth.edges - guess.edges
            )
            assert mistake.witness.kind == (
                "extra edge"
                if not truth.adjacent(u, v)
                else "missing edge"
                if not guess.adjacent(u, v)
                else "reversed edge"
                if (v, mark, u) in guess.edges
                else "changed edge"
            )
        for variant in "reversal-twice", "cells", "undirected-free":
            assert len(explain(*pair, "shd", variant=variant)) == cm.shd(*pair, variant=variant)


@pytest.mark.parametrize(
    ("truth", "guess", "metric", "sentence"),
    [
        (
            "Age + Gene --> Smoking + Cancer, Smoking --> Cancer",
            "Age --> Smoking + Cancer, Smoking --> Cancer, Gene",
            "oset_aid",
            "The guess adjusts for {Age} to get the effect of Smoking on Cancer, "
            "but Smoking <-- Gene --> Cancer stays open in the truth.",
        ),
        (
            "T --> M --> Y",
            "M --> T --> Y",
            "parent_aid",
            "The guess adjusts for {M} to get the effect of T on Y, "
            "but in the truth M lies on the causal path T --> M --> Y.",
        ),
        (
            "T --> Y --> Z",
            "Z --> T --> Y",
            "parent_aid",
            "The guess adjusts for {Z} to get the effect of T on Y, "
            "but in the truth Z descends from Y on the causal path T --> Y.",
        ),
        (
            '"{x}" --> B',
            '"{x}" <-- B',
            "shd",
            'The guess has B --> "{x}", but the truth has "{x}" --> B.',
        ),
    ],
)
def test_sentences(truth, guess, metric, sentence):
    assert sentence in map(str, explain(truth, guess, metric))


@pytest.mark.parametrize("metric", ["shd", "separation_distance", "parent_aid", "oset_aid"])
def test_it_is_a_sequence_across_blocks(metric, monkeypatch):
    pair = [ref.random_graph(Random(seed), "DAG", 12, density=0.2).build() for seed in (1, 2)]
    whole = set(explain(*pair, metric))
    monkeypatch.setattr(lanes, "MAX_LANES", 3)
    mistakes = explain(*pair, metric)
    listed = list(mistakes)
    assert set(listed) == whole
    assert len(listed) == len(mistakes) > 10
    for index in Random(0).choices(range(-len(listed), len(listed)), k=40):
        assert mistakes[index] == listed[index]
    assert mistakes[3::2] == listed[3::2]
    assert mistakes[::-1] == listed[::-1] == list(reversed(mistakes))
    with pytest.raises(IndexError):
        mistakes[len(listed)]
    assert mistakes.by_node == Counter(node for mistake in listed for node in mistake.pair)
    assert list(mistakes.by_node.values()) == sorted(mistakes.by_node.values(), reverse=True)
    assert json.loads(json.dumps(listed[0].to_dict()))["sentence"] == str(listed[0])


def test_a_million_mistakes_are_not_listed_until_asked_for():
    size = 1001
    chain = [(node, node + 1) for node in range(size - 1)]
    mistakes = explain(cm.DAG(chain), cm.DAG([edge[::-1] for edge in chain]), "ancestor_aid")
    assert len(mistakes) == size * (size - 1)
    assert str(mistakes).endswith("... and 1,000,980 more.")
    assert mistakes[-1].witness.edges


def test_a_report_explains_its_own_numbers():
    for truth, guess in ref.random_pairs("DAG", "CPDAG", 10):
        report = compare(truth.build(), guess.build(), options={"shd": {"variant": "cells"}})
        for key in "hd", "shd", "separation_distance", "parent_aid", "ancestor_aid", "oset_aid":
            assert len(report.explain(key)) == report[key]


def test_graphs_are_aligned_only_on_request():
    pair = "A --> B --> C", "A --- B --- C"
    assert len(explain(*pair, "shd")) == 2
    assert len(explain(*pair, "shd", level="cpdag")) == 0


@pytest.mark.parametrize(
    ("guess", "metric", "options", "cause"),
    [
        ("A --> B, C", "sc_metric", {}, "oset_aid"),
        ("A --> B, C", "hd", {"variant": "cells"}, "no option 'variant'"),
        ("A --> B, C", "shd", {"variant": "x"}, "cells"),
        ("A --> B, C", "separation_distance", {"strategy": "x"}, "ancestors"),
        ("A --> B --> C --> A", "oset_aid", {}, "cycle"),
        ("A --> B", "shd", {}, "'C'"),
    ],
)
def test_bad_input_is_refused_at_once(guess, metric, options, cause):
    with pytest.raises(ValueError, match=cause):
        explain("A --> B --> C", guess, metric, **options)
