"""The whole recipe, on a tiny encoder made here."""

import json

import numpy as np
import pytest
import torch
from texts import CALM, MARCH, STRIKE
from transformers import BertConfig, BertModel, BertTokenizer

import underway
from underway.models.folder import load_model
from underway.train.batches import encode
from underway.train.build import save_model
from underway.train.distil import Recipe, distil
from underway.train.examples import make_example
from underway.train.labels import LabelledSentence, Record
from underway.train.multitask import guess
from underway.train.scores import score_split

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
    shape = {"num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(vocab_size=len(vocabulary), hidden_size=64, **shape)).save_pretrained(
        folder
    )
    name = str(folder)
    return Recipe(student=name, teacher=name, teacher_epochs=20, student_epochs=150, pool_parts=1)


@pytest.fixture(scope="module")
def trained(recipe, tmp_path_factory):
    work = tmp_path_factory.mktemp("work") / "new"
    network, tokenizer = distil(SENTENCES * 4, ["The garden has a pond."], recipe, work)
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
    scores = score_split(load_model(work / "model"), records, "test")
    assert scores["sentence macro F1"] == scores["span F1, ten roles"] == scores["ongoing f1"] == 1
    results = underway.extract([{"text": f"{CALM} {STRIKE}"}], model=work / "model")
    assert results.events.select("category", "triggers").rows() == [
        ("industrial action", ["strike"])
    ]
    assert json.loads((work / "model" / "model.json").read_text())["format_version"] == 1


def test_int8_onnx_is_within_three_hundredths_of_pytorch(trained):
    network, tokenizer, _, work = trained
    examples = encode(tokenizer, [make_example(tokenizer, sentence) for sentence in SENTENCES])
    for expected in guess(network, examples):
        reading = load_model(work / "model").read(expected.text)
        np.testing.assert_allclose(reading.protest, expected.event[0], atol=0.03)
        np.testing.assert_allclose(reading.categories, expected.category, atol=0.03)
        np.testing.assert_allclose(reading.ongoing, expected.ongoing, atol=0.03)


def test_the_export_holds_no_paths(trained):
    assert b".py" not in (trained[3] / "model" / "encoder.onnx").read_bytes()


def test_training_goes_on_from_its_checkpoints(trained, recipe, monkeypatch):
    network, *_, work = trained
    monkeypatch.setattr("underway.train.multitask._loss", None)
    resumed, _ = distil(SENTENCES * 4, ["The garden has a pond."], recipe, work)
    assert torch.equal(resumed.word_head.weight, network.word_head.weight)
