"""The computer's part in set-up: who builds first, its half of the map, and the portal's space."""

from math import ceil
from random import Random

from ai.games.manifest_jungle.bots.heuristics.answering_half import answering_half, is_long
from ai.games.manifest_jungle.bots.heuristics.style import SNAKE
from ai.games.manifest_jungle.bots.stock import (
    fit_half,
    fit_long_half,
    legal_halves,
    stock_halves,
)
from engine.chance import Chance
from engine.errors import SetupError
from engine.games.manifest_jungle.board import Board, Space, flood
from engine.games.manifest_jungle.mapmaker import make_half
from engine.games.manifest_jungle.maps import (
    Half,
    builder_of,
    check_half,
    half_of,
    join,
    spaces_needed,
    with_builder,
    with_half,
)
from engine.setup import BotSettings, Seat, Setup

_EXPERTS_BUDGET, _ALWAYS_FROM_STOCK = 200, 300
"""The search budgets from which a bot always builds a ready-made half: with Expert's judgement, and
with Hard's."""


def choose_builder(setup: Setup, rng: Random) -> Setup:
    """Return the set-up with the seat that builds its half of the map first chosen at random (M4).

    A choice already made is kept. If exactly one half is built, its owner is the first builder.
    """
    if builder_of(setup) is not None:
        return setup
    built = [seat for seat in (0, 1) if half_of(setup, seat) is not None]
    return with_builder(setup, built[0] if len(built) == 1 else int(2 * rng.random()))


def build_half(setup: Setup, seat: Seat, rng: Random) -> Setup:
    """Return the set-up with this seat's half of the map added, unless it is already there.

    The new half connects to the other half if that is built. The option `style0` or `style1` asks
    for one of the mapmaker's styles; without it, the seat's bot level decides the shape.
    """
    if half_of(setup, seat) is not None:
        return setup
    other = half_of(setup, 1 - seat)
    if other is not None and (faults := check_half(other, spaces_needed(setup, 1 - seat)).faults):
        raise SetupError(f"the half already built is not legal. {' '.join(faults)}")
    size = spaces_needed(setup, seat)
    if style := setup.options.get(f"style{seat}"):
        return with_half(setup, seat, make_half(style, size, rng, other))
    bot = setup.players[seat].bot
    if bot is not None and bot.kind == SNAKE:
        return with_half(setup, seat, fit_long_half(size, rng, other))
    if bot is not None and bot.kind == "search" and other is not None and is_long(other):
        return with_half(setup, seat, answering_half(other, size, rng))
    known = _halves_for(bot, rng)
    if not known:
        return with_half(setup, seat, make_half("compact", size, rng, other))
    best = [] if other is None else _best_against(known, size, other)
    return with_half(setup, seat, Chance(rng).choose(best or [fit_half(known, size, rng, other)]))


def _best_against(known: list[Half], size: int, other: Half) -> list[Half]:
    """Return the best third of the `known` map halves that can legally join the half `other`.

    The best are those that give their owner the biggest head start in the race to the portals.
    """

    def head_start(half: Half) -> int:
        """Return how many more steps the opponent needs to reach its portal than the owner does."""
        board = join(half, other)
        theirs, mine = (
            flood(board.ranks[1 - seat][0], board.spaces)[ranked_portals(board, seat)[0]]
            for seat in (0, 1)
        )
        return theirs - mine

    halves = legal_halves(known, size, other)
    return sorted(halves, key=head_start, reverse=True)[: ceil(len(halves) / 3)]


def _halves_for(bot: BotSettings | None, rng: Random) -> list[Half]:
    """Return the ready-made map halves that this bot may build from; the list may be empty.

    Expert uses the stronger half of the stock. A weaker search uses all of it, but only some of the
    time, so that the strength of its maps rises smoothly with its budget.
    """
    if bot is None or bot.kind != "search":
        return []
    stock = [design.half for design in stock_halves()]
    if bot.insight and bot.iterations >= _EXPERTS_BUDGET:
        return stock[: len(stock) // 2]
    return stock if rng.random() * _ALWAYS_FROM_STOCK < bot.iterations else []


def ranked_portals(board: Board, seat: Seat) -> list[Space]:
    """Return the spaces of the seat's half of the map, best first, for the opponent's goal portal.

    A good space is far from the opponent's end of the map, and near the seat's own end, where the
    units that can block it start.
    """
    theirs = flood(board.ranks[1 - seat][0], board.spaces)
    mine = flood(board.ranks[seat][0], board.spaces)
    return sorted(board.half(seat), key=lambda space: 0.25 * mine[space] - theirs[space])
