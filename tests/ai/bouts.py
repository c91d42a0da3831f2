"""Provides finished games for tests of the coach."""

from dataclasses import replace
from pathlib import Path

from ai.arena import Contest, play_bout
from ai.levels import bot_named
from engine.catalog import game_named
from engine.match import Match
from saves.decks import default_decks
from saves.format import unpack_record


def bout(game, bots=("easy", "normal"), seed=1, number=0, **options):
    """Play and return one arena game. Changing `number` rotates the seats and the decks."""
    decks = default_decks(game, options.get("rules", "".join(game_named(game).rule_sets[:1])))
    bots = tuple(bot_named(game, name) for name in bots)
    return play_bout(Contest(game, bots, decks, seed, options), number)


def as_played_by_hand(match, moves=None):
    """Return a copy of the match, or of its first `moves` moves, with a person in seat 0."""
    first, *others = match.setup.players
    setup = replace(match.setup, players=(replace(first, name="You", bot=None), *others))
    return Match(match.game, setup, match.seed, match.log[:moves])


def case(name):
    """Return the record in the named save from `fixtures/cases`, each of which reproduces a bug."""
    folder = Path(__file__).parents[1] / "fixtures" / "cases"
    return unpack_record((folder / f"{name}.cjsave").read_bytes())
