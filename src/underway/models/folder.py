"""Model folders, and which model serves which task."""

import json
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

import numpy as np

from underway.errors import InputError, needing_extra
from underway.findings import TASKS
from underway.models.interface import DETAILS, Model
from underway.models.multitask import MultitaskModel
from underway.models.tuned import BASE_FOLDER, HEAD_FILE, TunedModel

FORMAT_VERSION = 3
MANIFEST_FILE = "model.json"
SHIPPED = Path(__file__).parent / "shipped"

Models = dict[str, Model]


def load_models(folders: Iterable[Path] = ()) -> Models:
    """Map each task to the last folder that serves it, or else to the shipped model."""
    models = [load_model(folder) for folder in (SHIPPED, *folders)]
    served = {task: model for model in models for task in model.tasks}
    detailed = (m for m in reversed(models) if isinstance(m, MultitaskModel))
    return served | {DETAILS: next(model for model in detailed if "sentence" in model.tasks)}


def shipped_model() -> MultitaskModel:
    return cast(MultitaskModel, load_model(SHIPPED))


def is_shipped(model: Model) -> bool:
    return model is shipped_model()


def load_model(folder: Path) -> Model:
    manifest = folder / MANIFEST_FILE
    if not manifest.is_file():
        raise InputError(f"{folder}: not a model folder, as it has no {MANIFEST_FILE}.")
    return _load(folder.resolve(), manifest.read_bytes())


# The manifest is part of the key, so that a folder that was retrained is loaded again.
@lru_cache(maxsize=16)
def _load(folder: Path, manifest_json: bytes) -> Model:
    try:
        manifest = json.loads(manifest_json)
        if manifest["format_version"] <= FORMAT_VERSION and manifest["kind"] in _KINDS:
            _check_tasks(manifest)
            return _KINDS[manifest["kind"]](folder, manifest)
    except InputError:
        raise
    except Exception as error:  # tokenizers and onnxruntime have no narrower common class
        detail = str(error).partition("\n")[0]
        raise InputError(f"{folder}: the model is damaged ({detail}). Copy it again.") from error
    raise InputError(f"{folder}: a newer underway made this model. Upgrade to use it.")


def _paper_model(folder: Path, manifest: dict[str, Any]) -> Model:
    with needing_extra("train", f"The model in {folder}"):
        from underway.models.papers.served import PaperModel
    return PaperModel(folder, manifest)


def _tuned_model(folder: Path, manifest: dict[str, Any]) -> Model:
    """On the shipped model itself where that is its base, so that they share each reading."""
    base = shipped_model()
    if base.name != manifest["base"]:
        base = cast(MultitaskModel, load_model(folder / BASE_FOLDER))
    (task,) = manifest["tasks"]
    return TunedModel(
        base=base,
        task=task,
        weights=np.array(json.loads((folder / HEAD_FILE).read_bytes()), np.float32),
        thresholds=manifest["thresholds"],
        roles=manifest["roles"],
        name=manifest["name"],
    )


_KINDS: dict[str, Callable[[Path, dict[str, Any]], Model]] = {
    "multitask": MultitaskModel,
    "papers": _paper_model,
    "tuned": _tuned_model,
}


def _check_tasks(manifest: dict[str, Any]) -> None:
    for task in manifest["tasks"]:
        if task not in TASKS:
            raise ValueError(f"{task!r} is not a task")
        if task != "spans" and task not in manifest["thresholds"]:
            raise ValueError(f"{task!r} has no threshold")
