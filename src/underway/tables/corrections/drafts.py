"""An event while it is being corrected."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from underway.resolve.accounts import Report
from underway.resolve.merging.merge import Merged
from underway.resolve.merging.profile import Profile


@dataclass(eq=False)
class Draft:
    found: Merged | None = None  # as the rules found it, until its reports change
    reports: list[Report] = field(default_factory=list)  # with the reprints
    marks: set[str] = field(default_factory=set)

    def change(self, mark: str) -> None:
        self.found = None
        self.marks.add(mark)

    def merged(self, reprints: set[str], originals: Mapping[str, str]) -> Merged:
        """`reprints` has the ids of reports that repeated another, which may now be gone."""
        if self.found:
            return self.found
        event = Merged([], [])
        stories: set[str] = set()
        for report in sorted(self.reports, key=lambda r: (r.id in reprints, r.order)):
            story = originals.get(report.article, report.article)
            repeats = report.id in reprints and story in stories
            (event.reprints if repeats else event.reports).append(report)
            stories.add(story)
        # As in merging, the most precise report says what kind of event it is.
        profiles = filter(None, map(Profile.of, sorted(event.reports, key=lambda r: r.order)))
        if first := min(profiles, key=lambda profile: profile.vagueness, default=None):
            event.lasting, event.nationwide = first.lasting, first.nationwide
        return event
