"""What a reader yields: one record's cells, or the reason that they could not be read."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

from underway.errors import InputError


class Record(NamedTuple):
    position: int | None  # its line or row, or else its number in the file
    cells: Mapping[str, object]
    cut_short: bool = False  # the vendor gave only the start of the text, or a summary


class Broken(NamedTuple):
    position: int | None
    reason: str


class Deferred(NamedTuple):
    """A record that is slow to parse, for a worker to finish. `parse` must pickle."""

    size: int  # bytes
    parse: Callable[[], Record | Broken]


class UnusableFile(Exception):
    """The file, or the rest of it, can't be read. The message says why."""


class UndecodableFile(UnusableFile):
    """The file is not in the expected encoding."""


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    required: ClassVar[Literal["text", "date"]] = "text"  # the column that a table must have
    short_rows: ClassVar[bool] = False  # a CSV row may end early, as one typed by hand does

    text_column: str | None = None
    date_column: str | None = None
    title_column: str | None = None
    id_column: str | None = None
    date_format: str | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        try:
            "a".encode(self.encoding or "utf-8")
        except (LookupError, UnicodeError):
            raise InputError(f"--encoding: {self.encoding!r} is unknown. Try cp1252.") from None


class SeriesOptions(ReadOptions):
    required = "date"
