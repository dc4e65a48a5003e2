import sys
import threading
from itertools import count

import pytest
from labelled import DONE, NEITHER, PLANNED, sentences

from underway.article import Article
from underway.errors import InputError, UnderwayError
from underway.label import learner
from underway.label.desk import Desk
from underway.label.items import story_of
from underway.label.store import Store
from underway.label.texts import add_stories

TOKENS = map(str, count())


@pytest.fixture
def desk_of(tmp_path, model):
    def desk_of(task, texts=(), **options):
        store = Store(tmp_path / "s", **options)
        add_stories(store, (story_of(Article(text=text)) for text in texts))
        return Desk(store, task, model)

    return desk_of


def take(desk, name="A", count=1, query="", order="random"):
    return desk.next(name, query, order, [], count)["items"]


def give(desk, item, answer, name="A"):
    return desk.save(name, int(item["id"]), next(TOKENS), answer)


def label(desk, number, name="A"):
    """By a codebook in which planned protests count."""
    items = []
    for _ in range(number):
        items += take(desk, name)
        give(desk, items[-1], not {"conference", "office"} & {*items[-1]["text"].split()}, name)
    return items


def finish(desk):
    while desk.work():
        pass
    return desk.status("A")


def test_every_fifth_item_is_a_test_with_no_suggestion(desk_of):
    items = label(desk_of("sentence", sentences(DONE)), 10)
    assert [item["test"] for item in items] == [False, False, False, False, True] * 2
    for item in items:
        assert (item["suggestion"] is None, item["probability"] is None) == (item["test"],) * 2


def test_labellers_share_the_test_items_and_split_the_rest(desk_of):
    desk = desk_of("sentence", sentences(DONE + NEITHER))
    first, second = ({(i["id"], i["test"]) for i in label(desk, 20, name)} for name in "AB")
    assert [test for _, test in first & second] == [True] * 4


def test_two_tabs_get_different_items_until_there_are_no_others(desk_of):
    desk = desk_of("sentence", sentences(DONE)[:4], test_share=0)
    first, second = ([item["id"] for item in take(desk, count=3)] for _ in range(2))
    assert (second[0] in first, second[1:]) == (False, first[:2])
    assert desk.next("A", "", "random", list(map(int, first + second)), 3) == {"items": []}


def test_the_model_learns_after_50_labels_and_never_from_the_test_share(desk_of, monkeypatch):
    taught, tune = [], learner.tune
    monkeypatch.setattr(learner, "tune", lambda *given: taught.append(given[2]) or tune(*given))
    desk = desk_of("sentence", sentences(DONE + PLANNED + NEITHER))
    items = label(desk, 61)
    assert (finish(desk)["until_training"], taught) == (1, [])
    items += label(desk, 1)
    status = finish(desk)
    assert [row["sentence"] for row in taught[0]] == [i["text"] for i in items if not i["test"]]
    assert [point["labels"] for point in status["curve"]] == [0, 50]
    assert status["curve"][0]["score"] < status["curve"][1]["score"] == 1
    assert take(desk, query="plan")[0]["suggestion"] is True


def test_a_restart_brings_back_the_model_and_its_curve(desk_of):
    label(desk_of("sentence", sentences(DONE + PLANNED + NEITHER)), 130)
    status = finish(desk_of("sentence"))
    assert [point["labels"] for point in status["curve"]] == [0, 50, status["trained_on"]]
    assert status["trained_on"] == 104


def test_labelling_goes_on_while_training_hangs_and_after_it_fails(desk_of, monkeypatch):
    started, release, failed = threading.Event(), threading.Event(), threading.Event()

    def hang(*_):
        started.set()
        release.wait(60)
        raise InputError("No room.")

    monkeypatch.setattr(learner, "tune", hang)
    monkeypatch.setattr("underway.label.desk.log.error", lambda *_, **__: failed.set())
    desk = desk_of("sentence", sentences(DONE), test_share=0)
    threading.Thread(target=desk.keep_working, daemon=True).start()
    label(desk, 50)
    assert started.wait(60)
    label(desk, 3)
    assert (desk.status("A")["mine"], desk.status("A")["training"]) == (53, True)
    release.set()
    assert failed.wait(60)
    status = finish(desk)
    assert (status["problem"], status["trained_on"]) == ("Retraining failed. No room.", 0)


