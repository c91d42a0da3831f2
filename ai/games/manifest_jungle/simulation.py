"""How the search imagines Manifest Jungle: a plan for this turn, a few turns of the rule-based
bot, and an evaluation."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from random import Random
from typing import cast

from ai.games.manifest_jungle.heuristics.style import ROLLOUT
from ai.games.manifest_jungle.plans import Plan, plans
from ai.games.manifest_jungle.playout import Playout
from ai.games.manifest_jungle.rule_bot import next_move
from ai.simulation import Simulation
from engine.games.manifest_jungle.cards import ACTION, Kind
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.moves import DRAWING, PLACING, Move
from engine.games.manifest_jungle.state import Position, State, View, deal_unseen, known_state
from engine.setup import Seat

_TURNS = 4
"""The fewest turns that a rollout plays, this turn included."""
_UNIT_ROUNDS = 20
"""With few units on the map, a rollout plays this many rounds divided by their number."""
_TIE = 0.35
"""What a tie is worth to the searcher: less than half, or it would turn passive."""


class ManifestJungleSimulation(Simulation[State, Move, View]):
    """An action is a `Plan`. The dice matter far more than one plan, so the search is paired."""

    paired = True
    exploration = 0.16
    handicap = 0.004  # Without it, the bot dithers between plans that are as good.
    doubt = 0.0  # The handicap does this job better, as the noise of like plans cancels.

    def __init__(self, view: View, insight: bool, rng: Random) -> None:
        super().__init__(GAME, view, view.seat, 2, rng)
        self._insight = insight
        self._unseen = view.unseen(0), view.unseen(1)

    @cached_property
    def _plans(self) -> list[Plan]:
        return plans(self.view, self.rng, self._insight)

    def guess(self) -> State:
        state = known_state(self.view)
        for seat, unseen in enumerate(self._shuffled()):
            deal_unseen(state, self.view, seat, unseen)
        return state

    def actor(self, state: State, depth: int) -> Seat | None:
        return None if depth else super().actor(state, depth)

    def actions(self, state: State, seat: Seat, depth: int) -> Sequence[Plan]:
        return self._plans

    def perform(self, state: State, seat: Seat, action: Hashable) -> None:
        for move in cast(Plan, action).moves:
            GAME.apply(state, seat, move, self.chance)

    def rollout(self, state: State) -> Sequence[float]:
        playout = Playout(state, (ROLLOUT, ROLLOUT), self.rng)
        chance = playout.score(self.seat, self._last_turn(state), self._insight)
        return [chance if seat == self.seat else 1 - chance for seat in self.seats]

    def trial(self, action: Hashable) -> float:
        """Unlike a rollout, it plays on in the plan's own style, and counts a tie as `_TIE`."""
        plan = cast(Plan, action)
        styles = [plan.style if seat == self.seat else ROLLOUT for seat in self.seats]
        playout = Playout(self.guess(), styles, self.rng)
        for move in plan.moves:
            playout.make(move)
        return playout.score(self.seat, self._last_turn(self.view), self._insight, _TIE)

    def foresees(self, moves: Sequence[Move]) -> bool:
        state = self.guess()
        for move in moves:
            if move != next_move(state, ROLLOUT):
                return False
            GAME.apply(state, self.seat, move, self.chance)
        return state.turn == self.view.turn

    def action_for(self, rule_move: Move | None) -> Plan:
        return self._plans[0]

    def move_for(self, action: Hashable) -> Move:
        return cast(Plan, action).moves[0]

    def _last_turn(self, position: Position) -> int:
        """Where a rollout stops. With fewer units a turn is cheaper, so it looks further."""
        units = len(position.units[0]) + len(position.units[1])
        return position.turn + max(_TURNS, 2 * (_UNIT_ROUNDS // max(2, units))) - 1

    def _shuffled(self) -> list[list[Kind]]:
        view, piles = self.view, [list(self._unseen[0]), list(self._unseen[1])]
        for pile in piles:
            self.chance.shuffle(pile)
        has_placed = view.active == self.seat or view.phase not in (DRAWING, PLACING)
        if self._insight and view.turn and has_placed:
            other = 1 - self.seat
            piles[other] = self._actions_first(
                piles[other], view.hand_sizes[other] - len(view.shown[other])
            )
        return piles

    def _actions_first(self, pile: list[Kind], held: int) -> list[Kind]:
        """Field cards get placed, so those that the opponent has kept in hand are actions."""
        hand = [kind for kind in pile if self.view.cards[kind].type == ACTION][:held]
        for kind in hand:
            pile.remove(kind)
        self.chance.shuffle(pile)
        return hand + pile
