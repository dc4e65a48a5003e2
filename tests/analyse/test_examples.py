from series_samples import article, day, event, made

from underway.analyse.examples import example_sentences
from underway.run.series import open_results, series


def examples(news, *variables):
    return example_sentences(open_results(news)[0], variables)


def test_a_few_sentences_are_spread_over_time():
    news = [
        article(n, f"Calm. Day {n} saw oil prices *rise*. End.", source="Post")
        for n in range(1, 10)
    ]
    news += [
        article(20, "Food prices *rose*."),
        article(21, "Oil prices *rose*.", duplicate_of="a0"),
    ]
    assert examples(made(news), "oil prices rise").rows() == [
        ("oil prices rise", day(n), "Post", f"Day {n} saw oil prices rise.")
        for n in (1, 3, 5, 7, 9)
    ]


def test_each_kind_is_known_by_its_name():
    news = made(
        [
            article(1, "It rained. The Peso fell.", title="Bank *devalues*"),
            article(2, "Crowds marched.", source="Star"),
            article(3, "They marched again."),
        ],
        [event("a2", "a1"), event("a2", category="other")],
    )
    names = ["protests: demonstration", "Exchange Rate", "term: peso", "devaluation", "drought"]
    assert examples(news, *names).rows() == [
        ("protests: demonstration", day(2), "Star", "Crowds marched."),
        ("term: peso", day(1), None, "The Peso fell."),
        ("devaluation", day(1), None, "Bank devalues"),
    ]


def test_a_joined_series_does_not_get_its_namesakes_sentences():
    found = examples(made([article(1, "A *flood*.")]), "flood", "topic: flood")
    assert found["variable"].to_list() == ["topic: flood"]


def test_unknown_names_give_an_empty_table():
    for names in ([], ["", "a b c d", "term: ", "protests: none"]):
        found = examples(made([article(1, "A *flood*.")]), *names)
        assert (found.columns, len(found)) == (["variable", "date", "source", "sentence"], 0)


def test_every_variable_of_a_real_run_has_a_sentence(results):
    names = series(results, top=100, terms="strike").table.columns[2:]
    assert examples(results, *names)["variable"].unique(maintain_order=True).to_list() == names
