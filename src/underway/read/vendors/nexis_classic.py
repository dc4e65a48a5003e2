"""Nexis until about 2019: "1 of 10 DOCUMENTS", source, date, title, LABELS, body, LABELS."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from underway.read.record import Broken, Record
from underway.read.vendors import nexis_labels as labels
from underway.read.vendors.articles import (
    COPYRIGHT,
    NO_HEADER,
    footer_start,
    label,
    labelled_values,
    record,
    results_list,
    split_after,
)
from underway.read.vendors.containers.line import NEXIS_DOCUMENT, Line
from underway.read.vendors.nexis_header import Block, blocks, read_masthead, upper_label
from underway.read.vendors.paragraphs import paragraphs

_OPENING = re.compile(
    r"(?:FOCUS - )?\d+ (?:of|OF|de|van|von|di) \d+ DO[CK]UMENT(?:S|E|EN|OS?|I)?"
    r"|Do[ck]umento? \d+ (?:of|von|de|van|di|sur) \d+"
)
_COVER = ("Download Request:", "Print Request:", "Printopdracht:", "Ausgabeauftrag:")


def is_nexis_classic(head: Sequence[Line]) -> bool:
    texts = [line.text for line in head]
    if NEXIS_DOCUMENT in texts or any(text.startswith(_COVER) for text in texts[:20]):
        return True
    first = next((i for i, text in enumerate(texts) if _OPENING.fullmatch(text)), len(texts))
    if "DOCUMENT" in "".join(texts[first : first + 1]):  # "Document 1 of 2" is not Nexis's alone
        return True
    names = (upper_label(text) for text in texts[first:])
    return any(name in labels.LENGTH | labels.LOAD_DATE | {"language", "byline"} for name in names)


def read_nexis_classic(lines: Iterable[Line]) -> Iterator[Record | Broken]:
    number, opening = 0, ""
    for run in split_after(lines, _opens):
        following = run.pop().text if run and _opens(run[-1]) else ""
        found = blocks(run)
        if labels.ERROR_NOTICE.match(opening):
            number += 1
            yield Broken(number, labels.NOT_DELIVERED)
        elif opening and (found or not _stands_for(opening, following)):
            number += 1
            yield _article(number, found, is_last=not following)
        opening = following
    if not number:
        raise results_list("Nexis")


def _opens(line: Line) -> bool:
    text = line.text
    return bool(
        text == NEXIS_DOCUMENT or _OPENING.fullmatch(text) or labels.ERROR_NOTICE.match(text)
    )


def _stands_for(opening: str, following: str) -> bool:
    """Whether two openings in a row belong to one article."""
    return bool((following and opening == NEXIS_DOCUMENT) or labels.ERROR_NOTICE.match(following))


def _article(number: int, found: list[Block], *, is_last: bool) -> Record | Broken:
    cover = next((i for i, block in enumerate(found) if block.text.startswith(_COVER)), None)
    found = found[:cover]  # of the next download, where files were joined
    fields, start = read_masthead(found)
    if not fields:
        return Broken(number, NO_HEADER)
    header, rest = _split_header(found[start:])
    end = _footer_start(rest)
    body = paragraphs(line for block in rest[:end] for line in (*block.lines, ""))
    fields |= labelled_values(header, labels.CELL_OF_LABEL)
    footer = labelled_values((block.text for block in rest[end:]), labels.CELL_OF_LABEL)
    # Some sources have no footer, so its lack alone counts only at the end of the file.
    stated = next((_digits(text) for text in header if label(text) in labels.LENGTH), 0)
    words = sum(len(paragraph.split()) for paragraph in body)
    cut_off = end == len(rest) and (is_last or words < 0.9 * stated)
    return record(number, body, footer | fields, cut_short=cut_off or labels.is_excerpts(body))


def _split_header(found: list[Block]) -> tuple[list[str], list[Block]]:
    """The labelled fields above the body, and the rest. A body may open with "PARIS: "."""
    header: list[str] = []
    for index, block in enumerate(found):
        name = upper_label(block.text)
        length_follows = any(
            upper_label(b.text) in labels.LENGTH for b in found[index + 1 : index + 3]
        )
        if name == "body" or (name in labels.BODY and block.text.endswith(":")):
            first, *others = block.lines
            opening = Block([first.partition(":")[2], *others], "", centred=False)
            return header, [opening, *found[index + 1 :]]
        if name in labels.LOAD_DATE or len(header) > 20:
            return header, found[index:]
        seen = set(map(label, header))
        if name in seen:
            return header, found[index:]
        if name in labels.KNOWN or (name and length_follows and not seen & labels.LENGTH):
            header.append(block.text)
        elif header and header[-1].endswith(":") and label(header[-1]) in labels.CELL_OF_LABEL:
            header[-1] += f" {block.text}"
        else:
            return header, found[index:]
    return header, []


def _footer_start(found: list[Block]) -> int:
    texts = [block.text if upper_label(block.text) else "" for block in found]
    anchors = [index for index, text in enumerate(texts) if labels.is_load_date(text)] or [
        index
        for index, (text, following) in enumerate(pairwise(texts))
        if labels.CELL_OF_LABEL.get(label(text)) == "language" and label(following) in labels.KNOWN
    ]
    anchor = anchors[-1] if anchors else len(found)
    while not anchors and anchor and COPYRIGHT.match(found[anchor - 1].text):
        anchor -= 1
    return footer_start(texts, anchor, labels.KNOWN)


def _digits(text: str) -> int:
    return int(re.sub("[^0-9]", "", text)[:9] or 0)
