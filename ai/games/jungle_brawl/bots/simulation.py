"""The simulation that Hard and Expert search in Jungle Brawl."""

from collections.abc import Hashable, Sequence
from functools import cache, cached_property
from random import Random
from typing import cast

from ai.evaluator.shipped import evaluator_for
from ai.games.jungle_brawl.bots.choices import (
    Hand,
    hand_after,
    move_of,
    sample_choice,
    sensible_choices,
    summary_of_state,
    without,
)
from ai.games.jungle_brawl.bots.features import UnseenStatistics, features
from ai.games.jungle_brawl.bots.hand_sampler import HandSampler
from ai.games.jungle_brawl.bots.learned_bot import best_choice
from ai.games.jungle_brawl.bots.open_hands import OPEN_HANDS, open_features, with_peeked_cards
from ai.games.jungle_brawl.bots.player_model import REPLY_TEMPERATURE, player_model
from ai.games.jungle_brawl.bots.public_position import (
    PublicPosition,
    public_position_after,
    public_position_of,
)
from ai.games.jungle_brawl.bots.rule_bot import rule_bot
from ai.simulation import Simulation
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.cards import Kind
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.state import COVER, DEAL, NO_CARD, Move, State, View, guess_from
from engine.setup import Seat

_DIRECT_WEIGHT = 0.4
"""The weight, in the search's score for a move, of the neural network's direct estimate.

The rest comes from playing on until someone takes the pile's damage. The two are blended as they
make different errors.
"""


class JungleBrawlSimulation(Simulation[State, Move, View]):
    """Infers the opponents' hands from their moves, plays until the pile is taken, and scores the
    result with a neural network.
    """

    paired = True
    exploration = 0.12
    overrule_margin = 0.0
    cost = 5

    def __init__(self, view: View, rng: Random) -> None:
        super().__init__(GAME, view, view.seat, len(view.life), rng)
        self._bot = rule_bot(view.cards)
        self._model = player_model(view.cards, REPLY_TEMPERATURE)
        self._evaluator = evaluator_for(GAME.name)
        self._unseen_statistics = UnseenStatistics(view.cards, view.unseen())
        self._with_open_hands = cache(self._evaluate_open_hands)
        self._own_choice = cache(self._best_choice)
        self._direct_chance = cache(self._evaluate_choice)

    @cached_property
    def _sampler(self) -> HandSampler:
        """The sampler of opponents' likely hands. It is made on first use, as inference is slow."""
        return HandSampler(self.view, self.rng)

    def guess(self) -> State:
        return self._sampler.guess()

    def actions(self, state: State, seat: Seat, depth: int) -> Sequence[Hashable]:
        """Return the seat's moves to search, with the rule-based bot's move first."""
        if rules.is_between_games(state):
            return [DEAL]
        hand, summary = tuple(sorted(state.hands[seat])), summary_of_state(state)
        first = (
            self._bot.cover(hand, summary.powers)
            if state.covering
            else self._bot.choose(hand, summary)
        )
        # Cover cards are filtered like opening cards: a special is too good for either use.
        others = [c for c in sensible_choices(state.cards, hand, summary) if c != first]
        return [move_of(choice, state.covering) for choice in (first, *others)]

    def boldness(self, action: Hashable) -> float:
        """Rate a special or a hard hit as bold, and healing or taking the pile as cautious."""
        move = cast(Move, action)
        if move.verb == COVER:
            return 0.0
        if move.card == NO_CARD:
            return -1.0
        card = self.view.cards[move.card]
        return 1.0 if card.special else (card.damage - card.heal) / max(1, card.damage + card.heal)

    def rollout(self, state: State) -> Sequence[float]:
        """Play until the current pile is taken, and return each seat's winning chance.

        The evaluator gives the searching bot's chance. Opponents share the rest in proportion to
        life.
        """
        chance, life = self._play_brawl(state, None), state.life
        others = sum(life) - life[self.seat] or 1
        return [chance if s == self.seat else (1 - chance) * life[s] / others for s in self.seats]

    def trial(self, action: Hashable) -> float:
        """Return the searcher's winning chance after a move, from one playout and the evaluator."""
        move = cast(Move, action)
        if move.verb == COVER:
            return super().trial(move)
        played_out = self._play_brawl(self.guess(), move.card)
        return _DIRECT_WEIGHT * self._direct_chance(move.card) + (1 - _DIRECT_WEIGHT) * played_out

    def _evaluate_choice(self, choice: Kind) -> float:
        """Return the evaluator's winning chance for the searcher straight after `choice`."""
        view, hand = self.view, tuple(sorted(self.view.hand))
        before = public_position_of(guess_from(view, Random(0)))
        after = public_position_after(view.cards, before, choice)
        kept = hand if choice == NO_CARD else without(hand, choice)
        return self._evaluator([features(after, self.seat, kept, self._unseen_statistics)])[0]

    def _play_brawl(self, state: State, choice: Kind | None) -> float:
        """Play until the current pile is taken, and return the searching bot's winning chance then.

        `choice`, if given, is the first card played, or `NO_CARD` to take the pile at once.
        """
        self._bot.cover_all(state, self.chance)
        if rules.survivor(state.life) is not None or not state.life[self.seat]:
            return float(state.life[self.seat] > 0)
        public, hands = public_position_of(state), [tuple(sorted(hand)) for hand in state.hands]
        deck = state.discards + state.deck if state.powers else []
        while True:
            seat = public.turn
            if choice is None and seat == self.seat:
                choice = self._own_choice(public, hands[seat])
            elif choice is None:
                choice = sample_choice(
                    self._model.probabilities(public, [hands[seat]])[0], self.rng
                )
            public = public_position_after(state.cards, public, choice)
            if choice == NO_CARD:
                return self._with_open_hands(*with_peeked_cards(public, hands, deck))
            hands[seat], choice = (
                hand_after(hands[seat], choice, public.hand_sizes[seat], deck),
                None,
            )

    def _best_choice(self, public: PublicPosition, hand: Hand) -> Kind:
        """Return the choice that the evaluator rates highest for the player to move."""
        return best_choice(self._evaluator, public, hand, self._unseen_statistics)

    def _evaluate_open_hands(self, public: PublicPosition, hands: tuple[Hand, ...]) -> float:
        """Return the searching bot's winning chance, from the network that sees every hand."""
        position = open_features(public, self.seat, hands, self._unseen_statistics)
        return evaluator_for(GAME.name, OPEN_HANDS)([position])[0]
