"""Writes the prompt under the table: what has just happened, and what the player can do."""

from engine.games.manifest_jungle import cards, moves
from engine.games.manifest_jungle.board import NAMES, NOWHERE, Space, flood
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.notation import describe
from engine.games.manifest_jungle.odds import (
    combat_odds,
    portal_bonus,
    portal_chance,
)
from engine.games.manifest_jungle.reinforcements import would_keep_back
from engine.games.manifest_jungle.state import Unit, View
from engine.games.manifest_jungle.units import tokens_left, unit_name, would_advance
from engine.text import count, shorten
from tui.games.manifest_jungle.combat_prompt import NAME_WIDTH, reaction_prompt, roll_situation
from tui.games.manifest_jungle.figures import lead_rider
from tui.games.manifest_jungle.input.attack_cards import fight_cards
from tui.games.manifest_jungle.input.cursor import (
    GO_HOME,
    MARCH,
    MARCH_ON,
    ONWARD,
    SKIP,
    WAIT,
    abilities,
)
from tui.games.manifest_jungle.input.decided import can_only_watch, has_nothing_left
from tui.games.manifest_jungle.input.model import TableModel
from tui.games.manifest_jungle.input.routes import has_attack_ready, route, without_orders
from tui.games.manifest_jungle.input.threats_and_odds import (
    attack_odds_after,
    fewest_cards,
    gain_of,
    is_about_to_roll,
    is_exposed,
    is_free_shot,
    is_last_chance,
    ranked_attacks,
    success_chance,
    unit_after,
    view_after,
)
from tui.games.manifest_jungle.prompt_room import PROMPT_WIDTH, first_that_fits
from tui.games.manifest_jungle.seat_view import SeatView, recent_events


def prompt_for(model: TableModel, with_news: bool = True) -> str:
    """Return the text under the table: any recent news, and what the player can do now."""
    seat_view, view = model.seat_view, model.seat_view.view
    if seat_view.is_concealed:
        return ""
    if not seat_view.moves:
        waiting = "may answer" if view.pending_roll or view.offer_open else "to move"
        return f"{_recent_news(seat_view)}{seat_view.name(1 - seat_view.seat)} {waiting}…"
    if view.offer_open:
        return "Your opponent offers a tie. Press y to accept it, or Enter to play on."
    news, pending = _recent_news(seat_view), view.pending_roll
    instruction = reaction_prompt(model, pending) if pending else _instruction(model)
    return first_that_fits(news + instruction, instruction) if with_news else instruction


def curtain_prompt(seat_view: SeatView) -> str:
    """Return the text that both people read while the curtain hides the hand of the one to move."""
    view, name = seat_view.view, seat_view.name(seat_view.seat)
    if view.pending_roll:
        situation = roll_situation(view, view.pending_roll)
        return f"{name}: {situation} Press Enter to pass, or v to look for a card."
    if view.offer_open:
        return f"{name} is offered a tie. Press v when nobody else is looking."
    return f"{name} is to move. Press v when nobody else is looking."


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
    if any(event.kind == "reinforce" for event in theirs):
        news += "They got reinforcements. "
    return news + "They declined the tie. " * any(event.kind == "decline" for event in theirs)


def _instruction(model: TableModel) -> str:
    """Return the part of the prompt that tells the player what they can do now."""
    seat_view, selection, view = model.seat_view, model.selection, model.seat_view.view
    partial_move = selection.partial_move
    if view.phase == moves.PORTALS:
        steps = flood(view.board.ranks[1 - view.seat][0], view.board.spaces).get(selection.cursor)
        distance = f" That space is {count(steps, 'step')} from their start." if steps else ""
        return f"Place their portal (X) on your half, far from them: they win there.{distance}"
    is_costly = would_keep_back(view, list(view.hand))
    if view.phase == moves.DRAWING:
        cost = " If you do not, they get reinforcements." if is_costly else ""
        return f"Draw a card? Your reserve holds {view.reserve_sizes[view.seat]}.{cost}"
    enter_action = model.enter_action
    is_skip = enter_action is not None and enter_action.label == SKIP
    if can_only_watch(seat_view) or (is_skip and has_nothing_left(view)):
        reason = "You have nobody left." if has_nothing_left(view) else "All your units are held."
        offer = "t to offer a tie, " * (moves.OFFER in seat_view.moves)
        enter = "skip to the result" if has_nothing_left(view) else "watch"
        return f"{reason} Press {offer}r to resign, or Enter to {enter}."
    if is_skip:
        return "They have nobody on the map. Enter walks you home, and skips to the result."
    if partial_move is None:
        if _can_play_a_card(seat_view):
            return "Choose an action card by its number, or press Enter to go on."
        return "Press Enter to go on."
    if partial_move.verb == moves.MOVE:
        return _movement_instruction(model, partial_move)
    if partial_move.verb == moves.PLACE:
        name = shorten(view.cards[partial_move.card].name, NAME_WIDTH)
        if view.phase == moves.GENERALS:
            return f"Place your general, {name}, on a marked space. Your way home is (H)."
        if enter_action and enter_action.label == "merge":
            return f"{merge_question(view, enter_action.move)} Or place {name} on another space."
        if is_costly:
            return f"Place {name} on a marked space. If you keep it (n), they get reinforcements."
        return f"Place {name} on a marked space, or press n to keep it in hand."
    if partial_move.verb == moves.ATTACK:
        return _attack_instruction(model, partial_move)
    if enter_action and enter_action.move in seat_view.moves:
        move = enter_action.move
        return f"{shorten(describe(view, move), 80)}?{_side_effect_text(view, move)}"
    name = shorten(view.cards[partial_move.card].name, NAME_WIDTH)
    if partial_move.target == NOWHERE:
        return f"Aim {name} at a marked space. Tab goes from one to the next."
    return f"{name}: choose where the unit on {NAMES[partial_move.target]} goes."


