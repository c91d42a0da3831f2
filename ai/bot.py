"""Chooses a bot's move. A bot is told only its seat's view, and so cannot cheat."""

from collections.abc import Hashable
from dataclasses import dataclass
from hashlib import sha256
from math import ceil
from random import Random
from typing import Any

from ai.catalog import strategy_for
from ai.difficulty import difficulty_of, interpolate
from ai.search import paired, tree
from ai.search.bandit import best_action
from ai.search.imperfect import imperfect_choice
from ai.strategy import AnyStrategy
from engine.errors import SetupError
from engine.match import AnyMatch
from engine.setup import BotSettings, Seat
from engine.text import shorten


@dataclass(frozen=True, slots=True)
class Question:
    """A request for a bot's move, holding everything that the bot may know."""

    game: str
    seat: Seat
    view: Any
    settings: BotSettings
    seed: int
    plan: Hashable = None
    """The sequence of moves that this bot last chose (`Answer.plan`), which it may continue."""
    seconds: float | None = None
    """A time limit for the search. Without one, the same question always gets the same answer."""


@dataclass(frozen=True, slots=True)
class Answer:
    """The move that a bot chose when asked for one, with details of the search that found it."""

    move: Any
    """The move to make, or None if the bot waits in a real-time game."""
    plan: Hashable = None
    """The search's choice, which may span several moves, to pass back in the next `Question`."""
    iterations: int = 0
    """The number of iterations that the search ran, or 0 if the bot did not search."""
    is_stand_in: bool = False
    """Whether the rule-based bot chose the move because the search failed."""


def bot_seed(match: AnyMatch, seat: Seat, number: int) -> int:
    """Return the random seed for the decision, counted by `number`, of the bot in `seat`.

    It is a hash of the match's seed, so that play repeats but a bot cannot work out the deal.
    """
    return int.from_bytes(sha256(f"{match.seed}/bot/{seat}/{number}".encode()).digest()[:8])


def check_kind(game: str, settings: BotSettings) -> None:
    """Raise `SetupError` unless `settings.kind`, such as `search`, is one of the game's bots."""
    if settings.kind not in strategy_for(game).kinds:
        raise SetupError(f"{game} has no kind of bot called '{shorten(settings.kind)}'")


def think(question: Question) -> Answer:
    """Return the bot's answer, chosen at random, by rules or by search as its settings say.

    Raise `SetupError` if the game has no bot of that kind.
    """
    check_kind(question.game, question.settings)
    strategy = strategy_for(question.game)
    view, settings, rng = question.view, question.settings, Random(question.seed)
    if settings.kind == "random":
        moves = strategy.game.moves(strategy.game.guess(view, rng), question.seat)
        return Answer(rng.choice(moves) if moves else None)
    if settings.kind != "search":
        return think_quickly(question)
    if question.plan is not None:
        move = strategy.follow(view, question.plan, rng)
        if move is not None:
            return Answer(move, question.plan)

    simulation = strategy.simulation(view, settings, rng)
    actions = simulation.actions(simulation.guess(), question.seat, 0)
    if len(actions) == 1:
        return Answer(simulation.move_for(actions[0]), actions[0])
    search = paired.search if simulation.paired else tree.search
    results = search(simulation, ceil(settings.iterations / simulation.cost), question.seconds)
    rule_action = simulation.action_for(strategy.rule_move(view, settings, rng))
    action = best_action(results, rule_action, simulation.overrule_margin)
    tolerance, lean = _tolerance(strategy, settings), 2 * settings.search_aggression - 1
    if tolerance or lean:
        action = imperfect_choice(simulation, results, action, tolerance, lean)
    return Answer(simulation.move_for(action), action, sum(result.visits for result in results))


def _tolerance(strategy: AnyStrategy, settings: BotSettings) -> float:
    """Return the gap in winning chance within which a searching bot takes actions to be equal."""
    as_normal, as_hard = strategy.tolerances
    by_difficulty = {1.0: as_normal, 2.0: as_hard, 3.0: 0.0}
    return interpolate(by_difficulty, difficulty_of(strategy.levels, settings))


def think_quickly(question: Question) -> Answer:
    """Return the rule-based move without searching. It stands in for a late or failed search."""
    strategy = strategy_for(question.game)
    return Answer(strategy.rule_move(question.view, question.settings, Random(question.seed)))
