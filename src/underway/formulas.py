"""Keep spreadsheets from running a CSV cell as a formula, in a way that can be undone."""

import re

# A cell that already has such apostrophes gains one more, so that removing one is always right.
FORMULA = r"^('*(?:[\t\r]|\s*[=+\-@]))"
NEGATIVE_NUMBER = r"^-[0-9]*\.?[0-9]+$"  # is no formula, and must stay a number
_FORMULA = re.compile(FORMULA)


def unescape_formula(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
