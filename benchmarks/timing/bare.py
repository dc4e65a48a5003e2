"""What the bare libraries do for each command. Each imports its own, as a script would."""

import json
import re
from pathlib import Path


def load_tables(folder):
    import polars as pl

    return {file.stem: pl.read_csv(file, infer_schema=False) for file in Path(folder).glob("*.csv")}


def count_by_day(folder):
    tables = load_tables(folder)
    keys = {"articles": ["date"], "ongoing": ["date", "lemma"], "events": ["date", "category"]}
    return [tables[name].group_by(columns).len() for name, columns in keys.items()]


def pairwise_causes(file):
    import polars as pl
    from causes import pairwise

    return pairwise(pl.read_csv(file))


def score_labels(gold, predictions):
    from sklearn.metrics import f1_score

    found = {row["id"]: row["prediction"] for row in _rows(predictions)}
    pairs = [(row["label"], found[row["id"]]) for row in _rows(gold)]
    return f1_score(*zip(*pairs, strict=True), average="macro")


def score_clusters(gold, predictions):
    from scorch.scores import conll2012

    key, response = (
        [
            {(row["id"], number) for number in cluster}
            for row in _rows(file)
            for cluster in row[name]
        ]
        for file, name in ((gold, "event_clusters"), (predictions, "pred_clusters"))
    )
    return conll2012(key, response)


def score_spans(gold, predictions):
    from seqeval.metrics import f1_score

    wanted, found = (
        [re.findall(r"\t(.+)", sample) for sample in Path(file).read_text("utf-8").split("\n\n")]
        for file in (gold, predictions)
    )
    return f1_score(wanted, found)


def score_triggers(gold, predictions):
    from sklearn.metrics import f1_score

    pairs = []
    for rows in zip(_rows(gold), _rows(predictions), strict=True):
        wanted, found = ({trigger["start"] for trigger in row["triggers"]} for row in rows)
        starts = (word.start() for word in re.finditer(r"\w+|\S", rows[0]["sentence"]))
        pairs += ((start in wanted, start in found) for start in starts)
    return f1_score(*zip(*pairs, strict=True))


def fine_tune(file, encoder, folder, progress=lambda: None):
    """One epoch as a tutorial has it, with underway's batch size, precision and held-out fifth."""
    import torch
    import transformers

    from underway.train.devices import mixed_precision

    tokenizer = transformers.AutoTokenizer.from_pretrained(encoder)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(encoder)
    optimiser = torch.optim.AdamW(model.parameters(), lr=5e-5, fused=True)

    def losses(rows):
        for batch in (rows[at : at + 32] for at in range(0, len(rows), 32)):
            inputs = tokenizer(
                [row["sentence"] for row in batch], padding=True, return_tensors="pt"
            )
            with mixed_precision(model.device):
                loss = model(**inputs, labels=torch.tensor([row["label"] for row in batch])).loss
            yield loss

    rows = _rows(file)
    model.train()
    for loss in losses(rows[len(rows) // 5 :]):
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        progress()
    model.eval()
    with torch.no_grad():
        sum(losses(rows[: len(rows) // 5]))
    model.save_pretrained(folder)


def _rows(file):
    with open(file, "rb") as lines:
        return list(map(json.loads, lines))
