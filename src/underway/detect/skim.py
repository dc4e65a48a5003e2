"""For `--only protests`: pass over the articles in which a cheap guess finds nothing.

The encoder reads just the sentences that the guess lets through. If the article may then have an
event, it is read whole, so its results are exactly those of a full run.
"""

from collections.abc import Sequence

from underway.detect.readings import Readings, all_sentences, read_ahead
from underway.models.first_pass import first_guess
from underway.models.folder import shipped_model
from underway.models.interface import Reading

# These keep over 98% of the mentions in held-out news. A lone sentence is its event's only chance.
_WORTH_READING, _WORTH_READING_ALONE = 0.07, 0.035
_MAY_HAVE_EVENTS = 0.1  # half of the score below which a full run gives an article none


def skim(articles: Sequence[Readings]) -> dict[Readings, float]:
    """Those to pass over, each with its score from the readings and guesses."""
    model, sentences = shipped_model(), all_sentences(articles)
    guesses = {(own, at): first_guess(model, own.sentences[at].text) for own, at in sentences}
    read_ahead(model, [place for place in sentences if guesses[place] >= _least(place[0])])
    passed_over = {}
    for article in articles:
        readings = [
            read.get(model) or Reading(text="", protest=guesses[article, at])
            for at, read in enumerate(article.by_model)
        ]
        if (score := model.score_document(readings)) < _MAY_HAVE_EVENTS:
            passed_over[article] = score
    return passed_over


def _least(article: Readings) -> float:
    return _WORTH_READING if len(article.sentences) > 1 else _WORTH_READING_ALONE
