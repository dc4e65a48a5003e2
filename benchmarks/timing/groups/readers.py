"""Readers.

Articles of `wikinews`, written in each format. The first table is reading alone, on one core, up to
checked and dated articles. The bare library only parses the bytes. The second is the whole job.
"""

from functools import partial
from itertools import cycle, islice

from reading import read

import underway
from timing.bench import in_python, seconds
from timing.files import KINDS, save
from timing.markdown import beside
from underway.article import Article

_FIELDS = ("id", "date", "title", "text")


def run(bench):
    rows = bench.corpus("wikinews.jsonl.gz")
    news = [
        {field: row[field] for field in _FIELDS} for row in rows if row["title"] and row["date"]
    ]
    for name, kind in KINDS.items():
        for count in bench.pick((5, 200 if kind.slow else 2000), (5,)):
            folder = save(kind, list(islice(cycle(news), count)), bench.folder())
            found = sum(isinstance(record, Article) for record in read(folder))
            if found < 0.95 * count:
                raise RuntimeError(f"{name}: only {found} of {count} articles were read.")
            ours, bare = seconds(partial(read, folder), 1), seconds(partial(_bare, kind, folder))
            yield beside(name, f"{count:,} articles", ours, kind.library, bare)

    yield "A whole run, beside the same articles as JSON Lines:"
    for interface, count, time in [
        ("command", 5, lambda folder: bench.extract(folder).seconds),
        ("Python", bench.pick(60, 5), _in_python),
    ]:
        times = {
            name: time(save(kind, news[:count], bench.folder()))
            for name, kind in islice(KINDS.items(), bench.pick(None, 2))
        }
        plain = times.pop("JSON Lines")
        for name, ours in times.items():
            yield beside(f"{name}, {interface}", f"{count} articles", ours, "JSON Lines", plain)


def _bare(kind, folder):
    return [kind.read(path) for path in folder.iterdir()]


def _in_python(path):
    return in_python(partial(underway.extract, path, workers=1)).seconds
