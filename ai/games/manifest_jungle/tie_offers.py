"""Whether to accept a tie."""

from random import Random

from ai.games.manifest_jungle.heuristics.style import ROLLOUT
from ai.games.manifest_jungle.playout import Playout
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.moves import ACCEPT, DECLINE, Move
from engine.games.manifest_jungle.state import View
from engine.games.manifest_jungle.ties import quiet_rounds

_SAMPLES = 8
_TURNS = 4
_STAND_OFF = 8
"""Rounds without progress after which a level game is not worth playing on."""


def answer(view: View, rng: Random) -> Move:
    """Yes if the game looks clearly lost, or level and going nowhere."""
    futures = (Playout(GAME.guess(view, rng), (ROLLOUT, ROLLOUT), rng) for _ in range(_SAMPLES))
    chances = (
        sum(future.score(view.seat, view.turn + _TURNS, True) for future in futures) / _SAMPLES
    )
    return ACCEPT if chances < (0.6 if quiet_rounds(view) >= _STAND_OFF else 0.25) else DECLINE
