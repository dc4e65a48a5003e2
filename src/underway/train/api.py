"""Tune the shipped model or train one of the papers', from Python or for the command."""

import logging
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from underway.detect.language import known_languages
from underway.errors import InputError, needing_extra
from underway.files import PathLike
from underway.models.papers.architectures import COMMON_SETTINGS, configure, members
from underway.models.papers.configs import Config, Ensemble, Svm
from underway.progress import Progress, no_progress
from underway.train.model_folder import ModelFolder
from underway.train.papers.data import examples_of, read_units
from underway.train.papers.split import kept_apart, split
from underway.train.tuning.files import tune_files

log = logging.getLogger(__name__)

_FEATURES = {"encoder": "B or S", "vectors": "W"}


def train(
    task: str,
    files: PathLike | Iterable[PathLike],
    *,
    arch: str | None = None,
    output: PathLike,
    validation: PathLike | None = None,
    seed: int = 1,
    device: str = "auto",
    languages: Iterable[str] = (),
    overwrite: bool = False,
    progress: Progress = no_progress,
    settings: Mapping[str, Any] | None = None,
) -> dict[str, Any]:
    """Train a model into the folder `output`, and return what its model.json holds.

    With no `arch`, it tunes the shipped model's head for the task, which needs no extra.
    `settings` replace fields of the architecture's config. Unusable input raises InputError.
    """
    codes = [code.lower() for code in ([languages] if isinstance(languages, str) else languages)]
    paths = list(map(Path, [files] if isinstance(files, str | os.PathLike) else files))
    if not paths:
        raise InputError("Name a training file.")
    if arch is None:
        return tune_files(
            task,
            paths,
            ModelFolder(Path(output), overwrite=overwrite),
            validation=None if validation is None else Path(validation),
            languages=codes,
            settings=settings or {},
            seed=seed,
            progress=progress,
        )
    config = configure(task, arch, settings or {})
    _warn_of_unused(task, config, settings or {})
    if codes and (odd := sorted(set(codes) - known_languages())):
        raise InputError(f"language: {odd[0]!r} is not a code that is known, such as es, pt or hi.")
    units = [read_units(task, path) for path in paths]
    if validation is None:
        data = split(task, units, config.held_out, seed)
    else:
        held = read_units(task, Path(validation))
        data = kept_apart([unit for file in units for unit in file], held)
        if not examples_of(data.training):
            raise InputError(f"{validation}: it holds every training example. Name another file.")
    if len({label for example in examples_of(data.training) for label in example.target}) == 1:
        log.warning("Every training label is the same, so the model can't tell anything apart.")
    progress("Starting", 0, None)
    with needing_extra("train", "Training"):
        from underway.models.papers.quiet import quietly
        from underway.train.devices import choose_device, shortages_explained
        from underway.train.papers.model import train_model
        from underway.train.papers.trainer import Bench
    folder = ModelFolder(Path(output), overwrite=overwrite)
    bench = Bench(
        device=choose_device(device), features=folder.work / "features", progress=progress
    )
    with folder.claimed(), quietly(), shortages_explained():
        return train_model(
            task,
            arch,
            config,
            data,
            seed=seed,
            languages=codes,
            keep_threshold="threshold" in (settings or {}),
            folder=folder,
            bench=bench,
        )


def _warn_of_unused(task: str, config: Config, settings: Mapping[str, Any]) -> None:
    networks = members(task, config).values() if isinstance(config, Ensemble) else [config]
    used = {source for network in networks for source in network.sources}
    used |= set() if isinstance(config, Svm) else {"epochs", "patience"}
    for name in sorted((settings.keys() & COMMON_SETTINGS) - used):
        advice = f" Add {_FEATURES[name]} to --features." if hasattr(config, name) else ""
        log.warning("This model does not use --%s.%s", name, advice)
