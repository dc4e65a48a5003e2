"""Split text into sentences, the same way whatever its letter case and line wrapping."""

import re
from collections.abc import Iterator

import sentencex

# Longer "sentences" are lists or unpunctuated runs, in which the model would lose an event.
MAX_WORDS = 100
_CUT_AFTER_WORDS = 40

_LINE_END = r"(?:\r\n|\r(?!\n)|[\n\x85\u2028])"
_PARAGRAPH_BREAK = re.compile(rf"{_LINE_END}[^\S\r\n]*{_LINE_END}|[\f\u2029]")
_INNER_APOSTROPHE = re.compile(r"(?<=\w)['’](?=\w)")
# sentencex never splits inside quotes or brackets, so one stray mark would swallow a paragraph.
_BLANKED = re.compile(r"""[\s"'`()\[\]{}“”‘’«»\u200b-\u200f\u2060\ufeff]""")
_NOT_ASCII = re.compile(r"[^ -~]")
_WORD = re.compile(r"\S+")
# What may follow a sentence's last stop. A letter means that it was none, as in "example.org".
_CLOSERS = re.compile(r"[^\w\s]*(?!\S)")


def split_sentences(text: str) -> list[tuple[int, int]]:
    """Return the (start, end) of each sentence. Together they hold every non-space character."""
    return [
        part
        for paragraph in _paragraphs(text)
        for sentence in _sentences(text, *paragraph)
        for part in _bounded(text, *sentence)
    ]


def _paragraphs(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for gap in _PARAGRAPH_BREAK.finditer(text):
        yield start, gap.start()
        start = gap.end()
    yield start, len(text)


def _sentences(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    outline = _outline(text[start:end])
    origin = start
    for found in sentencex.get_sentence_boundaries("en", outline)[:-1]:
        stop = origin + found["start_index"] + len(found["text"].rstrip())
        closers = _CLOSERS.match(text, stop, end)
        if closers and closers.end() > start:
            yield start, closers.end()
            start = closers.end()
    yield start, end


def _outline(paragraph: str) -> str:
    """An ASCII copy of equal length, with no case, line breaks or quotes to sway the splitter."""
    unquoted = _BLANKED.sub(" ", _INNER_APOSTROPHE.sub("X", paragraph))
    return _NOT_ASCII.sub(lambda found: "X" if found[0].isalpha() else "0", unquoted).upper()


def _bounded(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Trim a sentence, and cut an overlong one into parts, after a clause where there is one."""
    sentence = text[start:end]
    length = len(sentence.split())
    if length == 0:
        return
    if length <= MAX_WORDS:
        yield end - len(sentence.lstrip()), start + len(sentence.rstrip())
        return
    words = list(_WORD.finditer(text, start, end))
    first = 0
    while length - first > _CUT_AFTER_WORDS * 3 // 2:
        latest = first + _CUT_AFTER_WORDS - 1
        candidates = range(latest, first + _CUT_AFTER_WORDS // 2, -1)
        last = next((i for i in candidates if words[i][0][-1] in ",;:"), latest)
        yield words[first].start(), words[last].end()
        first = last + 1
    yield words[first].start(), words[-1].end()
