"""Adjustment with hidden causes: against the reference, and against linear models."""

from collections import Counter
from functools import cache
from itertools import combinations, pairwise, permutations, product
from random import Random

import numpy as np
import pytest
import reference as ref
from reference import hidden
from samples import D_FAMILY, M_FAMILY

import causalmetrics as cm
from causalmetrics import ADMG, AG, DAG, DMG, MAG, PAG, UndefinedError, aid, explain

KINDS = (*D_FAMILY, *M_FAMILY)
TYPES = ("parent", "ancestor", "oset", "canonical")


@cache
def graphs(kind, size=5, count=10):
    """Seeded graphs without selection bias, with few enough edges to list what they stand for."""
    rng, found = Random(f"hidden {kind} {size}"), []
    while len(found) < count:
        g = ref.random_graph(rng, "MAG" if kind == "PAG" else kind, size, 0.55, selection=False)
        if kind not in ("PAG", "MAG", "AG") or len(g.edges) <= size + (kind != "PAG"):
            found.append(ref.mag_to_pag(g) if kind == "PAG" else g)
    return found


def some_pairs(truth_kind, guess_kind, count):
    rng = Random(f"{truth_kind} {guess_kind}")
    return [(rng.choice(graphs(truth_kind)), rng.choice(graphs(guess_kind))) for _ in range(count)]


def questions(graph):
    for t, y in permutations(graph.nodes, 2):
        for given in ref.subsets(graph.others(t, y)):
            yield t, y, given


def test_the_reference_agrees_with_listing_every_admg_of_a_mag():
    for mag, admgs in hidden.all_structures(ref.all_graphs("ADMG", 3)).items():
        for question in questions(mag):
            listed = all(ref.is_valid_adjustment(admg, *question) for admg in admgs)
            assert hidden.valid(mag, *question) == listed


@pytest.mark.parametrize("kind", KINDS)
def test_queries(kind):
    for graph in graphs(kind):
        g = graph.build()
        for t, y, given in questions(graph):
            assert cm.is_valid_adjustment(g, t, y, given) == hidden.valid(graph, t, y, given)
        for t, y in permutations(graph.nodes, 2):
            assert {t, *cm.possible_descendants(g, t)} == hidden.possible_descendants(graph, t)
            wanted = hidden.canonical_set(graph, t, y)
            wanted = tuple(sorted(wanted)) if hidden.valid(graph, t, y, wanted) else None
            assert cm.adjustment_set(g, t, y, type="canonical") == wanted
            if y in hidden.possible_descendants(graph, t):
                assert (wanted is None) == hidden.no_set_serves(graph, t, y)


def check_witness(truth, mistake):
    witness, (t, y), given = mistake.witness, mistake.pair, set(mistake.given)
    admgs = hidden.structures(truth)
    if witness.kind == "identifiable" and not witness.edges:
        assert y not in hidden.possible_descendants(truth, t)
        return
    nodes = witness.nodes
    shown = ref.meek_closure(truth) if truth.kind.endswith("PDAG") else truth
    shown = ref.dag_to_mag(truth) if truth.kind == "AG" else shown
    assert (nodes[0], nodes[-1], len(nodes)) == (t, y, len(witness.edges) + 1)
    assert ref.Graph.make("CausalGraph", witness.edges).edges <= shown.edges
    causal = [g for g in admgs if all(v in g.children(u) for u, v in pairwise(nodes))]
    if witness.kind == "open path":
        assert all(ref.is_open(g, nodes, given) for g in admgs)
        assert any(mark[0] == "<" for _, mark, _ in witness.edges)
        return
    assert causal
    if witness.kind == "identifiable":
        assert hidden.valid(truth, t, y, set(witness.serving))
        assert not any(hidden.valid(truth, t, y, {*witness.serving} - {z}) for z in witness.serving)
    if witness.kind.endswith("start"):
        assert hidden.no_set_serves(truth, t, y)
    if witness.kind == "undirected start":
        assert any(nodes[1] in g.parents(t) for g in admgs)
    if witness.kind == "invisible start":
        assert any(nodes[1] in g.across(t, ">>") for g in admgs)
    if witness.kind == "forbidden node":
        assert witness.node in given
        assert witness.via in nodes[1:]
        assert any(witness.node in g.descendants(witness.via) for g in causal)
        assert witness.possibly or all(witness.node in g.descendants(witness.via) for g in admgs)


