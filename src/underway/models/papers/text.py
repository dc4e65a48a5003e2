"""What the papers' networks read."""

import re

from tokenizers.pre_tokenizers import BertPreTokenizer

from underway.models.interface import Offsets

Text = str | tuple[str, str]  # a pair is two sentences, the earlier first

_SPACE = re.compile(r"\s")
_SPLITTER = BertPreTokenizer()


def plain_spaces(text: str) -> str:
    """Offsets stay as they were."""
    return _SPACE.sub(" ", text)


def word_offsets(text: str) -> list[Offsets]:
    """Words are parted at spaces and at each punctuation mark, in any script."""
    return [offsets for _, offsets in _SPLITTER.pre_tokenize_str(plain_spaces(text))]


def words_of(text: Text) -> list[str]:
    joined = text if isinstance(text, str) else " ".join(text)
    return [joined[start:end] for start, end in word_offsets(joined)]
