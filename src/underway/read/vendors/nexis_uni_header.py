"""The top of a Nexis Uni article, and the cover list that may come before it."""

import re
from collections.abc import Sequence

from underway.read.vendors import nexis_labels as labels
from underway.read.vendors.articles import COPYRIGHT, label, labelled_values
from underway.read.vendors.containers.line import Line
from underway.read.vendors.dates import leading_date, looks_like_date

_JOB = frozenset(("job number", "auftragsnummer", "opdrachtnummer", "numéro de tâche"))
_COUNT = re.compile(r"(?:Do[ck]ument|Result|Ergebnis)\w* ?\((\d{1,4})\)")
_COVER_LABELS = _JOB | {"client/matter", "search terms", "search type", "narrowed by"}
_LENGTH = re.compile(r": ?\d[\d,. ]{0,9} ?[^\W\d]+$")
_CONTENT_ITEM = re.compile(r"contentItem(?::|%3A)([0-9A-Z-]+)")
_UNTITLED = "No Headline In Original"


def is_length(text: str) -> bool:
    return label(text) in labels.LENGTH and not text[:2].isupper() and bool(_LENGTH.search(text))


def cover_count(texts: Sequence[str]) -> int | None:
    """How many articles the cover lists, or None if the lines open with no cover."""
    counts = [int(found[1]) for text in texts[:8] if (found := _COUNT.fullmatch(text))]
    names = {label(text) for text in texts[:12]}
    if len(names & (_COVER_LABELS | {"date and time", "results for"})) + len(counts) < 2:
        return None
    return min(counts[0], len(texts)) if counts else 0


def read_header(lines: Sequence[Line]) -> tuple[dict[str, str], int]:
    """The fields above the body, and the number of lines that they take. No line is blank."""
    texts = [line.text for line in lines]
    body = texts.index("Body") if "Body" in texts else None
    first = max((i + 1 for i, t in enumerate(texts[:body]) if label(t) in _COVER_LABELS), default=0)
    last = min(len(texts), first + 12) if body is None else body
    top = next((i for i in range(first + 2, last) if _ends_masthead(texts[i])), last)
    if body is None and top == last:
        top = min(last, first + 3)
    dated = _date_index(texts, first, top)
    if dated is None and body is None:
        return {}, 0
    above = top if dated is None else dated
    fields = _title_and_source(lines[:above], first)
    if dated is not None:
        fields["date"] = texts[dated]
    end = _fields_end(texts, top) if body is None else body
    fields |= labelled_values(texts[top:end], labels.CELL_OF_LABEL)
    return fields, end + (end < len(texts) and texts[end].lower() in labels.BODY)


def _ends_masthead(text: str) -> bool:
    return label(text) in labels.KNOWN or bool(COPYRIGHT.match(text))


def _fields_end(texts: Sequence[str], index: int) -> int:
    while index < len(texts) and _ends_masthead(texts[index]):
        if label(texts[index]) in labels.LOAD_DATE:
            break
        index += 1
    return index


def _date_index(texts: Sequence[str], first: int, top: int) -> int | None:
    """The date is below the title, which can hold one too."""
    nearest = range(max(first + 1, top - 5), top)
    whole = [index for index in nearest if leading_date(texts[index])]
    vague = [index for index in nearest[1:] if looks_like_date(texts[index])]
    return max(whole or vague, default=None)


def _title_and_source(lines: Sequence[Line], first: int) -> dict[str, str]:
    texts = [line.text for line in lines]
    if len(lines) - first < 2:
        return {"source": texts[-1]} if texts[first:] else {}
    is_listed = any(text.endswith(texts[-2]) for text in texts[:-2])
    start = _title_after_cover(texts, first) if first or is_listed or len(lines) > 4 else 0
    end = start + 1
    while end < len(lines) - 1 and texts[end - 1].endswith(";"):
        end += 1
    fields = {"title": " ".join(texts[start:end]).replace(_UNTITLED, ""), "source": texts[end]}
    if found := _CONTENT_ITEM.search(lines[start].link):
        fields |= {"id": found[1], "url": lines[start].link}
    return fields


def _title_after_cover(texts: Sequence[str], first: int) -> int:
    """The list's first entry names the title. Blank lines tell nothing."""
    entry = next((text[2:].strip() for text in texts if text.startswith("1.")), "")
    nearest = range(max(first, len(texts) - 5), len(texts) - 1)
    named = [index for index in nearest if entry[:40].startswith(texts[index][:40])]
    start = max(named, default=len(texts) - 2)
    return start - (not named and start > first and texts[start - 1].endswith(";"))
