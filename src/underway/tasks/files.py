"""Read benchmark files strictly: a score from part of a file would mislead."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from underway.errors import InputError
from underway.read.json_lines import read_json_lines
from underway.read.record import Broken, ReadOptions, UnusableFile
from underway.tasks.oed import read_oed_folder

Row = Mapping[str, Any]

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")  # as a JSON escape can leave


def _list_of(check: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, list) and all(map(check, value))


def _is_text(value: object) -> bool:
    return isinstance(value, str) and not _HALF_CHARACTER.search(value)


def _is_whole(value: object) -> bool:
    return isinstance(value, int)


def _is_span(value: Any) -> bool:
    if not isinstance(value, dict):
        return False
    start, end = value.get("start"), value.get("end")
    return isinstance(start, int) and isinstance(end, int) and 0 <= start < end


def _is_partition(value: Any) -> bool:
    if not _list_of(_list_of(_is_whole))(value):
        return False
    return sum(map(len, value)) == len(set().union(*value))


_TEXT = (_is_text, "a string of whole characters")
_LABEL = (lambda value: value in (0, 1), "0 or 1")
_CLUSTERS = (_is_partition, "lists of sentence numbers, with no number twice")
_FIELDS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "id": (lambda value: isinstance(value, str | int), "a string or a whole number"),
    "text": _TEXT,
    "sentence": _TEXT,
    "label": _LABEL,
    "prediction": _LABEL,
    "sentences": (_list_of(_is_text), "a list of strings"),
    "sentence_no": (lambda value: _is_partition([value]), "a list of different whole numbers"),
    "event_clusters": _CLUSTERS,
    "pred_clusters": _CLUSTERS,
    "triggers": (
        _list_of(_is_span),
        "a list of objects with a start and a later end, as whole numbers",
    ),
}


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Name the file in any complaint about it."""
    try:
        yield
    except UnusableFile as problem:
        raise InputError(f"{path}: {problem}.") from None


def read_rows(path: Path, *fields: str) -> list[Row]:
    """The rows of a JSON Lines file, each checked for `fields`."""
    rows = []
    with reading(path):
        for record in read_json_lines(path, ReadOptions()):
            problem = record.reason if isinstance(record, Broken) else _fault(record.cells, fields)
            if problem or isinstance(record, Broken):
                raise InputError(f"{path}, line {record.position}: {problem}.")
            rows.append(record.cells)
    if not rows:
        raise InputError(f"{path}: it is empty.")
    return list(rows)


def read_sentences(path: Path, *fields: str) -> list[Row]:
    """As `read_rows`, but a folder is read as the OED data set."""
    return list(read_oed_folder(path)) if path.is_dir() else read_rows(path, *fields)


def _fault(row: Row, fields: Iterable[str]) -> str | None:
    for field in fields:
        check, wanted = _FIELDS[field]
        if field not in row:
            return f'there is no "{field}". This task needs {", ".join(fields)}'
        if not check(row[field]):
            return f'"{field}" must be {wanted}'
    if "sentences" in fields and len(row["sentences"]) != len(row["sentence_no"]):
        return '"sentences" and "sentence_no" differ in length'
    if "sentences" in fields and "event_clusters" in fields:
        stray = set(row["sentence_no"]) ^ set().union(*row["event_clusters"])
        if stray:
            return f'sentence {min(stray)} must be in both "sentence_no" and "event_clusters"'
    if "sentence" in fields and "triggers" in fields:
        last = max((trigger["end"] for trigger in row["triggers"]), default=0)
        if last > len(row["sentence"]):
            return f"a trigger ends at {last}, past the sentence's end"
    return None
