"""What the layouts share: parting lines into articles, finding labels, and making records."""

import html
import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence

from underway.read.limits import RECORD_CHARACTERS
from underway.read.lines import UNDECODABLE, has_bad_byte
from underway.read.record import Broken, Record, UnusableFile
from underway.read.vendors.containers.line import Line
from underway.read.vendors.dates import leading_date

NO_HEADER = "the article's header is missing or cut off"
COPYRIGHT = re.compile(
    r"(?:Copyright|COPYRIGHT|Copy|Copr\.)[ :,]*(?:\([cC]\)|©|\d{4}\b)|©|\([cC]\).{0,60}\d{4}"
    r"|(?i:all rights reserved|alle rechte vorbehalten|tous droits réservés)"
)
_LINE_COST = 100  # so that empty lines fill the limit too
_ENTITY = re.compile(r"&(?:#\d{2,5}|amp|quot|apos|lt|gt);")
_LABEL = re.compile(r"([^\W\d_][\w /()'’.-]{1,44}?) ?:(?: |$)")


def split_after(lines: Iterable[Line], closes: Callable[[Line], object]) -> Iterator[list[Line]]:
    """Each run of lines up to one that `closes` it, and then the rest, which may be empty."""
    run: list[Line] = []
    size = 0
    for line in lines:
        run.append(line)
        size += len(line.raw) + _LINE_COST
        if size > RECORD_CHARACTERS:
            raise UnusableFile("an article is far over the limit, or its end is not marked")
        if closes(line):
            yield run
            run, size = [], 0
    yield run


def label(text: str) -> str:
    """The "load-date" of "LOAD-DATE: May 8, 2003", or "" for a line with no label."""
    found = _LABEL.match(text)
    return found[1].lower() if found else ""


def labelled_values(texts: Iterable[str], cell_of_label: Mapping[str, str]) -> dict[str, str]:
    """The cells that labelled lines give. The first of each counts."""
    cells: dict[str, str] = {}
    for text in texts:
        if (name := cell_of_label.get(label(text))) and (value := text.partition(":")[2].strip()):
            cells.setdefault(name, value)
    return cells


def footer_start(texts: Sequence[str], anchor: int, known: Container[str]) -> int:
    """Where the labelled lines above `anchor` begin. The body may end in "Smith: Thanks"."""
    start, seen = anchor, {label(text) for text in texts[anchor:]}
    for index in reversed(range(anchor)):
        name = label(texts[index])
        if not name or (name in seen and name in known):
            break
        seen.add(name)
        if name in known:
            start = index
    return start


def results_list(vendor: str) -> UnusableFile:
    return UnusableFile(f"it is a {vendor} list of results, with no articles. Download full texts")


def record(
    number: int, body: Iterable[str], fields: Mapping[str, str], *, cut_short: bool = False
) -> Record | Broken:
    """`body` is paragraphs, and `fields` has the date as it is written."""
    texts = {name: " ".join(value.split()) for name, value in fields.items() if value.strip()}
    texts["text"] = "\n\n".join(body)
    if any(map(has_bad_byte, texts.values())):
        return Broken(number, f"the article {UNDECODABLE}")
    cells: dict[str, object] = {
        name: _ENTITY.sub(lambda found: html.unescape(found[0]), text)
        for name, text in texts.items()
    }
    if "date" in cells:
        del cells["date"]
        date = leading_date(texts["date"])
        cells |= {"date": date} if date else {"date_as_written": texts["date"]}
    return Record(number, cells, cut_short)
