"""Each format reaches its reader, whatever the file is called and however it is packed."""

import gzip
import io
import json
import socket
from pathlib import Path

import openpyxl
import polars as pl
import pytest
import vendor_samples as vendor
import web_samples as web
from polars.testing import assert_frame_equal
from reading import outline, read, refusal

import underway

ROWS = [{"id": f"a{n}", "text": text} for n, text in enumerate(vendor.TEXTS)]


def saved(write):
    write(content := io.BytesIO())
    return content.getvalue()


def workbook():
    book = openpyxl.Workbook()
    for row in (["id", "text"], *(list(row.values()) for row in ROWS)):
        book.active.append(row)
    return saved(book.save)


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


TWO = {
    "csv": pl.DataFrame(ROWS).write_csv(),
    "unicode text": pl.DataFrame(ROWS).write_csv(separator="\t").encode("utf-16"),
    "json": json.dumps(ROWS, indent=2),
    "json lines": pl.DataFrame(ROWS).write_ndjson(),
    "parquet": saved(pl.DataFrame(ROWS).write_parquet),
    "xlsx": workbook(),
    **{name: content for name, (_, content) in vendor.exports().items()},
}
ONE = {
    "page": web.page(),
    "warc": web.warc_record(web.response()),
    "rss": web.rss(web.item(inside=f"<description><![CDATA[{web.BODY}]]></description>")),
    "nitf": web.nitf(),
}
FILES = {name: as_bytes(content) for name, content in (TWO | ONE).items()}


@pytest.mark.parametrize("file", ["download", "a.txt", "a.txt.gz"])
@pytest.mark.parametrize("name", FILES)
def test_content_chooses_the_reader(tmp_path, monkeypatch, name, file):
    monkeypatch.setattr(socket, "socket", None)
    content = gzip.compress(FILES[name]) if file.endswith(".gz") else FILES[name]
    texts = [" ".join(text.split()) for text in outline(read(tmp_path / file, content))]
    assert texts == [" ".join(t.split()) for t in (vendor.TEXTS if name in TWO else [web.TEXT])]


@pytest.mark.parametrize(
    "text",
    [
        "[Updated] Nurses marched.",
        "<ABC> said that its staff struck.",
        "Text, content and body were all that the leaflet had.\nNurses marched, and sang.",
        "BZh is a union. End of Document was its slogan.",
        "WARC/AP report: nurses marched.",
        "PAR1 members marched.",
    ],
)
def test_prose_is_not_taken_for_another_format(tmp_path, text):
    assert outline(read(tmp_path / "a.txt", text)) == [text]


def test_column_options_leave_formats_with_fixed_fields_alone(tmp_path):
    (tmp_path / "a.csv").write_text("words\none\n")
    (tmp_path / "b.xml").write_bytes(FILES["nitf"])
    assert outline(read(tmp_path, text_column="words")) == ["one", web.TEXT]


def test_a_document_that_is_no_export_is_not_taken_for_one_article(tmp_path):
    assert "not a Nexis" in refusal(tmp_path / "a.docx", vendor.as_docx(["One.", "Two."]))


def test_the_parts_of_a_saved_page_are_not_articles(tmp_path):
    (tmp_path / "Strike_files").mkdir()
    for name in ("Strike.html", "Strike_files/advert.html"):
        (tmp_path / name).write_bytes(FILES["page"])
    article, parts = read(tmp_path)
    assert (article.text, Path(parts.file).name) == (web.TEXT, "Strike_files")


def test_workers_parse_pages_and_keep_a_mixed_folders_order(tmp_path, monkeypatch):
    for name, content in FILES.items():
        (tmp_path / name).write_bytes(content)
    monkeypatch.setattr("underway.run.pages._SHARD_ENTRIES", 3)
    alone, shared = (underway.extract(tmp_path, workers=n).articles for n in (1, 2))
    assert len(alone) == 2 * len(TWO) + len(ONE)
    assert alone["text"].to_list() == outline(read(tmp_path))
    assert_frame_equal(alone, shared)
