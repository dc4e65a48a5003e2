"""NITF, the news wires' XML and that of the New York Times Annotated Corpus."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from underway.read.record import Broken, ReadOptions, Record, UnusableFile
from underway.read.web.cells import article_cells
from underway.read.web.markup import element_text, html_to_text, one_line
from underway.read.web.xml import find_elements, first_tag, mend, parse_element, read_xml

# In order of preference.
_PLACES = {
    "id": ("head/docdata/doc-id/@id-string",),
    "title": (".//hl1", "body/body.head/hedline/hl2", "head/title"),
    "source": (
        ".//pubdata/@name",
        "body/body.head/distributor",
        "head/docdata/doc.copyright/@holder",
    ),
    "url": ("head/meta[@name='alternate_url']/@content", ".//pubdata/@ex-ref"),
    "section": (
        "head/meta[@name='online_sections']/@content",
        ".//pubdata/@position.section",
        "head/tobject/tobject.subject/@tobject.subject.type",
    ),
    "byline": ("body/body.head/byline",),
    "dateline": ("body/body.head/dateline",),
    "desk": ("head/meta[@name='dsk']/@content",),
    "page": ("head/meta[@name='print_page_number']/@content",),
}
_DATES = (
    ".//pubdata/@date.publication",
    "head/docdata/date.issue/@norm",
    "head/docdata/date.release/@norm",
    "body/body.head/dateline/story.date/@norm",
)
_AS_HTML = dict.fromkeys(("block", "bq", "credit", "hl2", "note", "tagline"), "div") | {
    "media": "aside",
    "nitf-table-metadata": "aside",
    "fn": "aside",
}
_ESCAPED_HTML = re.compile(r"</(?:p|a|b|i|em|strong|div|span)>|<br ?/?>")


def read_nitf(path: Path, options: ReadOptions) -> Iterator[Record | Broken]:
    text = read_xml(path, options)
    number = 0
    for number, span in enumerate(find_elements(text, r"(?:[\w.-]+:)?(?i:nitf)"), 1):
        alone = number == 1 and not text[span.end : span.end + 100].strip()
        position = None if alone else number
        if not span.whole:
            yield Broken(position, "the article is cut off")
        elif (root := parse_element(mend(text[span.start : span.end]))) is None:
            yield Broken(position, "not well-formed XML")
        else:
            yield _article(position, root, options)
    if not number:
        raise UnusableFile("it is XML, but not NITF, RSS, Atom or Factiva's. Convert it to CSV")
    if span.whole and _wrapper_is_open(text):
        yield Broken(number + 1, "the file is cut off")


def _wrapper_is_open(text: str) -> bool:
    root = first_tag(text)
    return bool(root) and root != "nitf" and f"{root}>" not in text[-1000:].lower()


def _article(position: int | None, root: etree._Element, options: ReadOptions) -> Record:
    fields = {name: _first(root, places) for name, places in _PLACES.items()}
    date = _first(root, _DATES)
    text, cut_short = _body(root)
    return Record(position, article_cells(text, date, options, **fields), cut_short)


def _first(root: etree._Element, places: tuple[str, ...]) -> str | None:
    return next(filter(None, (_words(root, place) for place in places)), None)


def _words(root: etree._Element, place: str) -> str:
    path, _, attribute = place.partition("/@")
    # The parts of a byline are often set side by side with no space.
    joint = " " if path.endswith("byline") else ""
    for element in root.iterfind(path):
        words = element.get(attribute, "") if attribute else joint.join(element.itertext())
        if words.strip():
            return words
    return ""


def _body(root: etree._Element) -> tuple[str, bool]:
    """The text, and whether it is only a lead or an abstract."""
    blocks = root.findall("body//block[@class]")
    leads = [block for block in blocks if block.get("class", "").endswith("lead_paragraph")]
    whole = [block for block in blocks if block.get("class") == "full_text"]
    if not whole and not leads:
        whole = root.findall("body/body.content")
    if text := "\n\n".join(filter(None, map(_text, whole))):
        return text, False
    summaries = map(_text, leads + root.findall("body/body.head/abstract"))
    text = max(summaries, key=len, default="")
    return text, bool(text)


def _text(element: etree._Element) -> str:
    text = element_text(element, _AS_HTML)
    return _without_lead(html_to_text(text) if _ESCAPED_HTML.search(text) else text)


def _without_lead(text: str) -> str:
    """The Times's early years open with "LEAD:" and a copy of the first sentences."""
    if not text.startswith("LEAD:"):
        return text
    lead, _, rest = text.removeprefix("LEAD:").lstrip().partition("\n\n")
    repeated = lead[:60] in one_line(rest[:2000])
    return rest if repeated else f"{lead}\n\n{rest}".strip()
