"""Before the deal: the lot, the computer's half of the map, and where it puts the portal."""

from math import ceil
from random import Random

from ai.games.manifest_jungle.bots.stock import Design, fitted, fitting, stock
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

HARDS_BUDGET = 60


def draw_lot(setup: Setup, rng: Random) -> Setup:
    """Decides who builds first (M4). If only one half is built, its owner built first."""
    if builder_of(setup) is not None:
        return setup
    built = [seat for seat in (0, 1) if half_of(setup, seat) is not None]
    return with_builder(setup, built[0] if len(built) == 1 else int(2 * rng.random()))


def build(setup: Setup, seat: Seat, rng: Random) -> Setup:
    """Adds that seat's half if it is missing, fitted to the other half if that is built.

    The option `style0` or `style1` asks for one of the mapmaker's styles.
    """
    if half_of(setup, seat) is not None:
        return setup
    other = half_of(setup, 1 - seat)
    if other is not None and (faults := check_half(other, spaces_needed(setup, 1 - seat)).faults):
        raise SetupError(f"the half already built is not legal. {' '.join(faults)}")
    size = spaces_needed(setup, seat)
    if style := setup.options.get(f"style{seat}"):
        return with_half(setup, seat, make_half(style, size, rng, other))
    known = [design.half for design in _known_designs(setup.players[seat].bot, rng)]
    if not known:
        return with_half(setup, seat, make_half("compact", size, rng, other))
    answers = [] if other is None else _best_answers(known, size, other)
    return with_half(setup, seat, rng.choice(answers or [fitted(known, size, rng, other)]))


def _best_answers(known: list[Half], size: int, other: Half) -> list[Half]:
    """Of the halves that fit `other`, the third that give the longest start in the race."""

    def start(half: Half) -> int:
        board = join(half, other)
        theirs, mine = (
            flood(board.ranks[1 - seat][0], board.spaces)[ranked_portals(board, seat)[0]]
            for seat in (0, 1)
        )
        return theirs - mine

    halves = fitting(known, size, other)
    return sorted(halves, key=start, reverse=True)[: ceil(len(halves) / 3)]


def _known_designs(bot: BotSettings | None, rng: Random) -> list[Design]:
    """Hard knows the whole stock, and Expert keeps to its better half.

    A smaller search takes from it only sometimes, so that Adaptive has no cliff above Normal.
    """
    if bot is None or bot.kind != "search":
        return []
    if bot.insight:
        return stock()[: len(stock()) // 2]
    return stock() if rng.random() * HARDS_BUDGET < bot.iterations else []


def ranked_portals(board: Board, seat: Seat) -> list[Space]:
    """The seat's spaces, best first: far from where enemies start, near where guards do."""
    theirs = flood(board.ranks[1 - seat][0], board.spaces)
    mine = flood(board.ranks[seat][0], board.spaces)
    return sorted(board.half(seat), key=lambda space: 0.25 * mine[space] - theirs[space])
