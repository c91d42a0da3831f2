"""The measured results of Brawl's built-in characters against each other, both played by Normal.

`python -m tests.tools.measure_pairings` measures them.
"""

import csv
from functools import cache
from importlib.resources import files
from statistics import mean

from ai.strength.standings import Tally

FILE = "pairings.csv"
FAIR = (0.42, 0.58)
"""The lowest and highest share of rounds won (a draw is half) at which a pairing is fair."""
_ABOUT_EVEN = 0.025
"""The distance from winning half the rounds within which characters count as equally average."""


def is_fair(tally: Tally) -> bool:
    """Return whether a pairing's results are surely close to even.

    The whole confidence interval of the score must lie within `FAIR`, so that a lucky sample cannot
    pass as fair.
    """
    low, high = tally.interval
    return FAIR[0] <= low and high <= FAIR[1]


def results(character: str) -> dict[str, Tally]:
    """Return a built-in character's results against each other character of its rule set."""
    return _read_results()[character]


def strength(character: str) -> float:
    """Return the share of rounds that a built-in character wins, averaged over its rivals."""
    return mean(tally.score for tally in results(character).values())


def most_average(characters: list[str]) -> str:
    """Return the first character that wins about half its rounds, or else the nearest to half."""
    return min(characters, key=lambda name: max(_ABOUT_EVEN, abs(strength(name) - 0.5)))


def fair_rivals(character: str) -> list[str]:
    """Return the names of the characters that make a fair pairing with this one."""
    return [rival for rival, tally in results(character).items() if is_fair(tally)]


def fairest_rival(character: str) -> str:
    """Return the name of the rival against which the character wins closest to half the rounds."""
    scores = results(character)
    return min(scores, key=lambda rival: abs(scores[rival].score - 0.5))


@cache
def _read_results() -> dict[str, dict[str, Tally]]:
    """Return the measured results from `pairings.csv`, indexed by character and then by rival."""
    measured: dict[str, dict[str, Tally]] = {}
    for row in csv.DictReader((files(__package__) / FILE).read_text("utf-8").splitlines()):
        one, other = row["character"], row["rival"]
        rounds, points = int(row["rounds"]), float(row["points"])
        measured.setdefault(one, {})[other] = Tally(one, rounds, points=points)
        measured.setdefault(other, {})[one] = Tally(other, rounds, points=rounds - points)
    return measured
