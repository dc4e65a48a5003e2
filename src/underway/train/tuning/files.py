"""From gold files to the folder of a tuned model."""

import json
import logging
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from underway.errors import InputError
from underway.findings import ROLES, TASKS
from underway.models.folder import MANIFEST_FILE, shipped_model
from underway.models.multitask import STAGE_FILES, TOKENIZER_FILE
from underway.models.papers.settings import convert
from underway.models.tuned import BASE_FOLDER, HEAD_FILE, TunedModel
from underway.progress import Progress
from underway.tasks.gold import gold_rows
from underway.train.model_folder import ModelFolder
from underway.train.tuning.tune import NothingToLearn, tune

log = logging.getLogger(__name__)

_SETTINGS = {
    "threshold": (float, ("document", "sentence", "coreference", "ongoing")),
    "anchored": (bool, ("document", "sentence")),
}
_UNUSED = {"epochs", "patience"}  # which a script may give to every model


def tune_files(
    task: str,
    paths: Sequence[Path],
    folder: ModelFolder,
    *,
    validation: Path | None,
    languages: Sequence[str],
    settings: Mapping[str, Any],
    seed: int,
    progress: Progress,
) -> dict[str, Any]:
    """Returns the manifest."""
    if task not in TASKS:
        raise InputError(f"{task!r} is not a task. Choose from {', '.join(TASKS)}.")
    if languages:
        raise InputError("The shipped model reads only English. For --language, name an --arch.")
    options = _options(task, settings)
    rows = [row for path in paths for row in gold_rows(task, path)]
    held = gold_rows(task, validation) if validation else []
    marked = {span[0] for row in (*rows, *held) if task == "spans" for span in row["spans"]}
    if task in ("document", "sentence") and len({row["label"] for row in rows}) == 1:
        log.warning("Every training label is the same, so the model will lean to that answer.")
    if task == "spans" and not marked:
        raise InputError(f"{paths[0]}: there is nothing to learn from, as it marks no span.")
    with folder.claimed(), _naming(paths[0]):
        tuning = tune(
            task,
            shipped_model(),
            rows,
            validation=held,
            roles=[role for role in ROLES if role in marked],
            seed=seed,
            progress=progress,
            **options,
        )
        before, after = tuning.scores() if tuning.held_out else (None, None)
        _stage(tuning.model, folder.staging)
        entries = {
            "tasks": [task],
            "thresholds": tuning.model.thresholds,
            "roles": tuning.model.roles,
            "base": tuning.model.base.name,
            "penalty": tuning.penalty,
            "seed": seed,
            "examples": {"training": tuning.examples, "validation": len(tuning.held_out)},
            "scores": after,
            "scores_before": before,
        }
        return folder.publish("tuned", entries)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except NothingToLearn as problem:
        raise InputError(f"{path}: {problem}") from None


def _options(task: str, settings: Mapping[str, Any]) -> dict[str, Any]:
    kinds = {name: kind for name, (kind, tasks) in _SETTINGS.items() if task in tasks}
    if unknown := sorted(settings.keys() - kinds.keys() - _UNUSED):
        raise InputError(f"Tuning the shipped model has no setting {unknown[0]!r}. Name an --arch.")
    for name in sorted(settings.keys() & _UNUSED):
        log.warning("This model does not use --%s.", name)
    return {name: convert(name, settings[name], kinds[name]) for name in kinds.keys() & settings}


def _stage(model: TunedModel, staging: Path) -> None:
    """With a copy of the base, so that the folder outlives the release that made it."""
    (staging / BASE_FOLDER).mkdir()
    for name in (MANIFEST_FILE, TOKENIZER_FILE, *STAGE_FILES):
        shutil.copyfile(model.base.folder / name, staging / BASE_FOLDER / name)
    (staging / HEAD_FILE).write_text(json.dumps(model.weights.tolist()), "utf-8")
