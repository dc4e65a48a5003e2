import random

import pytest
from marked import extract, one, rows
from polars.testing import assert_frame_equal

FILLER = " ".join(f"Witness {n} recalled stall {n * 7} shutting early." for n in range(25))


def report(who="Nurses", where="Leeds", when="on Monday", why="higher pay", did="marched", **row):
    place = f" in [{where}|place]" if where else ""
    time = f" [{when}|etime]" if when else ""
    text = f"[{who}|participant] [{did}]{place}{time} to demand [{why}|claim]."
    return row | {"text": text + row.get("text", "")}


def test_one_march_in_three_papers_is_one_row():
    results = extract(
        report(source="Post", date="2024-03-04", when="today"),
        report(source="Echo", date="2024-03-05", when="yesterday", why="better wages"),
        report(source="Echo", date="2024-03-07", who="Hospital workers", did="rallied"),
    )
    (event,) = results.events.to_dicts()
    assert (event["n_articles"], event["n_sources"]) == (3, 2)
    assert (str(event["date"]), str(event["first_reported"])) == ("2024-03-04", "2024-03-04")
    assert event["triggers"] == ["marched", "rallied"]
    assert set(results.mentions["event_id"]) == {event["event_id"]}


@pytest.mark.parametrize(
    "other",
    [
        report(who="Farmers", why="diesel subsidies"),
        report(who="Teachers"),
        report(where="Bradford"),
        report(when="on Tuesday"),
        report(date="2024-03-13"),
        report(did="went on strike"),
    ],
)
def test_events_that_differ_stay_apart(other):
    results = extract(report(), other)
    assert len(results.events) == 2
    assert results.articles["duplicate_of"].null_count() == 2


@pytest.mark.parametrize(
    "vague",
    [
        report(why="more staff"),
        report(where="England"),
        report(where=""),
        report(when="last week", date="2024-03-12"),
        report(when="", date="2024-03-05"),
    ],
)
def test_a_coarser_report_joins_a_precise_one(vague):
    assert one("date place n_articles", vague, report()) == ("2024-03-04", "Leeds", 2)


@pytest.mark.parametrize(
    ("second", "vague"),
    [
        (report(where="Sheffield"), report(where="England")),
        (report(when="on Tuesday"), report(when="this week")),
    ],
)
def test_a_vague_report_does_not_chain_two_events(second, vague):
    assert rows("n_articles", report(), second, vague) == [(1,), (1,), (1,)]


@pytest.mark.parametrize(
    "texts",
    [
        ("Trump [supporters|participant] [rallied]", "Anti-Trump [crowds|participant] [rallied]"),
        ("People [marched] in favour of gay marriage", "People [marched] against gay marriage"),
        ("Bus [drivers|participant] went on [strike]", "Taxi [drivers|participant] [walked out]"),
        ("Starbucks [staff|participant] [walked out]", "Velmor [staff|participant] [walked out]"),
        ("People [protested] at the Russian embassy", "People [protested] at the Iranian embassy"),
        (
            "[Students|participant] [rallied] over [fees|claim]",
            "[Students|participant] [rallied] over [fossil fuels|claim]",
        ),
    ],
)
def test_two_groups_in_one_city_on_one_day_stay_apart(texts):
    assert len(extract(*(f"{text} in [London|place] on Monday." for text in texts)).events) == 2


def test_a_toll_may_rise_steeply():
    first = {"date": "2024-03-05", "text": "A [bomb] in [Kabul|place] today killed 8 people."}
    second = "The death toll from Tuesday's [bombing] in [Kabul|place] has risen to 45."
    assert one("killed n_articles", first, second) == (45, 2)


def test_a_strike_that_runs_for_days_is_one_event():
    dockers = "[Dockers|participant] in [Liverpool|place]"
    articles = [
        {"date": "2024-03-04", "text": f"{dockers} [walked out] [today|etime]."},
        {"date": "2024-03-08", "text": f"{dockers} were on [strike] for a fifth day."},
        {"date": "2024-03-14", "text": f"{dockers} ended their [strike] [on Wednesday|etime]."},
    ]
    assert one("date end_date n_articles", *articles) == ("2024-03-04", "2024-03-13", 3)


