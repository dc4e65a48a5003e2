from pathlib import Path

import polars as pl
import pytest
from series_samples import article, event, made

from underway import InputError
from underway.run.series import series


@pytest.fixture
def out(command):
    news = [article(1, "A *flood*.", source="Post"), article(1), article(3, "The peso.")]
    made(news, [event("a0", country="IND"), event("a2", country="ZAF")]).save("out")
    Path("rates.csv").write_text("date,=rate\n01/01/2024,-1.5\n02/01/2024,2\n03/01/2024,3\n")


def test_the_file_and_the_summary(command, out):
    options = "--term peso --where country=IND --join rates.csv --date-format %d/%m/%Y --share"
    done = command("series", "out", "-o", "out/series.csv", *options.split())
    assert (done.status, done.out) == (0, "")
    assert Path("out/series.csv").read_text("utf-8-sig").splitlines() == [
        "date,articles,flood,protests: demonstration,term: peso,'=rate",
        "2024-01-01,2,0.5,0.5,0.0,-1.5",
        "2024-01-02,0,,,,",
        "2024-01-03,1,0.0,0.0,1.0,3.0",
    ]
    assert "narrows only the protests" in done.err
    assert done.err.splitlines()[-1] == (
        "Wrote out/series.csv, with a row for each day from 2024-01-01 to 2024-01-03."
        " Articles: 3. Variables: 4."
    )


def test_every_format_gives_what_python_does(command, results):
    series(results, freq="week", terms="police", clock="event").save("python.csv")
    for kind in ("csv", "parquet", "jsonl"):
        results.save(kind, format=kind)
        options = "--freq week --term police --clock event".split()
        assert command("series", kind, "-o", "s.csv", *options).status == 0
        assert Path("s.csv").read_bytes() == Path("python.csv").read_bytes()
    originals = results.articles.filter(pl.col("duplicate_of").is_null())
    assert pl.read_csv("s.csv")["articles"].sum() == originals["date"].count()


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("out/events.csv", "would replace a file of the run"),
        ("out/../out/run.json", "one CSV file"),
        ("out/report.html", "would replace a file of the run"),
        ("link.csv", "would replace a file of the run"),
        ("rates.csv", "would replace an input"),
        ("out", "one CSV file"),
        ("series.xlsx", "one CSV file"),
        ("rates.csv/series.csv", "can't be written"),
    ],
)
def test_nothing_of_value_is_replaced(command, out, target, message):
    Path("link.csv").symlink_to("out/articles.csv")
    before = {file: file.read_bytes() for file in Path().rglob("*") if file.is_file()}
    done = command(
        "series", "out", "-o", target, "--join", "rates.csv", "--date-format", "%d/%m/%Y"
    )
    assert (done.status, message in done.err) == (2, True)
    assert {file: file.read_bytes() for file in Path().rglob("*") if file.is_file()} == before


def test_python_guards_the_run_too(out):
    with pytest.raises(InputError, match="a file of the run"):
        series("out").save("out/ongoing.csv")


def test_a_failed_write_leaves_the_earlier_file(command, out, monkeypatch):
    def fail(*_, **__):
        raise OSError("disk full")

    Path("s.csv").write_text("earlier")
    monkeypatch.setattr(pl.DataFrame, "write_csv", fail)
    assert command("series", "out", "-o", "s.csv").status == 1
    assert [file.read_text() for file in Path().glob("s.csv*")] == ["earlier"]
