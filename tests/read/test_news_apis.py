import datetime
import json

import pytest
from table_readers import read_with

from underway.read.json_values import read_json
from underway.read.record import Broken

DAY = datetime.date(2021, 3, 4)
NEWSAPI = {
    "source": {"id": None, "name": "Harbour Gazette"},
    "author": "Ann Reed",
    "title": "Dockers  strike",
    "description": "A summary.",
    "url": "https://example.org/a",
    "urlToImage": None,
    "publishedAt": "2021-03-04T23:30:00Z",
    "content": "<ul><li>Pay &amp; hours</li></ul>Dockers struck.\r\nThey sai… [+2903 chars]",
}
GUARDIAN = {
    "id": "uk/2021/mar/04/dockers",
    "sectionName": "UK news",
    "webPublicationDate": "2021-03-04T10:00:00Z",
    "webTitle": "Dockers strike | Ann Reed",
    "webUrl": "https://example.org/a",
    "tags": [{"id": "uk/uk", "webTitle": "UK news", "webUrl": "https://example.org/uk"}],
}
FIELDS = {
    "headline": "Dockers strike",
    "byline": "Ann Reed",
    "body": "<p>One.</p><aside>Related: more</aside><p>Two.</p>",
    "bodyText": "One. Two.",
}


def read(*values, **options):
    return read_with(read_json, "\n".join(map(json.dumps, values)), **options)


def test_news_please():
    raw = {
        "authors": ["Ann Reed", "Bo Lund"],
        "date_download": "2023-01-01 10:00:00",
        "date_publish": "2021-03-04 23:30:00",
        "localpath": None,
        "maintext": "One.\nTwo.",
        "source_domain": "example.org",
        "title": "Dockers strike",
    }
    dated, undated = read(raw, raw | {"date_publish": "None"})
    assert dated.cells == {
        "text": "One.\n\nTwo.",
        "title": "Dockers strike",
        "date": DAY,
        "source": "example.org",
        "byline": "Ann Reed; Bo Lund",
        "date_download": "2023-01-01 10:00:00",
    }
    assert not {"date", "date_as_written"} & set(undated.cells)


@pytest.mark.parametrize("value", [NEWSAPI, [NEWSAPI], {"status": "ok", "articles": [NEWSAPI]}])
def test_newsapi(value):
    (record,) = read(value)
    assert record.cut_short
    assert record.cells == {
        "text": "Pay & hours\n\nDockers struck.\n\nThey sai…",
        "title": "Dockers strike",
        "date": DAY,
        "source": "Harbour Gazette",
        "url": "https://example.org/a",
        "byline": "Ann Reed",
        "description": "A summary.",
    }


@pytest.mark.parametrize(
    ("change", "text", "cut_short"),
    [
        ({"content": "All of it."}, "All of it.", False),
        ({"content": None}, "A summary.", True),
        ({"content": None, "description": None}, "", False),
        ({"full_text": "Fetched later."}, "Fetched later.", False),
    ],
)
def test_newsapi_gives_the_best_text_that_it_has(change, text, cut_short):
    (record,) = read(NEWSAPI | change)
    assert (record.cells["text"], record.cut_short) == (text, cut_short)


def test_errors_and_removed_articles_are_listed():
    records = read(
        {"status": "error", "code": "rateLimited", "message": "Too many requests."},
        {"response": {"status": "error", "message": "No such page."}},
        {"message": "Unauthorized"},
        {"status": "ok", "totalResults": 0, "articles": []},
        NEWSAPI | {"title": "[Removed]", "content": "[Removed]"},
    )
    assert all(isinstance(record, Broken) for record in records)
    assert ["error" in record.reason for record in records] == [True, True, True, False]


@pytest.mark.parametrize("member", ["content", "results"])
def test_guardian(member):
    item = GUARDIAN | {"fields": FIELDS}
    response = {"status": "ok", member: item if member == "content" else [item]}
    (record,) = read({"response": response | {"relatedContent": [GUARDIAN]}})
    assert record.cells == {
        "text": "One.\n\nTwo.",
        "id": "uk/2021/mar/04/dockers",
        "title": "Dockers strike",
        "date": DAY,
        "source": "The Guardian",
        "url": "https://example.org/a",
        "section": "UK news",
        "byline": "Ann Reed",
    }


@pytest.mark.parametrize(
    ("change", "text", "cut_short"),
    [
        ({}, "", False),
        ({"fields": {"bodyText": "One."}}, "One.", False),
        ({"fields": {"trailText": "<b>In brief</b>"}}, "In brief", True),
        ({"blocks": {"body": [{"bodyHtml": "One."}, {"bodyHtml": "Two."}]}}, "One.\n\nTwo.", False),
    ],
)
def test_guardian_gives_the_best_text_that_it_has(change, text, cut_short):
    (record,) = read(GUARDIAN | change)
    assert (record.cells["text"], record.cut_short) == (text, cut_short)


def test_named_columns_are_honoured():
    assert read(NEWSAPI, text_column="description")[0].cells == NEWSAPI
    (record,) = read(GUARDIAN | {"fields": FIELDS}, text_column="bodyText")
    assert record.cells["bodyText"] == "One. Two."
    assert read(NEWSAPI, date_column="publishedAt")[0].cells["publishedAt"].startswith("2021")
