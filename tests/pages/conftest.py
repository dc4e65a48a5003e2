from datetime import date, timedelta

import polars as pl
import pytest

from underway.analyse.causes.graph import Graph
from underway.pages.report import write_report
from underway.tables.schemas import SCHEMAS


@pytest.fixture
def write(tmp_path):
    """Write a report from lists of rows, and give its path."""

    def write(rows, name="report.html", **run):
        tables = {table: pl.LazyFrame(rows.get(table, []), SCHEMAS[table]) for table in SCHEMAS}
        write_report(tables, {"settings": {}} | run, tmp_path / name)
        return tmp_path / name

    return write


@pytest.fixture
def visit(browser):
    """Open a page. Any console message, error, request or pop-up fails the test."""
    # West of Greenwich, a date that is wrongly read in local time falls on the day before.
    context = browser.new_context(offline=True, timezone_id="America/Los_Angeles")
    context.set_default_timeout(20_000)
    problems = []

    def visit(path):
        def check(request):
            if request.url != path.as_uri() and not request.url.startswith(("data:", "blob:")):
                problems.append(request.url)

        page = context.new_page()
        page.on("request", check)
        for event in ("console", "pageerror", "dialog", "popup"):
            page.on(event, lambda what: problems.append(str(what)))
        page.goto(path.as_uri())
        page.wait_for_selector('#report[aria-busy="false"]')
        return page

    visit.problems = problems
    yield visit
    context.close()
    assert problems == []


@pytest.fixture
def graph_of():
    """A graph of six weeks, from rows of cause, effect, lag, sign and strength."""

    def graph_of(*edges, notes=("The tests allow for a trend.",)):
        names = [*dict.fromkeys(name for edge in edges for name in edge[:2]), "rain", "talks"]
        variables = [(name, True, "differenced") for name in names]
        variables.append(("coup", False, "it is constant"))
        weeks = {"date": [date(2024, 1, 1) + timedelta(weeks=n) for n in range(6)]}
        values = {name: [n, 2.0, None, 4.0, None, None] for n, name in enumerate(names)}
        schema = {"cause": str, "effect": str, "lag": int, "sign": int, "strength": float}
        return Graph(
            edges=pl.DataFrame(edges, schema, orient="row").with_columns(p=1e-9, q=0.0123),
            variables=pl.DataFrame(variables, ["variable", "tested", "treatment"], orient="row"),
            series=pl.DataFrame(weeks | values, strict=False),
            settings={"max_lag": 3, "fdr": 0.07, "period": "week"},
            notes=notes,
        )

    return graph_of
