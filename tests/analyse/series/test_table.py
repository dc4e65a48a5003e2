import polars as pl
import pytest
from series_samples import article, columns, day, event, made

from underway import InputError
from underway.run.series import series

FLOOD = "A *flood*."


def test_a_period_without_articles_is_missing_and_not_calm():
    found = series(made([article(1, FLOOD), article(2), article(5, FLOOD)], [event("a1")]))
    assert found.table["date"].to_list() == [day(n) for n in range(1, 6)]
    assert columns(found) == {
        "articles": [1, 1, 0, 0, 1],
        "flood": [1, 0, None, None, 1],
        "protests: demonstration": [0, 1, None, None, 0],
    }
    assert found.notes == (
        "Days with no articles, whose variables are empty: 2 of 5, at most 2 in a row.",
    )


def test_partial_periods_and_undated_articles_are_reported():
    news = made([article(n) for n in (3, 7, 8, None)], [event("a3")])
    weeks = series(news, freq="week", top=0)
    assert weeks.table.rows() == [(day(1), 2, 0), (day(8), 1, 0)]
    assert weeks.notes == (
        "Articles left out for having no date: 1.",
        "The first week is partial: the articles start on 2024-01-03.",
        "The last week is partial: the articles end on 2024-01-08.",
        "Protests left out for having no date: 1.",
    )
    months = series(made([article(1), article("2024-02-29")]), freq="month")
    assert months.table.rows() == [(day(1), 1), (day(32), 1)]
    assert "partial" not in " ".join(months.notes)


def test_no_date_at_all_is_an_error():
    with pytest.raises(InputError, match="--date-column"):
        series(made([article(None)]))


def test_stray_dates_are_left_out_by_name():
    strays = [article("1900-01-01", FLOOD), article("2204-01-02")]
    found = series(made([*strays, article(1), article(2), article(2)], [event("a0")]))
    assert columns(found) == {"articles": [1, 2], "protests: demonstration": [0, 0]}
    assert "far from all others: 2, such as 'a0' of 1900-01-01." in found.notes[0]
    assert "Protests left out for a date outside the articles' span: 1." in found.notes


@pytest.mark.parametrize("years", [(2020, 2020, 2023), (1950, 1970, 1990, 2010)])
def test_sparse_dates_are_not_strays(years):
    found = series(made([article(f"{year}-01-01") for year in years]), freq="month")
    assert found.table["articles"].sum() == len(years)


def test_a_reprint_counts_once_even_when_only_it_is_chosen():
    news = made(
        [
            article(1, FLOOD, source="Wire"),
            article(2, FLOOD, source="Post", duplicate_of="a0"),
            article(3, FLOOD, source="Post", duplicate_of="a0"),
            article(3, source="Post"),
        ],
        [event("a0", "a1", "a2")],
    )
    assert series(news, terms="flood").table.drop("date").rows() == [
        (1, 1, 1, 1),
        (0, None, None, None),
        (1, 0, 0, 0),
    ]
    assert series(news, where="source=post").table.rows() == [(day(2), 1, 1, 1), (day(3), 1, 0, 0)]


def test_terms_are_plain_whole_words_in_any_case():
    news = [
        article(1, "OIL\n prices, oil prices, and C++ in the U.S."),
        article(2, "Soil prices in the UpSa. People’s café", title="Oil Prices"),
        article(3, "Turmoil prices, cafés."),
    ]
    terms = ["oil prices", "Oil  Prices", "c++", "U.S.", "people's CAFÉ", ".*"]
    found = series(made(news), terms=terms)
    assert columns(found) == {
        "articles": [1, 1, 1],
        "term: oil prices": [1, 1, 0],
        "term: c++": [1, 0, 0],
        "term: U.S.": [1, 0, 0],
        "term: people's CAFÉ": [0, 1, 0],
        "term: .*": [0, 0, 0],
    }
    assert "No article has the term '.*'." in found.notes


def test_share_divides_counts_and_not_joined_series():
    news = made([article(1, FLOOD), article(1), article(3, FLOOD)], [event("a0")])
    rate = pl.DataFrame({"date": [day(1), day(2), day(3)], "rate": [8.0, 9.0, 10.0]})
    assert columns(series(news, share=True, join=rate)) == {
        "articles": [2, 0, 1],
        "flood": [0.5, None, 1.0],
        "protests: demonstration": [0.5, None, 0.0],
        "rate": [8.0, None, 10.0],
    }


def test_the_event_clock_counts_what_it_leaves_out():
    dates = [(2, "day"), (1, "week"), (1, "month"), ("2023-05-01", "day"), (9, "day"), (None, None)]
    events = [event("a1", date=date, date_precision=precision) for date, precision in dates]
    news = made([article(1), article(21)], events)
    assert columns(series(news, freq="week"))["protests: demonstration"] == [0, None, 6]
    found = series(news, freq="week", clock="event", top=0)
    assert columns(found)["protests: demonstration"] == [2, None, 0]
    assert found.notes[1:5] == (
        "Protests left out for having no date: 1.",
        "Protests left out for a date less exact than a week: 1.",
        "Protests left out for a date outside the articles' span: 1.",
        "Protests left out for falling in a week with no articles: 1.",
    )
    assert "Use --clock reported" in found.notes[5]


