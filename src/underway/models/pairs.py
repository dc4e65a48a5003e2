"""The pair head: do two event sentences of an article report the same event?"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from underway.models.heads import apply_head
from underway.models.interface import TAGS, Floats, Reading

_COMPARED_ROLES = ("trigger", "place", "etime", "fname", "participant", "organizer")
_PLACE, _TIME = _COMPARED_ROLES.index("place"), _COMPARED_ROLES.index("etime")
# Words by which an article turns from its news to another event, or back.
_TURNS = [
    re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE)
    for pattern in (
        r"(?:1[89]|20)\d\d",
        r"(?:last|this) (?:year|month|week|summer|spring|autumn|fall|winter)|ago",
        r"january|february|april|june|july|august|september|october|november|december"
        r"|in (?:march|may)",
        r"also|too|meanwhile|elsewhere|(?:an)?other|separate(?:ly)?|similar|second|third|counter"
        r"|rival",
        r"earlier|previous(?:ly)?|past|recent(?:ly)?|since|had|follows?|after|before|history|prior",
        r"\w+day|tonight|morning|afternoon|evening",
    )
]
_COMMON = frozenset(
    "about after also been from have into more over said than that their there they this were"
    " when where which while will with".split()
)


class _Sentence(NamedTuple):
    arguments: list[set[str]]  # the stems in each compared role
    stems: set[str]
    cues: list[float]


def pair_matrix(weights: Floats, readings: Sequence[Reading], positions: Sequence[int]) -> Floats:
    """The pair head's probabilities, as a symmetric matrix."""
    if len(readings) < 2:
        return np.zeros((len(readings), len(readings)), np.float32)
    return as_matrix(apply_head(weights, pair_features(readings, positions)), len(readings))


def as_matrix(pairs: Floats, size: int) -> Floats:
    scores = np.zeros((size, size), np.float32)
    scores[np.triu_indices(size, 1)] = pairs
    return scores + scores.T


def pair_features(readings: Sequence[Reading], positions: Sequence[int]) -> Floats:
    """One row per pair of sentences, in the order of `np.triu_indices(len(readings), 1)`."""
    first, second = np.triu_indices(len(readings), 1)
    vectors = np.stack([reading.vector for reading in readings])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    categories = np.stack([reading.categories for reading in readings])
    distance = np.abs(np.asarray(positions)[second] - np.asarray(positions)[first])
    sentences = [_describe(reading) for reading in readings]
    pairs = [(sentences[i], sentences[j]) for i, j in zip(first, second, strict=True)]
    cues = np.array([[*s.cues, *_against_lead(s, sentences[0])] for s in sentences])
    columns = [
        (vectors[first] * vectors[second]).sum(axis=1),
        (categories[first] * categories[second]).sum(axis=1),
        np.log1p(distance),
        second - first == 1,
        first == 0,
        second == 1,
        np.array([_overlap(*pair) for pair in pairs]),
        vectors[first],
        vectors[second],
        cues[first],
        cues[second],
        cues[first] * cues[second],
        np.array([_echoes(*pair) for pair in pairs]),
        distance == 1,
        np.log(second - first),
        np.full(len(pairs), np.log(len(readings))),
    ]
    return np.column_stack(columns).astype(np.float32)


def _describe(reading: Reading) -> _Sentence:
    words = [reading.text[start:end].lower() for start, end in reading.words]
    tags = [TAGS[tag] for tag in reading.tag_logits.argmax(axis=1)]
    arguments: dict[str, set[str]] = {role: set() for role in _COMPARED_ROLES}
    for word, tag in zip(words, tags, strict=True):
        if tag[2:] in arguments and len(word) > 3:  # short words are mostly prepositions
            arguments[tag[2:]].add(word[:5])
    triggers = [at for at, tag in enumerate(tags) if tag[2:] == "trigger"]
    before = {word for at in triggers for word in words[max(0, at - 2) : at]}
    cues = [
        *(bool(turn.search(" ".join(words))) for turn in _TURNS),
        max((float(reading.ongoing[at]) for at in triggers), default=0.0),
        bool(before & {"the", "this", "these"}),
        bool(before & {"a", "an"}),
        any(words[at].endswith("s") for at in triggers),
        np.log1p(len(triggers)),
        np.log1p(tags.count("B-place")),
        "B-country" in tags,
        np.log1p(len(words)) / 3,
    ]
    stems = {word[:5] for word in words if len(word) > 3 and word not in _COMMON}
    return _Sentence(list(arguments.values()), stems, cues)


def _against_lead(sentence: _Sentence, lead: _Sentence) -> list[float]:
    """Whether it brings a new place or time, and how many words it shares with the first."""
    if sentence is lead:
        return [0.0, 0.0, 0.0]
    given = (sentence.arguments[role] for role in (_PLACE, _TIME))
    return [*(bool(s) and s.isdisjoint(lead.stems) for s in given), _shared(sentence, lead)]


def _overlap(earlier: _Sentence, later: _Sentence) -> list[bool]:
    """Per role: do the sentences agree, do they conflict, and does only the later one have it?"""
    return [
        fact
        for a, b in zip(earlier.arguments, later.arguments, strict=True)
        for fact in (bool(a & b), bool(a and b and not a & b), bool(b and not a))
    ]


def _echoes(one: _Sentence, other: _Sentence) -> list[float]:
    """Their shared words, and per role whether one's words stand anywhere in the other."""
    roles = zip(one.arguments, other.arguments, strict=True)
    return [3 * _shared(one, other), *(bool(a & other.stems or b & one.stems) for a, b in roles)]


def _shared(one: _Sentence, other: _Sentence) -> float:
    return float(len(one.stems & other.stems) / (len(one.stems) * len(other.stems) + 1) ** 0.5)
