"""The records of a WARC file. warcio's own iterator prints at damage, and can't go on past it."""

import io
import re
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from warcio.statusandheaders import StatusAndHeaders, StatusAndHeadersParser

HEAD_BYTES = 65_536
_START = re.compile(rb"WARC/[01]\.\d\d?\r{0,2}\n[\w-]{1,40}:")
_OVERLAP_BYTES = 64
_PADDING = b"\xef\xbb\xbf\0 \r\n"


class Block(NamedTuple):
    headers: StatusAndHeaders
    start: int
    length: int
    short: bool  # it has fewer bytes than its header says


def read_blocks(file: BinaryIO) -> Iterator[Block | None]:
    """None stands for a stretch in which no record can be made out."""
    size, at = file.seek(0, io.SEEK_END), 0
    while at < size:
        start = _next_start(file, at, size)
        if read_at(file, at, min(start - at, HEAD_BYTES)).strip(_PADDING):
            yield None
        if start == size:
            return
        head = read_at(file, start, HEAD_BYTES)
        # A header that is cut off must not run on into the next record's.
        following = _START.search(head, 1)
        headers, used = parse_headers(head[: following.start() if following else None])
        start += used
        stated = headers.get_header("Content-Length", "")
        length = int(stated) if re.fullmatch(r"[0-9]{1,15}", stated) else None
        if length is not None and _ends_at(file, start + length, size):
            at = start + length
        else:
            at = _next_start(file, start, size)
        short = length is None or at - start < length
        yield Block(headers, start, at - start, short) if "WARC-Type" in headers else None


def parse_headers(head: bytes) -> tuple[StatusAndHeaders, int]:
    """WARC or HTTP headers, and how many bytes they take up. `head` must not be empty."""
    stream = io.BytesIO(head)
    return StatusAndHeadersParser([], verify=False).parse(stream), stream.tell()


def read_at(file: BinaryIO, start: int, length: int) -> bytes:
    file.seek(start)
    return file.read(length)


def _ends_at(file: BinaryIO, end: int, size: int) -> bool:
    if end > size:
        return False
    after = read_at(file, end, _OVERLAP_BYTES)
    rest = after.lstrip(_PADDING)
    at_last = not rest and end + len(after) == size
    return at_last or rest.startswith(b"WARC/") or (after[:4] == b"\r\n\r\n" and after[4:5] != b"<")


def _next_start(file: BinaryIO, at: int, size: int) -> int:
    for start in range(at, size, 4096):
        if found := _START.search(read_at(file, start, 4096 + _OVERLAP_BYTES)):
            return start + found.start()
    return size
