"""Each task from end to end: label, undo, kill the server, find it all there, and export."""

import pytest

FAMILY = "👨\u200d👩\u200d👧"
HALL = "🏛\ufe0f"
# JavaScript counts six more before "marched" than Python does.
EMOJI = f"🪧 Angry {FAMILY} nurses 🇰🇪 marched to the county {HALL} hall in Orlen and chanted."
STRIKE = [
    "Dockers 🪧 went on strike in Tesk on Monday.",
    "The weather was mild.",
    "The strike closed the port.",
    "Farmers blocked a road in Orlen on Friday.",
]
ARTICLES = [
    {"id": "emoji", "text": EMOJI},
    {"id": "port", "text": " ".join(STRIKE)},
    {"id": "bank", "text": "The bank said that its profits are falling."},
]


@pytest.fixture(scope="module")
def server(serve):
    return serve(ARTICLES, "--test-share", "0")


def survives_a_crash(server, tab):
    """Give what the page shows for the last item saved, once all but the disk is forgotten."""
    server.kill()
    server.start()
    tab.page.evaluate("sessionStorage.clear(), localStorage.clear()")
    tab.page.reload()
    tab.page.get_by_label("Your name").fill("Ana")
    tab.page.keyboard.press("Enter")
    tab.rest()
    assert tab["#mine"].inner_text() == "2"
    tab.press(",")
    assert tab["#origin"].inner_text() == "Your saved answer"
    return tab.answer


@pytest.mark.parametrize(("task", "field"), [("sentence", "sentence"), ("document", "text")])
def test_yes_or_no(server, sit_down, exported, task, field):
    tab = sit_down(server, "Ana", task, "nurses")
    assert (tab.text, tab.answer) == (EMOJI, ["Yes"])
    tab.press("Enter")
    tab.search("profits")
    assert tab.answer == ["No"]
    tab.press("y", "u")
    assert (tab.answer, tab["#mine"].inner_text()) == (["No"], "1")
    tab.click("No")

    assert survives_a_crash(server, tab) == ["No"]
    labels = {row[field]: row["label"] for row in exported(server, task)}
    assert labels == {EMOJI: 1, ARTICLES[2]["text"]: 0}


def test_ongoing(server, sit_down, exported):
    tab = sit_down(server, "Ana", "ongoing", "profits")
    assert ["said", "trigger"] in tab.answer
    tab.press("e", "Enter")
    tab.search("nurses")
    tab.press("e")
    for word in ("marched", "Orlen", "hall", "hall"):
        tab.word(word).click()
    tab.press("Home", "ArrowRight", "Space")
    tab.press("Enter", "u")
    assert tab["#mine"].inner_text() == "1"
    assert [word for word, _ in tab.answer] == ["nurses", "marched", "Orlen"]
    tab.press("End", "k", "Space", "End", "ArrowLeft", "Space", "Enter")

    words = ["nurses", "marched", "chanted"]
    assert survives_a_crash(server, tab) == [[word, "trigger"] for word in words]
    found = {
        row["sentence"]: [(trigger["start"], trigger["end"]) for trigger in row["triggers"]]
        for row in exported(server, "ongoing")
    }
    offsets = [(EMOJI.index(word), EMOJI.index(word) + len(word)) for word in words]
    assert found == {EMOJI: offsets, ARTICLES[2]["text"]: []}


def test_spans(server, sit_down, exported):
    tab = sit_down(server, "Ana", "spans", "farmers")
    assert ["Farmers", "participant"] in tab.answer
    tab.press("e", "ArrowRight", "t", "Enter")
    tab.search("nurses")
    tab.press("e", "Shift+ArrowRight", "p", "ArrowRight", "t")
    tab.drag("hall", "to")
    tab.click("target")
    tab.word("Orlen").click()
    tab.press("l", "Enter", "u")
    assert tab["#mine"].inner_text() == "1"
    tab.word("county").click()
    tab.press("f", "Enter")

    assert survives_a_crash(server, tab) == [
        [f"Angry {FAMILY} nurses", "participant"],
        ["marched", "trigger"],
        [f"to the county {HALL} hall", "fname"],
        ["Orlen", "place"],
    ]
    road, march = sorted(exported(server, "spans"), key=len)
    assert [pair for pair in road if pair[1] != "O"] == [("blocked", "B-trigger")]
    assert march[:-3] == [
        ("🪧", "O"),
        ("Angry", "B-participant"),
        (FAMILY, "I-participant"),
        ("nurses", "I-participant"),
        ("🇰🇪", "O"),
        ("marched", "B-trigger"),
        ("to", "B-fname"),
        ("the", "I-fname"),
        ("county", "I-fname"),
        (HALL, "I-fname"),
        ("hall", "I-fname"),
        ("in", "O"),
        ("Orlen", "B-place"),
    ]


def test_coreference(server, sit_down, exported):
    tab = sit_down(server, "Ana", "coreference", "nurses")
    assert tab.answer == ["1"]
    tab.press("Enter")
    tab.search("dockers")
    assert tab[".sentences p"].all_inner_texts() == STRIKE
    tab.press("e", "2", "0", "2", "2", "Enter", "u")
    assert (tab.answer, tab["#mine"].inner_text()) == (["1", "–", "1", "1"], "1")
    tab[".sentences li"].last.get_by_label("New event").click()
    tab.press("Enter")

    assert survives_a_crash(server, tab) == ["1", "–", "1", "2"]
    row = max(exported(server, "coreference"), key=lambda row: len(row["sentences"]))
    sentences = dict(zip(row["sentence_no"], row["sentences"], strict=True))
    events = [[sentences[number] for number in event] for event in row["event_clusters"]]
    assert events == [[STRIKE[0], STRIKE[2]], [STRIKE[3]]]
