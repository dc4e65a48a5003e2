import pytest
from web_samples import nitf, read, rss

from underway.read.record import UnusableFile
from underway.read.web.feed import read_feed
from underway.read.web.nitf import read_nitf
from underway.read.web.xml import root_name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('\n<?xml version="1.0"?><!-- <feed> --><!DOCTYPE x SYSTEM "x.dtd"><rdf:RDF\n>', "rdf"),
        ("<!doctype html><HTML>", "html"),
        ("<nitf/>", "nitf"),
        ("text,<b>title</b>", None),
        ("", None),
    ],
)
def test_root_name(tmp_path, text, name, encoding):
    (tmp_path / "file").write_text(text, encoding)
    assert root_name(tmp_path / "file") == name


@pytest.mark.parametrize(("reader", "sample"), [(read_nitf, nitf), (read_feed, rss)])
def test_entities_are_refused_and_no_dtd_is_read(tmp_path, reader, sample):
    dtd = tmp_path / "own.dtd"
    dtd.write_text('<!ENTITY own "leaked">')
    body = sample().replace("Port Selwyn", "&own;")
    for entity in ('"&b;&b;"', f'SYSTEM "{dtd.as_uri()}"'):
        with pytest.raises(UnusableFile, match="entities"):
            read(reader, tmp_path, f"<!DOCTYPE x [<!ENTITY own {entity}>]>{body}")
    [record] = read(reader, tmp_path, f'<!DOCTYPE x SYSTEM "{dtd.as_uri()}">{body}')
    assert record.cells["title"] == "Dockers strike at &own;"


@pytest.mark.parametrize(
    ("declared", "saved", "word"),
    [
        ("UTF-8", "utf-16", "café"),
        ("UTF-8", "utf-8-sig", "café"),
        ("UTF-8", "cp1252", "café"),
        ("ISO-8859-1", "cp1252", "“café”"),
        ("ISO-8859-1", "utf-8", "café"),
        ("windows-1251", "cp1251", "кафе"),
    ],
)
def test_encodings(tmp_path, declared, saved, word):
    text = f'<?xml version="1.0" encoding="{declared}"?>\r\n{nitf(f"<p>The {word} shut.</p>")}'
    [record] = read(read_nitf, tmp_path, text.encode(saved))
    assert record.cells["text"] == f"The {word} shut."


def test_the_encoding_option_overrides_the_declaration(tmp_path):
    text = f'<?xml version="1.0" encoding="ISO-8859-1"?>{nitf("<p>кафе</p>")}'
    [record] = read(read_nitf, tmp_path, text.encode("koi8-r"), encoding="koi8-r")
    assert record.cells["text"] == "кафе"