def test_a_store_that_is_busy_for_a_while_only_delays_the_training(desk_of, monkeypatch):
    def busy(*_):
        raise UnderwayError("It is busy.")

    desk = desk_of("sentence", sentences(DONE), test_share=0)
    label(desk, 50)
    with monkeypatch.context() as patch:
        patch.setattr(learner, "get_item", busy)
        patch.setattr("underway.label.desk.log.error", lambda *_, **__: sys.exit())
        with pytest.raises(SystemExit):
            desk.keep_working()
    assert desk.status("A")["problem"] == "Retraining failed. It is busy."
    status = finish(desk)
    assert (status["problem"], status["trained_on"]) == (None, 50)


@pytest.mark.parametrize("task", ["document", "coreference"])
def test_no_one_waits_for_the_model_to_read_a_whole_book(desk_of, monkeypatch, model, task):
    desk = desk_of(task, ["Nurses marched. " * 7000], test_share=0)
    monkeypatch.setattr(type(model), "read", lambda *_: pytest.fail("It was read."))
    (item,) = take(desk, order="uncertain")
    finish(desk)
    assert (item["suggestion"], len(item["sentences"])) == (None, 7000)


def test_the_least_certain_item_comes_first(desk_of, model):
    texts = sentences(DONE + NEITHER + PLANNED)[:60]
    desk = desk_of("sentence", texts, test_share=0)
    held = take(desk, order="uncertain")[0]["text"]
    finish(desk)

    def distance(text):
        odds = [p / (1 - p) for p in (model.read(text).protest, model.thresholds["sentence"])]
        return max(odds) / min(odds)

    found = [item["text"] for item in take(desk, count=5, order="uncertain")]
    assert found == sorted(set(texts) - {held}, key=distance)[:5]


def test_spans_are_asked_of_likely_events_first_and_then_of_the_rest(desk_of):
    events = sentences(DONE)[:3]
    items = take(desk_of("spans", events + sentences(NEITHER)[:5], test_share=0), count=10)
    assert ({item["text"] for item in items[:3]}, len(items)) == (set(events), 8)


def test_the_next_events_are_found_before_they_are_asked_for(desk_of, monkeypatch):
    events = sentences(DONE)[:4]
    desk = desk_of("spans", events + sentences(NEITHER)[:30], test_share=0)
    items = take(desk)
    finish(desk)
    monkeypatch.setattr("underway.label.choice.has_events", None)
    assert {item["text"] for item in items + take(desk, count=3)} == set(events)


def test_agreement_is_cohens_kappa(desk_of):
    desk = desk_of("sentence", sentences(DONE)[:10], test_share=0)
    answers = [(True, True)] * 4 + [(False, False)] * 3 + [(True, False)] * 2 + [(False, True)]
    for item, pair in zip(take(desk, count=10), answers, strict=True):
        for name, answer in zip("AB", pair, strict=True):
            status = give(desk, item, answer, name)
    (pair,) = desk.differences("A")["agreement"]
    assert (pair["same"], pair["value"]) == (0.7, pytest.approx(0.4))
    assert (status["labels"], status["unsettled"]) == (7, 3)


@pytest.mark.parametrize(
    ("task", "answer"),
    [
        ("sentence", 1),
        ("ongoing", [[0, 99]]),
        ("ongoing", [[0, 3], [2, 5]]),
        ("ongoing", [[False, True]]),
        ("spans", [[0, 3]]),
        ("spans", [[0, 3, "mood"]]),
        ("coreference", [[0], [0]]),
        ("coreference", [[1]]),
    ],
)
def test_an_answer_that_does_not_fit_is_refused(desk_of, task, answer):
    desk = desk_of(task, ["Nurses marched."])
    with pytest.raises(InputError, match="not an answer"):
        give(desk, take(desk)[0], answer)
    assert desk.status("A")["mine"] == 0
