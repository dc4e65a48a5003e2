import datetime
import io
import json
from functools import partial

import pyarrow as pa
import pyarrow.parquet as pq
from hypothesis import given
from table_readers import damaged, read_with, texts

from underway.read import limits
from underway.read.parquet import read_parquet
from underway.read.record import Broken

read = partial(read_with, read_parquet)


def parquet(columns, metadata=None, **options):
    pq.write_table(pa.table(columns, metadata=metadata), file := io.BytesIO(), **options)
    return file.getvalue()


def test_a_zoned_timestamp_keeps_its_local_day():
    early = pa.array([1_614_906_000_000_000_001], pa.timestamp("ns", "America/New_York"))
    (record,) = read(parquet({"text": ["a"], "date": early}))
    assert record.cells["date"].isoformat() == "2021-03-04T20:00:00-05:00"


def test_every_type_is_read():
    columns = {
        "text": ["Café".encode()],
        "id": [b"\xff\x01"],
        "picture": [b"\xff" * 2000],
        "source": pa.array(["Gazette"]).dictionary_encode(),
        "date": [datetime.date(2021, 3, 4)],
        "tags": [[{"name": "pay"}]],
        "__index_level_0__": [7],
    }
    assert read(parquet(columns))[0].cells == {
        "text": "Café",
        "id": "ff01",
        "picture": "(2,000 bytes)",
        "source": "Gazette",
        "date": datetime.date(2021, 3, 4),
        "tags": [{"name": "pay"}],
        "index": 7,
    }


def test_an_index_that_pandas_stores_as_a_range_is_a_column():
    index = {"kind": "range", "name": "id", "start": 10, "stop": 14, "step": 2}
    content = parquet({"text": ["a", "b"]}, {"pandas": json.dumps({"index_columns": [index]})})
    assert [record.cells["id"] for record in read(content)] == [10, 12]


def test_a_bad_cell_costs_at_most_its_row():
    days = pa.array([0, 3_000_000], pa.date32())
    content = parquet({"text": [b"Caf\xe9", b"b"], "date": days})
    broken, text = texts(read(content))
    assert ("--encoding" in broken.reason, text) == (True, "b")
    assert texts(read(content, encoding="cp1252")) == ["Café", "b"]


def test_a_damaged_row_group_costs_only_itself():
    content = parquet({"text": list("abcdef")}, row_group_size=2, use_dictionary=False)
    start = pq.read_metadata(io.BytesIO(content)).row_group(1).column(0).data_page_offset
    found = texts(read(content[:start] + b"\xff" * 8 + content[start + 8 :]))
    assert found == ["a", "b", Broken(3, "2 rows from here on are damaged"), "e", "f"]


def test_a_file_that_is_cut_off_or_expands_too_far_is_refused(monkeypatch):
    content = parquet({"text": ["word " * 200] * 1000})
    assert "cut off" in read(content[:-9])[0]
    monkeypatch.setattr(limits, "FREE_EXPANSION_BYTES", 100_000)
    assert "expands too far" in read(content)[-1]


@given(damaged(parquet({"text": ["a", None], "tags": [["x"], []], "n": [1.5, 2]})))
def test_any_bytes_give_records_or_a_clear_error(content):
    read(content)
