"""The encoding that a page or an XML file declares."""

import codecs
import re
from dataclasses import replace
from pathlib import Path

import webencodings

from underway.read.lines import has_bad_byte
from underway.read.record import ReadOptions

_HEAD_BYTES = 100_000
_DECLARATION = re.compile(rb"<(?:meta|\?xml)\s[^<>]{0,300}", re.IGNORECASE)
_LABEL = re.compile(rb"""(?:charset|encoding) ?= ?["']?([\w-]+)""", re.IGNORECASE)


def declared_encoding(data: bytes, content_type: str = "") -> str | None:
    """The codec that the HTTP header or the markup names, unless the bytes belie it."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Scrapers and editors save as UTF-8 and leave the old declaration in place.
    if not data.isascii() and not has_bad_byte(data.decode(errors="surrogateescape")):
        return "utf-8"
    places = [content_type.encode(errors="replace"), *_DECLARATION.findall(data, 0, _HEAD_BYTES)]
    labels = (found[1].decode() for found in map(_LABEL.search, places) if found)
    encoding = next(filter(None, map(webencodings.lookup, labels)), None)
    if not encoding or encoding.name in ("replacement", "x-user-defined"):
        return None
    return "utf-8" if encoding.name.startswith("utf-") else encoding.codec_info.name


def with_declared_encoding(path: Path, options: ReadOptions) -> ReadOptions:
    """Options for lines.py. A claim of UTF-8 is left for it to judge, as Windows breaks those."""
    if options.encoding:
        return options
    with path.open("rb") as file:
        # A whole line, so that no character is cut in two.
        declared = declared_encoding(file.read(10 * _HEAD_BYTES) + file.readline(_HEAD_BYTES))
    return options if declared == "utf-8" else replace(options, encoding=declared)
