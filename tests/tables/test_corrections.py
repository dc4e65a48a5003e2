import random

import polars as pl
import pytest
from marked import extract
from polars.testing import assert_frame_equal

from underway import InputError
from underway.tables.schemas import SCHEMAS

FILLER = " " + " ".join(f"Officials said {n} more things about plan {n * 7}." for n in range(30))
NURSES = "[500 nurses|participant] [marched] in [Leeds|place] [on Monday|etime]."
STUDENTS = "Later 3,000 [students|participant] joined the [march], where police arrested 12 people."
FIRST = {"id": "first", "source": "Post", "text": f"{NURSES} {STUDENTS}{FILLER}"}
SECOND = {
    "id": "second",
    "source": "Echo",
    "date": "2024-03-07",
    "text": "[800 nurses|participant] [marched] through [Leeds|place] [on Monday|etime].",
}
FARMERS = {
    "id": "farmers",
    "text": "[Farmers|participant] [rallied] in [Bristol|place] [on Tuesday|etime].",
}
NEWS = (FIRST, SECOND, FARMERS)
REPRINT = FIRST | {"id": "reprint", "date": "2024-03-07", "source": "Star"}
EARLIER = FIRST | {"id": "earlier", "date": "2024-03-05", "text": f"LEEDS (AP) - {FIRST['text']}"}


@pytest.fixture(scope="module")
def ids():
    found = extract(*NEWS, REPRINT).mentions["mention_id"]
    return dict(
        zip(["nurses", "students", "second", "farmers", "copy", "copy2"], found, strict=True)
    )


@pytest.fixture
def correct(ids):
    """Each decision is an action, mentions by name, and perhaps a column and a value."""

    def correct(*decisions, news=NEWS):
        rows = [
            (action, " ".join(ids.get(name, name) for name in names.split()), *rest, None, None)[:4]
            for action, names, *rest in decisions
        ]
        schema = dict.fromkeys(["action", "mention_id", "column", "value"], pl.String)
        results = extract(*news, corrections=pl.DataFrame(rows, schema, orient="row"))
        assert_tables_agree(results)
        return results

    return correct


def assert_tables_agree(results):
    events, mentions = results.events, results.mentions
    assert sorted(events["event_id"]) == sorted(set(mentions["event_id"]))
    assert set(results.spans["mention_id"]) == set(mentions["mention_id"])
    best = events.select("best_mention_id", "event_id", "sentence").rows()
    assert set(best) <= set(mentions.select("mention_id", "event_id", "sentence").rows())
    for article, count in results.articles.select("article_id", "n_events").rows():
        assert mentions.filter(article_id=article)["event_id"].n_unique() == count
    assert all(results.run["counts"][name] == len(getattr(results, name)) for name in SCHEMAS)


def cells(results, columns, mention=None):
    events = results.events
    if mention:
        events = events.filter(event_id=results.mentions.filter(mention_id=mention)["event_id"][0])
    rows = events.select(pl.col(columns.split())).with_columns(pl.col(pl.Date).cast(str)).rows()
    return rows[0] if mention else rows


def reasons(results):
    return [(item["row"], item["reason"]) for item in results.run["corrections"]["not_applied"]]


def test_no_decisions_change_nothing(correct):
    results = correct()
    assert_frame_equal(results.events, extract(*NEWS).events)
    assert cells(results, "place size_high arrested n_articles corrected") == [
        ("Leeds", 3000, 12, 2, None),
        ("Bristol", None, None, 1, None),
    ]


def test_drop_takes_the_whole_event(correct):
    results = correct(("drop", "second"), news=(*NEWS, REPRINT))
    assert cells(results, "place corrected") == [("Bristol", None)]
    assert results.articles["n_events"].to_list() == [0, 0, 1, 0]
    assert results.run["corrections"]["dropped_events"] == 1


def test_a_dropped_mention_takes_its_counts_and_people_with_it(correct, ids):
    results = correct(("drop mention", "students"))
    assert cells(results, "size_high arrested participants corrected", ids["nurses"]) == (
        800,
        None,
        ["500 nurses", "800 nurses"],
        ["drop mention"],
    )
    assert results.events["event_id"].equals(extract(*NEWS).events["event_id"])


def test_an_article_without_its_mentions_no_longer_counts(correct, ids):
    results = correct(("drop mention", "nurses students"))
    columns = "first_reported n_articles n_sources size_low best_mention_id"
    assert cells(results, columns, ids["second"]) == ("2024-03-07", 1, 1, 800, ids["second"])


def test_dropping_the_only_mention_drops_the_event(correct):
    results = correct(("drop mention", "farmers"))
    assert cells(results, "place") == [("Leeds",)]
    assert results.run["corrections"]["dropped_events"] == 1


@pytest.mark.parametrize("named", ["students", "copy2"])
def test_a_sentence_goes_from_every_reprint_whichever_is_the_original(correct, ids, named):
    results = correct(("drop mention", named), news=(*NEWS, REPRINT, EARLIER))
    assert results.articles["duplicate_of"].to_list() == ["earlier", None, None, "earlier", None]
    assert not results.mentions["sentence"].str.contains("students").any()
    assert cells(results, "size_high arrested n_articles", ids["nurses"]) == (800, None, 2)


