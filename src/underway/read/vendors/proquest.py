"""ProQuest's text download: labelled fields, with a rule of underscores between records."""

import re
from collections.abc import Iterable, Iterator, Sequence

from underway.read.record import Broken, Record
from underway.read.vendors.articles import (
    NO_HEADER,
    footer_start,
    label,
    labelled_values,
    record,
    results_list,
    split_after,
)
from underway.read.vendors.containers.line import Line
from underway.read.vendors.paragraphs import paragraphs

_RULE = "_" * 60
_ANY_RULE = re.compile("_{20,}")
_NUMBER = re.compile(r"Do[ck]umento? \d+ \w+ \d+")
_NAMES = {
    "body": "full text, texte intégral, volltext, texto completo",
    "abstract": "abstract, abstract (summary), résumé, kurzfassung, resumen",
    "title": "title, titre, titel, título",
    "source": "publication title, titre de publication, titre de la publication, "
    "titel der publikation, publikationstitel, título de publicación",
    "date": "publication date, date de publication, publikationsdatum, fecha de publicación",
    "id": "proquest document id, id de document proquest, proquest-dokument-id, "
    "id del documento de proquest",
    "url": "document url, url du document, dokument-url, url del documento",
    "section": "section, bereich, sección",
    "byline": "author, auteur, autor",
    "language": "language of publication",
    "subject": "subject, sujet, thema, materia",
    "info": "publication info",
}
_CELL_OF_LABEL = {name: cell for cell, names in _NAMES.items() for name in names.split(", ")}
_KNOWN = frozenset(_CELL_OF_LABEL).union(
    "links, location, people, company / organization, business indexing term, classification, "
    "identifier / keyword, url, ethnicity, narrow subject, broad subject, mesh, product name, "
    "publication year, copyright, last updated, database".split(", ")
)
_UNAVAILABLE = re.compile(r"(?:None|Not) available\.?|Non disponible\.?|Nicht verfügbar\.?")
_NOT_STORY = re.compile(
    r"(?:CAPTION|CREDIT|Credit|Caption|Word count):|Illustration(?: Caption:|$)"
)
_DATE_IN_INFO = re.compile(r"\d\d? \w{3,9} \d{4}")


def is_proquest(head: Sequence[Line]) -> bool:
    texts = [line.text for line in head]
    cells = {_CELL_OF_LABEL.get(label(text)) for text in texts}
    if "id" in cells and cells & {"body", "abstract", "source"}:
        return True
    if {"body", "source"} <= cells and any(map(_ANY_RULE.fullmatch, texts)):
        return True
    is_named = any("proquest" in text.lower() for text in texts)
    return (
        _RULE in texts
        and (is_named or any(map(_NUMBER.fullmatch, texts)))
        and (
            bool(cells & {"body", "abstract", "source", "info"})
            or "Report Information from ProQuest" in texts
        )
    )


def read_proquest(lines: Iterable[Line]) -> Iterator[Record | Broken]:
    number = 0
    for run in split_after(_even_rules(lines), _is_rule):
        is_closed = bool(run) and _is_rule(run[-1])
        run = run[:-1] if is_closed else run
        texts = [line.text for line in run if line.text]
        if any(label(text) in _CELL_OF_LABEL for text in texts):
            number += 1
            yield _article(number, run, is_closed=is_closed)
        elif texts and _NUMBER.fullmatch(texts[0]):
            number += 1
            yield Broken(number, NO_HEADER)
    if not number:
        raise results_list("ProQuest")


def _even_rules(lines: Iterable[Line]) -> Iterator[Line]:
    """A rule of another length belongs to the story, unless the story's fields have come."""
    after_fields = False
    for line in lines:
        even = Line(_RULE) if after_fields and _ANY_RULE.fullmatch(line.text) else line
        cell = _CELL_OF_LABEL.get(label(line.text))
        after_fields = cell in ("source", "id") or (
            after_fields and cell != "body" and not _is_rule(even)
        )
        yield even


def _is_rule(line: Line) -> bool:
    return line.text.endswith(_RULE) and not line.text.endswith(f"_{_RULE}")


def _article(number: int, lines: list[Line], *, is_closed: bool) -> Record | Broken:
    raws = [raw for line in lines for raw in line.raw.splitlines() if raw.strip()]
    texts = [" ".join(raw.split()) for raw in raws]
    cells = [_CELL_OF_LABEL.get(label(text)) for text in texts]
    anchors = [i for i, cell in enumerate(cells) if cell == "source"] or [
        i for i, cell in enumerate(cells) if cell in ("date", "id")
    ]
    start = cells.index("body") if "body" in cells else len(texts)
    anchor = anchors[-1] if anchors and anchors[-1] > start else len(texts)
    end = start + 1 + footer_start(texts[start + 1 :], max(0, anchor - start - 1), _KNOWN)
    fields = labelled_values(texts[end:] + texts[:start], _CELL_OF_LABEL)
    heading = texts[1:2] if _NUMBER.fullmatch(texts[0]) else texts[:1]
    if heading and label(heading[0]) not in _KNOWN:
        fields.setdefault("title", heading[0])
    info, abstract = fields.pop("info", ""), fields.pop("abstract", "")
    fields.pop("body", None)
    fields["source"] = re.split(r"[;\[]", fields.get("source", info))[0]
    if "date" not in fields and (found := _DATE_IN_INFO.search(info)):
        fields["date"] = found[0]
    body = _story(
        [raw.partition(":")[2] for raw in raws[start : start + 1]] + raws[start + 1 : end]
    )
    if not body and (summary := _story([abstract])):
        return record(number, summary, fields, cut_short=True)
    return record(number, body, fields, cut_short=not is_closed and end >= len(texts))


def _story(lines: list[str]) -> list[str]:
    found = (text.removeprefix("Enlarge this image.").strip() for text in paragraphs(lines))
    return [t for t in found if t and not _NOT_STORY.match(t) and not _UNAVAILABLE.fullmatch(t)]
