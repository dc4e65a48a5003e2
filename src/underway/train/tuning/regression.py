"""Logistic regression on top of given logits, with its penalty chosen on held-out rows.

Few or contradictory labels give a high penalty, and so little change to those logits.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from underway.models.heads import sigmoid
from underway.models.interface import Floats
from underway.models.tuned import HeadInput

Flags = NDArray[np.bool_]

_PENALTIES = (10, 3, 1, 0.3, 0.1, 0.03, 0.01, 0.003)  # for features of length 1
_UNTRIED_PENALTY = 0.3
_ANCHORS_WEIGHT = 50  # of all together, in labels
_SAMPLED = 20_000
_STOP = {"maxiter": 100, "ftol": 1e-4}


class Fit(NamedTuple):
    weights: Floats  # (features + 1, logits), from the training rows
    trials: Floats  # (trials, features + 1, logits), each without its held-out rows
    penalty: float


def regress(
    given: HeadInput,
    labels: NDArray[np.int64],
    training: Flags,
    held_out: Flags,
    anchors: Floats | None = None,
) -> Fit:
    """`training` is (rows,), and `held_out` is (trials, rows). The features are overwritten.

    `anchors` are the features of further rows, whose logits should change little.
    """
    features = given.features
    typical = features if anchors is None else anchors
    mean, spread = typical.mean(axis=0), typical[:: 1 + len(typical) // _SAMPLED].std(axis=0)
    # A feature that barely varies in a few labels must not be magnified.
    scale = 1 / ((spread + 0.1 * spread.mean() + 1e-3) * len(mean) ** 0.5)
    features -= mean
    features *= scale
    problem = _Problem(given, labels, features[:0] if anchors is None else (anchors - mean) * scale)
    trials = np.zeros((len(held_out), len(mean) + 1, given.logits.shape[1]), np.float32)
    penalty, least = _UNTRIED_PENALTY, np.inf
    for candidate in _PENALTIES if len(held_out) else ():
        tried = problem.solve(trials, training & ~held_out, candidate)
        if (loss := problem.loss(tried, held_out)[0]) >= least:
            break
        trials, penalty, least = tried, candidate, loss
    start = trials.sum(axis=0, keepdims=True) / max(1, len(trials))
    weights = np.concatenate([problem.solve(start, training[None], penalty), trials])
    weights[:, :-1] *= scale[:, None]
    weights[:, -1] -= mean @ weights[:, :-1]
    return Fit(weights[0], weights[1:], penalty)


class _Problem:
    """All trials are solved as one, so that each step reads the features once."""

    def __init__(self, given: HeadInput, labels: NDArray[np.int64], anchors: Floats) -> None:
        self._anchors = anchors
        self._features = given.features
        self._logits = given.logits.T
        classes = len(self._logits)
        wanted = labels[None] if classes == 1 else labels == np.arange(classes)[:, None]
        self._wanted = wanted.astype(np.float32)

    def solve(self, start: Floats, rows: Flags, penalty: float) -> Floats:
        def objective(flat: NDArray[np.float64]) -> tuple[float, NDArray[Any]]:
            weights = flat.reshape(start.shape).astype(np.float32)
            loss, errors = self.loss(weights, rows)
            # Past one logit the pull grows no more, so that labels can overrule a few anchors.
            moved = _changes(weights, self._anchors)
            distance, each = np.hypot(moved, 1), _ANCHORS_WEIGHT / max(1, len(self._anchors))
            loss += each * float((distance - 1).sum()) + penalty / 2 * float(flat @ flat)
            pulls = _gradient(each * moved / distance, self._anchors)
            return loss, _gradient(errors, self._features) + pulls + penalty * flat

        first = start.ravel().astype(np.float64)
        found = minimize(objective, first, jac=True, method="L-BFGS-B", options=_STOP)  # type: ignore[call-overload]
        return np.asarray(found.x.reshape(start.shape), np.float32)

    def loss(self, weights: Floats, rows: Flags) -> tuple[float, Floats]:
        """Cross-entropy on each trial's rows, and its slope for each (trial, logit, row)."""
        logits = _changes(weights, self._features) + self._logits
        if len(self._logits) == 1:
            totals, chances = np.logaddexp(0, logits[:, 0]), sigmoid(logits)
        else:
            logits -= logits.max(axis=1, keepdims=True)
            chances = np.exp(np.maximum(logits, -30))  # smaller numbers are slow to multiply
            sums = chances.sum(axis=1)
            totals, chances = np.log(sums), chances / sums[:, None]
        losses = totals - (logits * self._wanted).sum(axis=1)
        return float(losses[rows].sum(dtype=np.float64)), (chances - self._wanted) * rows[:, None]


def _changes(weights: Floats, features: Floats) -> Floats:
    """(trials, logits, rows)"""
    trials, size, logits = weights.shape
    products = weights[:, :-1].mT.reshape(-1, size - 1) @ features.T
    return products.reshape(trials, logits, len(features)) + weights[:, -1, :, None]


def _gradient(slopes: Floats, features: Floats) -> Floats:
    """Of the flattened weights, from the slopes of `_changes`."""
    trials, logits, rows = slopes.shape
    products = (slopes.reshape(trials * logits, rows) @ features).reshape(trials, logits, -1)
    return np.concatenate([products, slopes.sum(axis=2, keepdims=True)], axis=2).mT.ravel()
