"""Decides whether a bot accepts the offer of a tie."""

from random import Random
from statistics import fmean

from ai.games.manifest_jungle.bots.playout import QUICK_POLICY, Playout
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.moves import ACCEPT, DECLINE, Move
from engine.games.manifest_jungle.state import View
from engine.games.manifest_jungle.ties import quiet_rounds

_SAMPLES = 8
"""How many playouts are averaged to estimate the winning chance."""
_STALLED_ROUNDS = 8
"""The number of rounds without progress after which a bot accepts a tie in an even game."""


def answer_tie_offer(view: View, rng: Random) -> Move:
    """Accept the offered tie if the game looks clearly lost, or even and stalled; else decline."""
    playouts = (
        Playout(GAME.guess(view, rng), view.seat, QUICK_POLICY, rng) for _ in range(_SAMPLES)
    )
    chance = fmean(playout.chance(view.turn) for playout in playouts)
    return ACCEPT if chance < (0.6 if quiet_rounds(view) >= _STALLED_ROUNDS else 0.25) else DECLINE
