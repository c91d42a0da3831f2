"""The simulations that Hard and Expert search in Brawl."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from math import sqrt
from random import Random
from typing import NamedTuple, cast

from ai.games.brawl.bots.features import features, round_score
from ai.games.brawl.bots.learned_bot import (
    LearnedBot,
    card_countdown,
    evaluator_under,
    may_wait,
    moves_to_evaluate,
)
from ai.games.brawl.bots.playout import Playout, pace_from_charms
from ai.games.brawl.bots.rule_bot import candidates, choose
from ai.simulation import Simulation
from engine.games.brawl import rules
from engine.games.brawl.cards import BASE, BLOCK, CLEAR, FREEZE, FREEZES, HIT, SPECIAL, Card
from engine.games.brawl.game import GAME
from engine.games.brawl.state import (
    DISCARD,
    SEATS,
    STOP,
    MatchRules,
    Move,
    State,
    View,
    shuffled_deck,
    state_from,
)
from engine.setup import Seat

_LOOKAHEAD = 4
"""The number of moves or waits, by either seat, that Expert plays out before it evaluates."""
_MAX_SHORTFALL = 0.12
"""The largest gap in winning chance between a move and the best move at which the Expert bot still
searches it.
"""
_MAX_MOVES = 5
_BOLDNESS = {HIT: 1.0, BASE: 1.0, BLOCK: -1.0, CLEAR: -1.0, DISCARD.verb: -1.0}


class DelayedMove(NamedTuple):
    """The action of waiting for as long as one move takes, and then making `move` unless a card has
    been played meanwhile.
    """

    move: Move
    countdown: int
    """A count of the unplayed cards (`card_countdown`) when the wait began. A different count later
    shows that a card has been played or discarded meanwhile.
    """


Action = Move | DelayedMove | None
"""A choice that the search compares: a move, a delayed move, or None to wait."""


class BrawlSimulation(Simulation[State, Move, View]):
    """The Hard bot's simulation, in which the rule-based bot plays both seats to the round's end.

    An action is the next card's move, or None to wait for as long as a move takes. One card seldom
    changes the winning chance by more than a few percentage points, and the order of the decks
    changes it by dozens, so this uses the paired search, which tries every action on the same
    shuffles.
    """

    paired = True
    exploration = 0.5
    overrule_margin = 0.5

    def __init__(self, view: View, rng: Random) -> None:
        super().__init__(GAME, view, view.seat, len(SEATS), rng)
        self._unseen = [view.unseen(seat) for seat in SEATS]
        self._pace = opponents_pace(view.rules, view.deck_sizes, view.seat)

    def guess(self) -> State:
        return state_from(self.view, self._shuffled_unseen())

    def actions(self, state: State, seat: Seat, depth: int) -> Sequence[Action]:
        """Return the actions worth searching, with the rule-based one first."""
        legal = rules.legal_moves(state, seat)
        if state.round_over or not legal:
            return legal or [None]
        deck, in_real_time = state.decks[seat], state.turn is None
        by_rule = choose(state, seat, patient=in_real_time)
        if by_rule == STOP and deck:  # The round is as good as over, so it is not drawn out.
            return [STOP]
        actions = [by_rule, *candidates(state, seat)]
        if in_real_time and deck and deck[-1].type == FREEZE and state.decks[1 - seat]:
            actions.append(None)
        return list(dict.fromkeys(actions))

    def perform(self, state: State, seat: Seat, action: Hashable) -> None:
        self._new_playout().carry_out(state, seat, self.move_for(action))

    def rollout(self, state: State) -> Sequence[float]:
        """Play on from `state`, and return each seat's chance of winning the round."""
        chance = self._play_on(state, self._new_playout())
        return [chance if seat == self.seat else 1 - chance for seat in SEATS]

    def trial(self, action: Hashable) -> float:
        """Return the bot's chance of winning the round after `action`, from one random playout.

        The action and the play after it share one clock, so the opponent needs time to react to it.
        """
        state, playout = self.guess(), self._new_playout()
        playout.carry_out(state, self.seat, self.move_for(action))
        return self._play_on(state, playout)

    def boldness(self, action: Hashable) -> float:
        """Rate a Hit or a new Base as bold, and a Block, a Clear or a discard as cautious."""
        move = self.move_for(action)
        return _BOLDNESS.get(move.verb, 0.0) if move else 0.0

    def move_for(self, action: Hashable) -> Move | None:
        return None if isinstance(action, DelayedMove) else cast(Move | None, action)

    def _shuffled_unseen(self) -> list[list[Card]]:
        """Return each seat's unseen cards in a random order, from the bottom of the deck up."""
        return [shuffled_deck(cards, self.chance) for cards in self._unseen]

    def _new_playout(self) -> Playout:
        """Return a new simulator of the rest of the round. It keeps a virtual time to decide whose
        card lands next, starting from the moment when the searching bot begins to choose a move."""
        return Playout(self.seat, self._pace, self.rng)

    def _play_on(self, state: State, playout: Playout) -> float:
        """Continue the playout, and return the searcher's chance of winning the round."""
        playout.play(state, self.game.move_limit)
        return round_score(state, self.seat)