def check_mistakes(truth, guess, type):
    """The kinds of witness, after checking the count, each claim and each witness."""
    wanted, pair = hidden.aid_mistakes(truth, guess, type), (truth.build(), guess.build())
    assert aid(*pair, type=type) == len(wanted), (truth, guess)
    mistakes = list(explain(*pair, f"{type}_aid"))
    assert {m.pair: set(m.given) if m.claim == "adjust" else m.claim for m in mistakes} == wanted
    for mistake in mistakes:
        check_witness(truth, mistake)
    return {mistake.witness.kind for mistake in mistakes}


def test_every_mix_of_classes():
    seen = set()
    for kinds in product(KINDS, repeat=2):
        for truth, guess in some_pairs(*kinds, 4):
            for type in TYPES if guess.kind in D_FAMILY else ["canonical"]:
                seen |= check_mistakes(truth, guess, type)
    assert len(seen) == 6


@pytest.mark.usefixtures("tiny_blocks")
@pytest.mark.parametrize("kinds", [("ADMG", "ADMG"), ("PAG", "MAG"), ("ADMG", "MPDAG")])
def test_in_many_blocks(kinds):
    for truth, guess in some_pairs(*kinds, 6):
        check_mistakes(truth, guess, "canonical")


@pytest.mark.parametrize("kind", KINDS)
def test_zero_on_itself(kind):
    assert {aid(g.build(), g.build(), type="canonical") for g in graphs(kind)} == {0}


def test_an_arrow_is_visible_through_a_chain_of_colliders():
    text = "V --> Q <-> T --> Y <-- Q"
    for graph in ref.Graph.parse("MAG", text), ref.Graph.parse("MAG", f"{text}, V --> Y"):
        valid = [q for q in questions(graph) if hidden.valid(graph, *q)]
        assert [q for q in questions(graph) if cm.is_valid_adjustment(graph.build(), *q)] == valid
    assert cm.adjustment_set(MAG(text), "T", "Y", "canonical") == ("Q", "V")
    assert cm.adjustment_set(MAG(f"{text}, V --> Y"), "T", "Y", "canonical") is None


def test_an_ag_stands_for_its_mag():
    ag = ref.Graph.parse("AG", "A <-> B <-> C <-> D, B --> D, C --> A, D --> E")
    assert ref.dag_to_mag(ag).edges > ag.edges
    for other in graphs("DAG") + graphs("ADMG"):
        check_mistakes(ag, other, "canonical")
        check_mistakes(other, ag, "canonical")


@pytest.mark.usefixtures("tiny_blocks")
@pytest.mark.parametrize("kinds", [("DAG", "DAG"), ("ADMG", "CPDAG"), ("MAG", "ADMG")])
def test_chosen_pairs(kinds):
    rng = Random(0)
    for truth, guess in some_pairs(*kinds, 5):
        pair, everything = (truth.build(), guess.build()), list(permutations(truth.nodes, 2))
        for type in TYPES if guess.kind in D_FAMILY else ["canonical"]:
            wrong, chosen = set(hidden.aid_mistakes(truth, guess, type)), rng.sample(everything, 8)
            assert aid(*pair, type=type, pairs=chosen * 2) == len(wrong.intersection(chosen))
            assert aid(*pair, type=type, treatments="D") == sum(t == "D" for t, _ in wrong)
            assert aid(*pair, type=type, outcomes=["B", "E"]) == sum(y in "BE" for _, y in wrong)
            share = aid(*pair, type=type, treatments=["B", "D"], outcomes="D", normalized=True)
            assert share == (("B", "D") in wrong)
            assert aid(*pair, type=type, pairs=[]) == 0


