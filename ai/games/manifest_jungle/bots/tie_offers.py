"""Whether to accept a tie."""

from random import Random

from ai.games.manifest_jungle.bots.holdings import Holdings
from ai.games.manifest_jungle.bots.playout import BY_RULE, Playout
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.moves import ACCEPT, DECLINE, Move
from engine.games.manifest_jungle.state import View
from engine.games.manifest_jungle.ties import quiet_rounds

_SAMPLES = 8
_STAND_OFF = 8
"""Rounds without progress after which a level game is not worth playing on."""


def answer(view: View, rng: Random) -> Move:
    """Yes if the game looks clearly lost, or level and going nowhere."""
    held = Holdings(view)
    futures = (Playout(GAME.guess(view, rng), BY_RULE, rng) for _ in range(_SAMPLES))
    chances = sum(future.chance(view.seat, view.turn, held) for future in futures) / _SAMPLES
    return ACCEPT if chances < (0.6 if quiet_rounds(view) >= _STAND_OFF else 0.25) else DECLINE
