import json
import shutil
import sys

import pytest
from safetensors import SafetensorError
from texts import MARCH
from tiny import CALM

import underway
from underway.models.papers.encoder import Encoder
from underway.train import train

QUICK = {"epochs": 12, "rate": 0.01, "batch": 8}
RIOT = "The miners rioted in Lima."
SPANISH = (
    "Los trabajadores del puerto marcharon ayer por las calles de Lima para pedir mejores sueldos."
)


@pytest.fixture(scope="module")
def folders(tiny, tmp_path_factory):
    """The papers' whole pipeline."""
    archs = {"document": "bert", "sentence": "bert", "coreference": "bert"}
    archs |= {"spans": "bert-bilstm-crf", "ongoing": "bilstm"}
    found = {task: tmp_path_factory.mktemp(task) for task in archs}
    for task, arch in archs.items():
        settings = QUICK | {"encoder": tiny.bert}
        train(task, tiny.gold[task], arch=arch, output=found[task], settings=settings)
    return found


def svm(command, tiny, *more):
    options = ["--arch", "svm", "--kernel", "rbf", "--vectors", tiny.vectors, "-o", "m"]
    return command("train", "ongoing", tiny.gold["ongoing"], *options, *more)


def test_the_papers_pipeline_runs_through_extract(folders):
    results = underway.extract(
        [{"text": f"{CALM[0]} {RIOT}"}, {"text": CALM[1]}], model=folders.values()
    )
    row = ("Lima", "PER", ["miners"], ["rioted"])
    assert results.events.select("place", "country", "participants", "triggers").rows() == [row]
    assert results.events["category"].null_count() == 0
    assert results.ongoing["text"].to_list() == ["rioted"]
    assert [round(score) for score in results.articles["protest_score"]] == [1, 0]
    assert results.run["versions"]["models"]["spans"].startswith("bert-bilstm-crf-")


def test_workers_give_the_same_tables(folders):
    news = [{"text": f"{RIOT} {n}", "note": "x" * 200_000} for n in range(8)]
    one, two = (underway.extract(news, model=folders["sentence"], workers=n) for n in (1, 2))
    assert len(one.mentions) == 8
    assert one.mentions.equals(two.mentions)


def test_a_users_document_model_can_rule_an_article_out(folders):
    news = [{"text": "The nurses live in Leeds. Dockers went on strike in Durban on Friday."}]
    assert len(underway.extract(news).events) == 1
    assert len(underway.extract(news, model=folders["document"]).events) == 0


def test_roles_that_a_tagger_never_learnt_come_from_the_shipped_model(tiny, tmp_path):
    (tmp_path / "gold").write_text(
        "".join(f"{w}\t{'B-trigger' if w == 'marched' else 'O'}\n" for w in MARCH.split())
    )
    settings = QUICK | {"encoder": tiny.bert, "epochs": 30}
    train("spans", tmp_path / "gold", arch="bert", output=tmp_path / "m", settings=settings)
    events = underway.extract([{"text": MARCH}], model=tmp_path / "m").events
    assert events.select("triggers", "claims", "size_low").rows() == [
        (["marched"], ["higher pay"], 200)
    ]


def test_a_model_reads_the_language_that_it_learnt(tiny, folders, tmp_path):
    (tmp_path / "gold").write_text(json.dumps({"sentence": SPANISH, "label": 1}))
    settings = QUICK | {"encoder": tiny.bert}
    train("sentence", tmp_path / "gold", arch="bert", output=tmp_path / "m", settings=settings)
    english = underway.extract([{"text": SPANISH}], model=folders["sentence"])
    assert english.articles["unscored_language"].to_list() == ["es"]
    spanish = underway.extract([{"text": SPANISH}], model=tmp_path / "m")
    assert spanish.events.select("sentence", "category").rows() == [(SPANISH, None)]
    assert spanish.articles["protest_score"].to_list() == [None]
    spanish.save(tmp_path / "results")


