"""underway report"""

import sys
import tempfile
from pathlib import Path
from typing import Annotated

import typer


def report(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="A folder that `underway extract` wrote.")
    ],
) -> None:
    """Rewrite DIR/report.html from the tables in DIR."""
    from underway.pages.report import write_report
    from underway.tables.folder import REPORT_FILE
    from underway.tables.stored import scan_results

    tables, run = scan_results(folder)
    # Written aside and then renamed, so that a failure leaves the earlier report whole.
    with tempfile.TemporaryDirectory(prefix=".underway-", dir=folder) as scratch:
        draft = Path(scratch, REPORT_FILE)
        write_report(tables, run, draft)
        draft.replace(folder / REPORT_FILE)
    print(f"Wrote {folder / REPORT_FILE}.", file=sys.stderr)
