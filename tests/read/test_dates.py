import datetime

import pytest

from underway import InputError
from underway.read.memory import open_objects
from underway.read.record import ReadOptions


def read(*dates):
    return list(open_objects([{"text": "a", "date": date} for date in dates], ReadOptions()))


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
