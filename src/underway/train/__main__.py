"""python -m underway.train: rebuild the shipped model, or score one on our labels."""

import logging
import sys
from pathlib import Path
from typing import Annotated

import typer

from underway.errors import InputError, needing_extra
from underway.models.folder import load_model
from underway.train.corpora import CORPORA, load_corpus
from underway.train.labels import load_labels, load_oed


def main(
    data: Annotated[Path, typer.Argument(help="The folder that holds the corpora.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The model's folder.")],
    labels: Annotated[Path, typer.Option(help="The folder of label records.")] = Path("labels"),
    work: Annotated[Path, typer.Option(help="The folder for checkpoints.")] = Path(
        "build/training"
    ),
    score_only: Annotated[bool, typer.Option("--score-only", help="Don't train.")] = False,
) -> None:
    """Train the shipped model, export it as int8 ONNX and score it on the test split."""
    with needing_extra("train", "Training"):
        from underway.train.build import build
        from underway.train.distil import Recipe
        from underway.train.scores import score_split
    corpora = {corpus: load_corpus(data, corpus) for corpus in CORPORA}
    records = [*load_labels(labels, corpora), *load_oed(data)]
    if not score_only:
        build(corpora, records, Recipe(), work, output)
    for name, figure in score_split(load_model(output), records, "test").items():
        print(f"{name:<52}{figure}")


if __name__ == "__main__":
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
    logging.getLogger("underway").setLevel(logging.INFO)
    try:
        typer.run(main)
    except InputError as error:
        print(f"underway: {error}", file=sys.stderr)
        sys.exit(2)
