"""Splits, votes, word vectors and the SVM."""

import gzip
import random

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from sklearn.svm import SVC

from underway import InputError
from underway.models.papers import configs
from underway.models.papers.assets import Assets
from underway.models.papers.encoder import Encoder
from underway.models.papers.ensembles import Vote, Voters
from underway.models.papers.svm import Svm
from underway.models.papers.vectors import Lexicon, Vectors, gather_vectors
from underway.train.papers.data import Example, Unit, examples_of
from underway.train.papers.scoring import with_useful_threshold
from underway.train.papers.split import cluster_ratios, split
from underway.train.papers.votes import choose_vote


def article(number, size, single):
    pairs = [Example((f"{number}", f"{n}"), [int(single)]) for n in range(size * (size - 1) // 2)]
    return Unit(pairs, [range(size)] if single else [[n] for n in range(size)])


@pytest.mark.parametrize("seed", range(3))
def test_the_coreference_split_balances_both_ratios(seed):
    chance = random.Random(0)
    units = [article(n, chance.randint(2, 9), chance.random() < 0.6) for n in range(100)]
    drawn = split("coreference", [units], 0.2, seed)
    assert list(map(len, drawn)) == [80, 20]
    np.testing.assert_allclose(*map(cluster_ratios, drawn), atol=0.04)


def test_a_second_file_only_trains_and_cannot_leak_into_validation():
    first = [Unit([Example(f"a{n}", [int(n < 10)])]) for n in range(50)]
    second = [*first, Unit([Example("b", [1])])]
    alone, extended = (split("sentence", files, 0.2, 1) for files in ([first], [first, second]))
    assert alone.validation == extended.validation
    assert sum(example.target[0] for example in examples_of(alone.validation)) == 2
    trained, held = ({example.text for example in examples_of(part)} for part in extended)
    assert "b" in trained
    assert not trained & held


def test_repeated_rows_and_rare_classes_are_in_both_parts():
    no = [Unit([Example(f"no {n}", [0])]) for n in range(50)]
    for distinct, copies, kept in ((10, 5, 8), (2, 1, 1)):
        yes = [Unit([Example(f"yes {n}", [1])]) for n in range(distinct)] * copies
        drawn = split("sentence", [no + yes], 0.2, 1)
        positives = [sum(example.target[0] for example in examples_of(part)) for part in drawn]
        assert positives == [kept * copies, (distinct - kept) * copies]


class Fixed:
    def __init__(self, answers):
        self.answers = answers

    def predict(self, texts):
        return [np.array([self.answers[text]], np.float32) for text in texts]


def test_the_gate_answers_alone_when_it_is_sure():
    members = {"roberta": Fixed({"a": 0.09, "b": 0.4, "c": 0.91}), "cnn-lexstem": Fixed({"b": 0.8})}
    voters = Voters(Vote(configs.PRESETS["roberta-lexstem"], 0.1, 0.9), members)
    np.testing.assert_allclose(np.concatenate(voters.predict("abc")), [0.09, 0.62, 0.91], 1e-6)


def test_the_search_finds_the_two_members_that_mend_the_gate():
    answers = {
        "roberta": np.array([0.4, 0.4, 0.6, 0.6]),
        "cnn": np.array([0.0, 0.0, 1.0, 1.0]),
        "lstm": np.array([1.0, 0.4, 0.0, 0.6]),
        "gru": np.array([0.4, 1.0, 0.6, 0.0]),
    }
    vote = choose_vote(configs.GatedEnsemble(), answers, [1, 1, 0, 0])
    assert list(vote.weights) == ["roberta", "lstm", "gru"]
    assert (vote.combine(answers) >= 0.5).tolist() == [True, True, False, False]


def test_a_classifier_that_ranks_well_but_is_unsure_gets_a_threshold_between_the_classes():
    examples = [Example("text", [label]) for label in (0, 0, 1, 1)]
    for scores, threshold in (([0.52, 0.54, 0.56, 0.6], 0.55), ([0.1, 0.2, 0.6, 0.9], 0.5)):
        answers = list(np.array(scores)[:, None])
        assert with_useful_threshold(configs.WordCnn(), examples, answers).threshold == threshold


TABLE = {"strike": [1.0, 0.0, 2.0], "Leeds": [0.5, -1.0, 0.0], "café": [0.0, 3.0, 1.0]}
GLOVE = "".join(f"{w} {' '.join(map(str, v))}\n" for w, v in TABLE.items()).encode()
BINARY = b"".join(f"{w} ".encode() + np.array(v, "<f4").tobytes() + b"\n" for w, v in TABLE.items())
FORMS = {
    "glove.txt": GLOVE,
    "windows.txt": b"\xef\xbb\xbf" + GLOVE.replace(b"\n", b" \r\n") + b"\r\n",
    "word2vec.vec": b"3 3\n" + GLOVE,
    "word2vec.bin": b"3 3\n" + BINARY,
    "word2vec.bin.gz": gzip.compress(b"3 3\n" + BINARY),
}


@pytest.mark.parametrize("name", FORMS)
def test_each_form_of_vector_file_gives_the_same_vectors(tmp_path, name):
    (tmp_path / name).write_bytes(FORMS[name])
    lexicon = Lexicon(gather_vectors(str(tmp_path / name), ["Strike", "unheard"]), 1)
    found = lexicon(lexicon.ids(["STRIKE", "Leeds", "café", "unheard", "other"])).detach()
    expected = np.array([*TABLE.values(), [0] * 3, [0] * 3])
    np.testing.assert_allclose(found / found[0, 0], expected, atol=2e-3)


@pytest.mark.parametrize(
    ("content", "message"),
    [(GLOVE + b"cut 1.0\n", "line 4"), (b"3 3\n" + BINARY[:-6], "word 3 of 3"), (b"", "no word")],
)
def test_a_faulty_vector_file_is_named(tmp_path, content, message):
    (tmp_path / "v.txt").write_bytes(content)
    with pytest.raises(InputError, match=message):
        gather_vectors(str(tmp_path / "v.txt"), [])


@given(st.sampled_from([b"", b"2 2\n", b"1 0\n", b"9 99999999999999\n"]), st.binary(max_size=40))
def test_any_bytes_give_vectors_or_a_clear_error(tmp_path_factory, header, body):
    file = tmp_path_factory.getbasetemp() / "any.bin"
    file.write_bytes(header + body)
    try:
        assert gather_vectors(str(file), ["a"]).table.isfinite().all()
    except InputError as error:
        assert "any.bin" in str(error)


@pytest.mark.parametrize("kernel", ["linear", "polynomial", "rbf", "sigmoid"])
def test_the_svm_is_scikit_learns_on_every_token(kernel):
    chance = np.random.default_rng(0)
    assets = Assets()
    assets.vectors = Vectors([*"abcdefghijkl"], 12, torch.tensor(chance.normal(size=(12, 40))))
    ids = chance.integers(12, size=300)
    labels = (chance.random(300) < (ids % 3 == 0) * 0.7 + 0.1).astype(int)
    ours, item = Svm(configs.Svm(kernel=kernel), assets), {"W": torch.tensor(ids)}
    ours.solve([(item, torch.tensor(labels))])
    rows = assets.vectors.table[ids].numpy()
    theirs = SVC(kernel=kernel.removesuffix("nomial")).fit(rows, labels)
    np.testing.assert_allclose(ours([item]), theirs.decision_function(rows), atol=0.01)


@pytest.mark.parametrize("family", ["bert", "roberta"])
def test_each_piece_belongs_to_its_word_in_every_window(tiny, family):
    encoder = Encoder.pretrained(str(getattr(tiny, family)))
    words = ["ports", "in", "lima", "."] * 30
    item = encoder.prepare_words(words)
    assert len(item["windows"]) > 1
    spelt = [item["ids"][item["owners"] == word].tolist() for word in range(len(words))]
    assert [encoder.tokenizer.decode(ids).strip() for ids in spelt] == words


def test_an_unseen_word_goes_by_its_longest_known_piece(tiny):
    lexicon = Lexicon(gather_vectors(str(tiny.bert), ["nurses"]), 0)
    marchers, march, unknown = lexicon.ids(["Marchers", "march", "zebra"]).tolist()
    assert marchers == march != unknown == 0


@pytest.mark.parametrize("family", ["bert", "roberta"])
def test_a_saved_encoder_can_be_built_on_with_its_own_tokenizer(tiny, tmp_path, family):
    encoder = Encoder.pretrained(str(getattr(tiny, family)))
    encoder.tokenizer.normalizer = None  # cased, unlike BertTokenizer's default
    encoder.save(tmp_path)
    again = Encoder.pretrained(str(tmp_path))
    assert again.tokenizer.encode("The the").ids == encoder.tokenizer.encode("The the").ids
