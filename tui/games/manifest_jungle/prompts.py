"""Writes the prompt under the table: what has just happened, and what the player can do."""

from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import NAMES, NOWHERE, Space
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.notation import describe
from engine.games.manifest_jungle.odds import portal_bonus, portal_chance
from engine.games.manifest_jungle.state import View
from engine.games.manifest_jungle.units import tokens_left, unit_name, would_advance
from engine.text import count, shorten
from tui.games.manifest_jungle.combat_prompt import NAME_WIDTH, reaction_prompt
from tui.games.manifest_jungle.input.cursor import GO_HOME, MARCH, NEXT_PHASE, abilities
from tui.games.manifest_jungle.input.interruptions import can_only_watch, has_nothing_left
from tui.games.manifest_jungle.input.marching import next_step, route
from tui.games.manifest_jungle.input.model import TableModel
from tui.games.manifest_jungle.input.threats_and_odds import attack_odds_after, is_exposed
from tui.games.manifest_jungle.seat_view import SeatView, recent_events


def prompt_for(model: TableModel) -> str:
    """Return the text under the table: any recent news, and what the player can do now."""
    seat_view, view = model.seat_view, model.seat_view.view
    if not seat_view.moves:
        waiting = "may answer" if view.pending_roll or view.offer_open else "to move"
        return f"{_recent_news(seat_view)}{seat_view.name(1 - seat_view.seat)} {waiting}…"
    if view.offer_open:
        return "Your opponent offers a tie. Press y to accept it, or Enter to play on."
    if view.pending_roll:
        return reaction_prompt(model, view.pending_roll)
    return _recent_news(seat_view) + _instruction(model)


def _recent_news(seat_view: SeatView) -> str:
    """Return sentences on recent events that leave no mark on the map, such as a card played.

    The log on a small screen is too short to keep them in view.
    """
    recent, other = recent_events(seat_view), 1 - seat_view.seat
    theirs = [event for event in recent if event.facts.get("seat") == other]
    lost = sum(event.kind == "discard" and event.facts["seat"] != other for event in recent)
    news = f"You lost {count(lost, 'unit')}. " if lost else ""
    if played := [event for event in theirs if event.kind in ("play", "use")]:
        card = seat_view.view.cards[played[-1].facts["card"]]
        if played[-1].kind == "play":
            news += f"They played {shorten(card.name, NAME_WIDTH)}. "
        elif card.token:
            news += f"They summoned one {shorten(card.token, NAME_WIDTH)}. "
        else:
            news += f"They used {shorten(card.name, NAME_WIDTH)}. "
    if struck := [event for event in recent if event.kind == "strike-back"]:
        news += f"{shorten(struck[-1].tell(()), 60)} "
    return news + "They declined the tie. " * any(event.kind == "decline" for event in theirs)


def _instruction(model: TableModel) -> str:
    """Return the part of the prompt that tells the player what they can do now."""
    seat_view, selection, view = model.seat_view, model.selection, model.seat_view.view
    partial_move = selection.partial_move
    if view.phase == moves.PORTALS:
        return (
            "Place their portal (X) on your half. They win by reaching it, so keep it far from "
            "them. Arrows choose a space; Enter takes it."
        )
    if view.phase == moves.DRAWING:
        return f"Draw a card? Your reserve holds {view.reserve_sizes[view.seat]}."
    if can_only_watch(seat_view):
        reason = "You have nobody left." if has_nothing_left(view) else "All your units are held."
        offer = "t to offer a tie, " * (moves.OFFER in seat_view.moves)
        return f"{reason} Press {offer}r to resign, or Enter to watch."
    if partial_move is None:
        if view.phase == moves.ACTIONS and any(m.verb == moves.PLAY for m in seat_view.moves):
            return "Choose an action card by its number, or press Enter to go on."
        return "Press Enter to go on."
    if partial_move.verb == moves.MOVE:
        return _movement_instruction(model, partial_move)
    enter_action = model.enter_action
    if partial_move.verb == moves.PLACE:
        name = shorten(view.cards[partial_move.card].name, NAME_WIDTH)
        if view.phase == moves.GENERALS:
            return f"Place your general, {name}, on a marked space. Your way home is (H)."
        if enter_action and enter_action.label == "merge":
            other = shorten(unit_name(view, view.units[view.seat][selection.cursor]), NAME_WIDTH)
            return f"Merge {name} with {other} for good, or place it on another marked space."
        return f"Place {name} on a marked space, or press n to keep it in hand."
    if enter_action and enter_action.move in seat_view.moves and enter_action.move != moves.NEXT:
        attacks = sum(move.verb == moves.ATTACK for move in seat_view.moves)
        other = " Tab shows another attack." * (attacks > 1) + " Space ends the turn." * (
            attacks > 0
        )
        move = enter_action.move
        return f"{shorten(describe(view, move), 80)}?{_side_effect_text(view, move)}{other}"
    if partial_move.verb == moves.ATTACK:
        return "Point at a marked enemy to see the odds. Space ends the turn."
    name = shorten(view.cards[partial_move.card].name, NAME_WIDTH)
    if partial_move.target == NOWHERE:
        return f"Aim {name} at a marked space. Tab goes from one to the next."
    return f"{name}: choose where the unit on {NAMES[partial_move.target]} goes."


