"""underway report"""

import sys

from underway.cli.arguments import RunFolder


def report(folder: RunFolder) -> None:
    """Rewrite DIR/report.html from the tables in DIR."""
    from underway.pages.report import write_report
    from underway.tables.folder import REPORT_FILE
    from underway.tables.stored import scan_results
    from underway.tables.workspace import Workspace

    tables, run = scan_results(folder)
    work = Workspace(folder)
    # Written aside and then renamed, so that a failure leaves the earlier report whole.
    with work.locked():
        draft = work.scratch / REPORT_FILE
        write_report(tables, run, draft)
        draft.replace(folder / REPORT_FILE)
    print(f"Wrote {folder / REPORT_FILE}.", file=sys.stderr)
