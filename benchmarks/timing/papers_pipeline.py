"""The baselines in stock fp32 transformers, batched by length, on all cores.

The papers' pipeline is RoBERTa-base once over each article and BERT-base once over each sentence.
It is kind to the papers: articles are cut at 512 word pieces, and their span and pair models are
left out. Untrained heads cost what trained ones do.
"""

import time

import torch
import transformers
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from timing.bench import CORES
from underway.detect.sentences import split_sentences

PAPERS = {
    "articles": ("FacebookAI/roberta-base", 4),
    "sentences": ("google-bert/bert-base-uncased", 16),
}
MINILM = {"sentences": ("sentence-transformers/all-MiniLM-L6-v2", 16)}


def time_half(encoders, articles, half):
    """Seconds for every other batch, from 0 or 1, and half of the tokenising, but no loading."""
    torch.set_num_threads(CORES)  # whatever OMP_NUM_THREADS says
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    texts = [f"{article['title'] or ''}\n\n{article['text']}" for article in articles]
    units = {
        "articles": texts,
        "sentences": [text[start:end] for text in texts for start, end in split_sentences(text)],
    }
    seconds = 0.0
    for unit, (name, batch_size) in encoders.items():
        tokenizer = AutoTokenizer.from_pretrained(name)
        model = AutoModelForSequenceClassification.from_pretrained(name, dtype=torch.float32).eval()
        with torch.inference_mode():
            model(**tokenizer("Warm up.", return_tensors="pt"))
            started = time.perf_counter()
            ids = sorted(tokenizer(units[unit], truncation=True)["input_ids"], key=len)
            seconds += (time.perf_counter() - started) / 2
            started = time.perf_counter()
            for at in range(0, len(ids), batch_size)[half::2]:
                model(
                    **tokenizer.pad({"input_ids": ids[at : at + batch_size]}, return_tensors="pt")
                )
            seconds += time.perf_counter() - started
    return seconds
