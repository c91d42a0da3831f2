"""Checks that Brawl has even characters, short rounds, few draws and no single winning trick."""

from statistics import median

from ai.games.brawl.strategy import STRATEGY
from ai.strength.standings import Standings, Tally
from engine.games.brawl.cards import STANDARD
from tests.tools.benchmarks.brawl_deck_groups import DECK_GROUPS, group_contest
from tests.tools.benchmarks.contests import bouts, standings_after
from tests.tools.benchmarks.report import check, note

SLOW = True
SEED = 5101
ROUNDS, TRICK_ROUNDS = 2400, 1200


def check_balance(group):
    """Play Normal against Normal with a group of decks, and yield whether each target is met.

    The published Colours decks cannot be changed, so their figures are printed without targets.
    """
    pairing = group_contest(group, "normal,normal", SEED)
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
        if group == STANDARD:
            yield check(f"{group}: {what}", figure, target, met)
        else:
            note(f"{group}: {what}", figure)


def check_tricks(group):
    """Yield whether each one-trick bot scores under 40% against Normal with a group of decks."""
    for trick in STRATEGY.sparring:
        tally = standings_after(group_contest(group, f"{trick},normal", SEED), TRICK_ROUNDS).bots[0]
        yield check(f"{group}: {trick} against normal", str(tally), "under 40%", tally.score < 0.4)


def main():
    results = [
        met for group in DECK_GROUPS for met in (*check_balance(group), *check_tricks(group))
    ]
    return all(results)
