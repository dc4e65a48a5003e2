"""Words, as the word-piece tokenizer parts them, with offsets into the untouched text."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from tokenizers import Tokenizer

from underway.models.interface import Offsets


class Pieces(NamedTuple):
    ids: list[int]  # without special tokens
    words: list[Offsets]
    firsts: list[int]  # each word's first piece


def split_pieces(tokenizer: Tokenizer, text: str) -> Pieces:
    encoding = tokenizer.encode(text, add_special_tokens=False)
    words: list[Offsets] = []
    firsts: list[int] = []
    previous = None
    for piece, (word, offsets) in enumerate(zip(encoding.word_ids, encoding.offsets, strict=True)):
        if word == previous:
            words[-1] = (words[-1][0], offsets[1])
        else:
            words.append(offsets)
            firsts.append(piece)
            previous = word
    if not text.isascii():
        words = [(start, _past_marks(text, end)) for start, end in words]
    return Pieces(encoding.ids, words, firsts)


def _past_marks(text: str, end: int) -> int:
    """The tokenizer drops combining marks, but a word's last accent is part of the word."""
    while end < len(text) and unicodedata.category(text[end]) == "Mn":
        end += 1
    return end


def span_tags(spans: Sequence[tuple[str, int, int]], words: Sequence[Offsets]) -> list[str]:
    tags = ["O"] * len(words)
    for role, start, end in spans:
        for nth, word in enumerate(within(words, start, end)):
            tags[word] = f"{'I' if nth else 'B'}-{role}"
    return tags


def within(words: Sequence[Offsets], start: int, end: int) -> list[int]:
    return [index for index, word in enumerate(words) if word[0] < end and start < word[1]]
