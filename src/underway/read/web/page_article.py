"""Tell a page's article from what surrounds it."""

import re
import warnings
from collections.abc import Mapping
from urllib.parse import urlsplit

from lxml.etree import strip_tags
from lxml.html import Element, HtmlElement

from underway.read.record import ReadOptions
from underway.read.web.cells import article_cells
from underway.read.web.markup import element_text, one_line
from underway.read.web.page_date import published

with warnings.catch_warnings(action="ignore"):  # urllib3 warns of a proxy library that we never use
    from trafilatura import bare_extraction, extract_metadata, load_html
    from trafilatura.settings import Document

_AS_HTML = {
    "head": "h2",
    "item": "li",
    "lb": "br",
    "list": "ul",
    "quote": "blockquote",
}
_NOT_BODY = ["//figcaption", "//nav"]
_INLINE = frozenset("a abbr b br em font i span strong sub sup u".split())
_TOO_DEEP = "/*" * 255  # libxml2 stops reading there
_SENTENCE = re.compile(r"\w[^\n]{20}[.!?…:”\"'’。！？।؟]|[^\n]{150}")
_ERROR_TITLE = re.compile(
    r"(?:error\W*)?(?:[45]\d\d\W*)?(?:(?:page |file )?not found|forbidden|access denied"
    r"|just a moment|moved permanently|redirecting|service unavailable|error)\W*(?: [-|–] .*)?|404",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r" [-|–—:·»]+ ")
_LINES_ABOVE_HEADLINE = 30
_LONGEST_LABEL, _LONGEST_BRIEF = 80, 1000


class NoArticle(Exception):
    """The message says why."""


def find_article(
    html: str, url: str, options: ReadOptions, fields: Mapping[str, str | None]
) -> dict[str, object]:
    page = load_html(html)
    if page is None:
        raise NoArticle("the page has no article")
    if page.xpath(_TOO_DEEP):
        raise NoArticle("the page's tags are nested too deeply")
    about = extract_metadata(page, url or None, extensive=False)
    source = _source(page, about)
    headline = _headline(page, about.title or "", source)
    title = one_line(headline.text_content() if headline is not None else about.title or "")
    if _ERROR_TITLE.fullmatch(title):
        raise NoArticle("the page is an error page")
    date = published(page, headline, f"{about.url} {url}", options)
    text = _body(page, title)
    if not _SENTENCE.search(text):
        raise NoArticle("the page has no article")
    section = next((name for name in about.categories or [] if name.count(",") < 2), None)
    known = {"url": about.url, "section": section, "byline": about.author, **fields}
    return article_cells(text, date, options, title=title, source=source, **known)


def _source(page: HtmlElement, about: Document) -> str:
    """The site's name, which a page without one in its metadata may have in its <title>."""
    host = (urlsplit(about.url or "").hostname or "").removeprefix("www.")
    if about.sitename and not ("." in about.sitename and about.sitename in host):
        return about.sitename
    parts = _SEPARATOR.split(one_line(page.findtext(".//title") or ""))
    names = (part for part in parts if _words(part) and all(word in host for word in _words(part)))
    return max(names, key=len, default=host)


def _headline(page: HtmlElement, title: str, source: str) -> HtmlElement | None:
    """The <h1> that is the headline, which the metadata often rewords. Others are logos."""

    def likeness(heading: HtmlElement) -> float:
        words = _words(heading.text_content())
        if words <= _words(source):
            return 0
        in_article = len(words) > 3 and next(heading.iterancestors("article"), None) is not None
        return len(words & wanted) / len(words | wanted) + 0.3 * in_article

    wanted = _words(title)
    best = max(page.iter("h1"), key=likeness, default=None)
    return best if best is not None and likeness(best) >= 0.3 else None


def _body(page: HtmlElement, title: str) -> str:
    for box in page.xpath("//body/descendant-or-self::*[p[3]]"):
        _wrap_loose_prose(box)
    text = _extract(page, precise=False)
    # With a brief, trafilatura falls back on all the page's words, run together.
    if len(text) < _LONGEST_BRIEF and "\n" not in text and title in text:
        text = _extract(page, precise=True) or text
    lines = text.split("\n\n")
    # What stands above the headline is the site's, unless the article has already begun.
    for number, line in enumerate(lines[:_LINES_ABOVE_HEADLINE]):
        if _words(line) == _words(title) != set():
            del lines[: number + 1]
            break
        if len(line) > _LONGEST_LABEL and _SENTENCE.search(line):
            break
    return "\n\n".join(line for line in lines if line != title and _words(line))


def _extract(page: HtmlElement, *, precise: bool) -> str:
    found = bare_extraction(
        page,
        favor_precision=precise,
        include_comments=False,
        include_tables=False,
        prune_xpath=_NOT_BODY,
    )
    return element_text(found.body, _AS_HTML) if isinstance(found, Document) else ""


def _wrap_loose_prose(box: HtmlElement) -> None:
    """Older pages leave their lead outside the paragraphs, where trafilatura would miss it."""
    children, runs = list(box), [Element("p")]
    runs[0].text, box.text = box.text, None
    box.insert(0, runs[0])
    for child in children:
        if child.tag in _INLINE and child.find(".//p") is None:
            runs[-1].append(child)
        else:
            runs.append(Element("p"))
            runs[-1].text, child.tail = child.tail, None
            child.addnext(runs[-1])
    for run in runs:
        if len(one_line(run.text_content())) <= _LONGEST_LABEL:
            run.tag = "loose"
    strip_tags(box, "loose")


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))
