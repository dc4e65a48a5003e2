"""The paragraphs of a vendor's HTML download."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from lxml import etree

from underway.read.lines import read_lines
from underway.read.record import ReadOptions, UnusableFile
from underway.read.vendors.containers.line import NEXIS_DOCUMENT, Line, LineBuilder

_BLOCKS = frozenset("blockquote body center div h1 h2 h3 h4 h5 h6 hr li p pre table tr".split())
_HIDDEN = frozenset(("script", "style", "title", "noscript"))
_CENTRED_CLASS = re.compile(r"\.(c\d{1,4}) ?\{\s{0,9}text-align: ?center")
_FACTIVA_BOUNDARY = re.compile(r"[a-z](?:Headline|Article)\b")
_SPACE = re.compile(r"[ \t\r\n]+")
_PIECE = re.compile(r".{1,20000}[^<]*", re.DOTALL)
_DEEPEST = 2000  # Nexis leaves a <div> open for each article


def html_lines(path: Path, options: ReadOptions) -> Iterator[Line]:
    builder = LineBuilder()
    target: Any = _Paragraphs(builder)
    parser = etree.HTMLParser(target=target, encoding="utf-8", no_network=True, huge_tree=True)
    try:
        parser.feed(b"<html>")
        for line in read_lines(path, options):
            for piece in _PIECE.findall(line.replace("\0", "")):
                parser.feed(piece.encode())
                if len(target.open) > _DEEPEST:  # a stray end tag costs a search of the open ones
                    raise UnusableFile(f"its HTML is nested over {_DEEPEST} levels deep")
                yield from builder.take()
        parser.close()
    except etree.LxmlError:
        raise UnusableFile("its HTML can't be parsed") from None
    yield from builder.take()


class _Paragraphs:
    def __init__(self, builder: LineBuilder) -> None:
        self._builder = builder
        self.open: list[bool] = []  # for each element, whether a blank line follows it
        self._centred_classes: set[str] = set()
        self._hidden = self._preformatted = 0
        self._cell_is_empty = self._break_due = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        classes = attributes.get("class", "")
        boundary = _FACTIVA_BOUNDARY.search(classes) is not None
        self.open.append(boundary or "articleParagraph" in classes)
        self._hidden += tag in _HIDDEN
        self._preformatted += tag == "pre"
        if tag == "td":
            self._cell_is_empty, self._break_due = True, False
        elif tag == "br" and not self._cell_is_empty:
            self._builder.add("\n")
        elif tag in _BLOCKS and not self._cell_is_empty:
            self._end_line()
            self._builder.centred = classes in self._centred_classes
            if boundary and "Article" in classes:
                self._builder.end_line()

    def end(self, tag: str) -> None:
        self._hidden -= tag in _HIDDEN
        self._preformatted -= tag == "pre"
        if self.open and self.open.pop():
            self._end_line()
            self._builder.end_line()
        elif tag in ("td", "th"):
            self._builder.add("\t")
            self._cell_is_empty = self._break_due = False
        elif tag == "tr":
            self._end_line()
        elif tag in _BLOCKS:
            self._break_due = True  # unless its table cell ends here too

    def data(self, text: str) -> None:
        if self._hidden:
            self._centred_classes.update(_CENTRED_CLASS.findall(text))
            return
        if text.strip():
            self._cell_is_empty = False
            if self._break_due:
                self._end_line()
        self._builder.add(text if self._preformatted else _SPACE.sub(" ", text))

    def comment(self, text: str) -> None:
        if NEXIS_DOCUMENT in text:
            self._end_line()
            self._builder.add(NEXIS_DOCUMENT)
            self._end_line()

    def close(self) -> None:
        self._end_line()

    def _end_line(self) -> None:
        self._builder.end_line(keep_empty=False)
        self._break_due = False
