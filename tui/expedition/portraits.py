"""The faces of a campaign's characters, and of the player."""

from engine.modes.expedition.campaign import Campaign, Character
from engine.modes.expedition.deck_changes import with_changes
from tui.catalog import ui_for
from tui.drawing.faces import CALM
from tui.drawing.sprites import Sprite

_Key = tuple[str, str, str, int, int]
_drawn: dict[_Key, Sprite | None] = {}
"""Finding a face means reading a deck, which is too slow for every stop at every key."""


def portrait(
    campaign: Campaign, character: Character | None, width: int, rows: int, mood: str = CALM
) -> Sprite | None:
    """With no character, the player's."""
    name = character.name if character else ""
    key = campaign.game, name, mood, width, rows
    if key not in _drawn:
        ui, deck = ui_for(campaign.game), campaign.decks[campaign.deck]
        if character and character.deck:
            deck = dict(with_changes(ui.game, campaign.decks[character.deck], character.changes))
        _drawn[key] = ui.portrait(name, deck, mood, width, rows)
    return _drawn[key]
