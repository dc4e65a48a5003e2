"""The same articles in each kind of input, and the bare library that reads each."""

import csv
import gzip
import html
import io
import json
import zipfile
from collections.abc import Callable
from itertools import chain, pairwise
from typing import NamedTuple
from unittest import mock

import feedparser
import openpyxl
import polars as pl
import pyarrow.parquet
import trafilatura
import vendor_samples as vendors
import web_samples as web
from lxml import etree
from reading import workbook
from striprtf.striprtf import rtf_to_text
from warcio import ArchiveIterator


class Kind(NamedTuple):
    suffix: str
    write: Callable  # articles -> the bytes of one file, or a list of files' bytes
    library: str
    read: Callable  # one file's path -> anything
    slow: bool = False


def save(kind, articles, folder):
    content = kind.write(articles)
    for number, file in enumerate(content if isinstance(content, list) else [content]):
        (folder / f"{number}.{kind.suffix}").write_bytes(file)
    return folder


def _csv(articles):
    return pl.DataFrame(articles).write_csv().encode()


def _json_lines(articles):
    return pl.DataFrame(articles).write_ndjson().encode()


def _parquet(articles):
    pl.DataFrame(articles).write_parquet(file := io.BytesIO())
    return file.getvalue()


def _xlsx(articles):
    return workbook(news=[list(articles[0]), *(list(article.values()) for article in articles)])


def _texts(articles):
    return [article["text"].encode() for article in articles]


def _zip(articles):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for number, text in enumerate(_texts(articles)):
            archive.writestr(f"{number}.txt", text)
    return file.getvalue()


def _export(layout, container):
    """The tests' layouts date each article a day later, so a month of them is joined at a time."""

    def month(articles):
        titles, bodies = [a["title"] for a in articles], [a["text"].split("\n\n") for a in articles]
        with mock.patch.multiple(vendors, TITLES=titles, BODIES=bodies):
            return layout()

    return lambda articles: container(
        list(chain(*(month(articles[at : at + 28]) for at in range(0, len(articles), 28))))
    )


def _factiva_tagged():
    """Only the first of an article's later paragraphs has their tag."""
    return [
        line.removeprefix("TD\t") if above.startswith("TD\t") else line
        for above, line in pairwise(["", *vendors.factiva_tagged()])
    ]


def _markup(article):
    """Its title and its paragraphs."""
    body = "".join(f"<p>{html.escape(text)}</p>\n" for text in article["text"].split("\n\n"))
    return html.escape(article["title"]), body


def _pages(articles):
    return [web.page(body=body, title=title).encode() for title, body in map(_markup, articles)]


def _warc(articles):
    return b"".join(web.warc_record(web.response(page)) for page in _pages(articles))


def _rss(articles):
    items = (
        web.item(title, inside=f"<description><![CDATA[{body}]]></description>")
        for title, body in map(_markup, articles)
    )
    return web.rss(*items).encode()


def _nitf(articles):
    return [web.nitf(body, title).encode() for title, body in map(_markup, articles)]


def _read_csv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _read_lines(path, opener=open):
    with opener(path, "rt", encoding="utf-8") as file:
        return list(map(json.loads, file))


def _read_xlsx(path):
    return list(openpyxl.load_workbook(path, read_only=True).active.values)


def _read_zip(path):
    with zipfile.ZipFile(path) as archive:
        return [archive.read(name).decode() for name in archive.namelist()]


def _read_docx(path):
    with zipfile.ZipFile(path) as archive:
        return list(etree.fromstring(archive.read("word/document.xml")).itertext())


def _read_text(path):
    return [line.split() for line in path.read_text("utf-8").splitlines()]


def _read_page(page):
    return trafilatura.bare_extraction(page, with_metadata=True, include_comments=False)


def _read_warc(path):
    with path.open("rb") as file:
        return [_read_page(record.content_stream().read()) for record in ArchiveIterator(file)]


KINDS = {
    "JSON Lines": Kind("jsonl", _json_lines, "`json`", _read_lines),
    "CSV": Kind("csv", _csv, "`csv`", _read_csv),
    "JSON": Kind(
        "json",
        lambda articles: json.dumps({"articles": articles}, indent=1).encode(),
        "`json`",
        lambda path: json.loads(path.read_bytes()),
    ),
    "Parquet": Kind(
        "parquet", _parquet, "PyArrow", lambda path: pyarrow.parquet.read_table(path).to_pylist()
    ),
    "XLSX": Kind("xlsx", _xlsx, "openpyxl", _read_xlsx),
    "Gzipped JSON Lines": Kind(
        "jsonl.gz",
        lambda articles: gzip.compress(_json_lines(articles), 6),
        "`gzip`, `json`",
        lambda path: _read_lines(path, gzip.open),
    ),
    "Text files": Kind("txt", _texts, "`read_text`", lambda path: path.read_text("utf-8")),
    "Zipped text files": Kind("zip", _zip, "`zipfile`", _read_zip),
    "Nexis Uni DOCX": Kind(
        "docx",
        _export(lambda: vendors.nexis_uni(cover=False), vendors.as_docx),
        "`zipfile`, lxml",
        _read_docx,
    ),
    "Classic Nexis text": Kind(
        "txt", _export(vendors.nexis_classic, vendors.as_wrapped_text), "`str.split`", _read_text
    ),
    "Factiva RTF": Kind(
        "rtf",
        _export(vendors.factiva_plain, vendors.as_rtf),
        "striprtf",
        lambda path: rtf_to_text(path.read_text()),
        slow=True,
    ),
    "Factiva HTML": Kind(
        "html",
        _export(_factiva_tagged, vendors.as_html),
        "lxml",
        lambda path: list(etree.HTML(path.read_bytes()).itertext()),
    ),
    "ProQuest text": Kind(
        "txt", _export(vendors.proquest, vendors.as_text), "`str.split`", _read_text
    ),
    "HTML pages": Kind(
        "html", _pages, "trafilatura", lambda path: _read_page(path.read_bytes()), slow=True
    ),
    "WARC": Kind("warc", _warc, "warcio, trafilatura", _read_warc, slow=True),
    "RSS": Kind(
        "rss", _rss, "feedparser", lambda path: feedparser.parse(path.read_bytes()), slow=True
    ),
    "NITF files": Kind(
        "xml", _nitf, "lxml", lambda path: list(etree.fromstring(path.read_bytes()).itertext())
    ),
}
