"""underway series"""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from underway.cli.arguments import RunFolder


def series(
    folder: RunFolder,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The CSV file to write.")
    ],
    freq: Annotated[
        Literal["day", "week", "month"], typer.Option(help="The period of a row.")
    ] = "day",
    top: Annotated[int, typer.Option(metavar="N", help="How many ongoing topics to count.")] = 20,
    term: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help="Count the articles that have these words. Repeatable."),
    ] = None,
    where: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN=VALUE",
            help="A column of articles narrows every count, and one of events only the protests."
            " Repeatable.",
        ),
    ] = None,
    share: Annotated[
        bool, typer.Option("--share", help="Divide each count by the period's articles.")
    ] = False,
    clock: Annotated[
        Literal["reported", "event"],
        typer.Option(help="Date a protest by its first report, or by when it happened."),
    ] = "reported",
    join: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Add a table of dates and numbers. Repeatable."),
    ] = None,
    reporting_verbs: Annotated[
        bool, typer.Option("--reporting-verbs", help='Let verbs such as "say" be topics.')
    ] = False,
    date_format: Annotated[
        str | None,
        typer.Option(metavar="FORMAT", help="How joined files write dates, as in %d/%m/%Y."),
    ] = None,
    encoding: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Joined files' encoding, if not Unicode or Windows-1252."
        ),
    ] = None,
) -> None:
    """Count topics, protests and terms over time."""
    from underway.run import series as api

    api.check_output(output, join or ())  # before the work, which may take minutes
    found = api.series(
        folder,
        freq=freq,
        top=top,
        terms=term or (),
        where=where or (),
        share=share,
        clock=clock,
        join=join or (),
        reporting_verbs=reporting_verbs,
        date_format=date_format,
        encoding=encoding,
    )
    found.save(output)
    dates = found.table["date"]
    closing = (
        f"Wrote {output}, with a row for each {freq} from {dates[0]} to {dates[-1]}."
        f" Articles: {found.table['articles'].sum():,}. Variables: {found.table.width - 2:,}."
    )
    print(*found.notes, closing, sep="\n", file=sys.stderr)
