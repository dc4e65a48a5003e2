import json
from pathlib import Path

import pytest
from texts import CALM, MARCH, STRIKE

TOKENS = (
    "SAMPLE_START\tO\nNurses\tB-participant\nmarched\tB-trigger\nin\tO\nLeeds\tB-place\n"
    "on\tB-etime\nMonday\tI-etime\nto\tO\ndemand\tO\nhigher\tO\npay\tO\n.\tO\n[SEP]\tO\n"
    "The\tO\nprotest\tB-trigger\nwas\tO\npeaceful\tO\n🔥\tO\n\n"
)
GOLD = {
    "document": [
        {"id": 1, "text": f"{CALM} {STRIKE}", "label": 1},
        {"id": 2, "text": "", "label": 0},
    ],
    "sentence": [
        {"id": "a", "sentence": MARCH, "label": 1},
        {"id": 2, "sentence": CALM, "label": 0},
    ],
    "coreference": [
        {
            "id": 1,
            "sentence_no": [1, 2, 9],
            "sentences": [MARCH, "The nurses' march in Leeds was peaceful.", STRIKE],
            "event_clusters": [[1, 2], [9]],
        }
    ],
    "ongoing": [{"id": 1, "sentence": "Prices rose today.", "triggers": [{"start": 7, "end": 11}]}],
}


def write(name, rows):
    content = rows if isinstance(rows, str) else "\n".join(map(json.dumps, rows))
    Path(name).write_text(content, encoding="utf-8")


def score(command, task, gold="gold"):
    done = command("evaluate", task, gold, "found", "--json")
    assert done.status == 0, done.err
    return json.loads(done.out)["score"]


@pytest.mark.parametrize(("task", "gold"), [*GOLD.items(), ("spans", TOKENS)])
def test_easy_cases_are_predicted_and_scored_as_right(command, task, gold):
    write("gold", gold)
    assert command("predict", task, "gold", "-o", "found").status == 0
    assert score(command, task) == pytest.approx(1)
    assert "1.0000" in command("evaluate", task, "gold", "found").out
    assert command("predict", task, "gold").out == Path("found").read_text(encoding="utf-8")


def test_untagged_tokens_come_back_line_for_line(command):
    write("tokens", "\n".join(line.partition("\t")[0] for line in TOKENS.split("\n")))
    assert command("predict", "spans", "tokens").out == TOKENS


def test_the_oed_folder_is_read_despite_bare_ampersands(command):
    Path("oed").mkdir()
    sentence = "S&P <event>said</event> prices\n<event>rose</event> today.\n"
    write("oed/01_2.xml", f"<dataitem><sentence>{sentence}</sentence></dataitem>")
    command("predict", "ongoing", "oed", "-o", "found")
    found = json.loads(Path("found").read_text())
    assert (found["id"], [t["start"] for t in found["triggers"]]) == ("01_2", [4, 16])
    assert score(command, "ongoing", "oed") == 1


def test_rows_are_matched_by_id(command):
    write("gold", GOLD["sentence"])
    write("found", [{"id": "2", "prediction": 0}, {"id": "a", "prediction": 1}])
    assert score(command, "sentence") == 1


@pytest.mark.parametrize(
    ("task", "found", "message"),
    [
        ("document", [{"id": 1, "prediction": 1}], "no prediction for id 2"),
        ("document", [{"id": i, "prediction": 1} for i in (1, 2, 3)], "id 3 has no gold row"),
        ("document", [{"id": 1, "prediction": "yes"}], 'line 1: "prediction" must be 0 or 1'),
        ("document", "{oops", "line 1: not valid JSON"),
        ("document", "", "empty"),
        ("coreference", [{"pred_clusters": [[1], [1]]}], "no number twice"),
        ("coreference", [{"pred_clusters": []}] * 2, "2 documents"),
        ("ongoing", [{"id": 1, "triggers": [[7, 11]]}], '"triggers" must be'),
        ("ongoing", [{"id": 1, "triggers": [{"start": 50, "end": 51}]}], "past the sentence"),
        ("spans", TOKENS.replace("Leeds", "York"), "line 5: 'York'"),
        ("spans", TOKENS.replace("B-place", "place"), "line 5: expected"),
        ("spans", "SAMPLE_START\tO\n", "1 tokens"),
    ],
)
def test_predictions_that_do_not_fit_are_refused(command, task, found, message):
    write("gold", GOLD.get(task, TOKENS))
    write("found", found)
    done = command("evaluate", task, "gold", "found")
    assert (done.status, done.out) == (2, "")
    assert message in done.err


def test_predict_refuses_a_missing_file_and_never_overwrites_its_input(command):
    assert command("predict", "sentence", "gold").status == 2
    write("gold", GOLD["sentence"])
    assert command("predict", "sentence", "gold", "-o", "gold").status == 2
    assert "label" in Path("gold").read_text()
