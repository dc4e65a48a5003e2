"""WARC crawls, and the WET files of their plain text."""

import io
import re
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO

import brotli
from warcio.bufferedreaders import ChunkedDataReader

from underway.read.encoding import encoding_of
from underway.read.limits import MB, PAGE_BYTES
from underway.read.lines import UNDECODABLE
from underway.read.record import Broken, Deferred, ReadOptions, Record, UnusableFile
from underway.read.web.cells import article_cells
from underway.read.web.markup import paragraphs
from underway.read.web.page import parse_page
from underway.read.web.warc_records import HEAD_BYTES, Block, parse_headers, read_at, read_blocks

_DAMAGED = "a damaged WARC record"
_TOO_LARGE = f"the page is over {PAGE_BYTES // MB} MB"
_HTML = re.compile(rb"<(?:!doctype html|html|body)\b", re.IGNORECASE)


def read_warc(path: Path, options: ReadOptions) -> Iterator[Record | Broken | Deferred]:
    position = 1
    with path.open("rb") as file:
        for block in read_blocks(file):
            item = block and _item(file, block, position, options)
            if item is None and (block is None or block.short):
                item = Broken(position, _DAMAGED)
            if item is not None:
                yield item
                position += 1
    if position == 1:
        raise UnusableFile("it holds no web pages")


def _item(
    file: BinaryIO, block: Block, position: int, options: ReadOptions
) -> Record | Broken | Deferred | None:
    header = block.headers.get_header
    kind, content_type = header("WARC-Type").lower(), header("Content-Type", "")
    fields = {
        "id": header("WARC-Record-ID", "").strip("<>"),
        "url": header("WARC-Target-URI", "").strip("<>"),
        "crawled": header("WARC-Date", ""),
    }
    if kind == "conversion" and content_type.startswith("text/plain"):
        return _plain_text(file, block, position, options, fields)
    if kind not in ("response", "resource", "conversion"):
        return None
    head = read_at(file, block.start, min(block.length, HEAD_BYTES))
    status, codings, used = "200", "", 0
    if head.startswith(b"HTTP/"):
        http, used = parse_headers(head)
        status, content_type = http.get_statuscode(), http.get_header("Content-Type", "")
        codings = f"{http.get_header('Content-Encoding')} {http.get_header('Transfer-Encoding')}"
    elif content_type.startswith("application/http") and fields["url"].startswith("http"):
        return Broken(position, _DAMAGED)
    if not ("html" in content_type.lower() if content_type else _HTML.search(head, used)):
        return None
    if not status.startswith("2"):
        return Broken(
            position, f"the page is {'a redirect' if status[:1] == '3' else 'an error page'}"
        )
    if block.length - used > PAGE_BYTES:
        return Broken(position, _TOO_LARGE)
    body = read_at(file, block.start + used, block.length - used)
    parse = partial(_parse, body, codings.lower(), content_type, position, options, fields)
    return Deferred(len(body), parse)


def _plain_text(
    file: BinaryIO, block: Block, position: int, options: ReadOptions, fields: dict[str, str]
) -> Record | Broken:
    if block.length > PAGE_BYTES:
        return Broken(position, _TOO_LARGE)
    try:
        text = read_at(file, block.start, block.length).decode(options.encoding or "utf-8")
    except UnicodeError:
        return Broken(position, f"the page {UNDECODABLE}")
    cells = article_cells(paragraphs(text.splitlines()), None, options, **fields)
    return Record(position, cells, block.short or "WARC-Truncated" in block.headers)


def _parse(
    body: bytes,
    codings: str,
    content_type: str,
    position: int,
    options: ReadOptions,
    fields: dict[str, str],
) -> Record | Broken:
    try:
        body = _unpack(body, codings)
    except (zlib.error, brotli.error):
        return Broken(position, "the page's compression is damaged or unknown")
    if len(body) > PAGE_BYTES:
        return Broken(position, _TOO_LARGE)
    encoding = encoding_of(io.BytesIO(body), options.encoding, content_type)
    try:
        html = body.decode(encoding, "surrogateescape")
    except UnicodeError:
        return Broken(position, f"the page {UNDECODABLE}")
    return parse_page(html, position, options, **fields)


def _unpack(body: bytes, codings: str) -> bytes:
    """Stops just past PAGE_BYTES."""
    if "chunked" in codings:
        body = ChunkedDataReader(io.BytesIO(body)).read()
    # Some crawlers unpack the page and keep the header.
    if not re.search("gzip|deflate|br|zstd|compress", codings) or _HTML.search(body, 0, 200):
        return body
    if "br" in codings:
        return bytes(brotli.Decompressor().process(body, output_buffer_limit=PAGE_BYTES + 1))
    has_header = "gzip" in codings or body.startswith(b"x")  # "deflate" is often sent without
    return zlib.decompressobj(47 if has_header else -15).decompress(body, PAGE_BYTES + 1)
