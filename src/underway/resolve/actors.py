"""Whether two descriptions name the same people and the same cause."""

import re
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from underway.resolve.passage import Passage
from underway.resolve.patterns import lower_pattern, pattern
from underway.resolve.words import FUNCTION_WORDS, is_ordinary, stems

# These could be said of anyone's protest.
_ANYONE = stems(
    """people persons protesters protestors demonstrators marchers crowd crowds mob group groups
    supporters activists campaigners members residents citizens locals workers employees staff
    strikers pickets men women man woman youths rioters union unions association party movement
    front national federation congress committee council organisation organization coalition
    alliance leaders militants gunmen gunman attackers assailants bomber bombers insurgents
    rebels fighters terrorists extremists government authorities police new plan plans proposed
    policy policies law higher better more trade general unionists personnel crews percent pct
    rise increase offer angry armed young local black white other former suspected unknown
    unidentified masked peaceful violent mass massive huge large big small major fresh latest
    first second third last next long old day days week weeks month year hour hours indefinite
    wildcat illegal nationwide continuing current recent planned similar separate unrelated
    deadly anti pro protest strike striking state hundreds thousands dozens scores tens million
    one two three four five six seven eight nine ten begin began end stage extend suspend went
    call launch hold held start continue another own join said say hike hikes cut cuts eleven
    twelve fifteen twenty largest biggest fought little embassy hundred thousand least nearly
    almost estimated morning evening night co ltd inc plc corp"""
)
_ALIKE = [
    stems(words)
    for words in (
        "pay wage wages salary salaries raise",
        "fees tuition",
        "prisoners inmates detainees",
        "taxi cab cabbies",
        "closure shut shutdown",
        "climate environment environmental environmentalists emissions",
        "migrants immigrants immigration refugees asylum",
        "electricity power blackouts",
        "corruption graft bribery",
        "housing homes rent rents",
        "fishermen fishers fishing",
        "dock dockers dockworkers port harbour longshoremen stevedores",
        "teachers educators teaching schoolteachers",
        "lecturers academics professors faculty",
        "nurses nursing health healthcare hospital",
        "doctors physicians medics",
        "farmers growers peasants farm agricultural",
        "rail railway railroad train railwaymen",
        "miners mine mineworkers mining",
        "seamen sailors seafarers merchant",
        "bank banks banking clerks",
        "car auto autoworkers carworkers motor",
        "shipyard shipbuilding shipbuilders",
        "pupils students schoolchildren",
        "layoffs redundancies dismissals sackings jobs",
        "pension pensions retirement",
        "fuel petrol gasoline diesel",
    )
]
_SAME_AS = {stem: min(alike) for alike in _ALIKE for stem in alike}


_BROAD = stems("drivers operators owners pupils")
_TOPIC = r"[\w-]+(?: (?!(?:and|in|on|at|to|as|over|for)\b)[\w-]+){0,2}"
_BACKS = lower_pattern(
    rf"""\bpro-(\w+)|\b(?:in (?:support|favou?r)|supporters) of ({_TOPIC})
    |\b(\w+(?: rights)?) supporters"""
)
_OPPOSES = lower_pattern(rf"\banti-(\w+)|\b(?:against|opponents of|to oppose) ({_TOPIC})")
_EMBASSY = lower_pattern(r"\b(\w{4})\w*(?:'s)? (?:embassy|consulate)")
_MODIFIERS = lower_pattern(r"(?:\b[\w'&-]+ ){1,3}$")
_THIRD_PERSON = pattern(r"\w+s(?<![sua]s)(?<!ers)(?<!ts)")
_BY_WHOM = pattern(
    r" (?:by|of|at|among) (?:(?:the|about|some|over|more than) )?([\w'&-]+(?: [\w'&-]+){0,3})"
)
_NOUN = pattern(
    r"(?:strike|stoppage|walkout|dispute|action|protest|march|rally|demonstration|sit-in)s?$"
)


