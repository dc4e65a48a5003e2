"""Parse CSV rows so that one with broken quoting costs only itself."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice

from underway.read.record import Broken

_LONGEST_BROKEN_ROW = 500  # lines


def read_rows(
    lines: Iterator[str], delimiter: str, number: int, *, spaced: bool
) -> Iterator[tuple[int, list[str]] | Broken]:
    """Yield each row with the number of its first line. `number` is that of the first row.

    `spaced` says that a space follows each delimiter, and is no part of the cell.
    """
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while (line := again.popleft() if again else next(lines, None)) is not None:
            taken.append(line)
            yield line

    while True:
        try:
            for row in csv.reader(
                feed(), delimiter=delimiter, skipinitialspace=spaced, strict=True
            ):
                yield number, row
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            deque(islice(feed(), _LONGEST_BROKEN_ROW), maxlen=0)
        length = _broken_length(taken, delimiter)
        if delimiter == "\t" and taken[0].count('"') % 2 == 0:
            yield number, taken[0].rstrip("\r\n").split("\t")  # many TSV writers never quote
        else:
            extent = f" in these {length} lines" if length > 1 else ""
            yield Broken(number, f"a quotation mark is unclosed or not doubled{extent}")
        number += length
        again.extendleft(reversed(taken[length:]))
        taken.clear()


def _broken_length(lines: list[str], delimiter: str) -> int:
    """A broken row ends where its quotes pair up and the last closes a cell, or else at once."""
    closing = re.compile(rf'(?<!{re.escape(delimiter)})"({re.escape(delimiter)}[^"]*)?\s*$')
    quotes = 0
    for length, line in enumerate(lines[:_LONGEST_BROKEN_ROW], 1):
        quotes += line.count('"')
        if quotes % 2 == 0:
            return length if closing.search(line) else 1
    return 1
