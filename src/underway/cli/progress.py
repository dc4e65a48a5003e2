"""What a long command says while it runs, and when it is stopped."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from underway.errors import InputError, UnderwayError
from underway.progress import Progress

_GO_ON = "The work so far is kept: run the same command to go on."


@contextmanager
def progress_bar(*, verbose: bool = False) -> Iterator[Progress]:
    """`verbose` prints each stage on a line of its own, terminal or not."""
    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        *bars.Progress.get_default_columns()[1:],
        bars.MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    ) as bar:
        stages: dict[str, bars.TaskID] = {}

        def show(stage: str, done: int, total: int | None) -> None:
            if stage not in stages:
                for earlier in bar.task_ids:
                    bar.remove_task(earlier)
                stages.clear()
                if verbose:
                    print(f"{time.strftime('%X')} {stage}", file=sys.stderr)
                stages[stage] = bar.add_task(stage, total=total)
            bar.update(stages[stage], completed=done)

        yield show


def take_back_interrupts() -> None:
    """Take Ctrl-C back from Polars, whose handler does not interrupt a wait."""
    signal.signal(signal.SIGINT, signal.getsignal(signal.SIGINT))


@contextmanager
def resumable(output: Path) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        print(f"Stopped. {_GO_ON}", file=sys.stderr)
        raise
    except InputError:
        raise
    except UnderwayError as error:
        raise UnderwayError(f"{error}\n{_GO_ON}") from error
    except OSError as error:
        problem = f"{error.filename or output}: {error.strerror or error}."
        raise UnderwayError(f"{problem}\n{_GO_ON}") from error