@pytest.fixture(scope="module")
def mixed():
    return made(
        [
            article(1, FLOOD, source="Post", category="Sport", **{"*": "x"}),
            article(2, FLOOD, source="Star", category="other"),
            article(3, FLOOD, source="Sun", category="World"),
        ],
        [
            event("a0", "a1", country="IND", claims=["Higher wages", "jobs"], killed=2),
            event("a1", country="ZAF", claims=["wagest"], ongoing=True),
            event("a2", country="IND", category="other"),
        ],
    )


@pytest.mark.parametrize(
    ("where", "demonstrations", "others"),
    [
        ("country=ind", [1, 0, 0], [0, 0, 1]),
        (["country=IND", "country=ZAF"], [1, 1, 0], [0, 0, 1]),
        ({"country": ["IND", "ZAF"], "killed": 2}, [1, 0, 0], [0, 0, 0]),
        ("claims=wages", [1, 0, 0], [0, 0, 0]),
        ({"ongoing": True}, [0, 1, 0], [0, 0, 0]),
        ("events.category=other", [0, 0, 0], [0, 0, 1]),
    ],
)
def test_a_filter_on_events_narrows_only_protests(mixed, where, demonstrations, others):
    found = series(mixed, where=where)
    assert columns(found) == {
        "articles": [1, 1, 1],
        "flood": [1, 1, 1],
        "protests: demonstration": demonstrations,
        "protests: other": others,
    }
    assert "narrows only the protests" in found.notes[0]


def test_a_filter_on_articles_narrows_everything_and_moves_the_first_report(mixed):
    assert series(mixed, where="source=Star").table.rows() == [(day(2), 1, 1, 2, 0)]
    assert series(mixed, where="Category=world").table.rows() == [(day(3), 1, 1, 0, 1)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"where": "land=IND"}, "no such column. articles has article_id, .* events has event_id"),
        (
            {"where": "country=India"},
            "nothing matches. events.country has values such as 'IND', 'ZAF'",
        ),
        ({"where": "claims=land"}, "such as 'Higher wages', 'jobs'"),
        ({"where": "killed=many"}, "nothing matches"),
        ({"where": "category=other"}, "Write articles.category=other or events.category=other"),
        ({"where": ["country=ZAF", "killed=2"]}, "on country and killed at once"),
        ({"where": ["country=ZAF", "source=Sun"]}, "report none of the chosen events"),
        ({"where": "country"}, "not COLUMN=VALUE"),
        ({"where": {"country": []}}, "give a value"),
        ({"terms": [" "]}, "--term"),
        ({"top": -1}, "--top"),
        ({"freq": "year"}, "not one of day, week, month"),
    ],
)
def test_a_wrong_call_says_what_to_do(mixed, options, message):
    with pytest.raises(InputError, match=message):
        series(mixed, **options)


def test_a_joined_series_is_averaged_and_its_gaps_reported():
    news = made([article(1), article(8), article(21)])
    rate = pl.DataFrame({"date": [day(n) for n in (0, 1, 2, 3, 8)], "rate": [9, 1, None, 2, 5]})
    found = series(news, freq="week", join=rate)
    assert columns(found)["rate"] == [1.5, 5.0, None]
    assert found.notes[-1] == "Weeks with articles but no 'rate': 1."


@pytest.mark.parametrize(("first", "warned"), [(1, False), (7, True)])
def test_weeks_that_may_straddle_ours_get_a_note(first, warned):
    weekly = pl.DataFrame({"date": [day(first), day(first + 7)], "searches": [1, 2]})
    found = series(made([article(1), article(14)]), freq="week", join=weekly)
    assert columns(found)["searches"] == [1.0, 2.0]
    assert ("tells of days to come" in found.notes[0]) == warned


def test_a_coarser_or_distant_series_is_refused():
    news = made([article(1), article(70)])
    days = pl.DataFrame({"date": [day(n) for n in range(1, 70)], "rate": 1.0})
    both = days.with_columns(cpi=pl.when(pl.col("date").dt.day() == 1).then(2.0))
    with pytest.raises(InputError, match=r"'cpi' has one value a month.* Use --freq month"):
        series(news, freq="week", join=both)
    assert columns(series(news, freq="month", join=both))["cpi"] == [2.0, None, 2.0]
    with pytest.raises(InputError, match="no value from 2020-01-01"):
        series(made([article("2020-01-01")]), join=days)


def test_names_never_collide():
    own = pl.DataFrame({"date": [day(1)], "Flood": 7, "articles": 8})
    found = series(made([article(1, "A *flood*, *dated*.")]), terms="flood", join=[own, own])
    assert columns(found) == {
        "articles": [1],
        "topic: date": [1],
        "topic: flood": [1],
        "term: flood": [1],
        "Flood": [7],
        "join: articles": [8],
        "join: Flood": [7],
        "join: articles (2)": [8],
    }


@pytest.mark.parametrize(
    ("news", "variable", "lacking"),
    [
        (made([article(1, FLOOD)], only="ongoing"), "flood", "protests"),
        (made([article(1)], [event("a0")], only="protests"), "protests: demonstration", "topics"),
    ],
)
def test_a_run_with_only_one_kind_says_so(news, variable, lacking):
    found, only = series(news), news.run["settings"]["only"]
    assert columns(found) == {"articles": [1], variable: [1]}
    assert found.notes == (
        f"There are no columns of {lacking}: the run was made with --only {only}.",
    )