def _side_effect_text(view: View, move: Move) -> str:
    """Return a sentence on a side effect of the move that the map does not show, or ""."""
    if move.verb == moves.ATTACK:
        unit = view.units[view.seat][move.unit]
        advances = would_advance(view, unit, move.unit, move.target)
        return f" A win takes it to {NAMES[move.target]}." * advances
    if token := view.cards[move.card].token:
        left = len(tokens_left(view, view.seat, token))
        return f" You have {shorten(token, NAME_WIDTH)} ×{left} set aside."
    return ""


def _attack_odds_text(view: View, start: Space, to: Space) -> str:
    """Return sentences on a unit's odds of attack after moving to `to`, and any danger there.

    If it could attack several enemies, they are given by space and not by name, so that four fit.
    """
    odds = sorted(attack_odds_after(view, start, to).items(), key=lambda each: -each[1])
    chances = ", ".join(f"{chance:.0%} at {NAMES[target]}" for target, chance in odds)
    if len(odds) == 1:
        foe = shorten(unit_name(view, view.units[1 - view.seat][odds[0][0]]), NAME_WIDTH)
        chances = f"{odds[0][1]:.0%} against {foe}"
    danger = " An enemy can strike there." * (len(odds) < 3 and is_exposed(view, start, to))
    return (chances and f" An attack from there wins {chances}.") + danger


def _movement_instruction(model: TableModel, partial_move: Move) -> str:
    """Return the instruction for the move phase, when a unit is selected."""
    seat_view, view = model.seat_view, model.seat_view.view
    unit = view.units[view.seat][partial_move.unit]
    name = shorten(unit_name(view, unit), NAME_WIDTH)
    assert model.enter_action is not None
    label, move = model.enter_action
    if move == moves.ROLL:
        chance = portal_chance(portal_bonus(view, unit))
        return f"{name} is on your portal. Enter rolls for home, with a {chance:.0%} chance."
    uses = (view.cards[use.card] for use in abilities(seat_view, partial_move.unit))
    if label in (GO_HOME, NEXT_PHASE) and (card := next((c for c in uses if c.token), None)):
        onward = "goes on" if model.orders.get(unit.id, NOWHERE) == NOWHERE else "marches on"
        enter = "marches it home" if label == GO_HOME else onward
        return f"{name}: press a to summon one {shorten(card.token, NAME_WIDTH)}. Enter {enter}."
    if model.enemy_pointed_at is not None:
        return "Next turn, cards aside, this enemy can move to ◦ and strike at ✶."
    if label == GO_HOME:
        return f"{name} awaits orders: Enter marches it home, x keeps it here, arrows pick a space."
    if label == MARCH:
        steps = len(route(view, model.orders, partial_move.unit, move.to))
        turns = count(-(-steps // unit.traits.steps), "turn")
        return f"March {name} to {NAMES[move.to]}, {turns} away? It keeps the destination."
    if move in seat_view.moves and move != moves.NEXT:
        warning = " They never part again." if label == "merge" else ""
        odds = _attack_odds_text(view, partial_move.unit, move.to)
        return f"{shorten(describe(view, move), 100)}?{warning}{odds}"
    if unit.id in model.orders and next_step(view, model.orders):
        return "Press Space to march for this turn, or f to march until there is a decision."
    return f"Move {name}: point at a marked space, or at a far one to march to."
