import gzip
import io
import zipfile
from datetime import date, datetime, timedelta

import pandas as pd
import polars as pl
import pytest
import reading
from hypothesis import HealthCheck, given, settings
from table_readers import damaged

from underway.errors import InputError
from underway.read.series_file import period_of, read_series

DAYS = [date(2020, 3, 12), date(2020, 3, 13)]
TABLE = {"date": DAYS, "riots": [3.0, None], "café": [1.5, -2.25]}
PLAIN = "date,riots,café\n2020-03-12,3,1.5\n2020-03-13,,-2.25\n"


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(content, name="s.csv", regular=True, **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        try:
            return read_series(name, regular=regular, **options).to_dict(as_series=False)
        except InputError as error:
            return str(error)

    return read


def dated(*labels):
    return "date\tx\n" + "".join(f"{label}\t1\n" for label in labels)


def numbered(*cells):
    return "date\tx\n" + "".join(f"{2001 + n}\t{cell}\n" for n, cell in enumerate(cells))


def workbook(**sheets):
    return reading.workbook(Sheet=[], **sheets)  # after an empty sheet, as in a new workbook


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.replace(",", "\t").encode("utf-16"),
        gzip.compress(PLAIN.encode()),
        "Rates;;\r\n\r\nDate;riots;café\r\n13.03.2020;;-2,25\r\n12.03.2020;3;1,5\r\n".encode(
            "cp1252"
        ),
        '"","date","riots","café"\n"1",2020-03-12,3,1.5\n"2",2020-03-13,NA,-2.25\n',
        ",Unnamed: 0,date,riots,café\n0,7,2020-03-12,3.0,1.5\n1,9,2020-03-13,,-2.25\n",
        ",riots,café\n2020-03-12,3.0,1.5\n2020-03-13,,-2.25\n",
        "riots,date,café\n3,12mar2020,1.5\n.,13mar2020,-2.25\n",
        "observation_date,riots,café\n2020-03-12,3,1.5\n2020-03-13,.,-2.25\n",
        "Period,March\n,From the bank,\ndate,riots,café\n3/12/2020,3,1.5\n3/13/2020,#N/A,-2.25\n",
        '{"date":"2020-03-12","riots":3,"café":1.5}\n{"date":"2020-03-13","café":"-2.25"}\n',
    ],
)
def test_text_files_as_programs_save_them(read, content):
    assert read(content) == read(content, "s.txt") == TABLE


@pytest.mark.parametrize("index", ["numbered", "named", "unnamed"])
def test_pandas_frames_and_their_files(read, index):
    frame = pd.DataFrame(TABLE | {"date": pd.to_datetime(DAYS)}, index=pd.Index([4, 9]))
    frame = frame if index == "numbered" else frame.set_index("date")
    frame = frame.rename_axis(None) if index == "unnamed" else frame
    assert read_series(frame, regular=True).to_dict(as_series=False) == TABLE
    assert read(frame.to_csv()) == read(frame.to_parquet(), "s.parquet") == TABLE
    frame.to_excel(file := io.BytesIO())
    assert read(file.getvalue(), "s.xlsx") == TABLE


def test_a_polars_frame_is_sorted_and_typed():
    frame = pl.DataFrame({"n": [2, 1], "date": DAYS[::-1], "x": [float("nan"), 1.234]})
    table = read_series(frame, regular=True)
    assert table.schema == {"date": pl.Date, "n": pl.Float64, "x": pl.Float64}
    assert table.rows() == [(DAYS[0], 1, 1.234), (DAYS[1], 2, None)]
    with pytest.raises(InputError, match="data frame, row 2, column 'x': 'inf' is infinite"):
        read_series(frame.with_columns(x=pl.Series([1.0, float("inf")])), regular=True)


