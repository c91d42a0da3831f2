"""Plays the games that `cardjungle arena` would play for a seed, on every core."""

import os
from dataclasses import replace
from functools import partial

from ai.arena import Contest, play_bout
from ai.catalog import strategy_for
from ai.difficulty import bot_at
from ai.levels import bot_named
from ai.processes import in_order
from ai.strength.standings import Standings
from saves.decks import default_decks
from tests.tools.benchmarks.report import check, note


def contest(game, bots, seed, rules=""):
    """Return a contest with the default decks between `bots`, written as in `hard,normal`.

    Every bot gets Normal's speed, so that only skill is compared.
    """
    speed = bot_named(game, "normal").speed
    settings = tuple(replace(bot_named(game, name), speed=speed) for name in bots.split(","))
    options = {"rules": rules} if rules else {}
    return Contest(game, settings, default_decks(game, rules), seed, options)


def against_normal(game, rules, seed, settings):
    """Return a contest between Normal with `settings` changed, and Normal as it is."""
    even = contest(game, "normal,normal", seed, rules)
    return replace(even, bots=(replace(even.bots[0], level="custom", **settings), even.bots[1]))


def slider_against_normal(game, rules, seed, place, **changes):
    """Return a fair contest between a place on the Strength slider and Normal."""
    even = contest(game, "normal,normal", seed, rules)
    bot = replace(bot_at(strategy_for(game).levels, place, "custom"), **changes)
    return replace(even, bots=(bot, even.bots[1]), duplicate=True, subtract_luck=True)


def bouts(contest, games, fixed_seats=False):
    """Yield the contest's finished games. With `fixed_seats`, the bots never change seats."""
    job = partial(_numbered_bout, contest, len(contest.bots) if fixed_seats else 1)
    return in_order(job, games, os.cpu_count() or 1)


def _numbered_bout(contest, step, number):
    return play_bout(contest, step * number)


def standings_after(contest, games):
    standings = Standings(contest)
    for bout in bouts(contest, games):
        standings.add(bout)
    return standings


def play_and_check(contest, games, least, most_lost=None):
    """Play the contest, and return what `check_score` says of its standings."""
    return check_score(contest, standings_after(contest, games), least, most_lost)


def check_score(contest, standings, least, most_lost=None):
    """Print the first bot's score, and return whether it is at least `least`.

    If `most_lost` is given, the bot must also lose no more than that share of the games. If the
    contest takes luck out, the adjusted score is checked, and the plain one is printed beneath it.
    """
    games = standings.games
    heading = _heading(contest, games)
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
