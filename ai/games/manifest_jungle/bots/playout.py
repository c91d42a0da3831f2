"""Plays a guessed game forward, with as little variance from the dice as possible."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Final

from ai.evaluator.shipped import evaluator_for
from ai.futures import Watcher, unwatched
from ai.games.manifest_jungle.bots.card_features import card_features_for
from ai.games.manifest_jungle.bots.dice import PairedDice
from ai.games.manifest_jungle.bots.features import TURN_OVER, features
from ai.games.manifest_jungle.bots.heuristics.style import ROLLOUT, Style
from ai.games.manifest_jungle.bots.roll_luck import luck_of_roll
from ai.games.manifest_jungle.bots.rule_bot import next_move, phase_moves
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.moves import ATTACK, COMBAT, DRAWING, ROLL, Move
from engine.games.manifest_jungle.odds import portal_bonus, portal_chance
from engine.games.manifest_jungle.rules import apply
from engine.games.manifest_jungle.state import State, asked
from engine.setup import Seat

_NEGLIGIBLE: Final = 0.01
"""A playout stops once the chance that nobody has won falls to this."""

Policy = Callable[[State], Iterator[Move]]
"""A way of playing: a function that yields the active seat's moves to the end of the phase."""


def rule_policy(style: Style) -> Policy:
    """Return the policy of the rule-based bot playing in this style."""
    return partial(phase_moves, style=style)


QUICK_POLICY: Final = rule_policy(ROLLOUT)
"""The policy of the rule-based bot with its fastest settings."""


class Playout:
    """One simulated continuation of a game, which changes `state` in place.

    When a unit on the portal rolls to win the game, its chance of success is credited to its seat,
    and play goes on as if it had missed. The rule-based bot plays both seats' cards in response to
    attacks and rolls.
    """

    def __init__(
        self, state: State, seat: Seat, policy: Policy, rng: Random, watch: Watcher = unwatched
    ) -> None:
        """Play both sides by `policy`, to estimate the winning chance of `seat`."""
        self.state, self._seat, self._policy, self._watch = state, seat, policy, watch
        self.portal_win_chances = [0.0, 0.0]
        """Each seat's chance of having won by one of the portal rolls so far."""
        self.undecided = 1.0
        """The chance that every portal roll so far has missed."""
        self._luck = 0.0
        """The winning chance that the seat has gained from the dice of the combats so far."""
        self._evaluator, self._card_features = evaluator_for(GAME.name), card_features_for(state)
        self._dice = PairedDice(rng)
        if (
            state.pending_roll is not None
            and state.pending_roll.is_combat
            and not state.pending_roll.dice
        ):
            self._load_combat_dice(state.pending_roll.attacker, state.pending_roll.defender)

    def make(self, move: Move) -> None:
        """Apply the move for the seat that must act, first fixing any dice that it will roll."""
        state = self.state
        if move.verb == ATTACK:
            rolled = self._load_combat_dice(move.unit, move.target)
            self._luck += self.undecided * luck_of_roll(
                state, move, rolled, self._seat, self._evaluator, self._card_features
            )
        elif move.verb == ROLL.verb:
            self._credit_portal_roll()
        seat = asked(state)
        apply(state, seat, move, self._dice, self._watch(state, seat, move))

    def run_to_a_die_or_draw(self) -> None:
        """Play until the combat phase or the next turn begins, whichever comes first."""
        state = self.state
        self._resolve_pending()
        turn = state.turn - (state.phase == DRAWING)
        while state.outcome is None and state.turn == turn and state.phase != COMBAT:
            self._play_phase()

    def chance(self, last_turn: int) -> float:
        """Play to the end of turn `last_turn`, and return the seat's estimated winning chance.

        The luck of the combats is taken off. That leaves the mean as it is and halves the noise,
        but may put one result outside the range from 0 to 1. Play stops sooner if the game is as
        good as decided.
        """
        state, seat = self.state, self._seat
        self._resolve_pending()
        while state.outcome is None and state.turn <= last_turn and self.undecided > _NEGLIGIBLE:
            self._play_phase()
        position = features(state, seat, 1 - state.active, TURN_OVER, self._card_features)
        (chance,) = self._evaluator([position])
        return self.portal_win_chances[seat] + self.undecided * chance - self._luck

    def _play_phase(self) -> None:
        """Play the rest of the current phase by the policy."""
        state = self.state
        for move in self._policy(state):
            self.make(move)
            self._resolve_pending()
            if state.outcome is not None:
                return

    def _resolve_pending(self) -> None:
        """Let the rule-based bot respond until no combat, portal roll or tie offer is pending."""
        state = self.state
        while state.pending_roll is not None or state.offer_open:
            self.make(next_move(state, ROLLOUT))

    def _load_combat_dice(self, attacker: int, defender: int) -> list[int]:
        """Fix the next two dice for a combat between the units on these spaces.

        Each unit has its own seeded sequence of rolls, so that the simulations compared get equal
        luck.
        """
        units, seat = self.state.units, self.state.active
        fighters = units[seat][attacker], units[1 - seat][defender]
        rolled = [self._dice.next_die(unit) for unit in fighters]
        self._dice.load(*rolled)
        return rolled

    def _credit_portal_roll(self) -> None:
        """Count the chance that the active seat's next die roll, on the portal, wins the game.

        Add that chance to `portal_win_chances`, and then fix the die to miss so that the simulated
        game can go on.
        """
        state = self.state
        unit = state.units[state.active][state.portals[state.active]]
        chance = portal_chance(portal_bonus(state, unit))
        self.portal_win_chances[state.active] += self.undecided * chance
        self.undecided *= 1 - chance
        misses = round(6 * (1 - chance))
        self._dice.load(1 + (self._dice.next_die(unit) - 1) * misses // 6)
