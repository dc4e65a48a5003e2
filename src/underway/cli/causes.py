"""underway causes"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from underway.cli.arguments import DateFormat, Encoding
from underway.cli.summary import some


def causes(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A table of series, as `underway series` writes.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the graph.")
    ],
    max_lag: Annotated[int, typer.Option(metavar="N", help="Test lags of 1 to N periods.")] = 3,
    fdr: Annotated[
        float, typer.Option(metavar="Q", help="The share of false edges to put up with.")
    ] = 0.05,
    results: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="The run's folder, for example sentences. By default FILE's, if it is one.",
        ),
    ] = None,
    plain: Annotated[
        bool, typer.Option("--plain", help="Textbook F tests on the values as they are.")
    ] = False,
    date_format: DateFormat = None,
    encoding: Encoding = None,
) -> None:
    """Find which series help to predict which others, and draw them as a graph."""
    from underway.run import causes as job
    from underway.tables.folder import RUN_FILE

    job.check_output(output)
    found = job.causes(
        file, max_lag=max_lag, fdr=fdr, plain=plain, date_format=date_format, encoding=encoding
    )
    found.save(
        output, results=results or (file.parent if (file.parent / RUN_FILE).is_file() else None)
    )
    variables = found.variables
    lines = [
        f"Found {some(len(found.edges), 'edge')} among {variables['tested'].sum():,} variables,"
        f" at a false discovery rate of {fdr}.",
        *found.notes,
        *(
            f"{'Tested' if tested else 'Set aside'} {name!r}: {treatment}."
            for name, tested, treatment in variables.rows()
            if not tested or "changes" in treatment
        ),
        f"The results are in {output}. Start with {output / job.PAGE_FILE}.",
    ]
    print("\n".join(lines), file=sys.stderr)
