import datetime

import pytest

from underway.read.vendors.dates import leading_date


@pytest.mark.parametrize(
    "text",
    [
        "August 1, 2011, Sunday, Late Edition",
        "Aug. 1, 2011 11:59 PM GMT-5",
        "lundi 1er août 2011",
        "Montag, 1. August 2011",
        "miércoles, 1 de agosto de 2011",
        "lunedì 1 agosto 2011",
        "1 augustus 2011 maandag",
        "segunda-feira, 1º de agosto de 2011",
        "2011年8月1日",
        "2011-08-01 23:59:00Z",
    ],
)
def test_dates(text):
    assert leading_date(text) == datetime.date(2011, 8, 1)


@pytest.mark.parametrize(
    "text", ["", "August 2011", "03/04/2021", "February 30, 2011", "Riots of May 1, 1886"]
)
def test_no_whole_date(text):
    assert leading_date(text) is None
