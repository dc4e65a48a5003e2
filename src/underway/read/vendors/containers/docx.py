"""The paragraphs of a Word file, without its page headers and footers."""

import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from lxml import etree

from underway.read.limits import DOCUMENT_BYTES, MB, most_expanded
from underway.read.record import UnusableFile
from underway.read.vendors.containers.line import Line, LineBuilder

_DOCUMENT = re.compile(r"/?word[/\\]document\d*\.xml", re.IGNORECASE)
_RELATIONS = re.compile(r"/?word[/\\]_rels[/\\]document\d*\.xml\.rels", re.IGNORECASE)
_CHARACTERS = {"br": "\n", "cr": "\n", "tab": "\t", "noBreakHyphen": "-"}
_NOT_TEXT = frozenset(("drawing", "pict", "Fallback", "del", "moveFrom", "tabs", "tblPr", "trPr"))
_FIELD_LINK = re.compile(r'HYPERLINK\s+"([^"]+)"')
# zipfile raises the last three for passwords, unknown compression and bad offsets.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    etree.LxmlError,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
)


def docx_lines(path: Path) -> Iterator[Line]:
    links, builder = _Links(), LineBuilder()
    try:
        with zipfile.ZipFile(path) as archive:
            for _ in _parse(archive, _RELATIONS, links):
                pass
            for _ in _parse(archive, _DOCUMENT, _Paragraphs(builder, links.targets)):
                yield from builder.take()
    except _DAMAGE:
        yield from builder.take()
        raise UnusableFile("the Word file is damaged or cut off. Download it again") from None


def _parse(archive: zipfile.ZipFile, name: re.Pattern[str], target: Any) -> Iterator[None]:
    """Feed a part to `target`, pausing after each block. zipfile stops at the declared size."""
    part = next((part for part in archive.infolist() if name.fullmatch(part.filename)), None)
    if part is None:
        return
    if part.file_size > most_expanded(part.compress_size):
        raise UnusableFile(f"it expands past the limit of {DOCUMENT_BYTES // MB} MB. Split it")
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile  # Word writes no others, and they unpack without bounds
    parser = etree.XMLParser(target=target, resolve_entities=False, no_network=True)
    with archive.open(part) as file:
        for block in iter(partial(file.read, 65536), b""):
            parser.feed(block)
            yield
    parser.close()
    yield


class _Part:
    def doctype(self, *declaration: object) -> None:
        raise UnusableFile("its XML declares a DTD, which Word never does")

    def close(self) -> None:
        pass


class _Links(_Part):
    def __init__(self) -> None:
        self.targets: dict[str, str] = {}

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if attributes.get("TargetMode") == "External":
            self.targets[attributes.get("Id", "")] = attributes.get("Target", "").replace(
                "&#38;", "&"
            )


class _Paragraphs(_Part):
    def __init__(self, builder: LineBuilder, links: Mapping[str, str]) -> None:
        self._builder, self._links = builder, links
        self._open = ""
        self._hidden = self._cells = 0
        self._cell_has_text = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name = self._open = _local(tag)
        self._hidden += name in _NOT_TEXT
        if self._hidden:
            return
        if name in _CHARACTERS:
            self._builder.add(_CHARACTERS[name])
        elif name == "p":
            if self._cell_has_text:
                self._builder.end_line()
            self._builder.centred = False
        elif name == "tc":
            self._cells, self._cell_has_text = self._cells + 1, False
        elif name == "jc":
            self._builder.centred = "center" in attributes.values()
        elif name == "hyperlink":
            targets = (self._links.get(value, "") for value in attributes.values())
            self._builder.link = max(targets, default="") or self._builder.link

    def end(self, tag: str) -> None:
        name, self._open = _local(tag), ""
        if self._hidden:
            self._hidden -= name in _NOT_TEXT
        elif name == "tc":
            self._builder.add("\t")
            self._cells, self._cell_has_text = self._cells - 1, False
        elif name == "p" and self._cells:
            self._cell_has_text = True
        elif name in ("p", "tr"):
            self._builder.end_line()

    def data(self, text: str) -> None:
        if self._open == "t" and not self._hidden:
            self._builder.add(text)
        elif self._open == "instrText" and (found := _FIELD_LINK.search(text)):
            self._builder.link = found[1]


def _local(tag: str) -> str:
    return tag.rpartition("}")[2]