def test_a_split_takes_its_copies_though_they_add_a_dateline(correct, ids):
    results = correct(("split", "nurses"), news=(*NEWS, REPRINT, EARLIER))
    columns = "date place size_high arrested n_articles corrected"
    assert cells(results, columns, ids["nurses"]) == (
        "2024-03-04",
        "Leeds",
        500,
        None,
        1,
        ["split"],
    )
    assert cells(results, "size_high arrested n_articles", ids["second"]) == (3000, 12, 2)
    assert results.mentions.filter(pl.col("sentence").str.contains("500")).n_unique("event_id") == 1


def test_split_article_takes_all_its_sentences_on_the_event(correct, ids):
    results = correct(("split article", "students"), news=(*NEWS, REPRINT))
    assert cells(results, "size_low size_high n_articles", ids["copy"]) == (500, 3000, 1)
    assert cells(results, "size_low size_high arrested", ids["second"]) == (800, 800, None)
    together = correct(("split", "nurses students"), news=(*NEWS, REPRINT))
    assert_frame_equal(together.events, results.events)
    twice = ("split article", "students"), ("split article", "nurses")
    assert_frame_equal(correct(*twice, news=(*NEWS, REPRINT)).events, results.events)


def test_a_false_reprint_is_parted_by_a_split_for_each_side(correct):
    splits = ("split article", "nurses"), ("split article", "copy")
    results = correct(*splits, news=(FIRST, REPRINT))
    assert cells(results, "first_reported n_articles") == [("2024-03-06", 1), ("2024-03-07", 1)]


def test_a_merged_row_is_made_from_all_its_reports(correct):
    results = correct(("merge", "farmers second"))
    ((*rest, people),) = cells(results, "date end_date n_articles corrected participants")
    assert rest == ["2024-03-04", "2024-03-05", 3, ["merge"]]
    assert sorted(people) == ["500 nurses", "800 nurses", "Farmers", "students"]


def test_split_and_merge_move_a_mention_in_any_order_of_rows(correct, ids):
    decisions = [
        ("split", "students"),
        ("merge", "students farmers"),
        ("set", "farmers", "killed", "1"),
        ("drop mention", "second"),
        ("set", "nurses", "category", "Other"),
    ]
    results = correct(*decisions)
    columns = "place arrested killed category corrected"
    assert cells(results, columns, ids["farmers"])[1:] == (
        12,
        1,
        "demonstration",
        ["killed", "merge", "split"],
    )
    assert cells(results, columns, ids["nurses"])[:4] == ("Leeds", None, None, "other")
    for seed in range(3):
        again = correct(*random.Random(seed).sample(decisions, 5), news=NEWS[::-1])
        assert_frame_equal(again.events, results.events)


TIME = "date end_date date_precision date_basis ongoing"
PLACE = "place admin1 country latitude place_precision place_basis"
SIZE = "size_low size_high size_text"


@pytest.mark.parametrize(
    ("values", "columns", "expected"),
    [
        ({"date": "2 March 2024"}, TIME, ("2024-03-02", "2024-03-02", "day", "corrected", True)),
        ({"date": "1968-05"}, TIME, ("1968-05-01", "1968-05-31", "month", "corrected", False)),
        ({"date": "1968", "ongoing": "Yes"}, "date_precision ongoing", ("year", True)),
        ({"end_date": "2024-03-09"}, "date end_date", ("2024-03-04", "2024-03-09")),
        ({"date": "3/2/2024", "end_date": "13/2/2024"}, "date", ("2024-02-03",)),
        ({"date_precision": "month"}, "date end_date", ("2024-03-01", "2024-03-31")),
        ({"date": None}, TIME, (None, None, None, "corrected", True)),
        ({"place": "lyon"}, "place country place_basis", ("Lyon", "FRA", "corrected")),
        ({"place": "Paris, Texas"}, "place admin1 country", ("Paris", "Texas", "USA")),
        ({"place": "Paris", "admin1": "Texas"}, "admin1 country", ("Texas", "USA")),
        ({"place": "Kenya", "country": "KEN"}, "place place_precision", ("Kenya", "country")),
        ({"place": "Xyzton"}, PLACE, ("Xyzton", None, None, None, None, "corrected")),
        ({"place": "Xyzton, Kenya"}, PLACE, ("Xyzton", None, "KEN", None, None, "corrected")),
        ({"place": "Xyzton, TUR"}, "place country", ("Xyzton", "TUR")),
        ({"place": "Arkansas, Arkansas, USA"}, "place place_precision", ("Arkansas", "admin1")),
        ({"place": None}, PLACE, (None, None, None, None, None, "corrected")),
        ({"country": "France"}, "place country place_precision", ("France", "FRA", "country")),
        ({"country": "gbr"}, "place place_precision", ("Leeds", "city")),
        ({"admin1": "Alabama"}, "place admin1 country", ("Leeds", "Alabama", "USA")),
        ({"latitude": "53,8", "longitude": "−1.5"}, "longitude geonames_id", (-1.5, None)),
        ({"size": "1,500"}, SIZE, (1500, 1500, None)),
        ({"size_high": "200"}, SIZE, (200, 200, None)),
        ({"size_low": "600", "size_text": "many"}, SIZE, (600, 3000, "many")),
        ({"size": None}, SIZE, (None, None, None)),
        ({"killed": "0", "arrested": None}, "killed arrested", (0, None)),
        ({"claims": "pay; Pay;  beds;"}, "claims corrected", (["pay", "beds"], ["claims"])),
    ],
)
def test_set_values_and_what_depends_on_them(correct, ids, values, columns, expected):
    decisions = [("set" if v else "clear", "second", column, v) for column, v in values.items()]
    assert cells(correct(*decisions), columns, ids["nurses"]) == expected


