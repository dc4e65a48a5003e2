import datetime
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from underway import InputError
from underway.read.dates import parse_date, possible_orders
from underway.read.intake import Intake
from underway.read.memory import object_entries
from underway.read.record import ReadOptions


def read(*dates):
    entries = object_entries([{"text": "a", "date": date} for date in dates], ReadOptions())
    return list(Intake(entries, io.BytesIO()))


@pytest.mark.parametrize(
    "written",
    [
        "1987-09-24",
        "1987-09-24T23:30:00-05:00",
        "1987/9/24 00:10",
        "19870924T000000",
        19870924,
        "32044.9",
        "24.09.1987",
        "9/24/87 11:30 PM",
        "24-Sep-87",
        "Sept. 24, 1987",
        "September 24, 1987 Thursday",
        "Thu, 24 Sep 1987 23:30:00 -0500",
        "24th of September 1987",
        datetime.datetime(1987, 9, 24, 23, 30),
    ],
)
def test_dates_keep_their_local_day(written):
    assert read(written)[0].date == datetime.date(1987, 9, 24)


@pytest.mark.parametrize(
    "written",
    [
        "1987",
        "1987-09",
        "198709",
        "May 1987",
        "1987-02-30",
        "March 4, 10.30am",
        "4 March, 11 pm",
        "24-03-04",
    ],
)
def test_a_partial_or_invalid_date_is_kept_aside_and_not_guessed(written):
    (article,) = read(written)
    assert (article.date, article.extra) == (None, {"date_as_written": written})


def test_the_whole_column_settles_day_and_month():
    assert read("03/04/2021", "25/04/2021")[0].date == datetime.date(2021, 4, 3)
    assert read("03/04/2021", "04/25/2021")[0].date == datetime.date(2021, 3, 4)
    assert read("04/04/2021")[0].date == datetime.date(2021, 4, 4)


@pytest.mark.parametrize("dates", [["03/04/2021"], ["25/04/2021", "04/25/2021"]])
def test_a_column_that_cannot_settle_it_is_refused(dates):
    with pytest.raises(InputError, match="--date-format"):
        read(*dates)


@pytest.mark.parametrize(
    "written",
    [
        "Thu Sep 24 23:30:00 1987",
        "Thu Sep 24 23:30:00 +0000 1987",
        "Thu Sep 24 23:30:00 EDT 1987",
        "Thu Sep 24 1987 23:30:00 GMT-0500 (CDT)",
        "Thu, 24 Sep 87 23:30 GMT",
        "Thursday, 24/09/1987",
        "Thurs. 1987-09-24",
        "Thursday the 24th of September, 1987",
        "23:30 24/09/1987",
        "23:30, 24 September 1987",
        "11:30 PM EST, Thu September 24, 1987",
        "11.30pm Sept 24 1987",
        "Published: 24\xa0Sept\xa01987",
        "1987 Sep 24",
        "1987-09-24+12:00",
        "24sep1987",
        "24SEP1987:23:30:00",
        "19870924233000",
        "198709242330",
        "559524600",
        "559524600.25",
        "559440000000",
        "559524600000000000",
    ],
)
def test_the_forms_that_programs_write_are_read(written):
    assert parse_date(written, "day first", None) == datetime.date(1987, 9, 24)


def test_unix_time_may_be_before_1970_but_not_far_ahead():
    assert parse_date("-315619200000", None, None) == datetime.date(1960, 1, 1)
    assert parse_date("1614816000000", None, None) == datetime.date(2021, 3, 4)
    assert parse_date("9999999999", None, None) is None


@pytest.mark.parametrize("written", ["0", "23:30", "Thursday", "Sep 24 23:30", "3 hours ago"])
def test_a_time_is_no_date(written):
    assert parse_date(written, None, None) is None


def test_a_weekday_or_time_in_front_does_not_hide_an_unsettled_order():
    assert len(possible_orders("Thu 04/03/2021")) == len(possible_orders("10:15 04/03/2021")) == 2


@given(
    st.lists(st.sampled_from([*"0129 -/.:,T", "Sep", "Thu", "1987", "pm"]) | st.text(max_size=2))
)
def test_any_text_gives_a_date_or_none(parts):
    date = parse_date("".join(parts), None, None)
    assert date is None or isinstance(date, datetime.date)
