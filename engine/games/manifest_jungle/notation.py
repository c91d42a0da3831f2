"""Converts moves to and from the notation that saves hold, and describes them for a player."""

import re

from engine.errors import MalformedMoveError
from engine.games.manifest_jungle import cards, moves
from engine.games.manifest_jungle.board import NAMES, NOWHERE
from engine.games.manifest_jungle.events import ability_phrase, space_label, target_phrase
from engine.games.manifest_jungle.moves import NO_CARD, Move
from engine.games.manifest_jungle.state import State, View, asked
from engine.text import fold, shorten

_SIMPLE_MOVES = {
    moves.DRAW: "Draw a reserve card",
    moves.ROLL: "Roll for the portal",
    moves.NEXT: "Go on to the next phase",
    moves.END: "End the turn",
    moves.PASS: "Pass",
    moves.OFFER: "Offer a tie",
    moves.ACCEPT: "Accept the tie",
    moves.DECLINE: "Decline the tie",
}
"""The description of each move that names no card or space."""
_CARD = r" (?P<card>\S+)"
_UNIT, _TARGET, _TO = (
    f" {word}(?P<{field}>[a-n][1-7])"
    for word, field in (("", "unit"), ("at ", "target"), ("to ", "to"))
)
_FORMS = {
    **{move.verb: "" for move in _SIMPLE_MOVES},
    moves.PORTAL: _TO,
    moves.PLACE: _CARD + _TO,
    moves.MOVE: _UNIT + _TO,
    moves.USE: f"{_CARD}{_UNIT}{_TARGET}(?:{_TO})?",
    moves.PLAY: f"{_CARD}(?:{_TARGET}(?:{_TO})?)?",
    moves.ATTACK: _UNIT + _TARGET,
}
"""The regular expression for the rest of a written move, by its first word, such as `place`."""


def notate(state: State, move: Move) -> str:
    """Return the move in notation, such as `place scout to a3` or `play shove at h4 to h5`."""
    words = [move.verb]
    if move.card != NO_CARD:
        words.append(fold(state.cards[move.card].name))
    for word, space in (("", move.unit), ("at ", move.target), ("to ", move.to)):
        if space != NOWHERE:
            words.append(word + NAMES[space])
    return " ".join(words)


def parse(state: State, text: str) -> Move:
    verb = text.partition(" ")[0]
    found = re.fullmatch(verb + _FORMS[verb], text) if verb in _FORMS else None
    if found is None:
        raise MalformedMoveError(f"'{shorten(text)}' is not a move of Manifest Jungle")
    parts = {field: word for field, word in found.groupdict().items() if word}
    name = parts.pop("card", None)
    spaces = {field: NAMES.index(word) for field, word in parts.items()}
    return Move(verb, NO_CARD if name is None else _card_named(state, name), **spaces)


def _card_named(state: State, name: str) -> int:
    """Return the index of the card with this name, looking first in the deck of the seat to act."""
    for seat in (asked(state), 1 - asked(state)):
        faction = state.factions[seat]
        for kind in (faction.general, *faction.kinds, *faction.tokens):
            if fold(state.cards[kind].name) == name:
                return kind
    raise MalformedMoveError(f"neither deck has a card called '{shorten(name)}'")


def describe(view: View, move: Move) -> str:
    """Return the move as an instruction to the player, such as `Place Scout on a3`."""
    if move == moves.NEXT and view.phase == moves.OPENING:
        return "Finish placing"
    if move in _SIMPLE_MOVES:
        return _SIMPLE_MOVES[move]
    if move.verb == moves.PORTAL:
        return f"Put their portal on {NAMES[move.to]}"
    if move.verb == moves.ATTACK:
        return f"Attack {space_label(view, move.target)} with {space_label(view, move.unit)}"
    way = (
        "to join" if move.to in view.units[view.seat] else "to" if move.verb == moves.MOVE else "on"
    )
    if move.verb == moves.MOVE:
        return f"Move {space_label(view, move.unit)} {way} {space_label(view, move.to)}"
    card = view.cards[move.card]
    if move.verb == moves.PLACE:
        return f"Place {card.name} {way} {space_label(view, move.to)}"
    to = "" if move.to == NOWHERE else f" to {NAMES[move.to]}"
    if move.verb == moves.USE:
        return f"Have {card.name} {ability_phrase(view, card, move.target)}{to}"
    if card.effect == cards.SWAP:
        mine, theirs = space_label(view, move.to), space_label(view, move.target)
        return f"Play {card.name} to swap {mine} with {theirs}"
    if to:
        return f"Play {card.name} to move {space_label(view, move.target)}{to}"
    return f"Play {card.name}{target_phrase(view, move)}"
