"""Factiva's articles, each closed by "Document" and its accession number."""

import re
from collections.abc import Iterable, Iterator, Sequence

from underway.read.record import Broken, Record
from underway.read.vendors.articles import COPYRIGHT, NO_HEADER, record, results_list, split_after
from underway.read.vendors.containers.line import Line
from underway.read.vendors.factiva_plain import WORD_COUNT, header_places, read_plain
from underway.read.vendors.factiva_tagged import is_tagged, read_tagged
from underway.read.vendors.paragraphs import paragraphs

_CLOSING = re.compile(
    r"(?:AN ?\|? ?)?(?:Do[ck]umento?|Документ|文件|文書|문서) "
    r"(?=\S*\d)(?=\S*[A-Za-z])([\w-]{4,30})(?: ?\|)?"
)
_ACCESSION = re.compile(r"(?=\w{0,12}\d{8})\w{16,30}")
_LIST_ENTRY = re.compile(r"\d{4}, [\d,]{1,7} (?:words|mots|Wörter|palabras|parole),")
_LISTED_NUMBER = re.compile(r"\(Do[ck]umento? \w{25}\)")
_SUMMARY = re.compile(
    r"Search Summary|Zusammenfassung der Suche|Récapitulatif|Résumé de la recherche"
    r"|Resumen de (?:la )?búsqueda|Riepilogo|© \d{4} Factiva"
)
_RELEASED = re.compile(r"Released: \d{4}-\S+")
_PUBLISHER = re.compile(
    r"(?:[A-Z&(]\S* ){1,7}\(?(?:(?:Inc|Ltd|Co|Corp|S\.A|B\.V)\.?|Limited|LLC|L\.?P\.?|GmbH|AG|SA"
    r"|plc|PLC|Company|Corporation|Group|Press|Publishing|Newspapers|Agency)\)?"
)


def is_factiva(head: Sequence[Line]) -> bool:
    texts = [line.text for line in head]
    ids = [found[1] for found in map(_CLOSING.fullmatch, texts) if found]
    if any(map(_ACCESSION.fullmatch, ids)) or (ids and header_places(head)) or is_tagged(head):
        return True
    if any(map(_LIST_ENTRY.search, texts)) and any(map(_LISTED_NUMBER.search, texts)):
        return True
    # Many articles give a word count and a date, but only Factiva's then give a language.
    return any("language" in read_plain(head[: place + 30])[0] for place in header_places(head)[:1])


def read_factiva(lines: Iterable[Line]) -> Iterator[Record | Broken]:
    number = 0
    for run in split_after(lines, lambda line: _CLOSING.fullmatch(line.text)):
        closing = _CLOSING.fullmatch(run[-1].text) if run else None
        run = run[:-1] if closing else run
        for fields, body, is_last in _articles(run):
            number += 1
            if closing and is_last:
                fields["id"] = closing[1]
            yield _article(number, fields, body)
        if not (is_tagged(run) or header_places(run)) and (closing or (number and _is_stub(run))):
            number += 1
            yield Broken(number, NO_HEADER)
    if not number:
        raise results_list("Factiva")


def is_lead_only(body: Sequence[str], word_count: str) -> bool:
    """Factiva has views with just the lead, which still state the whole article's length."""
    found = WORD_COUNT.fullmatch(word_count) or re.fullmatch(r"(\d{1,9})", word_count)
    stated = int(re.sub(r"\D", "", found[1])) if found else 0
    return 0 < sum(len(text.encode(errors="replace")) for text in body) < 3 * stated - 300


def _articles(run: list[Line]) -> Iterator[tuple[dict[str, str], list[str], bool]]:
    """More than one where a closing line is lost."""
    if is_tagged(run):
        found = read_tagged(run)
    else:
        places = header_places(run)
        # The title is just above the last blank line.
        ends = [place - (2 if run[place - 2].text else 3) for place in places[1:]]
        bounds = zip([0, *ends], [*ends, len(run)], strict=True)
        found = [read_plain(run[start:end]) for start, end in bounds if places]
    for index, (fields, body) in enumerate(found, 1):
        yield fields, body, index == len(found)


def _article(number: int, fields: dict[str, str], lines: list[str]) -> Record | Broken:
    body = paragraphs(lines)
    while len(body) > 1 and len(body[-1]) < 150 and _is_imprint(body[-1]):
        body.pop()
    cut_short = is_lead_only(body, fields.pop("word_count", "")) or "id" not in fields
    return record(number, body, fields, cut_short=cut_short)


def _is_imprint(text: str) -> bool:
    return bool(COPYRIGHT.match(text) or _RELEASED.fullmatch(text) or _PUBLISHER.fullmatch(text))


def _is_stub(rest: Sequence[Line]) -> bool:
    """Whether what follows the last article is the start of another, and no search summary."""
    texts = [line.text for line in rest if line.text]
    return 0 < len(texts) <= 6 and not any(map(_SUMMARY.match, texts))
