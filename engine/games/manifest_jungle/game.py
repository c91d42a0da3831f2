"""Manifest Jungle behind the game protocol."""

from random import Random

from engine.chance import Chance
from engine.events import EventLog
from engine.game import Game, Outcome
from engine.games.manifest_jungle import notation, rules
from engine.games.manifest_jungle.deck import read_deck
from engine.games.manifest_jungle.legal import legal_moves
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.refusals import refusal
from engine.games.manifest_jungle.state import State, View, guess_from, view_of
from engine.setup import Data, Deck, Seat, Setup


class ManifestJungle(Game[State, Move, View]):
    name = "manifest-jungle"
    title = "Manifest Jungle"
    move_limit = 20_000

    def check_deck(self, data: Data) -> Deck:
        return read_deck(data)[0]

    def start(self, setup: Setup, chance: Chance, events: EventLog = None) -> State:
        return rules.deal(setup, chance, events)

    def moves(self, state: State, seat: Seat) -> list[Move]:
        return legal_moves(state, seat)

    def apply(
        self, state: State, seat: Seat, move: Move, chance: Chance, events: EventLog = None
    ) -> None:
        rules.apply(state, seat, move, chance, events)

    def view(self, state: State, seat: Seat) -> View:
        return view_of(state, seat)

    def guess(self, view: View, rng: Random) -> State:
        return guess_from(view, rng)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def notate(self, state: State, move: Move) -> str:
        return notation.notate(state, move)

    def parse(self, state: State, text: str) -> Move:
        return notation.parse(state, text)

    def refusal(self, state: State, seat: Seat, move: Move) -> str:
        return refusal(state, seat, move)

    def describe(self, view: View, move: Move) -> str:
        return notation.describe(view, move)

    def progress(self, view: View) -> str:
        if not view.turn:
            return "setting up"
        mine, theirs = (len(view.units[seat]) for seat in (view.seat, 1 - view.seat))
        return f"round {view.round}, {mine} v {theirs} units"


GAME = ManifestJungle()
