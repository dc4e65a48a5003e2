"""Work out which of the input's columns holds which part of an article."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from underway.read.record import ReadOptions

# In order of preference, as `_plain` spells them. A wrong guess is worse than none, so names that
# often mean something else (description, time, author, name) are left out.
_NAMES = {
    "text": """text body content fulltext articletext bodytext maintext articlebody articlecontent
        storytext storybody newstext fullcontent maincontent textcontent plaintext fullarticle
        fieldsbodytext story article""".split(),
    "id": "id articleid docid documentid storyid newsid".split(),
    "title": """title headline articletitle articleheadline storytitle newstitle documenttitle
        heading fieldsheadline webtitle""".split(),
    "date": """date publicationdate published pubdate publishdate publishedat datepublished
        publisheddate datepublish dateofpublication publishedon publicationdatetime publishedtime
        publishtime publicationtime webpublicationdate articledate storydate datetime timestamp
        createdat""".split(),
    "source": """source publication newspaper outlet sourcename publicationname publicationtitle
        pubtitle newspapername newssource newsoutlet medianame publisher sourcedomain""".split(),
    "url": "url link articleurl weburl storyurl documenturl articlelink permalink".split(),
}
_SERIES_DATES = [
    *_NAMES["date"],
    *"observationdate timeperiod period day week month quarter year time".split(),
]
ROW_LABELS = "Unnamed: 0"  # pandas' name for a first column that has none
_ROW_LABELS = re.compile(r"Unnamed: 0(?:[._]\d+)?|\.\.\.1")  # readr's name is ...1


@lru_cache(maxsize=256)
def find_columns(columns: tuple[str, ...], options: ReadOptions) -> Mapping[str, str]:
    """Map each part of an article that these columns hold to its column."""
    by_name = {_plain(column): column for column in reversed(columns)}
    if options.required == "date":
        dates = [by_name[name] for name in _SERIES_DATES if name in by_name]
        dates += filter(is_row_labels, columns)
        dates += [first for first in columns[:1] if first in ("", "index")]
        return {"date": dates[0]} if dates else {}
    chosen = chosen_columns(options)
    found = {
        part: name if name in columns else by_name[_plain(name)]
        for part, name in chosen.items()
        if _plain(name) in by_name
    }
    for part in (part for part in _NAMES if part not in chosen):
        candidates = (by_name[name] for name in _NAMES[part] if name in by_name)
        if column := next((c for c in candidates if c not in found.values()), None):
            found[part] = column
    return found


def is_row_labels(column: str) -> bool:
    """Whether this is how R and pandas head their row numbers, or an index of dates."""
    return _ROW_LABELS.fullmatch(column) is not None


def chosen_columns(options: ReadOptions) -> dict[str, str]:
    named = {
        "text": options.text_column,
        "date": options.date_column,
        "title": options.title_column,
        "id": options.id_column,
    }
    return {part: name for part, name in named.items() if name is not None}


def missing_column(part: str, columns: Iterable[str], options: ReadOptions) -> str:
    """The message for an input that lacks a column that it needs."""
    name = chosen_columns(options).get(part)
    wanted = f"column named {name!r}" if name else f"{part} column"
    listed = " ".join(", ".join(columns).split())
    shown = listed if len(listed) <= 200 else f"{listed[:200]}..."
    advice = f"Name the right one with --{part}-column"
    if options.required == "date":
        advice = "Head the column of dates 'date'"
    return f"no {wanted} among: {shown}. {advice}"


def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.lower())
