"""The unlabelled sentences that the teachers label for the student."""

import random
import re
from collections.abc import Mapping, Sequence

from underway.detect.sentences import split_sentences
from underway.train.corpora import Fields
from underway.train.labels import Record, wording

_CONTENTIOUS = re.compile(
    r"protest|demonstrat|strik|riot|rall[yi]|march|picket|boycott|clash|unrest|union|activist|mob\b"
    r"|militant|rebel|gunm[ae]n|assassinat|kidnap|ambush",
    re.IGNORECASE,
)
_ECONOMIC = re.compile(r"econom|bank|market|price|compan|debt|crisis|budget|billion", re.IGNORECASE)
_RUN_ON_SHARE = 0.02


def choose_pool(
    corpora: Mapping[str, Mapping[str, Fields]], records: Sequence[Record], size: int
) -> list[str]:
    """Up to `size` sentences, none of them labelled and none from a held-out article."""
    held_out = {(r.corpus, r.id) for r in records if r.split != "train"}
    seen = {wording(s.text) for r in records for s in r.sentences}
    contentious: list[str] = []
    economic: list[str] = []
    general: list[str] = []
    for corpus, articles in corpora.items():
        for article, fields in articles.items():
            if (corpus, article) in held_out or corpus == "protest-sentences":
                continue
            for text in fields.values():
                for start, end in split_sentences(text):
                    sentence = text[start:end]
                    if (key := wording(sentence)) in seen:
                        continue
                    seen.add(key)
                    if _CONTENTIOUS.search(sentence):
                        contentious.append(sentence)
                    elif corpus != "current-events":  # its present tense is unlike running news
                        (economic if _ECONOMIC.search(sentence) else general).append(sentence)
    generator = random.Random(0)
    pool: list[str] = []
    for sentences, share in ((contentious, 0.35), (economic, 0.6), (general, 1 - _RUN_ON_SHARE)):
        pool += generator.sample(sentences, min(len(sentences), int(size * share) - len(pool)))
    run_ons = [_run_on(generator.choices(pool, k=2)) for _ in range(int(len(pool) * _RUN_ON_SHARE))]
    return pool + run_ons


def _run_on(sentences: list[str]) -> str:
    """Text as it comes from transcripts and bad scans, with no stops."""
    return re.sub(r'[.,;:!?"]', "", " ".join(sentences))