def test_workbooks(read):
    rows = [["observation_date", "x"], [datetime(2020, 3, 12), 0.5], [DAYS[1], "#N/A"]]
    notes = [["FRED Graph Observations"], ["x", "Exchange rate"]]
    assert read(workbook(README=notes, Daily=rows), "s.xlsx") == {"date": DAYS, "x": [0.5, None]}
    assert "sheets 'A' and 'B' may each hold a series" in read(workbook(A=rows, B=rows), "s.xlsx")
    failed = workbook(A=[*rows, ["2020-03-14", "#DIV/0!"]])
    assert "row 4, column 'x': '#DIV/0!' is not a number" in read(failed, "s.xlsx")


def test_every_other_column_is_kept_under_its_own_name(read):
    table = read("date,'=x,''+y,'tis,index,text,month,a,a\n2020-03-12,1,2,3,4,5,6,7,\n")
    assert list(table) == ["date", "=x", "'+y", "'tis", "index", "text", "month", "a", "a_2"]


@pytest.mark.parametrize(
    "labels",
    [
        "2020-01|2020-04",
        "2020m1|2020M04",
        "202001|202004",
        "1/2020|04.2020",
        "Jan 2020|2020 April",
        "Jan-20|Apr-20",
        "2020q1|Q2 2020",
    ],
)
def test_a_label_stands_for_its_first_day(read, labels):
    assert read(dated(*labels.split("|")))["date"] == [date(2020, 1, 1), date(2020, 4, 1)]


def test_weeks(read):
    mondays = [date(2019, 12, 30), date(2020, 1, 6)]
    assert read(dated("2020-W01", "2020-01-06/2020-01-12"))["date"] == mondays


def test_days_with_no_year_are_not_taken_for_months(read):
    days = [date(2020, 1, 1) + timedelta(n) for n in range(366)]
    for some in (days[:3], days[:60], days[::7], days):
        assert "may be a month or a day with no year" in read(dated(*(f"{d:%b-%d}" for d in some)))
    months = [date(year, month, 1) for year in range(2001, 2025) for month in range(1, 13)]
    assert read(dated(*(f"{d:%b-%y}" for d in months)))["date"] == months
    told = read(dated("Mar-20", "Mar-21"), date_format="%b-%y")
    assert told["date"] == [date(2020, 3, 1), date(2021, 3, 1)]


def test_the_order_of_day_and_month_is_never_guessed(read):
    unsure = dated("01/03/2020", "01/04/2020")
    assert "s.csv: '01/03/2020' in row 2 may be day first or month first" in read(unsure)
    assert read(unsure, date_format="%d/%m/%Y")["date"] == [date(2020, 3, 1), date(2020, 4, 1)]
    assert "row 2, column 'date': '01/03/2020' does not fit" in read(unsure, date_format="%Y%m")
    mixed = read(dated("13/03/2020", "03/14/2020"))
    assert "'13/03/2020' in row 2 and '03/14/2020' in row 3 mix day first" in mixed


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234", "1,234,567", "12,34,567.5"], [1234, 1234567, 1234567.5]),
        (["1.234", "1.234,5", "0,125"], [1234, 1234.5, 0.125]),
        (["1,234", "1,5"], [1.234, 1.5]),
        (["1.234", "2", "108.125"], [1.234, 2, 108.125]),
        (["1\u202f234", "1'234.5"], [1234, 1234.5]),
        (["4.1%", "-0.7 %", "0"], [0.041, -0.007, 0]),
        (["−1", "(2)", "3-", "$4", "-.5", "1E-05", "１．５"], [-1, -2, -3, 4, -0.5, 1e-5, 1.5]),
        (["NA", ".", "NaN", "..", " ", "TRUE", "FALSE"], [None] * 5 + [1, 0]),
    ],
)
def test_numbers(read, cells, values):
    assert read(numbered(*cells))["x"] == values


def test_another_column_settles_a_separator(read):
    assert read("year;a;b\n2020;1.234;0,5\n")["a"] == [1234]
    assert read("year;a;b\n2020;1,234;0.5\n")["a"] == [1234]


