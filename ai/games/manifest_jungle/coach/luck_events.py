"""Describes a draw, a fight or a portal roll as good or bad luck, with its odds."""

from collections.abc import Sequence
from itertools import chain

from ai.commentator import LuckEvent
from ai.games.manifest_jungle.coach.turn_facts import name_of
from engine.events import ROLL, Event
from engine.games.manifest_jungle.cards import ACTION
from engine.games.manifest_jungle.odds import die_modifiers, odds_at, portal_bonus, portal_chance
from engine.games.manifest_jungle.state import View
from engine.text import listed, shorten

EventsByMove = Sequence[Sequence[Event]]
"""The events of several moves in a row, with one sequence for each move."""


def luck_event_in(view: View, names: Sequence[str], following: EventsByMove) -> LuckEvent | None:
    """Return the good or bad luck of the draw or the roll in the next move after `view`, or None if
    that move has neither.

    `following` holds the events of that move and the few after it. A roll includes the cards and
    rerolls that follow it, up to its result.
    """
    kinds = [event.kind for event in following[0]]
    if "draw" in kinds and view.active == view.seat:
        card = view.cards[following[0][0].facts["card"]]
        return LuckEvent(f"You drew {shorten(card.name, 20)}.", card.type != ACTION)
    if ROLL not in kinds or not view.turn or (view.pending_roll and view.pending_roll.dice):
        return None
    for made, events in enumerate(following, 1):
        for event in events:
            if event.kind == "portal-roll":
                return _portal_roll(view, names, event)._replace(moves=made)
            if event.kind == "combat":
                return _fight(view, event, following[:made])._replace(moves=made)
    return None


def _portal_roll(view: View, names: Sequence[str], event: Event) -> LuckEvent:
    """Describe a unit's roll on the portal to win the game as good or bad luck for the player."""
    seat, home = event.facts["seat"], event.facts["home"]
    odds = portal_chance(portal_bonus(view, view.units[seat][view.portals[seat]]))
    who, verb = "You" if seat == view.seat else names[seat], "made" if home else "missed"
    return LuckEvent(f"{who} {verb} a portal roll at {odds:.0%}.", home == (seat == view.seat))


def _fight(view: View, combat: Event, seen: EventsByMove) -> LuckEvent:
    """Return a finished fight as good or bad luck for the player. `combat` is the event that gives
    its result, and `seen` has the events from its roll onwards."""
    facts = combat.facts
    side, spaces = int(facts["seat"] != view.seat), (facts["from"], facts["target"])
    mine_fell, theirs_fell = (spaces[s] in facts["discarded"] for s in (side, 1 - side))
    unit, enemy = view.units[view.seat][spaces[side]], view.units[1 - view.seat][spaces[1 - side]]
    own, foe = name_of(view, unit), name_of(view, enemy)
    lead = _lead_before_the_dice(view, seen[0][0])
    win, tie, lose = (ways / 36 for ways in odds_at(-lead if side else lead))
    if not (mine_fell or theirs_fell):
        shooter, target, hits = (foe, own, lose + tie) if side else (own, foe, win + tie)
        return LuckEvent(f"{shooter} missed a {hits:.0%} shot at {target}.", bool(side))
    if view.factions[view.seat].general in unit.cards:
        own = f"your general, {own},"
    late = [view.cards[e.facts["card"]].name for e in chain(*seen[1:]) if e.kind == "play"]
    after = f", after {listed(shorten(name, 16) for name in late)}" if late else ""
    if mine_fell and theirs_fell:
        return LuckEvent(f"A tie, at {tie:.0%}: {own} fell with {foe}{after}.", win < lose)
    if theirs_fell:
        return LuckEvent(f"You won a fight at {win:.0%}: {own} beat {foe}{after}.", True)
    return LuckEvent(
        f"You lost a fight that you win {win:.0%} of the time: {own} fell to {foe}{after}.", False
    )


def _lead_before_the_dice(view: View, first: Event) -> int:
    """Return the attacker's lead in strength just before the dice were rolled, given the first
    event of the move that rolled them."""
    attacker, defender = (
        die_modifiers(view, view.pending_roll) if view.pending_roll else first.facts["added"]
    )
    lead: int = attacker - defender
    if first.kind == "play":
        amount = view.cards[first.facts["card"]].amount
        lead += amount if first.facts["seat"] == view.active else -amount
    return lead
