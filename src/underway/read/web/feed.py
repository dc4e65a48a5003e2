"""RSS and Atom feeds."""

import io
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

import feedparser

from underway.read.limits import PAGE_BYTES
from underway.read.record import Broken, ReadOptions, Record, UnusableFile
from underway.read.web.cells import article_cells
from underway.read.web.markup import html_to_text, paragraphs
from underway.read.web.xml import find_elements, mend, parse_element, read_xml

_ROOT = r"(?:[\w.-]+:)?(?:rss|feed|RDF)"
_ENTRY = r"(?:(?:atom|rss|a|ns)\d*:)?(?:item|entry)"
_START_TAG = re.compile(r"<([\w.:-]+)[^<>]{0,10000}>")
# feedparser would take a picture's caption and title for the entry's.
_ATTACHMENT = re.compile(r"(</?)(media|itunes):")
_LONGEST_ILL_FORMED = 50_000  # feedparser's lenient parser is not linear
# Nor is its handling of categories, or its search of a name for an email address.
_MOST_CATEGORIES = 2000
_ENDLESS_NAME = re.compile(
    r"[<:](?:author|creator|publisher|managingEditor|webMaster)>\s*(?:<!\[CDATA\[)?[^<\s][^<]{2000}"
)
_SHAPES = {"authors": list, "content": list, "tags": list, "source": dict}
_LONGEST_TEASER = 600
_TRAILER = re.compile(r"\s*The post .{1,300} (?:appeared first|first appeared) on .{1,100}$")
_READ_MORE = re.compile(
    r"(?:(?<=[.…!?\]”\"])\s+|\n\n)[\[(]?(?:Continue reading|Read [Mm]ore|Read the (?:full|rest))"
    r"[^\n]{0,150}$"
)


def read_feed(path: Path, options: ReadOptions) -> Iterator[Record | Broken]:
    text, positions = read_xml(path, options), count(1)
    for span in find_elements(text, _ROOT):
        yield from _entries(text[span.start : span.end], span.whole, positions, options)
    if next(positions) == 1:
        raise UnusableFile("it has no RSS or Atom entries")


def _entries(
    feed: str, whole: bool, positions: Iterator[int], options: ReadOptions
) -> Iterator[Record | Broken]:
    spans = list(find_elements(feed, _ENTRY))
    if spans:
        root = _START_TAG.match(feed)
        # The root's own start tag gives each entry its namespaces.
        opening, closing = (root[0], f"</{root[1]}>") if root else ("<rss>", "</rss>")
        outline = _parse((feed[: spans[0].start] + feed[spans[-1].end :])[:_LONGEST_ILL_FORMED])
        source = _plain(_fields(outline.get("feed", {})).get("title_detail"))
    for span in spans:
        position = next(positions)
        if not span.whole:
            yield Broken(position, "the entry is cut off")
        elif span.end - span.start > PAGE_BYTES:
            yield Broken(position, "the entry is too large")
        elif entries := _parse(opening + feed[span.start : span.end] + closing).get("entries"):
            yield _article(position, _fields(entries[0]), source, options)
        else:
            yield Broken(position, "the entry can't be parsed")
    if not whole and (not spans or spans[-1].whole):
        yield Broken(next(positions), "the feed is cut off")


def _parse(xml: str) -> Any:
    xml = _ATTACHMENT.sub(r"\1attached-\2-", mend(xml))
    if xml.count("<category") > _MOST_CATEGORIES or _ENDLESS_NAME.search(xml):
        return {}
    if len(xml) > 2 * _LONGEST_ILL_FORMED and parse_element(xml) is None:
        return {}
    try:
        # A stream, since feedparser would take a string for a URL or a path.
        stream = io.BytesIO(xml.encode(errors="replace"))
        return feedparser.parse(stream, sanitize_html=False, resolve_relative_uris=False)
    except Exception:  # it lets out many kinds on odd input
        return {}


def _fields(parsed: dict[str, Any]) -> dict[str, Any]:
    """Without feedparser's aliases, which warn, or a feed's own tags that clash with its names."""
    return {
        name: value
        for name, value in dict.items(parsed)
        if isinstance(value, _SHAPES.get(name, dict if name.endswith("_detail") else str))
    }


def _article(position: int, entry: dict[str, Any], source: str, options: ReadOptions) -> Record:
    text, cut_short = _body(entry)
    date = entry.get("published") or entry.get("created") or entry.get("updated")
    authors = filter(None, (author.get("name") for author in entry.get("authors", [])))
    cells = article_cells(
        text,
        date,
        options,
        id=entry.get("id"),
        title=_plain(entry.get("title_detail")),
        source=entry.get("source", {}).get("title") or source,
        url=entry.get("feedburner_origlink") or entry.get("link"),
        section=next((tag.get("term") for tag in entry.get("tags", [])), None),
        byline="; ".join(dict.fromkeys(authors)) or entry.get("author"),
    )
    return Record(position, cells, cut_short)


def _body(entry: dict[str, Any]) -> tuple[str, bool]:
    """The fullest text, and whether it is a teaser."""
    content = max(map(_plain, entry.get("content", [])), key=len, default="")
    summary = _plain(entry.get("summary_detail"))
    text = max(content, summary, key=len)
    start, end = text[:-500], text[-500:]
    end, links_on = _READ_MORE.subn("", _TRAILER.sub("", end))
    text = start + end
    if not text or links_on or text.endswith(("[…]", "[...]")):
        return text, bool(text)
    if text.endswith(("…", "...")):
        return text, len(text) < 3 * _LONGEST_TEASER  # a long text may trail off by design
    return text, len(summary) > len(content) and len(text) < _LONGEST_TEASER


def _plain(detail: dict[str, str] | None) -> str:
    kind, value = (detail.get("type", ""), detail.get("value", "")) if detail else ("", "")
    if "html" in kind:
        return html_to_text(value)
    return paragraphs(re.split(r"\n\s*\n", value)) if kind.startswith("text") else ""
