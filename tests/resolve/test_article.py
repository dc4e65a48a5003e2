import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st
from marked import extract

import underway

WORDS = """[marched] [strike] [bombing] [Leeds|place] [York|place] [Zzyx|place] [Georgia|country]
    [nurses|participant] [500|size] [Monday|etime] [the|place] [-|etime] in and after , . : - " (AP)
    LONDON Texas İzmir ſix 999999999 crore ٣ killed injured arrested were a day days ago since for
    fifth toll to across here nationwide capital the against said March 30 2024 last year""".split()
texts = st.lists(st.sampled_from([*WORDS, "\n\n"]), min_size=1, max_size=25).map(" ".join)
articles = st.fixed_dictionaries({"text": texts.map("A {}".format), "date": st.none() | st.dates()})


@settings(max_examples=150)
@given(st.lists(articles, min_size=1, max_size=4))
def test_any_text_gives_consistent_tables(articles):
    results = extract(*articles)
    events = results.events
    assert set(results.mentions["event_id"]) == set(events["event_id"])
    assert events["event_id"].is_unique().all()
    assert results.mentions["mention_id"].is_unique().all()
    for low, high in (("date", "end_date"), ("size_low", "size_high")):
        assert events.filter(pl.col(low) > pl.col(high)).is_empty()
    assert (events["date"].is_null() == (events["date_basis"] == "unknown")).all()


def test_the_model_and_the_rules_fill_a_row_together():
    text = (
        "About 600 dock workers went on strike in Liverpool on Monday to demand higher pay. "
        "Police arrested four of them."
    )
    (event,) = underway.extract({"text": text, "date": "2024-03-05"}).events.to_dicts()
    columns = ("place", "country", "size_text", "arrested", "category")
    assert [event[c] for c in columns] == ["Liverpool", "GBR", "About 600", 4, "industrial action"]
    assert str(event["date"]) == "2024-03-04"
