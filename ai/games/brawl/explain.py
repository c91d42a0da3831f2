"""For the coach: what a move achieves, in a sentence."""

from engine.games.brawl.cards import BASE, CLEAR, FREEZE, FREEZES, HOLD, MODIFIERS, Card
from engine.games.brawl.places import THEIR_SIDE, YOUR_SIDE
from engine.games.brawl.placing import base_after, with_modifier
from engine.games.brawl.rules import agrees_to_stop, plays
from engine.games.brawl.scoring import leader, result_so_far, score_text
from engine.games.brawl.state import DEAL, DISCARD, STOP, Base, Move, State, View
from engine.text import count


def explain(view: View, state: State, move: Move) -> str:
    """`state` is any guess from the view: nothing hidden is read."""
    card = view.card(move.from_pile)
    if move == DEAL:
        return "Both decks are shuffled for a fresh table."
    if move == STOP or card is None:
        if agrees_to_stop(state, 1 - view.seat):
            return f"The round ends at once, and {_verdict(view, list(view.bases))}."
        return f"If your opponent agrees, {_verdict(view, list(view.bases))}."
    if move == DISCARD:
        return _discarding(view, state, card)
    if card.type == BASE:
        return _laying(view, state)
    base = next(base for base in view.bases if base.id == move.target)
    if card.type in (FREEZE, CLEAR):
        return _settling(view, card, base)
    if card.type in MODIFIERS or move.on_base:
        return _modifying(view, card, base)
    return _changing(view, base, base_after(card, base, view.seat ^ move.far))


def _discarding(view: View, state: State, card: Card) -> str:
    if card.type == BASE and not view.rules.colours:
        return f"It keeps the fight to the {count(len(view.bases), 'Base')} on the table."
    usable = bool(plays(state, view.seat, from_pile=False))
    if not view.rules.colours:
        return "The card is gone for good, though it had a play." if usable else "It has no play."
    start = "It" if usable else "It has no play now, but"
    if plays(state, view.seat, from_pile=True):
        return f"{start} stays playable as your top discard, burying one that you could play."
    if view.deck_sizes[view.seat] == 1:
        return f"{start} becomes your top discard, and leaves your deck empty."
    return f"{start} stays playable as your top discard, and your next card turns over."


def _laying(view: View, state: State) -> str:
    if view.rules.colours:
        return "A tied Base goes to its owner, so it is yours until your opponent leads it."
    hits, cards = sum(card.hits for card in state.decks[view.seat]), view.deck_sizes[1 - view.seat]
    rival = count(max(0, cards - FREEZES), "card")
    return f"It opens a new fight: you have {count(hits, 'Hit')} to come, against their {rival}."


def _settling(view: View, card: Card, base: Base) -> str:
    rest = [other for other in view.bases if other is not base]
    if all(other.freeze for other in rest):
        scored = rest if card.type == CLEAR else list(view.bases)
        return f"It ends the round, and {_verdict(view, scored)}."
    verb = "wipes out" if card.type == CLEAR else "locks"
    return f"It {verb} {_a_base(view, base)}, at {_hits(view, base)}{_why(view, base)}."


def _modifying(view: View, card: Card, old: Base) -> str:
    new = with_modifier(old, card)
    if card.type == HOLD:
        return f"It keeps Clears off {_a_base(view, new)}, until a modifier or a Press covers it."
    before, after = _counts(view, old), _counts(view, new)
    if before != after:
        return f"That Base, at {_hits(view, new)}, then counts {after} instead of {before}."
    if old.modifiers.held:
        return f"It undoes the Hold on {_a_base(view, new)}."
    return f"That Base, at {_hits(view, new)}, still counts {after}."


def _changing(view: View, old: Base, new: Base) -> str:
    score, own, far = _hits(view, new), view.seat, 1 - view.seat
    if not new.modifiers.worth:
        return "It gains you nothing while a Null makes that Base count for nobody."
    sides = {own: YOUR_SIDE, far: THEIR_SIDE}
    if score == _hits(view, old):
        for seat in (far, own):
            if new.sides[seat].closed != old.sides[seat].closed:
                verb = "closes" if new.sides[seat].closed else "reopens"
                return f"It {verb} {sides[seat]} of a Base that stands at {score}{_why(view, new)}."
    helps = own ^ new.modifiers.reversed  # C12
    if (colour := new.sides[1 - helps].colour) != old.sides[1 - helps].colour:
        return f"It helps your opponent by a Hit, but {sides[1 - helps]} then takes only {colour}."
    if leader(view.rules, new) != leader(view.rules, old):
        news = _by_leader(view, new, "puts you ahead", "draws level", "puts your opponent ahead")
    elif _lead(view, new) > _lead(view, old):
        news = _by_leader(view, new, "adds to your lead", "", "closes the gap")
    else:
        news = "gains you nothing"
    only = f", and fixes {sides[helps]} as {new.sides[helps].colour}"
    fixed = new.sides[helps].colour != old.sides[helps].colour
    return f"It {news} on that Base, at {score}{_why(view, new)}{only if fixed else ''}."


def _a_base(view: View, base: Base) -> str:
    if not base.modifiers.worth:
        return "a Base that counts for nobody"
    whose = _by_leader(view, base, "that you lead", "that is tied", "that your opponent leads")
    return f"a {'doubled ' * (base.modifiers.worth == 2)}Base {whose}"


def _counts(view: View, base: Base) -> str:
    """What it adds to the round's score as it stands: `2 for you`."""
    worth = base.modifiers.worth
    return _by_leader(view, base, f"{worth} for you", "for nobody", f"{worth} for your opponent")


def _why(view: View, base: Base) -> str:
    """Where the Hits alone would suggest another leader."""
    if not (view.rules.colours and base.modifiers.worth):
        return ""
    if not _lead(view, base):
        return " (a tie goes to its owner)"
    return " (fewer Hits win)" if base.modifiers.reversed else ""


def _by_leader(view: View, base: Base, own: str, tied: str, far: str) -> str:
    ahead = leader(view.rules, base)
    return tied if ahead is None else own if ahead == view.seat else far


def _lead(view: View, base: Base) -> int:
    side = view.seat ^ base.modifiers.reversed
    return base.sides[side].hits - base.sides[1 - side].hits


def _hits(view: View, base: Base) -> str:
    return f"{base.sides[view.seat].hits}-{base.sides[1 - view.seat].hits}"


def _verdict(view: View, bases: list[Base]) -> str:
    result = result_so_far(view.rules, bases)
    verb = "draw" if result.winner is None else "win" if result.winner == view.seat else "lose"
    return f"you {verb} {score_text(result)}"
