"""Time each feature beside a stated baseline, and print the figures as Markdown.

A group is a file in groups/. Its docstring is its heading and method, and its `run(bench)` yields
the rows of its tables, as dicts, and any paragraphs between them.
"""

import argparse
import inspect
import sys
import tempfile
import time
import warnings
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).resolve().parent


def main():
    from timing.bench import WARM_UP, Bench
    from timing.markdown import hardware, lines

    names = sorted(file.stem for file in HERE.glob("groups/[!_]*.py"))
    names.sort(key=lambda name: name != "goals")
    parser = argparse.ArgumentParser("python benchmarks/timing", description=__doc__.split("\n")[0])
    parser.add_argument("data", metavar="DATA", type=Path, help="the corpora's folder")
    parser.add_argument("groups", metavar="GROUP", nargs="*", help=f"of {', '.join(names)}")
    parser.add_argument("--quick", action="store_true", help="tiny inputs, to see that it runs")
    parser.add_argument("--sample", type=int, default=300, help="articles for the papers' pipeline")
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.groups).difference(names):
        parser.error(f"{min(unknown)} is not one of {', '.join(names)}")
    if not arguments.data.is_dir():
        parser.error(f"{arguments.data} is not a folder")

    warnings.filterwarnings("ignore", module="urllib3")  # of a proxy library that is not used
    print(hardware() + " A quick run: these figures mean nothing." * arguments.quick)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.data, Path(scratch), arguments.quick, arguments.sample)
        bench.extract([WARM_UP])  # lest the first case pay for compiling and for a cold disk
        for name in arguments.groups or names:
            started, group = time.perf_counter(), import_module(f"timing.groups.{name}")
            heading, _, method = inspect.getdoc(group).partition("\n")
            print(f"\n## {heading.removesuffix('.')}\n{method}")
            for line in lines(group.run(bench)):
                print(line, flush=True)
            print(f"[{name} took {time.perf_counter() - started:.0f} s]", file=sys.stderr)


if __name__ == "__main__":
    # As for the tests, whose writers of sample files are used here too.
    sys.path[:1] = [str(HERE.parent), str(HERE.parents[1] / "tests")]
    main()
