"""Parse CSV rows so that one with broken quoting costs only itself."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice

from underway.read.header import TOO_WIDE
from underway.read.limits import RECORD_CHARACTERS
from underway.read.record import Broken, UnusableFile

_LONGEST_BROKEN_ROW = 500  # lines
_MOST_PIECES = 1_000_000  # a row's lines and delimiters, each of which may cost an object
_MOST_REREADINGS = 20


class _TooLarge(csv.Error):
    pass


class _Lines:
    """Lines that can be put back, so that those after a broken row are read again."""

    def __init__(self, lines: Iterator[str]) -> None:
        self.taken: list[str] = []
        self._lines = lines
        self._again: deque[str] = deque()
        self._characters = self._pieces = 0  # of the row in hand
        self._credit = 1_000_000  # characters that may be read again, which keeps the time linear

    def take(self) -> Iterator[str]:
        while True:
            if self._again:
                line = self._again.popleft()
            elif line := next(self._lines, ""):
                self._credit += _MOST_REREADINGS * len(line)
            else:
                return
            self.taken.append(line)
            yield line

    def take_bounded(self, delimiter: str) -> Iterator[str]:
        for line in self.take():
            self._characters += len(line)
            self._pieces += 1 + line.count(delimiter)
            if self._characters > RECORD_CHARACTERS or self._pieces > _MOST_PIECES:
                raise _TooLarge
            yield line

    def end_row(self, length: int) -> bool:
        """Put back what was taken after `length` lines. False if that has happened too often."""
        if length < len(self.taken):
            self._again.extendleft(reversed(self.taken[length:]))
            self._credit -= self._characters
        self.taken.clear()
        self._characters = self._pieces = 0
        return self._credit > 0


def read_rows(
    lines: Iterator[str], delimiter: str, number: int, *, spaced: bool
) -> Iterator[tuple[int, list[str]] | Broken]:
    """Yield each row with the number of its first line. `number` is that of the first row.

    `spaced` says that a space follows each delimiter, and is no part of the cell.
    """
    feed = _Lines(lines)
    while True:
        try:
            for row in csv.reader(
                feed.take_bounded(delimiter),
                delimiter=delimiter,
                skipinitialspace=spaced,
                strict=True,
            ):
                yield number, row
                number += len(feed.taken)
                feed.end_row(len(feed.taken))
            return
        except csv.Error as error:
            too_wide = isinstance(error, _TooLarge) and len(feed.taken) == 1
        first = feed.taken[0]
        length = _broken_length(chain(feed.taken[:_LONGEST_BROKEN_ROW], feed.take()), delimiter)
        if too_wide:
            yield Broken(number, TOO_WIDE)
        elif delimiter == "\t" and first.count('"') % 2 == 0:
            yield number, first.rstrip("\r\n").split("\t")  # many TSV writers never quote
        else:
            extent = f" in these {length} lines" if length > 1 else ""
            yield Broken(number, f"a quotation mark is unclosed or not doubled{extent}")
        number += length
        if not feed.end_row(length):
            raise UnusableFile(
                f"from line {number} on, too many quotation marks are unclosed. Save it again"
            )


def _broken_length(lines: Iterator[str], delimiter: str) -> int:
    """A broken row ends where its quotes pair up and the last closes a cell, or else at once."""
    closing = re.compile(rf'(?<!{re.escape(delimiter)})"(?:{re.escape(delimiter)}|\s*$)')
    quotes = characters = 0
    first_closes = False
    for length, line in enumerate(islice(lines, _LONGEST_BROKEN_ROW), 1):
        quotes += line.count('"')
        characters += len(line)
        # A stray mark in a row that looks whole must not pair up with one many rows later.
        if characters > RECORD_CHARACTERS or (first_closes and delimiter in line):
            break
        closes = closing.match(line, line.rfind('"')) is not None
        if quotes % 2 == 0:
            return length if closes else 1
        first_closes = closes and length == 1
    return 1
