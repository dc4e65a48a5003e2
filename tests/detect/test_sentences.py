import pytest
from hypothesis import given
from hypothesis import strategies as st
from texts import awkward_text

from underway.detect.sentences import MAX_WORDS, split_sentences


def sentences(text):
    return [text[start:end] for start, end in split_sentences(text)]


@pytest.mark.parametrize(
    "expected",
    [
        [
            "Mr. Oduya flew to the U.S. on Sept. 22.",
            "It cost 3.5 million.",
            "Why?",
            "Nobody knows.",
        ],
        ['"We are here.', 'We will stay."', "Police watched."],
        ["“It is over.”", "“No,” she said."],
        ['A 12" pipe burst.', "Water rose.", "It was Ana's.", "She left (in 1990).", "He stayed."],
        ["Staff of Example.com left.", "See example.org/a?b for more."],
        ["They met at the café.", "Ünal spoke 🔥.", "All left."],
    ],
)
def test_sentences_are_found(expected):
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_only_a_blank_line_ends_a_paragraph(end):
    assert sentences(f"Heading{end} {end}One{end}line.") == ["Heading", f"One{end}line."]


@given(awkward_text)
def test_sentences_hold_all_the_text_once(text):
    found = sentences(text)
    assert all(sentence and sentence == sentence.strip() for sentence in found)
    assert " ".join(found).split() == text.split()


WORDS = ["Mr.", "U.S.", "the", "The", "end.", '"No."', "said...", "Why?", "1990.", "J.", "No.", "5"]


@given(st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from([" ", "  ", "\n", "\r\n"]))))
def test_case_and_spacing_make_no_difference(pairs):
    clean = " ".join(word for word, _ in pairs)
    for variant in (clean.upper(), clean.lower(), "".join(map("".join, pairs))):
        assert [s.lower().split() for s in sentences(variant)] == [
            s.lower().split() for s in sentences(clean)
        ]


def test_a_run_with_no_stop_is_cut_after_clauses():
    parts = sentences("one two three four five six seven, " * 300)
    assert all(len(part.split()) <= MAX_WORDS and part.endswith(",") for part in parts)
    assert sum(len(part.split()) for part in parts) == 2100


def test_long_runs_of_digits_and_dots_end():
    assert sentences("1." * 200_000) == ["1." * 200_000]
