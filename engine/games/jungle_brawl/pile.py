"""The rules of the pile: what may be played on it, what a card adds, and what taking it does.

They need only the face-up part of the table, so bots and screens use them to look ahead.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.games.jungle_brawl.cards import FULL_LIFE, IMITATE, REFLECT, Card, Kind
from engine.games.jungle_brawl.charms import SHIELDED_PILE
from engine.games.jungle_brawl.powers import (
    NO_BONUS,
    Bonus,
    TablePowers,
    bonus_from,
    in_second_phase,
    sorts_of_play,
    tiredness,
    with_powers,
)
from engine.games.jungle_brawl.state import NO_CARD, Effect, OpenTable, PlayedCard, View
from engine.setup import Seat


class Toll(NamedTuple):
    """What would come of a player's taking the pile."""

    damage: int
    """The damage that they take, after every charm."""
    heal: int
    """The life that the pile's sender, who played its top card, regains."""
    is_fatal: bool
    """Whether they are out of the game. A second wind or a second phase prevents that."""
    thorns: int = 0
    """The life that the sender then loses."""
    overflow: int = 0
    """The healing that the sender had no room for, and deals as damage."""
    halved: int = 0
    """The damage that a shield stops."""
    grudge: int = 0


def next_living(life: Sequence[int], seat: Seat, direction: int) -> Seat:
    """Return the next seat after `seat`, in `direction`, that still has life."""
    seat = (seat + direction) % len(life)
    while not life[seat]:
        seat = (seat + direction) % len(life)
    return seat


def can_react(cards: Sequence[Card], kind: Kind, top: Kind) -> bool:
    """Return whether the card `kind` may be played on `top`, the top card of the pile.

    It must be the same card or a special (ruling J9).
    """
    return kind == top or bool(cards[kind].special)


def playable(
    cards: Sequence[Card], hand: Iterable[Kind], top: Kind, wild: tuple[Kind, ...] = ()
) -> list[Kind]:
    """Return the distinct cards in `hand` that may be played on `top`, the pile's top card.

    If `top` is `NO_CARD`, the pile is empty and any card may start it (ruling J8). `wild` holds the
    attacks that the player's charms let them play on anything.
    """
    return [
        k for k in dict.fromkeys(hand) if top == NO_CARD or can_react(cards, k, top) or k in wild
    ]


def effect_of(card: Card, pile: Sequence[PlayedCard]) -> Effect:
    """Return the damage, healing and change of direction that `card` itself would add to `pile`."""
    if card.special == IMITATE:  # It copies the effect of the card under it (ruling J10).
        copied = pile[-1].effect if pile else Effect()
        if copied.own_damage or copied.own_heal:  # What a charm added stays its holder's own.
            damage, heal = copied.damage - copied.own_damage, copied.heal - copied.own_heal
            return Effect(damage, heal, copied.flips)
        return copied
    return Effect(card.damage, card.heal, card.special == REFLECT)


def total(pile: Sequence[PlayedCard]) -> tuple[int, int]:
    """Return the pile's total damage and total healing."""
    damage = heal = 0
    for played in pile:
        damage += played.effect.damage
        heal += played.effect.heal
    return damage, heal


def total_for(pile: Sequence[PlayedCard], seat: Seat) -> tuple[int, int]:
    """Return the pile's damage to the seat, and its healing for whoever played the top card.

    What a charm adds never works against its holder, or it would be worth nothing in a pile that
    comes back as often as not.
    """
    damage, heal = total(pile)
    for played in pile:
        if played.seat == seat:
            damage -= played.effect.own_damage
        if played.seat != pile[-1].seat:
            heal -= played.effect.own_heal
    return damage, heal


def sorts_of(table: OpenTable, seat: Seat, kind: Kind, held: int) -> list[str]:
    """Return the sorts of play that charms see in the seat's playing this card from `held`."""
    beneath = table.cards[table.pile[-1].card] if table.pile else None
    return sorts_of_play(table.cards[kind], beneath, held, table.life[seat])


