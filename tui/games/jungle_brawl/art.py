"""The animals round the table, and the faces of the cards."""

from typing import NamedTuple

from textual.geometry import Region

from engine.games.jungle_brawl.cards import IMITATE, REFLECT, STEAL, Card
from tui.drawing.canvas import ROUND, Canvas
from tui.drawing.cells import wrap


class Animal(NamedTuple):
    name: str
    face: str
    portrait: tuple[str, ...]
    """In both, `o` is an eye."""


ANIMALS = (
    Animal("Monkey", "@(o.o)@", ('  .-"-.  ', "c( o o )D", "  \\ = /  ")),
    Animal("Toucan", "(o )==>", (" .-.____ ", "( o|___ \\", " \\  )  `'")),
    Animal("Jaguar", "=^o.o^=", (" /\\_._/\\ ", "(: o o :)", " =\\_Y_/= ")),
    Animal("Gecko", "<o--o>~", (" (o)_(o) ", "(  ...  )", " `-----'~")),
    Animal("Sloth", "(=o-o=)", ("  .---.  ", " (=o o=) ", "mm\\_u_/mm")),
)


class Look(NamedTuple):
    ink: str
    art: tuple[str, ...]
    """Its middle line alone serves a small card."""


_SPECIALS = {
    IMITATE: Look("cyan", (".--. .--.", "|oo|=|oo|", "'--' '--'")),
    REFLECT: Look("blue", ("──────╮ ║", "◄─────╯ ║", "        ║")),
    STEAL: Look("pink", ("  ╭───╮  ", "──╯ o ╰─►", "   /|\\   ")),
}
_SPECIAL_TEXT = {IMITATE: "copies a card", REFLECT: "sends it back", STEAL: "passes it on"}
_ARROW = Look("orange", ("\\\\       ", ">>──────►", "//       "))
_DRAIN = Look("purple", ("\\_______/", " \\/   \\/ ", "  '   '  "))
_BOLT = Look("yellow", ("    /\\   ", "─\\ /  \\ ►", "  V    V "))
_BALM = Look("green", (" .-. .-. ", "(   +   )", " `-. .-' "))


def animal_at(seat: int) -> Animal:
    return ANIMALS[(seat - 1) % len(ANIMALS)]


def look_of(card: Card) -> Look:
    """By what the card does, so that a player's own cards get a face too."""
    if card.special:
        return _SPECIALS[card.special]
    if card.heal:
        return _BALM if card.heal >= card.damage else _DRAIN
    return _BOLT if card.damage > 2 else _ARROW


def effect_text(card: Card) -> str:
    if card.special:
        return _SPECIAL_TEXT[card.special]
    return f"{card.damage} dmg, {card.heal} heal" if card.heal else f"{card.damage} damage"


def title_of(card: Card) -> str:
    return f"★ {card.name.upper()}" if card.special else card.name.upper()


def draw_card(
    canvas: Canvas, area: Region, card: Card, lines: str = ROUND, ink: str = ""
) -> Region:
    """As much of the face as fits. Returns the inside of the card."""
    look = look_of(card)
    ink = ink or look.ink
    inside = canvas.box(area, f"{ink} on surface", lines)
    name = wrap(title_of(card), inside.width, 2 if inside.height > 3 else 1)
    for row, line in enumerate(name):
        canvas.centre(inside, row, line, f"{ink} bold")
    if inside.height >= 6:
        canvas.picture(inside, (inside.height - 2) // 2, look.art, ink)
    elif inside.height >= 3:
        canvas.picture(inside, inside.height - 2, look.art[1:2], ink)
    canvas.centre(inside, inside.height - 1, effect_text(card), "muted" if ink == "muted" else "")
    return inside
