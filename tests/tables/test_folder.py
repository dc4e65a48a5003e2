import csv
import json

import pandas as pd
import polars as pl
import pytest
from texts import CALM, MARCH

import underway
from underway.tables.folder import ResultFolder
from underway.tables.schemas import SCHEMAS


def read_jsonl(file):
    """Polars' own reader shuffles more than 32 columns."""
    return pl.DataFrame([json.loads(line) for line in file.read_bytes().splitlines()])


READERS = {"csv": pl.read_csv, "parquet": pl.read_parquet, "jsonl": read_jsonl}


@pytest.mark.parametrize("suffix", READERS)
def test_every_format_holds_every_table(tmp_path, suffix):
    results = underway.extract([{"text": MARCH, "date": "2024-03-04"}, {"text": ""}])
    results.save(tmp_path, format=suffix)
    for name, schema in SCHEMAS.items():
        table = READERS[suffix](tmp_path / f"{name}.{suffix}")
        assert table.columns == list(schema)
        assert len(table) == len(getattr(results, name)) > 0
    assert json.loads((tmp_path / "run.json").read_text())["counts"]["events"] == 1


def test_csv_has_joined_lists_iso_dates_and_empty_cells(results, tmp_path):
    results.save(tmp_path)
    with open(tmp_path / "events.csv", encoding="utf-8-sig", newline="") as file:
        first = next(csv.DictReader(file))
    assert first["triggers"].split("; ") == results.events["triggers"][0].to_list()
    assert (first["first_reported"], first["killed"]) == ("2024-03-04", "")
    assert (tmp_path / "skipped.csv").read_text("utf-8-sig") == "file,position,reason\n"


def test_no_cell_is_a_formula_and_reading_back_undoes_the_escape(tmp_path):
    texts = ["=1+1", "+1", "-1+1", "@a", "\t=1", " =1", "'=1", "''-1", "'Tis"]
    underway.extract([{"text": text, "=name": "x"} for text in texts]).save(tmp_path)
    saved = pd.read_csv(tmp_path / "articles.csv")
    assert list(saved["text"]) == [f"'{text}" for text in texts[:-1]] + ["'Tis"]
    assert saved.columns[-1] == "'=name"
    again = underway.extract(tmp_path / "articles.csv").articles
    assert again["text"].to_list() == texts
    assert "=name" in again.columns


def write(folder, shards):
    with folder.claim() as work:
        folder.write(work, shards, dict, lambda tables, run, page: page.touch())


@pytest.mark.parametrize("suffix", READERS)
def test_a_column_that_comes_late_is_kept(tmp_path, suffix, monkeypatch):
    monkeypatch.setattr("underway.tables.staging._ROWS_PER_GROUP", 1)
    runs = [underway.extract(row) for row in ({"text": CALM}, {"text": MARCH, "page": "7a"})]
    shards = [{name: getattr(run, name) for name in SCHEMAS} for run in runs]
    write(ResultFolder(tmp_path, suffix, overwrite=False), shards)
    assert READERS[suffix](tmp_path / f"articles.{suffix}")["page"].to_list() == [None, "7a"]


def test_negative_numbers_stay_numbers(tmp_path):
    underway.extract([{"text": CALM, "lon": -1.55}, {"text": CALM}]).save(tmp_path)
    assert pl.read_csv(tmp_path / "articles.csv")["lon"].to_list() == [-1.55, None]


def test_a_table_that_cannot_be_replaced_leaves_the_earlier_run_whole(results, tmp_path):
    underway.extract([{"text": MARCH}]).save(tmp_path)
    (tmp_path / "spans.csv").unlink()
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}

    def shards():
        yield {name: getattr(results, name) for name in SCHEMAS}
        (tmp_path / "spans.csv").mkdir()

    with pytest.raises(OSError, match="spans"):
        write(ResultFolder(tmp_path, "csv", overwrite=True), shards())
    assert {file: file.read_bytes() for file in before} == before
    with pytest.raises(underway.InputError, match="can't be replaced"):
        results.save(tmp_path, overwrite=True)


def test_overwriting_replaces_only_earlier_results(results, tmp_path):
    results.save(tmp_path)
    (tmp_path / "events.jsonl").write_text("mine")
    with pytest.raises(underway.InputError, match="--overwrite"):
        results.save(tmp_path)
    results.save(tmp_path, format="parquet", overwrite=True)
    names = {file.name for file in tmp_path.iterdir()}
    assert names == {"events.jsonl", "run.json", "report.html", *(f"{t}.parquet" for t in SCHEMAS)}


def test_a_failed_run_leaves_earlier_results_whole(results, tmp_path):
    def failing():
        yield {name: getattr(results, name).head(1) for name in SCHEMAS}
        raise KeyboardInterrupt

    results.save(tmp_path)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(KeyboardInterrupt):
        write(ResultFolder(tmp_path, "csv", overwrite=True), failing())
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
