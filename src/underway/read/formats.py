"""Choose a file's reader by its content, and by its name where content can't tell.

Readers are imported when chosen, since some of their libraries are slow to load.
"""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Literal, NamedTuple

from underway.read.archives import office_parts
from underway.read.delimited import is_table, read_delimited
from underway.read.json_values import read_json
from underway.read.lines import read_head
from underway.read.plain_text import read_plain_text
from underway.read.record import Broken, Deferred, ReadOptions, Record, UnusableFile
from underway.read.vendors.exports import find_export

Records = Iterator[Record | Broken | Deferred]

PIPE = PurePosixPath("-")  # it has no name, and is a table unless it shows otherwise
_UNKNOWN = "not a kind of file that underway reads"
_OTHER_DOCUMENT = "not a Nexis or Factiva export. If it is one article, save it as .txt"
_OLE = b"\xd0\xcf\x11\xe0"
_PARQUET, _WARC = re.compile(rb"PAR1[^ -~]"), re.compile(rb"\s*WARC/\d")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_MARKUP = re.compile(
    r"\s*<(?:\?xml|!--|!doctype|(?:\w+:)?(?:html|head|body|meta|div|rss|feed|rdf|nitf)\b)", re.I
)


class Content(NamedTuple):
    records: Records
    has_own_columns: bool  # which the user's options name


def read_content(name: PurePosixPath, path: Path, options: ReadOptions) -> Content:
    """`name` is what the file was called, as `path` may be a copy."""
    with path.open("rb") as file:
        magic = file.read(16)
    return _binary(magic, name, path, options) or _textual(name, path, options)


def _binary(magic: bytes, name: PurePosixPath, path: Path, options: ReadOptions) -> Content | None:
    if magic.startswith(b"%PDF-"):
        raise UnusableFile(f"PDF is {_UNKNOWN}. Download the articles as DOCX, RTF or HTML")
    if _PARQUET.match(magic):
        from underway.read.parquet import read_parquet

        return Content(read_parquet(path, options), True)
    if _WARC.match(magic):
        from underway.read.web.warc import read_warc

        return Content(read_warc(path, options), False)
    if magic.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{\\rtf"):
        return _export(path, "rtf", options)
    if not magic.startswith((b"PK\3\4", _OLE)):
        return None
    if any(part.startswith("word/") for part in office_parts(path)):
        return _export(path, "docx", options)
    if magic.startswith(_OLE) and name.suffix.lower() in (".doc", ".docx"):
        raise UnusableFile("it is an old or locked Word file. Save it as DOCX, with no password")
    from underway.read.spreadsheet import read_spreadsheet

    return Content(read_spreadsheet(path, options), True)


def _export(path: Path, container: Literal["rtf", "docx"], options: ReadOptions) -> Content:
    if (records := find_export(path, container, options)) is None:
        raise UnusableFile(_OTHER_DOCUMENT)
    return Content(records, False)


def _textual(name: PurePosixPath, path: Path, options: ReadOptions) -> Content:
    head, suffix = read_head(path, options), name.suffix.lower()
    if not head.strip():
        return Content(iter(()), False)
    if _JSON.match(head):
        return Content(read_json(path, options), True)
    if _MARKUP.match(head) or suffix in (".html", ".htm", ".xhtml", ".xml", ".rss", ".atom"):
        return Content(_markup(path, suffix, options), False)
    if suffix in (".json", ".jsonl", ".ndjson"):
        return Content(read_json(path, options), True)
    if suffix in (".csv", ".tsv") or (options.required == "date" and "\0" not in head):
        return Content(read_delimited(path, options), True)
    if (records := find_export(path, "text", options)) is not None:
        return Content(records, False)
    if name == PIPE or is_table(head, options):
        return Content(read_delimited(path, options), True)
    if suffix in (".txt", ".text"):
        return Content(read_plain_text(path, options, name.stem), False)
    raise UnusableFile(f"{_UNKNOWN}. If it is a table or one article, name it .csv or .txt")


def _markup(path: Path, suffix: str, options: ReadOptions) -> Records:
    from underway.read.web.xml import root_name

    root = root_name(path)
    if root in ("rss", "feed", "rdf"):
        from underway.read.web.feed import read_feed

        return read_feed(path, options)
    is_page = root in (None, "html", "head", "body", "meta", "div") or suffix in (".html", ".htm")
    if (records := find_export(path, "html" if is_page else "xml", options)) is not None:
        return records
    if is_page:
        from underway.read.web.page import read_page

        return read_page(path, options)
    from underway.read.web.nitf import read_nitf

    return read_nitf(path, options)
