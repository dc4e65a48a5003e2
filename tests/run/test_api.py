import datetime
import subprocess
import sys

import pandas as pd
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from texts import CALM, MARCH, STRIKE

import underway

FOUND = ("events", "mentions", "spans", "ongoing")


@pytest.fixture
def rows(examples):
    return pl.read_csv(examples).to_dicts()


def test_the_tables_refer_to_each_other(results):
    assert set(results.mentions["event_id"]) == set(results.events["event_id"])
    assert set(results.spans["mention_id"]) <= set(results.mentions["mention_id"])
    pairs = results.mentions.select("article_id", "event_id").n_unique()
    assert results.articles["n_events"].sum() == pairs > len(results.events) > 10
    assert results.mentions["mention_id"].is_unique().all()
    articles = {row["article_id"]: row for row in results.articles.to_dicts()}
    for row in (*results.spans.to_dicts(), *results.ongoing.to_dicts()):
        assert articles[row["article_id"]][row["field"]][row["start"] : row["end"]] == row["text"]


@pytest.mark.parametrize(
    "load",
    [
        str,
        lambda path: [path, path],
        lambda path: pd.read_csv(path, parse_dates=["date"], index_col="id"),
        lambda path: pl.read_csv(path, try_parse_dates=True),
        pl.scan_csv,
        lambda path: iter(pl.read_csv(path).to_dicts()),
        lambda path: [
            underway.Article(**row) for row in pl.read_csv(path, try_parse_dates=True).to_dicts()
        ],
    ],
)
def test_every_kind_of_input_gives_the_same_tables(results, examples, load):
    again = underway.extract(load(examples))
    for name in FOUND:
        assert_frame_equal(getattr(again, name), getattr(results, name), check_exact=True)


def test_an_article_does_not_depend_on_its_neighbours_or_their_order(results, rows):
    backwards = underway.extract(rows[::-1])
    alone = [underway.extract(row) for row in rows]
    for name in ("mentions", "spans", "ongoing"):
        found = pl.concat(getattr(r, name) for r in alone), getattr(results, name)
        assert_frame_equal(*(f.drop("event_id", strict=False) for f in found), check_exact=True)
    assert_frame_equal(backwards.events, results.events, check_exact=True)
    for name in FOUND:
        assert_frame_equal(getattr(backwards, name), getattr(results, name), check_row_order=False)


def test_workers_change_nothing(results, examples, monkeypatch):
    monkeypatch.setattr("underway.run.shards._SHARD_CHARACTERS", 500)
    parallel = underway.extract(examples, workers=3)
    for name in (*FOUND, "articles"):
        assert_frame_equal(getattr(parallel, name), getattr(results, name), check_exact=True)


def test_repeated_and_missing_ids_do_not_mix_articles_up():
    ids = ["a", "a", "a#2", None, None]
    results = underway.extract([{"id": i, "text": MARCH} for i in ids])
    assert results.articles["article_id"][:2].to_list() == ["a", "a#2"]
    assert (
        results.mentions["article_id"].n_unique() == results.mentions["mention_id"].n_unique() == 5
    )


def test_an_articles_extra_columns_do_not_replace_its_own():
    article = underway.Article(text=MARCH, extra={"Text": "a", "text": "b"})
    found = underway.extract(article).articles
    assert found.select("text", "Text", "input_text").rows() == [(MARCH, "a", "b")]


def test_gaps_in_a_pandas_frame_are_missing_values():
    dates = pd.to_datetime(["2024-03-04", None, None])
    frame = pd.DataFrame({"id": [1, 2, None], "text": [CALM, STRIKE, None], "date": dates})
    results = underway.extract(frame.assign(file="scan.pdf"))
    assert results.articles.select("article_id", "date", "input_file").rows() == [
        ("1", datetime.date(2024, 3, 4), "scan.pdf"),
        ("2", None, "scan.pdf"),
    ]
    assert results.skipped.rows() == [(None, 3, "no text")]
    assert list(results.events.to_pandas()["category"]) == ["industrial action"]


@pytest.mark.parametrize(
    ("news", "settings", "message"),
    [
        ([], {}, "empty"),
        (7, {}, "not int"),
        ([{"words": MARCH}], {}, "no text column among: words"),
        ([{"text": " "}], {}, "no usable article: no text"),
        ([{"text": MARCH}], {"only": "riots"}, "only"),
        ([{"text": MARCH}], {"workers": 0}, "workers"),
        ([{"text": MARCH}], {"threshold": 50}, "threshold"),
    ],
)
def test_a_wrong_call_says_why(news, settings, message):
    with pytest.raises(underway.InputError, match=message):
        underway.extract(news, **settings)


def test_a_script_needs_no_main_guard_no_network_and_no_torch(examples, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import sys\n"
        "sys.addaudithook(lambda event, _: event == 'socket.connect' and sys.exit(event))\n"
        "import underway, underway.run.pipeline\n"
        "underway.run.shards._SHARD_CHARACTERS = 500\n"
        "runs = [underway.extract(sys.argv[1], workers=n) for n in (1, 2)]\n"
        "print([len(run.articles) for run in runs], 'torch' in sys.modules)\n"
    )
    done = subprocess.run([sys.executable, script, examples], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("[27, 27] False\n", "")
