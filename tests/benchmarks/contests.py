"""The games that `cardjungle arena` plays for a seed, on every core."""

import os
from dataclasses import replace

from ai.arena import Contest, play
from ai.levels import bot_named
from ai.strength.standings import Standings
from saves.decks import default_decks
from tests.benchmarks.report import check, note


def contest(game, bots, seed, rules=""):
    """`bots` is as for `--bots`. All have Normal's speed, so that skill is compared."""
    speed = bot_named(game, "normal").speed
    settings = tuple(replace(bot_named(game, name), speed=speed) for name in bots.split(","))
    options = {"rules": rules} if rules else {}
    return Contest(game, settings, default_decks(game, rules), seed, options)


def bouts(contest, games):
    return play(contest, games, jobs=os.cpu_count() or 1)


def tallies(contest, games):
    """One for each bot, in order."""
    standings = Standings(contest)
    for bout in bouts(contest, games):
        standings.add(bout)
    return standings.bots


def show(contest, games):
    """Prints the first bot's score."""
    note(_heading(contest, games), tallies(contest, games)[0])


def rung(contest, games, least, most_lost=None):
    """Whether the first bot scores at least that, and loses no more than that share."""
    first, *others = tallies(contest, games)
    heading = _heading(contest, games)
    met = check(heading, str(first), f">= {least:.0%}", first.score >= least)
    if most_lost is not None:
        lost = sum(other.wins for other in others)
        met &= check(
            f"{heading}: lost", str(lost), f"<= {most_lost:.0%}", lost <= most_lost * games
        )
    return met


def _heading(contest, games):
    rules = f"{contest.options['rules']}: " if "rules" in contest.options else ""
    return f"{rules}{','.join(bot.level for bot in contest.bots)}, {games} games"
