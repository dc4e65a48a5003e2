"""XML, read safely and one element at a time, so that a broken one costs only itself."""

import re
from collections.abc import Iterator
from html.entities import html5
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from underway.read.limits import RECORD_CHARACTERS
from underway.read.lines import read_text
from underway.read.record import ReadOptions, UnusableFile

_HEAD_BYTES = 65_536
_FIRST_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<(?:[\w.-]+:)?([A-Za-z_][\w.-]*)[\s/>]", re.DOTALL)
_ENTITY = re.compile(r"<!ENTITY\s+([^\s%]\S{0,99})")
_CLOSERS = {"<![CDATA[": "]]>", "<!--": "-->"}
_AMPERSAND = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)(\w{1,32};)?",
    re.DOTALL,
)
NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Span(NamedTuple):
    start: int
    end: int
    whole: bool  # it has both its start tag and its end tag


def root_name(path: Path) -> str | None:
    """The lower-case local name of the root element, or None if the file isn't markup."""
    with path.open("rb") as file:
        # Without NULs and a byte order mark, markup is ASCII in UTF-16 too.
        head = file.read(_HEAD_BYTES).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return first_tag(head.decode("latin-1")) if head.startswith(b"<") else None


def first_tag(text: str) -> str | None:
    return next((found[1].lower() for found in _FIRST_TAG.finditer(text) if found[1]), None)


def read_xml(path: Path, options: ReadOptions) -> str:
    text = read_text(path, options)
    if any(f"{found[1]};" not in html5 for found in _ENTITY.finditer(text)):
        raise UnusableFile("it defines its own XML entities, which are refused as unsafe")
    return text


def find_elements(text: str, name: str) -> Iterator[Span]:
    """Where the elements lie whose name matches the pattern `name`. They must not nest."""
    start, last_end = None, 0
    for tag in _tags(text, re.compile(rf"<!\[CDATA\[|<!--|<(/?)(?:{name})(?:\s[^<>]*|/)?>")):
        if tag[1]:
            yield Span(last_end if start is None else start, tag.end(), start is not None)
        elif start is not None:
            yield Span(start, tag.start(), False)
        start, last_end = None if tag[1] else tag.start(), tag.end()
        if tag[0].endswith("/>"):
            yield Span(tag.start(), tag.end(), True)
            start = None
    if start is not None:
        yield Span(start, len(text), False)


def mend(xml: str) -> str:
    """Put right the commonest slips: HTML's entities, bare ampersands and control characters."""
    return NOT_XML.sub(" ", _AMPERSAND.sub(_escaped, xml) if "&" in xml else xml)


def parse_element(xml: str) -> etree._Element | None:
    """One element, without namespaces, or None if it is not well formed. No DTD is ever read."""
    if len(xml) > RECORD_CHARACTERS:
        return None
    # Recovery is only for prefixes that were declared outside the element, which aren't fatal.
    parser = etree.XMLParser(
        recover=True, resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(xml.encode(errors="replace"), parser)
        if root is None or parser.error_log.filter_from_fatals():
            return None
        for element in root.iter("*"):
            if ":" in (tag := str(element.tag)) or "}" in tag:
                element.tag = tag.rpartition("}")[2].rpartition(":")[2]
    except (etree.LxmlError, ValueError):
        return None
    return root


def _tags(text: str, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
    """Tags outside comments and CDATA. One of those that is never closed hides nothing."""
    at = 0
    while found := pattern.search(text, at):
        at = found.end()
        if closer := _CLOSERS.get(found[0]):
            following = text.find(found[0], at)
            at = max(at, text.find(closer, at, following if following >= 0 else None))
        else:
            yield found


def _escaped(found: re.Match[str]) -> str:
    if found[0].startswith("<"):
        return found[0]
    characters = html5.get(found[1] or "")
    return "".join(f"&#{ord(c)};" for c in characters) if characters else f"&amp;{found[1] or ''}"
