import json
import sys

import pytest
from labelled import write_rows

from underway.label.agreement import agreement
from underway.label.labels import Tally, save_label
from underway.label.store import Store
from underway.label.texts import get_item, text_id
from underway.tasks.gold import gold_rows

MARCH = "🔥Nurses  marched, again."
ROWS = {
    "sentence": {"sentence": MARCH, "label": 1},
    "document": {"text": f"{MARCH} It rained.", "label": 0},
    "ongoing": {"sentence": MARCH, "triggers": [{"start": 9, "end": 16}]},
    "coreference": {
        "sentence_no": [2, 5, 9],
        "sentences": [MARCH, "Miners struck.", "The march ended."],
        "event_clusters": [[2, 9], [5]],
    },
}


@pytest.mark.parametrize("task", ROWS)
def test_what_is_imported_is_exported_in_its_own_share(command, tmp_path, task):
    write_rows(tmp_path / "in", [ROWS[task]])
    store = ("label", "--store", "s", "--task", task)
    assert command(*store, "--import-test", "in", "--export-test", "out").status == 0
    row = json.loads((tmp_path / "out").read_text())
    assert row == ROWS[task] | {"id": row["id"]}
    assert "no agreed training labels" in command(*store, "--export", "training").err
    again = command(*store, "--import", "out").err
    assert "Already in the store: 1" in again and "other share, where they stay: 1" in again


def test_of_two_answers_in_a_file_the_later_stands_however_often_it_is_imported(command, tmp_path):
    write_rows(tmp_path / "in", [{"sentence": MARCH, "label": label} for label in (1, 0)])
    for imported in ("Imported 1 sentence label", "Imported 0 sentence labels"):
        said = command("label", "--store", "s", "--import", "in").err
        assert imported in said and "answers the same text otherwise: 1" in said
        assert list(Tally(Store(tmp_path / "s"), "sentence").agreed.values()) == ["false"]


def test_imports_count_in_agreement_and_do_not_unsettle_what_they_lost(command, tmp_path):
    for name, labels in (("ana", (1, 1, 0)), ("bo", (1, 0, 0))):
        rows = [{"sentence": f"Day {n}.", "label": label} for n, label in enumerate(labels)]
        write_rows(tmp_path / name, rows)
        command("label", "--store", "s", "--import", name)
    store = Store(tmp_path / "s")
    (pair,) = agreement("sentence", Tally(store, "sentence"))
    assert (pair["items"], pair["value"]) == (3, pytest.approx(0.4))
    save_label(store, "sentence", text_id(store, "Day 1."), "Cy", True, settles=True)
    command("label", "--store", "s", "--import", "bo")
    assert Tally(store, "sentence").unsettled == []


def test_spans_come_back_to_their_sentence_whose_spacing_the_format_lost(command, tmp_path):
    write_rows(tmp_path / "news.jsonl", [{"text": f"It rained. {MARCH}", "date": "2024-03-06"}])
    write_rows(tmp_path / "in", [ROWS["sentence"]])
    for name in ("first", "second"):
        command("label", "news.jsonl", "--store", name, "--import", "in")
    first = Store(tmp_path / "first")
    key, spans = text_id(first, MARCH), [[1, 7, "participant"], [9, 16, "trigger"]]
    save_label(first, "spans", key, "A", spans)
    assert command("label", "--store", "first", "--export", "out").status == 0
    assert "Nurses\tB-participant\nmarched\tB-trigger\n" in (tmp_path / "out").read_text("utf-8")
    command("label", "--store", "second", "--task", "spans", "--import", "out")
    second = Store(tmp_path / "second")
    assert json.loads(Tally(second, "spans").agreed[key]) == spans
    assert get_item(second, "sentences", key).story.date == "2024-03-06"


def test_groups_come_back_to_their_whole_article(command, tmp_path):
    text = "Nurses marched. It rained. The march ended."
    write_rows(tmp_path / "news.jsonl", [{"text": text}])
    write_rows(tmp_path / "in", [{"text": text, "label": 1}])
    command("label", "news.jsonl", "--store", "s", "--task", "document", "--import", "in")
    store = Store(tmp_path / "s")
    save_label(store, "coreference", text_id(store, text), "A", [[0, 2]])
    command("label", "--store", "s", "--export", "out")
    assert gold_rows("coreference", tmp_path / "out")[0]["event_clusters"] == [[1, 3]]
    assert "Already in the store: 1" in command("label", "--store", "s", "--import", "out").err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "no such store"),
        ("nowhere.csv --port 0", "no such file"),
        ("in --query (strike", "a ( with no )"),
        ("--import in --task document", 'line 1: there is no "text"'),
        ("--import in --export out --query strike", "can't narrow"),
        ("--import in --export s", "a file of their own"),
        ("--import in --export in", "Add --overwrite"),
    ],
)
def test_a_wrong_call_says_why_and_leaves_no_store(command, tmp_path, options, message):
    write_rows(tmp_path / "in", [ROWS["sentence"]])
    stopped = command("label", "--store", "s", *options.split())
    assert (stopped.status, message in stopped.err) == (2, True), stopped.err
    assert [file.name for file in tmp_path.iterdir()] == ["in"]


def test_a_missing_extra_gives_its_install_command(command, examples, monkeypatch):
    monkeypatch.delitem(sys.modules, "underway.label.server", raising=False)
    monkeypatch.delattr("underway.label.server", raising=False)
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    stopped = command("label", examples, "--store", "s")
    assert (stopped.status, 'pip install ".[label]"' in stopped.err) == (2, True)
