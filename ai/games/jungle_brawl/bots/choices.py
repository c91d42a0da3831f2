"""The choices that a player has on their turn, and the few facts that the rule-based bot uses.

A *choice* is the kind of card to play, or `NO_CARD` to *resolve* the pile: to take its damage.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from ai.games.jungle_brawl.bots.public_position import PublicPosition
from engine.games.jungle_brawl.cards import Card, Kind
from engine.games.jungle_brawl.pile import next_living, playable, toll_of, total
from engine.games.jungle_brawl.powers import NO_POWERS, Powers
from engine.games.jungle_brawl.state import (
    COVER,
    NO_CARD,
    PLAY,
    RESOLVE,
    Effect,
    Move,
    OpenTable,
    PlayedCard,
    State,
    View,
)

Hand = tuple[Kind, ...]
"""The cards that a player holds, sorted so that equal hands compare equal."""

_NOTHING_PLAYED = PlayedCard(0, NO_CARD, Effect())


class TurnSummary(NamedTuple):
    """The facts from which the rule-based bot chooses: the pile's totals, the life of the player to
    move, and the life and hand size of both neighbours.
    """

    top: Kind
    """The top card of the pile, or `NO_CARD` if there is no pile."""
    effect: Effect
    """The damage, healing and change of direction that the pile's top card added."""
    damage: int
    """The damage that the player would take from the pile, after every charm."""
    heal: int
    life: int
    ahead_life: int
    """The life of the next player in the direction of play."""
    ahead_cards: int
    behind_life: int
    """The life points of the previous player, who would face the pile if play changed direction."""
    behind_cards: int
    players_left: int
    charmed: PublicPosition | None = None
    """The whole position, at a table with charms."""
    peeked: tuple[Kind, ...] = ()
    spied: tuple[Hand, ...] = ()

    @property
    def powers(self) -> Powers:
        """The powers of the player to move."""
        return self.charmed.powers[self.charmed.turn] if self.charmed else NO_POWERS


def summary_at(table: OpenTable | View | PublicPosition, hand_sizes: Sequence[int]) -> TurnSummary:
    """Return the facts that the rule-based bot needs to choose for the player to move."""
    life, pile, seat = table.life, table.pile, table.turn
    ahead = next_living(life, seat, table.direction)
    behind = next_living(life, seat, -table.direction)
    _, top, effect = pile[-1] if pile else _NOTHING_PLAYED
    damage, heal = total(pile)
    summary = TurnSummary(
        top,
        effect,
        damage,
        heal,
        life[seat],
        life[ahead],
        hand_sizes[ahead],
        life[behind],
        hand_sizes[behind],
        len(life) - life.count(0),
    )
    if not table.powers:
        return summary
    if pile:
        damage = toll_of(pile, life, table.powers, seat).damage
    public = PublicPosition(
        tuple(life), tuple(hand_sizes), tuple(pile), table.direction, seat, (), table.powers
    )
    peeked, spied = (table.peeked, table.spied) if isinstance(table, View) else ((), ())
    return summary._replace(damage=damage, charmed=public, peeked=peeked, spied=spied)


def summary_of_state(state: State) -> TurnSummary:
    """Return the facts that the rule-based bot needs to choose for the player to move."""
    return summary_at(state, [*map(len, state.hands)])


@cache
def move_of(choice: Kind, covering: bool = False) -> Move:
    """Return the move that plays the card `choice`, or takes the pile's damage for `NO_CARD`.

    With `covering`, the move instead sets the card aside face down, as each player does before
    play.
    """
    if choice == NO_CARD:
        return Move(RESOLVE)
    return Move(COVER if covering else PLAY, choice)


def without(hand: Hand, kind: Kind) -> Hand:
    """Return the hand with one copy of `kind` removed."""
    at = hand.index(kind)
    return hand[:at] + hand[at + 1 :]


def hand_after(hand: Hand, kind: Kind, size: int, deck: list[Kind]) -> Hand:
    """Return the hand once `kind` is played, and charms have drawn it up to `size` from `deck`."""
    hand = without(hand, kind)
    while len(hand) < size and deck:
        hand = tuple(sorted((*hand, deck.pop())))
    return hand


def legal_choices(cards: Sequence[Card], hand: Hand, top: Kind, wild: Hand = ()) -> list[Kind]:
    """Return the cards in `hand` that can be played on `top`, the pile's top card.

    Unless the pile is empty, the list ends with `NO_CARD`, which stands for taking its damage.
    """
    kinds = playable(cards, hand, top, wild)
    return kinds if top == NO_CARD else [*kinds, NO_CARD]


def sensible_choices(cards: Sequence[Card], hand: Hand, summary: TurnSummary) -> list[Kind]:
    """Return the legal choices, leaving out two blunders unless they are forced.

    The blunders are taking a pile that would knock the player out, and spending a special on an
    empty or harmless pile, unless a charm may add to it.
    """
    legal = legal_choices(cards, hand, summary.top, summary.powers.wild)
    if summary.damage >= summary.life:
        return [choice for choice in legal if choice != NO_CARD] or legal
    if not (summary.damage or summary.heal or summary.powers.on_play):
        return [c for c in legal if c == NO_CARD or not cards[c].special] or legal
    return legal


def sample_choice(probabilities: Mapping[Kind, float], rng: Random) -> Kind:
    """Return a random choice, drawn with the given probabilities."""
    left = rng.random()
    for choice, chance in probabilities.items():
        left -= chance
        if left < 0:
            return choice
    return choice