def test_a_set_place_has_its_own_coordinates_or_is_reported(correct, ids):
    results = correct(
        ("set", "second", "place", "Bristol, UK"), ("set", "farmers", "place", "Xyzton")
    )
    point = "latitude longitude geonames_id"
    assert cells(results, point, ids["second"]) == cells(extract(*NEWS), point, ids["farmers"])
    assert results.run["corrections"]["places_not_found"] == [
        {"row": 2, "sheet": None, "place": "Xyzton"}
    ]


@pytest.mark.parametrize(
    ("decisions", "message"),
    [
        ([("set", "a", "date", "Monday")], "row 1: date is 'Monday'. Write a day"),
        ([("set", "a", "date", "2024-13")], "row 1: date is '2024-13'"),
        ([("set", "a", "date", "3/4/2024")], "row 1: can't tell whether"),
        ([("set", "a", "category", "riot")], "one of demonstration"),
        ([("set", "a", "country", "Narnia")], "ISO alpha-3"),
        ([("set", "a", "killed", "-1")], "a whole number"),
        ([("set", "a", "killed", "12.000")], "a whole number"),
        ([("set", "a", "latitude", "91")], "from -90 to 90"),
        ([("set", "a", "latitude", "9")], "go together"),
        ([("set", "a", "place", "Springfield")], "several places are called 'Springfield'"),
        ([("set", "a", "admin1", "Texas"), ("set", "a", "country", "FRA")], "no region 'Texas'"),
        ([("set", "a", "place", ",")], "Write it in words"),
        ([("set", "a", "n_articles", "2")], "follows from the others"),
        ([("set", "a", "colour", "red")], "not a column of events"),
        ([("clear", "a", "country")], "Clear the place"),
        ([("set", "a", "size_low", "9"), ("set", "a", "size_high", "5")], "row 1 and row 2: size"),
        ([("set", "a", "date", "2024"), ("set", "a", "end_date", "2023")], "before its date"),
        ([("set", "a", "date", "2024"), ("clear", "a", "date")], "row 2: row 1 gives"),
        ([("set", "a", "size", "1"), ("merge", "a b"), ("set", "b", "size", "2")], "row 3: row 1"),
        ([("merge", "a b"), ("drop", "b")], "row 1: row 2 drops b"),
        ([("drop mention", "a"), ("set", "a", "size", "1")], "name another mention"),
        ([("split", "a b"), ("split", "b c")], "row 2: row 1 splits b"),
    ],
)
def test_faults_are_found_before_any_article_is_read(correct, decisions, message):
    with pytest.raises(InputError, match=message):
        correct(*decisions, news=())


def test_what_matches_nothing_is_reported_and_the_rest_is_applied(correct):
    results = correct(
        ("drop", "m404"), ("merge", "farmers second m405"), ("set", "farmers", "size", "9")
    )
    assert reasons(results) == [(1, "no mention has this id"), (2, "no mention has this id")]
    assert results.run["corrections"]["applied"] == 1
    assert cells(results, "size_high") == [(9,)]


def test_conflicts_that_only_the_articles_show_are_reported(correct, ids):
    results = correct(
        ("set", "nurses", "arrested", "1"),
        ("set", "second", "arrested", "2"),
        ("set", "second", "killed", "3"),
        ("set", "farmers", "end_date", "2020-01-01"),
    )
    clash = "row 2: row 1 gives the same event another arrested. Keep one of the two"
    assert reasons(results) == [
        (1, clash),
        (2, clash),
        (4, "row 4: the event would end on 2020-01-01, before its date, 2024-03-05"),
    ]
    assert cells(results, "arrested killed corrected") == [(12, 3, ["killed"]), (None, None, None)]


def test_a_drop_does_not_spread_through_a_merge(correct):
    results = correct(("merge", "nurses farmers"), ("drop", "second"))
    assert cells(results, "place corrected") == [("Bristol", None)]
    assert reasons(results) == [(1, "row 2 drops its event")]


def test_a_decision_on_the_copy_of_a_dropped_sentence_is_reported(correct):
    results = correct(("drop mention", "nurses"), ("drop", "copy"), news=(*NEWS, REPRINT))
    assert reasons(results) == [(2, "row 1 drops a copy of its sentence")]
