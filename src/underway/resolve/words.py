"""Words as they are compared: without case, accents or punctuation."""

import re
import unicodedata
from functools import lru_cache

from underway.models.lemmas import lemmas_by_class

FUNCTION_WORDS = frozenset(
    """a about above across after against all along also amid among an and any are
    around as at be because been before behind between both but by despite during
    each for from had has have he her here his how however i if in inside into is
    it its many meanwhile more most near no not of off on onto or other our out
    outside over several she since so some than that the their them then there
    these they this those through throughout to under until up was we were what
    when where which while who with within without would yesterday today tonight
    you monday tuesday wednesday thursday friday saturday sunday january february
    march april may june july august september october november december mr mrs ms
    dr""".split()
)
# Letters that Unicode does not take apart.
_PLAIN_LETTERS = str.maketrans(
    {"ı": "i", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "æ": "ae", "œ": "oe", "þ": "th"}
)
_PLAIN_ASCII = bytes(ord(chr(n).lower() if chr(n).isalnum() else " ") for n in range(128))
_PLAIN_UTF8 = _PLAIN_ASCII + bytes(range(128, 256))
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_UNWRITTEN = re.compile(r"[\u0300-\u036f'’‘`ʻʼʿʾ.]")
_ENDING = re.compile(r"(?<=\w{3})(?:ers?|ures?|ing|ed|ies|es|[seyi])$")
_CAPITALISED = re.compile(r"\b[A-Z][a-z]{3,}\b")
_BETWEEN_WORDS = re.compile(r"[\W_]")


def plain_words(text: str) -> list[str]:
    return plain_text(text).split()


def plain_text(text: str) -> str:
    """The words, with nothing but spaces between them."""
    text = text.replace("’", "").replace("“", " ").replace("”", " ")  # often all that isn't ASCII
    text = text.encode(errors="replace").translate(_PLAIN_UTF8, b"'`.").decode()
    return text if text.isascii() else _NOT_ASCII.sub(_plain_letters, text)


def _plain_letters(found: re.Match[str]) -> str:
    letters = unicodedata.normalize("NFKD", found[0].casefold()).translate(_PLAIN_LETTERS)
    return _BETWEEN_WORDS.sub(" ", _UNWRITTEN.sub("", letters))


@lru_cache(maxsize=50_000)
def is_ordinary(word: str) -> bool:
    """Whether English has this word apart from any name, as it has "reading" and "mobile"."""
    word = word.lower()
    return word in FUNCTION_WORDS or bool(lemmas_by_class(word))


def proper_names(text: str) -> list[str]:
    return [word for word in _CAPITALISED.findall(text) if not is_ordinary(word)]


def stems(text: str) -> frozenset[str]:
    """The content words, cut so short that "dockers" meets "docker" and "Iraqi" meets "Iraq"."""
    return frozenset(map(_stem, set(plain_words(text)) - FUNCTION_WORDS))


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    return _ENDING.sub("", word)[:6]
