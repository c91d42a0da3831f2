"""The effects from which Jungle Brawl's charms are made, and their rules text."""

from typing import Final

from engine.charms import CharmEffect, EffectKind, Pronouns, Vocabulary
from engine.text import count

HAND: Final = "hand"
LIFE: Final = "life"
PEEK: Final = "peek"
SPY: Final = "spy"
WILD: Final = "wild"

# These act when their holder plays a card.
DAMAGE: Final = "damage"
HEAL: Final = "heal"
DRAW_CARD: Final = "draw"
MEND: Final = "mend"

# These act when a pile is taken.
OVERFLOW: Final = "overflow"
SHIELD: Final = "shield"
ARMOUR: Final = "armour"
SECOND_WIND: Final = "second wind"
THORNS: Final = "thorns"
REVENGE: Final = "revenge"

# An effect that acts on a play names a card, or one of these sorts of play.
ATTACK: Final = "attack"
SPECIAL: Final = "special"
OPENER: Final = "opener"
ANSWER: Final = "answer"
MATCH: Final = "match"
LAST_CARD: Final = "last card"
CORNERED: Final = "cornered"

CORNERED_LIFE: Final = 6
"""The most life with which a player is cornered."""
SHIELDED_PILE: Final = 4
"""The least damage on which a shield is spent."""

_PLAYS: Final = {
    ATTACK: "{they} play an attack",
    SPECIAL: "{they} play a special",
    OPENER: "{they} open with an attack",
    ANSWER: "{they} answer a pile",
    MATCH: "{they} match an attack",
    LAST_CARD: "{they} play {their} last card",
    CORNERED: f"{{they}} play a card on {CORNERED_LIFE} life or less",
}
SORTS_OF_PLAY: Final = tuple(_PLAYS)


def _when(effect: CharmEffect, who: Pronouns) -> str:
    if effect.card in _PLAYS:
        return f"when {_PLAYS[effect.card].format(they=who.they, their=who.their)}"
    return f"when {who.they} play {effect.card or 'a card'}"


def _more(amount: int) -> str:
    return f"{abs(amount)} {'more' if amount > 0 else 'less'}"


def _adds(effect: CharmEffect, who: Pronouns, what: str, for_whom: str) -> str:
    added = (
        f"{effect.amount} {what} {for_whom}"
        if effect.amount > 0
        else f"{_more(effect.amount)} {what}"
    )
    if effect.card == ATTACK or effect.card == SPECIAL:
        return f"{who.their} {effect.card}s add {added}"
    if effect.card in _PLAYS:
        return f"{_when(effect, who)}, it adds {added}"
    return (
        f"{who.their} {effect.card} adds {added}"
        if effect.card
        else f"{who.their} cards add {added}"
    )


def _hand(effect: CharmEffect, who: Pronouns) -> str:
    way = "more" if effect.amount > 0 else "fewer"
    return f"{who.their} hand holds {count(abs(effect.amount), f'{way} card')}"


def _peek(effect: CharmEffect, who: Pronouns) -> str:
    cards = "card" if effect.amount == 1 else f"{effect.amount} cards"
    return f"{who.they} see the next {cards} of the deck"


def _mend(effect: CharmEffect, who: Pronouns) -> str:
    if effect.amount > 0:
        return f"{_when(effect, who)}, {who.they} gain {effect.amount} life"
    return f"{_when(effect, who)}, {who.they} lose {-effect.amount} life, but never the last"


def _shield(effect: CharmEffect, who: Pronouns) -> str:
    piles, verb = ("pile", "is") if effect.amount == 1 else (f"{effect.amount} piles", "are")
    return f"the first {piles} of {SHIELDED_PILE} or more that {who.they} take {verb} halved"


def _armour(effect: CharmEffect, who: Pronouns) -> str:
    least = ", but at least 1" if effect.amount > 0 else ""
    return f"piles deal {who.them} {_more(-effect.amount)} damage{least}"


def _revenge(effect: CharmEffect, who: Pronouns) -> str:
    share = "half" if effect.amount == 1 else "all"
    return f"after {who.they} take a pile, {who.their} opening attack adds {share} of its damage"


VOCABULARY: Final[Vocabulary] = {
    HAND: EffectKind(_hand, range(-1, 3)),
    LIFE: EffectKind(lambda e, who: f"{who.they} have {_more(e.amount)} life", range(-20, 21)),
    PEEK: EffectKind(_peek, range(1, 4)),
    SPY: EffectKind(lambda e, who: f"{who.they} see every hand"),
    WILD: EffectKind(lambda e, who: f"{who.their} {e.card} can answer any pile", cards=None),
    DAMAGE: EffectKind(lambda e, who: _adds(e, who, "damage", "to opponents"), range(-3, 10), None),
    HEAL: EffectKind(
        lambda e, who: _adds(e, who, "healing", f"for {who.them} alone"), range(-3, 10), None
    ),
    DRAW_CARD: EffectKind(
        lambda e, who: f"{_when(e, who)}, {who.they} draw {count(e.amount, 'card')}",
        range(1, 4),
        None,
    ),
    MEND: EffectKind(_mend, range(-3, 6), None),
    OVERFLOW: EffectKind(lambda e, who: f"healing beyond {who.their} full life is dealt as damage"),
    SHIELD: EffectKind(_shield, range(1, 4)),
    ARMOUR: EffectKind(_armour, range(-3, 4)),
    SECOND_WIND: EffectKind(
        lambda e, who: f"once a game, a knockout leaves {who.them} on 1 life instead"
    ),
    THORNS: EffectKind(
        lambda e, who: f"when {who.they} survive a pile's damage, its sender loses {e.amount} life",
        range(1, 6),
    ),
    REVENGE: EffectKind(_revenge, range(1, 3)),
}
