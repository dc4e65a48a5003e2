"""The text of an HTML fragment, in paragraphs."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from lxml import etree

_BLOCKS = frozenset(
    "address article blockquote body br caption center dd details div dl dt fieldset footer form "
    "h1 h2 h3 h4 h5 h6 header hr li main ol p pre section summary table tr ul".split()
)
_NOT_PROSE = frozenset(
    "aside audio button figcaption iframe nav noscript object script select style svg template "
    "textarea title video".split()
)
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_PARAGRAPH_TAG = re.compile(r"<(?:p|div|br)\b", re.IGNORECASE)
_PIECE = re.compile(rb".{1,20000}[^<]*", re.DOTALL)
_DEEPEST = 500


def html_to_text(fragment: str) -> str:
    """Paragraphs are parted by a blank line. Captions, asides and scripts are left out."""
    target: Any = _Text(blank_lines_part=not _PARAGRAPH_TAG.search(fragment))
    # A target takes the parser's events without a tree, so deep nesting loses no text.
    parser = etree.HTMLParser(target=target, encoding="utf-8", no_network=True, huge_tree=True)
    parser.feed(b"<body>")
    for piece in _PIECE.finditer(fragment.replace("\0", "").encode(errors="replace")):
        parser.feed(piece[0])
        if target.depth > _DEEPEST:  # every stray end tag costs a search of the open ones
            parser.close()
            parser.feed(b"<body>")
    parser.close()
    return paragraphs(_BLANK_LINE.split("".join(target.pieces)))


def element_text(element: etree._Element, as_html: Mapping[str, str]) -> str:
    """The paragraphs of XML whose tags are HTML's, once renamed in place by `as_html`."""
    for inner in list(element.iter(*as_html)):
        inner.tag = as_html[str(inner.tag)]
    return html_to_text(etree.tostring(element, encoding="unicode", with_tail=False))


def paragraphs(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, map(one_line, blocks)))


def one_line(text: str) -> str:
    return " ".join(text.split())


class _Text:
    def __init__(self, blank_lines_part: bool) -> None:
        self.pieces: list[str] = []
        self.depth = self._hidden = 0
        self._preformatted = int(blank_lines_part)

    def start(self, tag: str, attributes: object) -> None:
        self._cross(tag, 1)

    def end(self, tag: str) -> None:
        self._cross(tag, -1)

    def data(self, text: str) -> None:
        if not self._hidden:
            self.pieces.append(text if self._preformatted else text.replace("\n", " "))

    def close(self) -> None:
        pass

    def _cross(self, tag: str, step: int) -> None:
        name = tag.rpartition(":")[2]
        self.depth += step
        self._hidden += step * (name in _NOT_PROSE)
        self._preformatted += step * (name == "pre")
        if name in _BLOCKS or name in ("aside", "figure"):
            self.pieces.append("\n\n")
        elif name in ("td", "th"):
            self.pieces.append(" ")
