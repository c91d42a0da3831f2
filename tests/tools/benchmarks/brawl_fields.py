"""The groups of Brawl's decks that are measured apart."""

from dataclasses import replace

from engine.games.brawl.cards import COLOURS, STANDARD
from engine.games.brawl.deck import read_deck
from engine.games.brawl.game import GAME
from tests.tools.benchmarks.contests import contest

LATER = "colours, later decks"
FIELDS = (STANDARD, COLOURS, LATER)
"""Plain `colours` is the six decks of 1999."""


def field_contest(field, bots, seed):
    whole = contest(GAME.name, bots, seed, STANDARD if field == STANDARD else COLOURS)
    decks = [d for d in whole.decks if read_deck(d.data).has_modifiers == (field == LATER)]
    return replace(whole, decks=tuple(decks))
