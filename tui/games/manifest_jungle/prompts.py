"""The two lines under the table: what has just happened, and what the player can do."""

from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import NAMES, NOWHERE, Space
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.notation import describe
from engine.games.manifest_jungle.odds import portal_bonus, portal_chance
from engine.games.manifest_jungle.state import View
from engine.games.manifest_jungle.units import tokens_left, unit_name, would_advance
from engine.text import count, shorten
from tui.games.manifest_jungle.combat_prompt import reaction_prompt
from tui.games.manifest_jungle.input.cursor import GO_HOME, MARCH, NEXT_PHASE, abilities
from tui.games.manifest_jungle.input.foresight import is_exposed, prospects
from tui.games.manifest_jungle.input.marching import next_step, route
from tui.games.manifest_jungle.input.model import TableModel
from tui.games.manifest_jungle.input.stops import can_only_watch, has_nothing_left
from tui.games.manifest_jungle.seat_view import SeatView, recent_events

_NAME_WIDTH = 22


def prompt_for(model: TableModel) -> str:
    seat_view, view = model.seat_view, model.seat_view.view
    if not seat_view.moves:
        waiting = "may answer" if view.pending_roll or view.offer_open else "to move"
        return f"{_news(seat_view)}{seat_view.name(1 - seat_view.seat)} {waiting}…"
    if view.offer_open:
        return "Your opponent offers a tie. Press y to accept it, or Enter to play on."
    if view.pending_roll:
        return reaction_prompt(model, view.pending_roll)
    return _news(seat_view) + _instruction(model)


def _news(seat_view: SeatView) -> str:
    """The opponent's recent moves that leave no mark on the map, which a short log soon loses."""
    recent, other = recent_events(seat_view), 1 - seat_view.seat
    theirs = [event for event in recent if event.facts.get("seat") == other]
    lost = sum(event.kind == "discard" and event.facts["seat"] != other for event in recent)
    news = f"You lost {count(lost, 'unit')}. " if lost else ""
    if played := [event for event in theirs if event.kind in ("play", "use")]:
        card = seat_view.view.cards[played[-1].facts["card"]]
        if played[-1].kind == "play":
            news += f"They played {shorten(card.name, _NAME_WIDTH)}. "
        elif card.token:
            news += f"They summoned one {shorten(card.token, _NAME_WIDTH)}. "
        else:
            news += f"They used {shorten(card.name, _NAME_WIDTH)}. "
    if struck := [event for event in recent if event.kind == "strike-back"]:
        news += f"{shorten(struck[-1].tell(()), 60)} "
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
    if can_only_watch(seat_view):
        plight = "You have nobody left." if has_nothing_left(view) else "All your units are held."
        offer = "t to offer a tie, " * (moves.OFFER in seat_view.moves)
        return f"{plight} Press {offer}r to resign, or Enter to watch."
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
        return f"{shorten(describe(view, intent.move), 80)}?{_note(view, intent.move)}{other}"
    if draft.verb == moves.ATTACK:
        return "Point at a marked enemy to see the odds. Space ends the turn."
    name = shorten(view.cards[draft.card].name, _NAME_WIDTH)
    if draft.target == NOWHERE:
        return f"Aim {name} at a marked space. Tab goes from one to the next."
    return f"{name}: choose where the unit on {NAMES[draft.target]} goes."


def _note(view: View, move: Move) -> str:
    """What would follow from the move that the map does not show."""
    if move.verb == moves.ATTACK:
        unit = view.units[view.seat][move.unit]
        advances = would_advance(view, unit, move.unit, move.target)
        return f" A win takes it to {NAMES[move.target]}." * advances
    if token := view.cards[move.card].token:
        left = len(tokens_left(view, view.seat, token))
        return f" You have {shorten(token, _NAME_WIDTH)} ×{left} set aside."
    return ""


def _prospects(view: View, start: Space, to: Space) -> str:
    """Of several enemies it gives only the spaces, so that four fit."""
    odds = sorted(prospects(view, start, to).items(), key=lambda each: -each[1])
    chances = ", ".join(f"{chance:.0%} at {NAMES[target]}" for target, chance in odds)
    if len(odds) == 1:
        foe = shorten(unit_name(view, view.units[1 - view.seat][odds[0][0]]), _NAME_WIDTH)
        chances = f"{odds[0][1]:.0%} against {foe}"
    danger = " An enemy can strike there." * (len(odds) < 3 and is_exposed(view, start, to))
    return (chances and f" An attack from there wins {chances}.") + danger


def _movement(model: TableModel, draft: Move) -> str:
    seat_view, view = model.seat_view, model.seat_view.view
    unit = view.units[view.seat][draft.unit]
    name, intent = shorten(unit_name(view, unit), _NAME_WIDTH), model.intent
    assert intent is not None
    if intent.move == moves.ROLL:
        chance = portal_chance(portal_bonus(view, unit))
        return f"{name} is on your portal. Enter rolls for home, with a {chance:.0%} chance."
    uses = (view.cards[use.card] for use in abilities(seat_view, draft.unit))
    if intent.label in (GO_HOME, NEXT_PHASE) and (card := next((c for c in uses if c.token), None)):
        onward = "goes on" if model.orders.get(unit.id, NOWHERE) == NOWHERE else "marches on"
        enter = "marches it home" if intent.label == GO_HOME else onward
        return f"{name}: press a to summon one {shorten(card.token, _NAME_WIDTH)}. Enter {enter}."
    if model.enemy_pointed_at is not None:
        return "Next turn, cards aside, this enemy can move to ◦ and strike at ✶."
    if intent.label == GO_HOME:
        return f"{name} awaits orders: Enter marches it home, x keeps it here, arrows pick a space."
    if intent.label == MARCH:
        steps = len(route(view, model.orders, draft.unit, intent.move.to))
        turns = count(-(-steps // unit.traits.steps), "turn")
        return f"March {name} to {NAMES[intent.move.to]}, {turns} away? It keeps the destination."
    if intent.move in seat_view.moves and intent.move != moves.NEXT:
        warning = " They never part again." if intent.label == "merge" else ""
        odds = _prospects(view, draft.unit, intent.move.to)
        return f"{shorten(describe(view, intent.move), 100)}?{warning}{odds}"
    if unit.id in model.orders and next_step(view, model.orders):
        return "Press Space to march for this turn, or f to march until there is a decision."
    return f"Move {name}: point at a marked space, or at a far one to march to."
