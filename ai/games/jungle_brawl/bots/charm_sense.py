"""The rule-based bot's rules of thumb at a table with charms.

The numbers on the cards no longer say what a move does there, so each choice is tried on the open
table, and what comes of it is valued in points of life.
"""

from typing import Final

from ai.games.jungle_brawl.bots.choices import Hand, TurnSummary, legal_choices, without
from ai.games.jungle_brawl.bots.public_position import PublicPosition, open_table_at
from engine.games.jungle_brawl.cards import Card, Kind
from engine.games.jungle_brawl.charms import ATTACK, OPENER
from engine.games.jungle_brawl.pile import add_to_pile, playable, take_pile, toll_now, toll_of
from engine.games.jungle_brawl.powers import bonus_from
from engine.games.jungle_brawl.state import NO_CARD, OpenTable
from engine.setup import Seat

_KNOCKOUT: Final = 12.0
_REPRIEVE: Final = 3.0
"""The worth of a second wind, a second phase or a shield, beyond the life that it gives."""
_CARD: Final = 0.7
_OPENING: Final = 1.0
"""The worth of being the one to start the next pile."""


def worths_with_charms(
    cards: tuple[Card, ...], hand: Hand, summary: TurnSummary, special_worth: float
) -> dict[Kind, float]:
    """Return the worth of playing each card, and of taking the pile's damage (`NO_CARD`).

    `special_worth` is the damage that is worth a special at an ordinary table. Taking a pile that
    would end the player's game is left out if a card can be played.
    """
    public = summary.charmed
    assert public is not None
    choices = legal_choices(cards, hand, summary.top, summary.powers.wild)
    if len(choices) > 1 and public.pile and toll_now(open_table_at(cards, public)).is_fatal:
        choices.remove(NO_CARD)
    if len(choices) == 1:
        return {choices[0]: 0.0}
    return {
        choice: _taking(open_table_at(cards, public), len(hand), summary.peeked)
        if choice == NO_CARD
        else _playing(cards, public, hand, choice, summary, special_worth)
        for choice in choices
    }


def _taking(table: OpenTable, held: int, peeked: tuple[Kind, ...] = ()) -> float:
    """Make the player to move take the pile, and return what that is worth to them."""
    seat, sender = table.turn, table.pile[-1].seat
    before = _standing(table, seat) - _standing(table, sender)
    toll = take_pile(table, seat)
    worth = _standing(table, seat) - _standing(table, sender) - before
    if toll.is_fatal:
        return worth
    drawn = max(0, table.powers[seat].hand_size - held)
    for kind in peeked[:drawn]:
        worth += _CARD if table.cards[kind].special else -_CARD / 2
    return worth + _CARD * drawn + _OPENING + toll.grudge / 2


def _standing(table: OpenTable, seat: Seat) -> float:
    """Return the seat's life, with all that its charms hold in reserve."""
    own, life = table.powers[seat], table.life[seat]
    if not life:
        return -_KNOCKOUT
    reserve = _REPRIEVE * own.second_winds + _REPRIEVE / 2 * own.shields
    return life + reserve + (own.full_life + _REPRIEVE if own.asleep else 0.0)


def _playing(
    cards: tuple[Card, ...],
    public: PublicPosition,
    hand: Hand,
    kind: Kind,
    summary: TurnSummary,
    special_worth: float,
) -> float:
    """Return what playing a card is worth, if the next player either takes the pile or answers."""
    seat, table, kept = public.turn, open_table_at(cards, public), without(hand, kind)
    bonus = add_to_pile(table, seat, kind, len(hand))
    target, wild = table.turn, table.powers[seat].wild
    held, their_wild = public.hand_sizes[target], table.powers[target].wild
    if summary.spied:
        answered = 0.9 if playable(cards, summary.spied[target], kind, their_wild) else 0.0
    else:
        answered = 0.8 * _chance_to_answer(cards, kind, their_wild, held)
    worth = bonus.life + 2 * _CARD * bonus.cards - _CARD
    if cards[kind].special or kind in wild:
        has_spare = any(cards[k].special or k in wild for k in kept)
        # An answer is worth keeping for the next attack, and the more so the harder that hits.
        boost = bonus_from(table.powers[target].on_play, ("", ATTACK, OPENER), 0).damage
        worth -= (special_worth + boost) * (0.5 if has_spare else 1.0)
        if not public.pile:  # It would earn the same bonus later, and answer a pile as well.
            worth -= _OPENING + 0.6 * max(0, bonus.damage + bonus.life)
    returned = toll_of(table.pile, table.life, table.powers, seat)
    risk = returned.damage + 1.0 + (_KNOCKOUT if returned.is_fatal else 0.0)
    if playable(cards, kept, kind, wild):
        risk /= 4
    elif bonus.cards:
        risk *= 1 - _chance_to_answer(cards, kind, wild, bonus.cards)
    landed = -_taking(table, held)
    return (
        worth + (1 - answered) * landed + answered * (_OPENING - risk / (summary.players_left - 1))
    )


def _chance_to_answer(cards: tuple[Card, ...], top: Kind, wild: Hand, held: int) -> float:
    """Return the chance that so many cards, dealt at random, include an answer to `top`."""
    answers = sum([cards[kind].count for kind in playable(cards, range(len(cards)), top, wild)])
    return 1 - (1 - answers / sum([card.count for card in cards])) ** held
