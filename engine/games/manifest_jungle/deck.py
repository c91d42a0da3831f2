"""Reads a deck's data into cards, and refuses a deck that cannot make a game."""

from dataclasses import replace

from engine.fields import Fields
from engine.games.manifest_jungle.board import SIDE
from engine.games.manifest_jungle.cards import (
    ACTION,
    ANYWHERE,
    BACK,
    BOOST,
    DEALT,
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
    VOCABULARY,
    WEAKEN,
    WOUND,
    Card,
    Effect,
    Traits,
)
from engine.games.manifest_jungle.pictures import PICTURES
from engine.setup import Data, Deck
from engine.text import fold, shorten

MIN_CARDS = 37  # M1
MAX_SPACES = SIDE * SIDE  # M2
MAX_TOKENS = 12  # M18
_MAX_BONUS = 3
_ABILITIES = (BOOST, WEAKEN, HOLD, PUSH, SWAP, SUMMON)
# These two lists hold only effects that ask the player for no further choice.
_WHEN_DISCARDED = (SUMMON, WOUND, HOLD)
_SECOND_EFFECTS = (BOOST, WEAKEN, WOUND, HOLD, TRUCE, SILENCE, JINX)
_UNIT_KEYS = (
    *("power", "steps", "diagonal", "range", "safe", "attack", "defence", "support", "homing"),
    *("tramples", "placing", "instead", "reach", "when_discarded"),
)
_ACTION_KEYS = ("effect", "reveals", "then")
_EFFECT_KEYS = ("effect", "amount", "token")
_KEYS = ("name", "type", "count", "flavour", "art", "amount", "token", *_UNIT_KEYS, *_ACTION_KEYS)


def read_deck(data: Data) -> tuple[Deck, tuple[Card, ...]]:
    """The deck, and its cards with the general first and the tokens last."""
    deck = Fields(data, ("game", "name", "about", "cards"))
    tables = deck.tables("cards", "card", _KEYS)
    token_names = [fields.text("name") for fields in tables if _type_of(fields) == TOKEN]
    by_name: dict[str, Card] = {}
    for fields in tables:
        card = _read_card(fields, token_names)
        if not fold(card.name):
            fields.fail("a name needs more than dashes")
        if by_name.setdefault(fold(card.name), card) is not card:
            fields.fail("another card has the same name")
    generals = [card for card in by_name.values() if card.type == GENERAL]
    tokens = [card for card in by_name.values() if card.type == TOKEN]
    others = [card for card in by_name.values() if card.type not in (GENERAL, TOKEN)]
    if (number := sum(card.count for card in generals)) != 1:
        deck.fail(f"a deck has exactly one card of type 'general', not {number}")
    _check_tokens(deck, tokens, [*generals, *others])
    size = sum(card.count for card in others)
    besides = "besides the general" + " and the tokens" * bool(tokens)
    if size < MIN_CARDS:
        deck.fail(f"{size} cards {besides}, but a deck needs at least {MIN_CARDS}")
    if size - DEALT > MAX_SPACES:
        deck.fail(
            f"{size} cards would make a map of {size - DEALT} spaces, but the limit is "
            f"{MAX_SPACES} spaces ({MAX_SPACES + DEALT} cards {besides})"
        )
    cards = (*generals, *others, *tokens)
    return Deck(deck.text("name"), deck.text("about", ""), size, data), cards


def _check_tokens(deck: Fields, tokens: list[Card], in_play: list[Card]) -> None:
    if (number := sum(card.count for card in tokens)) > MAX_TOKENS:
        deck.fail(f"{number} tokens, but the limit is {MAX_TOKENS}")
    unused = {token.name: token for token in tokens}
    for card in in_play:  # The list grows, since a token may summon another.
        in_play += [unused.pop(name) for name in card.tokens if name in unused]
    if unused:
        deck.fail(f"no card ever summons the token '{shorten(next(iter(unused)))}'")


def _type_of(fields: Fields) -> str:
    return fields.choice("type", (GENERAL, FIELD, MOUNT, ACTION, TOKEN))


