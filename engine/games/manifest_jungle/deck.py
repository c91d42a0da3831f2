"""Reads a deck's data into cards, and refuses a deck that breaks the rules."""

from dataclasses import replace

from engine.fields import Fields, all_errors_in, are_sound
from engine.games.manifest_jungle.board import SIDE
from engine.games.manifest_jungle.cards import (
    ACTION,
    ANYWHERE,
    BACK,
    BOOST,
    DEALT,
    EFFECT_USAGE,
    ENEMY,
    ESCORT,
    FIELD,
    FREE_SPACE,
    FRIEND,
    GENERAL,
    HOLD,
    JINX,
    MAX_BASE_POWER,
    MOUNT,
    MOUNT_STEPS,
    NOTHING,
    OWN_TURN,
    PUSH,
    REVEAL,
    SILENCE,
    SUMMON,
    SWAP,
    TOKEN,
    TRUCE,
    WEAKEN,
    WOUND,
    Card,
    Effect,
    Traits,
)
from engine.games.manifest_jungle.pictures import PICTURES
from engine.own_pictures import Frame, OwnPictures
from engine.setup import Data, Deck
from engine.text import fold, shorten

MIN_CARDS = 37  # The general and the tokens do not count towards this (ruling M1).
MAX_SPACES = SIDE * SIDE  # A half of the map must fit in its square (ruling M2).
MAX_TOKENS = 12
_MAX_BONUS = 3
_CARD, _SMALL = Frame("a card's picture", 10, 10), Frame("a unit's small picture", 5, 6)
_ABILITIES = (BOOST, WEAKEN, HOLD, PUSH, SWAP, SUMMON)
# These two lists hold only effects that ask the player for no further choice.
_WHEN_DISCARDED = (SUMMON, WOUND, HOLD)
_SECOND_EFFECTS = (BOOST, WEAKEN, WOUND, HOLD, TRUCE, SILENCE, JINX)
_UNIT_KEYS = (
    *("power", "steps", "diagonal", "range", "safe", "attack", "defence", "support", "homing"),
    *("tramples", "placing", "instead", "reach", "when_discarded", "small_art"),
)
_ACTION_KEYS = ("effect", "reveals", "then")
_EFFECT_KEYS = ("effect", "amount", "token")
_COMMON_KEYS = ("name", "type", "count", "flavour", "art")
_KEYS = (*_COMMON_KEYS, "amount", "token", *_UNIT_KEYS, *_ACTION_KEYS)


def read_deck(data: Data) -> tuple[Deck, tuple[Card, ...]]:
    """Return the deck's summary and its distinct cards, with the general first and the tokens last.

    Raise `DeckError` if the data is not a legal deck.
    """
    with all_errors_in(data, ("game", "name", "about", "cards", "pictures")) as deck:
        name, about, pictures = deck.text("name"), deck.text("about", ""), OwnPictures(deck)
        tables, cards = deck.tables("cards", "card", _KEYS, _card_keys_allowed), list[Card]()
        # A card whose type has an error may be the token that another summons.
        token_names = [fields.text("name") for fields in tables if _type_of(fields) in (TOKEN, "")]
        names: set[str] = set()
        for fields in tables:
            cards.append(card := _read_card(fields, token_names, pictures))
            if not fold(card.name):
                fields.refuse("name", "a name needs more than dashes")
            if fold(card.name) in names:
                fields.fail("another card has the same name", "name")
            names.add(fold(card.name))
        pictures.check_all_are_used(_CARD)
        generals = [card for card in cards if card.type == GENERAL]
        tokens = [card for card in cards if card.type == TOKEN]
        others = [card for card in cards if card.type not in (GENERAL, TOKEN)]
        size = sum(card.count for card in others)
        if are_sound(deck, tables, "type") and (number := sum(c.count for c in generals)) != 1:
            deck.fail(f"a deck has exactly one card of type 'general', not {number}")
        if (number := sum(card.count for card in tokens)) > MAX_TOKENS:
            deck.fail(f"{number} tokens, but the limit is {MAX_TOKENS}")
        if are_sound(deck, tables, "type", "name", "effect", "instead", "token", "when_discarded"):
            _check_tokens_are_summoned(deck, tokens, [*generals, *others])
        if are_sound(deck, tables, "type", "count"):
            _check_size(deck, size, has_tokens=bool(tokens))
    return Deck(name, about, size, data), (*generals, *others, *tokens)


