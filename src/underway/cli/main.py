"""The `underway` command. Each command imports what it needs when it runs, to start quickly."""

import signal
import sys
from typing import Annotated

import typer

from underway.cli.causes import causes
from underway.cli.evaluate import evaluate
from underway.cli.extract import extract
from underway.cli.label import label
from underway.cli.predict import predict
from underway.cli.report import report
from underway.cli.reproduce import reproduce
from underway.cli.series import series
from underway.cli.train import train
from underway.errors import InputError, UnderwayError

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (extract, report, series, causes, predict, evaluate, label, train, reproduce):
    app.command()(command)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"underway {version('underway')}")
        raise typer.Exit


@app.callback()
def _top(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Turn news articles into protest events and ongoing events."""


def main() -> None:
    # Leave by an exception, which stops the workers and removes unfinished tables.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app(prog_name="underway")
    except UnderwayError as error:
        _fail(str(error), 2 if isinstance(error, InputError) else 1)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error), 1)


def _fail(message: str, status: int) -> None:
    print(f"underway: {message}", file=sys.stderr)
    sys.exit(status)
