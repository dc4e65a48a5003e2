import datetime

import pandas as pd
import pytest
from reading import workbook

from underway import InputError
from underway.read.decisions import read_decisions

HEADER = "action,mention_id,with,column,value\n"
EXPECTED = [("merge", ("m1", "m2"), "", ""), ("set", ("m3",), "end_date", "2024-03-04")]


def read(tmp_path, content, name="fixes.csv"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_decisions(tmp_path / name)


@pytest.mark.parametrize(
    "content",
    [
        f"{HEADER}merge,m1,m2\nset,m3,,end_date,2024-03-04",
        "\ufeffMy fixes;;;;;\r\nNote;Mention ID;Action;With;Column;Value\r\nx;M1 ;Merge;m2;;\r\n"
        ";;;;;\r\nA remark;;;;;\r\n;m3;SET;;End date;2024-03-04\r\n",
        "action\tmention_id\tcolumn\tvalue\nmerge\tm1; m2\nset\tm3\tend_date\t2024-03-04".encode(
            "utf-16"
        ),
        f'"",{HEADER}"1","merge","m1","m2",NA,NA\n"2","set","m3",NA,"end_date","2024-03-04"\n',
        "event_id,best_mention_id,action,with,column,value\ne1,m1,merge,m2,,\ne2,m2,,,,\n"
        "e3,m3,set,,end_date,2024-03-04\n",
    ],
    ids=["typed", "excel", "unicode text", "r", "a copy of events"],
)
def test_csv_as_people_save_it(tmp_path, content):
    assert [decision[3:] for decision in read(tmp_path, content)] == EXPECTED


def test_a_workbook_with_other_sheets(tmp_path):
    names = HEADER.strip().split(",")
    content = workbook(
        notes=[["Checked in May"]],
        mentions=[["mention_id", "sentence"], ["m9", "A march."]],
        Ana=[names, ["merge", "m1", "m2"]],
        Ben=[names, [], ["set", "m3", None, "end_date", datetime.datetime(2024, 3, 4)]],
    )
    decisions = read(tmp_path, content, "fixes.xlsx")
    assert [decision[3:] for decision in decisions] == EXPECTED
    assert [decision.cited for decision in decisions] == ["row 2 of 'Ana'", "row 3 of 'Ben'"]


def test_a_pandas_frame_with_gaps():
    rows = [
        {"action": "merge", "mention_id": ["m1", "m2"]},
        {"action": "set", "mention_id": "m3", "column": "killed", "value": 3},
    ]
    assert [decision[3:] for decision in read_decisions(pd.DataFrame(rows))] == [
        EXPECTED[0],
        ("set", ("m3",), "killed", "3"),
    ]


def test_a_header_alone_has_no_decisions(tmp_path):
    assert read(tmp_path, HEADER) == []


def test_an_empty_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="it is empty"):
        read(tmp_path, "")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("remove,m1", "'remove' is not an action"),
        (",m1", "the action is missing"),
        ("drop,", "the mention_id is missing"),
        ("drop,e0123456789abcdef", "Use the event's best_mention_id"),
        ("merge,m1,m1", "merge needs a mention of another event"),
        ("drop,m1,m2", "takes nothing under 'with'"),
        ("merge,m1,m2,place,Leeds", "Give a set its own row"),
        ("set,m1,,,Leeds", "needs a column"),
        ("set,m1,,place,", "use the action clear"),
        ("clear,m1,,place,Leeds", "clear takes no value"),
        ("set,m1,,place,Paris, Texas", "quotation marks"),
    ],
)
def test_a_faulty_row_is_named(tmp_path, row, message):
    with pytest.raises(InputError, match=f"fixes.csv, row 3: .*{message}"):
        read(tmp_path, f"{HEADER}drop,m0\n{row}\n")


@pytest.mark.parametrize("header", ["decision,mention_id", "action,event_id"])
def test_a_missing_column_is_named(tmp_path, header):
    with pytest.raises(InputError, match="Its header needs action and mention_id"):
        read(tmp_path, f"{header}\ndrop,m1\n")
