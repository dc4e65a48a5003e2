"""How the time and memory of `underway extract` grow from 10,000 to 100,000 distinct articles."""

import argparse
import datetime
import gzip
import json
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

PARAGRAPHS = 5
FIRST_DAY = datetime.date(2010, 1, 1)


def write_news(paragraphs, count, file):
    """Distinct articles, made of real paragraphs drawn at random, over ten years."""
    chance = random.Random(0)
    with file.open("w") as lines:
        for number in range(count):
            day = FIRST_DAY + datetime.timedelta(chance.randrange(3652))
            text = "\n\n".join(chance.sample(paragraphs, PARAGRAPHS))
            print(json.dumps({"id": number, "date": str(day), "text": text}), file=lines)


def resident_bytes(process):
    """Of the process and its workers. Pages that they share are counted for each."""
    total = 0
    with suppress(psutil.Error):
        for member in (process, *process.children(recursive=True)):
            total += member.memory_info().rss
    return total


def measure(name, news, output):
    call = [sys.executable, "-m", "underway", "extract", news, "-o", output, "--overwrite"]
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(call, stderr=subprocess.PIPE)
    while process.poll() is None:
        peak = max(peak, resident_bytes(process))
        time.sleep(0.1)
    seconds = time.perf_counter() - started
    if process.returncode:
        sys.exit(process.stderr.read().decode())
    events = json.loads((output / "run.json").read_bytes())["counts"]["events"]
    print(f"{name:<28}{seconds:>7.1f} s{peak / 1e6:>7,.0f} MB{events:>8,} events", flush=True)
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", help="gzipped JSON Lines with text")
    paragraphs = []
    for corpus in parser.parse_args().corpora:
        with gzip.open(corpus) as lines:
            paragraphs += (p for line in lines for p in json.loads(line)["text"].split("\n\n"))
    with tempfile.TemporaryDirectory() as folder:
        news, times = Path(folder, "news.jsonl"), []
        for count in (10_000, 100_000):
            write_news(paragraphs, count, news)
            times.append(measure(f"{count:,} articles", news, Path(folder, str(count))))
        write_news(paragraphs, 101_000, news)
        measure("the same and 1,000 more", news, Path(folder, "100000"))
        kept = Path(folder, "100000", ".underway", "findings.sqlite").stat().st_size
        print(f"input {news.stat().st_size / 1e6:,.0f} MB, kept work {kept / 1e6:,.0f} MB")
    print(f"ten times the articles take {times[1] / times[0]:.1f} times as long")


if __name__ == "__main__":
    main()
