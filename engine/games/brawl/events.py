"""Brawl's events: what the log says, and who may hear it."""

from engine.events import Event
from engine.games.brawl.cards import BLOCK, CLEAR, FREEZE, Card
from engine.games.brawl.placing import WHOLE_BASE
from engine.games.brawl.scoring import leader, score_text
from engine.games.brawl.state import Base, Move, State
from engine.setup import Data, Seat


def dealt(state: State) -> Event:
    words: tuple[str | Seat, ...] = (f"Round {state.round} began.",)
    if state.turn is not None:
        words += (" ", state.turn, " had the first turn.")
    return Event("deal", words, {"round": state.round})


def laid(state: State, card: Card, move: Move) -> Event:
    base = next(base for base in state.bases if base.id == state.laid)
    return Event("play", (card.owner, f" laid Base {base.id}."), _facts(card, base, move))


def played(state: State, card: Card, base: Base, move: Move) -> Event:
    """`base` is the Base as it was."""
    if card.effect == CLEAR:
        deed = f" cleared Base {base.id}."
    elif card.effect == FREEZE:
        verdict = {None: "a tie", card.owner: "winning it", 1 - card.owner: "losing it"}
        deed = f" froze Base {base.id}, {verdict[leader(state.rules, base)]}."
    elif card.effect in WHOLE_BASE:
        deed = f" played {card.name} on Base {base.id}."
    else:
        cancels = card.effect == BLOCK and base.sides[card.owner ^ move.far].closed
        place = f"Base {base.id}, {'far' if move.far else 'own'} side"
        deed = f" played {card.name} on {place}{', cancelling the Block' * cancels}."
    return Event("play", (card.owner, deed), _facts(card, base, move))


def discarded(state: State, card: Card) -> Event:
    seat = card.owner
    words, facts = (seat, f" discarded {card.name}."), {"seat": seat, "card": card.name}
    if state.rules.colours:  # C7
        return Event("discard", words, facts)
    masked = Event("discard", (seat, " discarded a card."), {"seat": seat})
    return Event("discard", words, facts, seat, masked)


def offered(seat: Seat, agreed: bool) -> Event:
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


def _facts(card: Card, base: Base, move: Move) -> Data:
    sided = move.verb != base.card.type and card.effect not in WHOLE_BASE
    return {
        "seat": card.owner,
        "card": card.name,
        "effect": card.effect,
        "base": base.id,
        "lane": base.lane,
        "side": card.owner ^ move.far if sided else None,
        "from_pile": move.from_pile,
    }
