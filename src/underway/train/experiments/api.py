"""Reproduce the papers' experiments, from Python or for the command."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from underway.errors import InputError, needing_extra
from underway.files import PathLike
from underway.models.papers.architectures import ARCHITECTURES
from underway.progress import Progress, no_progress

_SETTINGS = {name for task in ARCHITECTURES.values() for c in task.values() for name in vars(c)}


def reproduce(
    experiment: str,
    data: PathLike,
    *,
    output: PathLike,
    seeds: int | None = None,
    limit: int | None = None,
    labels: PathLike = "labels",
    device: str = "auto",
    progress: Progress = no_progress,
    settings: Mapping[str, Any] | None = None,
) -> list[Path]:
    """Write each table's CSV, Markdown and picture into `output`, and return the Markdown files.

    A setting holds for each architecture that has it, unless it is what a table varies.
    """
    if unknown := sorted(set(settings or ()) - _SETTINGS):
        raise InputError(f"No architecture has the setting {unknown[0]!r}.")
    folder = Path(output)
    if folder.is_file():
        raise InputError(f"{folder}: it is a file. Name a folder.")
    progress("Starting", 0, None)
    with needing_extra("train", "Reproducing"):
        from underway.models.papers.quiet import quietly
        from underway.train.devices import choose_device, shortages_explained
        from underway.train.experiments import runner
        from underway.train.experiments.lab import Lab
        from underway.train.papers.trainer import Bench
    chosen, runs = runner.choose(experiment), folder / "runs"
    bench = Bench(device=choose_device(device), features=runs / "features", progress=progress)
    read, source = runner.open_data(experiment, Path(data), Path(labels), runs)
    lab = Lab(
        read=read, source=source, settings=settings or {}, limit=limit, folder=runs, bench=bench
    )
    with quietly(), shortages_explained():
        return list(runner.run_experiments(chosen, lab, seeds, folder))