def linear_model(admg, rng):
    """The total effects and the covariance of a model with a hidden cause for each `<->`."""
    place = {node: at for at, node in enumerate(admg.nodes)}
    size = len(place)
    weights = np.zeros((size + len(admg.edges),) * 2)
    for own, (u, mark, v) in enumerate(admg.edges, size):
        arrows = [(place[u], place[v])] if mark == "-->" else [(own, place[u]), (own, place[v])]
        for arrow in arrows:
            weights[arrow] = rng.choice([-1, 1]) * rng.uniform(0.5, 1.5)
    total = np.linalg.inv(np.eye(len(weights)) - weights)
    noise = np.diag([rng.uniform(0.5, 1.5) for _ in weights])
    return total[:size, :size], (total.T @ noise @ total)[:size, :size]


def gives_the_effect(model, t, y, given):
    effects, covariance = model
    columns = [t, *given]
    slope = np.linalg.solve(covariance[np.ix_(columns, columns)], covariance[columns, y])[0]
    return abs(slope - effects[t, y]) < 1e-9


def random_admg(rng, size):
    pairs = list(combinations(rng.sample(range(size), size), 2))
    arrows = [(u, "-->", v) for u, v in pairs if rng.random() < 0.45]
    return ADMG(arrows + [(u, "<->", v) for u, v in pairs if rng.random() < 0.2], range(size))


def test_a_set_is_valid_just_when_regression_gives_the_true_effect():
    rng, seen = Random(0), Counter()
    for _ in range(10):
        admg = random_admg(rng, 6)
        model, pag = linear_model(admg, rng), cm.mag_to_pag(cm.dag_to_mag(admg))
        for t, y, given in questions(ref.Graph.of(admg)):
            right = gives_the_effect(model, t, y, given)
            assert cm.is_valid_adjustment(admg, t, y, given) == right
            assert right or not cm.is_valid_adjustment(pag, t, y, given)
            seen[right, y in cm.descendants(admg, t)] += 1
    assert len(seen) == 4
    assert min(seen.values()) > 50


def test_the_distance_counts_the_effects_that_regression_gets_wrong():
    rng = Random(1)
    for _ in range(30):
        truth, guess = random_admg(rng, 7), cm.random_dag(7, 9, seed=rng)
        model, wrong = linear_model(truth, rng), 0
        for t, y in permutations(range(7), 2):
            if y in cm.descendants(guess, t):
                given = cm.adjustment_set(guess, t, y, "canonical")
                wrong += not gives_the_effect(model, t, y, given)
            else:
                wrong += abs(model[0][t, y]) > 1e-9
        assert aid(truth, guess, type="canonical") == wrong


@pytest.mark.parametrize("kind", ["DAG", "CPDAG", "ADMG"])
def test_a_chosen_set_is_observed_and_valid(kind):
    for graph, latent in product(graphs(kind), "AC"):
        g = type(graph.build())(graph.build(), latent=[latent])
        for t, y in permutations(sorted(graph.others(latent)), 2):
            sets = ref.subsets(graph.others(t, y, latent))
            exists = any(hidden.valid(graph, t, y, given) for given in sets)
            for name in TYPES if kind in D_FAMILY else ["canonical"]:
                given = cm.adjustment_set(g, t, y, name)
                assert given is None or (latent not in given and hidden.valid(graph, t, y, given))
                if name in ("oset", "canonical") and y in hidden.possible_descendants(graph, t):
                    assert (given is not None) == exists


