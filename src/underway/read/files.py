"""Find the files in the inputs, and choose a reader for each."""

import os
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from underway.article import Article, Skipped
from underway.errors import InputError
from underway.read.delimited import read_delimited
from underway.read.json_lines import read_json_lines
from underway.read.lines import read_lines
from underway.read.plain_text import read_plain_text
from underway.read.record import Broken, ReadOptions, Record, UndecodableFile, UnusableFile
from underway.read.source import Source

Reader = Callable[[Path, ReadOptions], Iterable[Record | Broken]]
Input = Source | Sequence[Article | Skipped]

STANDARD_INPUT = Path("-")
_ENCODING_ADVICE = ". Name its encoding, as in --encoding cp1252 or --encoding utf-16"
_READERS: dict[str, Reader] = {
    ".csv": read_delimited,
    ".tsv": read_delimited,
    ".jsonl": read_json_lines,
    ".ndjson": read_json_lines,
    ".json": read_json_lines,
    ".txt": read_plain_text,
}


class InputFile(NamedTuple):
    path: Path
    named: bool  # by the user, rather than found in a folder


def find_files(
    paths: Iterable[Path], ignore: Callable[[Path], bool] = lambda _: False
) -> list[InputFile]:
    """Each file once, with a folder's files in name order. Hidden and ignored ones are left out."""
    files: dict[Path, InputFile] = {}
    for path in paths:
        if path != STANDARD_INPUT and not os.path.exists(path):  # Path.exists can raise
            raise InputError(f"{textwrap.shorten(str(path), 300)}: no such file or folder.")
        in_folder = path.is_dir()
        for file in _files_under(path, ignore, ()) if in_folder else [path]:
            files.setdefault(_real(file), InputFile(file, named=not in_folder))
    return list(files.values())


def open_files(files: Iterable[InputFile], options: ReadOptions, scratch: Path) -> list[Input]:
    """An unusable file is an error if it was named, and is skipped if it was found in a folder."""
    try:
        "a".encode(options.codec)
    except LookupError:
        raise InputError(f"--encoding: {options.codec!r} is unknown. Try cp1252.") from None
    inputs: list[Input] = []
    for path, named in files:
        name = "standard input" if path == STANDARD_INPUT else _storable(path)
        try:
            is_pipe = named and (path == STANDARD_INPUT or not path.is_file())
            inputs.append(_open(name, _spool(path, options, scratch) if is_pipe else path, options))
        except UnusableFile as problem:
            reason = f"{problem}{_ENCODING_ADVICE if isinstance(problem, UndecodableFile) else ''}"
            if named:
                raise InputError(f"{name}: {reason}.") from None
            inputs.append([Skipped(name, None, reason)])
    return inputs


def _storable(path: Path) -> str:
    return path.as_posix().encode(errors="replace").decode()


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises on a loop of links


def _files_under(
    folder: Path, ignore: Callable[[Path], bool], above: tuple[Path, ...]
) -> Iterator[Path]:
    above = (*above, _real(folder))
    for entry in sorted(folder.iterdir(), key=lambda path: path.name):
        if entry.name.startswith("."):
            continue
        if not entry.is_dir():
            yield entry
        elif _real(entry) not in above and not ignore(entry):  # a link may lead back up
            yield from _files_under(entry, ignore, above)


def _open(name: str, file: Path, options: ReadOptions) -> Source:
    reader = _READERS.get(file.suffix.lower())
    if reader is None or not file.is_file():
        raise UnusableFile(f"not a kind of file that underway reads ({', '.join(_READERS)})")
    if reader is read_plain_text:
        options = ReadOptions(encoding=options.encoding)
    return Source(name, partial(reader, file, options), options)


def _spool(pipe: Path, options: ReadOptions, scratch: Path) -> Path:
    """Inputs are read twice, so keep a pipe's content in a file, named for its format."""
    copy = scratch / str(len(os.listdir(scratch)))
    with copy.open("wb") as target:
        if pipe == STANDARD_INPUT:
            shutil.copyfileobj(sys.stdin.buffer, target)
        else:
            with pipe.open("rb") as content:
                shutil.copyfileobj(content, target)
    lines = read_lines(copy, options, strict=False)
    is_json = next((line.strip() for line in lines if line.strip()), "").startswith(("{", "["))
    del lines  # closes the file, which Windows needs before a rename
    return copy.rename(copy.with_suffix(".jsonl" if is_json else ".csv"))
