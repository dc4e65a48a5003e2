"""A series' past, as columns. NaN marks a missing period."""

import numpy as np

from underway.analyse.causes.granger import Matrix

_MEMORY = 0.9  # the weight of each period of the older past, against the one after it


def shifted(values: Matrix, lag: int, fill: float = np.nan) -> Matrix:
    past = np.full_like(values, np.nan)
    past[lag:] = values[: max(len(values) - lag, 0)]
    return np.nan_to_num(past, nan=fill)


def recent_lags(values: Matrix, lags: int) -> Matrix:
    """From (periods, variables) to (periods, variables, lags)."""
    return np.stack([shifted(values, lag) for lag in range(1, lags + 1)], axis=2)


def past_terms(values: Matrix, lags: int) -> Matrix:
    """The recent lags, then a fading sum of older ones: a story may run for months."""
    older = shifted(values - np.nanmean(values, axis=0), lags + 1, 0.0)
    for period in range(1, len(older)):
        older[period] += _MEMORY * older[period - 1]
    return np.dstack([recent_lags(values, lags), older * (1 - _MEMORY)])
