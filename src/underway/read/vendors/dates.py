"""The date that opens a line such as "Mittwoch, 31. August 2011 9:50 PM, Late Edition"."""

import datetime
import re
import unicodedata

from underway.read.dates import parse_date, possible_orders

# English, French, German, Spanish, Italian, Dutch and Portuguese, without accents.
_MONTH_NAMES = (
    "january janvier januar janner enero gennaio januari janeiro",
    "february fevrier februar febrero febbraio februari fevereiro",
    "march mars marz maerz marzo maart marco mrz mrt",
    "april avril abril aprile",
    "may mai mayo maggio mei maio",
    "june juin juni junio giugno junho",
    "july juillet juli julio luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre setiembre settembre setembro",
    "october octobre oktober octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december decembre dezember diciembre dicembre dezembro",
)
_MONTHS = {
    spelling: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for spelling in (name, name[:4], name[:3])
    if spelling != "jui"
}
WEEKDAY = (
    r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|wed|thu(?:rs?)?|fri|sat|sun"
    r"|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche|(?:mon|diens|donners|frei|sams|sonn)tag"
    r"|mittwoch|sonnabend|lunes|martes|miercoles|jueves|viernes|sabado|domingo"
    r"|(?:lune|marte|mercole|giove|vener)di|sabato|domenica"
    r"|(?:maan|dins|woens|donder|vrij|zater|zon)dag|(?:segunda|terca|quarta|quinta|sexta)(?:.feira)?)"
)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|o|°)?"
_MONTH = r"(?P<month>[a-z]{3,10})"
_GAP = r"[., ]{1,3}(?:del? )?"
_SPELT = [
    re.compile(rf"(?:{WEEKDAY}{_GAP})?{first}{_GAP}{second}{_GAP}(?P<year>\d{{4}})(?!\d)")
    for first, second in ((_DAY, _MONTH), (_MONTH, _DAY))
]
_EAST_ASIAN = re.compile(r"(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?)")
_NUMERIC = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b")


def leading_date(text: str) -> datetime.date | None:
    """None if the line opens with no whole date, or with one such as 03/04/2021."""
    text = " ".join(text[:200].lower().split())
    if found := _EAST_ASIAN.match(text):
        return parse_date("-".join(found.groups()), None, None)
    if found := _NUMERIC.match(text):
        orders = possible_orders(found[0])
        return None if len(orders) > 1 else parse_date(found[0], min(orders, default=None), None)
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    for found in filter(None, (pattern.match(plain) for pattern in _SPELT)):
        if month := _MONTHS.get(found["month"]):
            return parse_date(f"{found['year']}-{month}-{found['day']}", None, None)
    return None


def looks_like_date(text: str) -> bool:
    """Also true of "Summer, 2008" and of dates in other languages."""
    vague = len(text) <= 30 and re.search(r"(?<!\d)(?:1[89]|20)\d\d(?: \w+)?\W*$", text)
    return bool(vague) or leading_date(text) is not None
