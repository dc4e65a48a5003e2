"""Factiva's XML download."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from underway.read.limits import check_size
from underway.read.lines import read_lines
from underway.read.record import Broken, ReadOptions, Record, UnusableFile
from underway.read.vendors.articles import record
from underway.read.vendors.factiva import is_lead_only
from underway.read.vendors.paragraphs import paragraphs

_ELEMENT_OF_CELL = {
    "id": "accessionNo",
    "title": "headline",
    "date": "publicationDate",
    "source": "sourceName",
    "section": "sectionName",
    "byline": "byline",
    "language": "baseLanguage",
}
_AFTER_ARTICLE = re.compile("(?<=article>)")  # so that damage costs no article before it


def read_factiva_xml(path: Path, options: ReadOptions) -> Iterator[Record | Broken]:
    number = 0
    for number, article in enumerate(_articles(path, options), 1):
        fields = {cell: " ".join(_texts(article, name)) for cell, name in _ELEMENT_OF_CELL.items()}
        fields["date"] = fields["date"].strip().replace("T", " ", 1)
        lead, tail = _texts(article, "leadParagraph"), _texts(article, "tailParagraphs")
        body = [paragraph for text in lead + tail for paragraph in paragraphs([text])]
        cut_short = not tail and is_lead_only(body, "".join(_texts(article, "wordCount")).strip())
        yield record(number, body, fields, cut_short=cut_short)
        article.clear()
    if not number:
        raise UnusableFile("it is Factiva XML with no articles. Download full texts")


def _articles(path: Path, options: ReadOptions) -> Iterator[etree._Element]:
    check_size(path)
    parser = etree.XMLPullParser(
        tag="{*}article", encoding="utf-8", resolve_entities=False, no_network=True
    )
    try:
        for line in read_lines(path, options):
            if "<!ENTITY" in line:
                raise UnusableFile("it declares XML entities, which Factiva never does")
            for piece in _AFTER_ARTICLE.split(line):
                parser.feed(piece.encode())
                yield from (article for _, article in parser.read_events())
        parser.close()
    except etree.LxmlError:
        raise UnusableFile("the XML is damaged or cut off. Download it again") from None


def _texts(article: etree._Element, name: str) -> list[str]:
    """The text of each paragraph of a field, or of the field where it has none."""
    field = article.find(f"{{*}}{name}")
    parts = [] if field is None else field.findall(".//{*}paragraph") or [field]
    return ["".join(part.itertext()) for part in parts]
