"""Test items, their score, and two people settling their differences."""

import pytest

TOWNS = [
    start + end for start in "Ar Bel Cor Dun El Far".split() for end in "vo ton by mer".split()
]
ARTICLES = [{"id": town, "text": f"Nurses marched in {town} on Monday."} for town in TOWNS]


@pytest.fixture(scope="module")
def server(serve):
    return serve(ARTICLES, "--test-share", "0.5")


def find_a_test_item(tab):
    while tab["#test"].is_hidden():
        assert tab.item
        assert tab["#origin"].inner_text() == "The model's suggestion"
        tab.press("s")


def differ(server, sit_down, task, *keys):
    """Two people answer one test item, each with their keys. Gives the second's tab."""
    query = ""
    for name, own in zip(("Ana", "Bo"), keys, strict=True):
        tab = sit_down(server, name, task, query)
        find_a_test_item(tab)
        assert tab.answer == []
        query = tab.text.split()[3]
        tab.press(*own)
    tab.press("d")
    assert tab["#answers strong"].all_inner_texts() == ["Ana", "Bo"]
    return tab


def test_a_test_item_has_no_suggestion_and_gives_a_score(server, sit_down, exported):
    tab = sit_down(server, "Ana", "document")
    assert tab["#curve svg"].count() == 0
    find_a_test_item(tab)
    text = tab.text
    assert tab.answer == []
    assert "suggests" not in tab["#card"].inner_text()
    tab.press("Enter")
    assert tab["#notice"].inner_text() == "Choose yes or no."
    tab.press("y")
    tab.page.wait_for_selector("#curve circle")
    assert "on 1 test label." in tab["#curve-note"].inner_text()
    assert [row["text"] for row in exported(server, "document", "--export-test")] == [text]


def test_adopting_an_answer(server, sit_down, exported):
    tab = differ(server, sit_down, "sentence", "y", "n")
    assert tab["#pairs td"].all_inner_texts()[:3] == ["Ana and Bo", "1", "0%"]
    assert tab["#answers .picture"].all_inner_texts() == ["Yes", "No"]
    assert tab.answer == []
    tab.page.wait_for_selector('#unsettled:text-is("1 to settle")')
    tab.click("Adopt Ana")
    tab.click("Settle")
    assert tab["#ending h2"].inner_text() == "No differences to settle"
    tab.press("u", "v", "v", "Enter")
    assert (tab["#unsettled"].inner_text(), tab["#test-labels"].inner_text()) == ("", "1")
    assert [row["label"] for row in exported(server, "sentence", "--export-test")] == [0]


def test_editing_a_consensus(server, sit_down, exported):
    shared = ["ArrowRight", "t", "Enter"]
    tab = differ(server, sit_down, "spans", ["p", *shared], ["o", *shared])
    assert tab.answer == [["marched", "trigger"]]
    tab.drag("on", "Monday")
    tab.press("w", "Enter")
    [sample] = exported(server, "spans", "--export-test")
    assert [tag for _, tag in sample] == ["O", "B-trigger", "O", "O", "B-etime", "I-etime", "O"]
