"""The labels of Nexis's fields, which follow the language of the publication."""

import re

from underway.read.vendors.articles import label
from underway.read.vendors.dates import leading_date

_NAMES = {
    "title": "headline, title, titre, kop, überschrift, titel, titular, titolo",
    "byline": "byline, author, autor, auteur, autore, signature, name, firma",
    "section": "section, rubrik, rubrique, sectie, sección, seccion, sezione, seção",
    "dateline": "dateline, ortszeile, origine-depeche",
    "highlight": "highlight, encart, chapeau",
    "language": "language, sprache, langue, taal, idioma, lingua",
    "subject": "subject, sujet, pub-subject",
    "url": "url",
}
CELL_OF_LABEL = {name: cell for cell, names in _NAMES.items() for name in names.split(", ")}
LENGTH = frozenset("length länge laenge longueur lengte longitud extensión lunghezza".split())
LOAD_DATE = frozenset("load-date update date-chargement fecha-carga data-caricamento".split())
BODY = frozenset("body text tekst texte texto testo article textkörper corps".split())
INDEXING = frozenset(
    """language subject company country geographic industry organization person ticker url
    correction-date document-type publication-type journal-code""".split()
).union(["journal code"])
KNOWN = frozenset(
    """anchors bio city contact correction distribution edition graphic grafik graphique guests
    notes region reporters series show source state type pub-type type-publication code-revue
    zeitungs-code acc-no societe""".split()
).union(CELL_OF_LABEL, LENGTH, LOAD_DATE, INDEXING)
ALSO_IN_TITLES = frozenset("update correction city country state industry company region".split())
ERROR_NOTICE = re.compile(r"We are sorry but there is an error in this document")
NOT_DELIVERED = "Nexis gave an error notice in place of the article"


def is_load_date(text: str) -> bool:
    return label(text) in LOAD_DATE and bool(leading_date(text.partition(":")[2]))


def is_excerpts(body: list[str]) -> bool:
    """The view that shows only the words around each search term."""
    return bool(body) and body[0].startswith("...") and body[-1].endswith("...")
