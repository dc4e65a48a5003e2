"""Check an answer sheet and store it as label records. docs/labels.md describes the sheets.

python labels/sheets.py protests ITEMS.jsonl ANSWERS.txt
python labels/sheets.py ongoing ITEMS.jsonl ANSWERS.txt
python labels/sheets.py written ARTICLES.txt
python labels/sheets.py written-ongoing SENTENCES.txt
"""

import hashlib
import json
import re
import sys
from pathlib import Path

CATEGORIES = {
    "D": "demonstration",
    "I": "industrial action",
    "G": "group clash",
    "M": "armed militancy",
    "E": "electoral politics",
    "O": "other",
}
ROLES = {
    "t": "trigger",
    "p": "participant",
    "o": "organizer",
    "x": "target",
    "l": "place",
    "w": "etime",
    "f": "fname",
    "c": "claim",
    "n": "size",
    "k": "country",
}
SPAN = re.compile(r"\{([^{}|]+)\|(\w+)\}")
EVENT = re.compile(r"([DIGMEO]) ?(\d*) *\| *(.*)")
QUOTES = str.maketrans("“”‘’\xa0", "\"\"'' ")


def squeeze(text):
    return "".join(text.translate(QUOTES).split())


def parse_event(answer, text, offset, clustered):
    """Read `D1 | {Nurses|p} {marched|t}.`, whose spacing and quote marks may differ from `text`."""
    match = EVENT.fullmatch(answer)
    if not match:
        raise ValueError("expected 0, or a category letter, | and the marked sentence")
    category, cluster, marked = match.groups()
    if clustered and not cluster:
        raise ValueError("the event number is missing, as in D1")
    copied = squeeze(SPAN.sub(r"\1", marked.removesuffix("~")))
    if not (copied == squeeze(text) or (marked.endswith("~") and squeeze(text).startswith(copied))):
        raise ValueError(f"the copy differs from: {text}")
    positions = [offset + i for i, character in enumerate(text) if not character.isspace()]
    spans = []
    for span in SPAN.finditer(marked):
        if span[2] not in ROLES:
            raise ValueError(f"unknown role {span[2]}")
        first = len(squeeze(SPAN.sub(r"\1", marked[: span.start()])))
        last = first + len(squeeze(span[1])) - 1
        spans.append([ROLES[span[2]], positions[first], positions[last] + 1])
    if not any(role == "trigger" for role, _, _ in spans):
        raise ValueError("an event needs a trigger")
    event = {"event": 1, "category": CATEGORIES[category], "spans": spans}
    return event | ({"cluster": int(cluster)} if clustered else {})


def parse_triggers(answer, text, offset):
    """Read `said cut#2`: the trigger words, with #N to choose among repeats."""
    triggers = []
    for word in answer.split() if answer != "0" else []:
        word, _, nth = word.partition("#")
        found = list(re.finditer(rf"(?<!\w){re.escape(word)}(?!\w)", text))
        if not word.isalnum() or int(nth or 1) > len(found):
            raise ValueError(f"{word!r} is not one unhyphenated word of: {text}")
        if len(found) > 1 and not nth:
            raise ValueError(f"{word!r} occurs {len(found)} times, so add #N: {text}")
        match = found[int(nth or 1) - 1]
        triggers.append([offset + match.start(), offset + match.end()])
    return {"triggers": sorted(triggers)}


def locate(field, start, text):
    digest = hashlib.sha256(text.encode()).hexdigest()[:12]
    return {"field": field, "start": start, "end": start + len(text), "sha256": digest}


def numbered(sheet):
    """Yield (number, answer). `17-25 0` answers for a run of sentences."""
    for line in sheet.splitlines():
        number, _, answer = line.strip().partition(" ")
        if run := re.fullmatch(r"(\d+)-(\d+)", number):
            yield from ((str(n), answer) for n in range(int(run[1]), int(run[2]) + 1))
        else:
            yield number, answer


def answered(kind, items, sheet, faults):
    answers = dict(numbered(sheet))
    for item in items:
        whole = item.pop("article", None)
        if whole:
            if answers.get(whole) not in ("0", "1"):
                faults.append(f"{whole}: needs 0 or 1")
            item["document"] = int(answers.get(whole) == "1")
        sentences = []
        for number, field, start, text in item["sentences"]:
            answer = answers.get(str(number), "").strip()
            try:
                if not answer:
                    raise ValueError("no answer")
                if kind == "ongoing":
                    label = parse_triggers(answer, text, start)
                else:
                    label = (
                        {"event": 0} if answer == "0" else parse_event(answer, text, start, whole)
                    )
                sentences.append(locate(field, start, text) | label)
            except ValueError as fault:
                faults.append(f"{number}: {fault}")
        yield item | {"sentences": sentences}


def written(name, sheet, faults):
    for number, block in enumerate(re.split(r"^@ *", sheet, flags=re.MULTILINE)[1:], 1):
        document, *lines = [line.strip() for line in block.splitlines() if line.strip()]
        fields, sentences = {"title": "", "text": ""}, []
        for line in lines:
            field = "title" if line.startswith("T ") else "text"
            line = line.removeprefix("T ")
            text = SPAN.sub(r"\1", line.partition("|")[2].strip())
            fields[field] += "\n\n" if fields[field] else ""
            start = len(fields[field])
            fields[field] += text
            try:
                if not text or set(text) & set("{}|"):
                    raise ValueError("broken markup")
                label = {"event": 0} if line[0] == "0" else parse_event(line, text, start, True)
                sentences.append(locate(field, start, text) | label)
            except ValueError as fault:
                faults.append(f"{line}: {fault}")
        split = "validation" if number % 5 == 0 else "train"
        head = {"corpus": "written", "id": f"{name}-{number}", "split": split}
        yield head | fields | {"document": int(document), "sentences": sentences}


def written_ongoing(name, sheet, faults):
    for number, line in enumerate(filter(str.strip, sheet.splitlines()), 1):
        text, triggers = "", []
        for index, part in enumerate(re.split(r"\[([^\W_]+)\]", line.strip())):
            if index % 2:
                triggers.append([len(text), len(text) + len(part)])
            text += part
        if set(text) & set("[]"):
            faults.append(f"{line}: brackets must hold one unhyphenated word")
        head = {"corpus": "written", "id": f"{name}-{number}", "split": "train", "text": text}
        yield head | {"sentences": [locate("text", 0, text) | {"triggers": triggers}]}


def main(kind, *files):
    source, faults = Path(files[0]), []
    sheet = Path(files[-1]).read_text(encoding="utf-8")
    if kind.startswith("written"):
        parse = written if kind == "written" else written_ongoing
        kind, records = "written", list(parse(source.stem, sheet, faults))
    else:
        items = map(json.loads, source.read_text(encoding="utf-8").splitlines())
        records = list(answered(kind, items, sheet, faults))
    if faults:
        sys.exit("\n".join(faults))
    target = Path(__file__).parent / kind / f"{source.stem}.jsonl"
    if source.stem.startswith("twice-"):  # a second opinion, which trains nothing
        target = target.parent.with_name(target.name)
    lines = (json.dumps(r, ensure_ascii=False, separators=(",", ":")) + "\n" for r in records)
    target.write_text("".join(lines), encoding="utf-8")
    print(f"{len(records)} records in {target}")


if __name__ == "__main__":
    main(*sys.argv[1:])