def _can_play_a_card(seat_view: SeatView) -> bool:
    """Return whether it is the time for action cards, and the player has one that can be played."""
    is_time = seat_view.view.phase == moves.ACTIONS
    return is_time and any(move.verb == moves.PLAY for move in seat_view.moves)


def _attack_instruction(model: TableModel, partial_move: Move) -> str:
    """Return the instruction when a unit has been chosen to attack."""
    view, cursor = model.seat_view.view, model.selection.cursor
    attack, ranked = partial_move._replace(target=cursor), ranked_attacks(view)
    card_first = " Or play a card first." if _can_play_a_card(model.seat_view) else ""
    if cursor == partial_move.unit:
        best = ranked[0]
        mine = _short_name(view, view.units[view.seat][best.unit])
        theirs = _short_name(view, view.units[1 - view.seat][best.target])
        with_cards = _cards_text(view, best)
        has_a_case = is_free_shot(view, best) or is_last_chance(view, best) or with_cards
        reason = "" if has_a_case or gain_of(view, best) > 0 else ": it risks more than it gains"
        stakes = f" {_stakes_text(view, best)}{reason}.{with_cards} Tab chooses it, Enter goes on."
        return shorten(f"{mine} against {theirs}", PROMPT_WIDTH - len(stakes)) + stakes
    if attack not in ranked:
        return "Point at a marked enemy to see the odds."
    other = " Tab shows another." if ranked[1:] else " Space ends the turn."
    alarm = "Last chance! " if is_last_chance(view, attack) else ""
    more = _cards_text(view, attack) + _side_effect_text(view, attack)
    stakes, whole = f"? It {_stakes_text(view, attack)}.", alarm + describe(view, attack)
    by_spaces = f"{alarm}Attack {NAMES[attack.target]} from {NAMES[attack.unit]}"
    return first_that_fits(
        whole + stakes + (more or card_first or other),
        whole + stakes + more,
        by_spaces + stakes + more,
        by_spaces + stakes + _cards_text(view, attack),
    )


def _short_name(view: View, unit: Unit) -> str:
    """Return the unit's name, or only its leading rider's if the whole is too long for a prompt."""
    name, riders = unit_name(view, unit), [view.cards[kind] for kind in unit.cards[1:]]
    return shorten(
        lead_rider(riders).name if riders and len(name) > NAME_WIDTH else name, NAME_WIDTH
    )


def _stakes_text(view: View, attack: Move) -> str:
    """Return a phrase for what an attack stands to gain and lose, such as `wins 72% at no risk`."""
    _, tie, lose = combat_odds(view, attack.unit, attack.target)
    success = _success_text(view, attack)
    if is_free_shot(view, attack):
        return f"{success} at no risk"
    return f"{success}, and loses your unit {(tie + lose) / 36:.0%}"


def _success_text(view: View, attack: Move) -> str:
    """Return a phrase for an attack's `success_chance`, such as `wins 72%`."""
    verb = "stops their roll" if is_about_to_roll(view, attack.target) else "wins"
    return f"{verb} {success_chance(view, attack):.0%}"


