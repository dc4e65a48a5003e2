"""The paragraphs of an RTF file.

Only striprtf's tables are used. Its converter writes link addresses into the text, is slow on
pictures, and drops the centring and table cells that the layouts need.
"""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from striprtf.striprtf import charset_map, destinations, specialchars

from underway.read.limits import NESTED_VALUES, check_size
from underway.read.record import ReadOptions, UnusableFile
from underway.read.vendors.containers.line import Line, LineBuilder

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|\\'(?P<hex>[0-9a-fA-F]{2})"
    rb"|\\(?P<symbol>\r\n|.)|(?P<brace>[{}])|(?P<text>[^\\{}]{1,65536})",
    re.DOTALL,
)
_CHARACTERS = specialchars | {"cell": "\t", "nestcell": "\t", "_": "-"}
_LINE_ENDS = frozenset(("par", "row", "nestrow", "sect", "page", "\n", "\r", "\r\n"))
_ALIGNMENTS = frozenset(("pard", "qc", "ql", "qr", "qj"))
_LINK = re.compile(rb'HYPERLINK\s+"([^"]+)"')


class _Group(NamedTuple):
    hidden: bool = False
    font: int = -1
    fallback_length: int = 1  # how many characters follow each \u, for old readers
    centred: bool = False


def rtf_lines(path: Path, options: ReadOptions) -> Iterator[Line]:
    check_size(path)
    data, reader, position = path.read_bytes(), _Reader(options.encoding), 0
    while token := _TOKEN.match(data, position):
        position = token.end()
        if token["word"] == b"bin":
            position += max(0, int(token["number"] or 0))
        elif reader.read(token):
            yield from reader.builder.take()
    reader.end_line()
    yield from reader.builder.take()
    if reader.outer:
        raise UnusableFile("the RTF file is cut off. Download it again")


class _Reader:
    def __init__(self, encoding: str | None) -> None:
        self.builder = LineBuilder()
        self.outer: list[_Group] = []
        self._group = _Group(hidden=True)
        self._chosen_encoding, self._code_page = encoding, "cp1252"
        self._font_encodings: dict[int, str] = {}
        self._bytes, self._units = bytearray(), bytearray()  # one character may span tokens
        self._to_skip = 0

    def read(self, token: re.Match[bytes]) -> bool:
        """Whether the token ended a line."""
        if token["text"] or token["hex"]:
            self._text(token)
        elif token["brace"]:
            self._brace(token["brace"])
        else:
            name = (token["word"] or token["symbol"]).decode("latin-1")
            if name in _LINE_ENDS and not self._group.hidden:
                self.end_line()
                return True
            self._control(name, int(token["number"] or 0))
        return False

    def end_line(self) -> None:
        self._decode()
        self._to_skip, self.builder.centred = 0, self._group.centred
        self.builder.end_line()

    def _text(self, token: re.Match[bytes]) -> None:
        if self._group.hidden:
            if b"HYPERLINK" in token[0] and (found := _LINK.search(token[0])):
                self.builder.link = found[1].decode("latin-1")
            return
        run = (
            token[0].translate(None, b"\r\n\0") if token["text"] else bytes([int(token["hex"], 16)])
        )
        run, self._to_skip = run[self._to_skip :], max(0, self._to_skip - len(run))
        if (run and self._units) or len(self._bytes) > 10_000_000:
            self._decode()
        self._bytes += run

    def _brace(self, brace: bytes) -> None:
        self._decode()
        self._to_skip = 0
        if brace == b"{":
            self.outer.append(self._group)
            if len(self.outer) > NESTED_VALUES:
                raise UnusableFile(f"its RTF is nested over {NESTED_VALUES} levels deep")
        elif self.outer:
            self._group = self.outer.pop()

    def _control(self, name: str, number: int) -> None:
        group = self._group
        if name == "rtf":
            self.end_line()
            self._group = _Group()
        elif name == "*" or name in destinations or name == "nonshppict":
            self._decode()
            self._group = group._replace(hidden=True)
        elif name == "ansicpg":
            self._code_page = "utf-8" if number == 65001 else f"cp{number or 1252}"
        elif name == "fcharset" and number > 2:
            self._font_encodings[group.font] = charset_map.get(number, self._code_page)
        elif name in ("f", "plain"):
            self._decode()
            self._group = group._replace(font=number if name == "f" else -1)
        elif name == "uc":
            self._group = group._replace(fallback_length=max(0, number))
        elif name in _ALIGNMENTS:
            self._group = group._replace(centred=name == "qc")
        elif group.hidden:
            pass
        elif name == "u":
            if self._bytes:
                self._decode()
            self._units += chr(number % 0x10000 if number < 0 else min(number, 0x10FFFF)).encode(
                "utf-16-le", "surrogatepass"
            )
            self._to_skip = group.fallback_length
        elif name in _CHARACTERS and self._to_skip and len(name) == 1:
            self._to_skip -= 1
        elif name in _CHARACTERS:
            self._decode()
            self._to_skip = 0
            self.builder.add(_CHARACTERS[name])

    def _decode(self) -> None:
        if self._units:
            self.builder.add(self._units.decode("utf-16-le", "replace"))
            self._units.clear()
        if self._bytes:
            declared = self._font_encodings.get(self._group.font, self._code_page)
            encoding = "ascii" if self._bytes.isascii() else self._chosen_encoding or declared
            try:
                self.builder.add(codecs.decode(self._bytes, encoding, "surrogateescape"))
            except (LookupError, UnicodeError):  # the layout then lists the article as undecodable
                self.builder.add(self._bytes.decode("ascii", "surrogateescape"))
            self._bytes.clear()
