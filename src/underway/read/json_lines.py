"""JSON Lines: one object a line."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from underway.read.lines import read_lines
from underway.read.record import Broken, ReadOptions, Record

_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")


def read_json_lines(path: Path, options: ReadOptions) -> Iterator[Record | Broken]:
    # Lines stand alone, so a bad byte need cost only its own.
    for number, line in enumerate(read_lines(path, options, errors="surrogateescape"), 1):
        if not line.isspace():
            yield _parse(number, line, options)


def _parse(number: int, line: str, options: ReadOptions) -> Record | Broken:
    if not line.isascii() and _UNDECODED_BYTE.search(line):
        return Broken(number, f"not {options.codec.upper()} text (see --encoding)")
    try:
        cells = json.loads(line.removeprefix("\ufeff"), strict=False)
    except (ValueError, RecursionError):
        return Broken(number, "not valid JSON")
    return Record(number, cells) if isinstance(cells, dict) else Broken(number, "not a JSON object")
