"""Whether Brawl is a good game: even characters, short rounds, few draws, and no cheap trick."""

from statistics import median

from ai.games.brawl.strategy import STRATEGY
from ai.strength.standings import Standings, Tally
from engine.games.brawl.cards import STANDARD
from engine.games.brawl.game import GAME
from tests.benchmarks.contests import bouts, contest, tallies
from tests.benchmarks.report import check, note

SLOW = True
SEED = 5101
ROUNDS, TRICK_ROUNDS = 2400, 1200


def balance(rules):
    """Normal against Normal. The published decks are what they are, so they have no targets."""
    pairing = contest(GAME.name, "normal,normal", SEED, rules)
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
        if rules == STANDARD:
            yield check(f"{rules}: {what}", figure, target, met)
        else:
            note(f"{rules}: {what}", figure)


def tricks(rules):
    for trick in STRATEGY.sparring:
        tally = tallies(contest(GAME.name, f"{trick},normal", SEED, rules), TRICK_ROUNDS)[0]
        yield check(f"{rules}: {trick} against normal", str(tally), "under 40%", tally.score < 0.4)


def main():
    results = [met for rules in GAME.rule_sets for met in (*balance(rules), *tricks(rules))]
    return all(results)
