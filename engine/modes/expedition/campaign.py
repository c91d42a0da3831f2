"""Defines a campaign: the opponents and rewards, read from a game's `expedition.toml`, for an
expedition (a series of games along a map, in which wins improve the player's deck).

Every saved expedition holds a copy of its campaign, so the names of these fields cannot change.
"""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from engine.setup import BotSettings, Deck

TomlTable = dict[str, Any]


class DeckChange(Struct, frozen=True, omit_defaults=True):
    """One change to a deck: adding, removing or strengthening cards. It is an expedition's reward
    for the player, or a change to an opponent's deck."""

    verb: Literal["add", "remove", "strengthen"]
    card: TomlTable
    """The card to add, as a deck file's entry, or the values that identify the cards to change."""
    count: int = 1
    """The number of copies that are added, removed or replaced."""
    by: dict[str, int] = {}
    """The numeric fields of the card's definition to raise when it is upgraded, each with the
    amount to add."""
    to: TomlTable = {}
    """The fields of the card's definition to overwrite when it is upgraded, with their new
    values."""
    into: TomlTable = {}
    """The definition of the stronger card that replaces `card`, if the upgrade is a replacement."""
    name: str = ""
    """The name to show for a change that affects several different cards."""
    note: str = ""
    """A sentence that tells the player what the reward is good for."""
    is_rare: bool = False
    """Whether this reward is offered only for beating one of the most dangerous characters."""


class Character(Struct, frozen=True, omit_defaults=True):
    """An opponent whom the player can meet on the trail."""

    name: str
    style: str
    """A description of how the character plays, with advice on beating it."""
    greeting: str
    """The words that the character says before a game."""
    gloat: str
    """The words that the character says after beating the player."""
    farewell: str
    """The words that the character says after losing to the player."""
    bot: BotSettings
    danger: Literal[1, 2, 3] = 1
    """How hard the character is to beat: 1 is gentle, 2 tough and 3 deadly."""
    never_learns: bool = False
    """Whether the character's mistake rate stays the same however hard the expedition is."""
    twist: str = ""
    """A few words on what is unusual about the game against this opponent."""
    deck: str = ""
    """The name of the character's deck in `Campaign.decks`, or "" to share the player's deck."""
    changes: tuple[DeckChange, ...] = ()
    """The changes to the deck that this opponent plays with. An opponent with no deck of its own
    shares the player's, which is then changed for that game only."""
    company: tuple[str, ...] = ()
    """The names of the other characters who join the game against this one."""
    options: TomlTable = {}
    """The setup options for games against this character, which override the campaign's."""


class Depth(Struct, frozen=True):
    """One difficulty level of a campaign.

    A pair of numbers gives the values at the first stop and at the boss. The stops between them
    have values in between.
    """

    name: str
    stops: Annotated[int, Meta(ge=2)]
    """The number of games that the player must win in an expedition, including the boss."""
    slips: tuple[float, float]
    """The multipliers of an opponent's mistake rate in an expedition's first game and in its
    last."""
    upgrades: tuple[int, int] = (0, 0)
    """How many of the deck improvements in `Campaign.upgrades` an opponent has in an expedition's
    first game, and in its last."""
    boss_level: str = ""
    """The level at which the boss plays. If this is empty, the boss uses its own bot."""


class Campaign(Struct, frozen=True):
    """The decks, opponents, rewards and difficulty levels that make up a game's expeditions."""

    game: str
    about: str
    """A sentence or two that introduce the game's expeditions to the player."""
    deck: str
    """The name of the deck, in `decks`, with which the player starts."""
    decks: dict[str, TomlTable]
    characters: tuple[Character, ...]
    """The opponents. The last one is the boss."""
    rewards: tuple[DeckChange, ...]
    depths: tuple[Depth, ...]
    """The difficulty levels at which an expedition can be played, easiest first."""
    options: TomlTable = {}
    """The setup options for every game of an expedition."""
    changes: tuple[DeckChange, ...] = ()
    """The changes made to every character's deck. A deck shared with the player is left alone."""
    upgrades: tuple[DeckChange, ...] = ()
    """Further changes to the characters' decks, which are applied in order as a run gets harder."""


def read_campaign(game: str, data: TomlTable, built_in: Sequence[Deck]) -> Campaign:
    """Make a campaign from the contents of an `expedition.toml`.

    A character may use a built-in deck, and a deck in the file may start from one with `like`.
    """
    originals = {deck.name: dict(deck.data) for deck in built_in}
    used = {character.get("deck") for character in data["characters"]}
    decks = {name: deck for name, deck in originals.items() if name in used}
    for name, deck in data["decks"].items():
        original = originals[deck.pop("like")] if "like" in deck else {}
        decks[name] = {**original, "name": name, **deck}
    return msgspec.convert({**data, "game": game, "decks": decks}, Campaign)
