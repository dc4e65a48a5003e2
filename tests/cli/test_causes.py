from pathlib import Path

import networkx as nx
import polars as pl
import pytest
from simulated import World, simulate

import underway


@pytest.fixture
def table(command):
    table = simulate(0, World()).rename({"v0": "=rate", "v1": "protests: other"})
    table.write_csv("series.csv")
    return table


def test_the_command_writes_what_python_finds(command, table):
    done = command("causes", "series.csv", "-o", "graph")
    assert done.status == 0
    assert "the number of articles, the day of the week" in done.err
    edges, found = pl.read_csv("graph/edges.csv"), underway.causes(table.to_pandas())
    assert edges.drop("cause").equals(found.edges.drop("cause"))
    assert edges.filter(cause="'=rate").select("effect", "lag", "sign").rows() == [
        ("protests: other", 1, 1)
    ]
    network = nx.read_graphml("graph/graph.graphml")
    assert set(network.edges) == set(found.edges.select("cause", "effect").rows())
    assert Path("graph/graph.html").stat().st_size > 0


def test_a_spreadsheets_csv_gives_the_same_edges(command, table):
    saved = table.reverse().with_columns(pl.col("date").dt.strftime("%d.%m.%Y"))
    saved.write_csv("excel.csv", separator=";", decimal_comma=True, line_terminator="\r\n")
    assert underway.causes("excel.csv").edges.equals(underway.causes(table).edges)


def test_an_earlier_graph_is_replaced_but_not_a_file_of_the_users(command, table):
    assert command("causes", "series.csv", "-o", ".").status == 0
    assert command("causes", "series.csv", "-o", ".", "--fdr", "1").status == 0
    assert len(pl.read_csv("edges.csv")) == 12 * 11
    Path("edges.csv").write_text("mine")
    done = command("causes", "series.csv", "-o", ".")
    assert (done.status, Path("edges.csv").read_text()) == (2, "mine")


def test_a_failure_leaves_the_earlier_graph_whole(command, table, monkeypatch):
    command("causes", "series.csv", "-o", "graph")
    before = {file: file.read_bytes() for file in Path("graph").iterdir()}
    monkeypatch.setattr("underway.run.causes.write_graph", lambda *_: Path("graph").read_text())
    assert command("causes", "series.csv", "-o", "graph", "--fdr", "1").status == 1
    assert {file: file.read_bytes() for file in Path("graph").iterdir()} == before


@pytest.mark.parametrize(
    ("change", "options", "words"),
    [
        (lambda t: t.filter(pl.int_range(pl.len()) != 50), [], "52"),
        (lambda t: t.head(40), [], "series.csv: 37 periods"),
        (lambda t: t.select("date", "articles", "v2"), [], "two usable variables"),
        (lambda t: t.select("date", "articles"), [], "two usable variables"),
        (lambda t: t, ["--max-lag", "0"], "--max-lag"),
        (lambda t: t, ["--fdr", "5"], "--fdr"),
        (lambda t: t, ["--results", "nowhere"], "no such folder"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(command, table, change, options, words):
    change(table).write_csv("series.csv")
    done = command("causes", "series.csv", "-o", "graph", *options)
    assert (done.status, Path("graph").exists()) == (2, False)
    assert words in done.err
