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
_STOP = {"maxiter": 100, "ftol": 1e-4}


class Fit(NamedTuple):
    weights: Floats  # (features + 1, logits), from the training rows
    trials: Floats  # (trials, features + 1, logits), each without its held-out rows
    penalty: float


def regress(given: HeadInput, labels: NDArray[np.int64], training: Flags, held_out: Flags) -> Fit:
    """`training` is (rows,), and `held_out` is (trials, rows). The features are overwritten."""
    features = given.features
    mean = features.mean(axis=0)
    features -= mean
    spread = np.sqrt(np.einsum("rf,rf->f", features, features) / len(features))
    # A feature that barely varies in a few labels must not be magnified.
    scale = 1 / ((spread + 0.1 * spread.mean() + 1e-3) * len(mean) ** 0.5)
    features *= scale
    problem = _Problem(given, labels)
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

    def __init__(self, given: HeadInput, labels: NDArray[np.int64]) -> None:
        self._features = given.features
        self._logits = given.logits.T
        classes = len(self._logits)
        wanted = labels[None] if classes == 1 else labels == np.arange(classes)[:, None]
        self._wanted = wanted.astype(np.float32)

    def solve(self, start: Floats, rows: Flags, penalty: float) -> Floats:
        def objective(flat: NDArray[np.float64]) -> tuple[float, NDArray[Any]]:
            loss, errors = self.loss(flat.reshape(start.shape).astype(np.float32), rows)
            slopes = (errors.reshape(-1, errors.shape[2]) @ self._features).reshape(
                *errors.shape[:2], -1
            )
            gradient = np.concatenate([slopes, errors.sum(axis=2, keepdims=True)], axis=2)
            return loss + penalty / 2 * float(flat @ flat), gradient.mT.ravel() + penalty * flat

        first = start.ravel().astype(np.float64)
        found = minimize(objective, first, jac=True, method="L-BFGS-B", options=_STOP)  # type: ignore[call-overload]
        return np.asarray(found.x.reshape(start.shape), np.float32)

    def loss(self, weights: Floats, rows: Flags) -> tuple[float, Floats]:
        """Cross-entropy on each trial's rows, and its slope for each (trial, logit, row)."""
        flat = weights[:, :-1].mT.reshape(-1, self._features.shape[1])
        logits = (flat @ self._features.T).reshape(len(weights), *self._logits.shape)
        logits += weights[:, -1, :, None] + self._logits
        if len(self._logits) == 1:
            totals, chances = np.logaddexp(0, logits[:, 0]), sigmoid(logits)
        else:
            logits -= logits.max(axis=1, keepdims=True)
            chances = np.exp(np.maximum(logits, -30))  # smaller numbers are slow to multiply
            sums = chances.sum(axis=1)
            totals, chances = np.log(sums), chances / sums[:, None]
        losses = totals - (logits * self._wanted).sum(axis=1)
        return float(losses[rows].sum(dtype=np.float64)), (chances - self._wanted) * rows[:, None]
