"""underway evaluate"""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from underway.cli.arguments import Task


def evaluate(
    task: Task,
    gold: Annotated[Path, typer.Argument(metavar="GOLD", help="The right answers.")],
    predictions: Annotated[
        Path,
        typer.Argument(metavar="PREDICTIONS", help="Answers as `underway predict` gives them."),
    ],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print one object, whose `score` is the headline figure.")
    ] = False,
) -> None:
    """Score predictions by the task's official metric."""
    from underway.tasks import evaluate as tasks

    scores = tasks.evaluate(task, gold, predictions)
    if as_json:
        print(json.dumps(scores))
        return
    for name, value in (scores | scores.get("roles", {})).items():
        if name not in ("roles", "score"):
            print(f"{name:<18} {_shown(value)}")


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return "  ".join(f"{name} {figure:.4f}" for name, figure in value.items())
    return f"{value:.4f}" if isinstance(value, float) else str(value)