def _check_size(deck: Fields, size: int, has_tokens: bool) -> None:
    """Refuse the deck if it has too few cards, or more than its half of the map could hold."""
    besides = "besides the general and the tokens" if has_tokens else "besides the general"
    if size < MIN_CARDS:
        deck.fail(f"{size} cards {besides}, but a deck needs at least {MIN_CARDS}")
    if size - DEALT > MAX_SPACES:
        deck.fail(
            f"{size} cards would make a map of {size - DEALT} spaces, but the limit is "
            f"{MAX_SPACES} spaces ({MAX_SPACES + DEALT} cards {besides})"
        )


def _check_tokens_are_summoned(deck: Fields, tokens: list[Card], in_play: list[Card]) -> None:
    """Refuse the deck if it has a token that no card can summon."""
    unused = {token.name: token for token in tokens}
    for card in in_play:  # The list grows, since a token may summon another.
        in_play += [unused.pop(name) for name in card.tokens if name in unused]
    for name in unused:
        deck.fail(f"no card ever summons the token '{shorten(name)}'")


def _type_of(fields: Fields, default: str | None = None) -> str:
    """Return the `type` field of a card in a deck file, refusing an unknown type."""
    return fields.choice("type", (GENERAL, FIELD, MOUNT, ACTION, TOKEN), default)


def _card_keys_allowed(fields: Fields) -> list[str]:
    """Return the keys that suit a card's type and its other values."""
    type_ = _type_of(fields, default="")
    keys: tuple[str, ...]
    if type_ == ACTION:
        effect = fields.choice("effect", EFFECT_USAGE, default="")
        keys, applies = _ACTION_KEYS, {"then": bool(effect and _second_effects(effect))}
    elif type_:
        effect = fields.choice("instead", _ABILITIES, default="")
        keys, applies = (
            _UNIT_KEYS,
            {
                "placing": type_ not in (GENERAL, TOKEN),
                "reach": bool(effect),
                "safe": fields.number("range", 1, _MAX_BONUS, default=1) > 1,
            },
        )
    else:
        return list(_COMMON_KEYS)
    return [*_COMMON_KEYS, *(key for key in keys if applies.get(key, True)), *_keys_taken(effect)]


def _effect_keys_allowed(fields: Fields) -> list[str]:
    """Return the keys that suit a table which describes one effect."""
    effect = fields.text("effect", "")
    return ["effect", *_keys_taken(fold(effect))]


def _keys_taken(effect: str) -> list[str]:
    """Return those of the keys `amount` and `token` that the named effect takes."""
    has_amount = effect in EFFECT_USAGE and EFFECT_USAGE[effect].has_amount
    return ["amount"] * has_amount + ["token"] * (effect == SUMMON)


def _second_effects(first: str) -> list[str]:
    """Return the effects that can follow the effect named `first` on an action card.

    Each needs no target, or suits the unit that the first effect is aimed at (ruling M20).
    """
    usage = EFFECT_USAGE[first]
    aims = NOTHING, FRIEND if usage.aim == FREE_SPACE else usage.aim
    return [
        name
        for name in _SECOND_EFFECTS
        if usage.when == OWN_TURN and name != first and EFFECT_USAGE[name].aim in aims
    ]


def _read_card(fields: Fields, tokens: list[str], pictures: OwnPictures) -> Card:
    """Return the card that a deck file's `fields` describe. `tokens` names the deck's tokens."""
    art = pictures.chosen(fields, "art", PICTURES, _CARD)
    card = Card(
        name=fields.text("name"),
        type=_type_of(fields),
        count=fields.number("count", 1, MAX_SPACES + DEALT, default=1),
        flavour=fields.text("flavour", ""),
        art=art.name,
        picture=art.drawing,
        small_picture=pictures.chosen(fields, "small_art", (), _SMALL).drawing,
    )
    if not card.type:  # Which of the other keys it may have is not known.
        return card
    for key in _UNIT_KEYS if card.type == ACTION else _ACTION_KEYS:
        if key in fields:
            fields.fail(f"a card of type '{card.type}' has no '{key}'")
    return (_read_action if card.type == ACTION else _read_unit)(card, fields, tokens)


