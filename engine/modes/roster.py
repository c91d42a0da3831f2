"""Holds a game's bot settings and built-in decks. Callers pass these to the engine, which cannot
import the bots or read deck files."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.game import AnyGame
from engine.setup import BotSettings, Deck


class Roster(NamedTuple):
    """A game, with the bots and the built-in decks from which a mode can set up a table."""

    game: AnyGame
    levels: Mapping[str, BotSettings]
    """The bot of each level, from Easy to Expert."""
    kinds: Sequence[str]
    """Every kind of bot that can play the game, in the order that deal codes rely on."""
    sparring: Sequence[str]
    """The names of the simple bots that each follow one fixed tactic."""
    decks: Sequence[Deck]
