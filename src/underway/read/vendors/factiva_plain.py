"""Factiva without field tags: section, title, byline, word count, date, source, ..., body."""

import re
from collections.abc import Sequence
from itertools import pairwise

from underway.read.vendors.articles import COPYRIGHT
from underway.read.vendors.containers.line import Line
from underway.read.vendors.dates import looks_like_date

WORD_COUNT = re.compile(
    r"(\d[\d,. ']{0,8}) ?(?:words?|mots|Wörter|palabras|parole|palavras|woorden|слов\w?|語|字)"
)
_TIME = re.compile(r"\d\d?[:h]\d\d(?: ?[A-Za-z.]{2,4}){0,2}")
_BYLINE = re.compile(r"(?:By|BY|Par|Von|Por|Di|Door) ")
_LANGUAGE = re.compile(
    r"English|Fran[cç]ais|French|Deutsch|German|Español|Spanish|Italiano?|Nederlands|Dutch"
    r"|Português|Portuguese|Anglais|Englisch|Inglés|Inglese|Russian|Русский|日本語|中文.{0,8}"
)


def header_places(lines: Sequence[Line]) -> list[int]:
    """The lines that give a word count and have a date below them."""
    filled = [(index, text) for index, line in enumerate(lines) if (text := line.text)]
    return [
        index
        for (index, text), (_, below) in pairwise(filled)
        if WORD_COUNT.fullmatch(text) and looks_like_date(below)
    ]


def read_plain(lines: Sequence[Line]) -> tuple[dict[str, str], list[str]]:
    """An article's fields, and the lines of its body."""
    places = header_places(lines)
    if not places:
        return {}, [line.raw for line in lines]
    below = [index for index in range(places[0], len(lines)) if lines[index].text][:14]
    texts = [lines[index].text for index in below]
    fields = _headline(lines[: places[0]]) | {"word_count": texts[0], "date": texts[1]}
    source = 3 if texts[2:] and _TIME.fullmatch(texts[2]) else 2
    if source >= len(texts):
        return fields, []
    fields["source"] = texts[source]
    rest = range(source + 1, len(texts))
    gap = next((i for i in rest if below[i] > below[i - 1] + 1), 0)  # 0 if none is blank
    rights = (i + 1 for i in rest if COPYRIGHT.match(texts[i]) and i <= (gap or i))
    end = next(rights, gap or source + 1)
    if language := next((i for i in rest if _LANGUAGE.fullmatch(texts[i])), None):
        fields["language"] = texts[language]
        # The copyright follows, in any words.
        has_rights = language + 1 < gap or any(map(_is_rights, texts[language + 1 :][:1]))
        end = language + 1 + has_rights
    while end < (gap or len(texts)) and COPYRIGHT.search(texts[end]):
        end += 1
    return fields, [line.raw for line in lines[below[end - 1] + 1 :]]


def _is_rights(text: str) -> bool:
    return bool(COPYRIGHT.search(text)) or looks_like_date(text)  # as "Ellery Press 2021." does


def _headline(above: Sequence[Line]) -> dict[str, str]:
    """A blank line follows the title. The section is just above it, the byline below the blank."""
    groups: list[list[str]] = [[]]
    for text in (line.text for line in above[-20:]):
        if text:
            groups[-1].append(text)
        elif groups[-1]:
            groups.append([])
    attached = groups.pop()
    earlier = groups[-1] if groups else []
    gap = [line.text for line in above[-len(attached) - 2 :][:1]]
    if attached and not (earlier and any(gap)):
        # The blank line was lost in copying, so the title is taken to be the longest.
        attached = attached[-3:]
        title = max(attached, key=lambda text: len(text) * (not _BYLINE.match(text)))
        cut = attached.index(title) + 1
        earlier, attached = attached[:cut], attached[cut:]
    return {
        "title": "".join(earlier[-1:]),
        "section": "".join(earlier[-2:-1]),
        "byline": "".join(attached[:1]),
    }
