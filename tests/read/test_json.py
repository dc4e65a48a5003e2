import json
import tracemalloc
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st
from table_readers import damaged, read_with, texts

from underway.read import json_split
from underway.read.json_values import read_json
from underway.read.record import Broken, ReadOptions

read = partial(read_with, read_json)
ROWS = [{"id": n, "text": text, "tags": [{"id": 1}, {"id": 2}]} for n, text in enumerate("abc")]
INVALID = "not valid JSON"
LAYOUTS = {
    "lines": lambda rows: "".join(json.dumps(row) + "\r\n" for row in rows),
    "list": json.dumps,
    "pretty list": lambda rows: json.dumps(rows, indent=2),
    "list by line": lambda rows: "[\n  " + ",\n  ".join(map(json.dumps, rows)) + "\n]",
    "pretty objects": lambda rows: "\n".join(json.dumps(row, indent="\t") for row in rows),
    "wrapped": lambda rows: json.dumps({"total": 3, "articles": rows, "next": {"page": 2}}),
    "twice wrapped": lambda rows: json.dumps({"response": {"docs": rows}, "n": 3}, indent=1),
}
layouts = pytest.mark.parametrize("write", LAYOUTS.values(), ids=LAYOUTS)


@layouts
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_layout_gives_the_same_records(write, encoding):
    content = (write(ROWS) + "\n" + write(ROWS)).encode(encoding)
    assert [record.cells for record in read(content)] == ROWS * 2


@layouts
@pytest.mark.parametrize("index", [0, 1])
@pytest.mark.parametrize("damage", ['"a "b" c"', '"a " b"', "[" * 5000 + "]" * 5000], ids=range(3))
def test_a_broken_record_costs_only_itself(write, index, damage):
    found = texts(read(write(ROWS).replace(f'"{"ab"[index]}"', damage)))
    assert found.pop(index).reason in (INVALID, "nested more than 200 deep")
    assert found == ["ba"[index], "c"]


@layouts
def test_a_file_that_is_cut_off_keeps_what_came_before(write):
    *found, problem = texts(read(write(ROWS).partition('"c"')[0]))
    assert found == ["a", "b"]
    assert "cut off" in problem or problem.reason == INVALID


@layouts
def test_a_large_file_is_streamed(write, tmp_path, monkeypatch):
    monkeypatch.setattr(json_split, "_SMALL", 20_000)
    (path := tmp_path / "a").write_text(write([{"text": "word " * 2000}] * 500))
    tracemalloc.start()
    count = sum(len(record.cells["text"]) == 10_000 for record in read_json(path, ReadOptions()))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 500
    assert peak < path.stat().st_size / 2


def test_positions_are_lines_or_else_numbers():
    assert texts(read('2024 export\n\n[1]\n{"text":\n7\n{"text":"a"}')) == [
        Broken(1, INVALID),
        Broken(3, "not a JSON object"),
        Broken(4, INVALID),
        Broken(5, "not a JSON object"),
        "a",
    ]
    assert [record.position for record in read(json.dumps(ROWS, indent=2))] == [1, 2, 3]


def test_limits_cost_only_the_record(monkeypatch):
    monkeypatch.setattr(json_split, "_SMALL", 10_000)
    monkeypatch.setattr(json_split, "RECORD_CHARACTERS", 50_000)
    nested = ['{"text":"a","n":' + "[" * depth + "]" * depth + "}" for depth in (199, 200)]
    long = [json.dumps({"text": "b" * size}) for size in (60_000, 40_000)]
    assert texts(read("\n".join(nested + long))) == [
        "a",
        Broken(2, "nested more than 200 deep"),
        Broken(3, "over the limit of 50,000 characters"),
        "b" * 40_000,
    ]


@pytest.mark.parametrize(
    ("value", "cells"),
    [
        ({"text": {"0": "a"}, "date": {"0": 86_400}}, {"text": "a", "date": 86_400}),
        ({"text": {"x7": "a"}}, {"index": "x7", "text": "a"}),
        ({"columns": ["id", "text"], "data": [[1, "a"]]}, {"id": 1, "text": "a"}),
        ({"x7": {"text": "a"}}, {"key": "x7", "text": "a"}),
        ({"date": "2021", "article": {"text": "a"}}, {"date": "2021", "text": "a"}),
        ({"hits": {"hits": [{"_id": 1, "_source": {"text": "a"}}]}}, {"_id": 1, "text": "a"}),
        ({"query": "strike", "found": [{"text": "a"}]}, {"text": "a"}),
        ({"title": "Export", "articles": [{"text": "a"}]}, {"text": "a"}),
        ({"docs": [{"words": "a"}]}, {"words": "a"}),
    ],
)
def test_other_shapes(value, cells):
    assert [record.cells for record in read(json.dumps(value))] == [cells]


@pytest.mark.parametrize(
    "article",
    [
        {"text": "a", "results": [{"text": "b"}]},
        {"text": None, "comments": [{"text": "b"}]},
        {"title": "A", "comments": [{"text": "b"}]},
        {"title": "A", "content": [{"text": "b"}]},
    ],
)
def test_the_parts_of_an_article_are_not_articles(article):
    assert [record.cells for record in read(json.dumps(article))] == [article]


@given(
    st.sampled_from([write(ROWS).encode() for write in LAYOUTS.values()]).flatmap(
        partial(damaged, pieces=[b'"', b"[", b"]", b"{", b"}", b"\n", b'{"data":'])
    )
)
def test_any_bytes_give_records_or_a_clear_error(content):
    read(content)


KEYS = """text content data columns response fields blocks body source source_domain date_publish
    publishedAt urlToImage webPublicationDate webUrl title authors message""".split()


@given(
    st.recursive(
        st.none() | st.floats() | st.text(max_size=3),
        lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(KEYS), inner),
        max_leaves=20,
    )
)
def test_any_value_gives_records(value):
    assert not any(isinstance(record, str) for record in read(json.dumps(value)))
