"""Tiny encoders, word vectors, a spaCy pipeline and labelled files, all made here."""

import json
from itertools import product

import numpy as np

WHO = ["nurses", "farmers", "students", "miners"]
WHERE = ["Leeds", "Durban", "Lima"]
EVENTS = [(who, verb, where) for who, verb, where in product(WHO, ["marched", "rioted"], WHERE)]
CALM = [
    f"The {who} {verb} in {where}." for who, verb, where in product(WHO, ["live", "work"], WHERE)
]
WORDS = sorted(
    {"the", "in", ".", "marched", "rioted", "live", "work", "march", "riot", "port"}
    | {w.lower() for w in WHO + WHERE}
)


def sentence(event):
    return "The {} {} in {}.".format(*event)


def make_encoder(folder, family="bert"):
    import torch
    import transformers as hf
    from tokenizers import ByteLevelBPETokenizer

    shape = {"num_hidden_layers": 1, "num_attention_heads": 2, "hidden_size": 32}
    shape |= {"intermediate_size": 64, "max_position_embeddings": 42, "initializer_range": 0.1}
    if family == "roberta":
        pieces = ByteLevelBPETokenizer()
        specials = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
        texts = [
            f"{space}{text}" for text in (*CALM, *map(sentence, EVENTS)) for space in ("", " ")
        ]
        pieces.train_from_iterator(texts, 330, special_tokens=specials, show_progress=False)
        model = json.loads(pieces.to_str())["model"]
        tokenizer = hf.RobertaTokenizer(model["vocab"], [tuple(m) for m in model["merges"]])
        config = hf.RobertaConfig(vocab_size=len(tokenizer), type_vocab_size=1, **shape)
    else:
        tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "##s", *WORDS]
        tokenizer = hf.BertTokenizer(vocab={token: n for n, token in enumerate(tokens)})
        kind = hf.AlbertConfig if family == "albert" else hf.BertConfig
        config = kind(vocab_size=len(tokens), **shape)
    torch.manual_seed(0)
    hf.AutoModel.from_config(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def make_vectors(file):
    table = np.random.default_rng(0).normal(size=(len(WORDS), 16))
    rows = zip(WORDS, table.round(4).tolist(), strict=True)
    file.write_text("".join(f"{word} {' '.join(map(str, row))}\n" for word, row in rows))
    return file


def make_pipeline(folder):
    import spacy

    spacy.util.fix_random_seed(0)
    pipeline = spacy.blank("en")
    pipeline.add_pipe("tok2vec")
    pipeline.initialize()
    verbs = [[{"LOWER": {"IN": ["marched", "rioted"]}}]]
    pipeline.add_pipe("attribute_ruler").add(verbs, {"POS": "VERB", "TAG": "VBD", "DEP": "ROOT"})
    pipeline.add_pipe("entity_ruler").add_patterns([{"label": "GPE", "pattern": w} for w in WHERE])
    pipeline.to_disk(folder)
    return folder


def gold_lines(task):
    if task == "spans":
        tags = ["O", "B-participant", "B-trigger", "B-place", "I-place", "O"]
        for who, verb, where in EVENTS:
            yield "SAMPLE_START\tO"
            yield from map("\t".join, zip(["The", who, verb, "in", where, "."], tags, strict=True))
            yield ""
    else:
        yield from (json.dumps({"id": n, **row}) for n, row in enumerate(_rows(task)))


def _rows(task):
    if task == "coreference":  # only marches are reported twice
        for who, where in product(WHO, WHERE):
            texts = [sentence((who, verb, where)) for verb in ("marched", "rioted", "marched")]
            yield {"sentence_no": [1, 4, 7], "sentences": texts, "event_clusters": [[1, 7], [4]]}
        return
    for text, verb in [*((sentence(e), e[1]) for e in EVENTS), *((text, "") for text in CALM)]:
        at = text.index(verb)
        yield {
            "sentence": text,
            "text": f"{CALM[0]} {text}",
            "label": int(bool(verb)),
            "triggers": [{"start": at, "end": at + len(verb)}] if verb else [],
        }


def make_gold(task, file):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("".join(f"{line}\n" for line in gold_lines(task)))
    return file
