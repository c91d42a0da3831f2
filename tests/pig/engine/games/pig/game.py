"""Pig: roll a die as often as you dare and add up the rolls, but lose them all on a 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from engine.chance import Chance
from engine.errors import MalformedMoveError
from engine.events import Event, EventLog
from engine.fields import Fields
from engine.game import Game, Outcome
from engine.setup import Data, Deck, Seat, Setup
from engine.text import shorten

ROLL, BANK = "roll", "bank"


@dataclass
class State:
    goal: int
    scores: list[int]
    to_move: Seat = 0
    at_stake: int = 0
    """The total of this turn's rolls, which is not yet banked."""


@dataclass(frozen=True)
class View:
    """What one seat knows. In Pig that is everything."""

    seat: Seat
    goal: int
    scores: tuple[int, ...]
    to_move: Seat
    at_stake: int


class Pig(Game[State, str, View]):
    name = "pig"
    title = "Pig"
    deck_per_seat = False
    move_limit = 5000

    def check_deck(self, data: Data) -> Deck:
        fields = Fields(data, ("game", "name", "about", "goal"))
        checked = {**data, "goal": fields.number("goal", 10, 200)}
        return Deck(fields.text("name"), fields.text("about", ""), 0, checked)

    def start(self, setup: Setup, chance: Chance, events: EventLog = None) -> State:
        return State(self.check_deck(setup.decks[0]).data["goal"], [0, 0])

    def moves(self, state: State, seat: Seat) -> Sequence[str]:
        if seat != state.to_move or self.outcome(state):
            return ()
        return (ROLL, BANK) if state.at_stake else (ROLL,)

    def apply(
        self, state: State, seat: Seat, move: str, chance: Chance, events: EventLog = None
    ) -> None:
        if move == BANK:
            event = Event(BANK, (seat, f" banked {state.at_stake}."))
            state.scores[seat] += state.at_stake
            state.at_stake = 0
        else:
            die = chance.roll()
            event = Event(ROLL, (seat, f" rolled a {die}."), {"seat": seat, "die": die})
            state.at_stake = 0 if die == 1 else state.at_stake + die
        if not state.at_stake:
            state.to_move = 1 - seat
        if events is not None:
            events.append(event)

    def view(self, state: State, seat: Seat) -> View:
        return View(seat, state.goal, tuple(state.scores), state.to_move, state.at_stake)

    def guess(self, view: View, rng: Random) -> State:
        return State(view.goal, list(view.scores), view.to_move, view.at_stake)

    def outcome(self, state: State) -> Outcome | None:
        winners = tuple(seat for seat, score in enumerate(state.scores) if score >= state.goal)
        return Outcome(winners, f"The goal of {state.goal} was reached.") if winners else None

    def notate(self, state: State, move: str) -> str:
        return move

    def parse(self, state: State, text: str) -> str:
        if text not in (ROLL, BANK):
            raise MalformedMoveError(f"'{shorten(text)}' is neither roll nor bank")
        return text

    def refusal(self, state: State, seat: Seat, move: str) -> str:
        return "It is not your turn." if seat != state.to_move else "You have nothing to bank."

    def describe(self, view: View, move: str) -> str:
        return "Roll" if move == ROLL else f"Bank {view.at_stake}"

    def progress(self, view: View) -> str:
        return f"{view.scores[view.seat]} to {view.scores[1 - view.seat]}"


GAME = Pig()
