"""Plays a guessed game on by the rule-based bot, with as little noise from the dice as can be."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Final

from ai.games.manifest_jungle.evaluation import winning_chance
from ai.games.manifest_jungle.heuristics.style import Style
from ai.games.manifest_jungle.rule_bot import next_move, phase_moves
from engine.chance import Chance
from engine.games.manifest_jungle.moves import ATTACK, ROLL, Move
from engine.games.manifest_jungle.odds import portal_bonus, portal_chance
from engine.games.manifest_jungle.rules import apply
from engine.games.manifest_jungle.state import State, Unit, asked
from engine.games.manifest_jungle.ties import QUIET_ROUNDS, quiet_rounds
from engine.setup import Seat

_NEGLIGIBLE: Final = 0.01


class PairedDice(Chance):
    """Dice that belong to the units: each rolls the same in its first fight, whenever that comes.

    Two plans tried in the same future then differ by what they do, and not by their luck.
    """

    def __init__(self, rng: Random) -> None:
        super().__init__(rng)
        self._seed = rng.getrandbits(48)
        self._rolls: Counter[int] = Counter()
        self._loaded: list[int] = []

    def next_die(self, unit: Unit) -> int:
        self._rolls[unit.id] += 1
        return Chance(Random(self._seed + 1000 * unit.id + self._rolls[unit.id])).roll()

    def load(self, *dice: int) -> None:
        """Makes these the next dice that the rules roll."""
        self._loaded = list(reversed(dice))

    def roll(self, stream: str = "dice") -> int:
        return self._loaded.pop() if self._loaded else super().roll()


class Playout:
    """One future. A portal roll is not left to a die: its chance is banked, and play goes on as
    if it had missed."""

    def __init__(self, state: State, styles: Sequence[Style], rng: Random) -> None:
        self.state = state
        self.banked = [0.0, 0.0]
        """By seat, the chance of having gone home."""
        self.undecided = 1.0
        """The chance that nobody has."""
        self._styles = styles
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

    def score(self, seat: Seat, last_turn: int, insight: bool, tie: float = 0.5) -> float:
        """Plays on to the end of that turn, and gives the seat's winning chances."""
        self.run(last_turn)
        state = self.state
        if state.outcome is not None:
            rest = tie if state.outcome.is_draw else state.outcome.score(seat)
        else:
            movers_chance = winning_chance(state, insight)
            rest = movers_chance if state.active == seat else 1 - movers_chance
            rest += (tie - rest) * (quiet_rounds(state) / QUIET_ROUNDS) ** 2
        return self.banked[seat] + self.undecided * rest

    def _play_phase(self) -> None:
        state = self.state
        for move in phase_moves(state, self._styles[state.active]):
            self.make(move)
            self._answer()
            if state.outcome is not None:
                return

    def _answer(self) -> None:
        state = self.state
        while state.clash is not None or state.offer_open:
            self.make(next_move(state, self._styles[asked(state)]))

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
