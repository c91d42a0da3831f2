"""A bot's decision: a pure function of a question that holds a view and nothing hidden."""

from collections.abc import Hashable
from dataclasses import dataclass
from hashlib import sha256
from math import ceil
from random import Random
from typing import Any

from ai.catalog import strategy_for
from ai.search import paired, tree
from ai.search.bandit import best_action
from engine.errors import SetupError
from engine.match import AnyMatch
from engine.setup import BotSettings, Seat
from engine.text import shorten


@dataclass(frozen=True, slots=True)
class Question:
    """All that a bot is told when it is asked for a move."""

    game: str
    seat: Seat
    view: Any
    settings: BotSettings
    seed: int
    plan: Hashable = None
    """From this bot's last answer."""
    seconds: float | None = None
    """A time limit for the search. Without one, the same question always gets the same answer."""


@dataclass(frozen=True, slots=True)
class Answer:
    move: Any
    """None to wait."""
    plan: Hashable = None
    iterations: int = 0
    """How many the search ran, if there was one."""


def bot_seed(match: AnyMatch, seat: Seat, number: int) -> int:
    """Hashed, so that a bot can be repeated yet cannot work out the deal from its seed."""
    return int.from_bytes(sha256(f"{match.seed}/bot/{seat}/{number}".encode()).digest()[:8])


def check_kind(game: str, settings: BotSettings) -> None:
    """Raise `SetupError` unless the game has a bot of that kind."""
    if settings.kind not in strategy_for(game).kinds:
        raise SetupError(f"{game} has no kind of bot called '{shorten(settings.kind)}'")


def think(question: Question) -> Answer:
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
    lines = search(simulation, ceil(settings.iterations / simulation.cost), question.seconds)
    favourite = simulation.action_for(strategy.rule_move(view, settings, rng))
    action = best_action(lines, favourite, simulation.doubt)
    return Answer(simulation.move_for(action), action, sum(line.visits for line in lines))


def think_quickly(question: Question) -> Answer:
    """The rule-based answer. It also stands in for a search that is late or lost."""
    strategy = strategy_for(question.game)
    return Answer(strategy.rule_move(question.view, question.settings, Random(question.seed)))
