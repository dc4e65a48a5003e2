"""Unpack archives one member at a time, within the limits, so that readers get plain files."""

import bz2
import gzip
import lzma
import re
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from underway.read import limits
from underway.read.files import is_hidden

_HEAD_BYTES, _CHUNK_BYTES = 265, 1 << 16
_COMPRESSED: dict[bytes, Callable[[Path], Any]] = {
    rb"\x1f\x8b\x08": gzip.open,
    rb"BZh[1-9]1AY&SY": bz2.open,
    rb"\xfd7zXZ\0": lzma.open,
}
_PACKED_SUFFIX = re.compile(r"\.(?:gz|gzip|bz2|xz)$", re.IGNORECASE)
_OFFICE_PARTS = {"[Content_Types].xml", "META-INF/manifest.xml"}
_DAMAGE = (EOFError, OSError, ValueError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)
_DAMAGED = "the archive is damaged or cut off here. Download it again"


class Plain(NamedTuple):
    """`path` lasts until the next file is asked for."""

    name: str  # for users: "news.zip/1987/a.csv"
    path: Path


class Unopened(NamedTuple):
    name: str
    reason: str


class _Member(NamedTuple):
    name: str
    open: Callable[[], Any]


class _TooLarge(Exception):
    pass


@dataclass
class _Allowance:
    """Shared by all that one file holds, since each level of nesting multiplies its size."""

    bytes_left: int

    def spend(self, size: int) -> None:
        self.bytes_left -= size
        if self.bytes_left < 0:
            raise _TooLarge


def unpack(name: str, path: Path, scratch: Path) -> Iterator[Plain | Unopened]:
    """The file itself, or else each file inside it."""
    try:
        yield from _unpack(
            name, path, scratch, _Allowance(limits.most_expanded(path.stat().st_size)), 0
        )
    except _TooLarge:
        problem = f"it expands over {limits.EXPANSION} times, which is the limit"
        yield Unopened(name, f"{problem}. If you trust it, unpack it yourself")


def unpacked_name(name: str) -> PurePosixPath:
    """The file's own name, without its folder or a suffix such as .gz."""
    return PurePosixPath(_PACKED_SUFFIX.sub("", name.rpartition("/")[2]))


def _unpack(
    name: str, path: Path, scratch: Path, allowance: _Allowance, depth: int
) -> Iterator[Plain | Unopened]:
    members = _members(name, path, allowance)
    if members is None:
        yield Plain(name, path)
        return
    if depth == limits.NESTED_ARCHIVES:
        yield Unopened(name, f"archives are nested over {depth} deep, which is the limit")
        return
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        copy, empty = Path(folder, "member"), True
        for member in members:
            empty = False
            if isinstance(member, Unopened):
                yield member
                continue
            problem = _copy(member, copy, allowance)
            # What comes before the damage in a compressed file is sound, if it was only cut off.
            if not problem or (problem is EOFError and copy.stat().st_size):
                yield from _unpack(member.name, copy, scratch, allowance, depth + 1)
            if problem:
                yield Unopened(member.name, _DAMAGED)
        if empty:
            yield Unopened(name, "the archive is empty")


def _copy(member: _Member, target: Path, allowance: _Allowance) -> type[Exception] | None:
    """The kind of damage, if any. A failure to write is not the member's, and is raised."""
    with target.open("wb") as copy:
        chunks = _chunks(member)
        while True:
            try:
                chunk = next(chunks, None)
            except (*_DAMAGE, tarfile.TarError, NotImplementedError) as error:
                return type(error)
            if chunk is None:
                return None
            allowance.spend(len(chunk))
            copy.write(chunk)


def _chunks(member: _Member) -> Iterator[bytes]:
    with member.open() as content:
        yield from iter(partial(content.read1, _CHUNK_BYTES), b"")


def _members(name: str, path: Path, allowance: _Allowance) -> Iterator[_Member | Unopened] | None:
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    for magic, opener in _COMPRESSED.items():
        if re.match(magic, head):
            return iter([_Member(name, partial(opener, path))])
    if head[257:] in (b"ustar\x0000", b"ustar  \0"):
        return _tar_members(name, path)
    if head.startswith((b"PK\3\4", b"PK\5\6")) and not office_parts(path):
        return _zip_members(name, path, allowance)
    return None


def office_parts(path: Path) -> list[str]:
    """The names in a DOCX, XLSX or the like, which is a zip file but no archive."""
    try:
        with zipfile.ZipFile(path) as archive:
            names = archive.namelist()
    except (*_DAMAGE, NotImplementedError):
        return []
    return [] if _OFFICE_PARTS.isdisjoint(names) else names


def _zip_members(name: str, path: Path, allowance: _Allowance) -> Iterator[_Member | Unopened]:
    try:
        archive = zipfile.ZipFile(path)
    except (*_DAMAGE, NotImplementedError):
        yield Unopened(name, "it is damaged or cut off. Download or save it again")
        return
    with archive:
        entries = [e for e in archive.infolist() if _is_wanted(e.filename) and not e.is_dir()]
        if sum(entry.file_size for entry in entries) > allowance.bytes_left:
            raise _TooLarge
        for entry in sorted(entries, key=lambda entry: entry.filename.split("/")):
            inner = f"{name}/{entry.filename}"
            if entry.flag_bits & 1:
                yield Unopened(inner, "it needs a password. Unpack it first")
            else:
                yield _Member(inner, partial(archive.open, entry))


def _tar_members(name: str, path: Path) -> Iterator[_Member | Unopened]:
    try:
        with tarfile.open(path, "r:") as archive:
            for entry in archive:
                if entry.isfile() and _is_wanted(entry.name):
                    inner = f"{name}/{entry.name.removeprefix('./')}"
                    yield _Member(inner, partial(archive.extractfile, entry))
            end = archive.offset
        # tarfile takes a damaged header for the end, where there should be only zeros.
        with path.open("rb") as file:
            file.seek(end)
            blocks = iter(partial(file.read, _CHUNK_BYTES), b"")
            whole = not any(block.strip(b"\0") for block in blocks)
            whole &= path.stat().st_size >= end + tarfile.BLOCKSIZE
    except (*_DAMAGE, tarfile.TarError):
        whole = False
    if not whole:
        yield Unopened(name, _DAMAGED)


def _is_wanted(member: str) -> bool:
    parts = [part for part in member.split("/") if part not in ("", ".", "..")]
    return bool(parts) and not any(map(is_hidden, parts))
