"""Draws the offers of a stop as cards: tall ones in a row, or wide ones in a grid."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region, clamp

from engine.modes.expedition.text import OfferText
from engine.text import count
from tui.drawing.canvas import HEAVY, ROUND, Canvas
from tui.drawing.cells import Span
from tui.drawing.charms import PICTURE_ROWS, PICTURE_WIDTH, charm_picture, length_of
from tui.drawing.palette import mix
from tui.drawing.sprites import enlarged_to_fit, tinted
from tui.expedition.blocks import Block, block, draw_blocks, rows_of
from tui.game_ui import GameUI

_MAX_CARD_WIDTH, _MAX_PICTURE_ROWS, _MIN_GAME_CARD_ROWS = 58, 16, 9
_VERBS = {
    "add": ("ADD", "good"),
    "remove": ("REMOVE", "bad"),
    "strengthen": ("STRENGTHEN", "cyan"),
    "charm": ("CHARM", "purple"),
    "life": ("LIFE", "red"),
}


class OfferCard(NamedTuple):
    """An offer as it is shown."""

    text: OfferText
    art: str
    """The name of a charm's picture to show, unless the offer's own card fits."""
    price: int
    refusal: str
    """The reason that the offer cannot be taken, or "" if it can."""
    is_refusal_inside: bool = False
    """Whether that reason is too long for the frame, and so follows the card's words."""

    @property
    def needed(self) -> list[Block]:
        """The words that must show: the title, what the offer does, and why it is refused."""
        text, is_dim = self.text, bool(self.refusal)
        lines = [block(line, "muted" if is_dim else "") for line in text.effect.splitlines()]
        lines += [block(self.refusal, "bad")] if self.is_refusal_inside else []
        return [
            block(text.title, "muted bold" if is_dim else "pink bold" if text.is_rare else "bold"),
            *(line._replace(is_joined=True) for line in lines),
        ]

    @property
    def wanted(self) -> list[Block]:
        """The words to which a picture gives way: the needed ones, and what the offer goes with."""
        text, ink = self.text, "muted" if self.refusal else "good"
        if not text.partner:
            return self.needed
        words, build = (
            f"Goes with {text.partner}",
            f" in the {text.build} build" if text.build else "",
        )
        return [*self.needed, Block([(f"{words}{build}.", ink)], 2, [(f"{words}.", ink)])]

    @property
    def blocks(self) -> list[Block]:
        return [*self.wanted, block(self.text.note, "muted" if self.refusal else "cyan", 1)]

    @property
    def foot(self) -> list[Span]:
        """The words on the bottom of the frame: the price, and why the offer is refused."""
        foot = [(f" {count(self.price, 'coin')} ", "yellow bold")] if self.price else []
        is_on_frame = self.refusal and not self.is_refusal_inside
        return [*foot, (f" {self.refusal} ", "bad")] if is_on_frame else foot

    def at_width(self, width: int) -> "OfferCard":
        """Return the card as it is laid out in a frame of that width."""
        return self._replace(is_refusal_inside=length_of(self.foot) > width - 2)


class Grid(NamedTuple):
    """How the cards are laid out. `rows` of them are on screen at once."""

    columns: int
    rows: int
    width: int
    height: int

    @property
    def at_once(self) -> int:
        return self.columns * self.rows

    @property
    def is_tall(self) -> bool:
        """Whether the cards are in one row, and so have their pictures above their words."""
        return self.rows == 1


