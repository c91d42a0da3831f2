"""Jungle Brawl's implementation of the `Game` interface."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from engine.chance import Chance
from engine.charms import Charm, Pronouns, read_charms
from engine.errors import MalformedMoveError, SetupError
from engine.events import Event, EventLog
from engine.game import DeckEntry, Game, Outcome
from engine.games.jungle_brawl import placings, rules
from engine.games.jungle_brawl.cards import FULL_LIFE, MAX_SEATS
from engine.games.jungle_brawl.charms import SORTS_OF_PLAY, VOCABULARY
from engine.games.jungle_brawl.deck import read_deck
from engine.games.jungle_brawl.pile import toll_now
from engine.games.jungle_brawl.powers import (
    PILES_BEFORE_TIRING,
    TIRING_DAMAGE,
    opening_powers,
    sorts_of_card,
    totals,
)
from engine.games.jungle_brawl.state import (
    COVER,
    DEAL,
    PLAY,
    RESOLVE,
    Move,
    State,
    View,
    guess_from,
    view_of,
)
from engine.setup import Data, Deck, Seat, Setup
from engine.text import fold, ordinal, shorten

_MOST_LIFE = 40


class JungleBrawl(Game[State, Move, View]):
    name = "jungle-brawl"
    title = "Jungle Brawl"
    seats = range(2, MAX_SEATS + 1)
    default_seats = 4
    deck_per_seat = False
    has_matches = True
    dealt_description = "among the three that a player is dealt"
    charm_effects = VOCABULARY
    move_limit = 5000

    def check_deck(self, data: Data) -> Deck:
        return read_deck(data)[0]

    def deck_entries(self, deck: Deck) -> list[DeckEntry]:
        return [DeckEntry(card.name, card.count, card.text) for card in read_deck(deck.data)[1]]

    def cards_played(self, view: View, events: Sequence[Event]) -> list[str]:
        plays = (e.facts for e in events if e.kind == "play" and e.facts["seat"] == view.seat)
        return [view.cards[facts["card"]].name for facts in plays]

    def cards_dealt(self, state: State, seat: Seat) -> set[str]:
        """Return the names of the cards in the seat's opening hand.

        Later draws do not count, because whoever lasts longer or takes more piles draws more.
        """
        return {state.cards[kind].name for kind in state.hands[seat]}

    def most_moves(self, options: Data) -> int:
        return self.move_limit * self.wins_to_take(options)

    def rated_wins(self, seats: int) -> int | None:
        """Return 3 for a duel, since one game of it has too few decisions to show much skill."""
        return 3 if seats == 2 else None

    def second_phase_begins(self, boss: Pronouns) -> str:
        return f"when {boss.they} first fall, and rise again at full life"

    def tell_totals(self, options: Data, held: Sequence[Charm]) -> list[str]:
        return totals(held, _read_life(options))

    def starting_life(self, options: Data, held: Sequence[Charm]) -> int | None:
        return opening_powers((), held, _read_life(options)).full_life

    def cards_lacking(self, deck: Data, charm: Charm) -> list[str]:
        known = {sort for card in read_deck(deck)[1] for sort in sorts_of_card(card)}
        named = {effect.card for effect in charm.effects}
        return sorted(named - known - set(SORTS_OF_PLAY))

    def tell_options(self, options: Data) -> list[str]:
        if (life := _read_life(options)) == FULL_LIFE:
            return []
        return [
            f"Everyone starts with {life} life, not {FULL_LIFE}, before their charms.",
            f"A player who has taken {PILES_BEFORE_TIRING} piles tires: the next deals "
            f"{TIRING_DAMAGE} more damage, the one after it {2 * TIRING_DAMAGE} more, and so on.",
        ]

    def start(self, setup: Setup, chance: Chance, events: EventLog = None) -> State:
        cards, wins = read_deck(setup.decks[0])[1], self.wins_to_take(setup.options)
        charms = read_charms(VOCABULARY, setup.options, len(setup.players))
        return rules.deal(
            cards, len(setup.players), chance, events, wins, charms, _read_life(setup.options)
        )

    def moves(self, state: State, seat: Seat) -> list[Move]:
        return rules.legal_moves(state, seat)

    def apply(
        self, state: State, seat: Seat, move: Move, chance: Chance, events: EventLog = None
    ) -> None:
        if move.verb == PLAY:
            rules.play(state, seat, move.card, chance, events)
        elif move.verb == RESOLVE:
            rules.resolve(state, seat, chance, events)
        elif move.verb == COVER:
            rules.cover(state, seat, move.card, chance, events)
        else:
            rules.deal_next_game(state, chance, events)

    def view(self, state: State, seat: Seat) -> View:
        return view_of(state, seat)

    def conceal(self, view: View) -> View:
        return replace(view, hand=(), cover=None, drawn=(), peeked=(), spied=())

    def guess(self, view: View, rng: Random) -> State:
        return guess_from(view, rng)

    def outcome(self, state: State) -> Outcome | None:
        return placings.outcome(state)

    def tell_ending(self, view: View, outcome: Outcome, names: Sequence[str]) -> str:
        return placings.tell_ending(view, outcome, names)

    def places(self, view: View, outcome: Outcome, seats: int) -> list[int]:
        return placings.places(view, outcome)

    def is_out(self, state: State, seat: Seat) -> bool:
        return state.series.wins == 1 and not state.life[seat]

    def starter(self, view: View) -> Seat:
        return (view.starter - len(view.series.winners)) % len(view.life)

    def between_rounds(self, view: View) -> bool:
        return rules.is_between_games(view)

    def wins_needed(self, view: View) -> tuple[int, ...]:
        return tuple(view.series.wins - won for won in rules.score(view))

    def notate(self, state: State, move: Move) -> str:
        if move.verb in (RESOLVE, DEAL.verb):
            return move.verb
        return f"{move.verb} {fold(state.cards[move.card].name)}"

    def parse(self, state: State, text: str) -> Move:
        if text in (RESOLVE, DEAL.verb):
            return Move(text)
        verb, _, name = text.partition(" ")
        for kind, card in enumerate(state.cards):
            if verb in (COVER, PLAY) and fold(card.name) == name:
                return Move(verb, kind)
        raise MalformedMoveError(f"'{shorten(text)}' is not a move of Jungle Brawl")

    def mask(self, text: str) -> str:
        return f"{COVER} ?" if text.startswith(COVER) else text

    def refusal(self, state: State, seat: Seat, move: Move) -> str:
        if rules.is_between_games(state):
            return "This game is over, and the next has not been dealt."
        if move == DEAL:
            return "This game is not over."
        if not state.life[seat]:
            return "You are out of this game."
        if seat != state.turn:
            return "It is not your turn."
        if state.covering and move.verb != COVER:
            return "First choose a card to cover your life card."
        if not state.covering and move.verb == COVER:
            return "Your cover card is already chosen."
        if move.verb == RESOLVE:
            return "There is nothing to resolve: start a brawl with any card."
        if move.card not in state.hands[seat] or not state.pile:
            return "You do not hold that card."
        top = state.cards[state.pile[-1].card]
        name = shorten(top.name, 24)
        if top.special:
            return f"Only a special can be played on {name}."
        return f"Only another {name} or a special can be played on {name}."

    def describe(self, view: View, move: Move) -> str:
        if move == DEAL:
            return "Deal the next game"
        if move.verb == RESOLVE:
            return f"Take {toll_now(view).damage} damage"
        verb = "Cover with" if move.verb == COVER else "Play" if view.pile else "Open with"
        return f"{verb} {view.cards[move.card].name}"

    def progress(self, view: View) -> str:
        if view.series.wins > 1:
            return f"{placings.score_text(view)}, first to {view.series.wins}"
        if not view.life[view.seat]:
            return f"knocked out, {ordinal(placings.placing(view, view.seat))} of {len(view.life)}"
        standing = sum(life > 0 for life in view.life)
        return f"life {view.life[view.seat]}, {standing} of {len(view.life)} standing"


def _read_life(options: Data) -> int:
    """Return the life with which players start before their charms, which a campaign may raise."""
    life = options.get("life", FULL_LIFE)
    if type(life) is not int or not FULL_LIFE <= life <= _MOST_LIFE:
        raise SetupError(
            f"the option 'life' must be a whole number from {FULL_LIFE} to {_MOST_LIFE}"
        )
    return life


GAME = JungleBrawl()
