"""The causal graph of a series file, for Python and for the command."""

import os
from contextlib import ExitStack
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path

from underway.analyse.causes.find import find_causes
from underway.analyse.causes.graph import Graph
from underway.analyse.examples import example_sentences
from underway.errors import InputError
from underway.files import PathLike, replacing
from underway.pages.graph import write_graph
from underway.pages.graphml import write_graphml
from underway.read.series_file import period_of, read_series
from underway.run.results import Results
from underway.run.series import Series, open_results
from underway.run.settings import Frame
from underway.tables.folder import RUN_FILE
from underway.tables.formats import WRITERS

EDGES_FILE, GRAPHML_FILE, PAGE_FILE = OWN_FILES = ("edges.csv", "graph.graphml", "graph.html")
_MOST_LAGS = 60


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Causes(Graph):
    """`edges` and `variables` are Polars frames, and `notes` says what the tests allowed for."""

    def save(self, folder: PathLike, *, results: PathLike | Results | None = None) -> None:
        """Write edges.csv, graph.graphml and graph.html, with sentences from `results`."""
        check_output(folder := Path(folder))
        examples = None
        if results is not None:
            names = self.variables["variable"].to_list()
            examples = example_sentences(open_results(results)[0], names)
        with ExitStack() as stack:  # so that a failure leaves all three as they were
            edges, graphml, page = (stack.enter_context(replacing(folder / n)) for n in OWN_FILES)
            WRITERS["csv"](iter([self.edges]), edges)
            write_graphml(self, graphml)
            write_graph(self, examples, page)

    def __repr__(self) -> str:
        return f"<Causes edges: {len(self.edges):,}, variables: {self.variables['tested'].sum():,}>"


def causes(
    series: PathLike | Series | Frame,
    *,
    max_lag: int = 3,
    fdr: float = 0.05,
    plain: bool = False,
    date_format: str | None = None,
    encoding: str | None = None,
) -> Causes:
    """Find which series help to predict which others (Granger causality).

    `series` is a file, what `underway.series` returned, or a pandas or Polars frame with `date`.
    The options are those of `underway causes`. Unusable input raises InputError.
    """
    if not (isinstance(max_lag, Integral) and 1 <= max_lag <= _MOST_LAGS):
        raise InputError(f"--max-lag: {max_lag} is not a whole number from 1 to {_MOST_LAGS}.")
    if not 0 < fdr <= 1:
        raise InputError(f"--fdr: {fdr} is not above 0 and at most 1.")
    source = series.table if isinstance(series, Series) else series
    source = Path(source) if isinstance(source, str | os.PathLike) else source
    if isinstance(source, Path) and (source / RUN_FILE).is_file():
        raise InputError(
            f"{source}: it is a run's folder. Make a file with `underway series` first."
        )
    table = read_series(source, regular=True, date_format=date_format, encoding=encoding)
    try:
        graph = find_causes(table, period_of(table["date"]), int(max_lag), fdr, plain)
    except InputError as error:
        raise InputError(f"{source if isinstance(source, Path) else 'series'}: {error}") from None
    return Causes(**vars(graph))


def check_output(folder: Path) -> None:
    """An earlier graph is replaced, but not someone else's files of the same names."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: it is a file. Name a folder.")
    if (taken := [n for n in OWN_FILES if (folder / n).exists()]) and not _holds_a_graph(folder):
        raise InputError(
            f"{folder / taken[0]}: underway did not write it, or it has gained columns."
            " Move it, or name another folder."
        )


def _holds_a_graph(folder: Path) -> bool:
    if not (folder / EDGES_FILE).is_file():
        return False
    with (folder / EDGES_FILE).open(encoding="utf-8-sig", errors="replace") as lines:
        return lines.readline().strip() == "cause,effect,lag,sign,p,q,strength"
