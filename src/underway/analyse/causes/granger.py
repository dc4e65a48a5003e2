"""Granger tests of every pair, given all the other variables, from one shared regression."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, special

Matrix = NDArray[np.float64]

_DEPENDENT = 1e-6  # the share of a column's length that earlier columns leave unexplained
_NEARLY = 0.8  # a lasting effect shows as much at the lags after its own


class Tests(NamedTuple):
    """Each is (cause, effect)."""

    plain_p: Matrix  # the F test of all the cause's lags at once
    robust_p: Matrix  # the score test, which needs no equal variance
    lag: NDArray[np.intp]  # the first with nearly the largest t
    correlation: Matrix  # partial, of all lags together, with the sign of that lag


class Dependent(Exception):
    """This variable's past is a sum of other columns, so their effects can't be told apart."""

    def __init__(self, variable: int) -> None:
        self.variable = variable


def granger_tests(effects: Matrix, pasts: Matrix, given: Matrix, lags: int) -> Tests:
    """`effects` is (periods, variables), and `given` is (periods, covariates).

    `pasts` is (periods, variables, terms). The first `lags` terms are tested.
    """
    periods, count, terms = pasts.shape
    background = linalg.orth(given)
    design = np.hstack([background, pasts.reshape(periods, -1)])
    basis, triangle = np.linalg.qr(design)
    dependent = np.abs(triangle.diagonal()) <= _DEPENDENT * np.linalg.norm(design, axis=0)
    if dependent.any():
        raise Dependent((int(dependent.argmax()) - background.shape[1]) // terms)
    # A coefficient is its column of `duals` times the effect. A cause's columns span just that
    # part of its lags which no other column explains, so no regression is run without it.
    duals = basis @ np.linalg.inv(triangle)[background.shape[1] :].T
    duals = duals.reshape(pasts.shape)[:, :, :lags]
    residuals = effects - basis @ (basis.T @ effects)
    unexplained = (residuals**2).sum(axis=0)
    leverage = (basis**2).sum(axis=1)
    freedom = periods - design.shape[1]
    rows = []
    for cause in range(count):
        own = np.ascontiguousarray(duals[:, cause])
        directions = np.linalg.qr(own).Q
        scores = directions.T @ effects  # (lags, effects)
        explained = (scores**2).sum(axis=0)
        share = explained / (explained + unexplained + np.finfo(float).tiny)
        t = (own / np.linalg.norm(own, axis=0)).T @ effects
        lag = (np.abs(t) >= _NEARLY * np.abs(t).max(axis=0)).argmax(axis=0)
        without = residuals + directions @ scores
        rows.append(
            (
                special.betaincc(lags / 2, freedom / 2, share),
                _score_test(scores, directions, without, leverage),
                lag + 1,
                np.sqrt(share) * np.sign(t[lag, np.arange(count)]),
            )
        )
    return Tests(*map(np.array, zip(*rows, strict=True)))


def _score_test(scores: Matrix, directions: Matrix, residuals: Matrix, leverage: Matrix) -> Matrix:
    """With the residuals of the null, so that one burst meeting another counts as one case."""
    lags = len(scores)
    kept = np.maximum(1 - leverage + (directions**2).sum(axis=1), _DEPENDENT)
    products = (directions[:, :, None] * directions[:, None, :]).reshape(len(directions), -1)
    variances = ((residuals**2).T @ (products / kept[:, None])).reshape(-1, lags, lags)
    statistic = np.einsum("ie,eij,je->e", scores, np.linalg.pinv(variances), scores)
    p: Matrix = special.chdtrc(lags, np.maximum(statistic, 0))
    return p
