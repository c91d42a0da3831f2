"""The card inspector: whatever the player is pointing at, or else what was last played."""

from textual.geometry import Region

from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import NAMES, NOWHERE, Space
from engine.games.manifest_jungle.card_text import rules_text
from engine.games.manifest_jungle.cards import Card, Kind
from engine.games.manifest_jungle.moves import NO_CARD
from engine.games.manifest_jungle.odds import PORTAL_ROLL
from engine.games.manifest_jungle.state import Clash, Unit, View
from engine.games.manifest_jungle.units import is_held, power, unit_at, unit_name
from engine.text import printable
from tui.drawing.canvas import Canvas
from tui.games.manifest_jungle.art import draw_banner, draw_text, ink_of, name_of, printed_power
from tui.games.manifest_jungle.fights import draw_odds
from tui.games.manifest_jungle.marching import goal_of
from tui.games.manifest_jungle.pointing import targets
from tui.games.manifest_jungle.scene import OnSpace, Scene, recent_events
from tui.widgets.zone import Zone

INSPECT = "inspect"
_FRAMED_FROM = 26
_LEGEND = (
    ("ABC", "your unit"),
    ("abc", "their unit"),
    ("(H)", "your way home"),
    ("(X)", "their way home"),
    (" ◎ ", "on a portal"),
    (" ● ", "may be chosen"),
    (" » ", "on the march"),
    (" « ", "has just moved"),
    (" ! ", "held"),
)


def subject(scene: Scene) -> Kind | OnSpace | Clash | None:
    """What the inspector shows."""
    sight, focus, view = scene.sight, scene.focus, scene.sight.view
    aimed = focus.cursor in targets(sight, focus.draft)
    if focus.reading != NO_CARD:
        return focus.reading
    if focus.draft and focus.draft.verb == moves.ATTACK and aimed:
        return Clash(focus.unit, focus.cursor, sight.seat)
    if cards_on(view, focus.cursor) and not (aimed and focus.card != NO_CARD):
        return OnSpace(focus.cursor)
    if focus.card != NO_CARD:
        return focus.card
    if focus.cursor != NOWHERE and focus.cursor in view.portals:
        return OnSpace(focus.cursor)
    if focus.unit != NOWHERE:
        return OnSpace(focus.unit)
    if view.clash and not view.clash.dice:
        return view.clash
    if view.clash and (answers := [move.card for move in sight.moves if move != moves.PASS]):
        return answers[0]
    shown = (
        e for e in reversed(recent_events(sight)) if e.kind in ("play", "use", "place", "draw")
    )
    return next((e.facts["card"] for e in shown if "card" in e.facts), None)


def cards_on(view: View, space: Space) -> list[Kind]:
    unit, affixed = unit_at(view, space), view.affixed.get(space)
    return [*(unit.cards if unit else ()), *([affixed.card] if affixed else ())]


def cards_inspected(scene: Scene) -> list[Kind]:
    view, shown = scene.sight.view, subject(scene)
    if isinstance(shown, Clash):
        return cards_on(view, shown.attacker) + cards_on(view, shown.defender)
    if isinstance(shown, OnSpace):
        return cards_on(view, shown.space)
    return [] if shown is None else [shown]


class Inspector(Zone[Scene]):
    def draw(self, canvas: Canvas, scene: Scene) -> None:
        if canvas.width >= _FRAMED_FROM and canvas.height > 7:
            area = canvas.box(canvas.area, "line on surface").shrink((0, 1, 0, 1))
        else:
            area = canvas.area.shrink((0, 0, 0, 1))
            canvas.fill(area, "on surface")
        canvas.target(area, INSPECT)
        view, shown = scene.sight.view, subject(scene)
        if shown is None:
            for y, (mark, meaning) in zip(area.line_range, _LEGEND, strict=False):
                canvas.spans(area.x, y, [(f"{mark} ", "bold"), (meaning, "muted")], area.width)
        elif isinstance(shown, Clash):
            draw_odds(canvas, area, scene.sight, shown)
        elif not isinstance(shown, OnSpace):
            _draw_card(canvas, area, view.cards[shown])
        elif unit := unit_at(view, shown.space):
            _draw_unit(canvas, area, scene, unit, shown.space)
        elif shown.space in view.affixed:
            owner, kind = view.affixed[shown.space]
            whose = "Yours" if owner == view.seat else "Theirs"
            _draw_card(canvas, area, view.cards[kind], f"{whose}, on {NAMES[shown.space]}")
        else:
            _draw_portal(canvas, area, scene, shown.space)


def _draw_card(canvas: Canvas, area: Region, card: Card, note: str = "") -> None:
    draw_banner(canvas, area, name_of(card), printed_power(card), ink_of(card))
    canvas.text(area.x, area.y + 1, note or f"{card.type.capitalize()} card", "muted", area.width)
    draw_text(canvas, area.shrink((2, 0, 0, 0)), card)


def _draw_unit(canvas: Canvas, area: Region, scene: Scene, unit: Unit, space: Space) -> None:
    view = scene.sight.view
    cards, now = [view.cards[kind] for kind in unit.cards], power(view, unit, space)
    title = printable(unit_name(view, unit)) if cards[1:] else name_of(cards[0])
    draw_banner(canvas, area, title, str(now), scene.sight.ink(unit.seat))
    own = unit.seat == view.seat
    notes = [f"{'Yours' if own else 'Theirs'}, on {NAMES[space]}"]
    if now != unit.traits.power:
        notes.append(f"power {unit.traits.power}{now - unit.traits.power:+}")
    if space in view.affixed:
        notes.append(f"in {name_of(view.cards[view.affixed[space].card])}")
    if is_held(view, unit):
        notes.append("held")
    if own and (goal := goal_of(scene.orders, unit, space)) != NOWHERE:
        notes.append("bound for " + ("home" if goal == view.portals[unit.seat] else NAMES[goal]))
    below = canvas.paragraph(area.shrink((1, 0, 0, 0)), ", ".join(notes), "muted")
    rest = area.shrink((below - area.y, 0, 0, 0))
    if not cards[1:]:
        draw_text(canvas, rest, cards[0])
        return
    for card in reversed(cards):
        if rest.height:
            draw_banner(
                canvas, rest, name_of(card), printed_power(card), ink_of(card), filled=False
            )
            rest = rest.shrink((1, 0, 0, 0))
        if text := rules_text(card):
            rest = rest.shrink((canvas.paragraph(rest, text) - rest.y, 0, 0, 0))


def _draw_portal(canvas: Canvas, area: Region, scene: Scene, space: Space) -> None:
    seat = scene.sight.view.portals.index(space)
    own = seat == scene.sight.seat
    draw_banner(canvas, area, "Your portal" if own else "Their portal", "", scene.sight.ink(seat))
    who = "A unit of yours" if own else "An enemy"
    text = f"{who} that begins its turn here may roll: {PORTAL_ROLL} or more wins the game."
    canvas.paragraph(area.shrink((1, 0, 0, 0)), text)
