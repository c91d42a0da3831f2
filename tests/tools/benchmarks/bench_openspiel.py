"""Compares our search with OpenSpiel's Python ISMCTS, both running on our engine.

It needs the `openspiel` extra. Both sides are timed in CPU time, so a busy machine favours neither.
"""

import time
from importlib.util import find_spec
from math import inf
from random import Random
from statistics import fmean
from types import SimpleNamespace
from unittest.mock import patch

from ai.bot import Question, bot_seed, think
from ai.games.jungle_brawl.strategy import STRATEGY
from ai.search.tree import search
from ai.simulation import Simulation
from ai.strength.standings import Tally
from engine.games.jungle_brawl.game import GAME
from engine.match import Match
from engine.setup import Player, Setup
from saves.decks import built_in_decks
from tests.tools.benchmarks.report import check, note

SLOW = True
SECONDS = 0.2
GAMES, SEED = 150, 7301
EXPLORATIONS, SWEEP_GAMES, SWEEP_SEED = (0.25, 0.5, 1.0, 2.0, 4.0), 16, 7601


def main():
    if not find_spec("pyspiel"):
        return check("OpenSpiel", "not installed", "the openspiel extra", False)
    speed()
    return strength(best_exploration())


class Stopwatch:
    """Adds up the time spent in calls to OpenSpiel states, and to the states that they make."""

    def __init__(self):
        self.seconds = 0.0

    def around(self, function):
        """Return a timed version of `function`. Any state that it returns is timed too."""

        def timed(*args):
            started = time.process_time()
            result = function(*args)
            middle = time.process_time()
            # The second term takes off the cost of reading the clock.
            self.seconds += (middle - started) - (time.process_time() - middle)
            return _Watched(result, self) if hasattr(result, "clone") else result

        return timed


class _Watched:
    """A proxy for an OpenSpiel state that times every method call."""

    def __init__(self, state, stopwatch):
        self._state, self._stopwatch = state, stopwatch

    def __getattr__(self, name):
        return self._stopwatch.around(getattr(self._state, name))


def speed(simulations=300):
    """Print how many simulations a second OpenSpiel's search and ours each run."""
    from tests.tools.benchmarks.openspiel_game import SpielState, ismcts_move

    def theirs(**how):
        return lambda view: ismcts_move(view, Random(1), 1.0, inf, simulations, **how)

    views = [view for seed in range(3) for view in decisions(seed)]
    stopwatch = Stopwatch()
    searches = {
        "theirs": theirs(state=SpielState),
        "direct": theirs(),
        "watched": theirs(state=SpielState, wrap=stopwatch.around),
        "ours": lambda v: search(Simulation(GAME, v, v.seat, 2, Random(1)), simulations),
    }
    spent = dict.fromkeys(searches, 0.0)
    for view in views:
        for name, run in searches.items():
            started = time.process_time()
            run(view)
            spent[name] += time.process_time() - started
    rate = {name: len(views) * simulations / seconds for name, seconds in spent.items()}
    note("OpenSpiel, simulations a second", f"{rate['theirs']:,.0f}")
    note("  its time in the wrapper and our engine", f"{stopwatch.seconds / spent['theirs']:.0%}")
    note("Ours, with no code for this game", _rate_and_ratio(rate["ours"], rate["theirs"]))
    note("  against a wrapper that skips its C++", _rate_and_ratio(rate["ours"], rate["direct"]))


def best_exploration():
    """Return the exploration constant with which OpenSpiel's moves lose the least winning chance.

    Expert's rollouts judge the moves. Every constant meets the same decisions, which tells them
    apart far sooner than whole games would.
    """
    from tests.tools.benchmarks.openspiel_game import ismcts_move

    given_up = dict.fromkeys(EXPLORATIONS, 0.0)
    views = [view for number in range(SWEEP_GAMES) for view in decisions(SWEEP_SEED + number)]
    for number, view in enumerate(views):
        moves = {c: ismcts_move(view, Random(number), c, SECONDS) for c in EXPLORATIONS}
        if len(set(moves.values())) > 1:
            chances = {move: _chance_after(view, move) for move in set(moves.values())}
            for constant, move in moves.items():
                given_up[constant] += max(chances.values()) - chances[move]
    for constant, total in given_up.items():
        note(
            f"Exploration {constant}, behind the best move found",
            f"{total / len(views):.2%} a move",
        )
    return min(given_up, key=given_up.get)


def _chance_after(view, move, rollouts=500):
    simulation = STRATEGY.simulation(view, STRATEGY.levels["expert"], Random(1))
    return fmean(simulation.trial(move) for _ in range(rollouts))


def strength(exploration):
    """Return whether Expert scores at least 57% against OpenSpiel, given the same time a move."""
    from tests.tools.benchmarks.openspiel_game import ismcts_move

    def theirs(view, seed):
        return ismcts_move(view, Random(seed), exploration, SECONDS)

    tally = duel(expert, theirs, GAMES, SEED)
    what = f"Expert against it at {exploration}, {GAMES} games"
    return check(what, str(tally), ">= 57%", tally.score >= 0.57)


def expert(view, seed):
    """Return Expert's move within its usual budget and a deadline that includes its inference."""
    deadline = time.process_time() + SECONDS
    clock = SimpleNamespace(perf_counter=lambda: inf if time.process_time() > deadline else 0)
    question = Question(GAME.name, view.seat, view, STRATEGY.levels["expert"], seed, seconds=1)
    with patch("ai.search.effort.time", clock):
        return think(question).move


def normal(view, seed):
    return STRATEGY.rule_move(view, STRATEGY.levels["normal"], Random(seed))


def duel(bot, rival, games, first_seed):
    """Play two move-choosing functions against each other, and return the first one's tally."""
    tally = Tally("")
    for number in range(games):
        match, seat = _new_match(first_seed + number), number % 2
        _play(match, {seat: bot, 1 - seat: rival})
        tally.add(match.outcome.score(seat))
    return tally


def decisions(seed):
    """Return the views with more than one legal move from one game between two Normal bots."""
    match, views = _new_match(seed), []

    def watch(view, own_seed):
        if len(match.moves(view.seat)) > 1:
            views.append(view)
        return normal(view, own_seed)

    _play(match, [watch, watch])
    return views


def _new_match(seed):
    deck = built_in_decks(GAME.name)[0]
    return Match(GAME, Setup((Player("A"), Player("B")), (deck.data,)), seed)


def _play(match, bots):
    STRATEGY.play_out(
        match, lambda seat, view: bots[seat](view, bot_seed(match, seat, len(match.log)))
    )


def _rate_and_ratio(ours, theirs):
    return f"{ours:,.0f} a second, {ours / theirs:.1f}x"
