"""A score with its bootstrap interval, and the error of probabilities."""

import random
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

Item = TypeVar("Item")
RESAMPLES = 1000
_BINS = 10


class Figure(NamedTuple):
    value: float
    low: float
    high: float
    items: int

    def __str__(self) -> str:
        return f"{self.value:.3f} ({self.low:.3f} to {self.high:.3f}) on {self.items:,}"


def bootstrap(
    articles: Sequence[Sequence[Item]],
    score: Callable[[Sequence[Item]], float],
    resamples: int = RESAMPLES,
) -> Figure:
    """A 95% interval. Whole articles are drawn, since their items are right or wrong together."""
    articles = [article for article in articles if article]
    generator = random.Random(0)
    draws = [articles, *(generator.choices(articles, k=len(articles)) for _ in range(resamples))]
    scores = [score([item for article in draw for item in article]) for draw in draws]
    low, high = np.percentile(scores, [2.5, 97.5])
    return Figure(scores[0], float(low), float(high), sum(map(len, articles)))


def calibration_error(pairs: Sequence[tuple[bool, float]]) -> float:
    """The mean gap between a score and how often such scores are right, in ten equal bins."""
    labels, scores = np.array(pairs, np.float64).T
    bins = np.minimum(scores * _BINS, _BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, scores - labels)).sum() / len(scores))
