"""Words, as the word-piece tokenizer parts them, with offsets into the untouched text."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tokenizers import Tokenizer

from underway.models.interface import Offsets

# No word reaches past a space or these marks, but the tokenizer joins Treebank's "do n't".
_CHUNK = re.compile(r"[^ \n,.()-]+(?:[ \n]+[nN]['’][tT][^ \n,.()-]*)*|[,.()-]")
_LONGEST_KEPT = 40  # characters


class Pieces(NamedTuple):
    ids: list[int]  # without special tokens
    words: list[Offsets]
    firsts: list[int]  # each word's first piece


def split_pieces(tokenizer: Tokenizer, text: str) -> Pieces:
    """Chunk by chunk, since looking one up takes a quarter of the tokenizer's time."""
    ids: list[int] = []
    words: list[Offsets] = []
    firsts: list[int] = []
    for found in _CHUNK.finditer(text):
        at, chunk = found.start(), found[0]
        own_ids, own_words = (_kept if len(chunk) <= _LONGEST_KEPT else _split)(tokenizer, chunk)
        for start, end, first in own_words:
            words.append((at + start, at + end))
            firsts.append(len(ids) + first)
        ids += own_ids
    return Pieces(ids, words, firsts)


def _split(tokenizer: Tokenizer, chunk: str) -> tuple[list[int], list[tuple[int, int, int]]]:
    """The pieces, and each word's start, end and first piece."""
    encoding = tokenizer.encode(chunk, add_special_tokens=False)
    words: dict[int | None, tuple[int, int, int]] = {}
    for piece, (word, (start, end)) in enumerate(
        zip(encoding.word_ids, encoding.offsets, strict=True)
    ):
        start, _, first = words.get(word, (start, end, piece))
        words[word] = (start, _past_marks(chunk, end), first)
    return encoding.ids, list(words.values())


_kept = lru_cache(maxsize=50_000)(_split)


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
