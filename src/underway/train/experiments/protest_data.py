"""Find the CASE 2021 files in a folder, as the organisers lay them out."""

from pathlib import Path

from underway.errors import InputError
from underway.train.experiments.lab import TaskData
from underway.train.papers.data import Unit, read_units

SUBTASKS = {"document": 1, "sentence": 2, "coreference": 3, "spans": 4}
_SUFFIXES = (".json", ".jsonl", ".txt")


def read_case(folder: Path, task: str) -> TaskData:
    """The training file must be there. A test file counts only if it has the answers."""
    training, test, extra = (_find(folder, task, kind) for kind in ("train", "test", "extra"))
    if training is None:
        wanted = f"a file with 'train' in its name, in a folder subtask{SUBTASKS[task]}*"
        raise InputError(f"{folder}: no CASE data for {task}. It needs {wanted}.")
    tested: list[Unit] = read_units(task, test) if test and _has_answers(task, test) else []
    return TaskData(read_units(task, training), tested, read_units(task, extra) if extra else [])


def _find(folder: Path, task: str, kind: str) -> Path | None:
    files = [
        file
        for file in sorted(folder.glob(f"**/subtask{SUBTASKS[task]}*/[!.]*"))
        if file.suffix in _SUFFIXES and _kind(file.name.lower()) == kind
    ]
    english = [file for file in files if "en" in file.stem.replace("_", "-").split("-")]
    if len(chosen := english or files) > 1:
        raise InputError(f"{chosen[0]} and {chosen[1]} could both be the {kind} file. Move one.")
    return chosen[0] if chosen else None


def _kind(name: str) -> str | None:
    return next((kind for kind in ("extra", "train", "test") if kind in name), None)


def _has_answers(task: str, file: Path) -> bool:
    mark = {"coreference": b"event_clusters", "spans": b"\tO"}.get(task, b'"label"')
    return mark in file.read_bytes().replace(b"\0", b"")  # UTF-16 has NULs between the letters
