"""The cards and the characters, read from a deck's data."""

from collections import Counter
from dataclasses import dataclass

from engine.fields import Fields
from engine.setup import Data, Seat
from engine.text import count, fold

STANDARD, COLOURS = "standard", "colours"
HUES = ("red", "green", "blue")

BASE, HIT, HIT_2, BLOCK, PRESS = "base", "hit", "hit-2", "block", "press"
CLEAR, FREEZE, SPECIAL = "clear", "freeze", "special"
TYPES = (BASE, HIT, HIT_2, BLOCK, PRESS, CLEAR, SPECIAL, FREEZE)
SMASH, PIERCE, SWEEP, STEAL, SWAP, WALL = "smash", "pierce", "sweep", "steal", "swap", "wall"
EFFECTS = (SMASH, PIERCE, SWEEP, STEAL, SWAP, WALL)

FREEZES = 3  # B2
MAX_BASES = 4  # B7, under Standard rules.
MIN_CARDS, MAX_CARDS = 20, 60
MAX_SPECIALS = 3
MAX_AMOUNT = 5

_ONLY_UNDER = {HIT_2: COLOURS, CLEAR: COLOURS, SPECIAL: STANDARD}
_TEXTS = {
    BASE: "Starts a new fight.",
    HIT: "Counts 1 for the side that it lies on.",
    HIT_2: "Counts 2. Goes straight on a Hit of its colour.",
    BLOCK: "Closes a side to further Hits.",
    PRESS: "Reopens a blocked side.",
    CLEAR: "Wipes out an unfrozen end Base, if not the last.",
    FREEZE: "Locks a Base as it stands.",
    SMASH: "A Hit that counts {amount}.",
    PIERCE: "A Hit that counts {amount} and lands even on a closed side.",
    SWEEP: "Clears the top {hits} off a side.",
    STEAL: "Moves a side's top {hits} across the Base.",
    SWAP: "The two sides of a Base change places.",
    WALL: "Closes an open side for good, even if empty.",
}


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    type: str
    effect: str
    """What it does: a special's effect, or else its type."""
    owner: Seat
    colour: str = ""
    hits: int = 0
    """What it counts for the side that it lies on."""
    amount: int = 0
    """How strong a special is."""

    @property
    def text(self) -> str:
        """Its rules text, made from its data so that the two cannot disagree."""
        hits = "Hit" if self.amount == 1 else count(self.amount, "Hit")
        return _TEXTS[self.effect].format(amount=self.amount, hits=hits)


@dataclass(frozen=True, slots=True)
class Character:
    name: str
    about: str
    rules: str
    cards: tuple[Card, ...]
    """Every copy, the starting Base and the Freezes included."""

    @property
    def mix(self) -> dict[str, int]:
        """How many cards it has of each type, in the order of `TYPES`."""
        types = Counter(card.type for card in self.cards)
        return {type_: types[type_] for type_ in TYPES if types[type_]}

    @property
    def specials(self) -> tuple[Card, ...]:
        return tuple(dict.fromkeys(card for card in self.cards if card.type == SPECIAL))


def read_character(data: Data, owner: Seat = 0) -> Character:
    """Raises `DeckError` unless the data make a playable deck."""
    deck = Fields(data, ("game", "name", "about", "rules", "cards"))
    name, about = deck.text("name"), deck.text("about", "")
    rules = deck.choice("rules", (STANDARD, COLOURS), default=STANDARD)
    cards: list[Card] = []
    names: set[str] = set()
    keys = ("type", "count", "name", "colour", "effect", "amount")
    for fields in deck.tables("cards", "card", keys):
        card = _read_card(fields, rules, owner)
        if fold(card.name) in names:
            fields.fail("this card is listed twice; add up the counts, or give it another name")
        names.add(fold(card.name))
        cards += [card] * fields.number("count", 0, MAX_CARDS, default=1)
    character = Character(name, about, rules, tuple(cards))
    _check_playable(character, deck)
    return character


def _read_card(fields: Fields, rules: str, owner: Seat) -> Card:
    type_ = fields.choice("type", TYPES)
    if _ONLY_UNDER.get(type_, rules) != rules:
        fields.fail(f'a {type_.title()} card needs rules = "{_ONLY_UNDER[type_]}"')
    effect = fields.choice("effect", EFFECTS) if type_ == SPECIAL else type_
    coloured = rules == COLOURS and type_ in (HIT, HIT_2, BLOCK)
    graded = effect in (SMASH, PIERCE, SWEEP, STEAL)
    for key, applies in (("colour", coloured), ("effect", type_ == SPECIAL), ("amount", graded)):
        if key in fields and not applies:
            fields.fail(f"a {effect.title()} card has no '{key}' under {rules.title()} rules")
    colour = fields.choice("colour", HUES) if coloured else ""
    amount = fields.number("amount", 1, MAX_AMOUNT, default=1) if graded else 0
    hits = {HIT: 1, HIT_2: 2, SMASH: amount, PIERCE: amount}.get(effect, 0)
    name = fields.text("name", f"{colour} {effect}".strip().title())
    return Card(name, type_, effect, owner, colour, hits, amount)


def _check_playable(character: Character, deck: Fields) -> None:
    size, mix = len(character.cards), Counter(character.mix)
    if not MIN_CARDS <= size <= MAX_CARDS:
        deck.fail(f"{count(size, 'card')}, but a deck holds {MIN_CARDS} to {MAX_CARDS}")
    if not mix[BASE]:
        deck.fail("no Base, but one from each deck starts in play")
    if character.rules == STANDARD and mix[BASE] > MAX_BASES:
        deck.fail(f"{mix[BASE]} Bases, but the limit under Standard rules is {MAX_BASES}")
    if mix[FREEZE] != FREEZES:
        deck.fail(f"{count(mix[FREEZE], 'Freeze')}, but every deck has {FREEZES}")
    if not any(card.hits and card.type != HIT_2 for card in character.cards):
        deck.fail("no Hit that can start a side, so the deck could never score")
    if len(character.specials) > MAX_SPECIALS:
        deck.fail(f"{len(character.specials)} different specials, but the limit is {MAX_SPECIALS}")
