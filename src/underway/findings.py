"""What is found in one article. Offsets count code points in its `title` or `text`."""

from dataclasses import dataclass
from typing import Literal

Field = Literal["title", "text"]

TASKS = ("document", "sentence", "coreference", "spans", "ongoing")
CATEGORIES = (
    "demonstration",
    "industrial action",
    "group clash",
    "armed militancy",
    "electoral politics",
    "other",
)
CASE_ROLES = ("trigger", "participant", "organizer", "target", "place", "etime", "fname")
ROLES = (*CASE_ROLES, "claim", "size", "country")


@dataclass(frozen=True, slots=True)
class Span:
    """A protest trigger or one of its arguments."""

    role: str
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Mention:
    """A sentence that reports a protest event."""

    field: Field
    start: int
    end: int
    sentence: str
    score: float
    spans: tuple[Span, ...]
    ongoing: bool


@dataclass(frozen=True, slots=True)
class Event:
    """The mentions of one event, in reading order."""

    category: str
    mentions: tuple[Mention, ...]


@dataclass(frozen=True, slots=True)
class OngoingTrigger:
    """A word for something that is fresh or under way at publication."""

    field: Field
    start: int
    end: int
    text: str
    lemma: str
    score: float


@dataclass(frozen=True, slots=True)
class Findings:
    protest_score: float | None
    events: tuple[Event, ...]
    ongoing: tuple[OngoingTrigger, ...]
