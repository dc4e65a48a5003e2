"""The whole recipe, on a tiny encoder made here."""

import copy
import json
from dataclasses import replace

import numpy as np
import pytest
import torch
from texts import CALM, MARCH, STRIKE
from torch.nn.functional import gelu
from transformers import BertConfig, BertModel, BertTokenizer

import underway
from underway.models.first_pass import first_guess
from underway.models.folder import load_model
from underway.models.multitask import STAGE_FILES, MultitaskModel
from underway.train.batches import encode
from underway.train.build import save_model
from underway.train.distil import Recipe, prepare_lessons, train_quick_look, train_student
from underway.train.examples import make_example
from underway.train.first_pass import training_sentences, write_first_pass
from underway.train.labels import LabelledSentence, Record
from underway.train.multitask import guess
from underway.train.scaling import scale_scores
from underway.train.scores import score_split
from underway.train.student import Shape, Student

AGAIN = "The nurses marched."


def labelled(text, trigger, category, cluster):
    at = (text.index(trigger), text.index(trigger) + len(trigger))
    spans = [("trigger", *at)]
    return LabelledSentence(
        text=text, event=True, category=category, cluster=cluster, spans=spans, triggers=[at]
    )


SENTENCES = [
    labelled(MARCH, "marched", "demonstration", 1),
    labelled(AGAIN, "marched", "demonstration", 1),
    labelled(STRIKE, "strike", "industrial action", 2),
    LabelledSentence(text=CALM, event=False, triggers=[]),
]


@pytest.fixture(scope="module")
def recipe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    words = sorted({*" ".join([MARCH, STRIKE, CALM]).lower().replace(".", " .").split()})
    vocabulary = {
        w: i for i, w in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words])
    }
    BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    torch.manual_seed(0)
    shape = {"num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(vocab_size=len(vocabulary), hidden_size=64, **shape)).save_pretrained(
        folder
    )
    name = str(folder)
    return Recipe(shape=Shape(name, ((0,), (1,))), teacher=name, epochs=150, pool_parts=1)


def distil(recipe, work):
    training = [
        Record(corpus=corpus, id="1", split="train", document=None, sentences=SENTENCES * 2)
        for corpus in ("oed", "wikinews")
    ]
    lessons = prepare_lessons(training, ["The garden has a pond."], recipe, work)
    return train_student(lessons, recipe, work / "student.safetensors"), lessons


@pytest.fixture(scope="module")
def trained(recipe, tmp_path_factory):
    work = tmp_path_factory.mktemp("work") / "new"
    network, (tokenizer, *_) = distil(recipe, work)
    # Each split words its sentences differently, or training would leave them out as held out.
    records = [
        Record(corpus="wikinews", id=split, split=split, document=len(some) > 1, sentences=some)
        for split, ending in (("train", " a"), ("validation", ""), ("test", ""))
        for all_ in [[LabelledSentence(**vars(s) | {"text": s.text + ending}) for s in SENTENCES]]
        for some in (all_, all_[3:])
    ]
    save_model(network, tokenizer, records, work / "model")
    return network, tokenizer, records, work


def test_the_model_learns_its_labels_and_runs_through_extract(trained):
    *_, records, work = trained
    scores = score_split(load_model(work / "model"), records, "test", resamples=0)
    for measure in ("sentence, macro F1", "spans, F1, ten roles", "ongoing, f1"):
        assert scores[measure].value == 1
    results = underway.extract([{"text": f"{CALM} {STRIKE}"}], model=work / "model")
    assert results.events.select("category", "triggers").rows() == [
        ("industrial action", ["strike"])
    ]
    assert json.loads((work / "model" / "model.json").read_text())["format_version"] == 3


@pytest.mark.parametrize(("second_look", "stage"), [(2, 0), (0, 1)])
def test_each_int8_stage_is_within_three_hundredths_of_pytorch(trained, second_look, stage):
    network, tokenizer, _, work = trained
    manifest = json.loads((work / "model" / "model.json").read_text())
    model = MultitaskModel(work / "model", manifest | {"second_look": second_look})
    examples = encode(tokenizer, [make_example(tokenizer, sentence) for sentence in SENTENCES])
    for expected in guess(network, examples, stage):
        reading = model.read(expected.text)
        np.testing.assert_allclose(reading.protest, expected.event[0], atol=0.03)
        np.testing.assert_allclose(reading.categories, expected.category, atol=0.03)
        np.testing.assert_allclose(reading.ongoing, expected.ongoing, atol=0.03)


