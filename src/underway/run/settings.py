"""The choices that shape a run."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, get_args

from underway.detect.article import Only
from underway.errors import InputError


class Frame(Protocol):
    """A pandas or Polars frame."""

    @property
    def columns(self) -> Any: ...


@dataclass(frozen=True, kw_only=True)
class Settings:
    only: Only | None = None
    models: tuple[Path, ...] = ()
    threshold: float | None = None
    workers: int | None = None
    scheduler: str | None = None
    gazetteer: Path | None = None
    source_places: Path | Mapping[str, str] | None = None
    corrections: Path | Frame | None = None

    def __post_init__(self) -> None:
        if self.only not in (None, *get_args(Only)):
            raise InputError(f"only: {self.only!r} is neither 'protests' nor 'ongoing'.")
        if self.only == "ongoing" and self.corrections is not None:
            raise InputError("corrections: they are of protests, which --only ongoing leaves out.")
        if self.threshold is not None and not 0 < self.threshold <= 1:
            raise InputError(f"threshold: {self.threshold} is not above 0 and at most 1.")
        if self.workers is not None and self.workers < 1:
            raise InputError(f"workers: {self.workers} is less than 1.")
