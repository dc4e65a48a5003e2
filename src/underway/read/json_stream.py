"""A moving window on a JSON file of any size."""

import json
import re
from typing import NamedTuple, TextIO

from underway.read.limits import NESTED_VALUES
from underway.read.lines import UNDECODABLE, has_bad_byte
from underway.read.record import UnusableFile

INVALID = "not valid JSON"
TOO_DEEP = f"nested more than {NESTED_VALUES} deep"
_BLOCK = 1 << 16
_FIRST_WINDOW = 1 << 13
_LONGEST_TOKEN = 16  # "-Infinity", or an escaped surrogate pair
_MOST_OVERFLOWS = 1000  # each is slow, and one deep value may cause one on every line
DECODER = json.JSONDecoder(strict=False)


class Decoded(NamedTuple):
    value: object = None
    length: int = 0  # 0 if its end is unknown
    fault: str | None = None
    too_long: bool = False


class JsonStream:
    def __init__(self, file: TextIO) -> None:
        self.line = 1
        self._file = file
        self._overflows = 0
        self._buffer, self._at = "", 0

    def peek(self, size: int) -> str:
        if (lacking := self._at + size - len(self._buffer)) > 0 and (
            more := self._file.read(max(lacking, _BLOCK))
        ):
            self._buffer, self._at = self._buffer[self._at :] + more, 0
        return self._buffer[self._at : self._at + size]

    def advance(self, size: int) -> None:
        self.line += self._buffer.count("\n", self._at, self._at + size)
        self._at += size

    def skip_past(self, pattern: re.Pattern[str]) -> str | None:
        """Move to the end of the next match, which must be short, and return it."""
        size = 512
        while not (found := pattern.search(window := self.peek(size))):
            if len(window) < size:
                self.advance(len(window))
                return None
            self.advance(size - 256)
            size = min(2 * size, _BLOCK)
        self.advance(found.end())
        return found[0]

    def decode(self, limit: int, opening: str = "") -> Decoded:
        """The next value, without moving. `opening` is its start, if that was already passed."""
        size = _FIRST_WINDOW
        while True:
            window = self.peek(size)
            text = opening + window
            try:
                value, end = DECODER.raw_decode(text)
            except json.JSONDecodeError as error:
                ran_out = error.pos > len(text) - _LONGEST_TOKEN or "Unterminated" in error.msg
                if not ran_out or len(window) < size:
                    return Decoded(fault=INVALID)
            except ValueError:  # a number with thousands of digits
                return Decoded(fault=INVALID)
            except RecursionError:
                self._overflows += 1
                if self._overflows > _MOST_OVERFLOWS:
                    raise UnusableFile(f"from line {self.line} on, it is {TOO_DEEP}") from None
                return Decoded(fault=TOO_DEEP)
            else:
                return Decoded(value, end - len(opening), _fault(value, text[:end]))
            if size >= limit:
                return Decoded(fault=f"over the limit of {limit:,} characters", too_long=True)
            size = min(4 * size, limit)


def _fault(value: object, text: str) -> str | None:
    if has_bad_byte(text):
        return f"the line {UNDECODABLE}"
    if text.count("{") + text.count("[") <= NESTED_VALUES:
        return None
    level = [value]
    for _ in range(NESTED_VALUES):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
    return TOO_DEEP if level else None
