"""Columns that say nearly the same thing, and so would hide each other's edges."""

from collections.abc import Iterator, Mapping

import numpy as np

from underway.analyse.causes.granger import Matrix

_MOST_INFLATION = 15  # the others then explain 93% of a column's variance
_RIDGE = 1e-6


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
