"""What is found in one article. Offsets count code points in its `title` or `text`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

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
STRIKE, CLASH, ATTACK = "industrial action", "group clash", "armed militancy"
CASE_ROLES = ("trigger", "participant", "organizer", "target", "place", "etime", "fname")
ROLES = (*CASE_ROLES, "claim", "size", "country")


class Sentence(NamedTuple):
    field: Field
    start: int
    text: str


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
    categories: tuple[float, ...]  # the probability of each of CATEGORIES, or empty

    @property
    def category(self) -> str:
        return likeliest_category(self.categories)


class OngoingTrigger(NamedTuple):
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
    sentences: tuple[Sentence, ...]
    clusters: tuple[tuple[Mention, ...], ...]  # the mentions that the model takes for one event
    ongoing: tuple[OngoingTrigger, ...]


def likeliest_category(weights: Iterable[float]) -> str:
    """Empty if no model could tell."""
    weight, category = max(zip(weights, CATEGORIES, strict=False), default=(0, ""))
    return category if weight else ""


def phrases_by_role(mentions: Iterable[Mention]) -> dict[str, tuple[str, ...]]:
    texts: dict[str, list[str]] = {}
    for span in (span for mention in mentions for span in mention.spans):
        texts.setdefault(span.role, []).append(span.text)
    return {role: distinct_phrases(phrases) for role, phrases in texts.items()}


def distinct_phrases(texts: Iterable[str]) -> tuple[str, ...]:
    """The different phrases, each on one line and as first spelt."""
    phrases: dict[str, str] = {}
    for text in texts:
        phrase = " ".join(text.split())
        phrases.setdefault(phrase.casefold(), phrase)
    return tuple(phrases.values())
