"""Find the CASE 2021 files in a folder, as the organisers lay them out."""

import re
from pathlib import Path

from underway.errors import InputError
from underway.train.experiments.lab import TaskData
from underway.train.papers.data import read_units

SUBTASKS = {"document": 1, "sentence": 2, "coreference": 3, "spans": 4}
_SUFFIXES = (".json", ".jsonl", ".txt")
_KINDS = {"extra": {"extra"}, "train": {"train", "training"}, "test": {"test", "testing"}}
_OTHER_LANGUAGES = {"es", "pr", "pt", "hi", "spanish", "portuguese", "hindi"}


def read_case(folder: Path, task: str) -> TaskData:
    """The training file must be there. A test file counts only if it has the answers."""
    files = _find(folder, task)
    if "train" not in files:
        wanted = f"a file with the word 'train' in its name, in a folder subtask{SUBTASKS[task]}*"
        raise InputError(f"{folder}: no CASE data for {task}. It needs {wanted}.")
    kinds = ("train", "test", "extra")
    return TaskData(*(read_units(task, files[kind]) if kind in files else [] for kind in kinds))


def files_used(folder: Path) -> list[str]:
    files = (file for task in SUBTASKS for file in _find(folder, task).values())
    return [file.relative_to(folder).as_posix() for file in files]


def _find(folder: Path, task: str) -> dict[str, Path]:
    """By kind. Other languages' files count only where there is no other training file."""
    found: dict[Path, str] = {}
    for file in sorted(folder.rglob("[!.]*")):
        in_subtask = file.parent.resolve().name.lower().startswith(f"subtask{SUBTASKS[task]}")
        if in_subtask and file.suffix in _SUFFIXES:
            kind = next((k for k, names in _KINDS.items() if names & _words(file.stem)), None)
            if kind and (kind != "test" or _has_answers(task, file)):
                found[file] = kind
    english = {
        file: kind
        for file, kind in found.items()
        if not _words(str(file.relative_to(folder))) & _OTHER_LANGUAGES
    }
    chosen: dict[str, Path] = {}
    for file, kind in (english if "train" in english.values() else found).items():
        if chosen.setdefault(kind, file) != file:
            raise InputError(f"{chosen[kind]} and {file} could both be the {kind} file. Move one.")
    return chosen


def _words(name: str) -> set[str]:
    return set(re.findall("[a-z]+", name.lower()))


def _has_answers(task: str, file: Path) -> bool:
    mark = {"coreference": b"event_clusters", "spans": b"\tO"}.get(task, b'"label"')
    return mark in file.read_bytes().replace(b"\0", b"")  # UTF-16 has NULs between the letters
