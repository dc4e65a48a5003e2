import hashlib
import json
import subprocess
import sys
from collections import defaultdict

import pytest
from texts import CALM, MARCH, STRIKE

from underway import InputError
from underway.train.corpora import detokenise
from underway.train.labels import LabelledSentence, Record, load_labels, training_records
from underway.train.pool import choose_pool


@pytest.fixture(scope="module")
def stored(repository):
    files = (repository / "labels").glob("*/*.jsonl")
    return [json.loads(line) for file in files for line in file.read_bytes().splitlines()]


def record(split, *texts):
    sentences = [LabelledSentence(text=text) for text in texts]
    return Record(corpus="wikinews", id=split, split=split, document=None, sentences=sentences)


def test_stored_labels_hold_no_corpus_text(stored):
    for row in (row for row in stored if row["corpus"] != "written"):
        assert set(row) <= {"corpus", "id", "split", "document", "sentences"}
        assert all("text" not in sentence for sentence in row["sentences"])


def test_an_article_is_in_one_split_and_written_text_is_never_tested_on(stored):
    splits = defaultdict(set)
    for row in stored:
        passage = (
            row["id"].rpartition("_")[0] if row["corpus"] == "protest-sentences" else row["id"]
        )
        splits[row["corpus"], passage].add(row["split"])
    assert all(len(found) == 1 for found in splits.values())
    assert {row["split"] for row in stored if row["corpus"] == "written"} == {"train", "validation"}


def test_labels_are_joined_to_their_text_unless_it_has_changed(tmp_path):
    sentence = {"field": "text", "start": 3, "end": 3 + len(STRIKE), "event": 1}
    sentence |= {"sha256": hashlib.sha256(STRIKE.encode()).hexdigest()[:12]}
    sentence |= {"spans": [["participant", 8, 15]]}
    (tmp_path / "protests").mkdir()
    row = {"corpus": "wikinews", "id": "1", "split": "train", "sentences": [sentence]}
    (tmp_path / "protests" / "a.jsonl").write_text(json.dumps(row))
    (found,) = load_labels(tmp_path, {"wikinews": {"1": {"text": f"A. {STRIKE}"}}})[0].sentences
    assert (found.text, found.spans) == (STRIKE, [("participant", 5, 12)])
    with pytest.raises(InputError, match="line 1"):
        load_labels(tmp_path, {"wikinews": {"1": {"text": STRIKE}}})


def test_a_sheet_is_stored_with_the_offsets_of_the_original(repository, tmp_path):
    (tmp_path / "protests").mkdir()
    (tmp_path / "sheets.py").write_bytes((repository / "labels" / "sheets.py").read_bytes())
    (tmp_path / "a.jsonl").write_text(json.dumps({"sentences": [[1, "text", 10, "“We  rioted”."]]}))

    def store(answer):
        (tmp_path / "a.txt").write_text(answer)
        call = [sys.executable, "sheets.py", "protests", "a.jsonl", "a.txt"]
        return subprocess.run(call, cwd=tmp_path, capture_output=True).returncode

    assert store('1 D | "We {marched|t}".') == 1
    assert store('1 D | "We {rioted|t}".') == 0
    (sentence,) = json.loads((tmp_path / "protests" / "a.jsonl").read_text())["sentences"]
    assert sentence["spans"] == [["trigger", 15, 21]]


def test_held_out_text_reaches_neither_the_labels_nor_the_pool():
    records = [record("train", MARCH.upper(), CALM), record("test", MARCH)]
    (kept,) = training_records(records)
    assert [sentence.text for sentence in kept.sentences] == [CALM]
    articles = {"test": {"text": "A riot began."}, "other": {"text": f"{MARCH} {STRIKE}"}}
    assert choose_pool({"wikinews": articles}, records, 100) == [STRIKE]


def test_pre_tokenisation_is_undone():
    spaced = "`` We did n't go , '' the union 's head ( Ana ) said of the 24 - hour ' bandh ' ."
    assert (
        detokenise(spaced) == "“We didn't go,” the union's head (Ana) said of the 24-hour 'bandh'."
    )
