"""Whether Brawl is a good game: even characters, short rounds, few draws, and no cheap trick."""

from statistics import median

from ai.games.brawl.strategy import STRATEGY
from ai.strength.standings import Standings, Tally
from engine.games.brawl.cards import STANDARD
from tests.tools.benchmarks.brawl_fields import FIELDS, field_contest
from tests.tools.benchmarks.contests import bouts, standings_after
from tests.tools.benchmarks.report import check, note

SLOW = True
SEED = 5101
ROUNDS, TRICK_ROUNDS = 2400, 1200


def balance(field):
    """Normal against Normal. The published decks are what they are, so they have no targets."""
    pairing = field_contest(field, "normal,normal", SEED)
    standings, seconds, draws = Standings(pairing), [], Tally("drawn")
    for bout in bouts(pairing, ROUNDS):
        standings.add(bout)
        seconds.append(bout.match.log[-1].ms / 1000)
        draws.add(bout.match.outcome.is_draw)
    figures = [
        ("median round", f"{median(seconds):.1f} s", "under 60 s", median(seconds) < 60),
        ("rounds drawn", str(draws), "at most 30%", draws.score <= 0.3),
        *((d.name, str(d), "42% to 58%", 0.42 <= d.score <= 0.58) for d in standings.decks),
    ]
    for what, figure, target, met in figures:
        if field == STANDARD:
            yield check(f"{field}: {what}", figure, target, met)
        else:
            note(f"{field}: {what}", figure)


def tricks(field):
    for trick in STRATEGY.sparring:
        tally = standings_after(field_contest(field, f"{trick},normal", SEED), TRICK_ROUNDS).bots[0]
        yield check(f"{field}: {trick} against normal", str(tally), "under 40%", tally.score < 0.4)


def main():
    results = [met for field in FIELDS for met in (*balance(field), *tricks(field))]
    return all(results)
