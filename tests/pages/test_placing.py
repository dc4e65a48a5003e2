from itertools import combinations, permutations

import numpy as np
import pytest

from underway.pages.arrows import route
from underway.pages.placing import BOX, place


def points_of(arrow):
    t, (a, b, c, d) = np.linspace(0, 1, 60), arrow.curve
    return (1 - t) ** 3 * a + 3 * t * (1 - t) ** 2 * b + 3 * t**2 * (1 - t) * c + t**3 * d


def inside(points, centre, size=BOX):
    step = points - centre
    return (abs(step.real) < size.real / 2) & (abs(step.imag) < size.imag / 2)


def test_a_chain_reads_from_left_to_right():
    centres = place(3, [(2, 0), (0, 1)])
    assert centres[2].real < centres[0].real < centres[1].real


@pytest.mark.parametrize("count", [2, 12, 100])
def test_boxes_keep_apart_and_arrows_join_their_own(count):
    random = np.random.default_rng(count)
    links = [(int(random.integers(effect)), effect) for effect in range(1, count)]
    centres = place(count, links)
    assert not any(inside(a, b, 2 * BOX) for a, b in combinations(centres, 2))
    hidden = 0
    for (cause, effect), arrow in zip(links, route(centres, links), strict=True):
        ends = arrow.curve[[0, -1]]
        assert inside(ends, centres[[cause, effect]], BOX + 12 + 12j).all()
        assert not inside(ends, centres[[cause, effect]]).any()
        assert not inside(arrow.label, centres).any()
        hidden += inside(points_of(arrow)[:, None], centres).any()
    assert hidden <= count // 20


def test_the_arrows_of_a_two_way_pair_keep_apart():
    links = list(permutations(range(4), 2))
    arrows = dict(zip(links, route(place(4, links), links), strict=True))
    for link, there in arrows.items():
        back = arrows[link[::-1]]
        assert abs(points_of(there)[:, None] - points_of(back)).min() > 8
        assert abs(there.label - back.label) > 18
