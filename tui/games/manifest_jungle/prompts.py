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
from tui.games.manifest_jungle.fights import lead_in
from tui.games.manifest_jungle.marching import next_step, route
from tui.games.manifest_jungle.pointing import GO_HOME, MARCH, ManifestSight
from tui.games.manifest_jungle.scene import Scene, hand_of, recent_events

_NAME = 22


def prompt_for(scene: Scene) -> str:
    sight, view = scene.sight, scene.sight.view
    if not sight.moves:
        waiting = "may answer" if view.clash or view.offer_open else "to move"
        return f"{_news(sight)}{sight.name(1 - sight.seat)} {waiting}…"
    if view.offer_open:
        return "Your opponent offers a tie. Press y to accept it, or Enter to play on."
    if view.clash:
        return _reaction(scene, view.clash)
    return _news(sight) + _instruction(scene)


def _news(sight: ManifestSight) -> str:
    """What the map does not show of the opponent's doings, since a short log soon loses it."""
    recent, other = recent_events(sight), 1 - sight.seat
    theirs = [event for event in recent if event.facts.get("seat") == other]
    lost = sum(event.kind == "discard" and event.facts["seat"] != other for event in recent)
    news = f"You lost {count(lost, 'unit')}. " if lost else ""
    if played := [event for event in theirs if event.kind in ("play", "use")]:
        name = shorten(sight.view.cards[played[-1].facts["card"]].name, _NAME)
        news += f"They {'played' if played[-1].kind == 'play' else 'used'} {name}. "
    return news + "They declined the tie. " * any(event.kind == "decline" for event in theirs)


def _instruction(scene: Scene) -> str:
    sight, focus, view = scene.sight, scene.focus, scene.sight.view
    draft = focus.draft
    if view.phase == moves.PORTALS:
        return (
            "Place their portal (X) on your half. They win by reaching it, so keep it far from "
            "them. Arrows choose a space; Enter takes it."
        )
    if view.phase == moves.DRAWING:
        return f"Draw a card? Your reserve holds {view.reserve_sizes[view.seat]}."
    if draft is None:
        if view.phase == moves.ACTIONS and any(m.verb == moves.PLAY for m in sight.moves):
            return "Choose an action card by its number, or press Enter to go on."
        return "Press Enter to go on."
    if draft.verb == moves.MOVE:
        return _movement(scene, draft)
    meant = scene.intent
    if draft.verb == moves.PLACE:
        name = shorten(view.cards[draft.card].name, _NAME)
        if view.phase == moves.GENERALS:
            return f"Place your general, {name}, on a marked space. Your way home is (H)."
        if meant and meant.label == "merge":
            other = shorten(unit_name(view, view.units[view.seat][focus.cursor]), _NAME)
            return f"Merge {name} with {other} for good, or place it on another marked space."
        return f"Place {name} on a marked space, or press n to keep it in hand."
    if meant and meant.move in sight.moves and meant.move != moves.NEXT:
        attacks = sum(move.verb == moves.ATTACK for move in sight.moves)
        other = " Tab shows another attack." * (attacks > 1) + " Space ends the turn." * (
            attacks > 0
        )
        return f"{shorten(describe(view, meant.move), 80)}?{other}"
    if draft.verb == moves.ATTACK:
        return "Point at a marked enemy to see the odds. Space ends the turn."
    name = shorten(view.cards[draft.card].name, _NAME)
    if draft.target == NOWHERE:
        return f"Aim {name} at a marked space. Tab goes from one to the next."
    return f"{name}: choose where the unit on {NAMES[draft.target]} goes."


def _movement(scene: Scene, draft: Move) -> str:
    sight, view = scene.sight, scene.sight.view
    unit = view.units[view.seat][draft.unit]
    name, meant = shorten(unit_name(view, unit), _NAME), scene.intent
    assert meant is not None
    if meant.move == moves.ROLL:
        chance = portal_chance(portal_bonus(view, unit))
        return f"{name} is on your portal. Enter rolls for home, with a {chance:.0%} chance."
    if meant.label == GO_HOME:
        return f"{name} awaits orders: Enter marches it home, x keeps it here, arrows pick a space."
    if meant.label == MARCH:
        steps = len(route(view, scene.orders, draft.unit, meant.move.to))
        turns = count(-(-steps // unit.traits.steps), "turn")
        return f"March {name} to {NAMES[meant.move.to]}, {turns} away? It keeps the destination."
    if meant.move in sight.moves and meant.move != moves.NEXT:
        ever = " They never part again." if meant.label == "merge" else ""
        return f"{shorten(describe(view, meant.move), 80)}?{ever}"
    if unit.id in scene.orders and next_step(view, scene.orders):
        return "Space marches on and ends the turn; f marches until there is something to decide."
    return f"Move {name}: point at a marked space, or at a far one to march to."


def _reaction(scene: Scene, clash: Clash) -> str:
    sight, view = scene.sight, scene.sight.view
    lead = lead_in(view, clash)
    if not clash.is_combat:
        state = "Your roll falls short."
    elif clash.dice:
        state = f"You are {'ahead' if lead > 0 else 'behind'} by {abs(lead)}."
        state = state if lead else "The dice stand level."
    else:
        state = "You attack." if view.active == view.seat else "You are attacked!"
    if draft := scene.focus.draft:
        card = view.cards[draft.card]
        return f"{state} Play {shorten(card.name, _NAME)}{_outlook(view, clash, card)}?"
    offers = [
        f"{number % 10} for {shorten(view.cards[kind].name, _NAME)}"
        for number, kind in enumerate(hand_of(view), 1)
        if Move(moves.PLAY, kind) in sight.moves
    ]
    return f"{state} Press {', '.join(offers)}, or Enter to pass." if offers else state


def _outlook(view: View, clash: Clash, card: Card) -> str:
    if card.effect in (cards.STRIKE, cards.PARRY):
        lead = lead_in(view, clash)
        before, after = (odds_at(lead + extra).win / 36 for extra in (0, card.amount))
        return f", to win {after:.0%} of the time and not {before:.0%}"
    if card.effect == cards.ADD:
        return f", to add {card.amount}"
    return ", to roll again" if card.effect == cards.REROLL else ", to call the attack off"
