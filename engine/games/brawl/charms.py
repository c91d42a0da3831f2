"""The effects from which Brawl's charms are made, and what a seat's charms add up to.

An effect that changes a card for a whole round is written into the card when the round is dealt, so
the rules, the bots and the screen all see the card as it is. The others make up a seat's `Powers`.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.charms import THEY, Charm, CharmEffect, EffectKind, Pronouns, Vocabulary, added_up
from engine.games.brawl.cards import (
    BASE,
    BLOCK,
    CLEAR,
    FREEZE,
    FREEZES,
    HIT,
    HIT_2,
    HUES,
    PRESS,
    Card,
    Character,
    Perks,
)
from engine.text import count

HEAVY, WILD, FOLLOW_UP, COMBO, WIND_UP = "heavy", "wild", "follow-up", "combo", "wind-up"
WIN_TIES, LOSE_TIES, ANCHOR, HIGH_STAKES = "win-ties", "lose-ties", "anchor", "high-stakes"
DODGE, STUN, QUICK, SLOW, PEEK = "dodge", "stun", "quick", "slow", "peek"
THAW = "thaw"

DISCARDS = "discard"
"""The value of `CharmEffect.card` that limits a quick or slow turn to the card after a discard."""
STEP_MS = 100
"""The milliseconds in one unit of the amount of an effect on time."""


def _seconds(effect: CharmEffect) -> str:
    return f"{effect.amount * STEP_MS / 1000:g} s"


def _opponent(holder: Pronouns) -> str:
    """Return the words for the holder's opponent, who is the reader if the holder is not."""
    return "you" if holder == THEY else f"{holder.their} opponent"


def _cards(effect: CharmEffect) -> str:
    return f"{effect.card} Hits" if effect.card in HUES else f"{effect.card.title()}s"


def sorts_of(card: Card) -> list[str]:
    """Return each value of `CharmEffect.card` that includes the card. A Hit-2 is also a Hit."""
    return list(dict.fromkeys((card.colour, HIT, card.type))) if card.hits else [card.type]


def _tell_heavy(effect: CharmEffect, holder: Pronouns) -> str:
    return f"{holder.their} {_cards(effect)} count {effect.amount} more"


def _tell_wild(effect: CharmEffect, holder: Pronouns) -> str:
    return f"{holder.their} {_cards(effect)} go on any colour"


def _tell_follow_up(effect: CharmEffect, holder: Pronouns) -> str:
    hits, their = count(effect.amount, "Hit"), holder.their
    if effect.card == BASE:
        return f"{their} Bases start with {hits} on {their} side"
    where = "the next Base" if effect.card == CLEAR else "its Base"
    return f"each {effect.card.title()} {holder.they} play adds {hits} to {their} side of {where}"


def _tell_combo(effect: CharmEffect, holder: Pronouns) -> str:
    plays = count(effect.amount, "play")
    return f"after {plays} in a row, {holder.their} Hits count double until {holder.they} discard"


def _tell_dodge(effect: CharmEffect, holder: Pronouns) -> str:
    blocks = "Block" if effect.amount == 1 else f"{effect.amount} Blocks"
    return f"{holder.they} dodge the first {blocks} of each round"


def _tell_stun(effect: CharmEffect, holder: Pronouns) -> str:
    card = effect.card.title()
    return f"each {card} {holder.they} play stuns {_opponent(holder)} for {_seconds(effect)}"


def _tell_thaw(effect: CharmEffect, holder: Pronouns) -> str:
    cards = count(effect.amount, "card")
    return f"{_opponent(holder)} cannot freeze until {holder.their} deck is down to {cards}"


def _tell_turn(effect: CharmEffect, holder: Pronouns) -> str:
    change = f"{_seconds(effect)} {'sooner' if effect.kind == QUICK else 'later'}"
    if effect.card == DISCARDS:
        return f"after a discard, {holder.their} next card turns over {change}"
    return f"{holder.their} cards turn over {change}"


VOCABULARY: Vocabulary = {
    HEAVY: EffectKind(_tell_heavy, range(1, 4), (*HUES, HIT, HIT_2)),
    WILD: EffectKind(_tell_wild, cards=(*HUES, HIT, BLOCK)),
    FOLLOW_UP: EffectKind(_tell_follow_up, range(1, 6), (BASE, BLOCK, PRESS, CLEAR, FREEZE)),
    COMBO: EffectKind(_tell_combo, range(2, 9)),
    WIND_UP: EffectKind(lambda _, who: f"Hits played from {who.their} discards count double"),
    WIN_TIES: EffectKind(lambda _, who: f"{who.they} win every level Base"),
    LOSE_TIES: EffectKind(lambda _, who: f"{who.they} lose every level Base"),
    ANCHOR: EffectKind(lambda _, who: f"{_opponent(who)} cannot clear {who.their} Bases"),
    HIGH_STAKES: EffectKind(lambda _, who: f"{who.their} Bases count as two, for whoever wins"),
    DODGE: EffectKind(_tell_dodge, range(1, 6)),
    STUN: EffectKind(_tell_stun, range(1, 31), (BASE, HIT_2, BLOCK, PRESS, CLEAR, FREEZE)),
    QUICK: EffectKind(_tell_turn, range(1, 4), ("", DISCARDS)),
    SLOW: EffectKind(_tell_turn, range(1, 16), ("", DISCARDS)),
    PEEK: EffectKind(lambda _, who: f"{who.they} see {who.their} next card"),
    THAW: EffectKind(_tell_thaw, range(FREEZES + 1, 31)),
}


