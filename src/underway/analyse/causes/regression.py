"""Lay steady series out as one regression, on the periods that can be used."""

from collections.abc import Sequence

import numpy as np

from underway.analyse.causes.granger import Matrix, Tests, granger_tests
from underway.analyse.causes.lags import past_terms, recent_lags, shifted
from underway.analyse.causes.stationary import Steady
from underway.analyse.causes.usable import check_periods

# A filled gap could hide a go-between, so a variable with more costs its periods instead.
_MOST_FILLED = 0.15


def plain_tests(columns: Sequence[Steady], lags: int) -> tuple[Tests, int]:
    """The tests, and how many periods they rest on."""
    values = np.column_stack([column.values for column in columns])
    return _on_whole_periods(values, recent_lags(values, lags), np.ones((len(values), 1)), lags)


def adjusted_tests(columns: Sequence[Steady], given: Matrix, lags: int) -> tuple[Tests, int]:
    values = np.column_stack([column.values for column in columns])
    missing = np.isnan(values)
    values[missing & (missing.mean(axis=0) <= _MOST_FILLED)] = 0
    pasts = past_terms(values, lags)
    values[missing.mean(axis=1) > 0.5] = np.nan
    for number, column in enumerate(columns):
        # Given its earlier level, differencing loses nothing (Toda and Yamamoto's extra lag).
        if column.level is not None:
            pasts[:, number, -1] = shifted(column.level, lags + 1, 0.0)
    return _on_whole_periods(values, pasts, np.nan_to_num(given), lags)


def _on_whole_periods(values: Matrix, pasts: Matrix, given: Matrix, lags: int) -> tuple[Tests, int]:
    whole = ~np.isnan(values.sum(axis=1) + pasts.sum(axis=(1, 2)))
    check_periods(int(whole.sum()), pasts.shape[1], pasts.shape[2], given.shape[1])
    return granger_tests(values[whole], pasts[whole], given[whole], lags), int(whole.sum())
