import json
import shutil
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import underway
from underway.tables.formats import WRITERS
from underway.tables.schemas import SCHEMAS
from underway.tables.stored import scan_results


def protests(command):
    assert command("series", "out", "-o", "counts.csv").status == 0
    return pl.read_csv("counts.csv").select(pl.sum_horizontal("^protests.*$").sum()).item()


@pytest.mark.parametrize("file", ["news/fixes.csv", "out/fixes.csv"])
def test_correcting_a_finished_run(command, examples, results, monkeypatch, file):
    Path("news").mkdir()
    shutil.copy(examples, "news")
    command("extract", "news", "-o", "out")
    before = protests(command)
    wide = results.events.sort("n_articles", "event_id")["best_mention_id"][-1]
    other = results.events.filter(n_articles=1)["best_mention_id"][0]
    content = f"action,mention_id,text\ndrop mention,{wide},Why\ndrop,{other},Why\ndrop,m404,Why\n"
    Path(file).write_text(content)
    in_memory = underway.extract("news", corrections=file)

    monkeypatch.setattr("underway.run.shards.detect", None)
    done = command("extract", "news", "-o", "out", "--corrections", file, "--overwrite")
    assert f"Applied 2 of 3 decisions in {file}: 1 event corrected, 1 dropped." in done.err
    assert "row 4, drop m404: no mention has this id" in done.err
    assert Path(file).read_text() == content
    tables, run = scan_results(Path("out"))
    assert run["corrections"]["not_applied"][0]["row"] == 4
    assert (run["counts"]["articles"], run["counts"]["skipped"]) == (27, 0)
    for name in SCHEMAS:
        assert_frame_equal(tables[name].collect(), getattr(in_memory, name))
        assert run["counts"][name] == len(getattr(in_memory, name))
    assert protests(command) == before - 1


@pytest.mark.parametrize("file", ["out/events.csv", "out/.underway/scratch/fixes.csv"])
def test_corrections_are_never_replaced(command, examples, file):
    Path(file).parent.mkdir(parents=True)
    Path(file).write_text("action,mention_id\n")
    done = command("extract", examples, "-o", "out", "--corrections", file, "--overwrite")
    assert (done.status, done.err.count("\n")) == (2, 1)
    assert Path(file).read_text() == "action,mention_id\n"


def test_saving_does_not_replace_the_corrections(tmp_path):
    (tmp_path / "events.csv").write_text("action,mention_id\n")
    results = underway.extract({"text": "It rained."}, corrections=tmp_path / "events.csv")
    with pytest.raises(underway.InputError, match="would replace this input"):
        results.save(tmp_path, overwrite=True)


@pytest.mark.parametrize("table_format", ["csv", "parquet", "jsonl"])
def test_a_folder_from_before_corrections_opens(command, results, table_format):
    results.save("out", format=table_format)
    before = protests(command)
    events = results.events.drop("best_mention_id", "corrected")
    WRITERS[table_format](iter([events]), Path(f"out/events.{table_format}"))
    run = json.loads(Path("out/run.json").read_text())
    Path("out/run.json").write_text(json.dumps(run | {"format_version": 1}))
    assert command("report", "out").status == 0
    assert protests(command) == before
    assert scan_results(Path("out"))[0]["events"].collect()["corrected"].count() == 0
