"""The expedition's characters, as guests who can be invited to an ordinary table."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from engine.catalog import game_named
from engine.setup import GUEST, BotSettings, Deck
from engine.text import listed
from saves.game_data import campaign_for, games_with_expeditions

if TYPE_CHECKING:  # The first frame of a game with no guest does not need it.
    from engine.modes.expedition.campaign import Campaign, Character


class Guest(NamedTuple):
    """A character, with the bot and the deck that it brings to an ordinary table."""

    character: "Character"
    bot: BotSettings
    deck: Deck | None
    """Its own deck, or the deck that it likes the table to share. None means any deck."""

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def terms(self) -> str:
        """Sentences on what inviting the guest changes at the table. They may be empty."""
        company, deck = self.character.company, self.deck
        brings = f"{listed(company)} come too. " if company else ""
        if self.character.charms:
            brings += "They leave their charms behind. "
        if deck and deck.rules:
            return f"{brings}You play by {deck.rules.title()} rules, against their own deck."
        return f"{brings}They bring the deck {deck.name}." if deck else brings.strip()


@cache
def guests_of(game: str) -> Mapping[str, Guest]:
    """Return the characters of the game's expeditions, if any, by name and gentlest first."""
    if game not in games_with_expeditions():
        return {}
    campaign = campaign_for(game)
    characters = sorted(campaign.cast, key=lambda each: each.danger)
    return {each.name: _as_guest(campaign, each) for each in characters}


def _as_guest(campaign: "Campaign", character: "Character") -> Guest:
    """Return the character as it plays at the first depth, but by the ordinary rules."""
    from engine.modes.expedition.deck_changes import with_changes

    game, bot, deck = game_named(campaign.game), character.bot, None
    if character.deck:
        # A shared deck is left as it is built in, since the player has to play it too.
        changes = character.changes if game.deck_per_seat else ()
        deck = game.check_deck(with_changes(game, campaign.decks[character.deck], changes))
    return Guest(character, replace(bot, level=GUEST), deck)
