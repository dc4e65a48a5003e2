"""One column of a series file, which knows how to point at its cells."""

from collections.abc import Sequence
from typing import NamedTuple

from underway.errors import InputError

_LONGEST_SHOWN = 60


class Column(NamedTuple):
    file: str
    name: str
    rows: Sequence[int | None]  # each cell's place in the file
    cells: Sequence[object]

    def shown(self, index: int) -> str:
        text = str(self.cells[index]).strip()
        return repr(text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}...")

    def cited(self, index: int) -> str:
        return f"{self.shown(index)} in row {self.rows[index]}"

    def error(self, index: int, problem: str) -> InputError:
        return InputError(f"{self.file}, row {self.rows[index]}, column {self.name!r}: {problem}.")
