import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from marked import one, rows

from underway.resolve.dates.expressions import find_expressions

WHEN = "date end_date date_precision"


@pytest.mark.parametrize(
    ("published", "words", "first", "last", "precision"),
    [
        ("2024-03-06", "on Wednesday", "2024-03-06", "2024-03-06", "day"),
        ("2024-03-06", "on Thursday", "2024-02-29", "2024-02-29", "day"),
        ("2024-03-06", "last Wednesday", "2024-02-28", "2024-02-28", "day"),
        ("2024-03-06", "on Monday last week", "2024-02-26", "2024-02-26", "day"),
        ("2024-03-06", "yesterday", "2024-03-05", "2024-03-05", "day"),
        ("2024-03-06", "last night", "2024-03-05", "2024-03-05", "day"),
        ("2024-03-06", "this morning", "2024-03-06", "2024-03-06", "day"),
        ("2024-03-06", "three days ago", "2024-03-03", "2024-03-03", "day"),
        ("2024-09-24", "Sept. 22", "2024-09-22", "2024-09-22", "day"),
        ("2024-10-16", "on 14 October", "2024-10-14", "2024-10-14", "day"),
        ("2024-10-16", "on the first of May", "2024-05-01", "2024-05-01", "day"),
        ("2024-10-16", "on Friday, July 5, 2019", "2019-07-05", "2019-07-05", "day"),
        ("2024-10-16", "on October 20 last year", "2023-10-20", "2023-10-20", "day"),
        ("2024-01-02", "on Dec. 28", "2023-12-28", "2023-12-28", "day"),
        ("2024-01-02", "on Saturday", "2023-12-30", "2023-12-30", "day"),
        ("2024-01-02", "on New Year's Eve", "2023-12-31", "2023-12-31", "day"),
        ("2024-03-06", "on 25/02/2024", "2024-02-25", "2024-02-25", "day"),
        ("2024-03-06", "on 04/03/2024", "2024-03-04", "2024-03-04", "day"),
        ("2024-03-06", "on Tues", "2024-03-05", "2024-03-05", "day"),
        ("2024-03-06", "a week ago today", "2024-02-28", "2024-02-28", "day"),
        ("2024-03-06", "on Monday for a ninth week", "2024-03-04", "2024-03-04", "day"),
        ("2024-03-06", "over the weekend", "2024-03-02", "2024-03-03", "day"),
        ("2024-03-03", "last weekend", "2024-02-24", "2024-02-25", "day"),
        ("2024-03-06", "on Monday and Tuesday", "2024-03-04", "2024-03-05", "day"),
        ("2024-03-08", "from Saturday to Monday", "2024-03-02", "2024-03-04", "day"),
        ("2024-03-06", "March 1-3", "2024-03-01", "2024-03-03", "day"),
        ("2024-03-06", "last week", "2024-02-26", "2024-03-03", "week"),
        ("2024-03-06", "earlier this week", "2024-03-04", "2024-03-06", "week"),
        ("2024-03-06", "two weeks ago", "2024-02-19", "2024-02-25", "week"),
        ("2024-01-31", "last month", "2023-12-01", "2023-12-31", "month"),
        ("2024-01-10", "in November", "2023-11-01", "2023-11-30", "month"),
        ("2024-03-06", "in March", "2024-03-01", "2024-03-06", "month"),
        ("2024-03-06", "last March", "2023-03-01", "2023-03-31", "month"),
        ("2024-03-06", "in June 1989", "1989-06-01", "1989-06-30", "month"),
        ("2024-01-01", "last year", "2023-01-01", "2023-12-31", "year"),
        ("2024-03-06", "in 1984", "1984-01-01", "1984-12-31", "year"),
    ],
)
@pytest.mark.parametrize("mark", ["{}", "[{}|etime]"])
def test_a_time_is_read_against_publication(published, words, first, last, precision, mark):
    article = {"date": published, "text": f"Nurses [marched] in Leeds {mark.format(words)}."}
    assert one(f"{WHEN} date_basis", article) == (first, last, precision, "text")


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("Drivers have been on [strike] [since Monday|etime].", "2024-03-04", "2024-03-06"),
        (
            "Drivers were on [strike] for a fifth day [on Tuesday|etime].",
            "2024-03-01",
            "2024-03-05",
        ),
        ("They went on [strike] [on Friday|etime] and are still out.", "2024-03-01", "2024-03-06"),
        ("[Protests] went on [today|etime]. They began on Monday.", "2024-03-04", "2024-03-06"),
        ("Farmers [blocked] roads for a fifth straight day.", "2024-03-02", "2024-03-06"),
        ("Drivers ended a nine-day [strike] [on Monday|etime].", "2024-02-25", "2024-03-04"),
        ("The [strike], which began [on Feb. 2|etime], continues.", "2024-02-02", "2024-03-06"),
        ("The [strike] began [on Friday|etime] and was lifted Monday.", "2024-03-01", "2024-03-04"),
    ],
)
def test_an_event_that_runs_for_days_has_its_first_and_last(text, first, last):
    assert one(WHEN, text) == (first, last, "day")


