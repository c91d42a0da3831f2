"""The animals round the table, and the faces of the cards."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region

from engine.games.jungle_brawl.cards import IMITATE, REFLECT, STEAL, Card
from engine.text import fold
from tui.drawing.canvas import ROUND, Canvas
from tui.drawing.cells import wrap


class Animal(NamedTuple):
    name: str
    face: str
    portrait: tuple[str, ...]
    """In the face and the portrait, `o` is an eye, which changes with the animal's fortunes."""


ANIMALS = (
    Animal("Monkey", "@(o.o)@", ('  .-"-.  ', "c( o o )D", "  \\ = /  ")),
    Animal("Toucan", "(o )==>", (" .-.____ ", "( o|___ \\", " \\  )  `'")),
    Animal("Jaguar", "=^o.o^=", (" /\\_._/\\ ", "(: o o :)", " =\\_Y_/= ")),
    Animal("Gecko", "<o--o>~", (" (o)_(o) ", "(  ...  )", " `-----'~")),
    Animal("Sloth", "(=o-o=)", ("  .---.  ", " (=o o=) ", "mm\\_u_/mm")),
)


class CardStyle(NamedTuple):
    ink: str
    art: tuple[str, ...]
    """Three lines, of which a small card shows only the middle one."""


_SPECIALS = {
    IMITATE: CardStyle("cyan", (".--. .--.", "|oo|=|oo|", "'--' '--'")),
    REFLECT: CardStyle("blue", ("──────╮ ║", "◄─────╯ ║", "        ║")),
    STEAL: CardStyle("pink", ("  ╭───╮  ", "──╯ o ╰─►", "   /|\\   ")),
}
_SPECIAL_TEXT = {IMITATE: "copies a card", REFLECT: "sends it back", STEAL: "passes it on"}
_ARROW = CardStyle("orange", ("\\\\       ", ">>──────►", "//       "))
_DRAIN = CardStyle("purple", ("\\_______/", " \\/   \\/ ", "  '   '  "))
_BOLT = CardStyle("yellow", ("    /\\   ", "─\\ /  \\ ►", "  V    V "))
_HEAL = CardStyle("green", (" .-. .-. ", "(   +   )", " `-. .-' "))
_PICTURES = {
    "death-roll": (" _oo____ ", "<_VVVVV/ ", "  ^^^^^' "),
    "claw-swipe": ("  / / /  ", " / / / / ", "  / / /  "),
    "nip": ("  .---.  ", " ( v v ) ", "  `-^-'  "),
    "pack-hunt": ("/\\/\\ /\\/\\", "(oo) (oo)", " \\/   \\/ "),
    "quills": (" \\\\\\|/// ", "◄-(o.o)-►", '  "   "  '),
    "sidestep": ("    o    ", "── /|\\ ─►", "   / >   "),
    "coconut": ("   .-.   ", "= ( ∙: ) ", "   `-'   "),
    "banana-raid": (" ,       ", " \\`-..-, ", "  `-..'  "),
    "monkey-see": (" .-. .-. ", "@oo@=@oo@", " `-' `-' "),
    "swing-back": ("    │\\   ", "◄───╯ @  ", "     /\\  "),
    "not-me!": ("  .-.    ", "@(o.o)──►", "  /|     "),
    "drizzle": (" .-(``). ", "' , ' , '", " ' , ' , "),
    "leech": ("   .-.   ", "~-(   )-o", "       ' "),
    "frog-chorus": ("oo  oo  o", "(o)(o)(o)", "~~~~~~~~~"),
    "backwater": ("~~~~~~╮  ", "◄~~~~~╯  ", " ~ ~ ~ ~ "),
    "drift": ("   __    ", "~~\\__/~~►", " ~ ~ ~ ~ "),
}
"""For the cards of our own decks, by folded name."""


def animal_at(seat: int) -> Animal:
    return ANIMALS[(seat - 1) % len(ANIMALS)]


@lru_cache(maxsize=64)
def style_of(card: Card) -> CardStyle:
    """What a card does gives its colour, and a picture if it has none of its own."""
    style = _style_by_effect(card)
    return CardStyle(style.ink, _PICTURES.get(fold(card.name), style.art))


def _style_by_effect(card: Card) -> CardStyle:
    if card.special:
        return _SPECIALS[card.special]
    if card.heal:
        return _HEAL if card.heal >= card.damage else _DRAIN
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
    """Draws as much of the card's face as fits. Returns the inside of the card."""
    style = style_of(card)
    ink = ink or style.ink
    inside = canvas.box(area, f"{ink} on surface", lines)
    name = wrap(title_of(card), inside.width, 2 if inside.height > 3 else 1)
    for row, line in enumerate(name):
        canvas.centre(inside, row, line, f"{ink} bold")
    if inside.height >= 6:
        canvas.picture(inside, (inside.height - 2) // 2, style.art, ink)
    elif inside.height >= 3:
        canvas.picture(inside, inside.height - 2, style.art[1:2], ink)
    canvas.centre(inside, inside.height - 1, effect_text(card), "muted" if ink == "muted" else "")
    return inside
