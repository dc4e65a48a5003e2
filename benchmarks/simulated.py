"""Seeded daily counts with known causes, under a shared drifting volume and a weekly cycle."""

import datetime
from typing import NamedTuple

import numpy as np
import polars as pl

# Cause, effect and lag: two chains, two common causes, a common effect, and a variable alone.
PLANTED = [(0, 1, 1), (1, 2, 2), (3, 4, 1), (3, 5, 3), (6, 7, 2), (7, 8, 1), (6, 9, 3), (10, 9, 1)]
WEEK = np.array([1.2, 1.2, 1.1, 1.1, 1.0, 0.6, 0.5])
_WARM_UP = 50


class World(NamedTuple):
    means: tuple[float, float] = (2, 12)  # the range of the variables' usual counts
    dispersion: float = 0.25  # a count's variance is its mean, plus this times the mean squared
    effect: float = 0.45
    additive: bool = False  # whether causes add to the rate, or multiply it
    drift: float = 0.04  # the daily step of the volume's logarithm


def simulate(seed, world, planted=PLANTED, periods=400, variables=12):
    generator = np.random.default_rng(seed)
    total = periods + _WARM_UP
    walk = np.cumsum(generator.normal(0, world.drift, total))
    volume = np.exp(walk - walk.mean()) * np.resize(WEEK, total)
    own_week = np.exp(generator.normal(0, 0.2, (7, variables)))
    usual = np.exp(generator.uniform(*np.log(world.means), variables))
    weights = np.zeros((3, variables, variables))
    weights[0] = np.diag(generator.uniform(0.1, 0.3, variables))
    for number, (cause, effect, lag) in enumerate(planted):
        against = number % 4 == 3 and not world.additive
        weights[lag - 1, cause, effect] = -world.effect if against else world.effect
    counts, surprise = np.zeros((total, variables)), np.zeros((total, variables))
    for day in range(3, total):
        expected = usual * volume[day] * own_week[day % 7]
        push = np.einsum("lc,lce->e", surprise[day - 3 : day][::-1], weights)
        rate = expected * (np.maximum(1 + push, 0.05) if world.additive else np.exp(push))
        counts[day] = generator.poisson(
            rate * generator.gamma(1 / world.dispersion, world.dispersion, variables)
        )
        ratio = (counts[day] + 0.5) / (expected + 0.5)
        surprise[day] = ratio - 1 if world.additive else np.log(ratio)
    first = datetime.date(2020, 1, 1)
    table = {
        "date": [first + datetime.timedelta(day) for day in range(total)],
        "articles": generator.poisson(max(200, 10 * world.means[1]) * volume).astype(float),
        **{f"v{number}": column for number, column in enumerate(counts.T)},
    }
    return pl.DataFrame(table)[_WARM_UP:]
