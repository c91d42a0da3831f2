"""How long Hard and Expert think over a whole turn of Manifest Jungle."""

from collections import Counter

from ai.arena import Contest, play
from ai.levels import bot_named
from ai.standings import percentile
from saves.decks import built_in_decks
from tests.benchmarks.report import check
from tests.conformance.suite import positions

GAME = "manifest-jungle"
LIMITS_MS = {"hard": 1000, "expert": 3000}


def turn_times(bout, seat):
    """All that a seat's decisions took in each turn of its own."""
    times, thinking = Counter(), iter(bout.think_ms[seat])
    for state, mover, _ in positions(bout.match):
        if mover == seat:
            ms = next(thinking)
            if state.turn and state.active == seat:
                times[state.turn] += ms
    return times.values()


def main(games=6):
    bots = tuple(bot_named(GAME, level) for level in LIMITS_MS)
    times = [], []
    for bout in play(Contest(GAME, bots, built_in_decks(GAME), seed=1), games):
        for seat, bot in enumerate(bout.bots):
            times[bot].extend(turn_times(bout, seat))
    met = []
    for (level, limit), turns in zip(LIMITS_MS.items(), times, strict=True):
        p95 = percentile(turns, 0.95)
        figure = f"{p95:.0f} ms of {len(turns)} turns"
        met.append(check(f"{level}: a whole turn, p95", figure, f"<= {limit} ms", p95 <= limit))
    return all(met)