def test_train_then_predict(command, tiny):
    trained = svm(command, tiny, "--language", "PT")
    assert (trained.status, trained.out) == (0, "")
    assert "F1 1.000 on the training examples" in trained.err
    answer = command("predict", "ongoing", tiny.gold["ongoing"], "--model", "m").out
    assert json.loads(answer.splitlines()[0])["triggers"][0]["start"] == 11


def test_an_option_that_the_model_has_no_use_for_is_pointed_out(command, tiny, caplog):
    assert svm(command, tiny, "--epochs", 2).status == 0
    assert caplog.messages == ["This model does not use --epochs."]


def test_a_short_training_gets_a_threshold_that_finds_triggers(command, tiny):
    options = f"--arch bilstm --features W --vectors {tiny.vectors} --epochs 3 --set l1=0.01"
    trained = command("train", "ongoing", tiny.gold["ongoing"], "-o", "m", *options.split())
    assert "The threshold is" in trained.err
    assert '"start": 11' in command("predict", "ongoing", tiny.gold["ongoing"], "--model", "m").out
    options += " --set threshold=0.5 --verbose"
    chosen = command("train", "ongoing", tiny.gold["ongoing"], "-o", "n", *options.split())
    assert ("The threshold" in chosen.err, "epoch 2 of at most 3" in chosen.err) == (False, True)


def test_a_full_disk_is_named(command, tiny, monkeypatch):
    def fail(*_):
        raise SafetensorError("No space left on device")

    monkeypatch.setattr("underway.models.papers.stored.save_file", fail)
    stopped = svm(command, tiny)
    assert (stopped.status, "Is the disk full?" in stopped.err) == (1, True)


def test_labels_of_one_class_are_pointed_out(tiny, tmp_path, caplog):
    (tmp_path / "gold").write_text(json.dumps({"sentence": RIOT, "triggers": []}))
    settings = {"vectors": tiny.vectors}
    train("ongoing", tmp_path / "gold", arch="svm", output=tmp_path / "m", settings=settings)
    assert "Every training label is the same" in caplog.text


def test_a_model_is_replaced_only_on_request_and_other_files_never(command, tiny, tmp_path):
    svm(command, tiny)
    (tmp_path / "m" / "notes.txt").write_text("mine")
    before = (tmp_path / "m" / "model.json").read_text()
    assert "--overwrite" in svm(command, tiny).err
    assert svm(command, tiny, "--overwrite", "--vectors", "missing.txt").status == 2
    assert (tmp_path / "m" / "model.json").read_text() == before
    assert svm(command, tiny, "--overwrite", "--kernel", "linear").status == 0
    assert (tmp_path / "m" / "model.json").read_text() != before
    (tmp_path / "m" / "model.json").unlink()
    assert "other files" in svm(command, tiny, "--overwrite").err
    assert (tmp_path / "m" / "notes.txt").read_text() == "mine"


def test_a_stopped_training_goes_on_with_its_frozen_features(tiny, tmp_path, monkeypatch):
    def run(folder, progress=lambda *_: None):
        settings = QUICK | {"encoder": tiny.bert, "epochs": 3, "features": "W,B"}
        settings["vectors"] = tiny.vectors
        options = {"arch": "bilstm", "settings": settings, "progress": progress}
        return train("ongoing", tiny.gold["ongoing"], output=tmp_path / folder, **options)

    def stop(stage, *_):
        if stage.startswith("epoch 2"):
            raise KeyboardInterrupt

    whole, stages = run("whole"), []
    with pytest.raises(KeyboardInterrupt):
        run("stopped", stop)
    monkeypatch.delattr(Encoder, "_frozen")
    (tmp_path / "stopped" / "encoder").mkdir()
    with pytest.raises(underway.InputError, match="other files"):
        run("stopped")
    (tmp_path / "stopped" / "encoder").rmdir()
    assert run("stopped", lambda stage, *_: stages.append(stage[:7])) == whole
    assert "epoch 2" in stages
    assert "epoch 1" not in stages


GOOD = {"sentence_no": [1, 2], "sentences": ["a", "b"], "event_clusters": [[1, 2]]}
GOOD |= {"sentence": "a", "text": "a", "label": 1, "triggers": []}


