"""Take mentions out of their events, to drop them or to make new events of them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from underway.findings import Mention
from underway.read.decisions import Action, Decision
from underway.resolve.accounts import Report
from underway.resolve.parts import Parts
from underway.resolve.words import plain_words
from underway.tables.corrections.drafts import Draft
from underway.tables.corrections.plan import Use
from underway.tables.ids import digest, event_ids
from underway.tables.rows import Cited, best_mention

Reread = Callable[[Collection[str]], Mapping[str, Parts]]  # articles, by their keys

_SAME_SENTENCE = 0.75  # of the words. A reprint may add a dateline, or change a word or two


class _Told(NamedTuple):
    """A report with its sentences."""

    report: Report
    parts: Parts
    number: int
    mentions: dict[str, Mention]


class Cuts:
    def __init__(self, originals: Mapping[str, str]) -> None:
        self.new: list[Draft] = []
        self.parts: list[tuple[Cited, Report]] = []  # of the reports that were cut, with the whole
        self.moved: dict[str, str] = {}  # to the id of their new report
        self.dropped: dict[str, Decision] = {}
        self._originals = originals
        self._drafts: dict[tuple[str, ...], Draft] = {}

    def make(
        self, uses: Mapping[Draft, Sequence[Use]], reports: Mapping[str, str], reread: Reread
    ) -> None:
        """`reports` gives the id of each named mention's report."""
        concerned = {
            draft: self._same_stories(draft, {reports[use.mention] for use in own})
            for draft, own in uses.items()
        }
        articles = reread({report.article for own in concerned.values() for report in own})
        for draft, own in concerned.items():
            told = [_told(report, articles[report.article]) for report in own]
            fates = self._fates(uses[draft], told)
            for one in told:
                self._cut(draft, one, fates)

    def _story(self, report: Report) -> str:
        return self._originals.get(report.article, report.article)

    def _same_stories(self, draft: Draft, ids: set[str]) -> list[Report]:
        stories = {self._story(report) for report in draft.reports if report.id in ids}
        return [report for report in draft.reports if self._story(report) in stories]

    def _fates(self, uses: Iterable[Use], told: Sequence[_Told]) -> dict[str, Decision]:
        """Being named beats being a named sentence's copy, which beats sharing its article."""
        claims = (
            (rank, _target(use.decision), mention, use.decision)
            for use in uses
            for rank, mention in self._reach(use, told)
        )
        ranked = sorted(claims, key=lambda claim: claim[:3], reverse=True)
        return {mention: decision for *_, mention, decision in ranked}

    def _reach(self, use: Use, told: Sequence[_Told]) -> Iterator[tuple[int, str]]:
        own = next(one for one in told if use.mention in one.mentions)
        for other in (one for one in told if self._story(one.report) == self._story(own.report)):
            is_copy = other.report.article != own.report.article
            if use.decision.action == Action.SPLIT_ARTICLE:
                yield from ((2 + is_copy, mention) for mention in other.mentions)
            elif other is own:
                yield 0, use.mention
            elif is_copy and (twin := _twin(own.mentions[use.mention], other.mentions)):
                yield 1, twin

    def _cut(self, draft: Draft, told: _Told, fates: Mapping[str, Decision]) -> None:
        if fates.keys().isdisjoint(told.mentions):
            return
        shares: dict[Draft, dict[str, Mention]] = {}
        for key, mention in told.mentions.items():
            decision = fates.get(key)
            if decision and decision.action == Action.DROP_MENTION:
                self.dropped[key] = decision
                draft.change(Action.DROP_MENTION)
                continue
            shares.setdefault(self._new(decision) if decision else draft, {})[key] = mention
            if decision:
                draft.change(Action.SPLIT)
        draft.reports.remove(told.report)
        # What stays keeps the report's id, and so the event keeps its own.
        heir = draft if draft in shares else next(iter(shares), None)
        for target, mentions in shares.items():
            report = told.report
            if len(mentions) < len(told.mentions):
                part = told.parts.part(told.number, mentions.values())
                report_id = report.id if target is heir else digest("e", min(mentions))
                report = replace(report, id=report_id, account=part.account)
                self.parts.append(
                    (Cited(report, best_mention(part.account, mentions)), told.report)
                )
                self.moved |= dict.fromkeys(mentions, report_id)
            target.reports.append(report)

    def _new(self, split: Decision) -> Draft:
        if (target := _target(split)) not in self._drafts:
            self._drafts[target] = Draft(marks={Action.SPLIT})
            self.new.append(self._drafts[target])
        return self._drafts[target]


def _target(decision: Decision) -> tuple[str, ...]:
    """What tells one cut from another, whatever their rows."""
    return () if decision.action == Action.DROP_MENTION else tuple(sorted(decision.mentions))


def _told(report: Report, parts: Parts) -> _Told:
    events = enumerate(event_ids(report.article, (event.mentions for event in parts.events)))
    return next(
        _Told(report, parts, n, mentions) for n, (key, mentions) in events if key == report.id
    )


def _twin(mention: Mention, others: Mapping[str, Mention]) -> str | None:
    words = plain_words(mention.sentence)
    likeness = {
        key: (
            SequenceMatcher(None, words, plain_words(other.sentence), False).ratio(),
            other.field == mention.field,
        )
        for key, other in others.items()
    }
    best = max(likeness, key=likeness.__getitem__)
    return best if likeness[best][0] >= _SAME_SENTENCE else None
