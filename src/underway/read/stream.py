"""All the records in all the inputs, as one stream in which a file's failure is just an entry."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from underway.read.archives import Plain, Unopened, unpack, unpacked_name
from underway.read.files import STANDARD_INPUT, holds_page_parts
from underway.read.formats import PIPE, read_content
from underway.read.record import Broken, Deferred, ReadOptions, Record, UnusableFile

EMPTY = "it is empty: there are no articles in it"


class Origin(NamedTuple):
    number: int  # an archive may hold two files of one name
    name: str | None
    options: ReadOptions


class Entry(NamedTuple):
    origin: Origin
    item: Record | Broken | Deferred | UnusableFile


def read_entries(
    files: Iterable[Path], named: Iterable[Path], options: ReadOptions, scratch: Path
) -> Iterator[Entry]:
    """Only a pipe that the user `named` is read, as one found in a folder might never end."""
    numbers, pipes = count(), set(named)
    for path in files:
        for file in _plain_files(path, path in pipes, scratch):
            name = file.name.encode(errors="replace").decode()
            origin = Origin(next(numbers), name, ReadOptions())
            if isinstance(file, Unopened):
                yield Entry(origin, UnusableFile(file.reason))
            else:
                piped = file.name == _name(path) and not _is_file(path)
                yield from _entries(
                    origin, PIPE if piped else unpacked_name(name), file.path, options
                )


def _name(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else path.as_posix()


def _is_file(path: Path) -> bool:
    return path != STANDARD_INPUT and os.path.isfile(path)


def _plain_files(path: Path, may_be_pipe: bool, scratch: Path) -> Iterator[Plain | Unopened]:
    name = _name(path)
    if _is_file(path) and os.access(path, os.R_OK):
        yield from unpack(name, path, scratch)
    elif path != STANDARD_INPUT and not os.access(path, os.R_OK):
        yield Unopened(name, "it can't be opened. Check the link or the permissions")
    elif holds_page_parts(path):
        yield Unopened(name, "it holds a saved page's pictures and scripts")
    elif may_be_pipe:
        with tempfile.TemporaryDirectory(dir=scratch) as folder:
            copy = Path(folder, "pipe")
            with copy.open("wb") as target:
                if path == STANDARD_INPUT:
                    shutil.copyfileobj(sys.stdin.buffer, target)
                else:
                    with path.open("rb") as content:
                        shutil.copyfileobj(content, target)
            yield from unpack(name, copy, scratch)
    else:
        yield Unopened(name, "it is not an ordinary file")


def _entries(
    origin: Origin, name: PurePosixPath, path: Path, options: ReadOptions
) -> Iterator[Entry]:
    try:
        records, has_own_columns = read_content(name, path, options)
        origin = origin._replace(options=options) if has_own_columns else origin
        empty = True
        for record in records:
            empty = False
            yield Entry(origin, record)
        if empty:
            raise UnusableFile(EMPTY)
    except UnusableFile as problem:
        yield Entry(origin, problem)
    except OSError as error:
        yield Entry(origin, UnusableFile(f"it can't be read ({error.strerror or error})"))
    except Exception as error:  # a library's surprise at one file must not end a night's run
        yield Entry(origin, UnusableFile(f"it can't be parsed ({type(error).__name__})"))
