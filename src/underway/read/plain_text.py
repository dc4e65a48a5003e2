"""A text file that holds one article."""

from collections.abc import Iterator
from pathlib import Path

from underway.read.lines import read_text
from underway.read.record import ReadOptions, Record


def read_plain_text(path: Path, options: ReadOptions, article_id: str) -> Iterator[Record]:
    yield Record(None, {"id": article_id, "text": read_text(path, options)})
