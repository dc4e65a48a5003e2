"""Tell a Nexis, Factiva or ProQuest download by its content, and read it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Literal

from underway.read.lines import read_lines
from underway.read.record import Broken, ReadOptions, Record, UnusableFile
from underway.read.vendors.containers.line import Line

Container = Literal["text", "html", "rtf", "docx", "xml"]

# Most files are no export, and a look at their bytes tells. Each pattern opens with a literal,
# which is searched for much faster than a choice is.
_CLOSINGS = [
    rb"DOCUMENT(?<=\d DOCUMENT)",
    rb"Do[ck]umento?(?:\s{1,20}|\xc2?\xa0|&nbsp;)[\w-]{0,12}\d",
    rb"Load-Date:",
    rb"End of Document",
]
_HINTS = {
    "text": [
        *_CLOSINGS,
        rb"Body\s*?[\r\n]",
        rb"Length:",
        rb"Job Number:",
        rb"Time Of Request:",
        rb"ProQuest",
        rb"_{20}",
        rb"words(?<=\d words)\s*?[\r\n]",
    ],
    "html": [*_CLOSINGS, rb"<DOCFULL>", rb"article [a-z]{2,4}Article", rb">HD<"],
    "xml": [rb"<(?:\w{1,9}:)?(?:pps[aA]rticle|PPSResponse|accessionNo)"],
}
_HINT_BYTES = {"text": 500_000, "html": 3_000_000, "xml": 4000}  # Factiva opens with a lot of CSS
_HEAD_LINES, _HEAD_CHARACTERS = 10_000, 1_000_000  # room for a table of contents


def find_export(
    path: Path, container: Container, options: ReadOptions
) -> Iterator[Record | Broken] | None:
    """The articles of a vendor's download, or None if the file is not one."""
    if container in _HINTS and not _has_hint(path, container):
        return None
    if container == "xml":
        from underway.read.vendors.factiva_xml import read_factiva_xml

        return read_factiva_xml(path, options)
    from underway.read.vendors.layouts import find_layout

    failures: list[UnusableFile] = []
    lines = _until_failure(path, container, options, failures)
    head = list(_head(lines))
    if read := find_layout(head):
        return _then_fail(read(chain(head, lines)), failures)
    if read := find_layout(list(_head(_parted(head)))):
        return _then_fail(read(_parted(chain(head, lines))), failures)
    return _then_fail(iter(()), failures) if failures else None


def _has_hint(path: Path, container: Container) -> bool:
    try:
        with path.open("rb") as file:
            start = file.read(_HINT_BYTES[container]).replace(b"\0", b"")  # as in UTF-16
    except OSError:
        return False  # the reader that is tried next says why
    return any(re.search(hint, start) for hint in _HINTS[container])


def _lines(path: Path, container: Container, options: ReadOptions) -> Iterator[Line]:
    if container == "html":
        from underway.read.vendors.containers.html import html_lines

        return html_lines(path, options)
    if container == "rtf":
        from underway.read.vendors.containers.rtf import rtf_lines

        return rtf_lines(path, options)
    if container == "docx":
        from underway.read.vendors.containers.docx import docx_lines

        return docx_lines(path)
    # Articles stand alone, so a bad byte need cost only its own.
    return (Line(raw.rstrip("\r\n")) for raw in read_lines(path, options, strict=False))


def _until_failure(
    path: Path, container: Container, options: ReadOptions, failures: list[UnusableFile]
) -> Iterator[Line]:
    """End the lines quietly, so that the layout can still finish the article that it is in."""
    try:
        for line in _lines(path, container, options):
            # Joined files have byte order marks in the middle.
            yield (
                replace(line, raw=line.raw.replace("\ufeff", "")) if "\ufeff" in line.raw else line
            )
    except UnusableFile as failure:
        failures.append(failure)
    except OSError as error:
        failures.append(UnusableFile(f"can't be read ({error.strerror})"))


def _head(lines: Iterator[Line]) -> Iterator[Line]:
    size = 0
    for line in islice(lines, _HEAD_LINES):
        yield line
        size += len(line.raw)
        if size > _HEAD_CHARACTERS:
            return


def _parted(lines: Iterable[Line]) -> Iterator[Line]:
    """For a file that has line breaks in place of paragraphs."""
    return (replace(line, raw=raw) for line in lines for raw in line.raw.split("\n"))


def _then_fail(
    records: Iterator[Record | Broken], failures: list[UnusableFile]
) -> Iterator[Record | Broken]:
    try:
        yield from records
    except UnusableFile:
        if not failures:  # which would be the cause
            raise
    if failures:
        raise failures[0]
