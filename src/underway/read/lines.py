"""The lines of a text file."""

from collections.abc import Iterator
from pathlib import Path

from underway.read.record import ReadOptions, UnusableFile


def read_lines(path: Path, options: ReadOptions, *, errors: str = "strict") -> Iterator[str]:
    """Yield lines with their own line ends, and without a byte order mark."""
    advice = "Save it as UTF-8, or name its encoding, as in --encoding cp1252 or --encoding utf-16"
    problem = f"not {options.codec.upper()} text. {advice}"
    try:
        with path.open(encoding=options.codec, errors=errors, newline="") as file:
            if first := file.readline():
                if "\0" in first[:4]:
                    raise UnusableFile(problem)
                yield first.removeprefix("\ufeff")
                yield from file
    except UnicodeError:
        raise UnusableFile(problem) from None
    except OSError as error:
        raise UnusableFile(f"can't be read ({error.strerror})") from None
