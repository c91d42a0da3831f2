"""Brawl's state and moves, and the view that one seat has of the state."""

from collections import Counter
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from engine.chance import Chance
from engine.charms import SeatCharms
from engine.games.brawl.cards import FREEZE, FREEZES, PRESS, Card, Character
from engine.games.brawl.charms import Powers, charmed, powers_of
from engine.setup import Seat

SEATS = (0, 1)
NOWHERE = -1
"""The value of `Move.target` for a move that names no place on the table, such as a discard."""
FREE_DISCARDS = 15
"""The most cards that a player's discards can hold without adding to the table's Freeze lock."""


class Move(NamedTuple):
    """A move: playing a card somewhere, discarding, offering to stop or dealing the next round."""

    verb: str
    """The type of the card played, or else `discard`, `stop` or `deal`."""
    target: int = NOWHERE
    """Where the card goes: the id of the Base (a card on the table) that it is played on, or, for a
    new Base, the index of its place in the row.
    """
    far: bool = False
    """Whether the card goes on the opponent's side of the Base."""
    from_pile: bool = False
    """Whether the card is the top discard (ruling C7) rather than the top of the deck."""
    on_base: bool = False
    """Whether this move plays a Press (a cancelling card) to undo the modifier cards on a Base
    (ruling C13), rather than to undo a Block card on one player's side of it.
    """


DISCARD, STOP, DEAL = Move("discard"), Move("stop"), Move("deal")


class Side(NamedTuple):
    """The stack of cards on one player's side of a Base, a card that both players fight to win."""

    cards: tuple[Card, ...] = ()
    """The cards played on this side, from the bottom up."""
    hits: int = 0
    closed: bool = False
    """Whether a Block or Wall card stops any more scoring cards (Hits) being played on this
    side.
    """

    @property
    def colour(self) -> str:
        """The colour of this stack's first card, which later coloured cards must match.

        It is "" if the stack is empty or the rule set has no colours.
        """
        return self.cards[0].colour if self.cards else ""


class Modifiers(NamedTuple):
    """The cards that change how one Base (a card that the players fight over) is scored or protect
    it from removal, and their combined effect (ruling C9).
    """

    cards: tuple[Card, ...] = ()
    """The modifier cards played on the Base, and the Press cards that cancel them, oldest first."""
    worth: int = 1
    """The points that winning this Base adds to the round's score: 0 if a Null card is on it, else
    2 if a Double card is, else 1.
    """
    reversed: bool = False
    """Whether the side with fewer Hits wins the Base."""
    held: bool = False
    """Whether the Base is safe from Clears: from all if a Hold is on top, and from the opponent's
    if its owner's charm anchors it."""

    @property
    def in_force(self) -> bool:
        """Whether any modifier card still applies, not having been cancelled by a Press
        card (ruling C13).
        """
        return bool(self.cards) and self.cards[-1].type != PRESS


class Base(NamedTuple):
    """A card on the table that the players fight to win, with every card played on it.

    Each player has a side of it, and normally the side with more Hits (points) wins. It is
    immutable, so states and views can share it.
    """

    id: int
    """The Base's number, from 1 in the order played. It is never reused within a round."""
    lane: int
    card: Card
    sides: tuple[Side, Side] = (Side(), Side())
    """The two stacks of cards played on this Base, one on each player's side, indexed by seat."""
    freeze: Card | None = None
    """The Freeze card that has locked the Base against further plays, or None if there is none."""
    modifiers: Modifiers = Modifiers()

    @property
    def cards(self) -> tuple[Card, ...]:
        """The Base card itself, and every card that has been played on it."""
        cards = (self.card, *self.sides[0].cards, *self.sides[1].cards, *self.modifiers.cards)
        return (*cards, self.freeze) if self.freeze else cards

    @property
    def tie_winner(self) -> Seat:
        """The seat that wins the Base under Colours rules if its sides are level (ruling C8)."""
        return self.card.owner ^ self.card.perks.loses_ties


class RoundResult(NamedTuple):
    """The result of a round, or the result that it would have if it ended now."""

    winner: Seat | None
    bases: tuple[int, int]
    """The number of Bases that each seat won."""
    hits: tuple[int, int] | None = None
    """Each seat's total of Hits (points), if the totals were needed because both seats won equally
    many Bases, and else None (ruling B10).
    """


