"""How often `underway causes` is right on simulated counts, and how fast it is.

Usage: causes.py [SERIES.csv]. With a file, it also counts edges after shifting its columns in time.
docs/causes.md gives the method.
"""

import sys
import time
import warnings
from itertools import permutations
from pathlib import Path

import numpy as np
import polars as pl
from scipy.stats import false_discovery_control
from simulated import PLANTED, World, simulate
from statsmodels.tsa.stattools import grangercausalitytests

import underway
from underway.read.series_file import read_series

WORLDS = {
    "2 to 12 a day": World(),
    "causes add, not multiply": World(additive=True),
    "50 to 300 a day, more drift": World(means=(50, 300), dispersion=0.05, drift=0.08),
    "0.3 to 1.5 a day, bursty": World(means=(0.3, 1.5), dispersion=1, effect=0.8),
    "weak effects": World(effect=0.25),
}
SEEDS = range(1000, 1200)  # the method was chosen on lower ones
PAIRWISE_SEEDS = SEEDS[:20]


def ours(table):
    return set(underway.causes(table).edges.select("cause", "effect").rows())


def pairwise(table):
    """statsmodels on the raw counts of each pair, at the same false discovery rate."""
    columns = {column.name: column.to_numpy() for column in table.drop("date", "articles")}
    pairs = list(permutations(columns, 2))
    with warnings.catch_warnings(action="ignore"):
        tests = (
            grangercausalitytests(np.column_stack([columns[effect], columns[cause]]), [3])
            for cause, effect in pairs
        )
        p = [test[3][0]["ssr_ftest"][1] for test in tests]
    return {pair for pair, q in zip(pairs, false_discovery_control(p), strict=True) if q <= 0.05}


def accuracy(method, world, seeds):
    planted = {(f"v{cause}", f"v{effect}") for cause, effect, _ in PLANTED}
    found = [method(simulate(seed, world)) for seed in seeds]
    right = sum(len(edges & planted) for edges in found)
    alarms = sum(bool(method(simulate(seed, world, planted=[]))) for seed in seeds)
    return (
        f"precision {right / sum(map(len, found)):.2f},"
        f" recall {right / len(planted) / len(seeds):.2f},"
        f" any edge with none planted {alarms} of {len(seeds)}"
    )


def shifted_edges(table, seed):
    """Each variable is rotated by its own whole number of weeks, which keeps its bursts."""
    variables = table.drop("date", "articles")
    weeks = np.arange(2, len(table) // 7 - 2, 2)
    shifts = 7 * np.random.default_rng(seed).choice(weeks, variables.width, replace=False)
    moved = (
        pl.Series(column.name, np.roll(column.to_numpy(), shift), nan_to_null=True)
        for column, shift in zip(variables, shifts, strict=True)
    )
    return len(ours(table.with_columns(*moved)))


def seconds(method, table):
    started = time.perf_counter()
    method(table)
    return time.perf_counter() - started


def main(files):
    for name, world in WORLDS.items():
        print(f"{name}\n  underway: {accuracy(ours, world, SEEDS)}")
        print(f"  pairwise: {accuracy(pairwise, world, PAIRWISE_SEEDS)}")
    for file in files:
        table = read_series(Path(file), regular=True)
        shifted = [shifted_edges(table, seed) for seed in range(20)]
        print(f"{file}: {len(ours(table))} edges, and after shifting {shifted}")
    large = simulate(0, World(drift=0.02), periods=2000, variables=100)
    fast, slow = seconds(ours, large), seconds(pairwise, large)
    print(f"100 by 2,000: {fast:.2f} s against {slow:.1f} s, {slow / fast:.0f} times as fast")


if __name__ == "__main__":
    main(sys.argv[1:])
