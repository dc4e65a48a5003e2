"""underway reproduce"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from underway.cli import arguments
from underway.cli.progress import progress_bar, resumable


def reproduce(
    experiment: Annotated[
        str,
        typer.Argument(
            metavar="EXPERIMENT",
            help="ongoing-table4, protest-figure1 and so on, or a whole paper: ongoing or protest.",
        ),
    ],
    data: Annotated[
        Path, typer.Argument(metavar="DATA", help="The OED data, the CASE files, or the corpora.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="For the tables.")],
    seeds: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Use seeds 1 to N, not the paper's.")
    ] = None,
    patience: arguments.Patience = None,
    epochs: arguments.Epochs = None,
    limit: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Use N rows of each training file.")
    ] = None,
    encoder: arguments.Encoder = None,
    vectors: arguments.Vectors = None,
    others: arguments.Settings = None,
    labels: Annotated[
        Path, typer.Option(metavar="DIR", help="The label records, where DATA is the corpora.")
    ] = Path("labels"),
    device: arguments.Device = "auto",
    verbose: arguments.Verbose = False,
) -> None:
    """Make a table or figure of either paper, training what it needs."""
    from underway import train

    settings = arguments.gather_settings(
        others, encoder=encoder, vectors=vectors, epochs=epochs, patience=patience
    )
    with resumable(output), progress_bar(verbose=verbose) as progress:
        written = train.reproduce(
            experiment,
            data,
            output=output,
            seeds=seeds,
            limit=limit,
            labels=labels,
            device=device,
            progress=progress,
            settings=settings,
        )
    for file in written:
        print(f"Wrote {file}, with its .csv and .png.", file=sys.stderr)
