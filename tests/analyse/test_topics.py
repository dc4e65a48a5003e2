import polars as pl

from underway.analyse.topics import leading_topics


def leading(lemmas_by_article, top=10, reprints=()):
    ongoing = pl.LazyFrame(
        [(name, lemma) for name, lemmas in lemmas_by_article.items() for lemma in lemmas.split()],
        ["article_id", "lemma"],
        orient="row",
    )
    articles = pl.LazyFrame(
        [(name, None, "a" if name in reprints else None) for name in lemmas_by_article],
        {"article_id": pl.String, "date": pl.Date, "duplicate_of": pl.String},
        orient="row",
    )
    return leading_topics(ongoing, articles, top).rows()


def test_a_lemma_counts_once_an_article_and_ties_go_by_the_alphabet():
    news = {"a": "flood flood flood strike", "b": "strike vote", "c": "drought"}
    assert leading(news, top=3) == [("strike", 2), ("drought", 1), ("flood", 1)]


def test_reprints_are_left_out():
    assert leading({"a": "flood", "b": "flood strike"}, reprints=["b"]) == [("flood", 1)]


def test_reporting_and_light_verbs_take_no_place():
    assert leading({"a": "say take strike", "b": "say take"}, top=1) == [("strike", 1)]
