"""The decisions of one file, checked as far as they can be without the articles."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple, TypeVar

from underway.read.decisions import Action, Decision
from underway.resolve.places.gazetteer import Gazetteer
from underway.tables.corrections.cells import by_fact, set_cells
from underway.tables.corrections.values import Values, typed_values

CUTS = (Action.DROP_MENTION, Action.SPLIT, Action.SPLIT_ARTICLE)
EDITS = (Action.SET, Action.CLEAR)

Item = TypeVar("Item", bound=Hashable)


class Use(NamedTuple):
    """One of the mentions that a decision names."""

    decision: Decision
    mention: str


class Plan:
    def __init__(self, decisions: Sequence[Decision], gazetteer: Gazetteer) -> None:
        """Raises InputError for a value that can't be read, or for decisions that conflict."""
        self.decisions = decisions
        self.gazetteer = gazetteer
        self.values = typed_values(decisions, gazetteer)
        self._check_cuts()
        self._check_drops()
        self._check_values()

    def uses(self, *actions: Action) -> Iterator[Use]:
        chosen = (d for d in self.decisions if d.action in actions or not actions)
        return (Use(decision, mention) for decision in chosen for mention in decision.mentions)

    def _check_cuts(self) -> None:
        splits: dict[str, Decision] = {}
        for decision, mention in self.uses(Action.SPLIT, Action.SPLIT_ARTICLE):
            other = splits.setdefault(mention, decision)
            if (other.action, set(other.mentions)) != (decision.action, set(decision.mentions)):
                problem = f"{other.cited} splits {mention} off in another way"
                raise decision.error(f"{problem}. Put the mentions of one new event in one row")

    def _check_drops(self) -> None:
        kept = (Action.MERGE, *EDITS)
        dropped = {(use.decision.action, use.mention): use.decision for use in self.uses()}
        clashes = {Action.DROP: kept, Action.DROP_MENTION: set(Action) - {Action.DROP_MENTION}}
        for (decision, mention), action in product(self.uses(), clashes):
            if decision.action in clashes[action] and (drop := dropped.get((action, mention))):
                advice = "Delete one of the two rows"
                if action == Action.DROP_MENTION:
                    advice += ", or name another mention of the event here"
                raise decision.error(f"{drop.cited} drops {mention}. {advice}")

    def _check_values(self) -> None:
        together = (d.mentions for d in self.decisions if d.action == Action.MERGE)
        splits = (d.mentions for d in self.decisions if d.action in CUTS[1:])
        leaders = find_leaders([*together, *splits])
        events: dict[str, dict[Decision, Values]] = {}
        for decision, mention in self.uses(*EDITS):
            events.setdefault(leaders.get(mention, mention), {})[decision] = self.values[decision]
        for values in events.values():
            for fact in by_fact(values):
                set_cells(None, fact, self.gazetteer)


def find_leaders(sets: Iterable[Sequence[Item]]) -> dict[Item, Item]:
    """Give all the items that a chain of sets links the same one of them."""
    leaders: dict[Item, Item] = {}

    def find(item: Item) -> Item:
        while leaders.setdefault(item, item) != item:
            leaders[item] = item = leaders[leaders[item]]
        return item

    for items in sets:
        for item in items:
            leaders[find(item)] = find(items[0])
    return {item: find(item) for item in list(leaders)}
