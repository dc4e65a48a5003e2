import gzip
import zlib
from datetime import date

import brotli
import pytest
from hypothesis import given
from web_samples import (
    PARAGRAPHS,
    TEXT,
    assert_reads_or_refuses,
    damaged,
    page,
    read,
    response,
    warc_record,
)

from underway.read.limits import PAGE_BYTES
from underway.read.record import Broken, UnusableFile
from underway.read.web.warc import read_warc

GOOD = warc_record(response())
PACKERS = [
    ("gzip", gzip.compress),
    ("deflate", zlib.compress),
    ("deflate", lambda data: zlib.compress(data, wbits=-15)),
    ("br", lambda data: brotli.compress(data, quality=1)),
]


def chunked(data):
    chunks = [data[start : start + 100] for start in range(0, len(data), 100)]
    return b"".join(b"%x\r\n%s\r\n" % (len(chunk), chunk) for chunk in [*chunks, b""])


def outcomes(folder, *records, **options):
    found = read(read_warc, folder, b"".join(records), **options)
    assert [one.position for one in found] == list(range(1, len(found) + 1))
    return [one.reason if isinstance(one, Broken) else one.cells["text"] for one in found]


def test_the_crawl_date_is_not_the_date(tmp_path):
    dated, undated = read(read_warc, tmp_path, GOOD + warc_record(response(page("").encode())))
    assert dated.cells["date"] == date(2021, 3, 4)
    assert "date" not in undated.cells
    assert undated.cells["crawled"] == "2024-06-09T10:00:00Z"
    assert undated.cells["url"] == "http://post.example/strike"


def test_which_records_are_articles(tmp_path):
    assert outcomes(
        tmp_path,
        warc_record(b"software: x", "warcinfo", "application/warc-fields"),
        warc_record(b"GET / HTTP/1.1\r\n\r\n", "request"),
        warc_record(response(b"GIF89a" + GOOD, content_type="image/gif")),
        warc_record(response(b""), "revisit"),
        warc_record(b"a log", "resource", "text/plain"),
        warc_record(response(status="404 Not Found")),
        warc_record(response(b"", status="301 Moved")),
        warc_record(response(b"")),
        warc_record(page().encode(), "resource", "text/html"),
        warc_record("\n".join(PARAGRAPHS).encode(), "conversion", "text/plain"),
    ) == [
        "the page is an error page",
        "the page is a redirect",
        "the page has no article",
        TEXT,
        TEXT,
    ]


def test_a_crawl_without_pages_is_refused(tmp_path):
    with pytest.raises(UnusableFile, match="no web pages"):
        outcomes(tmp_path, warc_record(b"GET / HTTP/1.1\r\n\r\n", "request"))


@pytest.mark.parametrize(("coding", "pack"), PACKERS)
def test_compression(tmp_path, coding, pack):
    header, html = f"Content-Encoding: {coding}", page().encode()
    assert outcomes(
        tmp_path,
        warc_record(response(chunked(pack(html)), header, "Transfer-Encoding: Chunked")),
        warc_record(response(html, header)),
        warc_record(response(pack(b" " * 2 * PAGE_BYTES), header)),
        warc_record(response(b"\xff" * 50, header)),
    ) == [TEXT, TEXT, "the page is over 20 MB", "the page's compression is damaged or unknown"]


def test_each_page_has_its_own_encoding(tmp_path):
    html, text = page().replace("café", "кафе"), TEXT.replace("café", "кафе")
    records = [
        warc_record(response(html.encode("koi8-r"), content_type="text/html; charset=KOI8-R")),
        warc_record(response(html.encode())),
        warc_record(response(page().encode().replace(b"Home", b"H\xffme"))),
        warc_record(response(html.encode("cp1251"))),
    ]
    *readable, reason = outcomes(tmp_path, *records)
    assert readable == [text, text, TEXT]
    assert "--encoding" in reason
    assert outcomes(tmp_path, *records[:2], records[3], encoding="cp1251") == [text] * 3


@pytest.mark.parametrize(
    ("record", "outcome"),
    [
        (warc_record(response(), length=99_999).replace(b"\r\n", b"\n"), TEXT),
        (warc_record(response(), length=len(response()) + 100), TEXT),
        (warc_record(response(), length=200), TEXT),
        (warc_record(response(), length="many"), TEXT),
        (GOOD[:15], "a damaged WARC record"),
        (GOOD[:40], "a damaged WARC record"),
        (GOOD[20:], "a damaged WARC record"),
    ],
    ids=range(7),
)
def test_damage_costs_only_its_record(tmp_path, capfd, record, outcome):
    assert outcomes(tmp_path, GOOD, record, GOOD) == [TEXT, outcome, TEXT]
    assert capfd.readouterr() == ("", "")


def test_half_a_page_is_cut_short(tmp_path):
    whole, half = read(read_warc, tmp_path, GOOD + GOOD.partition(b"main gate")[0])
    assert (whole.cut_short, half.cut_short) == (False, True)


PACKED = response(
    chunked(zlib.compress(page().encode())),
    "Content-Encoding: deflate",
    "Transfer-Encoding: chunked",
)


@given(data=damaged(GOOD + warc_record(PACKED) + warc_record(b"Words", "conversion", "text/plain")))
def test_any_bytes(tmp_path_factory, data):
    assert_reads_or_refuses(read_warc, tmp_path_factory.getbasetemp(), data)
