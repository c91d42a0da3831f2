"""Manifest Jungle's implementation of the `Game` interface."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from engine.chance import Chance
from engine.charms import Charm, Pronouns
from engine.events import Event, EventLog
from engine.game import DeckEntry, Game, Outcome
from engine.games.manifest_jungle import charms, maps, notation, reinforcements, rules
from engine.games.manifest_jungle.card_text import rules_text
from engine.games.manifest_jungle.cards import ACTION, Card
from engine.games.manifest_jungle.charms import totals
from engine.games.manifest_jungle.deck import read_deck
from engine.games.manifest_jungle.legal import legal_moves
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.refusals import refusal
from engine.games.manifest_jungle.state import State, View, guessed_state, view_of
from engine.setup import Data, Deck, Seat, Setup


class ManifestJungle(Game[State, Move, View]):
    name = "manifest-jungle"
    title = "Manifest Jungle"
    dealt_description = "in the hand or the reserve, and not part of the map"
    option_sizes = (2, 2 ** len(maps.AREA), 2 ** len(maps.AREA))
    charm_effects = charms.VOCABULARY
    move_limit = 20_000

    def check_deck(self, data: Data) -> Deck:
        return read_deck(data)[0]

    def deck_entries(self, deck: Deck) -> list[DeckEntry]:
        return [DeckEntry(c.name, c.count, _full_text(c)) for c in read_deck(deck.data)[1]]

    def cards_played(self, view: View, events: Sequence[Event]) -> list[str]:
        plays = (e.facts for e in events if e.kind in ("place", "play", "summon"))
        return [view.cards[facts["card"]].name for facts in plays if facts["seat"] == view.seat]

    def cards_dealt(self, state: State, seat: Seat) -> set[str]:
        kinds = (state.factions[seat].general, *state.hands[seat], *state.reserves[seat])
        dealt = [state.cards[kind] for kind in kinds]
        return {name for card in dealt for name in (card.name, *card.tokens)}

    def tell_totals(self, options: Data, held: Sequence[Charm]) -> list[str]:
        return totals(held)

    def tell_options(self, options: Data) -> list[str]:
        return [reinforcements.RULE] if reinforcements.are_on(options) else []

    def second_phase_begins(self, boss: Pronouns) -> str:
        return charms.second_phase_begins(boss)

    def options_as_numbers(self, options: Data) -> list[int]:
        """Return the seat that built first, then each map half as a bit mask of its spaces."""
        halves = (maps.from_rows(options[key]) for key in ("map0", "map1"))
        return [options["builder"], *(sum(1 << space for space in half) for half in halves)]

    def options_from_numbers(self, numbers: Sequence[int]) -> Data:
        builder, *halves = numbers
        left, right = (frozenset(s for s in maps.AREA if bits >> s & 1) for bits in halves)
        return {"builder": builder, "map0": maps.to_rows(left), "map1": maps.to_rows(right)}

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

    def conceal(self, view: View) -> View:
        return replace(view, hand=())

    def guess(self, view: View, rng: Random) -> State:
        piles = [view.unseen(0), view.unseen(1)]
        for pile in piles:
            Chance(rng).shuffle(pile)
        return guessed_state(view, piles)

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


def _full_text(card: Card) -> str:
    """Return the card's type, power and rules text as one line, for a deck list."""
    power = "" if card.type == ACTION else f", power {card.traits.power}"
    return f"{card.type.title()}{power}. {rules_text(card)}".rstrip()


GAME = ManifestJungle()
