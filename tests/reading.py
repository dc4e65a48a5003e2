"""Read files as a run does, without the model."""

import io
import tempfile
from pathlib import Path

import openpyxl

from underway.article import Skipped
from underway.read.files import find_files
from underway.read.intake import Intake
from underway.read.record import ReadOptions
from underway.read.stream import read_entries


def read(path, content=None, **options):
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    with tempfile.TemporaryDirectory() as scratch:
        files = find_files([path], ignore=lambda folder: ())
        entries = read_entries(files, [path], ReadOptions(**options), Path(scratch))
        return list(Intake(entries, io.BytesIO()))


def outline(records):
    return [(r.position, r.reason) if isinstance(r, Skipped) else r.text for r in records]


def refusal(path, content=None, **options):
    """Why the whole file was skipped."""
    (skipped,) = read(path, content, **options)
    assert skipped.position is None
    return skipped.reason


def workbook(epoch=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    book.epoch = epoch or book.epoch
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()
