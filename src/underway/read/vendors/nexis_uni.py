"""Nexis Uni and Lexis+: title, source, date, Labels, "Body", text, "End of Document"."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from underway.read.record import Broken, Record
from underway.read.vendors import nexis_labels as labels
from underway.read.vendors.articles import (
    NO_HEADER,
    footer_start,
    label,
    labelled_values,
    record,
    results_list,
    split_after,
)
from underway.read.vendors.containers.line import Line
from underway.read.vendors.dates import leading_date
from underway.read.vendors.nexis_uni_header import cover_count, is_length, read_header
from underway.read.vendors.paragraphs import paragraphs

_ENDS = frozenset(
    "end of document, ende des dokuments, fin du document, einde van document, "
    "einde van het document, fin del documento, fine del documento, fim do documento".split(", ")
)
_CLASSIFICATION = frozenset("classification klassifizierung klassifikation classificatie".split())
_APPENDICES = frozenset("Graphic Grafik Graphique Notes Correction".split())
_PLACEHOLDER = re.compile(r"Link to (?:Image|PDF(?: file)?)|PDF-Datei dieses Dokuments", re.I)


def is_nexis_uni(head: Sequence[Line]) -> bool:
    texts = [text for line in _split_breaks(head) if (text := line.text)]
    signs = (
        any(text.lower() in _ENDS for text in texts),
        any(text == "Body" for text in texts),
        any(map(is_length, texts)),
        any(map(labels.is_load_date, texts)),
    )
    return sum(signs) >= 2 or cover_count(texts) is not None


def read_nexis_uni(lines: Iterable[Line]) -> Iterator[Record | Broken]:
    number = listed = 0
    for run in split_after(_split_breaks(lines), _closes):
        is_closed = bool(run) and _closes(run[-1])
        parts = _part_unmarked(run[:-1] if is_closed else run)
        for part in parts:
            texts = [line.text for line in part if line.text]
            count = cover_count(texts)
            listed += count or 0
            if texts and (count is None or "Body" in texts or any(map(labels.is_load_date, texts))):
                number += 1
                yield _article(number, part, is_closed=is_closed and part is parts[-1])
    if not number:
        raise results_list("Nexis")
    for missing in range(number + 1, listed + 1):
        yield Broken(missing, "the article is on the cover list but not in the file")


def _split_breaks(lines: Iterable[Line]) -> Iterator[Line]:
    """The closing marks follow a line break, at times in the body's last paragraph."""
    for line in lines:
        *above, last = line.raw.rstrip().split("\n")
        if above and (_closes(Line(last)) or labels.is_load_date(Line(last).text)):
            yield from (Line(raw) for raw in (*above, last))
        else:
            yield line


def _closes(line: Line) -> bool:
    return line.text.lower() in _ENDS


def _part_unmarked(run: list[Line]) -> list[list[Line]]:
    """Part articles with no closing mark between them, two lines above each later date."""
    filled = [index for index, line in enumerate(run) if line.text]
    texts = [run[index].text for index in filled]
    lengths = [place for place, text in enumerate(texts) if is_length(text)]
    starts = []
    for before, place in pairwise(lengths):
        dates = [p for p in range(max(before + 3, place - 8), place) if leading_date(texts[p])]
        if dates and "Body" in texts[place : place + 8]:
            starts.append(filled[dates[-1] - 2])
    return [run[start:end] for start, end in pairwise([0, *starts, len(run)])]


def _article(number: int, lines: list[Line], *, is_closed: bool) -> Record | Broken:
    filled = [index for index, line in enumerate(lines) if line.text]
    if labels.ERROR_NOTICE.match(lines[filled[0]].text):
        return Broken(number, labels.NOT_DELIVERED)
    fields, start = read_header([lines[index] for index in filled])
    if not fields:
        return Broken(number, NO_HEADER)
    filled = [*filled[start:], len(lines)]
    texts = [lines[index].text for index in filled[:-1]]
    end = _body_end(texts)
    body = paragraphs(line.raw for line in lines[filled[0] : filled[end]])
    body = [paragraph for paragraph in body if not _PLACEHOLDER.fullmatch(paragraph)]
    is_whole = is_closed or any(map(labels.is_load_date, texts))
    fields = labelled_values(texts[end:], labels.CELL_OF_LABEL) | fields
    return record(number, body, fields, cut_short=not is_whole or labels.is_excerpts(body))


def _body_end(texts: list[str]) -> int:
    end = max((i for i, text in enumerate(texts) if labels.is_load_date(text)), default=len(texts))
    headings = [
        index
        for index, (text, following) in enumerate(pairwise(texts))
        if text.lower() in _CLASSIFICATION and label(following) in labels.KNOWN
    ]
    end = min(end, headings[-1]) if headings else footer_start(texts, end, labels.INDEXING)
    # Only "Graphic" is never a subheading of the story, and its captions can be many.
    for index in reversed(range(end)):
        if texts[index] in _APPENDICES and (texts[index].startswith("Gra") or end - index <= 4):
            end = index
    return end
