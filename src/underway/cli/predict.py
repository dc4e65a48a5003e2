"""underway predict"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from underway.cli.arguments import ModelFolders, Task
from underway.errors import InputError


def predict(
    task: Task,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Input in the task's format.")],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write here, not to standard output."),
    ] = None,
    model: ModelFolders = None,
) -> None:
    """Answer one task, in its benchmark format."""
    from underway.models.folder import load_model, load_models
    from underway.tasks import predict as tasks

    if output and output.resolve() == file.resolve():
        raise InputError(f"{output}: the predictions would replace the input. Name another file.")
    if output and (output.is_dir() or not output.parent.is_dir()):
        raise InputError(f"{output}: name a file, in a folder that exists.")
    given = [load_model(folder) for folder in model or ()]
    if given and not any(task in each.tasks for each in given):
        print(f"No --model serves {task}, so the shipped model answers.", file=sys.stderr)
    lines = tasks.predict(task, file, load_models(model or ())[task])
    content = "".join(f"{line}\n" for line in lines).encode()
    if output:
        output.write_bytes(content)
    else:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
