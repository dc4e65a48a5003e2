import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st
from texts import CALM, MARCH, STRIKE, awkward_text

from underway.detect.article import detect
from underway.models.folder import load_models


def find(text, title="", **settings):
    return detect([(title, text)], load_models(), **settings)[0]


def spans(findings):
    return [span for cluster in findings.clusters for m in cluster for span in m.spans]


def test_a_march_has_its_roles():
    findings = find(f"{CALM} {MARCH}")
    ((mention,),) = findings.clusters
    assert (mention.category, mention.sentence) == ("demonstration", MARCH)
    assert {span.role: span.text for span in spans(findings)} == {
        "size": "Hundreds",
        "participant": "nurses",
        "trigger": "marched",
        "fname": "to the town hall",
        "place": "Leeds",
        "etime": "on Monday",
        "claim": "higher pay",
    }


def test_two_events_in_one_article_stay_apart():
    categories = [mention.category for (mention,) in find(f"{MARCH} {STRIKE}").clusters]
    assert categories == ["demonstration", "industrial action"]


@pytest.mark.parametrize(
    "text",
    [
        "The union said its members will strike next month unless talks succeed.",
        "Shares rallied on Thursday as bank stocks rose.",
        "Warplanes carried out air strikes on army posts on Friday.",
        "Two men robbed a jewellery shop on Tuesday.",
        "The company said the action will cut its costs by 5 mln dlrs a year.",
        "A farmer was shot dead by gunmen during a robbery at his home on Friday.",
    ],
)
def test_look_alikes_are_not_events(text):
    assert find(text).clusters == ()


@pytest.mark.parametrize(
    "text",
    [
        "Rebels killed nine villagers in the east of the country on Sunday.",
        "Teachers are on strike in Chile.",
        "Residents handed a memorandum to the mayor and sang outside his office.",
    ],
)
def test_a_plain_brief_is_an_event(text):
    assert len(find(text).clusters) == 1


def test_a_doubtful_sentence_in_an_unlikely_article_counts_only_by_the_users_threshold(monkeypatch):
    monkeypatch.setattr(load_models()["document"], "score_document", lambda readings: 0.1)
    assert find(MARCH).clusters == ()
    assert len(find(MARCH, threshold=0.7).clusters) == 1


def test_the_article_says_what_the_incident_was(model):
    incident = model.read("Police are investigating the incident.")
    robbery = model.read("Two men robbed a jewellery shop on Tuesday.")
    riot = model.read("Protesters stoned cars and burned tyres in Durban on Tuesday.")
    after_riot, after_robbery = (model.score_sentences([r, incident])[1] for r in (riot, robbery))
    assert after_riot > 5 * after_robbery


@pytest.fixture
def encoded(model, monkeypatch):
    """The sentences that reach the encoder, which starts out remembering none."""
    encode, texts = model.encode, []
    monkeypatch.setattr(model, "_recent", {})
    monkeypatch.setattr(model, "encode", lambda some: texts.extend(some) or encode(some))
    return texts


def test_a_repeated_sentence_is_read_once(encoded):
    articles = [("", f"{CALM} {MARCH}"), (MARCH, STRIKE), ("", CALM)]
    together = detect(articles, load_models())
    assert [find(text, title) for title, text in articles] == together
    assert encoded == [CALM, MARCH, STRIKE]


def test_a_mention_has_its_score_in_context_from_one_reading_of_each_sentence(model, encoded):
    expected = model.score_sentences([model.read(MARCH), model.read(STRIKE)])
    encoded.clear()
    scores = [mention.score for (mention,) in find(f"{MARCH} {STRIKE}").clusters]
    assert scores == pytest.approx(expected, abs=1e-4)
    assert encoded == [MARCH, STRIKE]


def test_only_protests_reads_just_the_articles_that_may_have_one_and_those_whole(encoded):
    articles = [("", f"It was a mild day. {MARCH} The march ended at noon."), ("Results", CALM)]
    skimmed = detect(articles, load_models(), only="protests")
    assert sorted(encoded) == sorted(sentence.text for sentence in skimmed[0].sentences)
    full = detect(articles, load_models())
    assert [found.clusters for found in skimmed] == [found.clusters for found in full]
    assert skimmed[0].protest_score == full[0].protest_score
    assert skimmed[1].protest_score == pytest.approx(full[1].protest_score, abs=0.02)