@pytest.mark.parametrize(
    ("cells", "problem"),
    [
        (["1", "many"], "'many' is not a number"),
        (["1", "1.2.3"], "'1.2.3' is not a number"),
        (["1", "10²"], "'10²' is not a number"),
        (["1", "-Inf"], "'-Inf' is infinite"),
        (["1", "1e999"], "'1e999' is infinite"),
        (["1", "1,234"], "'1,234' may be 1.234 or 1234"),
        (["987", "1.234"], "'1.234' may be 1.234 or 1234"),
        (["1.5", "2,5"], "'2,5' and '1.5' in row 2 have different decimal marks"),
        (["4%", "5"], "'5' lacks the % of '4%' in row 2"),
    ],
)
def test_a_bad_number_is_pointed_at(read, cells, problem):
    assert read(numbered(*cells)).startswith(f"s.csv, row 3, column 'x': {problem}. ")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (dated(2020, 2021, 2020), ", row 4, column 'date': 2020-01-01 is also the date of row 2"),
        (dated(2020, "Total"), ", row 3, column 'date': 'Total' is not a date"),
        (dated("2020-02-30"), ", row 2, column 'date': '2020-02-30' is not a date"),
        (dated("2020-13"), ", row 2, column 'date': '2020-13' is not a date"),
        ("date,x,y\n2020,1,1\n,NA,NA\n", ", row 3, column 'date': the date is missing"),
        ("date,x\n2020,1,5\n", ", row 2: 3 cells where the header has 2"),
        ('{"date":"2020","x":1}\n{"date":\n', ", row 2: not valid JSON"),
        ("when,x\n2020,1\n", ": no date column among: when, x. Head the column of dates 'date'"),
        (",when,x\n1,2020,1\n", ": no date column among: Unnamed: 0, when, x"),
        ("date\n2020\n", ": it has no column of numbers beside 'date'"),
        ("date,x\n", ": it has no rows"),
        ("date,Москва\n2020,1\n".encode("cp1251"), ": its header can't be decoded"),
    ],
)
def test_a_bad_file_is_refused(read, content, message):
    assert read(content, regular=False).startswith(f"s.csv{message}")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(damaged(PLAIN.encode(), [b",", b".", b"%", b'"', b"\n", b"e9", b"Mar-20"]))
def test_damage_gives_a_table_or_one_line(read, content):
    result = read(content)
    assert isinstance(result, dict) or (result.startswith("s.csv") and "\n" not in result)


def test_an_archive_must_hold_one_file(read):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("a.csv", PLAIN)
        archive.writestr("b.csv", PLAIN)
    assert "s.zip: it holds several files" in read(file.getvalue(), "s.zip")


def test_a_regular_series_has_one_row_a_period(read):
    gapped = dated("2020-05", "2020-01", "2020-02")
    assert len(read(gapped, regular=False)["date"]) == 3
    assert read(gapped).startswith(
        "s.csv, row 2, column 'date': there is a gap of 2 months between 2020-02-01 in row 4 and"
    )
    twice = dated("2020-01", "2020-02", "2020-03", "2020-03-15")
    assert "2020-03-15 is in the same month as 2020-03-01 in row 4" in read(twice)
    assert "a gap of 1 weekday" in read(dated("2020-03-12", "2020-03-13", "2020-03-17"))


@pytest.mark.parametrize(
    ("frequency", "period"),
    [
        ("D", "day"),
        ("B", "weekday"),
        ("W-WED", "week"),
        ("ME", "month"),
        ("BMS", "month"),
        ("QE", "quarter"),
        ("YS", "year"),
    ],
)
def test_periods(frequency, period):
    frame = pd.DataFrame({"x": 1}, pd.date_range("2019-12-30", periods=30, freq=frequency))
    assert period_of(read_series(frame, regular=True)["date"]) == period
