"""The blocks of a classic Nexis article, and the unlabelled ones at its top."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from underway.read.vendors import nexis_labels as labels
from underway.read.vendors.articles import COPYRIGHT, label
from underway.read.vendors.containers.line import Line
from underway.read.vendors.dates import WEEKDAY, leading_date, looks_like_date

_EDITION = re.compile(
    rf"(?:[\w.;,&-]+ ){{0,3}}(?:edition|édition|ausgabe)(?: \d+| - \w+)?;?"
    rf"|correction appended|{WEEKDAY}",
    re.IGNORECASE,
)
_PAGE_WIDTH = 80


class Block(NamedTuple):
    lines: list[str]
    text: str
    centred: bool


def upper_label(text: str) -> str:
    name = label(text)
    if labels.CELL_OF_LABEL.get(name) == "language" and (text[-1] == "." or text.count(" ") > 5):
        return ""  # a sentence of the story
    return name if text[: len(name)].isupper() else ""


def blocks(lines: Sequence[Line]) -> list[Block]:
    """Paragraphs where the file has them, or else the runs of lines between blank ones."""
    filled = [index for index, line in enumerate(lines) if line.text]
    has_blanks = bool(filled) and filled[-1] - filled[0] >= len(filled)
    are_paragraphs = not has_blanks or any(line.centred for line in lines)
    dated = next((index for index in filled[:4] if leading_date(lines[index].text)), -2)
    groups: list[list[Line]] = []
    for index in filled:
        line, above = lines[index], lines[index - 1].text if index else ""
        is_part = upper_label(line.text) in labels.KNOWN or index in (dated, dated + 1)
        if are_paragraphs or not above or (is_part and not 60 < len(above) <= _PAGE_WIDTH):
            groups.append([])
        groups[-1].append(line)
    return [
        Block(
            [raw for line in group for raw in line.raw.strip("\r\n").splitlines()],
            " ".join(line.text for line in group),
            any(map(_is_centred, group)),
        )
        for group in groups
    ]


def read_masthead(found: Sequence[Block]) -> tuple[dict[str, str], int]:
    """The source, date and title, and the number of blocks that they take."""
    top: list[Block] = []
    for block in found[:10]:
        if _is_field(block) and not block.centred:
            break
        top.append(block)
    dated = _date_index(top)
    above = top[:dated] if dated is not None else top[:1]
    names = [
        text for block in above if block.centred or block is above[0] for text in _names(block)
    ]
    # Some sources have the title between the source and the date.
    titles = [block.text for block in above[1:] if not block.centred and _names(block)]
    if not names and titles:
        names, titles = titles[:1], titles[1:]
    fields = {"source": names[0]} if names else {}
    index = len(above)
    if dated is not None:
        fields["date"], index = _date_line(top[dated]), index + 1
    while index < len(top) and _continues_date(top[index], top[index - 1]):
        index += 1
    if not titles and index < len(top) and _is_title(found, index):
        titles, index = [top[index].text], index + 1
    return fields | ({"title": " ".join(titles)} if titles else {}), index


def _date_index(top: Sequence[Block]) -> int | None:
    """A title can open with a date too, but it is not centred."""
    candidates = [(i, b) for i, b in enumerate(top) if b.centred] or list(enumerate(top[:3]))
    for is_date in (leading_date, looks_like_date):
        for index, block in candidates:
            if (index or is_date is leading_date) and is_date(_date_line(block)):
                return index
    return next((i for i, block in enumerate(top[:3]) if leading_date(block.text)), None)


def _date_line(block: Block) -> str:
    lines = [line.strip() for line in block.lines if not COPYRIGHT.match(line.strip())]
    return next(filter(leading_date, lines), next(filter(None, lines), ""))


def _names(block: Block) -> list[str]:
    lines = [line.strip() for line in block.lines if line.strip()]
    if any(map(COPYRIGHT.match, lines)):
        return [line for line in lines if not COPYRIGHT.match(line)][-1:]
    return [block.text]


def _continues_date(block: Block, above: Block) -> bool:
    return block.centred or bool(_EDITION.fullmatch(block.text)) or above.text.endswith(";")


def _is_title(found: Sequence[Block], index: int) -> bool:
    """An untitled article with no fields goes straight to its first paragraph."""
    following = found[index + 1 : index + 2]
    text = found[index].text
    return any(map(_is_field, following)) or (len(text) < 200 and not text.endswith("."))


def _is_field(block: Block) -> bool:
    return upper_label(block.text) in labels.KNOWN - labels.ALSO_IN_TITLES


def _is_centred(line: Line) -> bool:
    indent = len(line.raw) - len(line.raw.lstrip(" "))
    is_even = indent > 0 and abs(2 * indent + len(line.raw.strip()) - _PAGE_WIDTH) <= 1
    return line.centred or indent >= 8 or is_even