def test_a_users_threshold_bypasses_the_first_pass(encoded):
    find(CALM, only="protests", threshold=0.3)
    assert encoded == [CALM]


def test_history_is_not_ongoing():
    now = find("The bank said on Monday that it is cutting jobs.")
    assert [trigger.lemma for trigger in now.ongoing] == ["say", "cut"]
    assert find("In 1931 the bank cut hundreds of jobs.").ongoing == ()


def test_an_event_at_the_end_of_ten_thousand_words_is_found():
    findings = find(f"{CALM} " * 1000 + MARCH)
    assert [m.sentence for cluster in findings.clusters for m in cluster] == [MARCH]
    assert findings.protest_score == find(f"{CALM} " * 30 + MARCH).protest_score > 0.6


@pytest.mark.parametrize("words", range(2000, 2040, 3))
def test_an_event_at_the_end_of_a_run_with_no_stop_is_found(words):
    filler = " ".join((CALM[:-1].lower().split() * 300)[:words])
    triggers = [s.text for s in spans(find(f"{filler} {MARCH[:-1]}")) if s.role == "trigger"]
    assert triggers == ["marched"]


@given(awkward_text, awkward_text)
def test_offsets_are_exact_on_any_text(title, text):
    fields = {"title": title, "text": text}
    findings = find(text, title, threshold=0.01)
    for trigger in findings.ongoing:
        assert fields[trigger.field][trigger.start : trigger.end] == trigger.text
    for mention in (mention for cluster in findings.clusters for mention in cluster):
        assert fields[mention.field][mention.start : mention.end] == mention.sentence
        for span in mention.spans:
            assert mention.start <= span.start < span.end <= mention.end
            assert fields[mention.field][span.start : span.end] == span.text == span.text.strip()


GAPS = [
    " ",
    "  ",
    "\r\n",
    "\t",
    "\xa0",
    " 🔥 ",
    "❤️ ",
    " ✊🏽",
    " \u200b",
    "\u200d ",
    " \ufeff",
    "👩‍👩‍👧",
]


@given(st.lists(st.sampled_from(GAPS), min_size=16, max_size=16))
def test_noise_between_words_moves_no_span_off_its_words(gaps):
    noisy = "".join(gap + word for gap, word in zip(gaps, MARCH.split(), strict=True))
    for found, clean in zip(spans(find(noisy)), spans(find(MARCH)), strict=True):
        words = clean.text.split()
        assert found.role == clean.role
        assert noisy[found.start : found.end].startswith(words[0])
        assert noisy[found.start : found.end].endswith(words[-1])


def test_a_closing_combining_accent_is_part_of_its_word():
    found = spans(find(MARCH.replace("Leeds", "Bogota\u0301")))
    assert [span.text for span in found if span.role == "place"] == ["Bogota\u0301"]


def wrap(text):
    paragraphs = (textwrap.fill(paragraph, 38) for paragraph in text.split("\n\n"))
    return "\n\n".join(paragraphs).replace("\n", "\r\n")


def gist(findings):
    def plain(text):
        return "".join(text.lower().split())

    events = [
        (mention.category, mention.score, [(s.role, plain(s.text)) for s in mention.spans])
        for cluster in findings.clusters
        for mention in cluster
    ]
    return len(findings.clusters), events, [(t.lemma, t.score) for t in findings.ongoing]


@pytest.mark.parametrize("change", [str.upper, str.lower, wrap])
def test_case_and_wrapping_give_the_same_events(results, change):
    for title, text in results.articles.select("title", "text").rows():
        assert gist(find(change(text), change(title))) == gist(find(text, title))


def test_only_leaves_out_the_other_kind():
    both = find(MARCH)
    protests, ongoing = find(MARCH, only="protests"), find(MARCH, only="ongoing")
    assert both.clusters
    assert both.ongoing
    assert (protests.clusters, protests.ongoing) == (both.clusters, ())
    assert (ongoing.clusters, ongoing.ongoing, ongoing.protest_score) == ((), both.ongoing, None)
