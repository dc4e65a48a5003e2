"""The vendors' layouts, each of which can come in any container."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from underway.read.record import Broken, Record
from underway.read.vendors.containers.line import Line
from underway.read.vendors.factiva import is_factiva, read_factiva
from underway.read.vendors.nexis_classic import is_nexis_classic, read_nexis_classic
from underway.read.vendors.nexis_uni import is_nexis_uni, read_nexis_uni
from underway.read.vendors.proquest import is_proquest, read_proquest

Layout = Callable[[Iterable[Line]], Iterator[Record | Broken]]

_LAYOUTS = (
    (is_proquest, read_proquest),
    (is_nexis_classic, read_nexis_classic),
    (is_nexis_uni, read_nexis_uni),
    (is_factiva, read_factiva),
)


def find_layout(head: Sequence[Line]) -> Layout | None:
    return next((read for matches, read in _LAYOUTS if matches(head)), None)
