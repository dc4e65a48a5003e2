"""Tell an article that is clearly not in English, on which the model would give nonsense."""

from functools import cache
from typing import Any

_SAMPLE_CHARACTERS = 20_000
_COMMON = frozenset(
    """the of and to in for on at by with from that is are was were has have had will it its he she
    they their his her not be been said says after over against as this who which
    vs mln pct""".split()
)
_COMMON_IN_ENGLISH = 0.14  # of words; a third is usual
_FEWEST_BYTES, _LEAST_SHARE = 24, 0.25  # outside names and numbers, which are in no language
_ENGLISH = {"en", "pcm", "sco"}  # the model can read Nigerian Pidgin's and Scots' English words
_UNLIKELY = 0.002


def other_language(text: str) -> str | None:
    """The likeliest language's ISO 639 code, or None if the text may be English."""
    sample = text[:_SAMPLE_CHARACTERS]
    words = sample.lower().split()
    # Most articles end here, and spare the identifier's second of loading.
    if sum(map(_COMMON.__contains__, words)) >= _COMMON_IN_ENGLISH * len(words):
        return None
    telling = " ".join(w for w in sample.split() if w[0].isalpha() and not w.istitle())
    if len(telling.encode()) < max(_FEWEST_BYTES, _LEAST_SHARE * len(sample)):
        return None
    ranking = _identifier().rank(sample.lower())
    english = sum(probability for language, probability in ranking if language in _ENGLISH)
    return str(ranking[0][0]) if english < _UNLIKELY else None


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
