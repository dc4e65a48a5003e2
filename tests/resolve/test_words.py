import pytest

from underway.resolve.words import plain_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The U.S. miners' sit-in", "the us miners sit in"),
        ("“São Paulo’s” ŁÓDŹ—Straße", "sao paulos lodz strasse"),
        ("Cafe\u0301\xa0£5… Київ", "cafe 5 киів"),
        ("half\ud83dpair", "half pair"),
    ],
)
def test_words_lose_case_accents_and_punctuation(text, words):
    assert plain_words(text) == words.split()
