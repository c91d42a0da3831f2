"""The interface through which the shared bots and the coach know a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, Generic

from msgspec import Struct, field

from ai.analyst import Analyst
from ai.appraiser import Appraiser
from ai.commentator import Commentator
from ai.measured import read_measured
from ai.simulation import Simulation
from engine.game import Game, Move, State, View
from engine.match import Command, Match
from engine.setup import BotSettings, Deck, Seat, Setup


class Ladder(Struct, frozen=True, forbid_unknown_fields=True):
    """The bots' measured scores in two-player games, from which their ratings are worked out.

    A score is the share of games won, with a draw as a half. `make ladder` writes every field.
    """

    rungs: tuple[float, float, float, float]
    """The score of Easy against random play, then of each higher level against the one below."""
    all_mistakes_score: float
    """The score against Normal of a bot with a mistake rate of 1."""
    aggression_scores: tuple[float, float] = (0.5, 0.5)
    """The scores against Normal of a bot with an aggression of 0, and of one with 1."""
    speed_scores: Mapping[float, float] = {}
    """The score against Normal at each of several speeds, in a real-time game."""
    stretch: float = field(default=1.0, name="match_factor")
    """The factor that turns a rating gap measured in single rounds into one for whole matches."""


class Strategy(ABC, Generic[State, Move, View]):
    """A game's levels, rule-based bot and simulation. It holds no state, and sees only views."""

    game: Game[State, Move, View]
    levels: Mapping[str, BotSettings]
    """Easy, Normal, Hard and Expert."""
    sparring: tuple[str, ...] = ()
    """Further kinds of bot that `rule_move` plays, for the arena: one-trick opponents."""
    appraiser: Appraiser[State] | None = None
    """Measures luck, for the arena and the review."""
    stake = "game"
    """For the coach: what a rollout gives the chances of winning."""

    @cached_property
    def ladders(self) -> Mapping[str, Ladder]:
        """The ladder of each rule set. A typical one stands in until the game's is measured."""
        measured = read_measured(self.game.name, "ladders", dict[str, Ladder])
        return measured or {"": Ladder((0.9, 0.65, 0.6, 0.55), all_mistakes_score=0.2)}

    @cached_property
    def usual_loss(self) -> float:
        """The winning chance that Normal loses on an average decision. Grades compare with it."""
        return read_measured(self.game.name, "usual_loss", float) or 0.02

    @property
    def kinds(self) -> tuple[str, ...]:
        """Every value that `BotSettings.kind` can have. Deal codes depend on their order."""
        return ("random", "rules", "search", *self.sparring)

    @abstractmethod
    def rule_move(self, view: View, settings: BotSettings, rng: Random) -> Move | None:
        """What a good player would do without searching; None to wait, in real time only."""

    @abstractmethod
    def simulation(
        self, view: View, settings: BotSettings, rng: Random
    ) -> Simulation[State, Move, View]: ...

    def analyst(self, view: View) -> Analyst[State, Move, View]:
        """The coach's numbers. By default it weighs the `shortlist` by Expert's rollouts."""
        simulation = self.simulation(view, self.levels["expert"], Random(0))
        legal = self.game.moves(simulation.guess(), simulation.seat)
        return Analyst(simulation, legal and self.shortlist(view, legal, Random(0)))

    def shortlist(self, view: View, moves: Sequence[Move], rng: Random) -> Sequence[Move]:
        """For the default `analyst`: the handful of legal moves worth weighing."""
        return moves

    def commentator(self, view: View, names: Sequence[str]) -> Commentator[Move, View]:
        """The coach's words. By default it says what `explain` does of each move."""
        return Commentator(self.game, view, names, self.explain)

    def explain(self, view: View, move: Move) -> str:
        """For the default `commentator`: one plain sentence on what the move achieves or risks."""
        return ""

    def decision_goes_on(self, before: View, move: Move, after: View) -> bool:
        """For the coach: whether the viewer's next move is part of the same decision."""
        return False

    def is_hurried(self, view: View, move: Move) -> bool:
        """For the coach, in real time: whether a player makes the move as quickly as they can."""
        return True

    def follow(self, view: View, plan: Hashable, rng: Random) -> Move | None:
        """The next move of the action that the last search chose; None to search afresh."""
        return None

    def opponent_names(self, decks: Sequence[Deck], opponents: int) -> list[str]:
        """Return a name for each bot at a table with these decks, whose first seat is a person."""
        if self.game.deck_per_seat:
            return [deck.name for deck in decks[1:]]
        return [f"Computer {number}" for number in range(1, opponents + 1)]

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
