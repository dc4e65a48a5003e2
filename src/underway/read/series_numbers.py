"""The numbers of a series, with a decimal point or a decimal comma."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from numbers import Real
from typing import NamedTuple, cast

from underway.formulas import unescape_formula
from underway.read.series_column import Column

_MISSING = frozenset(["", *"na n/a n.a. #n/a <na> nan null none . ..".split()])
_TRUTHS = {"true": 1.0, "false": 0.0}
_INFINITY = re.compile(r"[-+]?(?:inf(?:inity)?|∞)")
_PLAIN = re.compile(r"-?[0-9]{1,15}")
_POINTED = re.compile(r"-?[0-9]{1,15}\.(?![0-9]{3}$)[0-9]{1,25}")  # 1.234 may be over a thousand
_CURRENCY = r"(?:\s?[$€£¥₹]\s?)?"
_NUMBER = re.compile(
    rf"{_CURRENCY}(?P<sign>[-+−–(]?){_CURRENCY}(?P<digits>[.,]?\d(?:[\d.,'’\s]*\d)?[.,]?)"
    rf"(?P<exponent>e[-+]?\d{{1,3}})?{_CURRENCY}(?P<percent>\s?%)?(?P<close>[-)]?)"
)
# By decimal mark. Groups of two are India's lakhs and crores.
_DIGITS = {
    mark: re.compile(
        rf"(?P<whole>\d*|[1-9]\d{{0,2}}(?:[{other}'’\s]\d{{3}})+|[1-9]\d?(?:{other}\d\d)+{other}\d{{3}})"
        rf"(?:[{mark}](?P<fraction>\d*))?"
    )
    for mark, other in ((".", ","), (",", r"\."))
}
_SIGNS = {("", ""): "", ("+", ""): ""}  # by what stands before and after the number
_SIGNS |= dict.fromkeys([("-", ""), ("−", ""), ("–", ""), ("(", ")"), ("", "-")], "-")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}  # NFKC would make 10² into 102
_NOT_DIGIT = re.compile(r"\D")


class _Written(NamedTuple):
    """A number whose value depends on the decimal mark, or that has a per cent sign."""

    values: dict[str, float]  # by each mark that it can be read with
    percent: bool


_Cell = float | _Written | None


def read_numbers(columns: Sequence[Column]) -> list[list[float | None]]:
    """1,234 is settled by the other numbers in its column, or else by those in the file."""
    parsed = [[_parse(column, index) for index in range(len(column.cells))] for column in columns]
    marks = [_mark(column, cells) for column, cells in zip(columns, parsed, strict=True)]
    shown = set(filter(None, marks))
    usual = shown.pop() if len(shown) == 1 else None
    return [
        _values(column, cells, mark or usual)
        for column, cells, mark in zip(columns, parsed, marks, strict=True)
    ]


def _parse(column: Column, index: int) -> _Cell:
    cell = column.cells[index]
    if cell is None:
        return None
    if isinstance(cell, float) and math.isfinite(cell):
        return cell
    if isinstance(cell, str) and _POINTED.fullmatch(cell):  # as programs write, and so most cells
        return _Written({".": float(cell)}, percent=False)
    text = unescape_formula(str(cell).strip()).lower()
    if _PLAIN.fullmatch(text):
        return float(text)
    if text in _MISSING or text in _TRUTHS:
        return _TRUTHS.get(text)
    number = float(text) if isinstance(cell, Real | Decimal) else _written(text)
    values = number.values.values() if isinstance(number, _Written) else [number or 0]
    if _INFINITY.fullmatch(text) or any(map(math.isinf, values)):
        raise column.error(index, f"{column.shown(index)} is infinite. Correct or empty the cell")
    if number is None:
        advice = "Correct or empty the cell, or delete the column"
        raise column.error(index, f"{column.shown(index)} is not a number. {advice}")
    return number


def _written(text: str) -> _Written | None:
    found = _NUMBER.fullmatch(text.translate(_FULL_WIDTH))
    if not found or (sign := _SIGNS.get((found["sign"], found["close"]))) is None:
        return None
    exponent = int((found["exponent"] or "e0")[1:]) - (2 if found["percent"] else 0)
    values = {}
    for mark, pattern in _DIGITS.items():
        if digits := pattern.fullmatch(found["digits"]):
            whole = _NOT_DIGIT.sub("", digits["whole"])
            if not (found["exponent"] and whole != digits["whole"]):
                values[mark] = float(f"{sign}{whole}.{digits['fraction'] or 0}e{exponent}")
    return _Written(values, bool(found["percent"])) if values else None


def _mark(column: Column, cells: list[_Cell]) -> str | None:
    """The decimal mark, if some number can be read with only one."""
    first: dict[str, int] = {}
    for index, cell in enumerate(cells):
        if isinstance(cell, _Written) and len(cell.values) == 1:
            first.setdefault(min(cell.values), index)
    if len(first) > 1:
        earlier, later = first.values()
        problem = f"{column.shown(later)} and {column.cited(earlier)} have different decimal marks"
        raise column.error(later, f"{problem}. Use a point in both")
    return next(iter(first), None)


def _values(column: Column, cells: list[_Cell], mark: str | None) -> list[float | None]:
    if _Written not in map(type, cells):
        return cast("list[float | None]", cells)
    if mark is None:
        _check_point(column, cells)
    values = [cell.values[mark or "."] if isinstance(cell, _Written) else cell for cell in cells]
    percents = [isinstance(cell, _Written) and cell.percent for cell in cells]
    for index, cell in enumerate(column.cells if any(percents) else ()):
        if values[index] and isinstance(cell, str) and not percents[index]:
            problem = f"{column.shown(index)} lacks the % of {column.cited(percents.index(True))}"
            raise column.error(index, f"{problem}. Write both alike")
    return values


def _check_point(column: Column, cells: list[_Cell]) -> None:
    """With nothing to go by, 1.234 is taken as programs write it, unless it stands beside 987."""
    wholes = (cell for cell in column.cells if isinstance(cell, str) and _PLAIN.fullmatch(cell))
    counts = any(abs(int(whole)) >= 10 for whole in wholes)
    for index, cell in enumerate(cells):
        readings = sorted(set(cell.values.values())) if isinstance(cell, _Written) else []
        if len(readings) > 1 and (counts or "," in str(column.cells[index])):
            problem = f"{column.shown(index)} may be {readings[0]:g} or {readings[1]:g}"
            advice = "Save the numbers with no thousands separator, or with four decimals"
            raise column.error(index, f"{problem}. {advice}")
