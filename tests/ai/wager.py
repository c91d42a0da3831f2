"""A toy game whose winning chances are known exactly, for testing the coach's figures.

The first seat's odds start even. Each seat is dealt a card, which is worth `cards` tenths for or
against it, and makes one move, which may be an error. A ten-sided die then settles the game.
Without `dice`, the first seat wins if its odds are at least even.
"""

import sys
from dataclasses import dataclass, replace
from importlib import import_module

from ai.appraiser import Appraiser
from ai.simulation import Simulation
from ai.strategy import Strategy
from engine import catalog
from engine.game import Game, Outcome
from engine.match import Command, Match
from engine.setup import LEVELS, BotSettings, Player, Setup

COSTS = {"sound": 0, "same": 0, "slip": 1, "blunder": 3}
"""The winning chance that each move gives up, in tenths."""
TURNS = (0, 1, 0)


@dataclass
class Table:
    cards: int
    dice: bool
    hands: tuple
    tenths: int = 5
    made: int = 0
    won: bool | None = None
    seat: int | None = None


def odds_of(state):
    """Return the first seat's winning chance, in tenths."""
    return state.tenths + state.cards * (state.hands[0] - state.hands[1])


class Wager(Game):
    name = "wager"
    title = "Wager"
    move_limit = 10

    def start(self, setup, chance, events=None):
        return Table(**setup.options, hands=tuple(2 * chance.pick(2) - 1 for _ in range(2)))

    def moves(self, state, seat):
        if state.won is not None or TURNS[state.made] != seat:
            return []
        return list(COSTS) if state.made < 2 else ["settle"]

    def apply(self, state, seat, move, chance, events=None):
        state.made += 1
        if move == "settle":
            odds = odds_of(state)
            state.won = chance.pick(10, "dice") < odds if state.dice else odds >= 5
        else:
            state.tenths += COSTS[move] if seat else -COSTS[move]

    def view(self, state, seat):
        return replace(state, hands=(state.hands[seat],), seat=seat)

    def guess(self, view, rng):
        hands = (view.hands[0], rng.choice((-1, 1)))
        return replace(view, hands=hands[::-1] if view.seat else hands, seat=None)

    def outcome(self, state):
        return None if state.won is None else Outcome((int(not state.won),), "It was settled.")

    def notate(self, state, move):
        return move

    parse = describe = notate
    check_deck = refusal = progress = None


class SoundPlay(Simulation):
    def rollout(self, state):
        while state.won is None:
            seat = TURNS[state.made]
            self.game.apply(state, seat, self.game.moves(state, seat)[0], self.chance)
        return [float(state.won), float(not state.won)]


class OpenHands(Appraiser):
    def involves_chance(self, events):
        return True

    def reshuffled(self, state, chance):
        return replace(state)

    def alternatives(self, game, before, seat, move, chance):
        if move != "settle" or not before.dice:
            return []
        return [(replace(before, made=3, won=face < odds_of(before)), 1) for face in range(10)]

    def chances(self, state, mover):
        odds = odds_of(state) / 10 if state.dice else float(odds_of(state) >= 5)
        first = max(0, odds) if state.won is None else float(state.won)
        return first, 1 - first


class WagerStrategy(Strategy):
    appraiser = OpenHands()
    game = Wager()
    levels = {level: BotSettings(level) for level in LEVELS}

    def rule_move(self, view, settings, rng):
        return self.game.moves(view, view.seat)[0]

    def simulation(self, view, settings, rng):
        return SoundPlay(self.game, view, view.seat, 2, rng)

    def explain(self, view, move):
        return f"It costs {COSTS[move]} tenths."


STRATEGY = WagerStrategy()


def enter_in_catalog(monkeypatch):
    monkeypatch.setattr(catalog, "GAMES", [*catalog.GAMES, "wager"])
    monkeypatch.setitem(sys.modules, "ai.games.wager", import_module("ai.games"))
    monkeypatch.setitem(sys.modules, "ai.games.wager.strategy", sys.modules[__name__])


def wager(*moves, seed=1, cards=0, dice=True):
    players = Player("You"), Player("Bot", BotSettings())
    match = Match(STRATEGY.game, Setup(players, ({}, {}), {"cards": cards, "dice": dice}), seed)
    for seat, move in zip(TURNS, moves, strict=False):
        match.submit(Command(seat, move))
    return match