@pytest.mark.parametrize(
    ("task", "arch", "fault", "message"),
    [
        ("sentence", "cnn", {"label": 2}, '"label" must be 0 or 1'),
        ("document", "cnn", {"text": None}, '"text" must be a string'),
        ("document", "cnn", {"text": "\ud83d"}, '"text" must be a string'),
        ("coreference", "bert", {"event_clusters": [[1, 2, 3]]}, "sentence 3 must be in both"),
        ("coreference", "bert", {"event_clusters": [[1]]}, "sentence 2 must be in both"),
        ("ongoing", "svm", {"triggers": [{"start": 0, "end": 5}]}, "a trigger ends at 5"),
        ("spans", "bert", "Leeds\tB-LOC", "'LOC' is not a role"),
        ("spans", "bert", "Leeds B-place", "expected a token, a tab"),
    ],
)
def test_a_malformed_line_is_named_before_training(command, tmp_path, task, arch, fault, message):
    lines = ["in\tO", fault] if task == "spans" else map(json.dumps, (GOOD, GOOD | fault))
    (tmp_path / "gold").write_text("\n".join(lines))
    stopped = command("train", task, "gold", "--arch", arch, "-o", "m")
    assert (stopped.status, f"gold, line 2: {message}" in stopped.err) == (2, True)
    assert not (tmp_path / "m").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--window 3", "has no setting 'window'. Name an --arch"),
        ("--language es", "only English"),
        ("--set threshold=high", "is not a number"),
        ("--arch cnn", "no architecture 'cnn'. Choose from bilstm, window-cnn, svm"),
        ("--arch bilstm --features B,X", "one of W, P, T, D, E, Sp, B, S"),
        ("--arch bilstm --epochs 0", "above 0"),
        ("--arch bilstm --encoder ./nowhere", "./nowhere: can't be loaded"),
        ("--arch bilstm --features T --set spacy=xx_none", "python -m spacy download xx_none"),
        ("--arch window-cnn --window 4", "an odd number"),
        ("--arch svm --window 3", "svm has no setting 'window'"),
        ("--arch svm --set rate", "NAME=VALUE"),
        ("--arch svm --language spa", "such as es"),
        ("--arch svm --device cuda:99", "finds no cuda:99"),
    ],
)
def test_a_wrong_call_says_what_to_change(command, tiny, tmp_path, options, message):
    stopped = command("train", "ongoing", tiny.gold["ongoing"], "-o", "m", *options.split())
    assert (stopped.status, message in stopped.err) == (2, True), stopped.err
    assert not (tmp_path / "m").exists()


def test_a_missing_extra_gives_its_install_command(command, tiny, folders, tmp_path, monkeypatch):
    for name in ("served", "quiet"):
        monkeypatch.delitem(sys.modules, f"underway.models.papers.{name}", raising=False)
    monkeypatch.setitem(sys.modules, "transformers", None)
    shutil.copytree(folders["ongoing"], tmp_path / "copy")
    predicted = command("predict", "ongoing", tiny.gold["ongoing"], "--model", "copy")
    for stopped in (svm(command, tiny), predicted, command("reproduce", "ongoing", ".", "-o", "o")):
        assert (stopped.status, 'pip install ".[train]"' in stopped.err) == (2, True)


@pytest.mark.parametrize(
    "file", ["weights.safetensors", "encoder/model.safetensors", "vocabulary.json"]
)
def test_a_damaged_folder_is_named(command, tiny, folders, tmp_path, file):
    shutil.copytree(folders["sentence"], tmp_path / "m")
    (tmp_path / "m" / file).write_bytes(b"half")
    stopped = command("predict", "sentence", tiny.gold["sentence"], "--model", "m")
    assert (stopped.status, "damaged" in stopped.err) == (2, True)


def test_predict_says_when_the_model_is_not_for_its_task(command, tiny, folders):
    stopped = command("predict", "sentence", tiny.gold["sentence"], "--model", folders["spans"])
    assert (stopped.status, "shipped model answers" in stopped.err) == (0, True)