class ExpertSimulation(BrawlSimulation):
    """The Expert bot's simulation, in which a neural network shortlists the moves, plays a few
    cards ahead for both seats, and scores the position reached.
    """

    exploration = 0.1
    overrule_margin = 0.2
    cost = 3

    def __init__(self, view: View, rng: Random) -> None:
        super().__init__(view, rng)
        self._evaluator = evaluator_under(view.rules)
        self._paces = [self._pace if seat == self.seat else 1 / self._pace for seat in SEATS]
        self._bots = [LearnedBot(self._evaluator, seat, self._paces[seat]) for seat in SEATS]

    @cached_property
    def _actions(self) -> Sequence[Action]:
        """The few actions that the evaluator rates highest, best first."""
        state = self.guess()
        if state.round_over or not rules.legal_moves(state, self.seat):
            return super().actions(state, self.seat, 0)
        moves = moves_to_evaluate(state, self.seat)
        may_delay = None not in moves and may_wait(state, self.seat)
        moves += [None] * may_delay
        chances = dict(zip(moves, self._bots[self.seat].chances(state, moves), strict=True))
        moves.sort(key=lambda move: -chances[move])
        close = [
            move
            for move in moves[:_MAX_MOVES]
            if chances[move] > chances[moves[0]] - _MAX_SHORTFALL
        ]
        if not may_delay:
            return close
        delayed = DelayedMove(next(move for move in moves if move), card_countdown(state))
        return [move or delayed for move in close]

    def actions(self, state: State, seat: Seat, depth: int) -> Sequence[Action]:
        """Return the evaluator's shortlist of actions, best first."""
        return self._actions

    def action_for(self, rule_move: Move | None) -> Action:
        """Return the evaluator's favourite action, which Expert trusts over the rule-based move."""
        return self._actions[0]

    def _new_playout(self) -> Playout:
        return Playout(self.seat, self._pace, self.rng, [bot.choose_quickly for bot in self._bots])

    def _shuffled_unseen(self) -> list[list[Card]]:
        unseen = super()._shuffled_unseen()
        self._infer_discards(unseen[1 - self.seat])
        return unseen

    def _play_on(self, state: State, playout: Playout) -> float:
        playout.play(state, _LOOKAHEAD)
        mover = playout.last_mover
        position = features(state, self.seat, mover, self._paces[mover], playout.waited)
        return self._evaluator([position])[0]

    def _infer_discards(self, cards: list[Card]) -> None:
        """Reorder the opponent's unseen cards so that likely face-down discards come last.

        The cards at the end of the list, beyond the size of the deck, become the discard pile.
        """
        in_deck = self.view.deck_sizes[1 - self.seat]
        if in_deck <= FREEZES:
            return
        for end in range(len(cards), in_deck, -1):
            weights = [_discard_weight(card) for card in cards[FREEZES:end]]
            (index,) = self.rng.choices(range(FREEZES, end), weights)
            cards.insert(end - 1, cards.pop(index))


def _discard_weight(card: Card) -> float:
    """Return the card's relative likelihood of being among an opponent's face-down discards."""
    return 0.03 if card.hits else 0.15 if card.type in (BASE, SPECIAL) else 1.0


def opponents_pace(match_rules: MatchRules, deck_sizes: Sequence[int], seat: Seat) -> float:
    """Estimate the opponent's time per card as a multiple of `seat`'s, from the decks' sizes.

    Return 1 in the turn-based Training mode, and until the difference is clear. Each seat is
    credited with a few cards at the pace that the charms suggest, which steadies an early estimate.
    """
    own, far = (len(match_rules.characters[s].cards) - deck_sizes[s] for s in (seat, 1 - seat))
    lean = sqrt(pace_from_charms(match_rules, seat))
    pace = (own + FREEZES * lean) / (far + FREEZES / lean)
    return 1.0 if match_rules.training or 0.75 < pace < 1 / 0.75 else pace
