"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from underway.errors import InputError


def _column(part: str) -> Any:
    return typer.Option(metavar="NAME", help=f"The column that holds the {part}.")


TaskName = Literal["document", "sentence", "coreference", "spans", "ongoing"]
Task = Annotated[
    TaskName,
    typer.Argument(metavar="TASK", help="document, sentence, coreference, spans or ongoing."),
]
RunFolder = Annotated[
    Path, typer.Argument(metavar="DIR", help="A folder that `underway extract` wrote.")
]
TextColumn = Annotated[str | None, _column("article's text")]
DateColumn = Annotated[str | None, _column("publication date")]
TitleColumn = Annotated[str | None, _column("title")]
IdColumn = Annotated[str | None, _column("article's id")]
DateFormat = Annotated[
    str | None, typer.Option(metavar="FORMAT", help="How dates are written, as in %d/%m/%Y.")
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The files' encoding, if not Unicode or Windows-1252."),
]
ModelFolders = Annotated[
    list[Path] | None,
    typer.Option(
        "--model", metavar="DIR", help="Use this model folder for the tasks it serves. Repeatable."
    ),
]
Epochs = Annotated[int | None, typer.Option(metavar="N", help="Train for at most N epochs.")]
Patience = Annotated[
    int | None, typer.Option(metavar="N", help="Stop after N epochs with no better score.")
]
Device = Annotated[str, typer.Option(metavar="NAME", help="auto, cpu, cuda or cuda:N.")]
Encoder = Annotated[
    str | None, typer.Option(metavar="NAME", help="A Hugging Face encoder's name or folder.")
]
Vectors = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="A word2vec or GloVe file, spacy:PIPELINE, or an encoder."),
]
Verbose = Annotated[
    bool, typer.Option("--verbose", help="Print a line for each epoch, as for a log file.")
]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="NAME=VALUE", help="Any other setting, as rate=3e-5. Repeatable."
    ),
]


def gather_settings(pairs: list[str] | None, **options: object) -> dict[str, object]:
    settings: dict[str, object] = {}
    for pair in pairs or ():
        name, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f"--set: {pair!r} is not NAME=VALUE.")
        settings[name.strip().replace("-", "_")] = value.strip()
    return settings | {name: value for name, value in options.items() if value is not None}