def test_after_a_quick_look_an_event_gets_the_whole_students_answer(trained, recipe, tmp_path):
    *_, records, work = trained
    student, lessons = distil(recipe, work)
    thin = replace(recipe, quick_inner=16, quick_epochs=60)
    quick = train_quick_look(student, lessons, thin, tmp_path / "quick.safetensors")
    assert [layer.widen.out_features for (layer,) in quick.encoder] == [16]
    save_model(student, lessons.tokenizer, records, tmp_path, quick)

    def opened(folder, second_look):
        manifest = json.loads((folder / "model.json").read_text())
        return MultitaskModel(folder, manifest | {"second_look": second_look})

    models = opened(work / "model", 0), opened(tmp_path, 0), opened(tmp_path, 2)
    whole, looked, quickly = (model.read(MARCH) for model in models)
    assert models[2].read_event(MARCH).protest == looked.protest != quickly.protest
    for part in ("protest", "tag_logits", "ongoing", "vector"):
        np.testing.assert_allclose(getattr(looked, part), getattr(whole, part), atol=1e-4)
    assert quickly.protest > 0.5
    assert 0 < np.linalg.norm(quickly.vector - whole.vector) < 0.2 * np.linalg.norm(whole.vector)


def test_the_first_pass_learns_the_models_scores(trained):
    network, _, records, work = trained
    model, held = load_model(work / "model"), replace(records[0], id="held", split="test")
    corpora = {
        "wikinews": {i: {"text": text} for i, text in (("1", f"{MARCH} {CALM}"), ("held", STRIKE))}
    }
    sentences = list(training_sentences(corpora, [held]))
    assert sentences == [MARCH, CALM]
    write_first_pass(model, network.embeddings.word_embeddings.weight.numpy(), sentences * 200)
    for text in sentences:
        assert first_guess(model, text) == pytest.approx(model.read(text).protest, abs=0.05)


def test_the_export_holds_no_paths(trained):
    for name in STAGE_FILES:
        assert b".py" not in (trained[3] / "model" / name).read_bytes()


def test_training_goes_on_from_its_checkpoints(trained, recipe, monkeypatch):
    network, *_, work = trained
    monkeypatch.setattr("underway.train.multitask._loss", None)
    monkeypatch.setattr("underway.train.teachers.guess", None)
    resumed, lessons = distil(recipe, work)
    assert torch.equal(resumed.encoder[1][0].mix.weight, network.encoder[1][0].mix.weight)
    assert [example.text for example in lessons.guessed] == ["The garden has a pond."]


def test_scaling_brings_scores_to_the_rate_at_which_they_are_right(trained):
    network, tokenizer, *_ = trained
    network = copy.deepcopy(network)
    doubted = LabelledSentence(text=MARCH, event=False, triggers=[])
    sentences = [SENTENCES[0]] * 60 + [doubted] * 40 + [SENTENCES[3]] * 100
    items = encode(tokenizer, [make_example(tokenizer, sentence) for sentence in sentences])
    scale_scores(network, items)
    for stage in (0, 1):
        (march,) = guess(network, items[:1], stage)
        assert march.event[0] == pytest.approx(0.6, abs=0.05)
        assert march.ongoing.max() == pytest.approx(0.6, abs=0.1)


def test_a_pruned_layer_is_narrower_and_gives_nearly_the_same_states(recipe):
    ids = torch.randint(5, 30, (40, 12), generator=torch.Generator().manual_seed(0))
    whole, pruned = (Student(recipe.shape._replace(inner=n), ids).eval() for n in (None, 48))
    assert pruned.encoder[0][0].widen.out_features == 48
    added = [
        layer.narrow(gelu(layer.widen(layer._attend(whole.embeddings(input_ids=ids), None))))
        for layer in (whole.encoder[0][0], pruned.encoder[0][0])
    ]
    assert (added[0] - added[1]).norm() < 0.5 * added[0].norm()
