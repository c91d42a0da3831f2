"""Draws a card for each of the four levels, above a scale with the player's rating among them."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from engine.setup import LEVELS
from tui.drawing.canvas import Canvas
from tui.drawing.cells import wrap
from tui.drawing.faces import CALM, FIERCE, in_mood
from tui.drawing.panels import draw_panel
from tui.drawing.scenery import jungle
from tui.drawing.sprites import enlarged_to_fit, sprite
from tui.play.difficulty import LEVEL_HELP
from tui.play.statistics import WinsAndLosses
from tui.widgets.zone import Zone

_SCALE_ROWS = 3


class LevelCard(NamedTuple):
    """What the player is told about one of the four levels."""

    level: str
    rating: float
    chance: float
    """The player's expected score against it in a two-player game."""
    record: WinsAndLosses


class LadderModel(NamedTuple):
    """All that is shown above the difficulty page's menu."""

    cards: Sequence[LevelCard]
    chosen: str
    """The level that the player has chosen, which may be Adaptive or Custom."""
    opponent: float
    """The rating of the chosen opponent."""
    player: float
    """The player's rating."""
    is_measured: bool
    """Whether the player's rating rests on any games, or is only where a new player starts."""
    slider: Sequence[tuple[float, float]]
    """Each place on the Strength slider, with the rating that the opponent would have there."""


def chance_text(chance: float) -> str:
    """Return a chance as a percentage that never claims certainty."""
    return f"{min(0.99, max(0.01, chance)):.0%}"


class LadderPanel(Zone[LadderModel]):
    """A click target is a level's name, or a place on the Strength slider."""

    def draw(self, canvas: Canvas, model: LadderModel) -> None:
        is_roomy = canvas.height > 18
        cards, scale = canvas.area.split_horizontal(-_SCALE_ROWS - 2 * is_roomy)
        width = (canvas.width + 1) // len(model.cards)
        for number, card in enumerate(model.cards):
            area = Region(number * width, 0, width - 1, cards.height)
            _draw_card(canvas, area, card, card.level == model.chosen)
        _draw_scale(canvas, scale.shrink((is_roomy, 1, is_roomy, 1)), model)


def _draw_card(canvas: Canvas, frame: Region, card: LevelCard, is_chosen: bool) -> None:
    """Draw a level's name and face, how it plays, and the player's chance and record against it."""
    canvas.clickable(frame, card.level)
    area = draw_panel(canvas, frame, " ")
    if canvas.pictures:  # No frame is drawn, so the last row is free.
        area = area._replace(height=area.height + (area.height < 14))
    title = f" {'►' if is_chosen else ''}{card.level.title()} {card.rating:.0f} "
    canvas.centre(frame, 0, title, "accent bold reverse" if is_chosen else "bold")
    text_rows = max(len(wrap(LEVEL_HELP[level], area.width)) for level in LEVELS)
    gap = area.height >= 14
    words = area.shrink((area.height - text_rows - 2 - gap, 0, 0, 0))
    if canvas.pictures:
        face = in_mood(sprite("levels", card.level), FIERCE if is_chosen else CALM)
        room = area._replace(height=words.y - area.y)
        if gap:
            stage = frame._replace(y=room.y, height=room.height - 1)
            canvas.sprite(stage.x, stage.y, jungle(stage.width, stage.height, 2, dimming=0.35))
        canvas.sprite_in(room, enlarged_to_fit(face, room.width, 2 * (room.height - gap)))
    else:
        words = words._replace(y=area.y + (area.height - words.height) // 2)
    canvas.paragraph(words, LEVEL_HELP[card.level], "" if is_chosen else "muted", centred=True)
    record = card.record
    canvas.centre(words, words.height - 2, f"Your chance {chance_text(card.chance)}", "cyan bold")
    won = f"Won {record.won} of {record.played}" if record.played else "Not yet played"
    canvas.centre(words, words.height - 1, won, "" if record.played else "muted")


def _draw_scale(canvas: Canvas, area: Region, model: LadderModel) -> None:
    """Draw a line of ratings, with the levels above it, the opponent on it and the player below."""
    ratings = [model.player, model.opponent, *(rating for _, rating in model.slider)]
    ratings += [card.rating for card in model.cards]
    low, span = min(ratings), max(1.0, max(ratings) - min(ratings))

    def column(rating: float) -> int:
        return area.x + round((rating - low) / span * (area.width - 1))

    def label(rating: float, y: int, text: str, ink: str, before: int) -> int:
        """Write the text near a rating's column, ending before `before`. Return where it starts."""
        x = max(area.x, min(column(rating) - len(text) // 2, before - len(text)))
        canvas.text(x, y, text, ink)
        return x

    canvas.text(area.x, area.y + 1, "─" * area.width, "line")
    for x in range(area.x, area.right):
        strength, _ = min(model.slider, key=lambda place: abs(column(place[1]) - x))
        canvas.clickable(Region(x, area.y, 1, area.height), strength)
    before = area.right
    for card in reversed(model.cards):
        canvas.text(column(card.rating), area.y + 1, "┴", "muted")
        ink = "accent bold" if card.level == model.chosen else "muted"
        before = label(card.rating, area.y, card.level.title(), ink, before) - 2
    canvas.text(column(model.opponent), area.y + 1, "●", "accent bold")
    you = f"You, {model.player:.0f}" + ("" if model.is_measured else " until you play a rated game")
    x = column(model.player)
    if x + 2 + len(you) <= area.right:
        canvas.text(x, area.y + 2, f"▲ {you}", "cyan bold")
    else:
        canvas.right(x + 1, area.y + 2, f"{you} ▲", "cyan bold")
