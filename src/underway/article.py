"""What goes in: articles, and the records that could not become one."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True, kw_only=True)
class Article:
    """One news article. `extra` holds the input's other columns."""

    text: str
    id: str | None = None
    title: str | None = None
    date: datetime.date | None = None
    source: str | None = None
    url: str | None = None
    file: str | None = None
    extra: Mapping[str, str | None] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Skipped:
    """A record that was not used. `position` is its line in a file, or its row in Python."""

    file: str | None
    position: int | None
    reason: str
