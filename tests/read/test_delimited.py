from functools import partial

import pytest
from hypothesis import given
from table_readers import damaged, read_with, texts

from underway.read import csv_rows
from underway.read.delimited import is_table, read_delimited
from underway.read.record import Broken, ReadOptions

read = partial(read_with, read_delimited)
UNCLOSED = "a quotation mark is unclosed or not doubled"


@pytest.mark.parametrize(
    "content",
    [
        "sep=^\nid^text\n1^a, b; c\n",
        '\ufeff"sep=;"\r\nid;text\r\n1;"a, b; c"\r\n',
        'Exported,2024-01-02,by Ann\n\nid,text\n1,"a, b; c"\n',
        'Article\nid,text\n1,"a, b; c"\n',
        '"A title\non two lines",\n"id\n","text"\n1,"a, b; c"\n',
        "id,text" + "," * 16_382 + '\n1,"a, b; c"' + "," * 16_382,
        'id,text\n\ufeffid,text\n1,"a, b; c"\nid,text\n',
    ],
    ids=range(7),
)
def test_the_header_is_found(content):
    assert [record.cells for record in read(content)] == [{"id": "1", "text": "a, b; c"}]


def test_a_row_that_says_article_is_no_header():
    (problem,) = read(",kind,words\n0,article,a\n1,video,b\n")
    assert problem.startswith("no text column among: kind, words")


def test_no_column_hides_another():
    (record,) = read("text,n,n,n_2,,column_5\na,b,c,d,e,f\n")
    assert "".join(record.cells.values()) == "abcdef"


def test_a_text_that_excel_cut_is_cut_short():
    cut = ["a" * 32_767, "😀" + "a" * 32_765, "a" * 32_766, "a" * 32_768]
    assert [r.cut_short for r in read("\n".join(["text", *cut]))] == [True, True, False, False]


def test_an_unclosed_quote_is_given_up_at_the_limit(monkeypatch):
    monkeypatch.setattr(csv_rows, "RECORD_CHARACTERS", 100)
    content = 'id,text\n1,"open\n' + "2,b\n" * 50 + '3,c"\n'
    assert texts(read(content)) == [Broken(2, UNCLOSED), *["b"] * 50, 'c"']


def test_rows_that_each_open_a_quote_do_not_take_quadratic_time():
    assert "too many quotation marks" in read("id,text\n" + 'a","b\n' * 20_000)[-1]


def test_two_stray_quotes_do_not_cost_the_rows_between():
    content = 'id,text\n1,"a 5" nail"\n2,b\n3,"a 6" nail"\n'
    assert texts(read(content)) == [Broken(2, UNCLOSED), "b", Broken(4, UNCLOSED)]


def test_width_is_limited():
    assert "1,000 columns" in read("text" + ",a" * 1000 + "\n")[0]
    broken, after = texts(read("id,text\n" + "," * 2_000_000 + "x\n2,b\n"))
    assert (broken, after) == (Broken(2, "over the limit of 1,000 columns"), "b")


@pytest.mark.parametrize(
    "head",
    [
        '\ufeffDate\tText\r\n4/3/2021\t"One.\n\nTwo."\r\n5/3/2021\tThr',
        'id,text\n1,"Cut off, in the middle.\n\nOf a paragraph, or, two',
        "My export\t\n\nheadline\tbody\nA\tB\n",
        "note\ttext\nA\tB\n",
        "id\tdate\twords\n1\t2021-03-04\tA\n",
        "id, text\n1, a\n2, b\n",
    ],
)
def test_a_table_is_known_by_its_start(head):
    assert is_table(head, ReadOptions())


@pytest.mark.parametrize(
    "head",
    [
        "",
        "Text\nThe nurses marched.\nThey went home.\n",
        "Mind, body, spirit\nThey came, they saw, they left.\n",
        "Title, text\n\nThe nurses marched.\n\nThey went home.\n",
        "Title\tNurses march\nDate\t4 March 2021\nBody\tThe nurses marched.\n",
        "The nurses marched on these days.\n\nDate\tStory\n4 March\tLeeds\n",
        "\tThe nurses marched.\n\tThey went home.\n",
        "Story | Date\nThe nurses marched.\n",
    ],
)
def test_prose_is_no_table(head):
    assert not is_table(head, ReadOptions())


@given(damaged(b'sep=;\r\nTitle\r\nid;text\r\n1;"a ""b""\r\nc"\r\n2;d\r\n', [b'"', b"\r", b"\t"]))
def test_any_bytes_give_records_or_a_clear_error(content):
    read(content)
    is_table(content.decode(errors="replace"), ReadOptions())
