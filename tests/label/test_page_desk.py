"""What holds for every task: keys, failures, reloads, tabs and the search.

The tests share a store, in which each has the sentences of its own town.
"""

import pytest

from underway.findings import ROLES

MARKUP = '<img src="/x" onerror="alert(1)"> <b>Bold</b> &amp; <script>alert(2)</script>'
TOWNS = "Arvo Belm Corra Dunmer Elst Farn Gorse Halm Ister".split()
WORKERS = "Nurses Dockers Miners Teachers Drivers Bakers".split()
ARTICLES = [
    *(
        {"id": f"{town} {who}", "text": f"{who} marched in {town} on Monday for higher pay."}
        for town in TOWNS
        for who in WORKERS
    ),
    {
        "id": "markup",
        "date": "2024-03-04",
        "source": "<i>Gazette</i>",
        "title": "<h1>Headline</h1>",
        "text": f"It was <u>cold</u> that day.\n\nWeavers wrote {MARKUP} here.\n\nThen <hr> rain.",
    },
]
# Presses a key in the instant that the next item appears.
DOUBLE = """key => new MutationObserver((_, observer) => {
  observer.disconnect();
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
}).observe(document.getElementById("card"), { attributeFilter: ["data-item"] })"""


@pytest.fixture(scope="module")
def server(serve):
    return serve(ARTICLES, "--test-share", "0")


def hold_back(tab, call):
    """Keep the page's next such call waiting, until what this returns is called."""
    held = []
    tab.page.route(f"**/api/{call}", lambda route: held.append(route), times=1)

    def release():
        while not held:
            tab.page.wait_for_timeout(10)
        held[0].continue_()

    return release


def test_an_article_is_shown_as_text_with_its_details(server, sit_down):
    tab = sit_down(server, "<b>Ana</b>", "sentence", "weavers")
    assert tab["#about"].inner_text().split("\n") == [
        "Monday, 4 March 2024 · <i>Gazette</i>",
        "<h1>Headline</h1>",
    ]
    assert tab["#before"].inner_text().endswith("It was <u>cold</u> that day.")
    assert tab["#after"].inner_text() == "Then <hr> rain."
    for _ in range(5):
        assert MARKUP in tab.text
        assert tab["#page :is(img, b, i, u, hr, script), #card h1"].count() == 0
        tab.press("q")


def test_a_held_or_doubled_key_labels_one_item(server, sit_down):
    tab = sit_down(server, "Bo", "sentence", "Arvo")
    for _ in range(3):
        tab.page.keyboard.down("y")
        tab.rest()
    tab.page.keyboard.up("y")
    assert tab["#mine"].inner_text() == "1"

    release = hold_back(tab, "save")
    item = tab.item
    tab.page.keyboard.type("nn")
    assert tab.item == item  # it waits for the disk
    release()
    tab.rest()
    assert tab["#mine"].inner_text() == "2"

    tab.page.evaluate(DOUBLE, "Enter")
    tab.press("Enter")
    assert tab["#mine"].inner_text() == "3"
    assert tab["#notice"].inner_text() == "Too quick: this item had only just appeared."


def test_keys_typed_during_a_save_are_kept(server, sit_down):
    tab = sit_down(server, "Cy", "sentence", "Belm")
    item = tab.item
    release = hold_back(tab, "save")
    tab.page.keyboard.type("yun")
    release()
    tab.rest().press(",")
    assert (tab.item, tab.answer, tab["#mine"].inner_text()) == (item, ["No"], "1")


def test_the_next_item_is_there_already(server, sit_down):
    tab = sit_down(server, "Di", "sentence", "Corra")
    tab.press("y")
    tab.page.route("**/api/next", lambda route: route.abort())
    item = tab.item
    tab.press("y")
    assert tab.item not in (item, None)


def test_skipping_going_back_and_undoing_after_a_reload(server, sit_down):
    tab = sit_down(server, "Ed", "sentence", "Dunmer")
    first = tab.item
    tab.press("n")
    second = tab.item
    tab.press("s")
    third = tab.item
    tab.reload()
    assert tab.item == third
    tab.press(",")
    assert (tab.item, tab["#origin"].inner_text()) == (second, "You skipped this")
    tab.press(",", "y")
    assert tab.item == second
    tab.press("u")
    assert (tab.item, tab.answer) == (first, ["No"])
    tab.press(".", ".")
    assert tab.item == third
    tab.press("Control+z")
    assert (tab.item, tab["#skipped"].inner_text()) == (second, "0")


