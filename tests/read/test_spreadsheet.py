import datetime
import io
import zipfile
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.utils.datetime import MAC_EPOCH
from reading import workbook
from table_readers import damaged, read_with, texts

from underway.read.dates import parse_date
from underway.read.record import Broken
from underway.read.spreadsheet import read_spreadsheet

read = partial(read_with, read_spreadsheet)
DAY = datetime.date(2021, 3, 4)
SHEET = "xl/worksheets/sheet1.xml"


def edited(content, edit, part=SHEET):
    old, file = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, edit(old.read(name)) if name == part else old.read(name))
    return file.getvalue()


SMALL = workbook(News=[["date", "text"], [DAY, "a"]])


def with_rows(xml):
    return edited(SMALL, lambda sheet: sheet.replace(b"</sheetData>", xml + b"</sheetData>"))


def test_a_sheet_as_people_lay_it_out():
    late = datetime.datetime(2021, 3, 4, 23, 30)
    rows = [
        ["Strikes in 2021"],
        [],
        [None, " ID ", "Publication\nDate", "Body"],
        [None, 7, DAY, "One._x000D_\nTwo _xD83D__xDE00_"],
        [None, " "],
        [None, 8, late, "#N/A", "a note"],
    ]
    first, second = read(workbook(News=rows, Empty=[]))
    assert first[:2] == (4, {"ID": 7, "Publication\nDate": DAY, "Body": "One.\r\nTwo 😀"})
    assert second[:2] == (
        6,
        {"ID": 8, "Publication\nDate": late, "Body": None, "column_5": "a note"},
    )


def test_every_sheet_is_read_or_listed():
    notes, *records = read(workbook(Notes=[["Read me"]], A=[["text"], ["a"]], B=[["body"], ["b"]]))
    assert notes == Broken(None, "the sheet 'Notes' has no text column")
    assert [r.cells for r in records] == [{"text": "a", "sheet": "A"}, {"body": "b", "sheet": "B"}]
    assert read(workbook(A=[["id", "words"]]))[0].startswith("no text column among: id, words")


def test_the_1904_system():
    dated, counted = read(workbook(MAC_EPOCH, A=[["date", "text"], [DAY, "a"], [42_797, "b"]]))
    assert dated.cells["date"] == parse_date(str(counted.cells["date"]), None, None) == DAY


def test_a_formula_gives_its_value_even_outside_the_stated_dimensions():
    row = b'<row r="3"><c r="B3" t="str"><f>B2&amp;"b"</f><v>ab</v></c></row>'
    assert texts(read(with_rows(row))) == ["a", "ab"]


def test_a_full_cell_is_cut_short():
    records = read(workbook(A=[["text"], ["a" * 32_767], ["a" * 32_766]]))
    assert [record.cut_short for record in records] == [True, False]


def test_a_cell_in_the_far_corner_costs_only_its_row():
    row = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    assert texts(read(with_rows(row))) == [
        "a",
        Broken(1_048_576, "over the limit of 1,000 columns"),
    ]


def test_bombs_are_refused():
    assert "expands too far" in read(with_rows(b"<row>" + b"<c/>" * 3_000_000 + b"</row>"))[0]
    assert "DTD" in read(edited(SMALL, lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml))[0]


@pytest.mark.parametrize(
    ("stream", "message"), [("EncryptedPackage", "password"), ("Workbook", "Save it as .xlsx")]
)
def test_a_protected_or_old_workbook_says_what_to_do(stream, message):
    assert message in read(b"\xd0\xcf\x11\xe0".ljust(1024, b"\0") + stream.encode("utf-16-le"))[0]


@settings(max_examples=40)
@given(st.sampled_from([SHEET, "xl/workbook.xml", "xl/styles.xml", None]), st.data())
def test_any_bytes_give_records_or_a_clear_error(part, data):
    def damage(content):
        return data.draw(damaged(content))

    read(edited(SMALL, damage, part) if part else damage(SMALL))
