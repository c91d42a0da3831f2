"""Works out what the cards in the player's hand could add to an attack."""

from typing import NamedTuple

from engine.games.manifest_jungle import cards, effects, moves
from engine.games.manifest_jungle.board import NOWHERE
from engine.games.manifest_jungle.cards import Card
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.odds import strengths
from engine.games.manifest_jungle.state import View, known_state


class CardHelp(NamedTuple):
    """A card in the player's hand, and how much it adds to their lead in one attack."""

    card: Card
    lead: int


def fight_cards(view: View) -> list[Card]:
    """Return the cards in hand that could help an attack once it has begun."""
    hand = () if cards.SILENCE in view.limits[view.seat] else view.hand
    helpful = (cards.STRIKE, cards.ADD, cards.REROLL)
    return [view.cards[kind] for kind in hand if view.cards[kind].effect in helpful]


def helps_for(view: View, attack: Move) -> list[CardHelp]:
    """Return the cards that could all be played to strengthen the attack, the strongest first."""
    helps = [CardHelp(card, card.amount) for card in fight_cards(view)]
    if view.phase == moves.ACTIONS and cards.SILENCE not in view.limits[view.seat]:
        helps += _helps_before(view, attack)
    return sorted((each for each in helps if each.lead > 0), key=lambda each: -each.lead)


def _helps_before(view: View, attack: Move) -> list[CardHelp]:
    """Return what each card for the action phase would add, if played without moving a unit."""
    state, helps = known_state(view), []
    aims = {(space, NOWHERE) for space in (attack.unit, attack.target, NOWHERE)}

    def lead() -> int:
        mine, theirs = strengths(state, attack.unit, attack.target)
        return mine - theirs

    # A space takes only one affixed card, so the strongest is tried first.
    for kind in sorted(view.hand, key=lambda kind: -view.cards[kind].amount):
        card = view.cards[kind]
        if card.when != cards.OWN_TURN:
            continue
        useless = {cards.COVER: attack.target, cards.HAZARD: attack.unit}.get(card.effect)
        for target, _ in aims.intersection(effects.legal_targets(state, view.seat, card)):
            if target != useless and card.effect != cards.SNARE:
                before = lead()
                effects.play(state, view.seat, Move(moves.PLAY, kind, target=target), None)
                helps.append(CardHelp(card, lead() - before))
    return helps
