import datetime
import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reading import outline, read, refusal

from underway import Article, InputError
from underway.read.lines import UNDECODABLE


@pytest.mark.parametrize(
    "content",
    [
        'id,date,text\n007,2021-03-04,"Café,  open"\n',
        '\ufeffid,date,text\r\n007,2021-03-04,"Café,  open"',
        'id,date,text\r007,2021-03-04,"Café,  open"\r',
        'id, date, "text"\n007, 2021-03-04, "Café,  open"\n',
        "sep=;\nID;Publication Date;Body\n007;4 March 2021;Café,  open\n",
        "My export\t\t\n\n id \tDATE\tContent\t\n\t\t\t\n007\t2021/03/04\tCafé,  open\t\n\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, content):
    (article,) = read(tmp_path / "a.csv", content)
    assert (article.id, article.date) == ("007", datetime.date(2021, 3, 4))
    assert (article.text, article.extra) == ("Café,  open", {})


def test_text_is_never_cleaned(tmp_path):
    content = 'text\n" One\r\n\r\n""two"" "\nNA\n\'=3\n'
    assert outline(read(tmp_path / "a.csv", content)) == [' One\r\n\r\n"two" ', "NA", "'=3"]


def test_a_broken_row_costs_only_itself(tmp_path):
    content = 'id,text\n1,"open\n2,two\n3,"th\nree"\n4,a,b\n5,\n6,six\n7,"open\n8,eight\n'
    assert outline(read(tmp_path / "a.csv", content)) == [
        (2, "a quotation mark is unclosed or not doubled"),
        "two",
        "th\nree",
        (6, "3 cells where the header has 2"),
        (7, "no text"),
        "six",
        (9, "a quotation mark is unclosed or not doubled"),
        "eight",
    ]


def test_the_paragraphs_of_a_broken_row_do_not_become_articles(tmp_path):
    content = 'id,text\n1,"He said "no" to them.\n\nToday, it rained.\n\nLater, it froze."\n2,b\n'
    assert outline(read(tmp_path / "a.csv", content)) == [
        (2, "a quotation mark is unclosed or not doubled in these 5 lines"),
        "b",
    ]


def test_a_tsv_need_not_quote(tmp_path):
    content = 'id\ttext\n1\t"Stay," she said.\n'
    assert outline(read(tmp_path / "a.tsv", content)) == ['"Stay," she said.']


def test_neither_data_nor_a_title_is_taken_for_the_header(tmp_path):
    content = "id,type,words\n1,video,A\n2,text,B\n3,video,C\n"
    assert "no text column among: id, type, words" in refusal(tmp_path / "a.csv", content)
    content = "Search: protest, content\nid,title,text\n1,a,b\n"
    assert outline(read(tmp_path / "a.csv", content)) == ["b"]


def test_unsettled_dates_in_a_folder_stop_the_run(tmp_path):
    (tmp_path / "a.csv").write_text("date,text\n04/03/2024,a\n")
    with pytest.raises(InputError, match=r"a\.csv.*--date-format"):
        read(tmp_path)


@pytest.mark.parametrize("date_format", ["dd/mm/yyyy", "%d/%m/%d"])
def test_a_date_format_that_fits_nothing_is_refused(tmp_path, date_format):
    with pytest.raises(InputError, match="fits no date"):
        read(tmp_path / "a.csv", "date,text\n04/03/2024,a\n", date_format=date_format)


def test_a_date_format_leaves_other_files_plain_dates_alone(tmp_path):
    (tmp_path / "a.csv").write_text("date,text\n04/03/2024,a\n")
    (tmp_path / "b.csv").write_text("date,text\n2024-03-04,b\n")
    dates = [article.date for article in read(tmp_path, date_format="%d/%m/%Y")]
    assert dates == [datetime.date(2024, 3, 4)] * 2


def test_a_date_format_needs_no_time_and_gives_no_future_year(tmp_path):
    articles = read(tmp_path / "a.csv", "date,text\n04/03/65 9:30,a\n", date_format="%d/%m/%y")
    assert articles[0].date == datetime.date(1965, 3, 4)


def test_a_broken_json_line_costs_only_itself(tmp_path):
    lines = [b'{"text":"a"}', b'{"text":', b"[1]", b'{"text":5}', b'{"id":1}', b'{"text":"\xe9"}']
    lines += [b"[" * 100_000, b"", '{"text":"½ \\ud83d"}'.encode()]
    assert outline(read(tmp_path / "a.jsonl", b"\n".join(lines))) == [
        "a",
        (2, "not valid JSON"),
        (3, "not a JSON object"),
        (4, "the text is not a string"),
        (5, "no text"),
        (6, f"the line {UNDECODABLE}"),
        (7, "nested more than 200 deep"),
        "½ \ufffd",
    ]


def test_columns_can_be_named_and_the_others_are_kept(tmp_path):
    row = {"story": "a", "text": "b", "n": 3, "tags": ["x"], "day": "04|03|21"}
    options = {"text_column": "Story", "date_column": "day", "date_format": "%d|%m|%y"}
    (article,) = read(tmp_path / "a.jsonl", json.dumps(row), **options)
    assert (article.text, article.date) == ("a", datetime.date(2021, 3, 4))
    assert article.extra == {"text": "b", "n": "3", "tags": '["x"]'}
    assert "no column named 'key'" in refusal(tmp_path / "a.jsonl", id_column="key")


def test_repeated_and_unnamed_columns_are_kept(tmp_path):
    (article,) = read(tmp_path / "a.csv", ",text,note,note\n0,a,b,c\n")
    assert article.extra == {"column_1": "0", "note": "b", "note_2": "c"}


def test_a_folder_is_read_in_order_and_a_bad_file_costs_only_itself(tmp_path):
    (tmp_path / "b").mkdir()
    files = {"c.txt": "three", "b/a.TXT": "two\r\n", "a.txt": "", ".DS_Store": "x", "d.pdf": "x"}
    for name, text in files.items():
        (tmp_path / name).write_bytes(text.encode())
    empty, two, three, pdf = read(tmp_path)
    assert [(two.id, two.text), (three.id, three.text)] == [("a", "two\r\n"), ("c", "three")]
    assert "empty" in empty.reason
    assert pdf.file.endswith("d.pdf")


@given(
    st.sampled_from(["a.csv", "a.jsonl", "a.txt"]),
    st.lists(
        st.sampled_from([b"text", b"date", b",", b"\n", b"\r", b'"', b'{"text":', b"}", b"1/2/03"])
        | st.binary(max_size=3)
    ),
)
def test_any_bytes_give_records_or_a_clear_error(name, parts):
    with tempfile.TemporaryDirectory() as folder:
        try:
            records = read(Path(folder) / name, b"".join(parts))
        except InputError as error:
            assert name in str(error)
        else:
            assert all(r.text.strip() if isinstance(r, Article) else r.reason for r in records)
