"""The groups of Brawl's decks that are measured separately."""

from dataclasses import replace

from engine.games.brawl.cards import COLOURS, STANDARD
from engine.games.brawl.deck import read_deck
from engine.games.brawl.game import GAME
from tests.tools.benchmarks.contests import contest

LATER = "colours, later decks"
DECK_GROUPS = (STANDARD, COLOURS, LATER)
"""The names of the groups. Plain `colours` holds only the six decks of 1999."""


def group_contest(group, bots, seed):
    """Return a Brawl contest between `bots` that uses only one group's decks."""
    whole = contest(GAME.name, bots, seed, STANDARD if group == STANDARD else COLOURS)
    decks = [d for d in whole.decks if read_deck(d.data).has_modifiers == (group == LATER)]
    return replace(whole, decks=tuple(decks))
