"""The text of a file, whole or by line."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TextIO

from underway.read.encoding import encoding_of
from underway.read.limits import RECORD_CHARACTERS, check_size
from underway.read.record import ReadOptions, UndecodableFile, UnusableFile

UNDECODABLE = "can't be decoded. Name its encoding, as in --encoding cp1252 or cp1251"
_HEAD_CHARACTERS = 65_536
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")


def open_text(path: Path, options: ReadOptions) -> TextIO:
    """Line ends and a byte order mark are kept, and callers must check `has_bad_byte`."""
    with path.open("rb") as file:
        encoding = encoding_of(file, options.encoding)
    return path.open(encoding=encoding, errors="surrogateescape", newline="")


def read_lines(path: Path, options: ReadOptions, *, strict: bool = True) -> Iterator[str]:
    """Yield lines with their own ends. Unless `strict`, the caller checks `has_bad_byte`."""
    try:
        with open_text(path, options) as file:
            for number, line in enumerate(iter(partial(file.readline, RECORD_CHARACTERS), ""), 1):
                if len(line) == RECORD_CHARACTERS:
                    raise UnusableFile(f"line {number} is over {RECORD_CHARACTERS:,} characters")
                # UTF-16 passes for UTF-8 that is full of NULs.
                if (strict and has_bad_byte(line)) or (number == 1 and "\0" in line[:4]):
                    raise UndecodableFile(f"line {number} {UNDECODABLE}")
                yield line.removeprefix("\ufeff") if number == 1 else line
    except UnicodeError:
        raise UndecodableFile(f"it {UNDECODABLE}") from None
    except OSError as error:
        raise UnusableFile(f"can't be read ({error.strerror})") from None


def read_head(path: Path, options: ReadOptions) -> str:
    """Enough of the text to tell its format."""
    try:
        with open_text(path, options) as file:
            return file.read(_HEAD_CHARACTERS).removeprefix("\ufeff")
    except UnicodeError:
        raise UndecodableFile(f"it {UNDECODABLE}") from None


def read_text(path: Path, options: ReadOptions) -> str:
    check_size(path)
    return "".join(read_lines(path, options))


def has_bad_byte(line: str) -> bool:
    return not line.isascii() and _UNDECODED_BYTE.search(line) is not None
