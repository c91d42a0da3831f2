"""What the other players probably hold, worked out from what everyone has seen them do."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from itertools import islice
from math import prod

from ai.games.jungle_brawl.bots.player_model import player_model
from ai.games.jungle_brawl.bots.scene import Pass, scene_at
from ai.games.jungle_brawl.bots.situation import Hand, without
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.cards import FULL_LIFE, HAND_SIZE, Kind
from engine.games.jungle_brawl.state import (
    CLOCKWISE,
    DISCARD,
    DRAW,
    NO_CARD,
    PLAY,
    RESOLVE,
    SHUFFLE,
    Table,
    View,
)
from engine.setup import Seat

Belief = dict[Hand, float]
"""The hands that one player may hold, each with a weight."""

RECENT = 24
"""The last steps of a game, in which the coach reads hands. A long game has hundreds."""


class Inference:
    """Follows the game from the deal, keeping a belief about each opponent (a Bayes filter).

    On the way, a weight says only how well a hand explains that player's moves. How rare its
    cards are comes in at the end, when we know every card that has turned up elsewhere.
    """

    def __init__(
        self, view: View, watched: Collection[Seat] = (), recalled: int | None = None
    ) -> None:
        """To save time, it can watch only some seats, and weigh only the last steps' choices."""
        self._view = view
        self._model = player_model(view.cards)
        self._all = Counter({kind: card.count for kind, card in enumerate(view.cards)})
        self.reshuffled = self._all
        """The cards that the present deck was made from."""
        self.left_out = self._all
        """Those that we had not seen when it was made. The others' cover cards are among them."""

        seats = range(len(view.life))
        self._table = Table(view.cards, [FULL_LIFE for _ in seats], [], [], CLOCKWISE, view.starter)
        self._sizes = [HAND_SIZE - (seat < view.covered) for seat in seats]
        self._passes = [Pass() for _ in seats]
        self._deck_size = self._all.total() - HAND_SIZE * len(seats)
        self._drawn_early = 0
        self._fresh = dict.fromkeys(self._all, 1.0)  # By kind, the share that can be drawn.
        self._own_draws = iter(view.drawn)
        self._own = Counter(islice(self._own_draws, HAND_SIZE))  # Our hand and cover card.

        dealt = self._drawing({(): 1.0}, HAND_SIZE)
        covered = self._covering(dealt)
        self._beliefs = {
            seat: covered if seat < view.covered else dealt
            for seat in watched or seats
            if seat != view.seat
        }
        follow: dict[str, Callable[[Seat, int], None]] = {
            PLAY: self._play,
            RESOLVE: self._resolve,
            DISCARD: self._discard,
            DRAW: self._draw,
            SHUFFLE: self._shuffle,
        }
        for step, (seat, verb, value) in enumerate(view.history):
            self._weighing = recalled is None or step >= len(view.history) - recalled
            follow[verb](seat, value)

    def belief(self, seat: Seat) -> Belief:
        """The chance of each hand that an opponent may hold now."""
        size, unseen = self._view.hand_sizes[seat], Counter(self._view.unseen())
        weights = _possible(self._beliefs[seat], size, unseen)
        if not weights:  # A position that was set up has no history to explain it.
            self._fresh = dict.fromkeys(self._all, 1.0)
            weights = _possible(self._drawing({(): 1.0}, size), size, unseen)
        total = sum(weights.values())
        return {hand: weight / total for hand, weight in weights.items()}

    def _play(self, seat: Seat, kind: Kind) -> None:
        self._observe(seat, kind)
        self._give_up(seat, kind)
        rules.add_to_pile(self._table, seat, kind)

    def _resolve(self, seat: Seat, damage: int) -> None:
        self._observe(seat, NO_CARD)
        if self._table.pile:
            self._passes[seat] = Pass(self._sizes[seat], damage, self._table.pile[-1].card)
            rules.take_pile(self._table, seat)

    def _discard(self, seat: Seat, kind: Kind) -> None:
        self._give_up(seat, kind)
        self._table.discards.append(kind)

    def _draw(self, seat: Seat, number: int) -> None:
        number, self._drawn_early = number - self._drawn_early, 0
        self._sizes[seat] += number
        self._deck_size -= number
        if seat in self._beliefs:
            self._beliefs[seat] = self._drawing(self._beliefs[seat], number)
        elif seat == self._view.seat:
            self._own.update(islice(self._own_draws, number))

    def _shuffle(self, seat: Seat, size: int) -> None:
        """The deck has run out, so whatever we have not seen is in a hand or on a life card."""
        last_cards = self._deck_size
        self._draw(seat, last_cards)
        self._drawn_early, self._deck_size = last_cards, size
        self.reshuffled, self._table.discards = Counter(self._table.discards), []
        self.left_out = self._all - self.reshuffled - self._own
        both = self.left_out + self.reshuffled
        self._fresh = {kind: copies / both[kind] for kind, copies in self.reshuffled.items()}
        for other, belief in self._beliefs.items():
            self._beliefs[other] = {
                hand: weight * ways / _ways(hand, both)
                for hand, weight in belief.items()
                if (ways := _ways(hand, self.left_out))
            }

    def _observe(self, seat: Seat, choice: Kind) -> None:
        if seat not in self._beliefs or not self._weighing:
            return
        self._table.turn = seat
        scene, belief = scene_at(self._table, self._sizes, self._passes), self._beliefs[seat]
        hands = [hand for hand in belief if choice == NO_CARD or choice in hand]
        likelihoods = zip(hands, self._model.likelihoods(scene, hands, choice), strict=True)
        weights = {hand: belief[hand] * likelihood for hand, likelihood in likelihoods}
        total = sum(weights.values())  # Rescaled, or a long game would round them all to 0.
        self._beliefs[seat] = {hand: weight / total for hand, weight in weights.items()}

    def _give_up(self, seat: Seat, kind: Kind) -> None:
        self._sizes[seat] -= 1
        if seat in self._beliefs:
            held = self._beliefs[seat].items()
            self._beliefs[seat] = {without(hand, kind): w for hand, w in held if kind in hand}
        elif seat == self._view.seat:
            self._own[kind] -= 1

    def _drawing(self, belief: Belief, number: int) -> Belief:
        for _ in range(number):
            grown: Belief = defaultdict(float)
            for hand, weight in belief.items():
                for kind, share in self._fresh.items():
                    grown[tuple(sorted((*hand, kind)))] += weight * share
            belief = grown
        return belief

    def _covering(self, dealt: Belief) -> Belief:
        kept: Belief = defaultdict(float)
        for hand, weight in dealt.items():
            for kind in dict.fromkeys(hand):
                likelihood = self._model.cover_likelihood(hand, kind)
                kept[without(hand, kind)] += weight * likelihood * self._all[kind]
        return kept


def _possible(belief: Belief, size: int, unseen: Counter[Kind]) -> Belief:
    return {
        hand: chance
        for hand, weight in belief.items()
        if len(hand) == size and (chance := weight * _ways(hand, unseen))
    }


def _ways(hand: Hand, cards: Counter[Kind]) -> int:
    """In how many ways those cards can be drawn in that order."""
    return prod(max(0, cards[kind] - hand[:at].count(kind)) for at, kind in enumerate(hand))
