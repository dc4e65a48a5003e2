"""Goals.

`extract` is timed as a whole process, with start-up, the event rules, the CSV tables and the
report. General news is `reuters-dev`, and protest-heavy news is `glocon-dev`. The two baselines in
PyTorch read a seeded sample: every other batch before the other runs and the rest after them, since
a machine's speed may drift. Loading their models is not counted.
"""

from statistics import median

import polars as pl

from timing import int8
from timing.bench import CORES, command, program, words
from timing.markdown import duration, figure
from timing.papers_pipeline import MINILM, PAPERS, time_half

_EMPTY_PROGRAM = """
import typer
app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
app.command("nothing")(lambda: None)
app()
"""
_PEAK = (
    "The encoder does {:,.0f} billion int8 operations a second on one core, which is {:.0%} of the"
    " core's peak of {:,.0f} billion. The count is two for each word piece and int8 weight, over"
    " the time in `InferenceSession.run`. The peak is measured: the best rate of one thread in a"
    " bare `MatMulInteger` of ONNX Runtime, on matrices that fit the cache."
)


def run(bench):
    news = bench.corpus("reuters-dev.jsonl.gz")[: bench.pick(None, 40)]
    heavy = bench.corpus("glocon-dev/documents.jsonl")[: bench.pick(None, 20)]
    sample = news[: bench.pick(bench.sample, 1)]
    stock = {"The papers' pipeline": PAPERS, "MiniLM-L6": MINILM}
    before = {name: time_half(encoders, sample, 0) for name, encoders in stock.items()}
    full, only = bench.extract(news), bench.extract(news, "--only", "protests")
    peak = int8.peak()
    one = bench.extract(news, "--workers", 1, probed=True)
    peak = max(peak, int8.peak())
    two = full if CORES == 2 else bench.extract(news, "--workers", 2)
    heavy_full, heavy_only = bench.extract(heavy), bench.extract(heavy, "--only", "protests")
    single, many = _in_turn(
        bench.pick(3, 1),
        lambda: bench.extract(_with_protest(news, full)).seconds,
        lambda: bench.extract(news[:800]).seconds,
    )
    helped, empty = _in_turn(
        bench.pick(15, 1),
        lambda: command("--help"),
        lambda: program("-c", _EMPTY_PROGRAM, "--help"),
    )
    after = {name: time_half(encoders, sample, 1) for name, encoders in stock.items()}

    papers, minilm = (
        (words(news) / full.seconds) / (words(sample) / (before[name] + after[name]))
        for name in stock
    )
    for what, goal, measured in [
        ("`extract` against the papers' pipeline", "100 times", _times(papers)),
        ("`extract` against one pass of fp32 MiniLM-L6", "5 times", _times(minilm)),
        ("`--only protests` against the full run", "3 times, keeping 98%", _saving(full, only)),
        ("The same, on protest-heavy news", "keeping 98%", _saving(heavy_full, heavy_only)),
        ("Time outside the encoder", "at most 15%", f"{1 - one.encoder.seconds / one.seconds:.1%}"),
        ("Two workers against one", "1.8 times", _times(one.seconds / two.seconds)),
        ("One article's time against 800's", "under 0.5", figure(single / many)),
        ("`--help` against an empty Typer program", "at most 1.5 times", _times(helped / empty)),
    ]:
        yield {"What": what, "Goal": goal, "Measured": measured}

    for name in stock:
        halves = f"{duration(before[name])} before, {duration(after[name])} after"
        yield _rate(f"{name} ({halves})", sample, before[name] + after[name])
    yield _rate("`extract`", news, full.seconds)
    yield _rate("`extract --only protests`", news, only.seconds)
    yield _rate("`extract --workers 1`", news, one.seconds)
    yield _rate("`extract`, protest-heavy", heavy, heavy_full.seconds)
    yield _rate("`extract --only protests`, protest-heavy", heavy, heavy_only.seconds)
    yield _rate("`extract`", news[:800], many)
    yield _rate("`extract`, an article with a protest", _with_protest(news, full), single)
    yield f"`--help` takes {duration(helped)}, and the empty program {duration(empty)}."
    rate = int8.operations(one.encoder) / one.encoder.seconds
    yield _PEAK.format(rate / 1e9, rate / peak, peak / 1e9)


def _in_turn(rounds, *cases):
    """Each case's median, from rounds that share any drift of the machine between the cases."""
    return map(median, zip(*([case() for case in cases] for _ in range(rounds)), strict=True))


def _mentions(timed):
    table = pl.read_csv(timed.folder / "mentions.csv", infer_schema=False)
    return set(table.select("article_id", "field", "start", "end").rows())


def _with_protest(news, full):
    """The harder case of one article, for which the gazetteer must be loaded too."""
    reporting = {article_id for article_id, *_ in _mentions(full)}
    return [next((article for article in news if article["id"] in reporting), news[0])]


def _saving(full, only):
    wanted = _mentions(full)
    kept = len(wanted & _mentions(only)) / len(wanted) if wanted else 1
    return f"{_times(full.seconds / only.seconds)}, keeping {kept:.1%} of {len(wanted):,} mentions"


def _times(ratio):
    return f"{figure(ratio)} times"


def _rate(what, articles, seconds):
    return {
        "Run": what,
        "Articles": f"{len(articles):,}",
        "Time": duration(seconds),
        "Words a second": f"{words(articles) / seconds:,.0f}",
    }
