"""Turn one column into a steady series that a linear test can read."""

import warnings
from typing import NamedTuple

import numpy as np
from statsmodels.genmod.families import Poisson
from statsmodels.genmod.generalized_linear_model import GLM
from statsmodels.tsa.stattools import adfuller

from underway.analyse.causes.granger import Matrix
from underway.analyse.causes.lags import shifted

_ROUNDING = 0.01  # of a count that was written as a share
_BURST = 1.5  # standard deviations, past which a count is heard on a log scale
_LEAST_EXPECTED = 0.02
_UNIT_ROOT_P = 0.05


class Steady(NamedTuple):
    values: Matrix
    treatment: str


def make_steady(values: Matrix, volume: Matrix | None, background: Matrix, lags: int) -> Steady:
    known = ~np.isnan(values)
    treatment = "taken as a measurement"
    if (counts := _as_counts(values[known], None if volume is None else volume[known])) is not None:
        values = values.copy()
        values[known] = _surprise(counts, background[known])
        treatment = "taken as counts, and compared with the number expected"
    if _wanders(values[known], lags):
        values = values - shifted(values, 1)
        treatment += "; it wanders, so its changes were tested"
    return Steady((values - np.nanmean(values)) / (np.nanstd(values) or 1), treatment)


def _as_counts(values: Matrix, volume: Matrix | None) -> Matrix | None:
    """Shares of the day's articles are turned back into counts."""
    if values.min() < 0:
        return None
    if (values == values.round()).all():
        return values
    if volume is not None and np.abs(values * volume - (values * volume).round()).max() < _ROUNDING:
        return (values * volume).round() if (values * volume).max() >= 1 - _ROUNDING else None
    return None


def _surprise(counts: Matrix, background: Matrix) -> Matrix:
    """Pearson residuals with a negative binomial's variance, and with bursts damped."""
    with warnings.catch_warnings(action="ignore"):  # a weekday with no counts at all is no fault
        fitted = GLM(counts, background, Poisson()).fit(maxiter=25, tol=1e-2).fittedvalues
    expected = np.maximum(fitted, _LEAST_EXPECTED)
    excess = max(0.0, ((counts - fitted) ** 2 - fitted).sum() / (expected**2).sum())
    residuals = (counts - fitted) / np.sqrt(expected + excess * expected**2)
    damped: Matrix = np.arcsinh(residuals / _BURST)
    return damped


def _wanders(values: Matrix, lags: int) -> bool:
    """Whether the augmented Dickey-Fuller test leaves a unit root standing."""
    if not np.ptp(values):
        return False
    with warnings.catch_warnings(action="ignore"):
        p = adfuller(values / values.std(), min(lags, len(values) // 10), "ct", autolag=None)[1]
    return bool(p > _UNIT_ROOT_P)
