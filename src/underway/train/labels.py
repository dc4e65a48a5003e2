"""Join the stand-off label records to the corpora's text."""

import hashlib
import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from underway.errors import InputError
from underway.models.interface import Offsets
from underway.tasks.oed import read_oed_archive
from underway.train.corpora import Fields

OED_ARCHIVE = "oed/all_files_compressed.tar.gz"


@dataclass(frozen=True, kw_only=True)
class LabelledSentence:
    """None means not labelled. Offsets count from the start of the sentence."""

    text: str
    event: bool | None = None
    category: str | None = None
    cluster: int | None = None
    spans: Sequence[tuple[str, int, int]] = ()
    triggers: Sequence[Offsets] | None = None


@dataclass(frozen=True, kw_only=True)
class Record:
    """Labelled sentences of one article: all of them, where `document` is not None."""

    corpus: str
    id: str
    split: str
    document: bool | None
    sentences: Sequence[LabelledSentence]


def load_labels(folder: Path, corpora: Mapping[str, Mapping[str, Fields]]) -> list[Record]:
    files = sorted(folder.glob("*/*.jsonl"))
    if not files:
        raise InputError(f"{folder}: no label files. Name the repository's labels folder.")
    records = []
    for file in files:
        for number, line in enumerate(file.read_bytes().splitlines(), 1):
            row = json.loads(line)
            fields = (
                row if row["corpus"] == "written" else corpora[row["corpus"]].get(row["id"], {})
            )
            sentences = [
                labelled_sentence(s, fields, f"{file}, line {number}") for s in row["sentences"]
            ]
            records.append(
                Record(
                    corpus=row["corpus"],
                    id=row["id"],
                    split=row["split"],
                    document=bool(row["document"]) if "document" in row else None,
                    sentences=sentences,
                )
            )
    return records


def labelled_sentence(row: Mapping[str, Any], fields: Fields, where: str) -> LabelledSentence:
    origin = row["start"]
    text = fields.get(row["field"], "")[origin : row["end"]]
    if not hashlib.sha256(text.encode()).hexdigest().startswith(row["sha256"]):
        raise InputError(f"{where}: the corpus's text is not the text that was labelled.")
    triggers = [(start - origin, end - origin) for start, end in row.get("triggers", ())]
    return LabelledSentence(
        text=text,
        event=bool(row["event"]) if "event" in row else None,
        category=row.get("category"),
        cluster=row.get("cluster"),
        spans=[(role, start - origin, end - origin) for role, start, end in row.get("spans", ())],
        triggers=triggers if "triggers" in row else None,
    )


def load_oed(data: Path) -> Iterator[Record]:
    """The OED sentences, with a tenth of the training articles kept for validation."""
    for part in ("training", "testing"):
        for row in read_oed_archive(data / OED_ARCHIVE, part):
            article = row["id"].partition("_")[0]
            split = "validation" if zlib.crc32(article.encode()) % 10 == 0 else "train"
            triggers = [(trigger["start"], trigger["end"]) for trigger in row["triggers"]]
            yield Record(
                corpus="oed",
                id=row["id"],
                split="test" if part == "testing" else split,
                document=None,
                sentences=[LabelledSentence(text=row["sentence"], triggers=triggers)],
            )


def wording(text: str) -> str:
    """What two copies of a sentence share, whatever their case, accents and punctuation."""
    return "".join(filter(str.isalnum, text.lower().encode("ascii", "ignore").decode()))


def held_out_wordings(records: Sequence[Record]) -> set[str]:
    return {wording(s.text) for r in records if r.split != "train" for s in r.sentences}


def training_records(records: Sequence[Record]) -> list[Record]:
    """The training split, less any sentence that another split holds too."""
    held_out = held_out_wordings(records)
    return [
        replace(r, sentences=[s for s in r.sentences if wording(s.text) not in held_out])
        for r in records
        if r.split == "train"
    ]
