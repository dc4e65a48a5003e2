"""One article, laid out for the rules to read."""

from datetime import date

from underway.article import Article
from underway.findings import Findings, Mention
from underway.resolve.dates.expressions import find_expressions
from underway.resolve.dates.period import Period
from underway.resolve.passage import Passage
from underway.resolve.places.datelines import find_dateline
from underway.resolve.places.gazetteer import Gazetteer, Place
from underway.resolve.places.geography import Geography

FRESH_DAYS = 7
_SHORTEST_LEAD = 30  # characters: less is a byline


class Story:
    """Sentences are known by their index, the title's first."""

    def __init__(
        self, article: Article, findings: Findings, gazetteer: Gazetteer, home: Place | None
    ) -> None:
        dateline = find_dateline(article.text, gazetteer)
        indexes = {(field, start): n for n, (field, start, _) in enumerate(findings.sentences)}
        self.mentions: dict[int, Mention] = {}
        self.clusters: dict[int, int] = {}
        for number, cluster in enumerate(findings.clusters):
            for mention in cluster:
                index = indexes[mention.field, mention.start]
                self.mentions[index], self.clusters[index] = mention, number
        self.passages = []
        for index, (field, start, text) in enumerate(findings.sentences):
            skip = max(0, dateline.end - start) if dateline and field == "text" else 0
            spans = self.mentions[index].spans if index in self.mentions else ()
            self.passages.append(Passage.of(text, start, spans, skip))
        body = [index for (field, _), index in indexes.items() if field == "text"]
        self.lead = next((i for i in body if len(self.passages[i].text) > _SHORTEST_LEAD), 0)
        self.first_mention = next((index for index in body if index in self.mentions), None)
        self.today = _filing_day(dateline and dateline.day, article.date)
        self.geography = Geography(self.passages, gazetteer, dateline and dateline.town, home)

    def is_recent(self, period: Period | None) -> bool:
        return bool(period and self.today and (self.today - period.last).days <= FRESH_DAYS)


def _filing_day(dateline_day: str | None, published: date | None) -> date | None:
    """The text's "today" is its dateline's day, which in a morning paper is the day before."""
    for _, _, day in find_expressions(dateline_day, published) if dateline_day else ():
        if day and (not published or (published - day.first).days <= FRESH_DAYS):
            return day.first if day.precision == "day" else published
    return published
