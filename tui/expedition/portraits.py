"""The faces of a campaign's characters and heroes."""

from engine.modes.expedition import runs
from engine.modes.expedition.campaign import Campaign, Character, Hero
from engine.modes.expedition.deck_changes import with_changes
from tui.catalog import ui_for
from tui.drawing.faces import CALM
from tui.drawing.sprites import Sprite

_CacheKey = tuple[str, bool, str, str, int, int]
_cache: dict[_CacheKey, Sprite | None] = {}
"""The portraits made so far. Making one reads a deck, which is too slow for every key press."""


def portrait(
    campaign: Campaign, who: Character | Hero, width: int, rows: int, mood: str = CALM
) -> Sprite | None:
    """Return a face that fits in `width` by `rows` cells, or None if there is no such face."""
    key = campaign.game, isinstance(who, Hero), who.name, mood, width, rows
    if key not in _cache:
        ui = ui_for(campaign.game)
        if isinstance(who, Hero):
            deck = runs.starting_deck(campaign, who)
            face = ui.hero_portrait(who.name, deck, mood, width, rows)
        else:
            deck = campaign.decks[who.deck or campaign.heroes[0].deck]
            face = ui.portrait(
                who.name, with_changes(ui.game, deck, who.changes), mood, width, rows
            )
        _cache[key] = face if face and face.width <= width and face.height <= 2 * rows else None
    return _cache[key]
