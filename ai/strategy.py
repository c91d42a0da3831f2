"""The interface through which the shared bots and the coach know a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, Generic

from msgspec import Struct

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
    """The Easy bot's share of wins against random play, then that of each higher difficulty level
    against the level below."""
    all_mistakes_score: float
    """The share of wins against the Normal bot for a bot that makes every decision carelessly."""
    aggression_scores: tuple[float, float] = (0.5, 0.5)
    """The share of wins against the Normal bot for the most cautious bot (aggression 0), and for
    the most reckless (aggression 1)."""
    speed_scores: Mapping[float, float] = {}
    """A bot's share of wins against the Normal bot in a real-time game, keyed by the seconds that
    it takes to play a card."""
    midway_scores: Mapping[float, float] = {}
    """The share of wins against the Normal bot for a bot between two levels, keyed by its
    difficulty. Without these, strength is taken to rise evenly from each level to the next."""
    expert_speed_factor: float = 1.0
    """What a bot with Expert's judgement gains from being quick, as a multiple of Normal's gain."""


class Strategy(ABC, Generic[State, Move, View]):
    """Everything that is particular to one game's bots and coach.

    Each game has one subclass. It keeps nothing between decisions, and its bots see only views.
    """

    game: Game[State, Move, View]
    levels: Mapping[str, BotSettings]
    """The bot settings of `easy`, `normal`, `hard` and `expert`."""
    sparring: tuple[str, ...] = ()
    """The names of the game's sparring partners: simple rule-based bots with one tactic each."""
    appraiser: Appraiser[State] | None = None
    """The object that measures how much the cards and dice helped each player in a finished game,
    or None if the game has none."""
    tolerances = (0.0, 0.0)
    """The gap in winning chance within which a searching bot cannot tell two actions apart: for
    one as strong as Normal, and for Hard. Expert tells all apart. If Hard and Expert share one
    simulation, this is what sets the levels apart."""
    match_factor = 1.0
    """The factor that turns an Elo gap between bots, measured in games of one round, into the gap
    for full matches of several rounds."""
    stake = "game"
    """The noun that the coach puts after "your chance to win the", such as "game" or "round"."""

    @cached_property
    def ladders(self) -> Mapping[str, Ladder]:
        """The share of games that each difficulty level wins against the level below, with the
        other win rates from which bots are rated, keyed by rule set. Typical figures stand in if
        none were measured."""
        measured = read_measured(self.game.name, "ladders", dict[str, Ladder])
        return measured or {"": Ladder((0.9, 0.65, 0.6, 0.55), all_mistakes_score=0.2)}

    @cached_property
    def usual_loss(self) -> float:
        """The winning chance, from 0 to 1, that the Normal bot throws away on an average decision,
        as a grade counts it.

        The review grades a player by comparing the player's average with this.
        """
        return read_measured(self.game.name, "usual_loss", float) or 0.02

    @property
    def kinds(self) -> tuple[str, ...]:
        """Every value that `BotSettings.kind` can have. Deal codes depend on this order."""
        return ("random", "rules", "search", *self.sparring)

    @abstractmethod
    def rule_move(self, view: View, settings: BotSettings, rng: Random) -> Move | None:
        """Return the move that a rule-based bot with these settings makes, without searching.

        In a real-time game it may return None, which means that the bot waits.
        """

    @abstractmethod
    def simulation(
        self, view: View, settings: BotSettings, rng: Random
    ) -> Simulation[State, Move, View]:
        """Return the `Simulation` that a bot with these settings searches for one decision."""

    def analyst(self, view: View) -> Analyst[State, Move, View]:
        """Return the object that works out the coach's winning chances for this view.

        The default one plays each move from `shortlist` on with Expert's rollout.
        """
        simulation = self.simulation(view, self.levels["expert"], Random(0))
        legal = self.game.moves(simulation.guess(), simulation.seat)
        return Analyst(simulation, legal and self.shortlist(view, legal, Random(0)))

    def shortlist(self, view: View, moves: Sequence[Move], rng: Random) -> Sequence[Move]:
        """Return those of the legal `moves` whose winning chances the coach should work out."""
        return moves

    def commentator(self, view: View, names: Sequence[str]) -> Commentator[Move, View]:
        """Return the object that explains moves in words. `names` are the players' names.

        The default one takes its sentences from `explain`.
        """
        return Commentator(self.game, view, names, self.explain)

    def explain(self, view: View, move: Move) -> str:
        """Return one sentence on what the move achieves or risks, for the default commentator."""
        return ""

    def decision_continues(self, before: View, move: Move, after: View) -> bool:
        """Return whether the coach should count `move` and the seat's next move as one decision."""
        return False

    def turn_number(self, view: View) -> int | None:
        """Return the number of the player's turn, or None if each of their moves is a turn."""
        return None

    def shows_speed(self, view: View, move: Move) -> bool:
        """Return whether a player would make this move as fast as they can, in a real-time game.

        The coach measures a player's speed from these moves alone.
        """
        return True

    def follow(self, view: View, plan: Hashable, rng: Random) -> Move | None:
        """Return the next move of `plan`, a sequence of moves that the bot's last search chose.

        Return None if the bot should search again.
        """
        return None

    def opponent_names(self, decks: Sequence[Deck], opponents: int) -> list[str]:
        """Return a name for each bot at a table with these decks, whose first seat is a person."""
        if self.game.deck_per_seat:
            return [deck.name for deck in decks[1:]]
        return [f"Computer {number}" for number in range(1, opponents + 1)]

    def random_deck_choices(
        self, built_in: Sequence[Deck], chosen: Sequence[Deck]
    ) -> Sequence[Deck]:
        """Return the built-in decks from which one may be picked at random for the next seat.

        `chosen` holds the decks that other seats already have.
        """
        return [deck for deck in built_in if deck not in chosen] or built_in

    def first_deck(self, built_in: Sequence[Deck]) -> Deck:
        """Return the built-in deck that a player has until they choose another."""
        return built_in[0]

    def deck_score(self, deck: Deck, rival: Deck) -> float:
        """Return the share of rounds that one built-in deck wins against another, with equal play.

        Ratings allow for it. By default, the built-in decks are taken to be evenly matched.
        """
        return 0.5

    def prepare(self, setup: Setup, rng: Random) -> Setup:
        """Return the setup with anything added that must exist before play starts, such as a
        map."""
        return setup

    def arena_options(self) -> Mapping[str, Any]:
        """Return the default setup options for the bot-against-bot games that measure the strength
        of bots and decks, such as a match of one round."""
        return {}

    def play_out(
        self, match: Match[State, Move, View], ask: Callable[[Seat, View], Move | None]
    ) -> None:
        """Play a match to its end, calling `ask(seat, view)` for each move.

        A real-time game overrides this to play on a virtual clock.
        """
        while match.outcome is None:
            seat = match.movers()[0]
            move = ask(seat, match.view(seat))
            assert move is not None, "only a real-time bot may wait"
            match.submit(Command(seat, move))


AnyStrategy = Strategy[Any, Any, Any]
