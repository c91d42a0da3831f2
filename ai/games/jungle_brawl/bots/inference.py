"""Infers what the other players probably hold from the moves that everyone has seen."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from itertools import islice
from math import prod

from ai.games.jungle_brawl.bots.choices import Hand, without
from ai.games.jungle_brawl.bots.player_model import player_model
from ai.games.jungle_brawl.bots.public_position import LastResolve, public_position_at
from engine.games.jungle_brawl.cards import Kind
from engine.games.jungle_brawl.pile import add_to_pile, take_pile
from engine.games.jungle_brawl.powers import powers_of
from engine.games.jungle_brawl.state import (
    CLOCKWISE,
    DISCARD,
    DRAW,
    NO_CARD,
    PLAY,
    RESOLVE,
    SHUFFLE,
    OpenTable,
    View,
)
from engine.setup import Seat

Belief = dict[Hand, float]
"""The hands that one player may hold, each with a weight that says how likely it is."""

RECENT_ENTRIES = 24
"""The number of latest history entries from which the coach infers hands, to save time."""


class Inference:
    """A Bayes filter that replays a game's history and keeps a belief about each opponent's hand.

    During the replay, a hand's weight is only the likelihood of that player's moves. The rarity of
    its cards is applied at the end, once every card that has turned up elsewhere is known.
    """

    def __init__(
        self, view: View, watched: Collection[Seat] = (), recent: int | None = None
    ) -> None:
        """Replay the view's history, tracking the hands of the `watched` seats (by default, all).

        If `recent` is given, only the choices in that many of the last history entries are
        evidence.
        """
        self._view = view
        self._model = player_model(view.cards)
        self._whole_deck = Counter({kind: card.count for kind, card in enumerate(view.cards)})
        self.reshuffled = self._whole_deck
        """The cards that the present deck was made from: all of them, until the first reshuffle."""
        self.left_out = self._whole_deck
        """The cards that can be opponents' cover cards: any, until the first reshuffle, and then
        those that opponents held or had as cover cards at the latest one.
        """

        seats = range(len(view.life))
        each = [powers_of(view.first_powers, seat) for seat in seats]
        life, dealt = [own.full_life for own in each], [own.hand_size for own in each]
        self._table = OpenTable(
            view.cards, life, [], [], CLOCKWISE, view.starter, view.first_powers
        )
        self._sizes = [dealt[seat] - (seat < view.covered) for seat in seats]
        self._last_resolves = [LastResolve() for _ in seats]
        self._deck_size = self._whole_deck.total() - sum(dealt)
        self._drawn_early = 0
        self._drawable = dict.fromkeys(self._whole_deck, 1.0)
        """The share of each kind's unseen copies that were shuffled into the present deck."""
        self._own_draws = iter(view.drawn)
        self._own = Counter(islice(self._own_draws, dealt[view.seat]))
        """The viewer's hand and cover card."""

        unknown = [seat for seat in watched or seats if seat != view.seat and not view.spied]
        hands = {n: self._after_drawing({(): 1.0}, n) for n in {dealt[seat] for seat in unknown}}
        covered = {size: self._after_covering(belief) for size, belief in hands.items()}
        self._beliefs = {
            seat: (covered if seat < view.covered else hands)[dealt[seat]] for seat in unknown
        }
        handlers: dict[str, Callable[[Seat, int], None]] = {
            PLAY: self._on_play,
            RESOLVE: self._on_resolve,
            DISCARD: self._on_discard,
            DRAW: self._on_draw,
            SHUFFLE: self._on_shuffle,
        }
        for index, (seat, verb, value) in enumerate(view.history):
            self._is_evidence = recent is None or index >= len(view.history) - recent
            if verb in handlers:
                handlers[verb](seat, value)

    def belief(self, seat: Seat) -> Belief:
        """Return the probability of each hand that the opponent in `seat` may hold now."""
        if self._view.spied:
            return {self._view.spied[seat]: 1.0}
        size, unseen = self._view.hand_sizes[seat], Counter(self._view.unseen())
        weights = _weigh_by_unseen(self._beliefs[seat], size, unseen)
        if not weights:  # A position that was set up has no history to explain it.
            self._drawable = dict.fromkeys(self._whole_deck, 1.0)
            weights = _weigh_by_unseen(self._after_drawing({(): 1.0}, size), size, unseen)
        total = sum(weights.values())
        return {hand: weight / total for hand, weight in weights.items()}

    def _on_play(self, seat: Seat, kind: Kind) -> None:
        """Replay the seat's play of a card, which is evidence about the rest of its hand."""
        self._observe(seat, kind)
        add_to_pile(self._table, seat, kind, self._sizes[seat])
        self._remove_from_hand(seat, kind)

    def _on_resolve(self, seat: Seat, damage: int) -> None:
        """Replay the seat's taking of the pile's damage, which is evidence about its hand."""
        self._observe(seat, NO_CARD)
        if self._table.pile:
            self._last_resolves[seat] = LastResolve(
                self._sizes[seat], damage, self._table.pile[-1].card
            )
            take_pile(self._table, seat)

    def _on_discard(self, seat: Seat, kind: Kind) -> None:
        """Replay the discarding of one card from the hand of a seat that was knocked out."""
        self._remove_from_hand(seat, kind)
        self._table.discards.append(kind)

    def _on_draw(self, seat: Seat, number: int) -> None:
        """Update the hand size, the deck size and what is known or believed about the seat's hand,
        for its draw of `number` cards.

        If the deck was reshuffled during the draw, the cards taken from the old deck are already
        counted and are skipped.
        """
        number, self._drawn_early = number - self._drawn_early, 0
        self._sizes[seat] += number
        self._deck_size -= number
        if seat in self._beliefs:
            self._beliefs[seat] = self._after_drawing(self._beliefs[seat], number)
        elif seat == self._view.seat:
            self._own.update(islice(self._own_draws, number))

    def _on_shuffle(self, seat: Seat, size: int) -> None:
        """Update the beliefs for a reshuffle of the discards into a new deck of `size` cards.

        The old deck has run out, so every unseen card is known to be in a hand or set aside face
        down.
        """
        last_cards = self._deck_size
        self._on_draw(seat, last_cards)
        self._drawn_early, self._deck_size = last_cards, size
        self.reshuffled, self._table.discards = Counter(self._table.discards), []
        piled = Counter([played.card for played in self._table.pile])
        self.left_out = self._whole_deck - self.reshuffled - self._own - piled
        both = self.left_out + self.reshuffled
        self._drawable = {kind: copies / both[kind] for kind, copies in self.reshuffled.items()}
        for other, belief in self._beliefs.items():
            self._beliefs[other] = {
                hand: weight * ways / _ways_to_draw(hand, both)
                for hand, weight in belief.items()
                if (ways := _ways_to_draw(hand, self.left_out))
            }

    def _observe(self, seat: Seat, choice: Kind) -> None:
        """Weight each hand that `seat` may hold by the probability of making `choice` with it."""
        if seat not in self._beliefs or not self._is_evidence:
            return
        self._table.turn = seat
        public, belief = (
            public_position_at(self._table, self._sizes, self._last_resolves),
            self._beliefs[seat],
        )
        hands = [hand for hand in belief if choice == NO_CARD or choice in hand]
        likelihoods = zip(hands, self._model.likelihoods(public, hands, choice), strict=True)
        weights = {hand: belief[hand] * likelihood for hand, likelihood in likelihoods}
        total = sum(weights.values())  # Without rescaling, a long game would underflow to 0.
        self._beliefs[seat] = {hand: weight / total for hand, weight in weights.items()}

    def _remove_from_hand(self, seat: Seat, kind: Kind) -> None:
        """Take a revealed card out of the seat's possible hands, and drop those that lacked it."""
        self._sizes[seat] -= 1
        if seat in self._beliefs:
            held = self._beliefs[seat].items()
            self._beliefs[seat] = {without(hand, kind): w for hand, w in held if kind in hand}
        elif seat == self._view.seat:
            self._own[kind] -= 1

    def _after_drawing(self, belief: Belief, number: int) -> Belief:
        """Return the belief about a hand after `number` unknown cards are drawn into it."""
        for _ in range(number):
            grown: Belief = defaultdict(float)
            for hand, weight in belief.items():
                for kind, share in self._drawable.items():
                    grown[tuple(sorted((*hand, kind)))] += weight * share
            belief = grown
        return belief

    def _after_covering(self, dealt: Belief) -> Belief:
        """Return the weights of a player's possible hands after they set one card aside face down,
        given the weights of the hands that they may have been `dealt`.
        """
        kept: Belief = defaultdict(float)
        for hand, weight in dealt.items():
            for kind in dict.fromkeys(hand):
                likelihood = self._model.cover_likelihood(hand, kind)
                kept[without(hand, kind)] += weight * likelihood * self._whole_deck[kind]
        return kept


def _weigh_by_unseen(belief: Belief, size: int, unseen: Counter[Kind]) -> Belief:
    """Return the belief's hands of `size` cards, weighted also by how common their cards are.

    Each weight is multiplied by the number of ways to draw the hand from `unseen`, and hands that
    cannot be drawn are dropped.
    """
    return {
        hand: chance
        for hand, weight in belief.items()
        if len(hand) == size and (chance := weight * _ways_to_draw(hand, unseen))
    }


def _ways_to_draw(hand: Hand, cards: Counter[Kind]) -> int:
    """Return the number of ways to draw `hand`, in its given order, from `cards`."""
    return prod(max(0, cards[kind] - hand[:at].count(kind)) for at, kind in enumerate(hand))
