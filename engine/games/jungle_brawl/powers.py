"""Adds up each seat's charms, and works out what they do to a card that is played."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from engine.charms import Charm, CharmEffect, added_up
from engine.games.jungle_brawl import charms
from engine.games.jungle_brawl.cards import FULL_LIFE, HAND_SIZE, Card, Kind
from engine.setup import Seat
from engine.text import count

SMALLEST_HAND: Final = 2
LARGEST_HAND: Final = 5
_MOST_PEEKED: Final = 3
_ON_PLAY: Final = (charms.DAMAGE, charms.HEAL, charms.DRAW_CARD, charms.MEND)
_BLOWS: Final = {
    "": "on every card",
    charms.ATTACK: "on attacks",
    charms.SPECIAL: "on specials",
    charms.OPENER: "opening",
    charms.ANSWER: "answering",
    charms.MATCH: "matching",
    charms.LAST_CARD: "on a last card",
    charms.CORNERED: f"on {charms.CORNERED_LIFE} life or less",
}
"""The words for each sort of play, which follow what is added to it."""
_GAINS: Final = {
    charms.DAMAGE: "{:+}",
    charms.HEAL: "{:+} healing",
    charms.MEND: "{:+} life",
    charms.DRAW_CARD: "draws {}",
}


PILES_BEFORE_TIRING: Final = 15
TIRING_DAMAGE: Final = 2
"""What each further pile adds to the damage of the one before, once a player has begun to tire."""


class Powers(NamedTuple):
    """All that one seat's charms allow it at this point of a game. Every player knows it."""

    awake: tuple[Charm, ...] = ()
    asleep: tuple[Charm, ...] = ()
    """The charms of a boss's second phase, until it begins."""
    hand_size: int = HAND_SIZE
    full_life: int = FULL_LIFE
    peek: int = 0
    """The number of cards at the top of the deck that the seat sees."""
    spies: bool = False
    wild: tuple[Kind, ...] = ()
    """The attacks with which the seat can answer any pile."""
    on_play: tuple[CharmEffect, ...] = ()
    overflows: bool = False
    shields: int = 0
    """The number of piles that are still to be halved."""
    armour: int = 0
    second_winds: int = 0
    """The number of knockouts that the seat will still survive."""
    thorns: int = 0
    revenge: int = 0
    """The number of halves of a taken pile's damage that become the seat's `grudge`."""
    grudge: int = 0
    """The damage that the seat will add if it opens the next pile with an attack."""
    piles_taken: int = 0
    """The number of piles that the seat has taken in this game."""


NO_POWERS: Final = Powers()
TablePowers = tuple[Powers, ...]
"""The powers of each seat. It is empty at a table without charms, which keeps such games fast."""


class Bonus(NamedTuple):
    """What a player's charms add to one card that they play."""

    damage: int = 0
    heal: int = 0
    cards: int = 0
    """The number of cards that the player draws."""
    life: int = 0
    """The life that the player gains at once, or loses if it is negative."""


NO_BONUS: Final = Bonus()


def powers_of(powers: TablePowers, seat: Seat) -> Powers:
    return powers[seat] if powers else NO_POWERS


def with_powers(powers: TablePowers, seat: Seat, own: Powers) -> TablePowers:
    return (*powers[:seat], own, *powers[seat + 1 :])


def tiredness(own: Powers) -> int:
    """Return the extra damage of the next pile that the seat takes.

    Without it, two players who heal or stop more than the other can deal would never finish.
    """
    return TIRING_DAMAGE * max(0, own.piles_taken + 1 - PILES_BEFORE_TIRING)


def opening_powers(cards: Sequence[Card], held: Sequence[Charm], life: int) -> Powers:
    """Return the powers with which the holder of these charms begins a game of `life` life."""
    awake = tuple([charm for charm in held if not charm.is_second_phase])
    asleep = tuple([charm for charm in held if charm.is_second_phase])
    return _added_up(cards, awake, life)._replace(asleep=asleep)


