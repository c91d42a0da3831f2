"""The two lines under the table: what has just happened, and what the player can do."""

from engine.games.manifest_jungle import cards, moves
from engine.games.manifest_jungle.board import NAMES, NOWHERE
from engine.games.manifest_jungle.cards import Card
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.notation import describe
from engine.games.manifest_jungle.odds import odds_at, portal_bonus, portal_chance
from engine.games.manifest_jungle.state import Clash, View
from engine.games.manifest_jungle.units import unit_name
from engine.text import count, shorten
from tui.games.manifest_jungle.input.cursor import GO_HOME, MARCH
from tui.games.manifest_jungle.input.marching import next_step, route
from tui.games.manifest_jungle.input.model import TableModel
from tui.games.manifest_jungle.seat_view import SeatView, hand_of, recent_events
from tui.games.manifest_jungle.zones.combat import viewer_lead

_NAME_WIDTH = 22


def prompt_for(model: TableModel) -> str:
    seat_view, view = model.seat_view, model.seat_view.view
    if not seat_view.moves:
        waiting = "may answer" if view.clash or view.offer_open else "to move"
        return f"{_news(seat_view)}{seat_view.name(1 - seat_view.seat)} {waiting}…"
    if view.offer_open:
        return "Your opponent offers a tie. Press y to accept it, or Enter to play on."
    if view.clash:
        return _reaction(model, view.clash)
    return _news(seat_view) + _instruction(model)


def _news(seat_view: SeatView) -> str:
    """The opponent's recent moves that leave no mark on the map, which a short log soon loses."""
    recent, other = recent_events(seat_view), 1 - seat_view.seat
    theirs = [event for event in recent if event.facts.get("seat") == other]
    lost = sum(event.kind == "discard" and event.facts["seat"] != other for event in recent)
    news = f"You lost {count(lost, 'unit')}. " if lost else ""
    if played := [event for event in theirs if event.kind in ("play", "use")]:
        name = shorten(seat_view.view.cards[played[-1].facts["card"]].name, _NAME_WIDTH)
        news += f"They {'played' if played[-1].kind == 'play' else 'used'} {name}. "
    return news + "They declined the tie. " * any(event.kind == "decline" for event in theirs)


def _instruction(model: TableModel) -> str:
    seat_view, selection, view = model.seat_view, model.selection, model.seat_view.view
    draft = selection.draft
    if view.phase == moves.PORTALS:
        return (
            "Place their portal (X) on your half. They win by reaching it, so keep it far from "
            "them. Arrows choose a space; Enter takes it."
        )
    if view.phase == moves.DRAWING:
        return f"Draw a card? Your reserve holds {view.reserve_sizes[view.seat]}."
    if draft is None:
        if view.phase == moves.ACTIONS and any(m.verb == moves.PLAY for m in seat_view.moves):
            return "Choose an action card by its number, or press Enter to go on."
        return "Press Enter to go on."
    if draft.verb == moves.MOVE:
        return _movement(model, draft)
    intent = model.intent
    if draft.verb == moves.PLACE:
        name = shorten(view.cards[draft.card].name, _NAME_WIDTH)
        if view.phase == moves.GENERALS:
            return f"Place your general, {name}, on a marked space. Your way home is (H)."
        if intent and intent.label == "merge":
            other = shorten(unit_name(view, view.units[view.seat][selection.cursor]), _NAME_WIDTH)
            return f"Merge {name} with {other} for good, or place it on another marked space."
        return f"Place {name} on a marked space, or press n to keep it in hand."
    if intent and intent.move in seat_view.moves and intent.move != moves.NEXT:
        attacks = sum(move.verb == moves.ATTACK for move in seat_view.moves)
        other = " Tab shows another attack." * (attacks > 1) + " Space ends the turn." * (
            attacks > 0
        )
        return f"{shorten(describe(view, intent.move), 80)}?{other}"
    if draft.verb == moves.ATTACK:
        return "Point at a marked enemy to see the odds. Space ends the turn."
    name = shorten(view.cards[draft.card].name, _NAME_WIDTH)
    if draft.target == NOWHERE:
        return f"Aim {name} at a marked space. Tab goes from one to the next."
    return f"{name}: choose where the unit on {NAMES[draft.target]} goes."


def _movement(model: TableModel, draft: Move) -> str:
    seat_view, view = model.seat_view, model.seat_view.view
    unit = view.units[view.seat][draft.unit]
    name, intent = shorten(unit_name(view, unit), _NAME_WIDTH), model.intent
    assert intent is not None
    if intent.move == moves.ROLL:
        chance = portal_chance(portal_bonus(view, unit))
        return f"{name} is on your portal. Enter rolls for home, with a {chance:.0%} chance."
    if intent.label == GO_HOME:
        return f"{name} awaits orders: Enter marches it home, x keeps it here, arrows pick a space."
    if intent.label == MARCH:
        steps = len(route(view, model.orders, draft.unit, intent.move.to))
        turns = count(-(-steps // unit.traits.steps), "turn")
        return f"March {name} to {NAMES[intent.move.to]}, {turns} away? It keeps the destination."
    if intent.move in seat_view.moves and intent.move != moves.NEXT:
        warning = " They never part again." if intent.label == "merge" else ""
        return f"{shorten(describe(view, intent.move), 80)}?{warning}"
    if unit.id in model.orders and next_step(view, model.orders):
        return "Space marches on and ends the turn; f marches until there is something to decide."
    return f"Move {name}: point at a marked space, or at a far one to march to."


def _reaction(model: TableModel, clash: Clash) -> str:
    seat_view, view = model.seat_view, model.seat_view.view
    lead = viewer_lead(view, clash)
    if not clash.is_combat:
        situation = "Your roll falls short."
    elif clash.dice:
        situation = f"You are {'ahead' if lead > 0 else 'behind'} by {abs(lead)}."
        situation = situation if lead else "The dice stand level."
    else:
        situation = "You attack." if view.active == view.seat else "You are attacked!"
    if draft := model.selection.draft:
        card = view.cards[draft.card]
        name = shorten(card.name, _NAME_WIDTH)
        return f"{situation} Play {name}{_effect_of_playing(view, clash, card)}?"
    offers = [
        f"{number % 10} for {shorten(view.cards[kind].name, _NAME_WIDTH)}"
        for number, kind in enumerate(hand_of(view), 1)
        if Move(moves.PLAY, kind) in seat_view.moves
    ]
    return f"{situation} Press {', '.join(offers)}, or Enter to pass." if offers else situation


def _effect_of_playing(view: View, clash: Clash, card: Card) -> str:
    if card.effect in (cards.STRIKE, cards.PARRY):
        lead = viewer_lead(view, clash)
        before, after = (odds_at(lead + extra).win / 36 for extra in (0, card.amount))
        return f", to win {after:.0%} of the time and not {before:.0%}"
    if card.effect == cards.ADD:
        return f", to add {card.amount}"
    return ", to roll again" if card.effect == cards.REROLL else ", to call the attack off"
