"""The dictionary form of an English word."""

import sys
from functools import lru_cache


class _NoSpacy:
    """lemminflect imports spaCy where it can, which would cost each worker seconds."""

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name == "spacy":
            raise ImportError(name)


sys.meta_path.insert(0, _blocker := _NoSpacy())
try:
    import lemminflect  # noqa: TID251
finally:
    sys.meta_path.remove(_blocker)

# As {"VERB": ("rise",), "NOUN": ("rose",)}. Each call would copy its answer deeply.
lemmas_by_class = lru_cache(maxsize=20_000)(lemminflect.getAllLemmas)


@lru_cache(maxsize=50_000)
def lemma(word: str) -> str:
    """A trigger that can be a verb mostly is one: prices "rose", the firm is "cutting" jobs."""
    lemmas = lemmas_by_class(word)
    return str((lemmas.get("VERB") or lemmas.get("NOUN") or [word])[0])
