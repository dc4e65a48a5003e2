"""Bend each arrow of a graph round the boxes in its way, and find a clear spot for its label."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from underway.pages.placing import BOX, Link, Points

_LABEL = 24 + 20j
_GAP = 6 + 6j  # a box is this much larger to the arrows that start and end at it
_CLEARANCE = 16 + 16j  # and this much, to those that pass it
_OFFSETS = [0, 22, -22, 48, -48, 80, -80, 120, -120, 170, -170]
_BENDS = np.array(list(product(_OFFSETS, repeat=2)))  # of the two control points, sideways


@dataclass(frozen=True)
class Arrow:
    curve: Points  # the four points of a Bézier curve, from the cause's rim to the effect's
    label: complex


def route(centres: Points, links: Sequence[Link]) -> Iterator[Arrow]:
    """Earlier links get the better spots for their labels."""
    curves = _curves(centres, links)
    lines = np.array([_along(curve, np.linspace(0, 1, 24)) for curve in curves])
    taken = lines[:, -2]  # by arrowheads, and then by labels
    for number, curve in enumerate(curves):
        shares = np.linspace(0.2, 0.7, 21)
        spots = _along(curve, shares)
        cost = (
            20 * _within(spots, centres, BOX + _LABEL).sum(-1)
            + 10 * _within(spots, taken, 2 * _LABEL).sum(-1)
            + _within(spots, np.delete(lines, number, 0).ravel(), _LABEL).any(-1)
            + np.abs(shares - 0.45)
        )
        label = spots[cost.argmin()]
        taken = np.append(taken, label)
        yield Arrow(curve, complex(label))


def _curves(centres: Points, links: Sequence[Link]) -> list[Points]:
    """Short arrows choose first, since they have the least room to bend."""
    curves, inked = {}, np.empty(0, complex)
    for link in sorted(links, key=lambda link: abs(centres[link[0]] - centres[link[1]])):
        curves[link] = _curve(centres, link, link[::-1] in links, inked)
        inked = np.union1d(inked, _patches(_along(curves[link], np.linspace(0, 1, 100))))
    return [curves[link] for link in links]


def _curve(centres: Points, link: Link, two_way: bool, inked: Points) -> Points:
    start, end = centres[list(link)]
    # Each arrow of a two-way pair keeps to its own right.
    bends = _BENDS[(_BENDS > 0).all(1)] if two_way else _BENDS
    sideways = (end - start) / abs(end - start) * 1j
    curves = np.tile(np.linspace(start, end, 4), (len(bends), 1))
    curves[:, 1:3] += bends * sideways
    others = np.delete(centres, link)
    points = _along(curves, np.linspace(0, 1, 40))
    hits = _within(points, others, BOX + _CLEARANCE).any(-1).sum(-1)
    detour = np.abs(bends).sum(1) + np.abs(bends[:, 0] - bends[:, 1])
    shared = np.isin(_patches(points), inked).sum(-1)
    return _trimmed(curves[np.argmin(hits + shared / 4 + detour / 250)])


def _patches(points: Points) -> Points:
    """Arrows in the same small square of the drawing are hard to tell apart."""
    return np.round(points / 10)


def _trimmed(curve: Points) -> Points:
    """The part of a curve between the rims of the boxes at its ends."""
    shares = np.linspace(0, 1, 1000)
    outside = shares[~_within(_along(curve, shares), curve[[0, -1]], BOX + _GAP).any(-1)]
    # Four points on a cubic curve determine it.
    thirds = np.linspace(0, 1, 4)
    through = _along(curve, outside[0] + thirds * (outside[-1] - outside[0]))
    return np.asarray(np.linalg.solve(_weights(thirds).T, through), complex)


def _along(curves: Points, shares: NDArray[np.float64]) -> Points:
    return np.asarray(curves @ _weights(shares), complex)


def _weights(t: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.array([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])


def _within(points: Points, centres: Points, size: complex) -> NDArray[np.bool_]:
    """Whether each point is in each box of that size. The boxes are the last axis."""
    across = np.abs(points.real[..., None] - centres.real) < size.real / 2
    return np.asarray(across & (np.abs(points.imag[..., None] - centres.imag) < size.imag / 2))
