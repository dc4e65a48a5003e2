"""Write graph.graphml, for Gephi, igraph and NetworkX."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from underway.analyse.causes.graph import Graph
from underway.read.web.xml import NOT_XML


def write_graphml(graph: Graph, path: Path) -> None:
    """Every variable is a node, with or without edges. The tables' other columns are attributes."""
    import networkx as nx  # slow to load, and needed only to save

    ids = _ids(graph.variables["variable"].to_list())
    network: nx.DiGraph[str] = nx.DiGraph()
    network.graph.update(_attributes({**graph.settings, "notes": " ".join(graph.notes) or None}))
    for row in graph.variables.iter_rows(named=True):
        network.add_node(ids[row.pop("variable")], **_attributes(row))
    for row in graph.edges.iter_rows(named=True):
        network.add_edge(ids[row.pop("cause")], ids[row.pop("effect")], **_attributes(row))
    with path.open("wb") as file:
        nx.write_graphml(network, file, named_key_ids=True)


def _ids(names: Sequence[str]) -> dict[str, str]:
    """Each name itself where XML can hold it. Two names never share an id."""
    ids, taken = {}, set(names)
    for name in names:
        spelled = _spelled(name)
        while spelled != name and spelled in taken:
            spelled += "_"
        taken.add(spelled)
        ids[name] = spelled
    return ids


def _attributes(cells: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: _spelled(value) if isinstance(value, str) else value
        for name, value in cells.items()
        if value is not None
    }


def _spelled(text: str) -> str:
    r"""XML has no way to write most control characters, so they become \x01 and the like."""
    return NOT_XML.sub(lambda match: match[0].encode("unicode_escape").decode(), text)
