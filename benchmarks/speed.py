"""Time the whole `underway extract` process beside the papers' pipeline, in words a second."""

import argparse
import gzip
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from papers_pipeline import time_papers_pipeline


def time_extract(articles, *options):
    """Seconds from the command's start to its end, with all tables written."""
    with tempfile.TemporaryDirectory() as folder:
        news = Path(folder, "news.jsonl")
        news.write_text("".join(json.dumps(article) + "\n" for article in articles))
        call = [sys.executable, "-m", "underway", "extract", news, "-o", Path(folder, "out")]
        started = time.perf_counter()
        subprocess.run([*call, *options], check=True, capture_output=True)
        return time.perf_counter() - started


def report(name, articles, seconds):
    words = sum(len(f"{article['title'] or ''} {article['text']}".split()) for article in articles)
    rate = words / seconds
    print(f"{name:<22}{len(articles):>7,} articles{seconds:>8.1f} s{rate:>9,.0f} words a second")
    return rate


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="gzipped JSON Lines with title and text")
    parser.add_argument("--sample", type=int, default=300, help="articles for the baseline")
    arguments = parser.parse_args()
    with gzip.open(arguments.corpus, "rt", encoding="utf-8") as lines:
        articles = list(map(json.loads, lines))
    shuffled = random.Random(0).sample(articles, len(articles))
    sample, some = shuffled[: arguments.sample], shuffled[:2000]

    print(f"{os.cpu_count()} cores")
    baseline = report("papers' pipeline", sample, time_papers_pipeline(sample))
    ours = report("extract", articles, time_extract(articles))
    report("extract, same sample", sample, time_extract(sample))
    report("extract, one worker", some, time_extract(some, "--workers", "1"))
    report("extract, one article", sample[:1], time_extract(sample[:1]))
    print(f"extract is {ours / baseline:.1f} times as fast as the papers' pipeline")


if __name__ == "__main__":
    main()
