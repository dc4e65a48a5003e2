"""The lines of a text file."""

import re
from collections.abc import Iterator
from pathlib import Path

from underway.read.record import ReadOptions, UndecodableFile, UnusableFile

_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")


def read_lines(path: Path, options: ReadOptions, *, strict: bool = True) -> Iterator[str]:
    """Yield lines with their own ends. Unless `strict`, the caller checks `has_bad_byte`."""
    try:
        with path.open(encoding=options.codec, errors="surrogateescape", newline="") as file:
            for number, line in enumerate(file, 1):
                # UTF-16 passes for UTF-8 that is full of NULs.
                if (strict and has_bad_byte(line)) or (number == 1 and "\0" in line[:4]):
                    raise UndecodableFile(f"line {number} is not {options.codec.upper()} text")
                yield line.removeprefix("\ufeff") if number == 1 else line
    except UnicodeError:
        raise UndecodableFile(f"not {options.codec.upper()} text") from None
    except OSError as error:
        raise UnusableFile(f"can't be read ({error.strerror})") from None


def has_bad_byte(line: str) -> bool:
    return not line.isascii() and _UNDECODED_BYTE.search(line) is not None
