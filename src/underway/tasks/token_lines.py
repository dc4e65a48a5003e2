"""The CASE extraction format: a token and its tag on each line, and a blank line after a sample."""

import re
from pathlib import Path
from typing import NamedTuple

from underway.errors import InputError
from underway.memory import without_collection
from underway.read.lines import read_lines
from underway.read.record import ReadOptions
from underway.tasks.files import reading

MARKERS = ("SAMPLE_START", "[SEP]")
_TAG = re.compile(r"O|[BI]-\S+")


class Token(NamedTuple):
    line: int
    text: str
    tag: str


@without_collection()
def read_samples(path: Path, *, tagged: bool) -> list[list[Token]]:
    samples: list[list[Token]] = [[]]
    with reading(path):
        for number, line in enumerate(read_lines(path, ReadOptions()), 1):
            if not line.strip(" \t\r\n"):
                samples.append([])
                continue
            text, _, tag = line.rstrip(" \t\r\n").partition("\t")
            if tagged and not _TAG.fullmatch(tag):
                raise InputError(f"{path}, line {number}: expected a token, a tab and a BIO tag.")
            if " " in text.strip() and text.startswith("{"):
                raise InputError(f"{path}, line {number}: expected one token a line, not JSON.")
            samples[-1].append(Token(number, text, tag))
    if not any(samples):
        raise InputError(f"{path}: it is empty.")
    return list(filter(None, samples))
