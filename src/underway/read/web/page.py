"""A web page's article."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from underway.read.limits import PAGE_BYTES, check_size
from underway.read.lines import UNDECODABLE, open_text
from underway.read.record import Broken, Deferred, ReadOptions, Record, UndecodableFile

_MOST_TAGS = 100_000
# libxml2 compares each of a tag's attributes with all the others.
_CROWDED_TAG = re.compile(r"""<\w++(?:\s++[\w:-]++(?:=(?:"[^"<]*+"|[^\s"<>]*+))?){2000}""")
_SURROGATE = re.compile("[\ud800-\udfff]")
_OPENS = re.compile(r"<body\b", re.IGNORECASE)
_CLOSES = re.compile(r"</(?:body|html)\b", re.IGNORECASE)


def read_page(path: Path, options: ReadOptions) -> Iterator[Deferred]:
    check_size(path, PAGE_BYTES)
    try:
        with open_text(path, options) as file:
            html = file.read()
    except UnicodeError:
        raise UndecodableFile(f"it {UNDECODABLE}") from None
    yield Deferred(path.stat().st_size, partial(parse_page, html, None, options))


def parse_page(
    html: str, position: int | None, options: ReadOptions, url: str = "", **fields: str | None
) -> Record | Broken:
    """`html` may hold undecoded bytes, which matter only if they fall in the article."""
    # Imported here, as only the workers need trafilatura.
    from underway.read.web.page_article import NoArticle, find_article

    if html.count("<") > _MOST_TAGS:
        return Broken(position, f"the page has over {_MOST_TAGS:,} tags")
    if _CROWDED_TAG.search(html):
        return Broken(position, "a tag has too many attributes")
    if "\0" in html[:4]:  # UTF-16 that was taken for something else
        return Broken(position, f"the page {UNDECODABLE}")
    html, undecoded = _SURROGATE.subn("\ufffd", html.removeprefix("\ufeff"))
    try:
        cells = find_article(html, url, options, fields)
    except NoArticle as reason:
        return Broken(position, str(reason))
    except Exception:  # trafilatura lets out many kinds on odd input
        return Broken(position, "the page can't be parsed")
    if undecoded and "\ufffd" in f"{cells['text']}{cells.get('title')}":
        return Broken(position, f"the page {UNDECODABLE}")
    return Record(position, cells, bool(_OPENS.search(html)) and not _CLOSES.search(html))
