"""Plays bots against each other. A seed gives the same games with any number of processes."""

import sys
import time
from collections.abc import Callable, Generator, Hashable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import permutations
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from ai.bot import Answer, Question, bot_seed, think
from ai.catalog import strategy_for
from ai.own_bot import BotError, BotProcess
from ai.processes import event_loop_in_thread, in_order
from engine.match import AnyMatch, Match
from engine.setup import BotSettings, Data, Deck, Player, Seat, Setup

if TYPE_CHECKING:
    from anyio.from_thread import BlockingPortal

Thinker = Callable[[Question], Answer]
_own_bots = ExitStack()
"""Closing this ends the processes of the player's bots, which last from one game to the next."""


@dataclass(frozen=True, slots=True)
class Contest:
    """The bots, decks and options of a series of games."""

    game: str
    bots: tuple[BotSettings, ...]
    decks: tuple[Deck, ...]
    """The decks to play with. Successive games go through every way of seating them."""
    seed: int
    options: Data = field(default_factory=dict)
    challenger: bool = False
    """Whether the first of `decks` is being tested against the others, and so is in every game."""
    duplicate: bool = False
    """Whether each deal is repeated until every bot has played it from every seat."""
    subtract_luck: bool = False
    """Whether to measure each game's luck, so that it can be taken off the scores."""
    files: Mapping[int, Path] = field(default_factory=dict)
    """The file of each bot that the player wrote, by its index in `bots`."""


@dataclass(frozen=True, slots=True)
class Bout:
    """One finished game of a contest."""

    match: AnyMatch
    bots: tuple[int, ...]
    """For each seat, the index in `Contest.bots` of the bot that sat there."""
    decks: tuple[int, ...]
    """The index in `Contest.decks` of each seat's deck, or of the one deck that all shared."""
    think_ms: tuple[list[float], ...]
    """For each seat, the milliseconds that each of its decisions took."""
    luck: tuple[float, ...] = ()
    """For each seat, the share of a win that luck added to its score, if that was measured."""
    idle: frozenset[int] = frozenset()
    """The index in `Contest.bots` of each of the player's own bots that never chose a move."""


def play(contest: Contest, games: int, jobs: int = 1) -> Generator[Bout, None, None]:
    """Yield the contest's finished games in order, playing them in `jobs` processes.

    Raise `CardJungleError` if a worker process dies, or one of the player's bots fails.
    """
    with _own_bots:
        yield from in_order(partial(play_bout, contest), games, jobs)


def play_bout(contest: Contest, number: int) -> Bout:
    """Play the contest's game of that number, counting from 0, and return it.

    The bots change seats every game, and the decks change once each bot has had every seat.
    """
    strategy = strategy_for(contest.game)
    seats = len(contest.bots)
    bots = tuple((seat + number) % seats for seat in range(seats))
    needed = seats if strategy.game.deck_per_seat else 1
    pairings = list(permutations(range(len(contest.decks)), needed)) or [(0,) * needed]
    if contest.challenger:
        pairings = [pairing for pairing in pairings if 0 in pairing]
    decks = pairings[number // seats % len(pairings)]
    setup = Setup(
        players=tuple(Player(f"{contest.bots[i].level} {i + 1}", contest.bots[i]) for i in bots),
        decks=tuple(contest.decks[i].data for i in decks),
        options={**strategy.arena_options(), **contest.options},
    )
    rng = Random(f"{contest.seed}/arena/{number // seats if contest.duplicate else number}")
    seed = int(rng.random() * 2**53)
    match = Match(strategy.game, strategy.prepare(setup, rng), seed)
    is_timed = strategy.game.is_timed(setup.options)
    thinkers = [
        _own_thinker(contest.files[i], is_timed) if i in contest.files else think for i in bots
    ]
    try:
        think_ms = play_match(match, thinkers)
    except BotError as error:
        raise BotError(f"{error} (in game {number + 1} with --seed {contest.seed})") from None
    idle = frozenset(
        i
        for seat, i in enumerate(bots)
        if i in contest.files and seat not in _process_for(contest.files[i])[1].moved
    )
    appraiser = strategy.appraiser if contest.subtract_luck else None
    luck = tuple(appraiser.luck_in(match)) if appraiser else ()
    return Bout(match, bots, decks, think_ms, luck, idle)


def _own_thinker(file: Path, may_wait: bool) -> Thinker:
    """Return the function that asks the player's bot in that file for its moves in a new game."""
    portal, process = _process_for(file)
    process.begin_game()
    return lambda question: portal.call(process.think, question, may_wait)


@cache
def _process_for(file: Path) -> tuple["BlockingPortal", BotProcess]:
    """Return a bot's process, and the way into the event loop that talks to it."""
    _own_bots.callback(_process_for.cache_clear)
    portal = _own_bots.enter_context(event_loop_in_thread())
    return portal, BotProcess(file, str(file), sys.stderr.write)


def play_match(match: AnyMatch, thinkers: Sequence[Thinker] = ()) -> tuple[list[float], ...]:
    """Play a match between bots to its end, and return each seat's decision times in ms.

    `thinkers` holds the function that answers for each seat, if not all the bots are built in.
    """
    think_ms: tuple[list[float], ...] = tuple([] for _ in match.seats)
    plans: list[Hashable] = [None] * len(match.seats)

    def ask(seat: Seat, view: Any) -> Any:
        bot, own_seed = match.setup.players[seat].bot, bot_seed(match, seat, len(think_ms[seat]))
        assert bot is not None
        started = time.perf_counter()
        question = Question(match.game.name, seat, view, bot, own_seed, plans[seat])
        answer = thinkers[seat](question) if thinkers else think(question)
        think_ms[seat].append(1000 * (time.perf_counter() - started))
        plans[seat] = answer.plan
        return answer.move

    strategy_for(match.game.name).play_out(match, ask)
    return think_ms
