"""When a page says that it was published.

htmldate, which trafilatura asks, settles for any date on the page and looks at the clock.
"""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from lxml.html import HtmlElement

from underway.read.record import ReadOptions
from underway.read.web.cells import written_day
from underway.read.web.markup import one_line

_EARLIEST_YEAR = 1700  # 0001-01-01 and the like stand for no date
# Names of meta tags, in order of preference, without their case and punctuation.
_PUBLISHED = (
    "originalpublicationdate articlepublishedtime ogarticlepublishedtime ogpublishedtime "
    "datepublished articlepublished publishedtime publicationdate publishdate publisheddate "
    "publishedat pubdate ogpubdate pdate parselypubdate dcdateissued dctermsissued "
    "citationpublicationdate cxenseparserecspublishtime sailthrudate"
).split()
_PERHAPS_PUBLISHED = "dctermscreated dcdatecreated dcdate dctermsdate date".split()
_IN_URL = re.compile(r"/((?:19|20)\d\d)(?:/(\d\d?|[a-z]{3})/|-(\d\d)-)(\d\d?)/", re.IGNORECASE)
_DATE_CLASS = re.compile(r"date|time|publish|posted|byline", re.IGNORECASE)
_OTHER_DATE = re.compile(r"updat|modif|revis|edited|comment|related|caption", re.IGNORECASE)
_IN_WORDS = re.compile(
    r"\b(?:\d\d?(?:st|nd|rd|th)? [a-z]{3,9}\.?,? |[a-z]{3,9}\.? \d\d?(?:st|nd|rd|th)?,? "
    r"|\d\d?[./]\d\d?[./])\d{4}\b|\b\d{4}-\d\d-\d\d",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[.!?。]\W?$")
_NEAR_HEADLINE = 80  # elements
_SHORTEST_SENTENCE, _LONGEST_LINE = 40, 150  # characters


def published(
    page: HtmlElement, headline: HtmlElement | None, url: str, options: ReadOptions
) -> str | None:
    """The best-attested date that can be read, or else the best that can't, as written."""
    metas = {
        re.sub(r"[\W_]", "", name.lower()): meta.get("content", "")
        for meta in reversed(page.findall("head//meta") or page.findall(".//meta"))
        for name in (meta.get("property") or meta.get("name") or meta.get("itemprop") or "",)
    }
    candidates = chain(
        (metas.get(name, "") for name in _PUBLISHED),
        _in_linked_data(page),
        _in_microdata(page),
        _in_url(url),
        _under_headline(headline),
        (metas.get(name, "") for name in _PERHAPS_PUBLISHED),
    )
    unread = None
    for written in filter(str.strip, candidates):
        if not (day := written_day(written, options)):
            unread = unread or written
        elif day.year >= _EARLIEST_YEAR and str(day) != "1970-01-01":
            return written
    return unread


def _in_linked_data(page: HtmlElement) -> Iterator[str]:
    """Only what the page itself is: nested things are its comments, pictures and neighbours."""
    things: list[Any] = []
    for script in page.iterfind(".//script[@type='application/ld+json']"):
        try:
            value = json.loads(script.text or "", strict=False)
        except (ValueError, RecursionError):
            continue
        for thing in _objects(value):
            things += [thing, *_objects(thing.get("@graph")), *_objects(thing.get("mainEntity"))]
    for kinds in ("Article|Posting|Report", "WebPage"):
        for thing in things:
            if re.search(kinds, str(thing.get("@type"))):
                yield date if isinstance(date := thing.get("datePublished"), str) else ""


def _objects(value: object) -> list[dict[str, Any]]:
    return [one for one in (value if isinstance(value, list) else [value]) if isinstance(one, dict)]


def _in_microdata(page: HtmlElement) -> Iterator[str]:
    marked = page.xpath("//*[contains(@itemprop, 'datePublished')] | //time[@pubdate]")
    dates = {one.get("datetime") or one.get("content") or one.text or "" for one in marked}
    if len(dates) == 1:  # among several, some are other stories'
        yield from dates


def _in_url(url: str) -> Iterator[str]:
    if found := _IN_URL.search(url):
        year, month, day = found[1], found[2] or found[3], found[4]
        yield f"{year}-{month}-{day}" if month.isdigit() else f"{day} {month} {year}"


def _under_headline(headline: HtmlElement | None) -> Iterator[str]:
    """The first date between the headline and the body that isn't called something else."""
    following = [] if headline is None else headline.xpath("following::*")
    sentences = 0
    for element in islice(following, _NEAR_HEADLINE):
        words = one_line(element.text_content())
        sentences += element.tag == "p" and bool(_SENTENCE_END.search(words, _SHORTEST_SENTENCE))
        if sentences > 1:  # the first may be a standfirst
            return
        if len(words) > _LONGEST_LINE or _is_other_date(element):
            continue
        if written := _date_in(element, words):
            yield written
            return


def _date_in(element: HtmlElement, words: str) -> str | None:
    labelled = words.lower().startswith(("published", "posted", "first published", "by "))
    marked = element.tag == "time" or _DATE_CLASS.search(element.get("class", ""))
    if not (marked or labelled or _IN_WORDS.fullmatch(words)):
        return None
    found = _IN_WORDS.search(words)
    if _OTHER_DATE.search(words[: found.start()] if found else words):
        return None
    inner = next(element.iter("time"), element)
    return None if _is_other_date(inner) else inner.get("datetime") or (found and found[0])


def _is_other_date(element: HtmlElement) -> bool:
    previous, around = element.getprevious(), [element, *islice(element.iterancestors(), 2)]
    if previous is None:
        label = around[1].text if len(around) > 1 else ""
    else:
        label = (previous.tail or "").strip() or previous.text_content()
    names = [f"{one.tag!s} {one.get('class', '')} {one.get('itemprop', '')}" for one in around]
    if "published" in names[0].lower():  # blogs class an unchanged post as published and updated
        return False
    label = re.split(r"\d", one_line(label or "")[-20:])[-1]  # earlier words label another date
    in_margin = next(element.iterancestors("aside", "nav", "figure"), None) is not None
    return in_margin or bool(_OTHER_DATE.search(f"{label} {names}"))
