"""The interface through which the shared bots and the coach know a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from random import Random
from typing import Any, Generic

from ai.appraiser import Appraiser
from ai.simulation import Simulation
from engine.game import Game, Move, State, View
from engine.match import Command, Match
from engine.setup import BotSettings, Deck, Seat, Setup


class Strategy(ABC, Generic[State, Move, View]):
    """A game's levels, rule-based bot and simulation. It holds no state, and sees only views."""

    game: Game[State, Move, View]
    levels: Mapping[str, BotSettings]
    """Easy, Normal, Hard and Expert."""
    sparring: tuple[str, ...] = ()
    """Further kinds of bot that `rule_move` plays, for the arena: one-trick opponents."""
    appraiser: Appraiser[State] | None = None
    """Lets the arena subtract luck."""
    stake = "game"
    """For the coach: what a rollout gives the chances of winning."""
    review_seconds = 8.0
    """For the coach: how long a review may think."""
    shuffles_once = False
    """For the coach: a round has no chance but its shuffle, so `play_again` can measure luck."""

    @abstractmethod
    def rule_move(self, view: View, settings: BotSettings, rng: Random) -> Move | None:
        """What a good player would do without searching; None to wait, in real time only."""

    @abstractmethod
    def simulation(
        self, view: View, settings: BotSettings, rng: Random
    ) -> Simulation[State, Move, View]: ...

    @abstractmethod
    def explain(self, view: View, move: Move) -> str:
        """For the coach: one plain sentence on what the move achieves or risks here."""

    def shortlist(self, view: View, moves: Sequence[Move], rng: Random) -> Sequence[Move]:
        """For the coach: the handful of legal moves worth weighing."""
        return moves

    def play_again(
        self, course: Sequence[Sequence[View]], seat: Seat, as_dealt: bool, rng: Random
    ) -> float:
        """The seat's result when equal bots play a round afresh, with its own deal or with any.

        `course` has every seat's view in each position of that round.
        """
        raise NotImplementedError

    def follow(self, view: View, plan: Hashable, rng: Random) -> Move | None:
        """The next move of the action that the last search chose; None to search afresh."""
        return None

    def decks_to_draw(self, built_in: Sequence[Deck], seated: Sequence[Deck]) -> Sequence[Deck]:
        """Those of a rule set's decks that a lot may add to the ones already at the table."""
        return [deck for deck in built_in if deck not in seated] or built_in

    def first_deck(self, built_in: Sequence[Deck]) -> Deck:
        """The one of a rule set's decks that a player has until they choose another."""
        return built_in[0]

    def prepare(self, setup: Setup, rng: Random) -> Setup:
        """Adds whatever must be decided before the deal and is still missing, such as maps."""
        return setup

    def arena_options(self) -> Mapping[str, Any]:
        """The options that make one arena game."""
        return {}

    def play_out(
        self, match: Match[State, Move, View], ask: Callable[[Seat, View], Move | None]
    ) -> None:
        """Plays a match between bots to its end. A real-time game does so on a virtual clock."""
        while match.outcome is None:
            seat = match.movers()[0]
            move = ask(seat, match.view(seat))
            assert move is not None, "only a real-time bot may wait"
            match.submit(Command(seat, move))


AnyStrategy = Strategy[Any, Any, Any]
