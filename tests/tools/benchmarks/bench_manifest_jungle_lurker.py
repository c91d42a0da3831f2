"""Checks that holding field cards back scores no better than placing them, against a search."""

from dataclasses import replace

from tests.tools.benchmarks.contests import contest, standings_after
from tests.tools.benchmarks.report import check, note

SLOW = True
SEED, GAMES = 24002, 150


def score(bot, level, games):
    """Return the bot's score against the level. Every bot meets the same deals and maps."""
    table = contest("manifest-jungle", f"{bot},{level}", SEED)
    return standings_after(replace(table, duplicate=True, subtract_luck=True), games).adjusted[0]


def main(games=GAMES):
    met = []
    for level in ("hard", "expert"):
        usual, lurking = score("normal", level, games), score("lurker", level, games)
        note(f"normal v {level}, {games} games", usual)
        what, is_met = f"lurker v {level}, {games} games", lurking.score <= usual.score
        met.append(check(what, str(lurking), f"<= {usual.score:.1%}", is_met))
    return all(met)
