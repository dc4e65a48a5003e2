"""The pair head: do two event sentences of an article report the same event?"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from underway.models.heads import apply_head
from underway.models.interface import TAGS, Floats, Reading

_Facts = NDArray[np.bool_]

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
    scores[_pairs(size)] = pairs
    return scores + scores.T


def pair_features(readings: Sequence[Reading], positions: Sequence[int]) -> Floats:
    """One row per pair of sentences, in the order of `np.triu_indices(len(readings), 1)`."""
    first, second = _pairs(len(readings))
    vectors = np.array([reading.vector for reading in readings])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    categories = np.array([reading.categories for reading in readings])
    distance = np.abs(np.asarray(positions)[second] - np.asarray(positions)[first])
    sentences = [_describe(reading) for reading in readings]
    shared, agree, echo = _common_stems(sentences)
    has = np.array([[bool(stems) for stems in s.arguments] for s in sentences])
    cues = np.array([[*s.cues, *_is_new(s, sentences[0]), 0.0] for s in sentences])
    cues[1:, -1] = shared[0, 1:]
    agreed, earlier, later = agree[first, second], has[first], has[second]
    # Per role: do the sentences agree, do they conflict, and does only the later one have it?
    overlap = np.stack([agreed, earlier & later & ~agreed, later & ~earlier], axis=2)
    columns = [
        (vectors[first] * vectors[second]).sum(axis=1),
        (categories[first] * categories[second]).sum(axis=1),
        np.log1p(distance),
        second - first == 1,
        first == 0,
        second == 1,
        overlap.reshape(len(first), -1),
        vectors[first],
        vectors[second],
        cues[first],
        cues[second],
        cues[first] * cues[second],
        3 * shared[first, second],
        echo[first, second] | echo[second, first],
        distance == 1,
        np.log(second - first),
        np.full(len(first), np.log(len(readings))),
    ]
    return np.hstack([column.reshape(len(first), -1) for column in columns], dtype=np.float32)


def _pairs(size: int) -> tuple[NDArray[np.intp], ...]:
    """`np.triu_indices(size, 1)`, in a fraction of its time."""
    return np.nonzero(np.arange(size)[:, None] < np.arange(size))


def _describe(reading: Reading) -> _Sentence:
    words = [reading.text[start:end].lower() for start, end in reading.words]
    tags = [TAGS[tag] for tag in reading.tag_logits.argmax(axis=1).tolist()]
    arguments: dict[str, set[str]] = {role: set() for role in _COMPARED_ROLES}
    for word, tag in zip(words, tags, strict=True):
        if tag[2:] in arguments and len(word) > 3:  # short words are mostly prepositions
            arguments[tag[2:]].add(word[:5])
    triggers = [at for at, tag in enumerate(tags) if tag[2:] == "trigger"]
    before = {word for at in triggers for word in words[max(0, at - 2) : at]}
    text = " ".join(words)
    cues = [
        *(bool(turn.search(text)) for turn in _TURNS),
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


def _is_new(sentence: _Sentence, lead: _Sentence) -> list[bool]:
    """Whether it brings a place, and a time, that the first sentence doesn't have."""
    given = (sentence.arguments[role] for role in (_PLACE, _TIME))
    return [sentence is not lead and bool(s) and s.isdisjoint(lead.stems) for s in given]


def _common_stems(sentences: Sequence[_Sentence]) -> tuple[NDArray[np.float64], _Facts, _Facts]:
    """What each sentence has in common with each other.

    That is the share of their stems, (n, n); whether a role has a stem in both, (n, n, roles); and
    whether a stem of the first one's role stands anywhere in the second, (n, n, roles).
    """
    arguments = [stems for s in sentences for stems in s.arguments]
    named = set[str]().union(*arguments)
    vocabulary = [*named, *set[str]().union(*(s.stems for s in sentences)) - named]
    stems = _incidence([s.stems for s in sentences], vocabulary)
    roles = _incidence(arguments, vocabulary[: len(named)])
    roles = roles.reshape(len(sentences), len(_COMPARED_ROLES), len(named)).transpose(1, 0, 2)
    counts = (stems @ stems.T).astype(np.float64)
    return (
        counts / np.sqrt(counts.diagonal()[:, None] * counts.diagonal() + 1),
        (roles @ roles.transpose(0, 2, 1) > 0).transpose(1, 2, 0),
        (roles @ stems[:, : len(named)].T > 0).transpose(1, 2, 0),
    )


def _incidence(sets: Sequence[set[str]], vocabulary: Sequence[str]) -> Floats:
    """(sets, vocabulary), with 1 where a set holds the stem."""
    places = {stem: place for place, stem in enumerate(vocabulary)}
    matrix = np.zeros((len(sets), len(places)), np.float32)
    matrix.put([row * len(places) + places[s] for row, own in enumerate(sets) for s in own], 1)
    return matrix
