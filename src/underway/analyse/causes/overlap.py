"""Columns that say nearly the same thing, and so would hide each other's edges."""

from collections.abc import Iterator, Mapping

import numpy as np

from underway.analyse.causes.granger import Matrix

_MOST_INFLATION = 15  # the others then explain 93% of a column's variance
_RIDGE = 1e-6
_LEAST_NOISE = 0.15  # of a Poisson count's variance
_MOST_TOPICS = 3  # for each article


def overlapping(columns: Mapping[str, Matrix]) -> Iterator[tuple[str, str]]:
    """Yield each column to leave out, with the one most like it. Of twins, the later goes."""
    names = list(columns)
    values = np.nan_to_num(np.column_stack([*columns.values()]))
    products = values.T @ values / len(values)  # the columns have mean 0 and variance 1
    while len(names) > 1:
        inflation = np.linalg.inv(products + _RIDGE * np.eye(len(names))).diagonal()
        if inflation.max() < _MOST_INFLATION:
            return
        worst = int(np.flatnonzero(inflation >= 0.8 * inflation.max())[-1])
        name, likeness = names.pop(worst), np.delete(np.abs(products[worst]), worst)
        products = np.delete(np.delete(products, worst, axis=0), worst, axis=1)
        yield name, names[int(likeness.argmax())]


def make_up(columns: Mapping[str, Matrix], volume: Matrix) -> bool:
    """Whether nearly every article is counted in some column, so that their sum is the volume.

    Columns that only swell with the volume leave at least its counting noise unexplained.
    """
    known = ~np.isnan(volume)
    counts = [
        v[known] for v in columns.values() if not (np.nan_to_num(v % 1).any() or (v < 0).any())
    ]
    design = np.nan_to_num(np.column_stack([np.ones(known.sum()), *counts]))
    total = volume[known]
    if design[:, 1:].sum() > _MOST_TOPICS * total.sum() or len(total) < 2 * design.shape[1]:
        return False
    unexplained = (total - design @ np.linalg.lstsq(design, total)[0]).var()
    return bool(unexplained < min(_LEAST_NOISE * total.mean(), total.var() / _MOST_INFLATION))
