"""Draws the faces of Jungle Brawl's cards."""

from collections.abc import Sequence

from textual.geometry import Region

from engine.games.jungle_brawl.cards import IMITATE, REFLECT, STEAL, Card
from engine.games.jungle_brawl.powers import NO_BONUS, Bonus
from tui.drawing.canvas import ROUND, Canvas
from tui.drawing.cards import draw_body, draw_window
from tui.drawing.cells import truncate, width_of
from tui.drawing.sprites import Sprite, coloured_in, cropped, drawn, sprite
from tui.games.jungle_brawl.looks import look_of

_SPECIAL_TEXTS = {
    IMITATE: ("copies top card", "copies top", "copies"),
    REFLECT: ("sends pile back", "sends back", "back"),
    STEAL: ("passes pile on", "passes on", "passes"),
}
_NARROW = 13
"""The width up to which a card's writing runs to its very edges."""


def ink_of(card: Card, deck: Sequence[Card]) -> str:
    """Return the colour in which a card of that deck is drawn."""
    return look_of(card, deck).ink


def picture_of(card: Card, deck: Sequence[Card]) -> Sprite:
    """Return the sprite for the picture on a card of that deck."""
    ink, picture = look_of(card, deck)
    return (
        coloured_in(drawn(picture), ink) if picture == card.picture else sprite("attacks", picture)
    )


def effect_text(card: Card) -> str:
    """Return a few words on what the card does, such as "2 dmg, 1 heal" or "sends pile back"."""
    return _effect_texts(card, NO_BONUS)[0]


def _effect_texts(card: Card, bonus: Bonus, copied: int = 0) -> list[str]:
    """Return the wordings of what the card does with this bonus, the fullest first."""
    damage, heal = max(0, card.damage + bonus.damage), max(0, card.heal + bonus.heal)
    if card.special == IMITATE and copied:
        figure = f"{copied}+{damage}" if damage else str(copied)
        return [f"copies {figure} damage", f"copies {figure} dmg", f"{figure} dmg"]
    if card.special:
        full, *short = _SPECIAL_TEXTS[card.special]
        added = f" +{damage}" if damage else f" +{heal}♥" if heal else ""
        return [f"{words}{added}" for words in (full, *short)]
    texts = [f"{damage} damage", f"{damage} dmg"]
    if heal:
        texts = [f"{damage} dmg, {heal} heal", f"{damage} dmg {heal} heal", f"{damage} dmg {heal}♥"]
    is_raised = damage + heal > card.damage + card.heal
    return [*(f"▲{text}" for text in texts), *texts] if is_raised else texts


def title_of(card: Card, is_wild: bool = False) -> str:
    """Return the card's name in capitals, after a star if the card can answer any pile."""
    return f"★ {card.name.upper()}" if card.special or is_wild else card.name.upper()


def _first_that_fits(wordings: Sequence[str], *widths: int) -> str:
    """Return the first wording that fits the first width, or failing that the next width."""
    fitting = (each for width in widths for each in wordings if width_of(each) <= width)
    return next(fitting, truncate(wordings[-1], widths[-1]))


def _start_of_crop(lines: Sequence[Sequence[str]], kept: int) -> int:
    """Return the first of the rows or columns to keep: the middle ones, but losing blanks first."""
    filled = [number for number, line in enumerate(lines) if any(line)] or [0]
    return sorted([filled[0], (len(lines) - kept) // 2, filled[-1] + 1 - kept])[1]


def card_width(height: int) -> int:
    """Return the width in cells that gives a card of this height a playing card's proportions."""
    return max(16, 2 * (4 * height // 5))


def draw_card(
    canvas: Canvas,
    area: Region,
    card: Card,
    deck: Sequence[Card],
    foot: str | tuple[str, ...] = "",
    lines: str = ROUND,
    dim: bool = False,
    bonus: Bonus = NO_BONUS,
    is_wild: bool = False,
    copied: int = 0,
) -> None:
    """Draw a card's name, picture and effect, with the text `foot` along its bottom edge.

    `foot` may be several wordings, the fullest first. On a small card, the picture loses its edges
    to make room for the words. `copied` is the damage that an Imitate on the pile has copied.
    """
    ink = ink_of(card, deck)
    writing = draw_body(canvas, area, ink, lines, dim)
    edge = area.shrink((0, 1, 0, 1))
    line = area if area.width <= _NARROW else edge
    # Words that ran to the very edge would read as one line with those of the card beside them.
    widths = (edge.width, area.width - 1, area.width) if canvas.pictures else (edge.width,)
    effect = _first_that_fits(_effect_texts(card, bonus, copied), *widths)
    title = title_of(card, is_wild)
    titles = [title, title.rpartition(" ")[0]] if line == area and " " in card.name else [title]
    canvas.centre(line, 0, _first_that_fits(titles, line.width), writing)
    if canvas.pictures:
        window, picture = edge.shrink((1, 0, 2, 0)), picture_of(card, deck)
        if picture.height > 2 * window.height > 2:
            top = _start_of_crop(picture.pixels, 2 * window.height)
            picture = cropped(picture, 0, top, picture.width, 2 * window.height)
        if picture.width > window.width:
            left = _start_of_crop(list(zip(*picture.pixels, strict=True)), window.width)
            picture = cropped(picture, left, 0, window.width, picture.height)
        draw_window(canvas, window, ink, picture, dim)
        canvas.centre(area, area.height - 2, effect, writing.removesuffix(" bold"))
    else:
        inside = edge.shrink(((area.height - 1) // 2, 0, 1, 0))
        canvas.paragraph(inside, effect, "muted" if dim else "", centred=True)
    feet = (foot,) if isinstance(foot, str) else foot
    canvas.centre(line, area.height - 1, _first_that_fits(feet, edge.width, line.width), writing)
