"""Self-play games for training Manifest Jungle's evaluator."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

from ai.games.manifest_jungle.bots.card_features import CardFeatures
from ai.games.manifest_jungle.bots.features import TURN_OVER, features
from ai.games.manifest_jungle.bots.heuristics.map_building import ranked_portals
from ai.games.manifest_jungle.bots.heuristics.movement import placing_order
from ai.games.manifest_jungle.bots.heuristics.style import NORMAL, ROLLOUT
from ai.games.manifest_jungle.bots.learned_bot import WIDE, LearnedBot
from ai.games.manifest_jungle.bots.playout import Policy, rule_policy
from ai.games.manifest_jungle.bots.roll_luck import play_and_respond, play_roll
from ai.games.manifest_jungle.training.tables import random_setup
from ai.training.expedition_tables import varied_expedition_table
from ai.training.self_play import Recipe, SelfPlayPolicy, Trajectory, TrajectoryRecorder
from engine.chance import Chance
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.rules import apply
from engine.games.manifest_jungle.state import State
from engine.setup import Setup

_GAMES_PER_SETUP = 4
_GAMES_PER_DESIGNED_MAP = 2
"""Such tables differ more from one another, so more of them are played, each for less."""
_LURKER_SHARE = 0.1
"""The share of the players in self-play that hold field cards back."""
_CARDS_HELD_BACK = (1, 1, 2, 2, 3, 10)
"""How many field cards such a player may hold back. One of these is chosen for each game."""


def play(setup: Setup, players: SelfPlayPolicy, rng: Random) -> Iterator[list[Trajectory]]:
    """Play a few training games with this set-up, and yield both seats' trajectories for each."""
    opening = GAME.view(GAME.start(setup, Chance(rng)), 0)
    card_features = CardFeatures(opening)
    for _ in range(_GAMES_PER_DESIGNED_MAP if opening.design else _GAMES_PER_SETUP):
        yield _SelfPlayGame(GAME.guess(opening, rng), players, card_features, rng).play()


class _SelfPlayGame:
    """One training game, which records the kinds of position that the bots evaluate."""

    def __init__(
        self, state: State, players: SelfPlayPolicy, card_features: CardFeatures, rng: Random
    ) -> None:
        self._state, self._card_features, self._rng = state, card_features, rng
        self._evaluator, self._recorder = players.evaluator, TrajectoryRecorder(2, players, rng)

    def play(self) -> list[Trajectory]:
        """Play the game to its end, and return both seats' trajectories."""
        state, policies = self._state, [self._policy(seat) for seat in (0, 1)]
        self._place_portals()
        while state.outcome is None:
            turn = state.turn
            for move in policies[state.active](state):
                self._make(move)
                if state.outcome is not None:
                    break
            self._record_end_of_phase(turn)
        return self._recorder.finish([state.outcome.score(seat) for seat in (0, 1)])

    def _policy(self, seat: int) -> Policy:
        """Return the way in which the seat plays this game."""
        rng = self._rng
        if not self._evaluator:
            return rule_policy(replace(ROLLOUT, guards=rng.choice([0, 1, 1, 2, 3])))
        pick = partial(self._recorder.pick, seat)
        usual = LearnedBot(self._evaluator, self._card_features, pick, breadth=WIDE).phase_moves
        if rng.random() >= _LURKER_SHARE:
            return usual
        lurk = rule_policy(replace(NORMAL, cards_held_back=rng.choice(_CARDS_HELD_BACK)))
        return lambda state: lurk(state) if placing_order(state) else usual(state)

    def _place_portals(self) -> None:
        """Place both portals, usually on one of the best spaces but sometimes anywhere."""
        state, rng = self._state, self._rng
        while state.phase == moves.PORTALS:
            ranked = ranked_portals(state.board, state.active)
            space = ranked[int(len(ranked) * rng.random() ** 6)]
            apply(state, state.active, Move(moves.PORTAL, to=space), Chance(rng))

    def _make(self, move: Move) -> None:
        """Make the active seat's move, and record the luck of any dice and a combat's result."""
        state, seat = self._state, self._state.active
        if self._evaluator and move.verb in (moves.ATTACK, moves.ROLL.verb):
            luck = play_roll(state, move, self._evaluator, self._card_features, self._rng)
            self._recorder.record_luck(seat, luck)
        else:
            play_and_respond(state, move, Chance(self._rng))
        if move.verb == moves.ATTACK:
            self._record((0, 1), seat, moves.COMBAT)

    def _record_end_of_phase(self, turn: int) -> None:
        """Record the position after a phase of that turn, if the bots evaluate such positions."""
        state, seat = self._state, self._state.active
        if state.turn > turn:
            self._record((0, 1), 1 - seat, TURN_OVER)
        elif state.phase in (moves.ACTIONS, moves.COMBAT):
            self._record((seat,), seat, state.phase)
        elif state.phase == moves.OPENING and seat != state.builder:
            self._record((1 - seat,), 1 - seat, moves.ACTIONS)

    def _record(self, viewers: tuple[int, ...], ending_seat: int, phase: str) -> None:
        """Record the position as each of the viewers sees it."""
        for viewer in viewers:
            position = features(self._state, viewer, ending_seat, phase, self._card_features)
            self._recorder.record(viewer, position)


_ORDINARY = Recipe(
    GAME.name,
    "",
    random_setup,
    play,
    noise=0.006,
    tables=90,
    passes=6,
    td_lambda=0.85,
    learning_rate=0.0015,
    random_rate=0.015,
)
RECIPES = [
    _ORDINARY,
    replace(
        _ORDINARY,
        table=partial(varied_expedition_table, GAME.name),
        tables=120,
        passes=4,
        generations=6,
        learning_rate=0.0005,
        with_charms=True,
    ),
]