def grid_for(cards: Sequence[OfferCard], width: int, height: int, scene_rows: int) -> Grid:
    """Lay the cards out in that room, leaving `scene_rows` free if their text allows."""
    is_one_row = len(cards) <= 3 or 30 * len(cards) <= width
    columns = len(cards) if is_one_row else 2 if width < 114 else 3 if len(cards) <= 9 else 4
    card_width = min(_MAX_CARD_WIDTH, width // columns)
    cards = [card.at_width(card_width) for card in cards]
    least = 2 + max(PICTURE_ROWS, *(rows_of(card.needed, card_width - 4) for card in cards))
    rows = max(1, min(-(-len(cards) // columns), height // least))
    if is_one_row:
        text_rows = max(rows_of(card.blocks, card_width - 4) for card in cards) + 4
        most = text_rows + 1 + min(_MAX_PICTURE_ROWS, max(10, card_width // 3))
    else:
        most = max(least, card_width // 5 + 1)
    return Grid(columns, rows, card_width, max(least, min(most, (height - scene_rows) // rows)))


def draw_cards(
    canvas: Canvas, area: Region, ui: GameUI, cards: Sequence[OfferCard], grid: Grid, cursor: int
) -> None:
    """Draw the screenful of cards that holds the cursor. A click reports a card's index."""
    at_once = grid.at_once
    first = clamp(cursor, 0, len(cards) - 1) // at_once * at_once
    shown = [card.at_width(grid.width) for card in cards[first : first + at_once]]
    picture_rows = min(_picture_rows(card, grid) for card in shown)
    left = area.x + (area.width - grid.columns * grid.width) // 2
    for place, card in enumerate(shown):
        row, column = divmod(place, grid.columns)
        frame = Region(left + column * grid.width, area.y + row * grid.height, *grid[2:])
        canvas.clickable(frame, first + place)
        inside = _draw_frame(canvas, frame, card, first + place == cursor).shrink((0, 1, 0, 1))
        if canvas.pictures and not grid.is_tall:
            _draw_wide_card(canvas, inside, ui, card)
        elif canvas.pictures and picture_rows >= PICTURE_ROWS:
            picture, words = inside.split_horizontal(picture_rows)
            blocks = _draw_picture(canvas, picture, ui, card)
            gap = all(rows_of(each.blocks, words.width) < words.height for each in shown)
            draw_blocks(canvas, words.shrink((gap, 0, 0, 0)), blocks)
        else:
            draw_blocks(canvas, inside, card.blocks, is_centred=True)


def _picture_rows(card: OfferCard, grid: Grid) -> int:
    """Return the rows that a tall card has for its picture. Its note gives way to a small one."""
    spare = grid.height - 2 - rows_of(card.blocks, grid.width - 4)
    least = _MIN_GAME_CARD_ROWS + 1 if card.text.card else PICTURE_ROWS + 3
    most = grid.height - 2 - rows_of(card.wanted, grid.width - 4)
    return min(_MAX_PICTURE_ROWS, most, max(least, spare - 2))


def _draw_wide_card(canvas: Canvas, inside: Region, ui: GameUI, card: OfferCard) -> None:
    """Draw a card's words, with its picture beside them if they leave room for one."""
    blocks = card.blocks
    for width in (16, 12, PICTURE_WIDTH):
        fits = rows_of(card.wanted, inside.width - width - 1) <= inside.height
        if fits and width <= min(2 * inside.height + 2, inside.width // 2 - 3):
            picture, inside = inside.split_vertical(width)
            blocks = _draw_picture(canvas, picture, ui, card)
            inside = inside.shrink((0, 0, 0, 1))
            break
    draw_blocks(canvas, inside, blocks, is_centred=True)


def _draw_frame(canvas: Canvas, frame: Region, card: OfferCard, is_chosen: bool) -> Region:
    """Draw a card's frame, with its sort above and its price below, and return its inside."""
    ink, lines = ("accent", HEAVY) if is_chosen else ("line", ROUND)
    inside = canvas.box(frame, f"{ink} on surface", lines)
    if is_chosen:
        canvas.point_at(inside.x, inside.y)
    if card.text.verb in _VERBS:
        word, ink = _VERBS[card.text.verb]
        word, ink = (f"RARE {word}", "pink") if card.text.is_rare else (word, ink)
        canvas.centre(frame, 0, f" {word} ", f"{'muted' if card.refusal else ink} bold reverse")
    canvas.centre(frame, frame.height - 1, card.foot)
    return inside


def _draw_picture(canvas: Canvas, area: Region, ui: GameUI, card: OfferCard) -> list[Block]:
    """Draw the game's card that an offer is about if it fits, and else a charm's picture. Return
    the offer's words, without any that the card has just shown."""
    text = card.text
    if text.card and area.height >= _MIN_GAME_CARD_ROWS and area.width >= 14:
        margin = (area.width - min(area.width, 2 * area.height + 2)) // 2
        area = area.shrink((0, margin, 0, margin))
        if ui.draw_card(canvas, area, text.deck, text.card):
            card = card._replace(text=text._replace(effect=text.beside_card))
        if text.verb == "remove" or card.refusal:
            canvas.shade(area)
    else:
        picture = enlarged_to_fit(
            charm_picture(card.art), area.width, 2 * area.height - (area.height > 6)
        )
        if area.width > 2 * PICTURE_WIDTH:
            canvas.paint_over(area, mix("pink" if text.is_rare else "purple", "background", 0.86))
        canvas.sprite_in(area, tinted(picture, "surface", 0.6) if card.refusal else picture)
    return card.blocks
