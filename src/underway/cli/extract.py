"""underway extract"""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from underway.cli.arguments import ModelFolders

_REASONS_SHOWN = 3


def _column(part: str) -> Any:
    return typer.Option(metavar="NAME", help=f"The column that holds the {part}.")


def extract(
    inputs: Annotated[
        list[Path],
        typer.Argument(
            metavar="INPUT...", help="CSV, JSON Lines or .txt files, folders, or - for a pipe."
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
        str | None, typer.Option(metavar="NAME", help="The files' encoding, if not UTF-8.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace earlier results in DIR.")
    ] = False,
) -> None:
    """Find protest events and ongoing events in news articles."""
    from rich import progress as bars
    from rich.console import Console

    from underway.read.record import ReadOptions
    from underway.run.api import extract_to_folder
    from underway.run.settings import Settings
    from underway.tables.folder import ResultFolder

    settings = Settings(
        only=only,
        models=tuple(model or ()),
        threshold=threshold,
        workers=workers,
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
    folder = ResultFolder(output, table_format, overwrite=overwrite)
    with bars.Progress(
        *bars.Progress.get_default_columns(),
        bars.MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    ) as bar:
        task = bar.add_task("Reading articles", total=None)
        run = extract_to_folder(
            inputs, folder, settings, options, lambda n, of: bar.update(task, completed=n, total=of)
        )
    print(_summary(run, output, table_format), file=sys.stderr)


def _summary(run: Mapping[str, Any], output: Path, table_format: str) -> str:
    counts, only = run["counts"], run["settings"]["only"]
    events, mentions = (
        _some(counts["events"], "protest event"),
        _some(counts["mentions"], "sentence"),
    )
    found = {
        "protests": f"{events} in {mentions}",
        "ongoing": _some(counts["ongoing"], "ongoing-event trigger"),
    }
    lines = [
        f"Read {_some(counts['articles'], 'article')} in {run['timings']['seconds']:.1f} s.",
        f"Found {found[only] if only else ', and '.join(found.values())}.",
    ]
    if duplicates := counts["duplicates"]:
        lines.append(f"Counted {_some(duplicates, 'reprint')} once with the original.")
    if (at_home := counts.get("articles_with_home_town")) is not None:
        lines.append(f"--source-places named the source of {_some(at_home, 'article')}.")
    if undated := counts["undated_articles"]:
        lines.append(f"No date for {_some(undated, 'article')}.")
    if unread := counts["unread_dates"]:
        lines.append(f"Could not read {_some(unread, 'date')}: see --date-format.")
    if skipped := counts["skipped"]:
        lines.append(f"Skipped records or files: {skipped:,}, listed in skipped.{table_format}.")
        reasons = list(run["skipped_reasons"].items())[:_REASONS_SHOWN]
        lines += [f"  {count:,}: {reason}" for reason, count in reasons]
    first = "ongoing" if only == "ongoing" else "events"
    table = output / f"{first}.{table_format}"
    lines.append(f"The results are in {output}. Start with {output / 'report.html'} or {table}.")
    return "\n".join(lines)


def _some(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"