def add_to_pile(table: OpenTable, seat: Seat, kind: Kind, held: int) -> Bonus:
    """Put the seat's card on the pile, apply any change of direction and pass the turn.

    `held` is the size of the hand that it comes from. Return what the seat's charms added. The
    caller must remove the card from the hand, and draw the cards of that bonus.
    """
    effect, bonus = effect_of(table.cards[kind], table.pile), NO_BONUS
    if table.powers:
        bonus = _use_charms_on(table, seat, kind, held)
        damage, heal = max(0, effect.damage + bonus.damage), max(0, effect.heal + bonus.heal)
        effect = Effect(damage, heal, effect.flips, max(0, bonus.damage), max(0, bonus.heal))
    table.pile.append(PlayedCard(seat, kind, effect))
    if effect.flips:  # The new direction outlasts the brawl (ruling J11).
        table.direction = -table.direction
    table.turn = next_living(table.life, seat, table.direction)
    return bonus


def _use_charms_on(table: OpenTable, seat: Seat, kind: Kind, held: int) -> Bonus:
    """Change the seat's life and spend its grudge for a card that it is about to play.

    Return the bonus, cut down to what a full hand, full life and the last life allow.
    """
    own, life = table.powers[seat], table.life[seat]
    if not (own.on_play or own.grudge):
        return NO_BONUS
    bonus = bonus_from(own.on_play, sorts_of(table, seat, kind, held), own.grudge)
    if own.grudge:
        table.powers = with_powers(table.powers, seat, own._replace(grudge=0))
    table.life[seat] = max(1, min(own.full_life, life + bonus.life))
    cards = max(0, min(bonus.cards, own.hand_size - held + 1))
    return Bonus(bonus.damage, bonus.heal, cards, table.life[seat] - life)


def toll_of(
    pile: Sequence[PlayedCard], life: Sequence[int], powers: TablePowers, seat: Seat
) -> Toll:
    """Return what would come of the seat's taking a pile, which must not be empty."""
    damage, healing = total_for(pile, seat) if powers else total(pile)
    sender = pile[-1].seat  # The "preceding player" is whoever played the top card (ruling J13).
    if not powers:
        return Toll(damage, min(healing, FULL_LIFE - life[sender]), damage >= life[seat])
    own, theirs = powers[seat], powers[sender]
    heal = min(healing, theirs.full_life - life[sender])
    overflow = healing - heal if theirs.overflows else 0
    blow = damage + overflow
    halved = blow - blow // 2 if own.shields and blow >= SHIELDED_PILE else 0
    damage = max(1, blow - halved - own.armour) + tiredness(own) if blow else 0
    is_fatal = damage >= life[seat] and not (own.second_winds or own.asleep)
    thorns = own.thorns if damage and not is_fatal else 0
    return Toll(damage, heal, is_fatal, thorns, overflow, halved, blow * own.revenge // 2)


def toll_now(table: OpenTable | View) -> Toll:
    """Return what would come of the pile's being taken by the player that it is aimed at."""
    if not table.pile:
        return Toll(0, 0, False)
    return toll_of(table.pile, table.life, table.powers, table.turn)


def take_pile(table: OpenTable, seat: Seat) -> Toll:
    """Make `seat` suffer the pile's damage, heal whoever played the top card, and discard the pile.

    Nobody draws or discards from their hand.
    """
    toll, sender = toll_of(table.pile, table.life, table.powers, seat), table.pile[-1].seat
    if table.powers:
        own = table.powers[seat]
        shields, piles_taken = own.shields - (toll.halved > 0), own.piles_taken + 1
        own = own._replace(shields=shields, grudge=toll.grudge, piles_taken=piles_taken)
        table.powers = with_powers(table.powers, seat, own)
    _wound(table, seat, toll.damage)
    table.life[sender] += toll.heal
    if toll.thorns:
        _wound(table, sender, toll.thorns)
    table.discards += [played.card for played in table.pile]
    table.pile.clear()
    return toll


def _wound(table: OpenTable, seat: Seat, damage: int) -> None:
    """Take life from the seat. If none is left, its second wind or second phase gives some back."""
    table.life[seat] = max(0, table.life[seat] - damage)
    if table.life[seat] or not table.powers:
        return
    own = table.powers[seat]
    if own.second_winds:
        own, table.life[seat] = own._replace(second_winds=own.second_winds - 1), 1
    elif own.asleep:
        own = in_second_phase(table.cards, own)
        table.life[seat] = own.full_life
    table.powers = with_powers(table.powers, seat, own)
