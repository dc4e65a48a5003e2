"""underway extract"""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from underway.cli.arguments import ModelFolders
from underway.cli.summary import summary
from underway.errors import InputError, UnderwayError

_GO_ON = "The work so far is kept: run the same command to go on."


def _column(part: str) -> Any:
    return typer.Option(metavar="NAME", help=f"The column that holds the {part}.")


def extract(
    inputs: Annotated[
        list[Path],
        typer.Argument(
            metavar="INPUT...",
            help="Tables, Nexis, Factiva or ProQuest downloads, pages, crawls, feeds or text"
            " files; archives or folders of them; or - for a pipe.",
        ),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the tables.")
    ],
    table_format: Annotated[
        Literal["csv", "parquet", "jsonl"], typer.Option("--format", help="The tables' format.")
    ] = "csv",
    only: Annotated[
        Literal["protests", "ongoing"] | None, typer.Option(help="Find just one kind of event.")
    ] = None,
    model: ModelFolders = None,
    workers: Annotated[
        int | None, typer.Option(metavar="N", help="How many cores to use. All, by default.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler, whose workers to use.")
    ] = None,
    threshold: Annotated[
        float | None,
        typer.Option(metavar="P", help="The score from which a sentence counts as a protest."),
    ] = None,
    source_places: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A CSV of each paper's home town: source, place."),
    ] = None,
    gazetteer: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="A GeoNames dump, for villages: NG.zip, allCountries.txt."
        ),
    ] = None,
    text_column: Annotated[str | None, _column("article's text")] = None,
    date_column: Annotated[str | None, _column("publication date")] = None,
    title_column: Annotated[str | None, _column("title")] = None,
    id_column: Annotated[str | None, _column("article's id")] = None,
    date_format: Annotated[
        str | None, typer.Option(metavar="FORMAT", help="How dates are written, as in %d/%m/%Y.")
    ] = None,
    encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The files' encoding, if not Unicode or Windows-1252."),
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace earlier results in DIR.")
    ] = False,
) -> None:
    """Find protest events and ongoing events in news articles."""
    from underway.read.record import ReadOptions
    from underway.run.api import extract_to_folder
    from underway.run.settings import Settings
    from underway.tables.folder import ResultFolder

    settings = Settings(
        only=only,
        models=tuple(model or ()),
        threshold=threshold,
        workers=workers,
        scheduler=scheduler,
        gazetteer=gazetteer,
        source_places=source_places,
    )
    options = ReadOptions(
        text_column=text_column,
        date_column=date_column,
        title_column=title_column,
        id_column=id_column,
        date_format=date_format,
        encoding=encoding,
    )
    # Take Ctrl-C back from Polars, whose handler does not interrupt a wait.
    signal.signal(signal.SIGINT, signal.getsignal(signal.SIGINT))
    if scheduler:
        from underway.run.cluster import quieten

        quieten()
    folder = ResultFolder(output, table_format, overwrite=overwrite)
    try:
        with _progress_bar() as progress:
            run = extract_to_folder(inputs, folder, settings, options, progress)
    except KeyboardInterrupt:
        print(f"Stopped. {_GO_ON}", file=sys.stderr)
        raise
    except InputError:
        raise
    except UnderwayError as error:
        raise UnderwayError(f"{error}\n{_GO_ON}") from error
    except OSError as error:
        problem = f"{error.filename or output}: {error.strerror or error}."
        raise UnderwayError(f"{problem}\n{_GO_ON}") from error
    print(summary(run, output, table_format), file=sys.stderr)


@contextmanager
def _progress_bar() -> Iterator[Callable[[str, int, int | None], None]]:
    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(
        *bars.Progress.get_default_columns(),
        bars.MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    ) as bar:
        stages: dict[str, bars.TaskID] = {}

        def show(stage: str, done: int, total: int | None) -> None:
            if stage not in stages:
                for earlier in bar.task_ids:
                    bar.remove_task(earlier)
                stages[stage] = bar.add_task(stage, total=total)
            bar.update(stages[stage], completed=done)

        yield show
