"""Numbers as news writes them: "1,200", "two dozen", "half a million", "2 lakh"."""

import re

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
SMALL = {word: n for n, word in enumerate(_UNITS)} | {w: 20 + 10 * n for n, w in enumerate(_TENS)}
SCALES = {
    "dozen": 12,
    "hundred": 100,
    "thousand": 1000,
    "lakh": 100_000,
    "million": 1_000_000,
    "mln": 1_000_000,
    "crore": 10_000_000,
}
_SCALE = f"(?:{'|'.join(SCALES)})"
_SPELT = f"(?:(?:{'|'.join(_TENS)})(?:[- ](?:{'|'.join(_UNITS[1:10])}))?|{'|'.join(_UNITS[:0:-1])})"
_DIGITS = r"(?<![\d.,:$£€])(?:\d{1,3}(?:,\d\d)*(?:[,. ]\d{3}){1,2}|\d{1,9}(?:\.\d\d?)?)(?![.,:]?\d)"
_FRACTION = "(?:half an?|(?:an? )?half|(?:a )?quarter(?: of)?(?: a)?)"
_FIRST = rf"(?:{_DIGITS}|{_SPELT}(?: and a half)?|(?:{_FRACTION}|an?)(?=[- ]{_SCALE}))"
NUMBER = rf"\b{_FIRST}(?:[- ]{_SCALE}s?(?: (?:and )?{_SPELT}\b)?){{0,2}}\b"

# What the stated figure is multiplied by, for the low and the high end.
HEDGES = {
    "about|around|approximately|roughly|some|(?:an )?estimated|perhaps": (0.9, 1.1),
    "more than|over|at least|upwards of|in excess of|no fewer than": (1.0, 1.5),
    "nearly|almost|close to|just under": (0.9, 1.0),
    "up to|as many as|fewer than|less than|no more than|under": (0.5, 1.0),
}
HEDGE = f"(?:{'|'.join(HEDGES)})"

_PART = re.compile(r"\d{1,3}(?:[,. ]\d{3}|,\d\d(?=,))+(?!\d)|\d+(?:\.\d+)?|[a-z]+")
_LARGEST = 10**12  # so that nonsense such as "9 million crore" still fits a table
_FRACTIONS = {"half": 0.5, "quarter": 0.25}


def read_number(text: str) -> int:
    """The value of text that NUMBER matched."""
    total = group = 0.0
    for part in _PART.findall(text.lower()):
        if part[0].isdigit():
            grouped = re.search(r"\D\d{3}$", part)
            group += float(re.sub(r"\D", "", part) if grouped else part)
        elif scale := SCALES.get(part.removesuffix("s")):
            group = (group or 1) * scale
            if scale >= 1000:
                total, group = total + group, 0
        else:
            group += SMALL.get(part, 0) + _FRACTIONS.get(part, 0)
    return min(round(total + group), _LARGEST)
