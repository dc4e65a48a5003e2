import networkx as nx

from underway.pages.graphml import write_graphml


def read_back(graph, tmp_path):
    write_graphml(graph, tmp_path / "graph.graphml")
    return nx.read_graphml(tmp_path / "graph.graphml")


def test_edges_variables_and_settings_are_kept(graph_of, tmp_path):
    network = read_back(graph_of(("a", "b", 2, -1, 0.3), ("b", "a", 1, 1, 0.2)), tmp_path)
    assert network["a"]["b"] == {"lag": 2, "sign": -1, "strength": 0.3, "p": 1e-9, "q": 0.0123}
    assert network["b"]["a"]["lag"] == 1
    assert list(network) == ["a", "b", "rain", "talks", "coup"]
    assert network.nodes["coup"] == {"tested": False, "treatment": "it is constant"}
    assert (network.graph["fdr"], network.graph["notes"]) == (0.07, "The tests allow for a trend.")


def test_a_graph_without_edges_is_still_directed(graph_of, tmp_path):
    network = read_back(graph_of(notes=()), tmp_path)
    assert (network.is_directed(), len(network), network.size()) == (True, 3, 0)


def test_any_name_gives_valid_xml_and_its_own_node(graph_of, tmp_path):
    names = ["a\x01", "a\\x01", "a\x00\uffff", '<b> & "c"\n\t✊']
    graph = graph_of(*[(name, "z", 1, 1, 0.5) for name in names], notes=("A bell\x07.",))
    network = read_back(graph, tmp_path)
    assert set(network.predecessors("z")) == {"a\\x01_", "a\\x01", "a\\x00\\uffff", names[3]}
    assert network.graph["notes"] == "A bell\\x07."
