"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

Task = Annotated[
    Literal["document", "sentence", "coreference", "spans", "ongoing"],
    typer.Argument(metavar="TASK", help="document, sentence, coreference, spans or ongoing."),
]
ModelFolders = Annotated[
    list[Path] | None,
    typer.Option(
        "--model", metavar="DIR", help="Use this model folder for the tasks it serves. Repeatable."
    ),
]
