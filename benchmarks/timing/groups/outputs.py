"""Output formats.

Results of `current-events`, the large one repeated under new ids. `save` also writes the report,
and waits for the disk.
"""

from functools import partial

import polars as pl

from timing.bench import seconds
from timing.markdown import beside
from timing.results import results
from underway.tables.formats import WRITERS
from underway.tables.schemas import SCHEMAS

_POLARS = {
    "csv": lambda table, path: table.with_columns(
        pl.col(pl.List(pl.String)).list.join("; ")
    ).write_csv(path),
    "parquet": pl.DataFrame.write_parquet,
    "jsonl": pl.DataFrame.write_ndjson,
}


def run(bench):
    for size, found in results(bench).items():
        for name, bare in _POLARS.items():
            folder = bench.folder()
            polars = seconds(partial(_write, found, bare, folder))
            tables = seconds(partial(_write, found, partial(_ours, name), folder))
            whole = seconds(partial(found.save, bench.folder(), format=name, overwrite=True), 1)
            yield beside(f"The tables alone, {name}", size, tables, "Polars", polars)
            yield beside(f"`Results.save`, {name}", size, whole, "Polars, tables alone", polars)
    news = bench.corpus("current-events.jsonl.gz")
    for count in bench.pick((5, 1000), (5,)):
        times = {name: bench.extract(news[:count], "--format", name).seconds for name in _POLARS}
        for name in ("parquet", "jsonl"):
            what = f"`extract --format {name}`"
            yield beside(what, f"{count:,} articles", times[name], "`--format csv`", times["csv"])


def _ours(name, table, path):
    WRITERS[name](iter([table]), path)


def _write(found, writer, folder):
    for name in SCHEMAS:
        writer(getattr(found, name), folder / name)
