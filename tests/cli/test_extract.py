import io
import json
import os
from pathlib import Path

import polars as pl
import pytest
from texts import MARCH


def test_the_command_writes_what_python_saves(command, examples, results):
    done = command("extract", examples, "-o", "out")
    assert (done.status, done.out) == (0, "")
    assert "Read 27 articles" in done.err
    results.save("saved")
    tables = list(Path("saved").glob("*.csv"))
    assert len(tables) == 6
    assert all(table.read_bytes() == Path("out", table.name).read_bytes() for table in tables)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", None, "no such file"),
        ("a.csv", "", "empty"),
        ("a.txt", "", "empty"),
        ("a.jsonl", "\n", "empty"),
        ("a.csv", "id,text\n", "empty"),
        ("a.csv", "id,words\n1,a\n", "no text column among: id, words"),
        ("a.jsonl", '{"words": "a"}\n', "--text-column"),
        ("a.jsonl", "nonsense\n", "not valid JSON (at position 1)"),
        ("a.csv", "id,text\n1,\n", "no usable article"),
        ("a.pdf", "%PDF", "not a kind of file"),
    ],
)
def test_unusable_input_gets_one_line_and_status_2(command, name, content, message):
    if content is not None:
        Path(name).write_text(content)
    done = command("extract", name, "-o", "out")
    assert done.status == 2
    assert name in done.err
    assert message in done.err
    assert done.err.count("\n") == 1
    assert not Path("out").exists()


def test_a_broken_file_among_good_ones_costs_only_itself(command):
    Path("a.txt").write_text(MARCH)
    Path("b.docx").write_bytes(b"PK\3\4 and no more")
    done = command("extract", "a.txt", "b.docx", "-o", "out")
    assert (done.status, "1: it is damaged" in done.err) == (0, True)
    assert pl.read_csv("out/skipped.csv")["file"].to_list() == ["b.docx"]


def test_the_summary_counts_what_could_not_be_used_in_full(command):
    french = "Des milliers de personnes ont manifesté à Paris lundi contre la réforme."
    cut = {"source": {"name": "Post"}, "title": "March", "url": "https://example.org/a"}
    cut |= {"publishedAt": "2024-03-04T10:00:00Z", "content": f"{MARCH}… [+2903 chars]"}
    Path("a.json").write_text(json.dumps({"status": "ok", "articles": [cut]}))
    Path("b.txt").write_text(french, "utf-8")
    done = command("extract", ".", "-o", "out")
    for line in ("No date for 1 article", "not scored: 1 article", "got the text: 1 article"):
        assert line in done.err
    columns = ("cut_short", "unscored_language", pl.col("protest_score").is_null())
    rows = pl.read_csv("out/articles.csv").select(columns).rows()
    assert rows == [(True, None, False), (None, "fr", True)]
    assert pl.read_csv("out/ongoing.csv").filter(article_id="b").is_empty()


def test_a_broken_record_is_listed_and_the_run_goes_on(command):
    Path("a.jsonl").write_text("{oops\n" + json.dumps({"text": MARCH}))
    done = command("extract", "a.jsonl", "-o", "out", "--format", "parquet")
    assert done.status == 0
    assert "1: not valid JSON" in done.err
    assert pl.read_parquet("out/skipped.parquet").rows() == [("a.jsonl", 1, "not valid JSON")]
    assert len(pl.read_parquet("out/events.parquet")) == 1


@pytest.mark.parametrize("content", [json.dumps({"text": MARCH}), f"text\n{MARCH}\n"])
def test_standard_input(command, monkeypatch, content):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    assert command("extract", "-", "-o", "out").status == 0
    assert pl.read_csv("out/articles.csv").select("file", "text").rows() == [
        ("standard input", MARCH)
    ]


def test_results_inside_the_input_folder_are_not_read_as_news(command):
    Path("a.txt").write_text(MARCH)
    for output in ("out", "out", "other"):
        assert "Read 1 article " in command("extract", ".", "-o", output, "--overwrite").err


def test_news_inside_a_result_folder_is_still_read(command):
    Path("news").mkdir()
    Path("news/a.txt").write_text(MARCH)
    for news, output in (("news", "news"), ("news", "news"), (".", "other")):
        assert "Read 1 article " in command("extract", news, "-o", output, "--overwrite").err


@pytest.mark.parametrize("news", ["raw/articles.csv", "."])
def test_an_input_is_never_overwritten(command, news):
    Path("raw").mkdir()
    Path("raw/articles.csv").write_text(f"text\n{MARCH}\n")
    assert "would replace" in command("extract", news, "-o", "raw", "--overwrite").err
    assert Path("raw/articles.csv").read_text() == f"text\n{MARCH}\n"


@pytest.mark.skipif(os.name == "nt", reason="links need special rights on Windows")
def test_a_loop_of_links_in_a_folder_is_skipped(command):
    Path("a.txt").write_text(MARCH)
    Path("loop.txt").symlink_to("loop.txt")
    assert command("extract", ".", "-o", "out").status == 0
    assert pl.read_csv("out/skipped.csv")["file"].to_list() == ["loop.txt"]