@pytest.mark.parametrize(
    "text",
    [
        "Police said [on Tuesday|etime] that students had [rioted] [on Sunday|etime].",
        "Students [rioted] [on Sunday|etime], police told reporters [on Tuesday|etime].",
        "On Tuesday, police said that students [rioted] on Sunday.",
        "Students [rioted] [on Sunday|etime] in the worst unrest [since 1989|etime].",
        "Students [marched] on Sunday ahead of Tuesday's vote, and will again on Friday.",
        "Students [marched] [on Sunday|etime] after a teacher was sacked [on Friday|etime].",
        "Police on Tuesday released the last of those held at [Sunday's|etime] [riot].",
        "Workers unpaid [since November|etime] [protested] [on Sunday|etime].",
        "The mayor resigned on Tuesday, two days after students [rioted].",
        "Police said on Monday that they had broken up a [march] [the previous day|etime].",
        "LEEDS, March 4 (Reuters) - Students [marched] [yesterday|etime].",
        "Police have broken up a [march]. Some 300 people had gathered on Sunday night.",
    ],
)
def test_the_events_day_is_told_from_the_others(text):
    assert one("date end_date", text) == ("2024-03-03", "2024-03-03")


@pytest.mark.parametrize(
    "text",
    [
        "Students [marched] against fees.",
        "Students [marched] [at around 9:30 a.m. (1430 GMT)|etime].",
        "Students are [protesting] against fees, police said on Tuesday.",
        "[2024|etime] student [protests]: Crowds [gather] in Leeds.",
    ],
)
def test_fresh_news_with_no_time_takes_the_publication_date(text):
    assert one("date date_basis ongoing", text) == ("2024-03-06", "publication", True)


@pytest.mark.parametrize(
    "text",
    [
        "Students had [rioted] over fees.",
        "Students [rioted] over fees, police said on Tuesday.",
        "A man was sentenced [on Tuesday|etime] for [rioting].",
        "Students [marched] [during Ramadan|etime].",
        "Students [marched] [on Good Friday|etime].",
        "Students [marched] [on 01/02/2024|etime].",
        "He was convicted of leading a [riot].",
        "Police are investigating the [bombing].",
        "Students [marched] [on March 9|etime].",
        "Students [marched] [on February 30|etime].",
        "Students [marched] [several years ago|etime].",
        {"date": None, "text": "Students [marched] [on Monday|etime]."},
        {"date": None, "text": "Students are [protesting]."},
    ],
)
def test_a_date_that_cannot_be_told_is_empty(text):
    assert one(f"{WHEN} date_basis", text) == (None, None, None, "unknown")


def test_an_undated_article_can_still_give_a_whole_date():
    article = {"date": None, "text": "Students [marched] [on 5 July 2019|etime]."}
    assert one("date first_reported", article) == ("2019-07-05", None)


def test_a_recalled_march_is_another_event_and_not_ongoing():
    text = "Nurses [marched] [on Monday|etime]. They last [marched] [in 2019|etime]."
    assert rows("date ongoing", text) == [("2019-01-01", False), ("2024-03-04", True)]


WORDS = """on last this next since in ago a the two 99999999 31 0 29 Monday weekend week month year
    days Feb. May March 2024 1800 2099 2024-13-01 yesterday earlier to - , Christmas Day""".split()


@given(st.lists(st.sampled_from(WORDS), max_size=7).map(" ".join), st.dates())
def test_no_time_is_later_than_its_article(text, published):
    for _, _, period in find_expressions(text, published):
        assert period is None or datetime.date.min <= period.first <= period.last <= published
