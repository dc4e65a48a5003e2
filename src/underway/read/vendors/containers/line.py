"""What every container is turned into: lines, with the little formatting that layouts need."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from underway.read.limits import RECORD_CHARACTERS
from underway.read.record import UnusableFile

NEXIS_DOCUMENT = "<DOCFULL>"  # opens each article of Nexis HTML, in a comment, and is given a line


@dataclass(slots=True)
class Line:
    raw: str  # a line of plain text, or a paragraph with its line breaks; tabs part table cells
    centred: bool = False
    link: str = ""
    text: str = field(init=False)  # with single spaces

    def __post_init__(self) -> None:
        self.text = " ".join(self.raw.split())


class LineBuilder:
    """Collects a formatted document's text. The cells of a table row share a line."""

    def __init__(self) -> None:
        self.centred, self.link = False, ""
        self._pieces: list[str] = []
        self._size = 0
        self._done: list[Line] = []

    def add(self, text: str) -> None:
        self._pieces.append(text)
        self._size += len(text) + 8
        if self._size > RECORD_CHARACTERS:
            raise UnusableFile(f"a paragraph is over {RECORD_CHARACTERS:,} characters")

    def end_line(self, *, keep_empty: bool = True) -> None:
        raw = "".join(self._pieces)
        if keep_empty or raw.strip():
            self._done.append(Line(raw.replace("\xad", ""), self.centred, self.link))
        self._pieces, self._size, self.link = [], 0, ""

    def take(self) -> Iterator[Line]:
        done, self._done = self._done, []
        return iter(done)