def totals(held: Sequence[Charm], life: int) -> list[str]:
    """Return a few words on each thing that the holder begins with, and on any second phase."""
    own = opening_powers((), held, life)
    plays = [
        f"{_GAINS[each.kind].format(each.amount)} {_BLOWS.get(each.card, f'on {each.card}')}"
        for each in added_up(held, _ON_PLAY)
    ]
    plays += [f"{each.card} answers any pile" for each in added_up(held, [charms.WILD])]
    figures = (
        (own.revenge > 0, f"returns {'a' if own.revenge > 1 else 'half a'} pile"),
        (own.thorns > 0, f"stings for {own.thorns}"),
        (own.shields > 0, f"halves {count(own.shields, 'pile')}"),
        (own.second_winds > 0, f"survives {count(own.second_winds, 'knockout')}"),
        (own.armour != 0, f"takes {abs(own.armour)} {'less' if own.armour > 0 else 'more'} a pile"),
        (own.hand_size != HAND_SIZE, f"a hand of {own.hand_size}"),
        (own.overflows, "deals spare healing as damage"),
        (own.peek > 0, f"sees {count(own.peek, 'card')} ahead"),
        (own.spies, "sees your hand"),
        (bool(own.asleep), f"then a second phase of {in_second_phase((), own).full_life} life"),
    )
    return [f"{own.full_life} life", *plays, *[words for applies, words in figures if applies]]


def in_second_phase(cards: Sequence[Card], own: Powers) -> Powers:
    """Return a boss's powers with every charm awake. What it has spent stays spent."""
    life = own.full_life - amount_of(own.awake, charms.LIFE)
    return _added_up(cards, (*own.awake, *own.asleep), life)._replace(
        shields=own.shields + amount_of(own.asleep, charms.SHIELD),
        second_winds=own.second_winds + amount_of(own.asleep, charms.SECOND_WIND),
        grudge=own.grudge,
        piles_taken=own.piles_taken,
    )


def amount_of(held: Sequence[Charm], kind: str) -> int:
    """Return the sum of the charms' effects of one kind."""
    return sum([e.amount for charm in held for e in charm.effects if e.kind == kind])


def _added_up(cards: Sequence[Card], awake: tuple[Charm, ...], life: int) -> Powers:
    effects = [effect for charm in awake for effect in charm.effects]
    wild = [effect.card for effect in effects if effect.kind == charms.WILD]
    return Powers(
        awake=awake,
        hand_size=max(SMALLEST_HAND, min(LARGEST_HAND, HAND_SIZE + amount_of(awake, charms.HAND))),
        full_life=max(1, life + amount_of(awake, charms.LIFE)),
        peek=min(_MOST_PEEKED, amount_of(awake, charms.PEEK)),
        spies=amount_of(awake, charms.SPY) > 0,
        wild=tuple([k for k, card in enumerate(cards) if card.name in wild and not card.special]),
        on_play=tuple([effect for effect in effects if effect.kind in _ON_PLAY]),
        overflows=amount_of(awake, charms.OVERFLOW) > 0,
        shields=amount_of(awake, charms.SHIELD),
        armour=amount_of(awake, charms.ARMOUR),
        second_winds=amount_of(awake, charms.SECOND_WIND),
        thorns=amount_of(awake, charms.THORNS),
        revenge=amount_of(awake, charms.REVENGE),
    )


def sorts_of_card(card: Card) -> list[str]:
    """Return every value of `CharmEffect.card` that applies to the card however it is played.

    A special also answers to its usual name, whatever its deck calls it.
    """
    if card.special:
        return ["", card.name, charms.SPECIAL, card.special.capitalize()]
    return ["", card.name, charms.ATTACK]


def sorts_of_play(card: Card, beneath: Card | None, held: int, life: int) -> list[str]:
    """Return every value of `CharmEffect.card` that applies to a play.

    `beneath` is the pile's top card, and `held` the size of the hand that `card` is played from.
    """
    sorts = sorts_of_card(card)
    if beneath is not None:
        sorts.append(charms.ANSWER)
    if not card.special and beneath in (None, card):
        sorts.append(charms.OPENER if beneath is None else charms.MATCH)
    if held == 1:
        sorts.append(charms.LAST_CARD)
    if life <= charms.CORNERED_LIFE:
        sorts.append(charms.CORNERED)
    return sorts


def bonus_from(effects: Sequence[CharmEffect], sorts: Sequence[str], grudge: int) -> Bonus:
    """Return what these effects, and a grudge, add to a play of these sorts."""
    damage, heal, cards, life = grudge if charms.OPENER in sorts else 0, 0, 0, 0
    for effect in effects:
        if effect.card not in sorts:
            continue
        if effect.kind == charms.DAMAGE:
            damage += effect.amount
        elif effect.kind == charms.HEAL:
            heal += effect.amount
        elif effect.kind == charms.DRAW_CARD:
            cards += effect.amount
        elif effect.kind == charms.MEND:
            life += effect.amount
    return Bonus(damage, heal, cards, life)