def _read_action(card: Card, fields: Fields, tokens: list[str]) -> Card:
    """Return the card with an action card's effects read into it from `fields`."""
    effect, amount, token = _read_effect(fields, fields.choice("effect", EFFECT_USAGE), tokens)
    then = _read_second_effect(fields, effect) if effect and "then" in fields else None
    reveals = fields.flag("reveals") or effect == REVEAL
    return replace(card, effect=effect, amount=amount, token=token, then=then, reveals=reveals)


def _read_second_effect(card: Fields, first: str) -> Effect | None:
    """Read and return an action card's second effect, which follows the effect named `first`."""
    if EFFECT_USAGE[first].when != OWN_TURN:
        card.fail(f"'{first}' is not played in the action phase, so it has no 'then'")
        return None
    fields = card.table("then", _EFFECT_KEYS, _effect_keys_allowed)
    allowed = _second_effects(first)
    name = fields.choice("effect", EFFECT_USAGE, allowed=allowed)
    if name not in _SECOND_EFFECTS:
        fields.refuse("effect", f"'{name}' cannot come second; choose from {', '.join(allowed)}")
    elif name == first:
        fields.fail(f"the first effect is already '{name}'")
    elif name not in allowed:
        whom = "an enemy" if EFFECT_USAGE[name].aim == ENEMY else "a friend"
        fields.fail(f"'{name}' needs {whom}, and '{first}' is not aimed at one")
    return _read_effect(fields, name, [])


def _read_unit(card: Card, fields: Fields, tokens: list[str]) -> Card:
    """Return the card with a unit's traits, placing rule and ability read into it from `fields`."""
    if card.type == GENERAL and "placing" in fields:
        fields.fail("a general always starts at the back, so it has no 'placing'")
    if card.type == TOKEN and "placing" in fields:
        fields.fail("a token goes where it is summoned, so it has no 'placing'")
    effect, amount, token = _read_effect(fields, fields.choice("instead", _ABILITIES, ""), tokens)
    if "reach" in fields and not effect:
        fields.fail("'reach' goes with 'instead'", "instead")
    return replace(
        card,
        traits=_read_traits(fields, card.type == MOUNT, tokens),
        placing=fields.choice("placing", (BACK, ESCORT, ANYWHERE), default=BACK),
        effect=effect,
        amount=amount,
        token=token,
        reach=fields.number("reach", 1, _MAX_BONUS, default=1),
    )


def _read_effect(fields: Fields, name: str, tokens: list[str]) -> Effect:
    """Return the named effect, with the `amount` or `token` that it takes read from `fields`.

    An empty name gives an empty effect. `tokens` holds the names of the deck's tokens.
    """
    taken = _keys_taken(name)
    for key in ("amount", "token"):
        if key in fields and key not in taken:
            cause = f"'{name}' takes no '{key}'" if name else f"'{key}' goes with 'instead'"
            fields.fail(cause, "effect", "instead")
    if not fields.is_sound("effect"):
        return Effect(name)
    if name != SUMMON:
        return Effect(name, fields.number("amount", 1, MAX_BASE_POWER) if taken else 0)
    if not tokens:
        fields.refuse("token", "'summon' needs a card of type 'token' in the deck")
    return Effect(name, token=fields.choice("token", tokens))


def _read_when_discarded(card: Fields, tokens: list[str]) -> tuple[Effect, ...]:
    """Read the card's "when discarded" effect, and return it in a tuple; empty if it has none."""
    if "when_discarded" not in card:
        return ()
    fields = card.table("when_discarded", _EFFECT_KEYS, _effect_keys_allowed)
    name = fields.choice("effect", EFFECT_USAGE, allowed=_WHEN_DISCARDED)
    if name not in _WHEN_DISCARDED:
        choices = ", ".join(_WHEN_DISCARDED)
        fields.refuse("effect", f"'{name}' cannot follow a discard; choose from {choices}")
    effect = _read_effect(fields, name, tokens)
    if not fields.is_sound("effect", "token"):
        card.distrust("when_discarded")
    return (effect,)


def _read_traits(fields: Fields, mounted: bool, tokens: list[str]) -> Traits:
    """Return a unit card's power and passive abilities, read from its `fields` in a deck file."""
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
        homing=fields.number("homing", -2, _MAX_BONUS, default=0),
        tramples=fields.flag("tramples"),
        when_discarded=_read_when_discarded(fields, tokens),
    )
    if traits.safe and traits.range == 1:
        fields.fail("'safe' needs a 'range' of 2 or more", "range")
    return traits
