"""Write underway's own labels, and ECB+, as files in the CASE formats."""

import gzip
import json
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy.sparse.csgraph import connected_components

from underway.files import replacing
from underway.findings import CASE_ROLES
from underway.models.papers.text import word_offsets
from underway.models.words import span_tags
from underway.train.corpora import CORPORA, detokenise, load_corpus
from underway.train.experiments.protest_data import SUBTASKS
from underway.train.labels import Record, load_labels, wording

SOURCE = (
    "Not the CASE data: underway's model-labelled open text, with ECB+ (labelled by Cybulska and "
    "Vossen) as the extra coreference data. Scores can't be compared with the printed ones."
)


def holds_corpora(folder: Path) -> bool:
    return any((folder / f"{corpus}.jsonl.gz").is_file() for corpus in CORPORA)


def write_case_files(corpora: Path, labels: Path, folder: Path) -> None:
    """Invented text is left out, since it may give no reported score."""
    records = load_labels(labels, {corpus: load_corpus(corpora, corpus) for corpus in CORPORA})
    test = [record for record in records if record.corpus != "written" and record.split == "test"]
    tested = {wording(sentence.text) for record in test for sentence in record.sentences}
    training = [
        record
        for record in records
        if record.corpus != "written"
        and record.split != "test"
        and not any(wording(s.text) in tested for s in record.sentences if s.event)
    ]
    for task, lines in _WRITERS.items():
        for name, chosen in (("train", training), ("test", test)):
            _write(folder, task, name, (line for record in chosen for line in lines(record)))
    labelled = {record.id for record in records if record.corpus == "ecb-plus" and record.document}
    _write(folder, "coreference", "extra", _ecb(corpora / "ecb-plus.jsonl.gz", labelled))


def _write(folder: Path, task: str, name: str, lines: Iterable[str]) -> None:
    file = folder / f"subtask{SUBTASKS[task]}" / f"{name}.{'txt' if task == 'spans' else 'json'}"
    with replacing(file) as partial:
        partial.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def _document(record: Record) -> Iterator[str]:
    if record.document is not None:
        text = " ".join(sentence.text for sentence in record.sentences)
        yield json.dumps({"id": record.id, "text": text, "label": int(record.document)})


def _sentences(record: Record) -> Iterator[str]:
    for number, sentence in enumerate(record.sentences):
        if sentence.event is not None:
            row = {"id": f"{record.id}#{number}", "sentence": sentence.text}
            yield json.dumps(row | {"label": int(sentence.event)})


def _coreference(record: Record) -> Iterator[str]:
    events = {
        n: (s.text, s.cluster) for n, s in enumerate(record.sentences) if s.cluster is not None
    }
    return _clustered(record.id, events)


def _clustered(name: str, events: Mapping[int, tuple[str, Hashable]]) -> Iterator[str]:
    clusters: dict[Hashable, list[int]] = {}
    for number, (_, event) in events.items():
        clusters.setdefault(event, []).append(number)
    if len(events) > 1:
        row = {"id": name, "sentence_no": [*events], "sentences": [t for t, _ in events.values()]}
        yield json.dumps(row | {"event_clusters": [*clusters.values()]})


def _spans(record: Record) -> Iterator[str]:
    for sentence in record.sentences:
        if sentence.event:
            words = word_offsets(sentence.text)
            tags = span_tags([span for span in sentence.spans if span[0] in CASE_ROLES], words)
            yield "SAMPLE_START\tO"
            yield from (
                f"{sentence.text[a:b]}\t{tag}" for (a, b), tag in zip(words, tags, strict=True)
            )
            yield ""


def _ecb(path: Path, left_out: set[str]) -> Iterator[str]:
    """Its validated sentences. Those that share an event, directly or not, are one cluster."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            sentences = [s for s in row["sentences"] if s.get("annotated") and s["events"]]
            homes = _linked([{e["cluster"] for e in s["events"]} - {None} for s in sentences])
            events = {
                s["no"]: (detokenise(s["text"]), h) for s, h in zip(sentences, homes, strict=True)
            }
            if row["id"] not in left_out:
                yield from _clustered(row["id"], events)


def _linked(events: Sequence[set[str]]) -> list[int]:
    shared = np.array([[bool(a & b) for b in events] for a in events])
    return connected_components(shared)[1].tolist() if events else []


_WRITERS: dict[str, Callable[[Record], Iterator[str]]] = {
    "document": _document,
    "sentence": _sentences,
    "coreference": _coreference,
    "spans": _spans,
}
