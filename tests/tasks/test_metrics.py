import pytest
from hypothesis import given
from hypothesis import strategies as st
from scorch import scores as scorch
from seqeval import metrics as seqeval
from sklearn.metrics import f1_score

from underway.tasks import metrics

BIT = st.integers(0, 1)
TAG = st.sampled_from(["O", "B-place", "I-place", "B-trigger", "I-trigger"])


@given(st.lists(st.tuples(BIT, BIT), min_size=1))
def test_macro_f1_agrees_with_scikit_learn(pairs):
    gold, found = zip(*pairs, strict=True)
    expected = f1_score(gold, found, average="macro", zero_division=0)
    assert metrics.classification(gold, found)["score"] == pytest.approx(expected)


@given(st.lists(st.lists(st.tuples(TAG, TAG), min_size=1), min_size=1))
def test_span_f1_agrees_with_seqeval(samples):
    gold, found = ([[pair[side] for pair in sample] for sample in samples] for side in (0, 1))
    expected = seqeval.f1_score(gold, found, zero_division=0)
    assert metrics.span_f1(gold, found)["score"] == pytest.approx(expected)


# A sentence's cluster in the gold and in the prediction. 0 leaves it out of that side.
@given(st.lists(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), max_size=9), min_size=1))
def test_conll_agrees_with_scorch(documents):
    def clusters(side):
        return [
            [{(d, s) for s, homes in enumerate(document) if homes[side] == c} for c in (1, 2, 3)]
            for d, document in enumerate(documents)
        ]

    gold, found = clusters(0), clusters(1)
    key, response = ([c for document in side for c in document if c] for side in (gold, found))
    key += [{extra} for extra in set().union(*response).difference(*key)]  # as its command does
    assert metrics.conll(gold, found)["score"] == pytest.approx(scorch.conll2012(key, response))


@given(st.lists(st.lists(st.tuples(BIT, BIT), min_size=1), min_size=1))
def test_ongoing_f1_agrees_with_scikit_learn(sentences):
    def triggers(side):
        return [[(3 * i, 3 * i + 2) for i, pair in enumerate(s) if pair[side]] for s in sentences]

    gold, found = zip(*(pair for sentence in sentences for pair in sentence), strict=True)
    scores = metrics.ongoing_f1(["ab " * len(s) for s in sentences], triggers(0), triggers(1))
    assert scores["f1"] == pytest.approx(f1_score(gold, found, zero_division=0))


def test_paper_f1_is_averaged_by_sentence_and_gives_0_where_there_is_no_trigger():
    scores = metrics.ongoing_f1(
        ["a b c d e.", "a b"], [[(0, 1), (2, 3)], []], [[(0, 1), (4, 5)], []]
    )
    sensitivity, specificity = 1 / 2, 3 / 4
    first = 2 * sensitivity * specificity / (sensitivity + specificity)
    assert scores["paper_f1"] == pytest.approx((first + 0) / 2)
