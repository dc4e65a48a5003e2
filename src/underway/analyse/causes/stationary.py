"""Turn one column into a steady series that a linear test can read."""

import warnings
from typing import NamedTuple

import numpy as np
from statsmodels.genmod.families import Poisson
from statsmodels.genmod.generalized_linear_model import GLM

from underway.analyse.causes.granger import Matrix
from underway.analyse.causes.lags import shifted

_ROUNDING = 0.01  # of a count that was written as a share
_BURST = 1.5  # standard deviations, past which a count is heard on a log scale
_LEAST_EXPECTED = 0.02
_PERSISTENT = 0.7  # autocorrelation. Unit-root tests miss series that are nearly as bad


class Steady(NamedTuple):
    values: Matrix
    treatment: str
    counted: bool = False
    level: Matrix | None = None  # where `values` are changes


def make_steady(values: Matrix, volume: Matrix | None, background: Matrix) -> Steady:
    known = ~np.isnan(values)
    counts = _as_counts(values[known], None if volume is None else volume[known])
    treatment = "taken as a measurement"
    if counts is not None:
        values = values.copy()
        values[known] = _surprise(counts, background[known])
        treatment = "taken as counts, and compared with the number expected"
    level = _standard(values)
    if np.nanmean(level * shifted(level, 1)) <= _PERSISTENT:
        return Steady(level, treatment, counts is not None)
    treatment += "; it wanders, so its changes were tested"
    return Steady(_standard(level - shifted(level, 1)), treatment, counts is not None, level)


def _standard(values: Matrix) -> Matrix:
    centred: Matrix = values - np.nanmean(values)
    return centred / (np.nanstd(values) or 1)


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
