"""Give each variable's box a place in the drawing of a graph.

Boxes lie in the cells of a brick pattern, so no two can overlap. Simulated annealing chooses the
cells, for short arrows that point right or down.
"""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]  # x + yj in pixels, with y pointing down
Link = tuple[int, int]  # the numbers of a cause and its effect

BOX = 132 + 42j
_CELL = 204 + 92j
_MOST_COLUMNS = 7  # any more and the labels are too small on a laptop
_CELLS_PER_BOX = 1.45
_SWEEPS = 60
_BOXES_TRIED = 200  # a small graph is placed several times, and the best is kept


def place(count: int, links: Sequence[Link]) -> Points:
    """The centres of `count` boxes. The same links give the same places."""
    cells = _cells(count)
    costs = _costs(cells[None, :] - cells[:, None])
    random = np.random.default_rng(0)
    times = max(1, min(8, _BOXES_TRIED // count))
    tries = [_anneal(count, links, cells, costs, random) for _ in range(times)]
    causes, effects = np.array(links).T
    totals = [costs[at[causes], at[effects]].sum() + _crossings(cells[at], links) for at in tries]
    return cells[tries[np.argmin(totals)]]


def _cells(count: int) -> Points:
    columns = min(_MOST_COLUMNS, max(5, round(math.sqrt(count * 0.7))))
    rows = math.ceil(count * _CELLS_PER_BOX / columns) + (count > 2)
    row, column = np.divmod(np.arange(rows * columns), columns)
    return np.asarray((column + row % 2 / 2) * _CELL.real + row * _CELL.imag * 1j, complex)


def _costs(steps: Points) -> NDArray[np.float64]:
    """What an arrow from each cell to each other costs. One to the next cell costs about 1."""
    across, down = steps.real / _CELL.real, steps.imag / _CELL.imag
    length = np.hypot(across, down * 0.87)
    backwards = 0.35 * (across < 0) + 0.1 * (down < 0) + 0.05 * (down != 0)
    # An arrow along a line of cells has to bend round the boxes in it.
    in_line = (down == 0) | (np.abs(down) == 2 * np.abs(across))
    blocked = (in_line & (length > 1.5)) | ((across == 0) & (np.abs(down) > 2))
    return np.asarray(length**1.4 + backwards + 1.5 * blocked)


def _anneal(
    count: int,
    links: Sequence[Link],
    cells: Points,
    costs: NDArray[np.float64],
    random: np.random.Generator,
) -> NDArray[np.intp]:
    """The cell of each box. A move swaps what two cells hold, and empty cells hold blanks."""
    size = len(cells)
    linked = np.zeros((size, size))
    linked[tuple(np.array(links).T)] = 1
    at = random.permutation(size)
    # price[box, cell] is what the box's arrows would cost if it alone moved to the cell.
    price = linked @ costs[:, at].T + linked.T @ costs[at]
    price[:count] += 0.04 * np.abs(cells - cells.mean()) / _CELL.imag  # keeps the parts together
    everyone = np.arange(size)
    for heat in np.geomspace(2, 0.02, _SWEEPS):
        for box in range(count):
            here = at[box]
            change = price[box, at] - price[box, here] + price[:, here] - price[everyone, at]
            # The prices take an arrow between the two to vanish, when it only turns round.
            change += (linked[box] + linked[:, box]) * (costs[here, at] + costs[at, here])
            other = int(np.argmin(change - heat * random.gumbel(size=size)))
            for moved, old, new in [(box, here, at[other]), (other, at[other], here)]:
                price[linked[:, moved] > 0] += costs[:, new] - costs[:, old]
                price[linked[moved] > 0] += costs[new] - costs[old]
            at[box], at[other] = at[other], here
    return at[:count]


def _crossings(centres: Points, links: Sequence[Link]) -> int:
    def parts(a: complex, b: complex, c: complex, d: complex) -> bool:
        """Whether c and d lie on opposite sides of the line from a to b."""
        along = (b - a).conjugate()
        return ((c - a) * along).imag * ((d - a) * along).imag < 0

    points = centres.tolist()
    lines = [(points[cause], points[effect]) for cause, effect in links]
    return sum(parts(*one, *two) and parts(*two, *one) for one, two in combinations(lines, 2))
