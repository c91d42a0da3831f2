"""How the built-in characters fare against one another, Normal against Normal.

`python -m ai.games.brawl.training.pairings` measures it.
"""

import csv
from functools import cache
from importlib.resources import files
from statistics import mean

from ai.strength.standings import Tally

FILE = "pairings.csv"
FAIR = (0.42, 0.58)
"""The scores between which a pairing is fair."""
_ABOUT_EVEN = 0.025


def is_fair(tally: Tally) -> bool:
    """The whole interval must lie in the band, so that no lucky sample passes for fair."""
    low, high = tally.interval
    return FAIR[0] <= low and high <= FAIR[1]


def results(character: str) -> dict[str, Tally]:
    """A built-in character's score against each other one of its rule set."""
    return _measured()[character]


def strength(character: str) -> float:
    """Its mean score against the others."""
    return mean(tally.score for tally in results(character).values())


def middling(characters: list[str]) -> str:
    """The first whose strength is about even, or else the nearest to that."""
    return min(characters, key=lambda name: max(_ABOUT_EVEN, abs(strength(name) - 0.5)))


def fair_rivals(character: str) -> list[str]:
    return [rival for rival, tally in results(character).items() if is_fair(tally)]


def fairest_rival(character: str) -> str:
    scores = results(character)
    return min(scores, key=lambda rival: abs(scores[rival].score - 0.5))


@cache
def _measured() -> dict[str, dict[str, Tally]]:
    measured: dict[str, dict[str, Tally]] = {}
    for row in csv.DictReader((files(__package__) / FILE).read_text("utf-8").splitlines()):
        one, other = row["character"], row["rival"]
        rounds, points = int(row["rounds"]), float(row["points"])
        measured.setdefault(one, {})[other] = Tally(one, rounds, points=points)
        measured.setdefault(other, {})[one] = Tally(other, rounds, points=rounds - points)
    return measured
