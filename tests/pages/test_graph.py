import re
from dataclasses import replace
from datetime import date

import polars as pl
import pytest
from playwright.sync_api import expect

from underway.pages import graph as graph_page

EDGES = [
    ("strike", "layoffs", 1, 1, 0.2),
    ("debt crisis", "strike", 3, 1, 0.5),
    ("strike", "debt crisis", 2, -1, 0.3),
]


def examples_of(*rows):
    return pl.DataFrame(rows, ["variable", "date", "source", "sentence"], orient="row")


@pytest.fixture
def save(tmp_path):
    def save(graph, examples=None, name="graph.html"):
        graph_page.write_graph(graph, examples, tmp_path / name)
        return tmp_path / name

    return save


def test_arrows_show_sign_lag_and_strength(visit, save, graph_of):
    page = visit(save(graph_of(*EDGES)))
    expect(page.locator("#diagram .box")).to_have_text(["debt crisis", "layoffs", "strike"])
    expect(page.locator("#diagram .lag text")).to_have_text(["1", "2", "3"])
    weak, negative, strong = page.locator("#diagram .line").evaluate_all(
        """lines => lines.map(line => getComputedStyle(line))
            .map(s => [parseFloat(s.strokeWidth), s.stroke, s.strokeDasharray])"""
    )
    assert weak[0] < negative[0] < strong[0]
    assert weak[1] == strong[1] != negative[1]
    assert weak[2] == strong[2] == "none" != negative[2]
    expect(page.locator("#table tbody tr").nth(1).locator("td")).to_have_text(
        ["strike", "debt crisis", "− opposite way", "2 weeks", "0.30", "< 0.0001", "0.012"]
    )


def test_the_page_says_what_was_tested_and_how(visit, save, graph_of):
    page = visit(save(graph_of(*EDGES)))
    expect(page.locator("#scope")).to_have_text(
        "3 edges among 5 variables, over 6 weeks: 1 Jan – 5 Feb 2024."
    )
    expect(page.locator("#caution")).to_contain_text("prediction, not proof")
    expect(page.locator("#notes li")).to_contain_text(["rate of 7%.", "allow for a trend."])
    expect(page.locator("#unlinked")).to_have_text("Tested, with no edge: rain; talks.")
    rows = page.locator("#treatments tbody tr")
    expect(rows.first.locator("td")).to_have_text(["strike", "2 out, 1 in", "differenced"])
    expect(rows.last.locator("td")).to_have_text(["coup", "Not tested", "it is constant"])


def test_an_edge_shows_both_series_and_their_sentences(visit, save, graph_of):
    examples = examples_of(
        ("strike", date(2024, 1, 2), "Post", "Dockers struck."),
        ("strike", None, None, "The strike goes on."),
        ("debt crisis", date(2024, 1, 9), "Post", "Of another edge."),
    )
    page = visit(save(graph_of(*EDGES), examples))
    page.locator("#diagram .lag").first.click()
    expect(page.locator("#detail h2")).to_have_text("strike → layoffs")
    expect(page.locator("#detail")).to_contain_text("tends to be higher 1 week later")
    expect(page.locator("blockquote")).to_have_text(["Dockers struck.", "The strike goes on."])
    expect(page.locator("article .note")).to_have_text(["Post · 2 Jan 2024", "undated"])
    expect(page.locator("#detail")).to_contain_text("no sentences for this variable")
    expect(page.locator("#no-examples")).to_have_count(0)
    expect(page.locator("#pair .annotation")).to_have_text(["strike", "layoffs"])
    cause, effect = page.evaluate("document.getElementById('pair').data")
    assert (cause["y"], effect["y"][0]) == ([0, 2, None, 4, None, None], 1)
    assert (cause["connectgaps"], cause["marker"]["size"][:4:3]) == (False, [0, 4])


