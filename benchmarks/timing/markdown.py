"""Figures as Markdown tables."""

import platform
import re
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import psutil

from timing.bench import CORES

_FIGURE = re.compile(r"[\d.,]+(?:%| s| ms)?")
_INT8_FLAGS = ("amx_int8", "avx512_vnni", "avx_vnni", "asimddp", "avx2")  # best first


def beside(what, size, seconds, baseline, baseline_seconds):
    """The usual row: a case beside its baseline."""
    return {
        "What": what,
        "Input": size,
        "Time": duration(seconds),
        "Baseline": baseline,
        "Its time": duration(baseline_seconds),
        "Times as long": figure(seconds / baseline_seconds),
    }


def duration(seconds):
    return f"{figure(seconds)} s" if seconds >= 1 else f"{figure(1000 * seconds)} ms"


def figure(number):
    return f"{number:,.{0 if number >= 100 else 1 if number >= 10 else 2}f}"


def lines(items):
    """A string is a paragraph, and dicts in a row that have the same keys are a table."""
    columns = None
    for item in items:
        if isinstance(item, str):
            columns = None
            yield f"\n{item}"
            continue
        if list(item) != columns:
            columns = list(item)
            rules = ("--:" if _FIGURE.fullmatch(cell) else "---" for cell in item.values())
            yield f"\n| {' | '.join(columns)} |\n|{'|'.join(rules)}|"
        yield f"| {' | '.join(item.values())} |"


def hardware():
    facts = ""
    with suppress(OSError):
        facts = Path("/proc/cpuinfo").read_text()
    named = re.search(r"model name\s*: (.*)", facts)
    processor = named[1] if named else platform.processor() or platform.machine()
    flag = next((f" with {flag}" for flag in _INT8_FLAGS if flag in facts.split()), "")
    return (
        f"{CORES} cores of {processor}{flag}, {psutil.virtual_memory().total / 2**30:.0f} GiB,"
        f" {platform.system()}, Python {platform.python_version()},"
        f" ONNX Runtime {version('onnxruntime')}, underway {version('underway')}."
    )
