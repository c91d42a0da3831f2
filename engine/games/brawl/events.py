"""Builds Brawl's events: the lines of the game log, and which seats may see them."""

from engine.events import Event
from engine.games.brawl.cards import BLOCK, CLEAR, FREEZE, Card
from engine.games.brawl.places import lane_name, new_base_place, target_name
from engine.games.brawl.placing import LEFT, aims_at_base, base_after
from engine.games.brawl.scoring import leader, score_text
from engine.games.brawl.state import Base, Move, State
from engine.setup import Data, Seat

MOVE_KINDS = ("play", "discard", "stop")
"""The kinds of event that tell of a seat's move."""


def dealt(state: State) -> Event:
    """Return the event for the start of a round."""
    words: tuple[str | Seat, ...] = (f"Round {state.round} began.",)
    if state.turn is not None:
        words += (" ", state.turn, " had the first turn.")
    return Event("deal", words, {"round": state.round})


def laid(state: State, card: Card, move: Move, shifted: bool) -> Event:
    """Return the log event for a new Base card that has just been put on the table.

    `shifted` says whether the row of Bases moved along to make room.
    """
    base = next(base for base in state.bases if base.id == state.laid)
    deed = f" laid a Base {new_base_place(state.rules, move, base.lane)}"
    if shifted:
        deed += f", pushing the row {'right' if move.target == LEFT else 'left'}"
    return Event("play", (card.owner, f"{deed}."), _play_facts(card, base, move))


def played(state: State, card: Card, base: Base, move: Move) -> Event:
    """Return the event for a card played on `base`, which is the Base as it was beforehand."""
    if card.effect == CLEAR:
        deed, result = " cleared ", "."
    elif card.effect == FREEZE:
        nobody = "a tie" if base.modifiers.worth else "which counts for nobody"
        verdict = {None: nobody, card.owner: "winning it", 1 - card.owner: "losing it"}
        winner = leader(state.rules, base_after(card, base, card.owner))
        deed, result = " froze ", f", {verdict[winner]}."
    elif move.on_base:
        deed, result = f" played {card.name} on the Base in ", ", cancelling its modifiers."
    else:
        cancels = card.effect == BLOCK and base.sides[card.owner ^ move.far].closed
        deed, result = f" played {card.name} on ", f"{', cancelling the Block' * cancels}."
    rules, reader = state.rules, state.rules.player
    words: tuple[str | Seat, ...]
    if reader is None and not aims_at_base(card, move):  # Nobody is "you", so the side is named.
        words = deed, card.owner ^ move.far, f"'s side of {lane_name(rules, base.lane)}{result}"
    else:
        words = (f"{deed}{target_name(rules, card, base, move, reader or 0)}{result}",)
    return Event("play", (card.owner, *words), _play_facts(card, base, move))


def discarded(state: State, card: Card) -> Event:
    """Return the event for a discard. Under Standard rules, the opponent is not told the card."""
    seat = card.owner
    words, facts = (seat, f" discarded {card.name}."), {"seat": seat, "card": card.name}
    if state.rules.colours:  # Discards lie face up (ruling C7).
        return Event("discard", words, facts)
    masked = Event("discard", (seat, " discarded a card."), {"seat": seat})
    return Event("discard", words, facts, seat, masked)


def offered(seat: Seat, agreed: bool) -> Event:
    """Return the event for an offer to stop the round, or for agreeing to the opponent's offer."""
    verb = " agreed to stop." if agreed else " offered to stop."
    return Event("stop", (seat, verb), {"seat": seat})


def round_ended(state: State) -> Event:
    result = state.results[-1]
    facts = {"round": state.round, "winner": result.winner}
    if result.winner is None:
        return Event("round", (f"Round {state.round} was drawn, {score_text(result)}.",), facts)
    return Event(
        "round", (result.winner, f" won round {state.round}, {score_text(result)}."), facts
    )


def _play_facts(card: Card, base: Base, move: Move) -> Data:
    """Return the data that the event for a play carries: who played what, and where."""
    sided = move.verb != base.card.type and not aims_at_base(card, move)
    return {
        "seat": card.owner,
        "card": card.name,
        "effect": card.effect,
        "base": base.id,
        "lane": base.lane,
        "side": card.owner ^ move.far if sided else None,
        "from_pile": move.from_pile,
    }
