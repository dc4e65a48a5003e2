"""underway extract"""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from underway.cli import arguments
from underway.cli.progress import progress_bar, resumable, take_back_interrupts
from underway.cli.summary import summary
from underway.memory import without_collection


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
    model: arguments.ModelFolders = None,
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
    corrections: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="A CSV or XLSX of decisions to drop, merge, split or set, with the columns"
            " action, mention_id, with, column and value.",
        ),
    ] = None,
    text_column: arguments.TextColumn = None,
    date_column: arguments.DateColumn = None,
    title_column: arguments.TitleColumn = None,
    id_column: arguments.IdColumn = None,
    date_format: arguments.DateFormat = None,
    encoding: arguments.Encoding = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace earlier results in DIR.")
    ] = False,
) -> None:
    """Find protest events and ongoing events in news articles."""
    with without_collection():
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
        corrections=corrections,
    )
    options = ReadOptions(
        text_column=text_column,
        date_column=date_column,
        title_column=title_column,
        id_column=id_column,
        date_format=date_format,
        encoding=encoding,
    )
    take_back_interrupts()
    if scheduler:
        from underway.run.cluster import quieten

        quieten()
    folder = ResultFolder(output, table_format, overwrite=overwrite)
    with resumable(output), progress_bar() as progress:
        run = extract_to_folder(inputs, folder, settings, options, progress)
    print(summary(run, output, table_format), file=sys.stderr)
