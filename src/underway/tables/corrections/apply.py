"""Carry out a plan on the events that it names: cuts, then drops, then merges, then values."""

from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any

import polars as pl

from underway.errors import InputError
from underway.read.decisions import Action, Decision
from underway.resolve.merging.merge import Merged
from underway.tables.corrections.cells import Row, by_fact, set_cells
from underway.tables.corrections.cuts import Cuts, Reread
from underway.tables.corrections.drafts import Draft
from underway.tables.corrections.plan import CUTS, EDITS, Plan, Use, find_leaders
from underway.tables.corrections.values import Values
from underway.tables.events import event_row

_NO_MATCH = "no mention has this id"


class Corrections:
    """`see` each shard's mentions, pick the events that are `named`, and `apply`."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._wanted = pl.Series([use.mention for use in plan.uses()], dtype=pl.String).implode()
        self._reports: dict[str, str] = {}  # by the id of a named mention
        self._named: set[str] = set()
        self._failures: dict[Use, str] = {}
        self._unlocated: dict[Decision, str] = {}
        self._dropped_events = 0
        self._cuts = Cuts({})
        self._removed: list[pl.Series] = []  # the ids of dropped mentions

    def see(self, mentions: pl.DataFrame) -> None:
        found = mentions.filter(mentions["mention_id"].is_in(self._wanted))
        self._reports.update(found.select("mention_id", "event_id").iter_rows())
        self._named.update(found["event_id"])

    def names(self, event: Merged) -> bool:
        return any(report.id in self._named for report in (*event.reports, *event.reprints))

    def apply(
        self,
        events: Iterable[Merged],
        originals: Mapping[str, str],
        best_mentions: dict[str, str],
        reread: Reread,
    ) -> Iterator[tuple[Merged, Row]]:
        """What becomes of the events. `best_mentions` gains those of the reports that were cut."""
        found = list(events)
        drafts = [Draft(event, [*event.reports, *event.reprints]) for event in found]
        reprints = {report.id for event in found for report in event.reprints}
        cuts = self._by_draft(drafts, CUTS, {})
        self._cuts = Cuts(originals)
        self._cuts.make(cuts, self._reports, reread)
        for (part, mention), whole in self._cuts.parts:
            best_mentions[part.id] = mention
            if whole.id in reprints:
                reprints.add(part.id)
        drafts += self._cuts.new
        drops = self._by_draft(drafts, [Action.DROP], {})
        dropped = {draft: uses[0].decision for draft, uses in drops.items()}
        emptied = (d for d in drafts if not d.reports and d.marks == {Action.DROP_MENTION})
        self._dropped_events = len({*dropped, *emptied})
        self._merge(self._by_draft(drafts, [Action.MERGE], dropped))
        edits = self._by_draft(drafts, EDITS, dropped)
        for draft in (d for d in drafts if d.reports and d not in dropped):
            event = draft.merged(reprints, originals)
            row = event_row(event, originals, best_mentions)
            self._edit(row, draft, edits.get(draft, []))
            yield event, row | {"corrected": sorted(map(str, draft.marks)) or None}

    def refiled(self, mentions: pl.DataFrame, reports: Container[str]) -> pl.DataFrame:
        """Each mention with its new report's id as `event_id`, if that is one of the `reports`."""
        filed = [
            None if key in self._cuts.dropped else self._cuts.moved.get(key, report)
            for key, report in mentions.select("mention_id", "event_id").iter_rows()
        ]
        kept = pl.Series([report in reports for report in filed], dtype=pl.Boolean)
        self._removed.append(mentions["mention_id"].filter(~kept))
        return mentions.with_columns(event_id=pl.Series(filed, dtype=pl.String)).filter(kept)

    def remaining(self, spans: pl.DataFrame) -> pl.DataFrame:
        return spans.filter(~spans["mention_id"].is_in(pl.concat(self._removed).implode()))

    def describe(self) -> dict[str, Any]:
        """What run.json records."""
        failed = [use for use in self._plan.uses() if use in self._failures]
        return {
            "decisions": len(self._plan.decisions),
            "applied": len(self._plan.decisions) - len({use.decision for use in failed}),
            "dropped_events": self._dropped_events,
            "not_applied": [
                _row(use.decision)
                | {"action": str(use.decision.action), "mention_id": use.mention}
                | {"reason": self._failures[use]}
                for use in failed
            ],
            "places_not_found": [
                _row(decision) | {"place": self._unlocated[decision]}
                for decision in self._plan.decisions
                if decision in self._unlocated
            ],
        }

    def _by_draft(
        self, drafts: list[Draft], actions: Iterable[Action], dropped: Mapping[Draft, Decision]
    ) -> dict[Draft, list[Use]]:
        """Find the event of each mention that these actions name, or note why it has none."""
        holders = {report.id: draft for draft in drafts for report in draft.reports}
        uses: dict[Draft, list[Use]] = {}
        for use in self._plan.uses(*actions):
            report = self._cuts.moved.get(use.mention) or self._reports.get(use.mention)
            if not report:
                self._failures[use] = _NO_MATCH
            elif drop := self._cuts.dropped.get(use.mention):
                self._failures[use] = f"{drop.cited} drops a copy of its sentence"
            elif drop := dropped.get(holders[report]):
                self._failures[use] = f"{drop.cited} drops its event"
            else:
                uses.setdefault(holders[report], []).append(use)
        return uses

    def _merge(self, uses: Mapping[Draft, list[Use]]) -> None:
        merges: dict[Decision, list[Draft]] = {}
        for draft, own in uses.items():
            for use in own:
                merges.setdefault(use.decision, []).append(draft)
        # A merge still holds if the rules have since come to agree with it.
        whole = (drafts for drafts in merges.values() if len(drafts) > 1)
        for draft, leader in find_leaders(whole).items():
            leader.marks.add(Action.MERGE)
            if draft is not leader:
                leader.change(Action.MERGE)
                leader.marks |= draft.marks
                leader.reports += draft.reports
                draft.reports = []

    def _edit(self, row: Row, draft: Draft, uses: list[Use]) -> None:
        values = {use.decision: self._plan.values[use.decision] for use in uses}
        for fact in by_fact(values):
            try:
                row |= set_cells(row, fact, self._plan.gazetteer)
            except InputError as conflict:
                # It shows only now, and must not cost a night's run.
                reason = _without_file(str(conflict), next(iter(fact)).file)
                self._failures |= {use: reason for use in uses if use.decision in fact}
            else:
                draft.marks.update(column for own in fact.values() for column in own)
                self._note_unlocated(row, fact)

    def _note_unlocated(self, row: Row, fact: Mapping[Decision, Values]) -> None:
        for decision, own in fact.items():
            if (name := own.get("place")) and row["latitude"] is None:
                self._unlocated[decision] = name


def _row(decision: Decision) -> dict[str, object]:
    return {"row": decision.row, "sheet": decision.sheet}


def _without_file(message: str, file: str) -> str:
    return message.removeprefix(f"{file}, ").removesuffix(".")
