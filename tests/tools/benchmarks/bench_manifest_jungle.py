"""Times how long Hard and Expert think over a whole turn of Manifest Jungle."""

from collections import Counter

from ai.arena import play
from tests.conformance.suite import positions
from tests.tools.benchmarks.manifest_jungle_factions import OUR_OWN, PUBLISHED, faction_contest
from tests.tools.benchmarks.report import check, note, percentile

LIMITS_MS = {"hard": 1000, "expert": 3000}


def turn_times(bout, seat):
    """Return the total milliseconds that the seat spent thinking in each of its own turns."""
    times, thinking = Counter(), iter(bout.think_ms[seat])
    for state, mover, _ in positions(bout.match):
        if mover == seat:
            ms = next(thinking)
            if state.turn and state.active == seat:
                times[state.turn] += ms
    return times.values()


def check_turn_times(factions, games):
    times, contest = ([], []), faction_contest(factions, ",".join(LIMITS_MS), seed=1)
    note(" v ".join(deck.name for deck in contest.decks), f"{games} games")
    for bout in play(contest, games):
        for seat, bot in enumerate(bout.bots):
            times[bot].extend(turn_times(bout, seat))
    met = []
    for (level, limit), turns in zip(LIMITS_MS.items(), times, strict=True):
        p95 = percentile(turns, 0.95)
        figure = f"{p95:.0f} ms of {len(turns)} turns"
        met.append(check(f"{level}: a whole turn, p95", figure, f"<= {limit} ms", p95 <= limit))
    return all(met)


def main():
    return all([check_turn_times(PUBLISHED, 6), check_turn_times(OUR_OWN, 4)])