def test_a_zoomed_chart_goes_back_to_all_dates(visit, save, graph_of):
    page = visit(save(graph_of(*EDGES)))
    page.locator("td.effect").first.click()
    area, span = page.locator("#pair .nsewdrag").first, "pair.layout.xaxis.range.join()"
    start, end = {"x": 100, "y": 60}, {"x": 300, "y": 60}
    area.drag_to(area, source_position=start, target_position=end, force=True)
    assert page.evaluate(span) != "2024-01-01,2024-02-05"
    page.get_by_role("button", name="Show all dates").click()
    assert page.evaluate(span) == "2024-01-01,2024-02-05"


def test_the_keyboard_alone_steps_through_edges(visit, save, graph_of):
    page = visit(save(graph_of(*EDGES)))
    button = page.get_by_role("button", name="debt crisis → strike")
    button.press("Enter")
    expect(page.locator("#no-examples")).to_contain_text("underway causes with --results DIR")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#pair .annotation")).to_have_text(["strike", "debt crisis"])
    expect(page.locator("#detail")).to_contain_text("tends to be lower 2 weeks later")
    page.keyboard.press("Escape")
    expect(button).to_be_focused()
    page.locator("th.lag button").press("Enter")
    expect(page.locator("td.lag")).to_have_text(["1 week", "2 weeks", "3 weeks"])


def test_a_variable_narrows_the_drawing_and_the_table(visit, save, graph_of):
    page = visit(save(graph_of(*EDGES)))
    page.locator(".box", has_text="layoffs").click()
    expect(page.locator("td.effect")).to_have_text(["layoffs"])
    expect(page.locator(".box.faded")).to_have_text(["debt crisis"])
    expect(page.locator(".arrow.faded")).to_have_count(2)
    page.select_option("#variable", "All variables")
    expect(page.locator("td.effect")).to_have_count(3)
    expect(page.locator(".faded")).to_have_count(0)


def test_no_edges_is_a_result(visit, save, graph_of):
    page = visit(save(graph_of()))
    sections = page.locator("section:visible").evaluate_all("all => all.map(s => s.id)")
    assert sections == ["nothing", "method", "variables"]
    expect(page.locator("#nothing")).to_contain_text("or take longer than 3 weeks.")
    assert not re.search("undefined|null|NaN|Infinity", page.inner_text("main"))


def test_markup_in_any_text_stays_text_and_fits_a_phone(visit, save, graph_of):
    text, label = "</script><img src=x onerror=alert(1)> &lt; %{y} $style" * 3, '<a href="x">a</a>'
    edges = [(text, label, 1, 1, 0.5), ("__proto__", "^.*$", 1, 1, 0.1)]
    examples = examples_of((text, date(2024, 1, 2), text, text))
    page = visit(save(graph_of(*edges, notes=(text,)), examples))
    page.set_viewport_size({"width": 360, "height": 700})
    expect(page.locator(".box")).to_have_text([text, label, "^.*$", "__proto__"])
    page.locator("td.cause button").first.click()
    expect(page.locator("blockquote")).to_have_text(text)
    expect(page.locator("#pair .annotation").last).to_have_text(label)
    expect(page.locator(":is(main, dialog) :is(img, script, a)")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_crowded_graph_draws_its_strongest_edges(visit, save, graph_of, monkeypatch):
    monkeypatch.setattr(graph_page, "MOST_ARROWS", 2)
    page = visit(save(graph_of(*EDGES)))
    expect(page.locator(".box")).to_have_text(["debt crisis", "strike"])
    expect(page.locator("#graph-note")).to_contain_text("Only the 2 strongest edges are drawn")
    expect(page.locator("td.effect")).to_have_count(3)


def test_the_same_edges_give_the_same_bytes_in_any_order(save, graph_of):
    graph = graph_of(*EDGES)
    other = replace(graph, edges=graph.edges.reverse())
    assert save(graph, name="a.html").read_bytes() == save(other, name="b.html").read_bytes()
