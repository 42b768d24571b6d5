"""The separation distance, against the reference."""

from itertools import product
from random import Random

import pytest
import reference as ref
from samples import MIXES, pairs, renamed, same, seeded, small
from sc_graphs import random_pair

from causalmetrics import ADMG, CPDAG, DAG, DMG, MAG, PAG, PDAG, CausalGraph, separation_distance
from causalmetrics.engine.lanes import members, nodes_in, transposed
from causalmetrics.metrics.inputs import comparison_of
from causalmetrics.metrics.separation import plan, shared_separators
from causalmetrics.metrics.separation.distance import SEPARATION_DISTANCE, STRATEGIES


def separator_options(guess_kind):
    """Every way to choose a separator in a guess of this class."""
    strategies = [None, "parents", "ancestors", "zl"] if guess_kind == "DAG" else [None]
    return [
        {"strategy": strategy, "mb_enhanced": mb_enhanced, "both_orders": both_orders}
        for strategy, mb_enhanced, both_orders in product(strategies, [False, True], [False, True])
    ]


def check(graph_pairs, option_sets):
    for truth, guess in graph_pairs:
        built = truth.build(), guess.build()
        for options in option_sets:
            expected = ref.separation_distance(truth, guess, **options)
            assert same(separation_distance(*built, **options), expected), (truth, guess, options)


@pytest.mark.parametrize("kind", ["DAG", "MPDAG", "MAG", "PAG"])
def test_every_pair_on_three_nodes(kind):
    incomplete = [graph for graph in small(kind) if len(graph.edges) < 3]
    check(product(small(kind), incomplete), [{}, {"mb_enhanced": True}])


@pytest.mark.parametrize(("truth_kind", "guess_kind"), MIXES)
def test_random_pairs(truth_kind, guess_kind):
    check(pairs(truth_kind, guess_kind, 5), separator_options(guess_kind))


@pytest.mark.parametrize("kind", ["DAG", "ADMG", "AG", "MAG"])
def test_near_right_guesses(kind):
    rng = Random(kind)
    check([(graph, ref.nearby(rng, graph)) for graph in seeded(kind, 6)], separator_options(kind))


@pytest.mark.parametrize("kinds", [("DAG", "DAG"), ("DAG", "CPDAG"), ("ADMG", "PAG")])
@pytest.mark.parametrize(("symmetric", "normalized"), [(True, False), (False, True), (True, True)])
def test_symmetric_and_normalized(kinds, symmetric, normalized):
    scale = {"symmetric": symmetric, "normalized": normalized}
    check(pairs(*kinds, 2), [options | scale for options in separator_options(kinds[1])])


@pytest.mark.parametrize("kind", ["DAG", "MPDAG", "ADMG", "PAG"])
@pytest.mark.usefixtures("tiny_blocks")
def test_in_many_blocks(kind, monkeypatch):
    share_from(monkeypatch, 0)
    check(pairs(kind, kind, 3), separator_options(kind))


def test_a_pair_without_a_separator_is_skipped():
    guess = ADMG("A <-> B <-> C <-> D, B --> D, C --> A")
    complete = ADMG("A --> B + C + D, B --> C + D, C --> D")
    assert separation_distance(complete, guess) == 0


@pytest.mark.parametrize("kind", ref.CLASSES)
def test_zero_on_itself(kind):
    for graph, options in product(seeded(kind, 6), separator_options(kind)):
        assert separation_distance(graph.build(), graph.build(), **options) == 0


@pytest.mark.parametrize(("kind", "member_kind"), [("CPDAG", "DAG"), ("PAG", "MAG")])
def test_zero_within_an_equivalence_class(kind, member_kind):
    rng = Random(kind)
    for summary in seeded(kind, 6):
        members = ref.markov_class(ref.member(summary))
        one, other = (rng.choice(members).build() for _ in range(2))
        assert separation_distance(one, summary.build(), symmetric=True) == 0
        for options in separator_options(member_kind):
            assert separation_distance(one, other, **options) == 0


@pytest.mark.parametrize("kind", ref.CLASSES)
def test_no_renaming_changes_both_orders(kind):
    rng = Random(kind)
    for truth, guess in pairs(kind, kind, 2):
        names = dict(zip(truth.nodes, rng.sample(range(100), len(truth.nodes)), strict=True))
        for options in separator_options(kind):
            after = renamed(truth, names), renamed(guess, names)
            check([after], [options])  # numbers sort by value: 9 comes before 10
            if options["both_orders"]:
                before = separation_distance(truth.build(), guess.build(), **options)
                assert separation_distance(*(g.build() for g in after), **options) == before


