"""The games that `cardjungle arena` plays for a seed, on every core."""

import os
from dataclasses import replace
from functools import partial

from ai.arena import Contest, play_bout
from ai.levels import bot_named
from ai.processes import in_order
from ai.strength.standings import Standings
from saves.decks import default_decks
from tests.tools.benchmarks.report import check, note


def contest(game, bots, seed, rules=""):
    """`bots` is as for `--bots`. All have Normal's speed, so that skill is compared."""
    speed = bot_named(game, "normal").speed
    settings = tuple(replace(bot_named(game, name), speed=speed) for name in bots.split(","))
    options = {"rules": rules} if rules else {}
    return Contest(game, settings, default_decks(game, rules), seed, options)


def bouts(contest, games, in_their_seats=False):
    job = partial(_numbered_bout, contest, len(contest.bots) if in_their_seats else 1)
    return in_order(job, games, os.cpu_count() or 1)


def _numbered_bout(contest, step, number):
    return play_bout(contest, step * number)


def played(contest, games):
    standings = Standings(contest)
    for bout in bouts(contest, games):
        standings.add(bout)
    return standings


def show(contest, games):
    """Prints the first bot's score."""
    note(_heading(contest, games), played(contest, games).bots[0])


def rung(contest, games, least, most_lost=None):
    """Whether the first bot scores at least that, and loses no more than that share.

    Where the contest takes luck out, that score counts, and the plain one is shown beneath it.
    """
    standings, heading = played(contest, games), _heading(contest, games)
    plain, *others = standings.bots
    first = standings.adjusted[0] if standings.adjusted else plain
    met = check(heading, str(first), f">= {least:.0%}", first.score >= least)
    if first is not plain:
        ratio = _width(first) / _width(plain)
        note("  by counting wins", f"{plain!s:<28} ratio of the intervals {ratio:.2f}")
    if most_lost is not None:
        lost = sum(other.wins for other in others)
        met &= check(
            f"{heading}: lost", str(lost), f"<= {most_lost:.0%}", lost <= most_lost * games
        )
    return met


def _width(score):
    return score.interval[1] - score.interval[0]


def _heading(contest, games):
    rules = f"{contest.options['rules']}: " if "rules" in contest.options else ""
    return f"{rules}{','.join(bot.level for bot in contest.bots)}, {games} games"
