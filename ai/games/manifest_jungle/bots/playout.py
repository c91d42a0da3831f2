"""Plays a guessed game on, with as little noise from the dice as can be."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from typing import Final

from ai.evaluator.shipped import evaluator_for
from ai.games.manifest_jungle.bots.dice import PairedDice
from ai.games.manifest_jungle.bots.features import OVER, features
from ai.games.manifest_jungle.bots.heuristics.style import ROLLOUT, Style
from ai.games.manifest_jungle.bots.holdings import Holdings
from ai.games.manifest_jungle.bots.rule_bot import next_move, phase_moves
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.moves import ATTACK, COMBAT, DRAWING, ROLL, Move
from engine.games.manifest_jungle.odds import portal_bonus, portal_chance
from engine.games.manifest_jungle.rules import apply
from engine.games.manifest_jungle.state import State, asked
from engine.setup import Seat

_NEGLIGIBLE: Final = 0.01

Policy = Callable[[State], Iterator[Move]]
"""A way of playing: the active seat's moves to the end of the phase."""


def by_rule(style: Style) -> Policy:
    return partial(phase_moves, style=style)


BY_RULE: Final = (by_rule(ROLLOUT),) * 2


class Playout:
    """One future. A portal roll is not left to a die: its chance is banked, and play goes on as
    if it had missed. Cards are played out of turn by the rule-based bot."""

    def __init__(self, state: State, policies: Sequence[Policy], rng: Random) -> None:
        self.state = state
        self.banked = [0.0, 0.0]
        """By seat, the chance of having gone home."""
        self.undecided = 1.0
        """The chance that nobody has."""
        self._policies = policies
        self._dice = PairedDice(rng)
        if state.clash is not None and state.clash.is_combat and not state.clash.dice:
            self._load_combat(state.clash.attacker, state.clash.defender)

    def make(self, move: Move) -> None:
        state = self.state
        if move.verb == ATTACK:
            self._load_combat(move.unit, move.target)
        elif move.verb == ROLL.verb:
            self._bank_portal_roll()
        apply(state, asked(state), move, self._dice)

    def run(self, last_turn: int) -> None:
        """Until that turn is over, or the game is as good as decided."""
        state = self.state
        self._answer()
        while state.outcome is None and state.turn <= last_turn and self.undecided > _NEGLIGIBLE:
            self._play_phase()

    def run_to_a_die_or_draw(self) -> None:
        """Until the attacks or the next turn, whichever comes first."""
        state = self.state
        self._answer()
        turn = state.turn - (state.phase == DRAWING)
        while state.outcome is None and state.turn == turn and state.phase != COMBAT:
            self._play_phase()

    def chance(self, seat: Seat, last_turn: int, held: Holdings) -> float:
        """Plays on to the end of that turn, and gives the seat's chance by the evaluator."""
        self.run(last_turn)
        position = features(self.state, seat, 1 - self.state.active, OVER, held)
        return self.banked[seat] + self.undecided * evaluator_for(GAME.name)([position])[0]

    def _play_phase(self) -> None:
        state = self.state
        for move in self._policies[state.active](state):
            self.make(move)
            self._answer()
            if state.outcome is not None:
                return

    def _answer(self) -> None:
        state = self.state
        while state.clash is not None or state.offer_open:
            self.make(next_move(state, ROLLOUT))

    def _load_combat(self, attacker: int, defender: int) -> None:
        units, seat = self.state.units, self.state.active
        fighters = units[seat][attacker], units[1 - seat][defender]
        self._dice.load(*map(self._dice.next_die, fighters))

    def _bank_portal_roll(self) -> None:
        state = self.state
        unit = state.units[state.active][state.portals[state.active]]
        chance = portal_chance(portal_bonus(state, unit))
        self.banked[state.active] += self.undecided * chance
        self.undecided *= 1 - chance
        misses = round(6 * (1 - chance))
        self._dice.load(1 + (self._dice.next_die(unit) - 1) * misses // 6)
