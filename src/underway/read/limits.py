"""How large an input may be. docs/inputs.md states the same figures."""

from pathlib import Path

from underway.read.record import UnusableFile

MB = 1_000_000
ARTICLE_CHARACTERS = 5_000_000
RECORD_CHARACTERS = 50_000_000  # a line, row or JSON value, with its escapes and other columns
PAGE_BYTES = 20 * MB  # one web page
DOCUMENT_BYTES = 200 * MB  # a file that must be parsed as a whole
COLUMNS = 1000
NESTED_VALUES = 200
NESTED_ARCHIVES = 5
# Text packs to about a quarter, and a repetitive table to a twentieth.
EXPANSION, FREE_EXPANSION_BYTES = 100, 200 * MB


def most_expanded(packed_bytes: int) -> int:
    return max(FREE_EXPANSION_BYTES, EXPANSION * packed_bytes)


def check_size(path: Path, limit: int = DOCUMENT_BYTES) -> None:
    if path.stat().st_size > limit:
        raise UnusableFile(f"it is over the limit of {limit // MB} MB for its format. Split it")
