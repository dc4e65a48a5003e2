"""Write a year of invented briefs in which the causes are known. Usage: invent_year.py FILE

Rising bread prices bring demonstrations two days later, and those bring talks the day after.
Floods and wins follow nothing, and all news is thinner at weekends.
"""

import csv
import datetime
import sys
from pathlib import Path

import numpy as np

TOWNS = """Leeds Bristol Cardiff Glasgow Dundee Norwich Sheffield Leicester Swansea Belfast Lyon
Nantes Toulouse Porto Seville Bilbao Turin Naples Bremen Leipzig Gdansk Ghent Graz""".split()
PEOPLE = "bakers pensioners students nurses drivers parents teachers farmers".split()
MARCHED = ["marched through", "rallied in", "demonstrated in", "blocked a road in", "protested in"]
BRIEFS = {
    "prices": "Bread prices rose by {n} cents in {town} on {day}, according to {people}.",
    "marches": "About {n}0 {people} {marched} {town} on {day}.",
    "talks": "The mayor of {town} is negotiating with {n} {people} this {day}.",
    "floods": "A river flooded {n} homes of {people} near {town} on {day}.",
    "wins": "A team of {people} from {town} won by {n} points on {day}.",
    "features": "The museum in {town} has {n} portraits of {people}, and is open every {day}.",
}


def briefs():
    generator = np.random.default_rng(0)
    past = [dict.fromkeys(BRIEFS, 1)] * 2
    for number in range(364):
        date = datetime.date(2024, 1, 1) + datetime.timedelta(number)
        rates = {
            "prices": generator.gamma(2, 1),
            "marches": 0.4 + 0.7 * past[-2]["prices"],
            "talks": 0.4 + 0.7 * past[-1]["marches"],
            "floods": generator.gamma(2, 0.6),
            "wins": 1.5,
            "features": 8,
        }
        volume = 0.6 if date.weekday() >= 5 else 1
        past.append({kind: generator.poisson(rate * volume) for kind, rate in rates.items()})
        for kind, count in past[-1].items():
            for _ in range(count):
                lists = {"town": TOWNS, "people": PEOPLE, "marched": MARCHED, "n": range(11, 99)}
                words = {name: generator.choice(choices) for name, choices in lists.items()}
                yield date, BRIEFS[kind].format(**words, day=f"{date:%A}")


if __name__ == "__main__":
    file = Path(sys.argv[1])
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("w", encoding="utf-8", newline="") as lines:
        csv.writer(lines).writerows([("date", "text"), *briefs()])
