"""underway train"""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from underway.cli import arguments
from underway.cli.progress import progress_bar, resumable
from underway.cli.summary import some


def train(
    task: arguments.Task,
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Gold files in the task's format.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The model's folder.")
    ],
    arch: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="A paper's architecture, as roberta or bilstm."),
    ] = None,
    validation: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Validate on this, not on a fifth of FILE.")
    ] = None,
    encoder: arguments.Encoder = None,
    vectors: arguments.Vectors = None,
    features: Annotated[
        str | None, typer.Option(metavar="LIST", help="For bilstm and window-cnn, as W,B,S.")
    ] = None,
    layers: Annotated[
        str | None, typer.Option(metavar="LIST", help="bilstm's hidden sizes, as 100,15,5.")
    ] = None,
    window: Annotated[int | None, typer.Option(metavar="N", help="window-cnn's, in words.")] = None,
    kernel: Annotated[
        str | None, typer.Option(metavar="NAME", help="svm's: linear, polynomial, rbf or sigmoid.")
    ] = None,
    preset: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="gated-ensemble's: roberta-rnn or roberta-lexstem."),
    ] = None,
    epochs: arguments.Epochs = None,
    patience: arguments.Patience = None,
    others: arguments.Settings = None,
    language: Annotated[
        list[str] | None,
        typer.Option(metavar="CODE", help="Let extract give it this language too. Repeatable."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", min=0, max=2**32, help="The random seed.")] = 1,
    device: arguments.Device = "auto",
    verbose: arguments.Verbose = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace the model in the folder.")
    ] = False,
) -> None:
    """Tune the shipped model on your labels, or with --arch, train one of the papers'."""
    from underway.train import api

    settings = arguments.gather_settings(
        others,
        encoder=encoder,
        vectors=vectors,
        features=features,
        layers=layers,
        window=window,
        kernel=kernel,
        preset=preset,
        epochs=epochs,
        patience=patience,
    )
    with resumable(output), progress_bar(verbose=verbose) as progress:
        manifest = api.train(
            task,
            files,
            arch=arch,
            output=output,
            validation=validation,
            seed=seed,
            device=device,
            languages=language or (),
            overwrite=overwrite,
            progress=progress,
            settings=settings,
        )
    lines = (_training_summary if arch else _tuning_summary)(task, manifest)
    lines.append(f"The model is in {output}. Give predict or extract --model {output}.")
    print("\n".join(lines), file=sys.stderr)


def _tuning_summary(task: str, manifest: dict[str, Any]) -> list[str]:
    counts = manifest["examples"]
    lines = [f"Tuned the shipped model for {task} on {some(counts['training'], 'example')}."]
    if not counts["validation"]:
        return [*lines, "That is too few to score."]
    after, before = (manifest[scores]["score"] for scores in ("scores", "scores_before"))
    held_out = f"{some(counts['validation'], 'held-out example')} that guided the tuning"
    return [*lines, f"{_metric(task)} {after:.3f} on {held_out}. Before, it was {before:.3f}."]


def _metric(task: str) -> str:
    from underway.tasks.evaluate import METRIC_NAMES

    return METRIC_NAMES[task]


def _training_summary(task: str, manifest: dict[str, Any]) -> list[str]:
    counts, things = manifest["examples"], "pairs" if task == "coreference" else "examples"
    lines = [f"Trained {manifest['arch']} on {counts['training']:,} {things}."]
    if losses := manifest.get("losses"):
        lines.append(f"Kept epoch {manifest['best_epoch']} of {len(losses)}.")
    if vote := manifest.get("vote"):
        weights = (f"{weight:.2f} {name}" for name, weight in vote["weights"].items())
        lines.append(f"The vote is {' + '.join(weights)}.")
    threshold = manifest["thresholds"].get(task)
    if threshold and threshold != manifest.get("config", {}).get("threshold", threshold):
        lines.append(f"The threshold is {threshold}, which did better than the paper's.")
    figure = f"{_metric(task)} {manifest['scores']['score']:.3f}"
    if counts["validation"]:
        lines.append(f"{figure} on {counts['validation']:,} {things} that guided the training.")
    else:
        lines.append(f"{figure} on the training {things}, as none were held out.")
    return lines