def _cards_text(view: View, attack: Move) -> str:
    """Return a sentence on the attack's odds with the cards in hand, or "" if they add nothing."""
    held, chance = fewest_cards(view, attack)
    if not held:
        return ""
    name = f"{len(held)} cards" if held[1:] else shorten(held[0].name, NAME_WIDTH)
    if early := sum(card.when == cards.OWN_TURN for card in held):
        name += " played first" if early == len(held) else f", {early} played first,"
    other = 1 - view.seat
    may_answer = view.hand_sizes[other] and cards.SILENCE not in view.limits[other]
    doubt = " if unanswered" if chance == 1 and may_answer else ""
    verb = "it stops the roll" if is_about_to_roll(view, attack.target) else "it wins"
    return f" With {name} {verb} {chance:.0%}{doubt}."


def merge_question(view: View, move: Move) -> str:
    """Return the question whether to make a merge, which describes the unit that it would make."""
    unit = unit_after(view, move)
    traits, name = unit.traits, shorten(unit_name(view, unit), 2 * NAME_WIDTH)
    reach = f", range {traits.range}" * (traits.range > 1)
    return f"Merge for good into {name}: power {traits.power}, {traits.steps} steps{reach}?"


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
    if about_to_roll := [target for target, _ in odds if is_about_to_roll(view, target)]:
        after, attack = (
            view_after(view, start, to),
            Move(moves.ATTACK, unit=to, target=about_to_roll[0]),
        )
        return f" An attack from there {_success_text(after, attack)}.{_cards_text(after, attack)}"
    chances = ", ".join(f"{chance:.0%} at {NAMES[target]}" for target, chance in odds)
    if len(odds) == 1:
        foe = _short_name(view, view.units[1 - view.seat][odds[0][0]])
        chances = f"{odds[0][1]:.0%} against {foe}"
    danger = " An enemy can strike there." * (len(odds) < 3 and is_exposed(view, start, to))
    return (chances and f" An attack from there wins {chances}.") + danger


def _roll_odds_text(view: View, unit: Unit) -> str:
    """Return a phrase for the odds of the unit's portal roll, and with any cards that add to it."""
    bonus = portal_bonus(view, unit)
    held = [card for card in fight_cards(view) if card.effect == cards.ADD]
    chance, best = portal_chance(bonus), portal_chance(bonus + sum(card.amount for card in held))
    if best == chance:
        return f"with a {chance:.0%} chance"
    name = "your cards" if held[1:] else shorten(held[0].name, NAME_WIDTH)
    return f"with a {chance:.0%} chance, or {best:.0%} with {name}"


def _movement_instruction(model: TableModel, partial_move: Move) -> str:
    """Return the instruction for the move phase, when a unit is selected."""
    seat_view, view = model.seat_view, model.seat_view.view
    unit = view.units[view.seat][partial_move.unit]
    name = _short_name(view, unit)
    assert model.enter_action is not None
    label, move = model.enter_action
    if move == moves.ROLL:
        return f"{name} is on your portal. Enter rolls for home, {_roll_odds_text(view, unit)}."
    uses = (view.cards[use.card] for use in abilities(seat_view, partial_move.unit))
    if label in ONWARD and (card := next((c for c in uses if c.token), None)):
        token = shorten(card.token, NAME_WIDTH)
        return f"{name}: press a to summon one {token}, or Enter to {label}."
    if model.enemy_pointed_at is not None:
        return "Next turn, cards aside, this enemy can move to ◦ and strike at ✶."
    if label in ONWARD and has_attack_ready(view, unit, partial_move.unit):
        return f"Enter goes on, and {name} stays for its attack. Arrows move it."
    if label == GO_HOME:
        waiting = without_orders(view, model.orders)
        if len(waiting) == 1 and unit.id not in model.orders:
            return f"{name}: Enter marches it home, x keeps it here, arrows pick a space."
        idle = count(len(waiting), "idle unit") if waiting[1:] else _short_name(view, waiting[0])
        return (
            f"Enter marches {idle} home. "
            f"For {name} alone: g goes home, x stays, arrows pick a space."
        )
    if label == MARCH:
        steps = len(route(view, model.orders, partial_move.unit, move.to))
        turns = count(-(-steps // unit.traits.steps), "turn")
        return f"March {name} to {NAMES[move.to]}, {turns} away? It keeps the destination."
    if move in seat_view.moves and move != moves.NEXT:
        question = merge_question(view, move) if label == "merge" else f"{describe(view, move)}?"
        return shorten(question, 96) + _attack_odds_text(view, partial_move.unit, move.to)
    if label in (MARCH_ON, WAIT):
        verb = "marches on" if label == MARCH_ON else "waits"
        if seat_view.is_among_friends:
            return f"Enter {verb} for this turn. Arrows move {name}."
        return f"Enter {verb} until there is something to decide. Arrows move {name}."
    return f"Move {name}: point at a marked space, or at a far one to march to."