def _read_card(fields: Fields, tokens: list[str]) -> Card:
    card = Card(
        name=fields.text("name"),
        type=_type_of(fields),
        count=fields.number("count", 1, MAX_SPACES + DEALT, default=1),
        flavour=fields.text("flavour", ""),
        art=fields.choice("art", PICTURES, default=""),
    )
    for key in _UNIT_KEYS if card.type == ACTION else _ACTION_KEYS:
        if key in fields:
            fields.fail(f"a card of type '{card.type}' has no '{key}'")
    return (_as_action if card.type == ACTION else _as_unit)(card, fields, tokens)


def _as_action(card: Card, fields: Fields, tokens: list[str]) -> Card:
    effect, amount, token = _effect(fields, fields.choice("effect", VOCABULARY), tokens)
    then = _second_effect(fields, effect) if "then" in fields else None
    reveals = fields.flag("reveals") or effect == REVEAL
    return replace(card, effect=effect, amount=amount, token=token, then=then, reveals=reveals)


def _second_effect(card: Fields, first: str) -> Effect:
    """M20: it is aimed at nothing, or at the unit that the first effect was."""
    if VOCABULARY[first].when != OWN_TURN:
        card.fail(f"'{first}' is not played in the action phase, so it has no 'then'")
    fields = card.table("then", _EFFECT_KEYS)
    name = _chosen_from(fields, _SECOND_EFFECTS, "come second")
    if name == first:
        fields.fail(f"the first effect is already '{name}'")
    aim, first_aim = VOCABULARY[name].aim, VOCABULARY[first].aim
    if aim not in (NOTHING, FRIEND if first_aim == FREE_SPACE else first_aim):
        whom = "an enemy" if aim == ENEMY else "a friend"
        fields.fail(f"'{name}' needs {whom}, and '{first}' is not aimed at one")
    return _effect(fields, name, [])


def _as_unit(card: Card, fields: Fields, tokens: list[str]) -> Card:
    if card.type == GENERAL and "placing" in fields:
        fields.fail("a general always starts at the back, so it has no 'placing'")
    if card.type == TOKEN and "placing" in fields:
        fields.fail("a token goes where it is summoned, so it has no 'placing'")
    effect, amount, token = _effect(fields, fields.choice("instead", _ABILITIES, ""), tokens)
    if "reach" in fields and not effect:
        fields.fail("'reach' goes with 'instead'")
    return replace(
        card,
        traits=_traits(fields, card.type == MOUNT, tokens),
        placing=fields.choice("placing", (BACK, ESCORT, ANYWHERE), default=BACK),
        effect=effect,
        amount=amount,
        token=token,
        reach=fields.number("reach", 1, _MAX_BONUS, default=1),
    )


def _chosen_from(fields: Fields, allowed: tuple[str, ...], purpose: str) -> str:
    name = fields.choice("effect", VOCABULARY)
    if name not in allowed:
        fields.fail(f"'{name}' cannot {purpose}; choose from {', '.join(allowed)}")
    return name


def _effect(fields: Fields, name: str, tokens: list[str]) -> Effect:
    """The effect of that name, if any, with the `amount` or `token` that it takes."""
    has_amount = bool(name) and VOCABULARY[name].has_amount
    for key, takes in (("amount", has_amount), ("token", name == SUMMON)):
        if key in fields and not takes:
            fields.fail(f"'{name}' takes no '{key}'" if name else f"'{key}' goes with 'instead'")
    if name != SUMMON:
        return Effect(name, fields.number("amount", 1, MAX_BASE_POWER) if has_amount else 0)
    if not tokens:
        fields.fail("'summon' needs a card of type 'token' in the deck")
    return Effect(name, token=fields.choice("token", tokens))


def _when_discarded(card: Fields, tokens: list[str]) -> tuple[Effect, ...]:
    if "when_discarded" not in card:
        return ()
    fields = card.table("when_discarded", _EFFECT_KEYS)
    return (_effect(fields, _chosen_from(fields, _WHEN_DISCARDED, "follow a discard"), tokens),)


def _traits(fields: Fields, mounted: bool, tokens: list[str]) -> Traits:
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
        when_discarded=_when_discarded(fields, tokens),
    )
    if traits.safe and traits.range == 1:
        fields.fail("'safe' needs a 'range' of 2 or more")
    return traits
