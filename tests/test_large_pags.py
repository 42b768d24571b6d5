"""The PAG rules and the search on hubs and cliques, where they take other ways than when small."""

from itertools import combinations
from random import Random

import pytest
import reference as ref
from samples import seeded

import causalmetrics as cm
from causalmetrics import DAG, DMG, MAG, PAG
from causalmetrics.engine.walks import above, connected
from causalmetrics.graphs.convert import revealed
from causalmetrics.graphs.convert.projection import pag_of


@pytest.mark.parametrize("dense", [False, True])
def test_both_kinds_of_set_give_the_pag(monkeypatch, dense):
    monkeypatch.setattr(revealed, "is_dense", lambda _: dense)
    for mag in seeded("MAG", 4) + [mag for mag in seeded("MAG", 5) if len(mag.edges) < 7]:
        assert ref.Graph.of(cm.mag_to_pag(mag.build())) == ref.mag_to_pag(mag)


def test_a_star_has_only_circles():
    star = MAG([(0, "---", v) for v in range(1, 6000)])
    assert cm.mag_to_pag(star) == PAG([(0, "o-o", v) for v in range(1, 6000)])


def test_tails_are_forced_through_a_hub():
    """Leaves 1 and 2 close an unshielded cycle with the hub and "end". No other leaf is on one."""
    spokes = [("hub", v) for v in range(1, 40)]
    sides = [(u, f"below {v}") for v in range(3, 40) for u in (v, f"beside {v}")]
    expected = [(u, "o-o", v) for u, v in spokes] + [(u, "o->", v) for u, v in sides]
    ends = [(1, "end"), (2, "end")]
    assert pag_of(DAG(spokes + sides + ends)) == PAG(expected + ends)


@pytest.mark.parametrize("seed", range(4))
def test_the_search_of_a_clique_by_its_short_cuts_finds_the_same(seed):
    rng, size = Random(seed), 60
    edges = [(v, "-->", (v + 1) % 25) for v in range(25)]
    edges += [(u, rng.choice(["-->", "<--", "<->"]), v) for u, v in combinations(range(size), 2)
              if v >= 25 and rng.random() < 0.02]  # fmt: skip
    graph = DMG(edges, range(size))
    pag = pag_of(graph)
    assert pag.wiring.compact.edge_count() < len(pag.edges)
    start = [1 << v | 1 << v + size for v in range(size)]
    given = [rng.getrandbits(2 * size) & rng.getrandbits(2 * size) & ~own for own in start]
    found = [connected(g.wiring, start, given, 4**size - 1) for g in (pag, pag.mag, graph)]
    assert found[0] == found[1] == found[2]
    assert above(pag.wiring, start) == above(pag.mag.wiring, start)
