"""A text file that holds one article."""

from collections.abc import Iterator
from pathlib import Path

from underway.read.lines import read_lines
from underway.read.record import ReadOptions, Record


def read_plain_text(path: Path, options: ReadOptions) -> Iterator[Record]:
    if text := "".join(read_lines(path, options)):
        yield Record(None, {"id": path.stem, "text": text})