@dataclass(frozen=True, slots=True)
class MatchRules:
    """The characters, options and charms of a match. Only a boss's second phase changes them."""

    characters: tuple[Character, ...]
    """Each seat's character, whose cards are as the charms make them."""
    colours: bool
    """Whether the rule set is Colours rather than Standard."""
    training: bool
    """Whether the match is in Training mode, which is played in turns with no clock."""
    wins: int
    """The number of rounds that a player must win to take the match."""
    lanes: int
    """The number of lanes: the places in the row, each with room for one Base."""
    player: Seat | None
    """The seat whose side the log calls "your side", or None if only bots play."""

    needs_a_winner: bool = False
    """Whether deciding rounds are played for as long as the match would otherwise be drawn."""
    freeze_lock: int = 0
    """The size above which the second seat's deck stops the first from freezing, or 0 for none."""
    charms: SeatCharms = ((), ())
    """Each seat's charms, including those that sleep until a second phase."""
    powers: tuple[Powers, ...] = (Powers(), Powers())
    uncharmed: tuple[Character, ...] = ()
    """The characters as their decks describe them, if any seat has charms."""

    @property
    def rounds(self) -> int:
        """The most rounds that a match lasts if it does not need a winner (ruling B10)."""
        return 1 if self.wins == 1 else 2 * self.wins + 1

    def after(self, results: tuple[RoundResult, ...]) -> "MatchRules":
        """Return the rules for the round that follows these results, with the charms that are then
        awake. A seat's second phase begins when it has lost a round."""
        if not (any(self.charms) or self.freeze_lock):
            return self
        won, plain = rounds_won(results), self.uncharmed or self.characters
        awake = [
            [charm for charm in self.charms[seat] if won[1 - seat] or not charm.is_second_phase]
            for seat in SEATS
        ]
        characters = tuple(charmed(plain[seat], awake[seat], awake[1 - seat]) for seat in SEATS)
        powers = powers_of(awake[0]), powers_of(awake[1], self.freeze_lock)
        return replace(self, characters=characters, powers=powers, uncharmed=plain)


@dataclass(slots=True)
class State:
    """The whole state of a match, hidden cards included."""

    rules: MatchRules
    round: int
    results: tuple[RoundResult, ...]
    bases: list[Base]
    """The Bases in play, from left to right."""
    laid: int
    """The number of Bases laid so far in this round, which is also the id of the newest."""
    decks: list[list[Card]]
    """Each seat's deck, with the top card last."""
    discards: list[list[Card]]
    removed: list[Card]
    """The cards taken out of play this round: those that another card removed from the table, and
    action cards that are used up when played.
    """
    offers: tuple[bool, bool]
    """Whether each seat has a standing offer to stop the round."""
    turn: Seat | None
    """The seat whose turn it is in the turn-based Training mode, or None in real time."""
    starter: Seat | None
    """The seat that had this round's first turn in turn-based Training, or None in real time."""
    streaks: tuple[int, int] = (0, 0)
    """Each seat's plays in this round since its last discard, if it has a charm for combos."""
    dodges: tuple[int, int] = (0, 0)
    """The number of Blocks that each seat can still dodge in this round."""

    @property
    def round_over(self) -> bool:
        return len(self.results) == self.round


@dataclass(frozen=True, slots=True)
class View:
    """Everything that one seat can see of the match."""

    seat: Seat
    rules: MatchRules
    round: int
    results: tuple[RoundResult, ...]
    bases: tuple[Base, ...]
    laid: int
    top: Card | None
    """The top card of the viewer's deck."""
    deck_sizes: tuple[int, ...]
    discards: tuple[tuple[Card, ...], ...]
    """Each seat's discards, the top one last. Under Standard rules the opponent's are left out."""
    discard_sizes: tuple[int, ...]
    removed: tuple[Card, ...]
    offers: tuple[bool, bool]
    turn: Seat | None
    starter: Seat | None
    streaks: tuple[int, int] = (0, 0)
    dodges: tuple[int, int] = (0, 0)
    next_card: Card | None = None
    """The card under `top`, if a charm lets the viewer see it."""

    @property
    def round_over(self) -> bool:
        return len(self.results) == self.round

    @property
    def score(self) -> tuple[int, int]:
        """The number of rounds that each seat has won."""
        return rounds_won(self.results)

    def card(self, from_pile: bool = False) -> Card | None:
        """Return the top card of the viewer's deck, or with `from_pile` their top discard, as it
        would count if it were played now.

        Return None if there is no such card, or if the rule set does not let discards be played.
        """
        pile, card = self.discards[self.seat], self.top
        if from_pile:
            card = pile[-1] if pile and self.rules.colours else None
        powers = self.rules.powers[self.seat]
        return as_played(card, powers, self.streaks[self.seat], from_pile) if card else None

    def freeze_wait(self, seat: Seat) -> int:
        """Return how many more cards the seat's opponent must use before the seat may freeze."""
        far_deck, discards = self.deck_sizes[1 - seat], self.discard_sizes[seat]
        return cards_until_freezing(self.rules, seat, far_deck, discards)

    def unseen(self, seat: Seat) -> list[Card]:
        """Return the seat's cards that the viewer has not seen this round, Freezes first."""
        shown = [*self.discards[seat], *self.removed, self.top, self.next_card]
        for base in self.bases:
            shown += base.cards
        seen = Counter(card.name for card in shown if card and card.owner == seat)
        cards = []
        for card in self.rules.characters[seat].cards:
            if seen.get(card.name):
                seen[card.name] -= 1
            else:
                cards.append(card)
        return sorted(cards, key=lambda card: card.type != FREEZE)


