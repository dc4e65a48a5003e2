import csv
import gzip
import json

import pytest
from scipy import stats
from tiny import CALM, EVENTS, make_gold, sentence

from underway.train import reproduce
from underway.train.experiments import lab, own_data
from underway.train.experiments.protest_data import SUBTASKS, files_used, read_case
from underway.train.experiments.runner import EXPERIMENTS
from underway.train.experiments.statistics import interval, p_below
from underway.train.labels import LabelledSentence, Record


def rows(folder, name):
    with (folder / f"{name}.csv").open() as file:
        return list(csv.DictReader(file))


def settings(tiny):
    sources = {"encoder": tiny.bert, "vectors": tiny.vectors, "spacy": tiny.spacy}
    return sources | {"epochs": 2, "rate": 0.01, "batch": 16, "filters": 8}


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    marked = [sentence((who, f"<event>{verb}</event>", where)) for who, verb, where in EVENTS]
    for part, texts in (("training", marked[4:] + CALM[:5]), ("testing", marked[:4])):
        (folder / part).mkdir()
        for number, text in enumerate(texts):
            (folder / part / f"{number}_1.xml").write_text(f"<sentence>{text}</sentence>")
    for task, number in SUBTASKS.items():
        for name in ("en-train.json", "es-train.json", "test.json"):
            make_gold(task, folder / f"subtask{number}-{task}" / name)
    make_gold("coreference", folder / "subtask3-coreference" / "extra.json")
    (folder / "subtask1-document" / "test.json").write_text('{"id": 1, "text": "No answer."}')
    return folder


@pytest.fixture(scope="module")
def made(tiny, data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    reproduce("ongoing", data, output=folder, seeds=2, settings=settings(tiny))
    reproduce("protest", data, output=folder, settings=settings(tiny))
    return folder


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_each_experiment_writes_its_three_files(made, name):
    lines = [line for line in (made / f"{name}.md").read_text().splitlines() if line[:1] == "|"]
    assert len(lines) - 2 == len(rows(made, name)) > 0
    assert (made / f"{name}.png").read_bytes().startswith(b"\x89PNG")


def test_the_tables_have_the_papers_rows_and_measured_figures(made):
    counts = {4: 7, 5: 4, 6: 4, 7: 6, 8: 8, 9: 9}
    assert {n: len(rows(made, f"ongoing-table{n}")) for n in counts} == counts
    ablation = rows(made, "ongoing-table4")
    assert (ablation[6]["variant"], ablation[6]["printed_paper_f1"]) == (
        "all but T P D Sp W E",
        "0.7040",
    )
    assert {"test_sens", "test_spec", "test_f1_ci", "test_paper_f1_ci", "p"} <= ablation[0].keys()
    assert rows(made, "ongoing-table6")[0]["test_f1"] == "1.0000"
    assert [row["count"] for row in rows(made, "ongoing-table2")][4:] == ["24", "20", "4", "4"]
    assert "epochs 2" in (made / "ongoing-table4.md").read_text()
    assert "test" not in rows(made, "protest-table1")[0]
    assert rows(made, "protest-table4")[4]["vote"] == "0.40 roberta + 0.15 lstm + 0.45 gru"
    assert rows(made, "protest-table7")[-1]["model"] == "ensemble, EXT"
    confusion = {
        row.pop("gold"): sum(map(int, row.values())) for row in rows(made, "protest-figure2")
    }
    assert (confusion["trigger"], confusion["place"]) == (5, 10)


def test_finished_runs_are_not_done_again(command, made, tiny, data, monkeypatch):
    monkeypatch.setattr(lab, "train_network", None)
    before = rows(made, "ongoing-table9")
    options = [f"--set={name}={value}" for name, value in settings(tiny).items()]
    assert (
        command("reproduce", "ongoing-table9", data, "-o", made, "--seeds", 2, *options).status == 0
    )
    assert rows(made, "ongoing-table9") == before


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("table4 .", "Choose from ongoing, protest, ongoing-table1"),
        ("ongoing-table4 .", "the OED data set is not here"),
        ("protest-table8 .", "subtask4"),
        ("protest . --set speed=1", "No architecture has the setting 'speed'"),
    ],
)
def test_a_wrong_call_says_what_to_change(command, call, message):
    stopped = command("reproduce", *call.split(), "-o", "out")
    assert (stopped.status, message in stopped.err) == (2, True), stopped.err


@pytest.mark.parametrize(
    ("used", "others"),
    [
        ("subtask2-S/en-train.json", "subtask2-S/es-test.json subtask2-S/protest-dev.json"),
        ("subtask2/extraction_train.jsonl", "subtask2/.train.json subtask2/sample_submission.json"),
        ("subtask2/pr-train.json subtask2/pr-test.json", ""),
        (
            "test/english/subtask2/test.json train/subtask2/en-train.json",
            "test/hindi/subtask2/test.json",
        ),
    ],
)
def test_the_english_case_files_are_found(tmp_path, used, others):
    for name in f"{used} {others}".split():
        make_gold("sentence", tmp_path / name)
    assert sorted(files_used(tmp_path)) == sorted(used.split())


def test_intervals_and_tests_are_scipys():
    low, high = [0.61, 0.66, 0.64], [0.70, 0.69, 0.73]
    assert interval(low) == pytest.approx(
        stats.ttest_1samp(low, 0).confidence_interval().high - sum(low) / 3
    )
    assert p_below(low, high) == pytest.approx(
        stats.ttest_ind(low, high, equal_var=False).pvalue / 2
    )
    assert (interval([0.5]), p_below([0.5], [0.6]), p_below(high, high)) == (None, None, None)


def test_our_labels_and_ecb_become_case_files(tmp_path, monkeypatch):
    def record(name, split, corpus="wikinews"):
        events = [
            LabelledSentence(
                text=f"{name} rioted {n}.",
                event=True,
                cluster=n // 2,
                spans=[("trigger", 2, 8), ("size", 9, 10)],
            )
            for n in range(3)
        ]
        return Record(corpus=corpus, id=name, split=split, document=True, sentences=events)

    records = [record("a", "train"), record("b", "test"), record("c", "train", "written")]
    monkeypatch.setattr(own_data, "load_corpus", lambda *_: {})
    monkeypatch.setattr(own_data, "load_labels", lambda *_: records)
    links = [["x"], [None], ["y", None], ["x", "y"]]
    sentences = [
        {"no": n, "text": "A .", "annotated": True, "events": [{"cluster": c} for c in clusters]}
        for n, clusters in enumerate(links)
    ]
    row = json.dumps({"id": "e", "sentences": sentences})
    (tmp_path / "ecb-plus.jsonl.gz").write_bytes(gzip.compress(row.encode()))
    own_data.write_case_files(tmp_path, tmp_path, tmp_path / "case")
    training, test, extra = read_case(tmp_path / "case", "coreference")
    assert [unit.clusters for unit in (*training, *test)] == [[[0, 1], [2]]] * 2
    assert extra[0].clusters == [[0, 2, 3], [1]]
    spans = read_case(tmp_path / "case", "spans").training
    assert [unit.examples[0][:2] for unit in spans] == [
        (f"a rioted {n} .", [0, 1, 0, 0]) for n in range(3)
    ]