class Powers(NamedTuple):
    """What a seat's charms do, apart from what they write into its cards."""

    charms: tuple[Charm, ...] = ()
    """The seat's charms that are awake."""
    combo: int = 0
    """The plays in a row after which the seat's Hits count double, or 0 if they never do."""
    winds_up: bool = False
    """Whether the Hits that the seat plays from its discards count double."""
    dodges: int = 0
    """The number of the opponent's Blocks that miss the seat's sides in each round."""
    peeks: bool = False
    """Whether the seat sees the card under the top card of its deck."""
    play_delay_ms: int = 0
    """The change in the time that the seat's next card takes to turn over after a play."""
    discard_delay_ms: int = 0
    """The change in that time after a discard."""
    stuns: tuple[tuple[str, int], ...] = ()
    """Each type of card that stuns the opponent when played, and for how many milliseconds."""
    thaw: int = 0
    """The size above which the seat's deck stops its opponent from freezing, or 0 for none."""


def powers_of(charms: Sequence[Charm], freeze_lock: int = 0) -> Powers:
    """Return what these charms add up to. Of several combos, the shortest counts.

    `freeze_lock` is a thaw that the table gives the seat, or 0.
    """
    effects = [effect for charm in charms for effect in charm.effects]
    delay = _total(charms, SLOW) - _total(charms, QUICK)
    after_discard = _total(charms, SLOW, DISCARDS) - _total(charms, QUICK, DISCARDS)
    stunning = dict.fromkeys(effect.card for effect in effects if effect.kind == STUN)
    thaws = [freeze_lock, *(effect.amount for effect in effects if effect.kind == THAW)]
    return Powers(
        charms=tuple(charms),
        combo=min((effect.amount for effect in effects if effect.kind == COMBO), default=0),
        winds_up=_total(charms, WIND_UP) > 0,
        dodges=_total(charms, DODGE),
        peeks=_total(charms, PEEK) > 0,
        play_delay_ms=STEP_MS * delay,
        discard_delay_ms=STEP_MS * (delay + after_discard),
        thaw=min((size for size in thaws if size), default=0),
        stuns=tuple((type_, STEP_MS * _total(charms, STUN, type_)) for type_ in stunning),
    )


def charmed(character: Character, own: Sequence[Charm], far: Sequence[Charm]) -> Character:
    """Return the character with its `own` charms, and its opponent's, written into its cards."""
    if not (own or far):
        return character
    changed = {card: _charmed_card(card, own, far) for card in set(character.cards)}
    return replace(character, cards=tuple(changed[card] for card in character.cards))


def _charmed_card(card: Card, own: Sequence[Charm], far: Sequence[Charm]) -> Card:
    sorts, is_base = sorts_of(card), card.type == BASE
    perks = Perks(
        is_wild=any(_total(own, WILD, sort) for sort in sorts),
        follow_up=_total(own, FOLLOW_UP, card.type),
        is_anchored=is_base and _total(own, ANCHOR) > 0,
        worth=2 if is_base and _total(own, HIGH_STAKES) else 1,
        loses_ties=is_base and _claim_to_ties(own) < _claim_to_ties(far),
    )
    extra = sum(_total(own, HEAVY, sort) for sort in sorts)
    return replace(card, hits=card.hits + extra, perks=perks)


def _claim_to_ties(charms: Sequence[Charm]) -> int:
    """Return 1 for charms that win level Bases, -1 for those that lose them, and otherwise 0."""
    return (_total(charms, WIN_TIES) > 0) - (_total(charms, LOSE_TIES) > 0)


def _total(charms: Sequence[Charm], kind: str, card: str = "") -> int:
    """Return the sum of the amounts of the charms' effects of that kind on that sort of card."""
    effects = (effect for charm in charms for effect in charm.effects)
    return sum(effect.amount for effect in effects if (effect.kind, effect.card) == (kind, card))


def totals(held: Sequence[Charm]) -> list[str]:
    """Return a few words on all that the charms add to each sort of Hit."""
    return [f"{_cards(each)} count {each.amount} more" for each in added_up(held, [HEAVY])]
