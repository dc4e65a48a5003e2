"""Two textbook estimates. Importing their libraries would take longer than the whole analysis."""

import numpy as np
from scipy import special

from underway.analyse.causes.granger import Matrix

_MOST_STEPS = 25
_SETTLED = 1e-2  # change in deviance
_TINY = np.finfo(float).eps


def poisson_means(counts: Matrix, design: Matrix) -> Matrix:
    """The fitted values of a Poisson regression, by the steps of statsmodels' GLM."""
    means: Matrix = (counts + counts.mean()) / 2
    logs = np.log(np.maximum(means, _TINY))
    deviance = _deviance(counts, means)
    for _ in range(_MOST_STEPS):
        weights = np.maximum(means, _TINY)
        roots, targets = np.sqrt(weights), logs + (counts - means) / weights
        logs = design @ np.linalg.lstsq(design * roots[:, None], targets * roots)[0]
        means = np.exp(logs)
        before, deviance = deviance, _deviance(counts, means)
        if abs(deviance - before) <= _SETTLED:
            break
    return means


def _deviance(counts: Matrix, means: Matrix) -> float:
    return float(2 * special.kl_div(counts, np.maximum(means, _TINY)).sum())


def q_values(p: Matrix) -> Matrix:
    """Benjamini and Hochberg's (1995), as in scipy.stats.false_discovery_control."""
    order = np.argsort(p)
    scaled = p[order] * (len(p) / np.arange(1, len(p) + 1))
    q = np.empty_like(p)
    q[order] = np.minimum.accumulate(scaled[::-1])[::-1]
    return q