def test_a_failed_save_keeps_the_edit_through_a_restart(server, sit_down):
    tab = sit_down(server, "Flo", "spans", "Elst")
    item = tab.item
    tab.press("e", "o", "End", "c", "u")
    tab.reload()
    assert (tab.item, tab["#origin"].inner_text()) == (item, "Edited, not saved yet")
    edit = [[tab.text.split()[0], "organizer"]]
    assert tab.answer == edit

    server.kill()
    tab.press("Enter")
    assert tab["[role=alert]"].inner_text().startswith("Not saved. Your answer is kept")
    assert (tab.item, tab.answer) == (item, edit)
    server.start()
    tab.click("Try again")
    assert tab.item != item
    assert tab["#failure"].is_hidden()
    tab.press(",")
    assert (tab.answer, tab["#origin"].inner_text()) == (edit, "Your saved answer")


def test_a_save_whose_reply_is_lost_counts_once(server, sit_down):
    def lose_reply(route):
        route.fetch()
        route.fulfill(status=500, json={"error": "The disk is full."})

    tab = sit_down(server, "Gus", "sentence", "Farn")
    item = tab.item
    tab.page.route("**/api/save", lose_reply, times=1)
    tab.press("n")
    assert tab["[role=alert]"].inner_text().endswith("The disk is full.")
    tab.press("Enter", "u")
    assert (tab.item, tab["#mine"].inner_text()) == (item, "0")


def test_a_new_tab_takes_up_a_save_that_failed(server, sit_down):
    tab = sit_down(server, "Hal", "sentence", "Gorse")
    tab.press("y", "y")
    item = tab.item
    tab.page.route("**/api/save", lambda route: route.abort())
    tab.press("n")
    tab.page.close()
    tab = sit_down(server, "Hal", "sentence")
    assert (tab.item, tab.answer) == (item, ["No"])


def test_two_tabs_share_the_items_to_the_end(server, sit_down):
    tabs = [sit_down(server, "Ivy", "sentence", "Halm") for _ in range(2)]
    labelled = []
    for tab in tabs * len(WORKERS):
        tab.page.wait_for_selector(f'#mine:text-is("{len(labelled)}")')
        if tab.rest().item:
            labelled.append(tab.text.split()[0])
            tab.press("y")
    assert sorted(labelled) == sorted(WORKERS)
    assert tabs[0]["#ending h2"].inner_text() == "That is all for this search"


def test_searching(server, sit_down):
    tab = sit_down(server, "Jo", "sentence")
    tab["#query"].fill("Ister AND (miners OR bakers)")
    tab.page.wait_for_selector('#matches:text-is("2 matches. Press Enter to apply.")')
    tab["#order"].select_option(label="Least certain first")
    tab.page.wait_for_selector('#matches:text-is("2 matches")')
    tab.reload()
    assert tab["#order"].input_value() == "uncertain"
    assert tab.text.split(" on ")[0] in ("Miners marched in Ister", "Bakers marched in Ister")

    item = tab.item
    tab["#query"].fill("Ister AND (")
    tab.page.keyboard.press("Enter")
    tab.page.wait_for_selector('#query[aria-invalid="true"]')
    assert tab.item == item
    tab.press("Escape")
    tab.search("unicorns")
    assert tab["#ending h2"].inner_text() == "Nothing matches this search"


def test_the_rules_and_keys_are_one_key_away(server, sit_down):
    tab = sit_down(server, "Kit", "spans", "Ister")
    roles = tab["#tools mark"].evaluate_all("marks => marks.map(mark => mark.dataset.role)")
    assert sorted(roles) == sorted(ROLES)
    tab.press("?", "s")
    assert "your own codebook" in tab["#help"].inner_text()
    keys = tab["#keys kbd"].all_inner_texts()
    assert len(set(keys)) == len(keys) > 25
    tab.press("?")
    assert tab["#help"].is_hidden()
    assert tab["#skipped"].inner_text() == "0"