def as_played(card: Card, powers: Powers, streak: int, from_pile: bool) -> Card:
    """Return the card as it counts for a seat with these powers and this many plays in a row."""
    doublings = (0 < powers.combo <= streak) + (from_pile and powers.winds_up)
    return replace(card, hits=card.hits * 2**doublings) if doublings and card.hits else card


def thaw_size(rules: MatchRules, seat: Seat, discards: int) -> int:
    """Return the size above which the opponent's deck stops a seat with that many discards from
    freezing, or 0 for none.

    The table's lock counts the discards, or a player could wait for it to open and then throw away
    a whole deck before the opponent could answer.
    """
    thaw = rules.powers[1 - seat].thaw
    if rules.freeze_lock and seat == 0 and discards > FREE_DISCARDS:
        return min(thaw, max(FREEZES, thaw - (discards - FREE_DISCARDS)))
    return thaw


def cards_until_freezing(rules: MatchRules, seat: Seat, far_deck: int, discards: int) -> int:
    """Return how many more cards must leave the opponent's deck, which holds `far_deck`, before
    a seat with that many discards may play a Freeze."""
    thaw = thaw_size(rules, seat, discards)
    return max(0, far_deck - thaw) if thaw else 0


def rounds_won(results: tuple[RoundResult, ...]) -> tuple[int, int]:
    """Return the number of rounds that each seat has won."""
    winners = [result.winner for result in results]
    return winners.count(0), winners.count(1)


def copy_of(state: State) -> State:
    return State(
        rules=state.rules,
        round=state.round,
        results=state.results,
        bases=state.bases.copy(),
        laid=state.laid,
        decks=[state.decks[0].copy(), state.decks[1].copy()],
        discards=[state.discards[0].copy(), state.discards[1].copy()],
        removed=state.removed.copy(),
        offers=state.offers,
        turn=state.turn,
        starter=state.starter,
        streaks=state.streaks,
        dodges=state.dodges,
    )


def view_of(state: State, seat: Seat) -> View:
    deck = state.decks[seat]
    return View(
        seat=seat,
        rules=state.rules,
        round=state.round,
        results=state.results,
        bases=tuple(state.bases),
        laid=state.laid,
        top=deck[-1] if deck else None,
        deck_sizes=tuple(len(deck) for deck in state.decks),
        discards=tuple(
            tuple(state.discards[s]) if s == seat or state.rules.colours else () for s in SEATS
        ),
        discard_sizes=tuple(len(pile) for pile in state.discards),
        removed=tuple(state.removed),
        offers=state.offers,
        turn=state.turn,
        starter=state.starter,
        streaks=state.streaks,
        dodges=state.dodges,
        next_card=deck[-2] if len(deck) > 1 and state.rules.powers[seat].peeks else None,
    )


def shuffled_deck(cards: list[Card], chance: Chance) -> list[Card]:
    """Return the cards as a deck, with the Freezes at the bottom and the others shuffled (B2)."""
    rest = [card for card in cards if card.type != FREEZE]
    chance.shuffle(rest)
    return [card for card in cards if card.type == FREEZE] + rest


def guess_from(view: View, rng: Random) -> State:
    """Return a random state that fits the view, with each seat's unseen cards shuffled."""
    return state_from(view, [shuffled_deck(view.unseen(seat), Chance(rng)) for seat in SEATS])


def state_from(view: View, unseen: list[list[Card]]) -> State:
    """Return a full state that fits the view, with the hidden cards in a given order.

    `unseen` lists each seat's hidden cards from the bottom of its deck up. Cards beyond the deck's
    size become face-down discards.
    """
    sizes = view.deck_sizes
    decks = [unseen[seat][: sizes[seat]] for seat in SEATS]
    if view.next_card:
        decks[view.seat].append(view.next_card)
    if view.top:
        decks[view.seat].append(view.top)
    return State(
        rules=view.rules,
        round=view.round,
        results=view.results,
        bases=list(view.bases),
        laid=view.laid,
        decks=decks,
        discards=[[*view.discards[seat], *unseen[seat][sizes[seat] :]] for seat in SEATS],
        removed=list(view.removed),
        offers=view.offers,
        turn=view.turn,
        starter=view.starter,
        streaks=view.streaks,
        dodges=view.dodges,
    )
