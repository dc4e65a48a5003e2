"""Open an XLSX file, once it is known to be safe to parse."""

import io
import re
import warnings
import zipfile
from contextlib import redirect_stdout
from functools import partial
from typing import IO, Any, BinaryIO

from underway.read.header import EXPANDS_TOO_FAR
from underway.read.limits import MB, RECORD_CHARACTERS, most_expanded
from underway.read.record import UnusableFile

_OLE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_SAVE_AS = "Save it as .xlsx or CSV"
# The parser holds a row or a shared string whole, and any other part as a whole.
_RELEASE = re.compile(rb"<(?:\w{1,20}:)?(?:row|si)[ >]")
_MOST_HELD_TAGS = 500_000
_TAGS_A_PACKED_BYTE = 5


def open_workbook(file: BinaryIO) -> Any:
    # Not calamine, which fills in the whole grid and so aborts on one cell far from the others.
    from openpyxl.reader.excel import ExcelReader

    if file.read(len(_OLE)) == _OLE:
        raise UnusableFile(_ole_problem(file))
    packed = file.seek(0, io.SEEK_END)
    archive = _CheckedArchive(file)
    if sum(member.file_size for member in archive.infolist()) > most_expanded(packed):
        raise UnusableFile(EXPANDS_TOO_FAR)
    if {"content.xml", "xl/workbook.bin"} & set(archive.namelist()):
        raise UnusableFile(f"ODS and XLSB workbooks can't be read. {_SAVE_AS}")
    warnings.filterwarnings("ignore", module="openpyxl")  # of styles that it would not save
    reader = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
    reader.archive = archive
    with redirect_stdout(io.StringIO()):
        reader.read()
    if not reader.wb.worksheets:
        raise UnusableFile(f"no sheet can be read, as in a Strict Open XML workbook. {_SAVE_AS}")
    return reader.wb


def _ole_problem(file: BinaryIO) -> str:
    # A directory entry never crosses a sector, so whole sectors are searched.
    file.seek(0)
    if any(_ENCRYPTED in block for block in iter(partial(file.read, 1 << 20), b"")):
        return "it is protected by a password. Save a copy without one"
    return f"old Office files, such as .xls, can't be read. {_SAVE_AS}"


class _CheckedArchive(zipfile.ZipFile):
    """Checks only the parts that are parsed, and so not pictures or pivot tables."""

    def __init__(self, file: BinaryIO) -> None:
        super().__init__(file)
        self._checked: set[str] = set()

    def open(self, name: Any, *arguments: Any, **keywords: Any) -> IO[bytes]:
        member = name if isinstance(name, zipfile.ZipInfo) else self.getinfo(name)
        if member.filename not in self._checked:
            with super().open(member) as part:
                _check(part, member.compress_size)
            self._checked.add(member.filename)
        return super().open(name, *arguments, **keywords)


def _check(part: IO[bytes], packed: int) -> None:
    tags = held_tags = held_bytes = 0
    end = b""
    while block := part.read(MB):
        if b"<!DOCTYPE" in (end + block).replace(b"\0", b""):
            raise UnusableFile(f"it holds a DTD, which no spreadsheet program writes. {_SAVE_AS}")
        end, count = block[-20:], block.count(b"<")
        if _RELEASE.search(block):
            held_tags = held_bytes = 0
        tags, held_tags, held_bytes = tags + count, held_tags + count, held_bytes + len(block)
        too_many = tags > _MOST_HELD_TAGS + _TAGS_A_PACKED_BYTE * packed
        if too_many or held_tags > _MOST_HELD_TAGS or held_bytes > RECORD_CHARACTERS:
            raise UnusableFile(EXPANDS_TOO_FAR)
