import json
import shutil
import sqlite3
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from underway.article import Article
from underway.errors import InputError
from underway.label.items import story_of
from underway.label.labels import Tally, save_label, undo_label
from underway.label.query import parse_query
from underway.label.store import Store
from underway.label.texts import add_stories, count_matches, find_ids, get_item, text_id

TEXTS = [
    "Mexico restructured its debt.",
    "Capital flight hit México.",
    "The flight left Mexico's capital.",
    "Anti-war protesters rallied in the U.S. capital.",
    "Debt or no debt, they protested.",
]


def filled(path, texts, **options):
    store = Store(path, **options)
    add_stories(store, (story_of(Article(text=text)) for text in texts))
    return store


@pytest.fixture(scope="module")
def searched(tmp_path_factory):
    return filled(tmp_path_factory.mktemp("store") / "s", TEXTS, test_share=0)


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ('mexico AND (debt OR "capital flight")', [0, 1]),
        ("mexico (debt OR “capital flight”)", [0, 1]),
        ("capital flight", [1, 2]),
        ("capital NOT mexico", [3]),
        ("capital AND NOT mexico", [3]),
        ("debt OR capital flight", [0, 1, 2, 4]),
        ("anti-war U.S.", [3]),
        ("mexico's", [2]),
        ("protest*", [3, 4]),
        ('"or"', [4]),
        ("text:debt", []),
        ("debt');DROP", None),
        ("  ", [0, 1, 2, 3, 4]),
    ],
)
def test_a_query_finds_what_it_says(searched, query, found):
    if found is None:
        with pytest.raises(InputError, match=r"a \) with no"):
            parse_query(query)
        return
    ids = find_ids(searched, "sentences", parse_query(query), test=False)
    assert sorted(TEXTS.index(get_item(searched, "sentences", key).text) for key in ids) == found


@pytest.mark.parametrize(
    ("query", "advice"),
    [
        ("debt and flight", "Write AND"),
        ("debt -flight", "Write NOT flight"),
        ("NOT debt", "a word on each side"),
        ("debt OR", "a word on each side"),
        ('"debt', "not closed"),
        ("(debt", r"a \( with no"),
        ("pro*st", "does not end a word"),
        ("debt & flight", "no letter or digit"),
        ("(" * 13 + "debt" + ")" * 13, "12 deep"),
        ("a " * 1001, "longer than"),
    ],
)
def test_a_query_that_would_mislead_is_explained(query, advice):
    with pytest.raises(InputError, match=advice):
        parse_query(query)


@given(
    st.lists(st.sampled_from(["AND", "OR", "NOT", "NEAR", *'()"*', "debt"]) | st.text(max_size=3))
)
def test_any_query_is_refused_or_runs(searched, tokens):
    try:
        match = parse_query(" ".join(tokens))
    except InputError:
        return
    assert count_matches(searched, "sentences", match, 10) <= len(TEXTS)


def test_a_repeated_text_is_one_item_however_it_is_spaced(tmp_path):
    store = filled(tmp_path / "s", ["Nurses marched. It rained.", "Nurses\nmarched. It snowed."])
    again = [story_of(Article(text="Nurses marched.  It rained."))]
    assert (add_stories(store, again), count_matches(store, "sentences", "", 9)) == (0, 3)
    assert count_matches(store, "sentences", parse_query("nurses"), 9) == 1


def test_the_test_share_is_drawn_by_article_and_every_item_is_found_once(tmp_path):
    store = filled(tmp_path / "s", [f"Story {n} begins. Story {n} ends." for n in range(1000)])
    for match in ("", parse_query("story")):
        tests, rest = (list(find_ids(store, "sentences", match, test=t)) for t in (True, False))
        assert 320 < len(tests) < 480
        assert len(tests + rest) == len({*tests, *rest}) == 2000
    assert len({get_item(store, "sentences", key).story.text for key in tests}) == len(tests) / 2


def test_news_that_fails_half_way_adds_nothing(tmp_path):
    def stories():
        yield story_of(Article(text=TEXTS[0]))
        raise KeyboardInterrupt

    store = Store(tmp_path / "s")
    with pytest.raises(KeyboardInterrupt):
        add_stories(store, stories())
    assert add_stories(store, [story_of(Article(text=TEXTS[0]))]) == 1


def test_answers_stand_differ_and_are_settled(tmp_path):
    store = filled(tmp_path / "s", TEXTS)
    key = text_id(store, TEXTS[0])

    def after(name, answer, **options):
        save_label(store, "sentence", key, name, answer, **options)
        tally = Tally(store, "sentence")
        return tally.agreed.get(key), tally.unsettled == [key]

    assert after("A", True) == after("B", None) == ("true", False)
    assert after("B", False) == (None, True)
    assert after("A", False, settles=True, token="t") == ("false", False)
    assert Tally(store, "sentence").by_name == {"A": {key: "true"}, "B": {key: "false"}}
    undo_label(store, "t")
    assert after("A", False, settles=True, token="t") == (None, True)  # a late retry
    assert after("A", False, settles=True) == after("C", False) == ("false", False)
    assert after("D", True) == (None, True)
    assert Tally(store, "ongoing").agreed == {}


def test_a_file_that_is_not_this_kind_of_store_is_refused_untouched(tmp_path):
    Store(tmp_path / "newer").close()
    sqlite3.connect(tmp_path / "newer").execute("PRAGMA user_version = 2")
    sqlite3.connect(tmp_path / "other").execute("CREATE TABLE t (x)")
    (tmp_path / "news").write_text("id,text\n1,Nurses marched.\n")
    for name, problem in (
        ("newer", "Upgrade"),
        ("other", "another program's"),
        ("news", "not a label"),
    ):
        content = (tmp_path / name).read_bytes()
        with pytest.raises(InputError, match=problem):
            Store(tmp_path / name)
        assert (tmp_path / name).read_bytes() == content


def test_the_test_share_cannot_change(tmp_path):
    Store(tmp_path / "s", test_share=0.1).close()
    assert Store(tmp_path / "s").test_share == 0.1
    with pytest.raises(InputError, match="can't be changed"):
        Store(tmp_path / "s", test_share=0.2)


def test_a_store_of_schema_1_opens_whole(tmp_path):
    store = Store(shutil.copy(Path(__file__).parent / "schema-1.sqlite", tmp_path / "s"))
    ((key, spans),) = Tally(store, "spans").agreed.items()
    item = get_item(store, "sentences", key)
    assert [(item.text[a:b], role) for a, b, role in json.loads(spans)] == [("marched", "trigger")]
    assert (item.story.date, key) == ("2024-03-06", text_id(store, "Nurses marched."))
    assert list(find_ids(store, "sentences", '"nurses"', test=item.test)) == [key]
