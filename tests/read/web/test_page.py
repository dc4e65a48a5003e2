import json
from datetime import date

import pytest
from hypothesis import given
from web_samples import (
    BODY,
    PARAGRAPHS,
    PUBLISHED,
    TEXT,
    TITLE,
    assert_reads_or_refuses,
    damaged,
    page,
    read,
)

from underway.read.limits import PAGE_BYTES
from underway.read.record import Broken, Record, UnusableFile
from underway.read.web.page import read_page

MODIFIED = '<meta property="article:modified_time" content="2022-01-01T10:00:00Z">'


def linked(**thing):
    return f'<script type="application/ld+json">{json.dumps({"@graph": [thing]})}</script>'


def test_article(tmp_path):
    head = f"""{MODIFIED}{PUBLISHED}<link rel="canonical" href="https://post.example/strike">
    <meta property="og:title" content="Why the dockers strike at Port Selwyn matters">
    <meta name="author" content="Ann Reed"><meta property="article:section" content="Business">"""
    cells = {
        "text": TEXT,
        "title": TITLE,
        "date": date(2021, 3, 4),
        "source": "The Selwyn Post",
        "url": "https://post.example/strike",
        "section": "Business",
        "byline": "Ann Reed",
    }
    assert read(read_page, tmp_path, page(head)) == [Record(None, cells)]


@pytest.mark.parametrize("count", [1, 2])
def test_a_short_article(tmp_path, count):
    body = "".join(f"<p>{paragraph}</p>" for paragraph in PARAGRAPHS[:count])
    [record] = read(read_page, tmp_path, page(body=body))
    assert record.cells["text"] == "\n\n".join(PARAGRAPHS[:count])


@pytest.mark.parametrize(
    ("head", "under_headline"),
    [
        (linked(**{"@type": "NewsArticle", "datePublished": "2021-03-04T00:30+13:00"}), ""),
        ('<meta name="pubdate" content="0001-01-01"><meta name="DC.date" content="20210304">', ""),
        ('<link rel="canonical" href="https://post.example/2021/mar/04/strike">', ""),
        ("", '<span itemprop="datePublished" content="2021-03-04"></span>'),
        ("", '<p>Updated <time>May 1, 2021</time></p><time datetime="2021-03-04">Thursday</time>'),
        ("", "<div>Published 4 March 2021, updated 1 May 2021</div>"),
        ("", "<p>March 4, 2021</p>"),
    ],
)
def test_publication_date(tmp_path, head, under_headline):
    [record] = read(read_page, tmp_path, page(MODIFIED + head, under_headline))
    assert record.cells["date"] == date(2021, 3, 4)


@pytest.mark.parametrize(
    ("head", "under_headline"),
    [
        (linked(**{"@type": "ImageObject", "datePublished": "2019-01-01"}), ""),
        ("", '<div class="date">Last updated: <time datetime="2022-01-01">Saturday</time></div>'),
        ("", '<aside><time datetime="2022-01-01">Saturday</time></aside>'),
        ("", '<div class="date">03/04/2021</div>'),
        ("", BODY + '<ul><li>Other news <time datetime="2022-01-01">Saturday</time></li></ul>'),
    ],
    ids=range(5),
)
def test_no_date_is_better_than_a_wrong_one(tmp_path, head, under_headline):
    [record] = read(read_page, tmp_path, page(MODIFIED + head, under_headline))
    assert "date" not in record.cells


def test_an_old_page_of_tables_keeps_its_lead(tmp_path):
    lead, *rest = PARAGRAPHS
    html = f"""<html><head><title>{TITLE}</title></head><body><table><tr><td><a href="/">Home</a>
    </td><td><font><b>{lead}</b><p>{"<p>".join(rest)}</font></td></tr></table></body></html>"""
    [record] = read(read_page, tmp_path, html)
    assert record.cells["text"] == TEXT


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_saved_again_by_windows(tmp_path, encoding):
    html = page('<meta charset="utf-8">').replace("\n", "\r\n")
    [record] = read(read_page, tmp_path, html.encode(encoding))
    assert record.cells["text"] == TEXT


def test_undeclared_cyrillic_names_the_option(tmp_path):
    data = page().replace("café", "столовую").encode("cp1251")
    assert "--encoding" in read(read_page, tmp_path, data)[0].reason
    assert "столовую" in read(read_page, tmp_path, data, encoding="cp1251")[0].cells["text"]


def test_half_a_page_is_cut_short(tmp_path):
    [record] = read(read_page, tmp_path, page().partition("main gate")[0])
    assert record.cut_short


@pytest.mark.parametrize(
    ("html", "reason"),
    [
        ("<html><body><a href='/'>Home</a></body></html>", "the page has no article"),
        (page(title="404 Not Found"), "the page is an error page"),
        (page(body="<div>" * 300 + BODY), "the page's tags are nested too deeply"),
        (page(body="<br>" * 100_000), "the page has over 100,000 tags"),
        (page(body="<p" + " a=1" * 2000 + ">"), "a tag has too many attributes"),
    ],
    ids=range(5),
)
def test_not_an_article(tmp_path, html, reason):
    assert read(read_page, tmp_path, html) == [Broken(None, reason)]


def test_too_large(tmp_path):
    with pytest.raises(UnusableFile, match="20 MB"):
        read(read_page, tmp_path, b" " * (PAGE_BYTES + 1))


@given(data=damaged(page().encode()))
def test_any_bytes(tmp_path_factory, data):
    assert_reads_or_refuses(read_page, tmp_path_factory.getbasetemp(), data)


def test_a_brief_is_not_run_together_with_its_page(tmp_path):
    html = """<html><head><title>Nurses strike</title></head><body><header>Subscribe now</header>
    <h1>Nurses strike</h1><p>Nurses went on strike on Monday.</p><p>They want pay.</p>
    </body></html>"""
    [record] = read(read_page, tmp_path, html)
    assert record.cells["text"] == "Nurses went on strike on Monday.\n\nThey want pay."
