"""Keyword queries as people write them, turned into FTS5's, in which every word is only text."""

import re
from collections import deque

from underway.errors import InputError

_LONGEST, _DEEPEST = 2000, 12
_TOKEN = re.compile(r'"[^"]*"\*?|[()]|[^\s()"]+|"')
_CURLY = str.maketrans("“”„\0", '""" ')
_OPERATORS = ("AND", "OR", "NOT")
_EXAMPLE = 'mexico AND (debt OR "capital flight") NOT sport*'


def parse_query(query: str) -> str:
    """Words side by side must all occur. NOT and AND bind more tightly than OR."""
    if len(query) > _LONGEST:
        raise InputError(f"The query is longer than {_LONGEST:,} characters.")
    tokens = deque(_TOKEN.findall(query.translate(_CURLY).encode(errors="replace").decode()))
    if not tokens:
        return ""
    match = _expression(tokens, 0)
    if tokens:
        raise _fault("has a ) with no (")
    return match


def _expression(tokens: deque[str], depth: int) -> str:
    parts = [_operand(tokens, depth)]
    while tokens and tokens[0] != ")":
        operator = tokens.popleft() if tokens[0] in _OPERATORS else "AND"
        if operator == "AND" and tokens and tokens[0] == "NOT":
            operator = tokens.popleft()
        parts += [operator, _operand(tokens, depth)]
    return " ".join(parts)


def _operand(tokens: deque[str], depth: int) -> str:
    token = tokens.popleft() if tokens else ")"
    if token == ")" or token in _OPERATORS:
        raise _fault("needs a word on each side of AND, OR and NOT, and inside brackets")
    if token == '"':
        raise _fault("has a quotation mark that is not closed")
    if token == "(":
        if depth == _DEEPEST:
            raise _fault(f"nests brackets more than {_DEEPEST} deep")
        inner = _expression(tokens, depth + 1)
        if not tokens:
            raise _fault("has a ( with no )")
        return f"({inner}{tokens.popleft()}"
    # Each of these would quietly find something other than what was meant.
    if token in ("and", "or", "not"):
        raise _fault(f'has {token}. Write {token.upper()}, or "{token}" for the word')
    if re.match(r"-[^\W\d]", token):
        raise _fault(f"has {token}. Write NOT {token[1:]}")
    words = token.strip('"*')
    if "*" in words or token[0] == "*":
        raise _fault("has a * that does not end a word")
    if not any(map(str.isalnum, words)):
        raise _fault(f"has {token}, with no letter or digit to search for")
    return f'"{words}"' + "*" * token.rstrip('"').endswith("*")


def _fault(problem: str) -> InputError:
    return InputError(f"The query {problem}. An example: {_EXAMPLE}")
