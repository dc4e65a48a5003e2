"""What a reader yields: one record's cells, or the reason that they could not be read."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple


class Record(NamedTuple):
    position: int | None
    cells: Mapping[str, object]


class Broken(NamedTuple):
    position: int | None
    reason: str


class UnusableFile(Exception):
    """The file as a whole can't be read. The message says why."""


class UndecodableFile(UnusableFile):
    """The file is not in the expected encoding."""


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    text_column: str | None = None
    date_column: str | None = None
    title_column: str | None = None
    id_column: str | None = None
    date_format: str | None = None
    encoding: str | None = None

    @property
    def codec(self) -> str:
        return self.encoding or "utf-8"
