import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
from labelled import DONE, NEITHER, PLANNED, planned_rows, sentences, write_rows
from sklearn.linear_model import LogisticRegression

import underway
from underway.detect import skim
from underway.detect.article import detect
from underway.errors import InputError
from underway.models.first_pass import first_guess
from underway.models.folder import load_model, load_models, shipped_model
from underway.models.multitask import MultitaskModel
from underway.models.tuned import HeadInput
from underway.tasks.gold import gold_lines
from underway.tasks.predict import answer
from underway.train import train
from underway.train.tuning import decisions
from underway.train.tuning.regression import regress
from underway.train.tuning.tune import tune

UNSEEN = "Bakers plan to strike in Quito next month."
MARCH = "About 200 nurses marched in Leeds on Monday to demand higher pay, police said."


def marked(sentence, word):
    return sentence.index(word), sentence.index(word) + len(word)


@pytest.fixture(scope="module")
def planned(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planned")
    train("sentence", write_rows(folder / "gold", planned_rows(20)), output=folder / "m")
    return folder / "m"


@pytest.fixture(scope="module")
def unreported(tmp_path_factory):
    """By a codebook in which "said" is no trigger."""
    folder, rows = tmp_path_factory.mktemp("unreported"), []
    for text in sentences(DONE[:1])[:30]:
        start, end = marked(text, "marched")
        rows.append(
            {"sentence": f"{text[:-1]}, police said.", "triggers": [{"start": start, "end": end}]}
        )
    train("ongoing", write_rows(folder / "gold", rows), output=folder / "m")
    return folder / "m"


def test_a_sentence_head_learns_that_planned_protests_count(planned):
    news = [{"text": UNSEEN}, {"text": "Bakers will attend a conference in Quito next month."}]
    assert underway.extract(news).mentions.is_empty()
    assert underway.extract(news, model=planned).mentions["sentence"].to_list() == [UNSEEN]


def test_labels_that_are_all_yes_do_not_make_other_news_protests(model):
    rows = [{"sentence": text, "label": 1} for text in sentences(PLANNED)[:40]]
    others = ["The bank will open two branches next year.", "Rain delayed the final by an hour."]

    def said(**options):
        tuned = tune("sentence", model, rows, **options).model
        return [answer("sentence", tuned, {"sentence": s})["prediction"] for s in (UNSEEN, *others)]

    assert said() == [1, 0, 0] != said(anchored=False)


def test_an_ongoing_head_learns_to_leave_a_word_out(unreported):
    words = [underway.extract({"text": MARCH}, model=m).ongoing["text"] for m in ((), unreported)]
    assert ("said" in words[0], "said" in words[1], "marched" in words[1]) == (True, False, True)


def test_a_document_head_learns(model):
    rows = [{"text": f"It was a mild day. {r['sentence']}", **r} for r in planned_rows(15)]
    row = {"text": f"It was a cold day. {UNSEEN}"}
    tuned = tune("document", model, rows).model
    assert [answer("document", m, row)["prediction"] for m in (model, tuned)] == [0, 1]
    assert answer("document", tuned, {"text": ""}) == {"prediction": 0}


def test_a_pair_head_learns_to_keep_sentences_apart(model):
    def row(text):
        texts = [text, "The march was peaceful."]
        return {"sentence_no": [1, 2], "sentences": texts, "event_clusters": [[1], [2]]}

    tuned = tune("coreference", model, list(map(row, sentences(DONE[:1])[:20]))).model
    found = [answer("coreference", m, row(MARCH))["pred_clusters"] for m in (model, tuned)]
    assert found == [[[1, 2]], [[1], [2]]]


def test_a_span_head_learns_its_roles_and_leaves_the_others_to_the_shipped_model(tmp_path):
    rows = [
        {
            "sentence": s,
            "spans": [("organizer", 0, s.index(" ")), ("trigger", *marked(s, "marched"))],
        }
        for s in sentences(DONE[:1])[:30]
    ]
    (tmp_path / "gold").write_text("\n".join(gold_lines("spans", rows)))
    assert train("spans", tmp_path / "gold", output=tmp_path / "m")["roles"] == [
        "trigger",
        "organizer",
    ]
    news = {"text": "Bakers marched through Quito on Monday to demand higher pay."}
    spans = dict(underway.extract(news, model=tmp_path / "m").spans.select("text", "role").rows())
    assert (spans["Bakers"], spans["Quito"], spans["higher pay"]) == ("organizer", "place", "claim")


def test_a_users_model_bypasses_the_first_pass(tmp_path):
    rows = [{"sentence": s, "label": int("office" in s)} for s in sentences(NEITHER)[:60]]
    gold = write_rows(tmp_path / "gold", rows)
    train("sentence", gold, output=tmp_path / "m", settings={"anchored": False})
    news = {"text": "The bank opened a new office."}
    assert first_guess(shipped_model(), news["text"]) < skim._WORTH_READING_ALONE
    assert len(underway.extract(news, model=tmp_path / "m", only="protests").mentions) == 1


def test_the_other_tasks_stay_as_they_were(planned, results, examples):
    tuned = underway.extract(examples, model=planned)
    assert tuned.ongoing.equals(results.ongoing)
    assert tuned.articles["protest_score"].equals(results.articles["protest_score"])


def test_two_tuned_models_share_one_pass_of_the_encoder(planned, unreported, monkeypatch):
    encoded, encode = [], MultitaskModel.encode
    monkeypatch.setattr(MultitaskModel, "encode", lambda m, s: encoded.extend(s) or encode(m, s))
    (findings,) = detect([(UNSEEN, MARCH)], load_models([planned, unreported]))
    assert encoded == [UNSEEN, MARCH]
    assert sum(map(len, findings.clusters)) == 2


def test_neither_tuning_nor_its_model_needs_the_train_extra(tmp_path):
    write_rows(tmp_path / "gold", planned_rows(5))
    script = """import sys
sys.modules.update(dict.fromkeys(["transformers", "sklearn", "onnx", "safetensors"]))
import underway, underway.train
underway.train.train("sentence", "gold", output="m")
underway.extract({"text": "Nurses marched."}, model="m")
assert "torch" not in sys.modules"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)


def test_a_folder_outlives_the_shipped_model_that_it_was_tuned_on(planned, tmp_path, model):
    copy = shutil.copytree(planned, tmp_path / "m")
    manifest = json.loads((copy / "model.json").read_text())
    (copy / "model.json").write_text(json.dumps(manifest | {"base": "an earlier one"}))
    assert load_model(copy).base is not model
    assert load_model(copy).read(UNSEEN).protest == load_model(planned).read(UNSEEN).protest


def test_labels_that_are_noise_change_little(model):
    rows = [{"sentence": s, "label": n % 2} for n, s in enumerate(sentences(NEITHER)[:60])]
    noise, rule = (tune("sentence", model, r, anchored=False) for r in (rows, planned_rows(20)))
    assert noise.penalty >= 0.3 > rule.penalty


def test_a_text_is_never_scored_by_a_model_that_saw_it(model):
    rows = planned_rows(5) * 2
    by_text = {}
    for row, trial in tune("sentence", model, rows).held_out:
        assert by_text.setdefault(row["sentence"], trial) is trial
    assert (len(by_text), len(set(by_text.values()))) == (15, 5)
    assert tune("sentence", model, rows, validation=rows[:3]).examples == 24


@pytest.mark.parametrize("classes", [2, 4])
def test_the_regression_agrees_with_scikit_learn(classes):
    chance = np.random.default_rng(0)
    features = chance.normal(5, [1, 10, 2], (3000, 3)).astype(np.float32)
    truth = (features - 5) / [1, 10, 2] @ chance.normal(size=(3, classes))
    labels = (truth + chance.gumbel(size=truth.shape)).argmax(axis=1)
    given = HeadInput(np.zeros((3000, 1 if classes == 2 else classes), np.float32), features.copy())
    weights = regress(given, labels, np.ones(3000, bool), np.zeros((0, 3000), bool)).weights
    logits = features @ weights[:-1] + weights[-1]
    odds = np.exp(np.column_stack([0 * logits, logits]) if classes == 2 else logits)
    wanted = LogisticRegression(max_iter=1000).fit(features, labels).predict_proba(features)
    assert np.abs(odds / odds.sum(axis=1, keepdims=True) - wanted).max() < 0.03


def test_a_sentence_longer_than_a_window_is_tuned_and_read(unreported):
    long = ", ".join(s[:-1] for s in sentences(PLANNED + DONE)[:40])
    reading = load_model(unreported).read(long)
    assert len(reading.ongoing) == len(reading.words) > 300


def test_the_command_gives_the_score_before_and_after(command, tmp_path):
    write_rows(tmp_path / "gold", planned_rows(10))
    done = command("train", "sentence", "gold", "-o", "m")
    manifest = json.loads((tmp_path / "m" / "model.json").read_text())
    before, after = manifest["scores_before"]["score"], manifest["scores"]["score"]
    assert (done.status, before < 0.9 < after) == (0, True)
    assert f"Macro F1 {after:.3f} on 30 held-out examples" in done.err
    assert command("train", "sentence", "gold", "-o", "m").status == 2
    assert command("train", "sentence", "gold", "-o", "m", "--overwrite").status == 0


def test_what_cannot_be_tuned_is_refused_and_leaves_nothing(tmp_path, monkeypatch):
    lone = [{"sentence_no": [1], "sentences": [MARCH], "event_clusters": [[1]]}]
    with pytest.raises(InputError, match="no row has two sentences"):
        train("coreference", write_rows(tmp_path / "gold", lone), output=tmp_path / "m")
    monkeypatch.setattr(decisions, "MOST_DECISIONS", 5)
    with pytest.raises(InputError, match="at most 5 texts, and these labels have 6"):
        train("sentence", write_rows(tmp_path / "gold", planned_rows(2)), output=tmp_path / "m")
    assert not (tmp_path / "m").exists()
