"""Reads each game's `expedition.toml`: its characters, rewards and depths."""

from functools import cache

import msgspec

from saves.decks import built_in_decks
from saves.expeditions import Campaign
from tui.catalog import game_data


@cache
def campaign_for(game: str) -> Campaign:
    """A character's deck may be a built-in one, and one of the file's own may be `like` one."""
    data = game_data(game, "expedition")
    built_in = {deck.name: dict(deck.data) for deck in built_in_decks(game)}
    named = {character.get("deck") for character in data["characters"]}
    decks = {name: deck for name, deck in built_in.items() if name in named}
    for name, deck in data["decks"].items():
        original = built_in[deck.pop("like")] if "like" in deck else {}
        decks[name] = {**original, "name": name, **deck}
    return msgspec.convert({**data, "game": game, "decks": decks}, Campaign)
