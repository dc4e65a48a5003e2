"""Write graph.html: choose what the page needs from a graph. docs/causes.md describes it."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from underway.analyse.causes.graph import Graph
from underway.pages.arrows import route
from underway.pages.bundle import json_columns, write_page
from underway.pages.placing import BOX, place

MOST_ARROWS = 300  # the strongest are drawn. The table has every edge
_SCRIPTS = [
    "data.js",
    "dom.js",
    "calendar.js",
    "charts.js",
    "table.js",
    "drawer.js",
    "edge-table.js",
    "edge.js",
    "diagram.js",
    "graph.js",
]


def write_graph(graph: Graph, examples: pl.DataFrame | None, path: Path) -> None:
    """`examples` has variable, date, source and sentence. The same input gives the same bytes."""
    data = _data(graph, examples)
    write_page(path, page="graph", title="What leads what", scripts=_SCRIPTS, data=data)


def _data(graph: Graph, examples: pl.DataFrame | None) -> Iterator[tuple[str, bytes]]:
    edges = graph.edges.sort("strength", "cause", "effect", descending=[True, False, False])
    linked = _names(edges)
    about = {
        "settings": dict(graph.settings),
        "notes": graph.notes,
        "linked": linked,
        "hasExamples": examples is not None,
    }
    yield "data-about", json.dumps(about).encode()
    yield "data-edges", json_columns(edges)
    yield "data-variables", json_columns(graph.variables)
    yield "data-dates", json_columns(graph.series.select("date"))
    yield "data-drawing", json.dumps(_drawing(edges.head(MOST_ARROWS))).encode()
    for number, name in enumerate(linked):
        yield f"data-series-{number}", json_columns(pl.DataFrame({"value": graph.series[name]}))
        if examples is not None:
            own = examples.filter(pl.col("variable") == name).select("date", "source", "sentence")
            yield f"data-examples-{number}", json_columns(own)


def _names(edges: pl.DataFrame) -> list[str]:
    return sorted({*edges["cause"], *edges["effect"]})


def _drawing(edges: pl.DataFrame) -> dict[str, Any] | None:
    """Where the boxes and arrows go. The arrows are in the order of the edges."""
    if edges.is_empty():
        return None
    names = _names(edges)
    links = [(names.index(a), names.index(b)) for a, b in edges.select("cause", "effect").rows()]
    centres = place(len(names), links)
    return {
        "size": _xy(BOX),
        "boxes": [{"name": name, "centre": _xy(centres[n])} for n, name in enumerate(names)],
        "arrows": [
            {"curve": [_xy(point) for point in arrow.curve], "label": _xy(arrow.label)}
            for arrow in route(centres, links)
        ],
    }


def _xy(point: complex) -> tuple[int, int]:
    return round(point.real), round(point.imag)
