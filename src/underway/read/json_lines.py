"""JSON Lines: one object a line."""

from collections.abc import Iterator
from pathlib import Path

from underway.read.json_stream import DECODER
from underway.read.lines import UNDECODABLE, has_bad_byte, read_lines
from underway.read.record import Broken, ReadOptions, Record, UnusableFile


def read_json_lines(path: Path, options: ReadOptions) -> Iterator[Record | Broken]:
    # Lines stand alone, so a bad byte need cost only its own.
    for number, line in enumerate(read_lines(path, options, strict=False), 1):
        if number == 1 and line.replace(" ", "").strip()[:2] in ("[", "[{"):
            raise UnusableFile("this is a JSON array. Save it as JSON Lines, one object a line")
        if line.strip():
            yield _parse(number, line)


def _parse(number: int, line: str) -> Record | Broken:
    if has_bad_byte(line):
        return Broken(number, f"the line {UNDECODABLE}")
    try:
        cells = DECODER.decode(line.removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        return Broken(number, "not valid JSON")
    return Record(number, cells) if isinstance(cells, dict) else Broken(number, "not a JSON object")
