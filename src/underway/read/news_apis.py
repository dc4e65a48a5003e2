"""The JSON records of news-please, NewsAPI and the Guardian's API, known by their shape."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from underway.read.columns import chosen_columns, find_columns
from underway.read.dates import parse_date, possible_orders
from underway.read.record import Broken, ReadOptions, Record

Raw = Mapping[str, Any]
Fields = tuple[dict[str, object], bool]  # the cells, and whether the text is cut short

# The Guardian's links to other articles, beside those that were asked for.
SIDE_LISTS = frozenset("leadContent relatedContent editorsPicks mostViewed storyPackage".split())
_MORE_CHARACTERS = re.compile(r"\[\+?\d+ chars\]\s*$")
_NEWS_PLEASE_USED = """maintext text title date_publish source_domain url authors filename
    localpath title_page title_rss""".split()
_NEWSAPI_USED = "content title publishedAt source url author urlToImage".split()


def is_api_article(raw: Raw) -> bool:
    return _parser(raw) is not None


def is_api_error(raw: Raw) -> bool:
    return "message" in raw and (raw.get("status") == "error" or len(raw) == 1)


def api_record(position: int, raw: Raw, options: ReadOptions) -> Record | Broken:
    if raw.get("title") == "[Removed]":
        return Broken(position, "NewsAPI has removed the article")
    parse = _parser(raw)
    assert parse
    cells, cut_short = parse(raw)
    cells["title"] = " ".join(_string(cells["title"]).split())
    written = _string(cells.pop("date"))
    date = None if possible_orders(written) else parse_date(written, None, None)
    cells |= {"date": date} if date else {"date_as_written": written}
    cells = {name: cell for name, cell in cells.items() if name == "text" or cell not in (None, "")}
    columns = find_columns(tuple(raw), options)
    named = {columns[part] for part in chosen_columns(options) if part in columns}
    return Record(position, cells | {name: raw[name] for name in named}, cut_short)


def _parser(raw: Raw) -> Callable[[Raw], Fields] | None:
    if "date_publish" in raw and "source_domain" in raw and ("maintext" in raw or "text" in raw):
        return _news_please
    if "publishedAt" in raw and ("urlToImage" in raw or _has_newsapi_source(raw)):
        return _newsapi
    if "webPublicationDate" in raw and ("webUrl" in raw or "webTitle" in raw):
        return _guardian
    return None


def _has_newsapi_source(raw: Raw) -> bool:
    return "content" in raw and "name" in _object(raw.get("source"))


def _news_please(raw: Raw) -> Fields:
    # Some versions write Python's None as a word.
    raw = {name: None if cell == "None" else cell for name, cell in raw.items()}
    authors = raw.get("authors")
    cells = {
        "text": _paragraphs(_string(raw.get("maintext") or raw.get("text"))),
        "title": raw.get("title"),
        "date": raw["date_publish"],
        "source": raw["source_domain"],
        "url": raw.get("url"),
        "byline": "; ".join(map(str, authors)) if isinstance(authors, list) else authors,
    }
    return _with_others(cells, raw, _NEWS_PLEASE_USED), False


def _newsapi(raw: Raw) -> Fields:
    # The API gives only the start, so people add a column with the text that they fetched.
    added = find_columns(tuple(name for name in raw if name != "content"), ReadOptions()).get(
        "text"
    )
    if added and (whole := _string(raw[added]).strip()):
        text, cut_short = _paragraphs(whole), False
    else:
        content = _string(raw.get("content")).strip()
        start, marks = _MORE_CHARACTERS.subn("", content or _string(raw.get("description")))
        text = _html_text(_paragraphs(start).replace("\n\n", "<p>"))
        cut_short = bool(text and (marks or not content))
    source = raw.get("source")
    cells = {
        "text": text,
        "title": raw.get("title"),
        "date": raw["publishedAt"],
        "source": source.get("name") if isinstance(source, dict) else source,
        "url": raw.get("url"),
        "byline": raw.get("author"),
    }
    return _with_others(cells, raw, [*_NEWSAPI_USED, added or ""]), cut_short


def _guardian(raw: Raw) -> Fields:
    fields = {name.removeprefix("fields."): cell for name, cell in raw.items()}
    fields |= _object(raw.get("fields"))
    blocks = _object(raw.get("blocks")).get("body")
    html = _string(fields.get("body")) or "<p>".join(
        _string(_object(block).get("bodyHtml"))
        for block in (blocks if isinstance(blocks, list) else ())
    )
    added = find_columns(tuple(name for name in fields if name != "body"), ReadOptions()).get(
        "text"
    )
    text = _html_text(html) or _paragraphs(_string(fields.get(added or "")))
    summary = _html_text(_string(fields.get("standfirst") or fields.get("trailText")))
    cells = {
        "text": text or summary,
        "id": raw.get("id"),
        "title": fields.get("headline") or raw.get("webTitle"),
        "date": raw["webPublicationDate"],
        "source": fields.get("publication") or "The Guardian",
        "url": raw.get("webUrl"),
        "section": raw.get("sectionName"),
        "byline": fields.get("byline"),
        "type": raw.get("type"),
        "standfirst": summary,
    }
    return cells, bool(summary and not text)


def _with_others(cells: dict[str, object], raw: Raw, used: list[str]) -> dict[str, object]:
    return cells | {name: c for name, c in raw.items() if name not in used and name not in cells}


def _html_text(html: str) -> str:
    from underway.read.web.markup import html_to_text  # lxml is of no use to other JSON

    return html_to_text(html) if html else ""


def _paragraphs(text: str) -> str:
    """These sources part paragraphs by a single line break."""
    return "\n\n".join(filter(None, map(str.strip, text.splitlines())))


def _string(cell: object) -> str:
    return "" if cell is None or isinstance(cell, dict | list) or cell != cell else str(cell)


def _object(cell: object) -> Raw:
    return cell if isinstance(cell, dict) else {}