class Actors(NamedTuple):
    """The telling words in each role."""

    people: frozenset[str] = frozenset()
    organizers: frozenset[str] = frozenset()
    claims: frozenset[str] = frozenset()
    objects: frozenset[str] = frozenset()  # targets and facilities
    backed: frozenset[str] = frozenset()
    opposed: frozenset[str] = frozenset()

    @classmethod
    def of(cls, passage: Passage, places: frozenset[str]) -> "Actors":
        """`places` are the stems of the sentence's place names, which tell nobody apart."""

        def words(*roles: str) -> frozenset[str]:
            return telling(" ".join(span.text for span in passage.tagged(*roles))) - places

        names = (span.text.split() for span in passage.tagged("organizer"))
        initials = ("".join(word[0] for word in name if word[0].isupper()) for name in names)
        organizers = words("organizer") | stems(" ".join(i for i in initials if len(i) > 2))
        people = words("participant") | (telling(_descriptions(passage)) - places)
        claims = words("claim") | _words_of(_EMBASSY, passage)
        sides = (_words_of(side, passage) - places for side in (_BACKS, _OPPOSES))
        return cls(people, organizers, claims, words("target", "fname"), *sides)

    def joined(self, other: "Actors") -> "Actors":
        return Actors(*(own | others for own, others in zip(self, other, strict=True)))

    def share_people(self, other: "Actors") -> bool:
        """A strike's people may be known by their workplace, which is its object."""
        who, whom = self.people | self.organizers, other.people | other.organizers
        if who & whom <= _BROAD and who - whom and whom - who:  # bus drivers and taxi drivers
            who -= _BROAD
            return bool(who & other.objects or (whom - _BROAD) & self.objects)
        return bool(who & whom or self.people & other.objects or other.people & self.objects)

    def shared(self, other: "Actors") -> int:
        """In how many of who, why and against what the two agree."""
        cause = self.claims & (other.claims | other.objects | other.people)
        cause |= other.claims & (self.objects | self.people)
        return self.share_people(other) + bool(cause) + bool(self.objects & other.objects)

    def oppose(self, other: "Actors") -> bool:
        """Whether one is for what the other is against."""
        return self._backs_foe_of(other) or other._backs_foe_of(self)

    def _backs_foe_of(self, other: "Actors") -> bool:
        return bool(self.backed and (self.backed - self.opposed) & (other.opposed - other.backed))

    def differ(self, other: "Actors", *, striking: bool = False) -> bool:
        """Whether these are two groups. One group's aims may be told in many ways."""
        bodies = _apart(self.organizers, other.organizers)
        causes = _apart(self.claims, other.claims)
        if self.share_people(other):
            if striking or self.organizers & other.organizers or self.shared(other) > 1:
                return False
            objects = _apart(self.objects, other.objects)
            return bodies or (causes and (objects or self.people & other.people <= _BROAD))
        people = bool(self.people and other.people)
        if people and (striking or self.people & other.people):
            return True
        return (people or bodies or causes) and self.shared(other) < 1 + (people or bodies)


@lru_cache(maxsize=10_000)
def telling(text: str) -> frozenset[str]:
    return frozenset(
        _SAME_AS.get(s, s) for s in stems(text) - _ANYONE if s[0].isalpha() and len(s) > 1
    )


def _apart(own: frozenset[str], others: frozenset[str]) -> bool:
    return bool(own and others) and own.isdisjoint(others)


def _words_of(form: re.Pattern[str], passage: Passage) -> frozenset[str]:
    groups = (group for found in form.finditer(passage.lowered) for group in found.groups())
    return telling(" ".join(filter(None, groups)))


def _descriptions(passage: Passage) -> str:
    """What the model's one-word spans leave out: "bank workers", "the seamen's strike"."""
    nouns = [trigger for trigger in passage.triggers[:1] if _NOUN.match(trigger.text)]
    words: list[str] = []
    for span in (*passage.tagged("participant")[:2], *nouns):
        if found := _MODIFIERS.search(passage.before(span.start, 50)):
            words += takewhile(_is_content, reversed(found[0].split()))
        found = _BY_WHOM.match(passage.text, span.end)
        if found and (span.role == "trigger" or not found[0].startswith(" by")):
            words += takewhile(_is_content, found[1].lower().split())
    return " ".join(words)


def _is_content(word: str) -> bool:
    """Not a function word, and not a verb such as "halted" or "says"."""
    is_verb = word.endswith("ed") or (_THIRD_PERSON.fullmatch(word) and is_ordinary(word))
    return word.removesuffix("'s") not in FUNCTION_WORDS and not is_verb
