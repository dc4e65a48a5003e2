"""Tell an article that is clearly not in English, on which the model would give nonsense."""

from functools import cache
from typing import Any

_SAMPLE_CHARACTERS = 20_000
_ONLY_ENGLISH = frozenset(
    """the of and with from that were has have it its she they their his been said says against
    this who which vs mln pct""".split()
)
_COMMON = _ONLY_ENGLISH | set("to in on at by for is are was had will as after over a an".split())
_SHARE_IN_PROSE, _SHARE_IN_A_LINE = 0.07, 0.22  # of words
_FEWEST_BYTES, _LEAST_SHARE = 24, 0.25  # outside names and numbers, which are in no language
_ENGLISH = {"en", "pcm", "sco"}  # the model can read Nigerian Pidgin's and Scots' English words
_UNLIKELY = 0.002


def other_language(text: str) -> str | None:
    """The likeliest language's ISO 639 code, or None if the text may be English."""
    sample = text[:_SAMPLE_CHARACTERS]
    words = sample.lower().split()
    # Most articles end here, and spare the identifier's second of loading.
    if sum(map(_ONLY_ENGLISH.__contains__, words)) >= _SHARE_IN_PROSE * len(words):
        return None
    if len(_COMMON.intersection(words)) >= max(2, _SHARE_IN_A_LINE * len(words)):
        return None
    telling = " ".join(w for w in sample.split() if w[0].isalpha() and not w.istitle())
    if len(telling.encode()) < max(_FEWEST_BYTES, _LEAST_SHARE * len(sample)):
        return None
    ranking = _identifier().rank(sample.lower())
    english = sum(probability for language, probability in ranking if language in _ENGLISH)
    return str(ranking[0][0]) if english < _UNLIKELY else None


def known_languages() -> set[str]:
    return set(_identifier().nb_classes)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
