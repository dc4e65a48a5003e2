"""A sentence in the form that the rules read: single spaces, and offsets from its own start."""

import re
from collections.abc import Iterable

from underway.findings import Span

_GAP = re.compile(r"\s{2,}|[^\S ]")
# The letters are those that a case-blind pattern takes for i, s and k, and str.lower does not.
_PLAIN_MARKS = str.maketrans("’‘‐‑İıſ\u212a", "''--IisK")
_LONGEST = 2000  # characters: more is no sentence, and would be slow
_HEADING = re.compile(r"[^:,;]{5,80}: (?=[^\"“'])")
# Rules look no further than this to either side of a phrase.
_REACH = 120


class Passage:
    """`body` is where the sentence proper starts, after a heading such as "Conflict in Iraq: "."""

    def __init__(self, text: str, spans: tuple[Span, ...] = ()) -> None:
        self.text = text
        self.lowered = text.lower()  # with the same offsets
        self.spans = spans
        triggers = self.tagged("trigger")
        heading = triggers and _HEADING.match(text)
        self.body = heading.end() if heading and triggers[-1].start >= heading.end() else 0
        self.triggers = [trigger for trigger in triggers if trigger.start >= self.body]

    @classmethod
    def of(cls, sentence: str, origin: int, spans: Iterable[Span] = (), skip: int = 0) -> "Passage":
        """`origin` is where the sentence starts in its article. The first `skip` characters go."""

        def cut(end: int) -> str:
            return _GAP.sub(" ", sentence[skip : max(skip, end)])[:_LONGEST]

        text = cut(len(sentence))
        text = text if text.isascii() else text.translate(_PLAIN_MARKS)
        intact = len(text) == len(sentence)
        moved = []
        for span in spans:
            bounds = (at - origin for at in (span.start, span.end))
            start, end = (at if intact else len(cut(at)) for at in bounds)
            moved.append(Span(span.role, start, end, text[start:end]))
        return cls(text, tuple(moved))

    def tagged(self, *roles: str) -> list[Span]:
        return [span for span in self.spans if span.role in roles and span.text.strip()]

    def touches(self, start: int, end: int, *roles: str) -> bool:
        return any(s.start < end and start < s.end and s.role in roles for s in self.spans)

    def before(self, position: int, reach: int = _REACH) -> str:
        return self.lowered[max(0, position - reach) : position]

    def after(self, position: int) -> str:
        return self.lowered[position : position + _REACH]

    def part(self, start: int, end: int) -> "Passage":
        inside = (span for span in self.spans if start <= span.start and span.end <= end)
        moved = (Span(s.role, s.start - start, s.end - start, s.text) for s in inside)
        return Passage(self.text[start:end], tuple(moved))
