"""Whole games for the coach to look at."""

from dataclasses import replace
from pathlib import Path

from ai.arena import Contest, play_bout
from ai.levels import bot_named
from engine.catalog import game_named
from engine.match import Match
from saves.decks import default_decks
from saves.format import unpack_record


def bout(game, bots=("easy", "normal"), seed=1, number=0, **options):
    """An arena game; `number` turns the seats and the decks."""
    decks = default_decks(game, options.get("rules", "".join(game_named(game).rule_sets[:1])))
    bots = tuple(bot_named(game, name) for name in bots)
    return play_bout(Contest(game, bots, decks, seed, options), number)


def as_played_by_hand(match, moves=None):
    """The same game, or its first moves, with a person in the first seat."""
    first, *others = match.setup.players
    setup = replace(match.setup, players=(replace(first, name="You", bot=None), *others))
    return Match(match.game, setup, match.seed, match.log[:moves])


def case(name):
    """The record in one of the saves that show a fault."""
    folder = Path(__file__).parents[1] / "fixtures" / "cases"
    return unpack_record((folder / f"{name}.cjsave").read_bytes())
