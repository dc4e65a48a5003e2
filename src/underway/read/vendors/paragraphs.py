"""Part a body into paragraphs, whether or not its lines were wrapped at a fixed width."""

from collections.abc import Iterable
from itertools import pairwise

_NARROWEST, _WIDEST = 50, 100  # a full line of wrapped text
_SENTENCE_ENDS = tuple(".!?:;\"'”’)»")


def paragraphs(raw_lines: Iterable[str]) -> list[str]:
    lines = [line.rstrip() for raw in raw_lines for line in raw.splitlines() or [""]]
    pairs = [(above, below) for above, below in pairwise(lines) if above and below]
    mid_sentence = sum(_is_full(*pair) and not pair[0].endswith(_SENTENCE_ENDS) for pair in pairs)
    is_wrapped = mid_sentence * 4 >= len(pairs) and mid_sentence > 0
    found: list[list[str]] = []
    for above, line in pairwise(["", *lines]):
        if above and line and _runs_on(above, line, is_wrapped):
            found[-1].append(line)
        elif line:
            found.append([line])
    return [" ".join(" ".join(paragraph).split()) for paragraph in found]


def _is_full(above: str, below: str) -> bool:
    if max(len(above), len(below)) > _WIDEST or "\t" in above + below:
        return False
    return len(above) + len(below.split()[0]) >= _NARROWEST


def _runs_on(above: str, below: str, is_wrapped: bool) -> bool:
    if below.lstrip()[0].islower() and "\t" not in below:
        return is_wrapped or not above.endswith(_SENTENCE_ENDS)
    return is_wrapped and _is_full(above, below) and _indent(below) <= _indent(above) + 1


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
