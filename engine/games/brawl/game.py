"""Brawl's implementation of the `Game` interface."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from engine.chance import Chance
from engine.charms import Charm, Pronouns, read_charms
from engine.errors import DeckError, MalformedMoveError, SetupError
from engine.events import Event, EventLog
from engine.fields import Fields
from engine.game import DeckEntry, Game, Outcome
from engine.games.brawl import rules
from engine.games.brawl.cards import (
    BASE,
    CLEAR,
    COLOURS,
    FREEZE,
    FREEZES,
    PRESS,
    STANDARD,
    TYPES,
    Card,
)
from engine.games.brawl.charms import VOCABULARY, totals
from engine.games.brawl.deck import MAX_CARDS, read_deck
from engine.games.brawl.places import ENDS, new_base_place, target_name
from engine.games.brawl.placing import LEFT, RIGHT, landing_lane
from engine.games.brawl.scoring import match_outcome
from engine.games.brawl.state import (
    DEAL,
    DISCARD,
    FREE_DISCARDS,
    NOWHERE,
    STOP,
    MatchRules,
    Move,
    State,
    View,
    guess_from,
    view_of,
)
from engine.rounds import MAX_WINS
from engine.setup import Data, Deck, Seat, Setup
from engine.text import fold, shorten

_UNTARGETED = {DISCARD: "Discard", STOP: "Offer to stop", DEAL: "Deal the next round"}
"""The descriptions of the moves that put no card on the table."""
_PLAY = re.compile(rf"(pile )?({'|'.join(TYPES)}) ([1-9][0-9]{{0,2}}|left|right)( far| base)?")


class Brawl(Game[State, Move, View]):
    name = "brawl"
    title = "Brawl"
    rule_sets = (STANDARD, COLOURS)
    real_time = True
    training_name = "Training"
    has_matches = True
    usual_wins = 2
    option_sizes = (2, MAX_WINS)
    charm_effects = VOCABULARY
    move_limit = 10_000

    def check_deck(self, data: Data) -> Deck:
        character = read_deck(data)
        return Deck(character.name, character.about, len(character.cards), data, character.rules)

    def deck_entries(self, deck: Deck) -> list[DeckEntry]:
        copies = Counter(read_deck(deck.data).cards)
        return [DeckEntry(card.name, count, card.text) for card, count in copies.items()]

    def cards_played(self, view: View, events: Sequence[Event]) -> list[str]:
        plays = (e.facts for e in events if e.kind == "play" and e.facts["seat"] == view.seat)
        return [facts["card"] for facts in plays]

    def with_card_replaced(self, deck: Deck, name: str, by: str) -> Deck:
        copies = Counter(read_deck(deck.data).cards).items()
        cards = [_card_data(c, count - (c.name == name) + (c.name == by)) for c, count in copies]
        return self.check_deck({"name": deck.name, "rules": deck.rules, "cards": cards})

    def rule_set_named(self, typed: str) -> str | None:
        return COLOURS if fold(typed) == "colors" else super().rule_set_named(typed)

    def table_options(self, rule_set: str = "", practice: bool = False) -> Data:
        return {**super().table_options(rule_set), "training": practice}

    def is_practice(self, options: Data) -> bool:
        return bool(options.get("training"))

    def why_not_among_friends(self, rule_set: str, practice: bool) -> str | None:
        if practice or rule_set == COLOURS:
            return None
        return (
            "Standard rules keep each top card secret, which one screen cannot do in real time. "
            "Two people can play Colours, or Standard in Training"
        )

    def rated_wins(self, seats: int) -> int:
        return self.usual_wins

    def options_as_numbers(self, options: Data) -> tuple[int, int]:
        return self.is_practice(options), self.wins_to_take(options) - 1

    def options_from_numbers(self, numbers: Sequence[int]) -> Data:
        return {"training": bool(numbers[0]), "wins": numbers[1] + 1}

    def tell_totals(self, options: Data, held: Sequence[Charm]) -> list[str]:
        return totals(held)

    def second_phase_begins(self, boss: Pronouns) -> str:
        return f"once {boss.they} have lost a round"

    def tell_options(self, options: Data) -> list[str]:
        told = []
        if options.get("needs_a_winner"):
            told.append("A match is never drawn: a deciding round settles it.")
        if size := options.get("freeze_lock"):
            told.append(
                "The Freeze lock stops you from freezing until your opponent's deck is down to "
                f"{size} cards, or fewer if a charm says so. The table counts the cards to go, and "
                "a card played from their discards is not one of them. Your first "
                f"{FREE_DISCARDS} discards are free. Each further card in your pile adds one to "
                f"the lock, but it always opens when their deck is down to {FREEZES} cards."
            )
        return told

    def start(self, setup: Setup, chance: Chance, events: EventLog = None) -> State:
        return rules.begin(_read_rules(setup), chance, events)

    def moves(self, state: State, seat: Seat) -> list[Move]:
        return rules.legal_moves(state, seat)

    def apply(
        self, state: State, seat: Seat, move: Move, chance: Chance, events: EventLog = None
    ) -> None:
        if move == DEAL:
            rules.deal(state, chance, events)
        else:
            rules.act(state, seat, move, events)

    def view(self, state: State, seat: Seat) -> View:
        return view_of(state, seat)

    def conceal(self, view: View) -> View:
        discards = view.discards if view.rules.colours else ((), ())
        return replace(view, top=None, next_card=None, discards=discards)

    def guess(self, view: View, rng: Random) -> State:
        return guess_from(view, rng)

    def outcome(self, state: State) -> Outcome | None:
        return match_outcome(state.rules, state.results) if state.round_over else None

    def between_rounds(self, view: View) -> bool:
        return view.round_over

    def wins_needed(self, view: View) -> tuple[int, ...]:
        return tuple(view.rules.wins - won for won in view.score)

    def notate(self, state: State, move: Move) -> str:
        if move in _UNTARGETED:
            return move.verb
        target = str(move.target)
        if move.verb == BASE:
            target = ENDS[move.target] if state.rules.colours else str(move.target + 1)
        place = " far" * move.far + " base" * move.on_base
        return f"{'pile ' * move.from_pile}{move.verb} {target}{place}"

    def parse(self, state: State, text: str) -> Move:
        if Move(text) in _UNTARGETED:
            return Move(text)
        if found := _PLAY.fullmatch(text):
            pile, verb, target, place = found.groups()
            move = Move(verb, NOWHERE, place == " far", bool(pile), place == " base")
            at_an_end = verb == BASE and state.rules.colours
            if at_an_end != target.isdigit() and (verb == PRESS or not move.on_base):
                if at_an_end:
                    return move._replace(target=LEFT if target == ENDS[LEFT] else RIGHT)
                return move._replace(target=int(target) - (verb == BASE))
        raise MalformedMoveError(f"'{shorten(text)}' is not a move of Brawl")

    def refusal(self, state: State, seat: Seat, move: Move) -> str:
        if state.round_over:
            return "The round is over."
        if move == DEAL:
            return "The round is not over."
        if rules.out_of_cards(state, seat):
            return "You are out of cards."
        if state.turn not in (None, seat):
            return "It is not your turn."
        if move == STOP:
            return "Your offer to stop stands."
        return rules.play_obstacle(state, seat, move) or "That is not a move of this game."

    def describe(self, view: View, move: Move) -> str:
        card = view.card(move.from_pile)
        if move == STOP and view.offers[1 - view.seat]:
            return "Agree to stop"
        if move in _UNTARGETED or card is None:
            return f"Discard {card.name}" if card and move == DISCARD else _UNTARGETED[move]
        name = f"the discarded {card.name}" if move.from_pile else card.name
        if move.verb == BASE:
            lane = landing_lane(view.rules, view.bases, move)
            return f"Lay {name} {new_base_place(view.rules, move, lane)}"
        base = next(base for base in view.bases if base.id == move.target)
        place = target_name(view.rules, card, base, move, view.seat)
        if card.effect in (FREEZE, CLEAR) and not move.from_pile:
            return f"{card.effect.title()} {place}"
        return f"Play {name} on {'the Base in ' * move.on_base}{place}"

    def progress(self, view: View) -> str:
        rule_set = (COLOURS if view.rules.colours else STANDARD).title()
        stage = " training, rd" if view.rules.training else ", round"
        score = f"{view.score[view.seat]}-{view.score[1 - view.seat]}"
        return shorten(f"{rule_set}{stage} {view.round}, {score}", 28)


def _card_data(card: Card, count: int) -> Data:
    """Return the entry that a deck file would have for `count` copies of the card."""
    effect = card.effect if card.effect != card.type else ""
    optional = {"colour": card.colour, "effect": effect, "amount": card.amount}
    given = {key: value for key, value in optional.items() if value}
    return {"type": card.type, "name": card.name, "count": count, **given}


def _read_rules(setup: Setup) -> MatchRules:
    """Return the match's rules from its setup. Raise `SetupError` if options or decks conflict."""
    characters = tuple(read_deck(data, seat) for seat, data in enumerate(setup.decks))
    try:
        keys: tuple[str, ...] = ("rules", "training", "wins", "charms", "staging", "rules_version")
        keys += ("needs_a_winner", "freeze_lock")
        options = Fields(setup.options, keys, "the table's options")
        rule_set = options.choice("rules", Brawl.rule_sets, default=characters[0].rules)
        training, needs_a_winner = options.flag("training"), options.flag("needs_a_winner")
        freeze_lock = options.number("freeze_lock", 0, MAX_CARDS, default=0)
    except DeckError as error:
        raise SetupError(str(error)) from None
    for character in characters:
        if character.rules != rule_set:
            name = shorten(character.name)
            raise SetupError(f"'{name}' is a deck for {character.rules}, not {rule_set}")
    colours = rule_set == COLOURS
    # Under Standard rules there is a lane for every Base in the two decks (ruling B7).
    lanes = RIGHT + 1 if colours else sum(character.mix[BASE] for character in characters)
    wins = GAME.wins_to_take(setup.options)
    charms = read_charms(VOCABULARY, setup.options, len(characters))
    if any(charms) and (training or not colours):
        raise SetupError("Brawl's charms need Colours rules, played in real time")
    return MatchRules(
        characters, colours, training, wins, lanes, setup.human, needs_a_winner, freeze_lock, charms
    )


GAME = Brawl()
