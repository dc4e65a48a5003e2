"""Read word2vec's text and binary forms, and GloVe's, gzipped or not."""

import gzip
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from io import BufferedIOBase, BufferedReader
from itertools import chain
from pathlib import Path

import numpy as np

from underway.errors import InputError
from underway.models.interface import Floats

# A file may hold millions of words, so a vector is parsed only if it is wanted.
Entry = tuple[str, Callable[[], np.ndarray]]

_LONGEST_LINE = 1_000_000
_NUMERALS = b"0123456789+-.eE \t\r\n"


def read_vector_file(path: Path) -> Iterator[Entry]:
    try:
        with BufferedReader(gzip.open(path) if path.suffix == ".gz" else path.open("rb")) as file:
            first = file.readline(_LONGEST_LINE).removeprefix(b"\xef\xbb\xbf")
            cells = first.split()
            lines = iter(partial(file.readline, _LONGEST_LINE), b"")
            if len(cells) != 2 or not all(cell.isdigit() for cell in cells):
                yield from _text(path, enumerate(chain([first], lines), 1), len(cells) - 1)
                return
            count, width = map(int, cells)
            if not 0 < width < _LONGEST_LINE:
                raise InputError(f"{path}, line 1: {width} can't be the width of its vectors.")
            numbers = file.peek().partition(b" ")[2][: 2 * width - 1]
            if numbers.translate(None, _NUMERALS):
                yield from _binary(path, file, count, width)
            else:
                yield from _text(path, enumerate(lines, 2), width)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: can't be read ({error}).") from None


def _text(path: Path, lines: Iterator[tuple[int, bytes]], width: int) -> Iterator[Entry]:
    def parse(number: int, line: bytes) -> Floats:
        try:
            vector = np.array(line.split()[1:][-width:], np.float32)
            if 0 < len(vector) == width and np.isfinite(vector).all():
                return vector
        except ValueError:
            pass
        problem = (
            "expected a word and its vector, as in an unzipped word2vec or GloVe file in UTF-8"
        )
        raise InputError(f"{path}, line {number}: {problem}.")

    for number, line in lines:
        if cells := line.split(maxsplit=1):
            yield cells[0].decode(errors="replace"), partial(parse, number, line)


def _binary(path: Path, file: BufferedIOBase, count: int, width: int) -> Iterator[Entry]:
    for number in range(1, count + 1):
        word = b""
        while (byte := file.read(1)) not in (b" ", b""):
            word += byte
        numbers = file.read(4 * width)
        if len(numbers) < 4 * width:
            raise InputError(f"{path}: it ends at word {number:,} of {count:,}. Copy it again.")
        yield word.strip().decode(errors="replace"), partial(np.frombuffer, numbers, "<f4")
