"""The faces of a campaign's characters, and of the player."""

from engine.modes.expedition.campaign import Campaign, Character
from engine.modes.expedition.deck_changes import with_changes
from tui.catalog import ui_for
from tui.drawing.faces import CALM
from tui.drawing.sprites import Sprite

_CacheKey = tuple[str, str, str, int, int]
_cache: dict[_CacheKey, Sprite | None] = {}
"""The portraits made so far. Making one reads a deck, which is too slow for every key press."""


def portrait(
    campaign: Campaign, character: Character | None, width: int, rows: int, mood: str = CALM
) -> Sprite | None:
    """Return an opponent's face, or the player's if `character` is None.

    The face fits in `width` by `rows` cells. Return None if the game has no portraits.
    """
    name = character.name if character else ""
    key = campaign.game, name, mood, width, rows
    if key not in _cache:
        ui, deck = ui_for(campaign.game), campaign.decks[campaign.heroes[0].deck]
        if character and character.deck:
            deck = dict(with_changes(ui.game, campaign.decks[character.deck], character.changes))
        _cache[key] = ui.portrait(name, deck, mood, width, rows)
    return _cache[key]
