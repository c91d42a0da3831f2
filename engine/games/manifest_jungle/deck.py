"""Reads a deck's data into cards, and refuses a deck that cannot make a game."""

from engine.fields import Fields
from engine.games.manifest_jungle.board import SIDE
from engine.games.manifest_jungle.cards import (
    ACTION,
    ANYWHERE,
    BACK,
    BOOST,
    DEALT,
    ESCORT,
    FIELD,
    GENERAL,
    HOLD,
    MAX_BASE_POWER,
    MOUNT,
    MOUNT_STEPS,
    PUSH,
    REVEAL,
    SWAP,
    VOCABULARY,
    WEAKEN,
    Card,
    Traits,
)
from engine.setup import Data, Deck
from engine.text import fold

MIN_CARDS = 37  # M1
MAX_SPACES = SIDE * SIDE  # M2
_MAX_BONUS = 3
_ABILITIES = (BOOST, WEAKEN, HOLD, PUSH, SWAP)
_UNIT_KEYS = (
    *("power", "steps", "diagonal", "range", "safe", "attack", "defence", "support", "homing"),
    *("placing", "instead", "reach"),
)
_ACTION_KEYS = ("effect", "reveals")
_KEYS = ("name", "type", "count", "flavour", "amount", *_UNIT_KEYS, *_ACTION_KEYS)


def read_deck(data: Data) -> tuple[Deck, tuple[Card, ...]]:
    """The deck, and its cards with the general first."""
    deck = Fields(data, ("game", "name", "about", "cards"))
    by_name: dict[str, Card] = {}
    for fields in deck.tables("cards", "card", _KEYS):
        card = _read_card(fields)
        if not fold(card.name):
            fields.fail("a name needs more than dashes")
        if by_name.setdefault(fold(card.name), card) is not card:
            fields.fail("another card has the same name")
    generals = [card for card in by_name.values() if card.type == GENERAL]
    others = [card for card in by_name.values() if card.type != GENERAL]
    if (number := sum(card.count for card in generals)) != 1:
        deck.fail(f"a deck has exactly one card of type 'general', not {number}")
    size = sum(card.count for card in others)
    if size < MIN_CARDS:
        deck.fail(f"{size} cards besides the general, but a deck needs at least {MIN_CARDS}")
    if size - DEALT > MAX_SPACES:
        deck.fail(
            f"{size} cards would make a map of {size - DEALT} spaces, but the limit is "
            f"{MAX_SPACES} spaces ({MAX_SPACES + DEALT} cards besides the general)"
        )
    return Deck(deck.text("name"), deck.text("about", ""), size, data), (*generals, *others)


def _read_card(fields: Fields) -> Card:
    name, flavour = fields.text("name"), fields.text("flavour", "")
    type_ = fields.choice("type", (GENERAL, FIELD, MOUNT, ACTION))
    copies = fields.number("count", 1, MAX_SPACES + DEALT, default=1)
    for key in _UNIT_KEYS if type_ == ACTION else _ACTION_KEYS:
        if key in fields:
            fields.fail(f"a card of type '{type_}' has no '{key}'")
    if type_ == ACTION:
        effect = fields.choice("effect", VOCABULARY)
        reveals = fields.flag("reveals") or effect == REVEAL
        amount = _amount(fields, effect)
        return Card(name, type_, copies, flavour, effect=effect, amount=amount, reveals=reveals)
    if type_ == GENERAL and "placing" in fields:
        fields.fail("a general always starts at the back, so it has no 'placing'")
    effect = fields.choice("instead", _ABILITIES, default="")
    if "reach" in fields and not effect:
        fields.fail("'reach' goes with 'instead'")
    return Card(
        name,
        type_,
        copies,
        flavour,
        _traits(fields, type_ == MOUNT),
        placing=fields.choice("placing", (BACK, ESCORT, ANYWHERE), default=BACK),
        effect=effect,
        amount=_amount(fields, effect),
        reach=fields.number("reach", 1, _MAX_BONUS, default=1),
    )


def _amount(fields: Fields, effect: str) -> int:
    if effect and VOCABULARY[effect].has_amount:
        return fields.number("amount", 1, MAX_BASE_POWER)
    if "amount" in fields:
        fields.fail(f"'{effect}' takes no 'amount'" if effect else "'amount' goes with 'instead'")
    return 0


def _traits(fields: Fields, mounted: bool) -> Traits:
    steps = MOUNT_STEPS if mounted else 1
    traits = Traits(
        power=fields.number("power", 0, MAX_BASE_POWER),
        mounted=mounted,
        steps=fields.number("steps", steps, _MAX_BONUS, default=steps),
        diagonal=fields.flag("diagonal"),
        range=fields.number("range", 1, _MAX_BONUS, default=1),
        safe=fields.flag("safe"),
        attack=fields.number("attack", 0, _MAX_BONUS, default=0),
        defence=fields.number("defence", 0, _MAX_BONUS, default=0),
        support=fields.number("support", 0, _MAX_BONUS, default=0),
        homing=fields.number("homing", 0, _MAX_BONUS, default=0),
    )
    if traits.safe and traits.range == 1:
        fields.fail("'safe' needs a 'range' of 2 or more")
    return traits