@pytest.mark.parametrize(
    ("truth", "guess", "sentence"),
    [
        (
            ADMG("A --> B, A <-> B"),
            DAG("A --> B"),
            "The guess adjusts for nothing to get the effect of A on B, "
            "but A <-> B stays open in the truth.",
        ),
        (
            PAG("A o-> C <-o B, C --> D"),
            DAG("A --> C <-- B, C --> D"),
            "The guess adjusts for {B} to get the effect of A on D, but no set is valid in the "
            "truth, where A o-> C may hide confounding on the possibly causal path A o-> C --> D.",
        ),
        (
            ADMG("I --> W --> T --> Y, W <-> Y"),
            ADMG("I, W, T --> Y, T <-> Y"),
            "The guess says that no adjustment gives the effect of T on Y, "
            "but in the truth adjusting for {W} does.",
        ),
        (
            ADMG("A --> B"),
            MAG("A --> B"),
            "The guess says that no adjustment gives the effect of A on B, "
            "but in the truth nothing confounds it.",
        ),
        (
            ADMG("A <-> B"),
            MAG("A --> B"),
            "The guess says that no adjustment gives the effect of A on B, "
            "but in the truth no causal path leads from A to B.",
        ),
    ],
)
def test_sentences(truth, guess, sentence):
    assert sentence in map(str, explain(truth, guess, "canonical_aid"))


def test_the_default_type_follows_the_guess():
    truth, text = DAG("A --> B --> C <-- D, B --> D"), "A --> B --> C <-- D <-- A"
    assert aid(truth, DAG(text)) == aid(truth, DAG(text), type="oset")
    assert aid(truth, ADMG(text)) == aid(truth, DAG(text), type="canonical")
    for type in TYPES[:3]:
        with pytest.raises(UndefinedError, match="canonical"):
            aid(truth, ADMG(text), type=type)
    with pytest.raises(UndefinedError, match="canonical"):
        cm.adjustment_set(ADMG(text), "A", "C")


def test_a_dmg_without_a_cycle_is_an_admg_whatever_its_self_loops():
    dmg = DMG("A --> A --> B, A <-> B, B --> C")
    assert aid(dmg, "A --> B --> C") == aid(ADMG("A --> B --> C, A <-> B"), "A --> B --> C") == 2
    assert cm.adjustment_set(dmg, "B", "C", "canonical") == ("A",)


def test_relatives_follow_a_cycle():
    loop = DMG("A --> B --> C --> D --> B, D --> E")
    assert cm.parents(loop, "C") == ("B",)
    assert cm.children(loop, "A") == ("B",)
    assert cm.ancestors(loop, "B") == ("A", "C", "D")
    assert cm.descendants(loop, "C") == cm.possible_descendants(loop, "C") == ("B", "D", "E")


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (DMG("A --> B --> A, C"), "cycle"),
        (AG("A --- B --> C"), "selection bias.*A --- B"),
        (PAG("A --- B --- C --- D --- A"), "selection bias"),
        ("A --> B <-> C", r'kind="admg".*kind="mag"'),
    ],
)
def test_what_adjustment_is_not_defined_for(bad, cause):
    good = DAG(nodes=cm.as_graph(bad).nodes)
    for call in (
        lambda: aid(bad, good),
        lambda: aid(good, bad),
        lambda: explain(bad, good, "canonical_aid"),
        lambda: cm.is_valid_adjustment(bad, "A", "C"),
        lambda: cm.adjustment_set(bad, "A", "C", "canonical"),
    ):
        with pytest.raises(UndefinedError, match=cause):
            call()


def test_a_selected_node_is_refused_by_name():
    g = DAG("T --> Y --> S", selected=["S"])
    for query in cm.is_valid_adjustment, cm.adjustment_set:
        with pytest.raises(UndefinedError, match=r"\{S\} as selected"):
            query(g, "T", "Y")


def test_compare_scores_hidden_causes():
    truth = "I --> A --> B <-- L --> A"
    report = cm.compare(truth, "I --> A --> B", hidden=["L"])
    assert [report[f"{type}_aid"] for type in TYPES] == [2, 1, 1, 1]  # parents also link B to I
    report = cm.compare(truth, PAG("I o-o A o-o B o-o I"), hidden=["L"])
    assert report["canonical_aid"] == 0
    assert all("PAG" in report.undefined[f"{type}_aid"] for type in TYPES[:3])