def test_an_article_that_tells_a_strike_twice_does_not_split_it():
    seamen = "[Seamen|participant]"
    articles = [
        {"date": "2024-03-04", "text": f"{seamen} began a national [strike] in [Brazil|country]."},
        {
            "date": "2024-03-05",
            "text": f"{seamen} are on [strike] in [Santos|place] and [Recife|place].",
        },
        {"date": "2024-03-06", "text": f"{seamen} in [Santos|place] are still on [strike]."},
    ]
    assert one("place n_articles", *articles) == ("Brazil", 3)


def test_a_follow_up_joins_the_only_attack_that_it_can_mean():
    def bomb(day):
        return f"Militants [bombed] a bus in [Leeds|place] [on {day}|etime]."

    follow_up = {"date": "2024-03-07", "text": "Schools shut after the [attack] in [Leeds|place]."}
    assert one("n_articles", bomb("Tuesday"), follow_up) == 2
    assert rows("n_articles", bomb("Tuesday"), bomb("Wednesday"), follow_up) == [(1,)] * 3


def test_a_tagged_function_word_is_no_phrase():
    text = (
        "[Nurses|participant] [marched] in [Rotterdam|place] [port|place] against [an|claim] act."
    )
    assert one("place claims", text) == ("Rotterdam", None)


def test_one_day_strikes_a_week_apart_and_two_trades_stay_apart():
    more = " The [strike] closed two wards."
    strikes = [
        report(did="began a strike", date=d, text=more) for d in ("2024-03-05", "2024-03-12")
    ]
    assert len(extract(*strikes, report(did="went on strike", who="Dockers")).events) == 3


@pytest.mark.parametrize(
    "change",
    [
        str,
        str.upper,
        lambda text: text.replace(" ", "\n"),
        lambda text: text[: len(text) // 2].rpartition(".")[0] + ".",
        lambda text: text.replace("Witness 3 ", "A shopper ") + " Additional reporting by AP.",
    ],
)
def test_a_reprint_is_marked_and_counted_once(change):
    original = report(when="yesterday", text=f" {FILLER}", id="wire", source="Wire")
    lead, _, rest = original["text"].partition(". ")
    copy = {"id": "copy", "source": "Post", "date": "2024-03-07", "text": f"{lead}. {change(rest)}"}
    results = extract(copy, original)
    assert results.articles["duplicate_of"].to_list() == ["wire", None]
    (event,) = results.events.to_dicts()
    assert (str(event["date"]), event["n_articles"], event["n_sources"]) == ("2024-03-05", 1, 1)
    assert results.mentions["event_id"].to_list() == [event["event_id"]] * 2


def test_an_updated_copy_keeps_its_new_event():
    update = f" {FILLER} In [York|place], farmers [rallied] [on Tuesday|etime]."
    results = extract(report(text=f" {FILLER}"), report(text=update, date="2024-03-07"))
    assert results.articles["duplicate_of"].null_count() == 1
    assert results.events.select("place", "n_articles").rows() == [("Leeds", 1), ("York", 1)]


def test_the_same_boilerplate_around_another_event_is_no_copy():
    results = extract(report(text=f" {FILLER}"), report(where="York", text=f" {FILLER}"))
    assert results.articles["duplicate_of"].null_count() == len(results.events) == 2


@pytest.mark.parametrize("seed", range(3))
def test_order_changes_neither_events_nor_ids(seed):
    pick = random.Random(seed).choice
    articles = [
        report(
            who=pick(["Nurses", "Farmers", "People"]),
            where=pick(["Leeds", "York", "England", ""]),
            when=pick(["on Monday", "yesterday", "this week", ""]),
            did=pick(["marched", "went on strike"]),
            date=pick(["2024-03-05", "2024-03-06", None]),
            source=pick(["Post", "Echo", None]),
        )
        for _ in range(80)
    ]
    forwards, backwards = extract(*articles), extract(*articles[::-1])
    assert 5 < len(forwards.events) < 80
    assert_frame_equal(forwards.events, backwards.events)
    assert_frame_equal(forwards.mentions, backwards.mentions, check_row_order=False)
    assert_frame_equal(forwards.articles, backwards.articles, check_row_order=False)
