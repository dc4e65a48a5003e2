"""`report`, `series` and `causes`.

`report` and `series` read CSV results of `current-events`, the large one repeated under new ids.
`causes` reads simulated counts. A command's baseline is a process too, which imports the library.
"""

from functools import partial

from simulated import World, simulate

import underway
from timing import bare
from timing.bench import command, function_as_program, seconds
from timing.markdown import beside
from timing.results import results

_LOADING, _COUNTING = "Polars loading the tables", "Polars loading and grouping"
_PAIRS = "statsmodels, pair by pair"


def run(bench):
    for size, found in results(bench).items():
        found.save(folder := bench.folder())
        loading = function_as_program(bare.load_tables, folder)
        yield beside("`report`", size, command("report", folder), _LOADING, loading)
        counting = function_as_program(bare.count_by_day, folder)
        for options in ((), ("--term", "police")):
            ours = command("series", folder, "-o", bench.folder() / "series.csv", *options)
            what = " ".join(["series", *options[:1]])
            yield beside(f"`{what}`", size, ours, _COUNTING, counting)
        ours = seconds(partial(underway.series, folder))
        counting = seconds(partial(bare.count_by_day, folder))
        yield beside("`underway.series`", size, ours, _COUNTING, counting)
    for variables, days in bench.pick(((12, 400), (30, 2000)), ((12, 100),)):
        file, size = bench.folder() / "series.csv", f"{variables} by {days:,} days"
        simulate(0, World(drift=0.02), periods=days, variables=variables).write_csv(file)
        ours = command("causes", file, "-o", bench.folder())
        yield beside(
            "`causes`", size, ours, _PAIRS, function_as_program(bare.pairwise_causes, file)
        )
        ours, pairs = (seconds(partial(f, file)) for f in (underway.causes, bare.pairwise_causes))
        yield beside("`underway.causes`", size, ours, _PAIRS, pairs)