@pytest.mark.parametrize("text", ["", "A"])
def test_fewer_than_two_nodes(text):
    assert same(separation_distance(DAG(text), CPDAG(text)), 0)
    assert same(separation_distance(MAG(text), PAG(text), normalized=True), 0.0)
    assert same(separation_distance(DAG(text), DAG(text), symmetric=True), 0.0)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (PAG("A o-o B, C, D"), "dag_to_mag"),
        (CausalGraph("A --> B --> C --> A, D", aimed_at=CPDAG), "cycle"),
        (PDAG("A --- B --- C --- D --- A"), "extension"),
        (DAG("A --> B --> C --> odd"), "(?=.*odd)(?=.*D)"),
    ],
)
def test_refusals_in_either_place(bad, cause):
    good = DAG("A --> B --> C --> D")
    for pair in ((good, bad), (bad, good)):
        with pytest.raises(ValueError, match=cause):
            separation_distance(*pair)


@pytest.mark.parametrize(
    ("graph", "strategy", "way_out"),
    [(DAG("A"), "nearest", "zl"), (CPDAG("A"), "zl", "DAG"), (MAG("A"), "parents", "strategy")],
)
def test_a_strategy_that_does_not_apply(graph, strategy, way_out):
    with pytest.raises(ValueError, match=way_out):
        separation_distance(graph, graph, strategy=strategy)


@pytest.mark.parametrize("kind", ["DAG", "CPDAG", "ADMG", "PAG"])
def test_chosen_pairs_keep_their_own_mistakes(kind):
    rng = Random(kind)
    for (truth, guess), options in product(pairs(kind, kind, 3), separator_options(kind)):
        chosen = [tuple(rng.sample(truth.nodes, 2)) for _ in range(5)]
        wanted = set(map(frozenset, chosen))
        wrong = sum(
            frozenset(pair) in wanted for pair in ref.separation_mistakes(truth, guess, **options)
        )
        share = separation_distance(
            truth.build(), guess.build(), pairs=chosen, normalized=True, **options
        )
        assert share == wrong / (1 + options["both_orders"]) / len(wanted)


@pytest.mark.parametrize("kinds", [("ADMG", "DAG"), ("ADMG", "CPDAG"), ("DAG", "ADMG")])
def test_the_record_takes_two_families(kinds):
    for (truth, guess), symmetric in product(pairs(*kinds, 4), [False, True]):
        options = {"symmetric": symmetric, "both_orders": True}
        both = comparison_of(truth.build(), guess.build())
        expected = ref.separation_distance(truth, guess, **options)
        assert SEPARATION_DISTANCE.value(both, **options) == expected
        assert SEPARATION_DISTANCE.explain(both, **options).value == expected


def test_a_chain_misses_what_feedback_connects():
    both = comparison_of(DMG("A --> B --> C --> B"), DAG("A --> B --> C"))
    assert SEPARATION_DISTANCE.value(both) == 1


def listed(both, options):
    mistakes = SEPARATION_DISTANCE.explain(both, **options)
    return sorted((one.witness.graph, one.pair, one.given) for one in mistakes)


def share_from(monkeypatch, size):
    monkeypatch.setattr(plan, "SHARE_FROM", dict.fromkeys(plan.SHARE_FROM, size))


@pytest.mark.parametrize("kind", ["DAG", "MPDAG", "CPDAG", "ADMG", "AG", "MAG", "PAG"])
@pytest.mark.parametrize("width", [4, 1 << 15])
def test_shared_lanes_against_the_reference(kind, width, monkeypatch):
    share_from(monkeypatch, 0)
    monkeypatch.setattr(shared_separators, "_PARTNERS_PER_LANE", 0)
    monkeypatch.setattr("causalmetrics.engine.lanes.MAX_LANES", width)
    check(pairs(kind, kind, 5), separator_options(kind))


def with_feedback(rng, dag):
    back = [(v, u) for u, _, v in rng.sample(dag.edges, 4)]
    return DMG([*dag.edges, *back], nodes=dag.nodes)


@pytest.mark.parametrize("kind", ["DAG", "CPDAG", "ADMG", "AG", "PAG", "DMG", "mixed"])
@pytest.mark.parametrize("width", [16, 1 << 15])
def test_shared_lanes_list_the_mistakes_of_own_lanes(kind, width, monkeypatch):
    rng = Random(f"{kind} {width}")
    truth, guess = random_pair(rng, "DAG" if kind in ("DMG", "mixed") else kind, 40)
    truth = with_feedback(rng, truth) if kind in ("DMG", "mixed") else truth
    both = comparison_of(truth, with_feedback(rng, guess) if kind == "DMG" else guess)
    for strategy in STRATEGIES if kind == "DAG" else [None]:
        options = {"strategy": strategy, "symmetric": True, "both_orders": width == 16}
        with monkeypatch.context() as patch:
            expected = listed(both, options)
            share_from(patch, 0)
            patch.setattr("causalmetrics.engine.lanes.MAX_LANES", width)
            assert listed(both, options) == expected != []


@pytest.mark.parametrize(("rows", "width"), [(0, 3), (3, 0), (1, 1), (8, 8), (9, 17), (70, 33)])
def test_transposing_masks(rows, width):
    masks = [Random(row).getrandbits(width) for row in range(rows)]
    assert list(map(members, transposed(masks, width))) == [
        nodes_in(masks, lane) for lane in range(width)
    ]
