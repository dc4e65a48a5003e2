import base64
import json
import re
import shutil
import zlib
from pathlib import Path

import pandas as pd

from underway.pages import report


def packed(name):
    page = Path("out/report.html").read_text("utf-8")
    return json.loads(
        zlib.decompress(base64.b64decode(re.search(f'"data-{name}">(.*?)<', page)[1]))
    )


def test_every_format_gives_the_same_page(command, results):
    pages = set()
    for table_format in ("csv", "parquet", "jsonl"):
        results.save(table_format, format=table_format)
        Path(table_format, "report.html").write_text("stale")
        done = command("report", table_format)
        assert (done.status, done.out) == (0, "")
        pages.add(Path(table_format, "report.html").read_bytes())
    assert [page[:15] for page in pages] == [b"<!doctype html>"]


def test_deleted_events_leave_the_page(command, results):
    results.save("out")
    events = pd.read_csv("out/events.csv")[3:5]
    events.to_csv("out/events.csv")
    assert command("report", "out").status == 0
    assert packed("events")["event_id"] == list(events["event_id"])
    mentions = results.mentions.to_pandas().merge(events[["event_id"]])
    assert sorted(packed("evidence-0")["sentence"]) == sorted(mentions["sentence"])


def test_a_folder_of_format_1_gets_a_report(command, repository):
    shutil.copytree(repository / "tests" / "tables" / "format-1", "out")
    assert command("report", "out").status == 0
    assert packed("events")["first_reported"] == ["2024-03-05"]


def test_a_folder_without_results_gets_one_line_and_status_2(command):
    done = command("report", ".")
    assert (done.status, done.err.count("\n")) == (2, 1)
    assert "run.json" in done.err
    assert not list(Path().iterdir())


def test_a_failure_leaves_the_earlier_report(command, results, monkeypatch):
    def fill_the_disk(*_):
        raise OSError("No space left on device")

    results.save("out")
    Path("out/report.html").write_text("earlier")
    before = sorted(Path("out").iterdir())
    monkeypatch.setattr(report, "evidence", fill_the_disk)
    assert command("report", "out").status == 1
    assert Path("out/report.html").read_text() == "earlier"
    assert sorted(Path("out").iterdir()) == before
