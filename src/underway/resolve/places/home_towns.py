"""Each paper's home town, as given by --source-places."""

from collections.abc import Mapping
from pathlib import Path

from underway.errors import InputError
from underway.read.delimited import read_delimited
from underway.read.record import Broken, ReadOptions, UnusableFile
from underway.resolve.places.gazetteer import Gazetteer, Place
from underway.resolve.places.namesakes import Clues, choose, likely
from underway.resolve.places.qualifiers import addressed
from underway.resolve.words import plain_words

_AREA_COLUMNS = ("admin1", "region", "state", "country")


def source_key(source: str) -> str:
    return " ".join(plain_words(source)).removeprefix("the ")


def home_towns(
    given: Path | Mapping[str, str], gazetteer: Gazetteer, encoding: str | None
) -> dict[str, Place]:
    """By `source_key`."""
    rows = (
        _read(given, encoding)
        if isinstance(given, Path)
        else [("source_places", *row) for row in given.items()]
    )
    homes: dict[str, Place] = {}
    for where, source, name in rows:
        place = find_place(name, gazetteer, where)
        if homes.setdefault(source_key(source), place) != place:
            raise InputError(f"{where}: {source!r} already has another place.")
    return homes


def _read(path: Path, encoding: str | None) -> list[tuple[str, str, str]]:
    rows = []
    try:
        for record in read_delimited(
            path, ReadOptions(text_column="place", title_column="source", encoding=encoding)
        ):
            where = f"{path}, line {record.position}"
            if isinstance(record, Broken):
                raise InputError(f'{where}: {record.reason}. Quote a place such as "Paris, Texas".')
            cells = {name.lower(): str(cell).strip() for name, cell in record.cells.items()}
            if not cells.get("source"):
                raise InputError(
                    f"{where}: no source. The file needs the columns source and place."
                )
            if cells.get("place"):
                parts = (cells.get(column) for column in ("place", *_AREA_COLUMNS))
                rows.append((where, cells["source"], ", ".join(filter(None, parts))))
    except UnusableFile as error:
        problem = str(error).partition(". ")[0]
        raise InputError(
            f"{path}: {problem}. Give a UTF-8 CSV file with the columns source and place."
        ) from None
    if not rows:
        raise InputError(f"{path}: no rows. Give a CSV file with the columns source and place.")
    return rows


def find_place(name: str, gazetteer: Gazetteer, where: str) -> Place:
    """The place that a user means by "Paris, Texas". An InputError starts with `where`."""
    town, *areas = name.split(",")
    toponym = addressed(town, filter(str.strip, areas), gazetteer)
    if areas and not toponym.entries and gazetteer.find(town):
        problem = f"the gazetteer has no {town!r} in {','.join(areas).strip()!r}"
        raise InputError(f"{where}: {problem}. Give its state, province or country in full.")
    if not toponym.entries:
        advice = "Put a comma before its area, or name a larger town near it"
        raise InputError(f"{where}: {name!r} is not in the gazetteer. {advice}.")
    if place := choose(toponym, Clues(), gazetteer) or (
        len(toponym.entries) == 1 and toponym.entries[0].place
    ):
        return place
    largest = sorted(likely(toponym, gazetteer), key=lambda place: -place.population)
    options = [f'"{p.name}, {p.admin1 or p.country}"' for p in largest]
    raise InputError(
        f"{where}: several places are called {name!r}. Write {' or '.join(options[:3])}."
    )
