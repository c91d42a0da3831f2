"""The inspector panel, which shows whatever the player is pointing at, or the last card played."""

from textual.geometry import Region

from engine.games.manifest_jungle.board import NAMES, NOWHERE, Space
from engine.games.manifest_jungle.card_text import rules_text
from engine.games.manifest_jungle.moves import NO_CARD
from engine.games.manifest_jungle.odds import PORTAL_ROLL
from engine.games.manifest_jungle.state import PendingRoll, Unit
from engine.games.manifest_jungle.units import (
    is_held,
    is_sentry,
    power,
    tokens_left,
    unit_at,
    unit_name,
)
from engine.text import printable
from tui.drawing.canvas import Canvas
from tui.drawing.cards import draw_picture_and_text
from tui.drawing.sprites import coloured_in, sprite
from tui.games.manifest_jungle.art import draw_banner, draw_text, ink_of, name_of, printed_power
from tui.games.manifest_jungle.figures import LARGE, deck_of, unit_figure
from tui.games.manifest_jungle.input.inspection import inspected_thing
from tui.games.manifest_jungle.input.model import OnSpace, TableModel
from tui.games.manifest_jungle.input.routes import goal_of
from tui.games.manifest_jungle.input.threats_and_odds import unit_after
from tui.games.manifest_jungle.seat_view import owner_of
from tui.games.manifest_jungle.zones.combat import draw_odds
from tui.widgets.zone import Zone

INSPECT = "inspect"
"""The value that a click on the inspector panel reports, to open its cards at full size."""
_LEGEND = (
    ("ABC", "your unit"),
    ("abc", "their unit"),
    ("(H)", "your way home"),
    ("(X)", "their way home"),
    ("AB+", "on a mount"),
    ("↗ ≡", "has range, speed"),
    (" ✶ ", "can be struck: z"),
    ("║◎║", "on a portal"),
    ("▲≈×", "an affixed card"),
    (" ● ", "may be chosen"),
    (" » ", "on the march"),
    (" « ", "has just moved"),
    (" ! ", "held"),
)


class Inspector(Zone[TableModel]):
    """Shows the details of a card, unit, portal or combat, or else a key to the map's symbols."""

    def draw(self, canvas: Canvas, model: TableModel) -> None:
        """Draw details of the card, unit, portal or combat pointed at, or else the map's legend."""
        area = canvas.area.shrink((0, 0, int(canvas.height > 11), 1))
        canvas.fill(area, "on surface")
        canvas.clickable(area, INSPECT)
        view, shown = model.seat_view.view, inspected_thing(model)
        if (
            (enter_action := model.enter_action)
            and enter_action.label == "merge"
            and model.selection.inspected == NO_CARD
        ):
            space = enter_action.move.to
            _draw_unit(canvas, area, model, unit_after(view, enter_action.move), space, "If merged")
        elif shown is None:
            for y, (mark, explanation) in zip(area.line_range, _LEGEND, strict=False):
                canvas.spans(area.x, y, [(f"{mark} ", "bold"), (explanation, "muted")], area.width)
        elif isinstance(shown, PendingRoll):
            draw_odds(canvas, area, model.seat_view, shown)
        elif not isinstance(shown, OnSpace):
            _draw_card(canvas, area, model, shown)
        elif unit := unit_at(view, shown.space):
            _draw_unit(canvas, area, model, unit, shown.space)
        elif shown.space in view.affixed:
            owner, kind = view.affixed[shown.space]
            whose = "Yours" if owner == view.seat else "Theirs"
            note = f"{whose}, on {NAMES[shown.space]}"
            _draw_card(canvas, area, model, kind, note)
        else:
            _draw_portal(canvas, area, model, shown.space)


def _draw_card(canvas: Canvas, area: Region, model: TableModel, kind: int, note: str = "") -> None:
    """Draw a card's name, power, text and picture, with `note` or its type under the name."""
    view = model.seat_view.view
    card, owner = view.cards[kind], owner_of(view, kind)
    draw_banner(canvas, area, name_of(card), printed_power(card), ink_of(card))
    canvas.text(area.x, area.y + 1, note or f"{card.type.capitalize()} card", "muted", area.width)
    face, ink = area.shrink((2, 0, 0, 0)), model.seat_view.ink(owner)
    draw_text(canvas, face, card, deck_of(view, owner), ink)


def _draw_unit(
    canvas: Canvas, area: Region, model: TableModel, unit: Unit, space: Space, note: str = ""
) -> None:
    """Draw the details of the unit on `space`: its name, power, condition and rules text.

    `note` replaces the words that say whose it is.
    """
    view = model.seat_view.view
    cards, now = [view.cards[kind] for kind in unit.cards], power(view, unit, space)
    title = printable(unit_name(view, unit)) if cards[1:] else name_of(cards[0])
    draw_banner(canvas, area, title, str(now), model.seat_view.ink(unit.seat))
    own = unit.seat == view.seat
    notes = [note or f"{'Yours' if own else 'Theirs'}, on {NAMES[space]}"]
    if cards[1:]:
        notes.append(f"{unit.traits.steps} steps")
        notes += [f"range {unit.traits.range}"] * (unit.traits.range > 1)
    if now != unit.traits.power:
        notes.append(f"power {unit.traits.power}{now - unit.traits.power:+}")
    if unit.wounds:
        notes.append("wounded" if unit.wounds > 0 else "a veteran")
    if space in view.affixed:
        notes.append(f"in {name_of(view.cards[view.affixed[space].card])}")
    if is_sentry(view, unit):
        notes.append(f"at its post until round {unit.held_until // 2 + 1}")
    elif is_held(view, unit):
        notes.append("held")
    for token in dict.fromkeys(token for card in cards for token in card.tokens):
        notes.append(f"{printable(token)} ×{len(tokens_left(view, unit.seat, token))} set aside")
    if own and (goal := goal_of(model.orders, unit, space)) != NOWHERE:
        notes.append("bound for " + ("home" if goal == view.portals[unit.seat] else NAMES[goal]))
    below = canvas.paragraph(area.shrink((1, 0, 0, 0)), ", ".join(notes), "muted")
    rest = area.shrink((below - area.y, 0, 0, 0))
    ink = model.seat_view.ink(unit.seat)
    figure = unit_figure(view, unit, ink)
    if cards[1:]:
        texts = (f"{name_of(c)} {printed_power(c)}. {rules_text(c)}".strip() for c in cards[::-1])
        draw_picture_and_text(canvas, rest, ink, figure, " ".join(texts))
    else:
        words = rules_text(cards[0]), printable(cards[0].flavour)
        draw_picture_and_text(canvas, rest, ink_of(cards[0]), figure, *words)


def _draw_portal(canvas: Canvas, area: Region, model: TableModel, space: Space) -> None:
    """Draw the details of the portal on `space`: whose it is, and how a unit wins there."""
    seat = model.seat_view.view.portals.index(space)
    own = seat == model.seat_view.seat
    draw_banner(
        canvas, area, "Your portal" if own else "Their portal", "", model.seat_view.ink(seat)
    )
    who = "A unit of yours" if own else "An enemy"
    text = f"{who} that begins its turn here may roll: {PORTAL_ROLL} or more wins the game."
    ink = model.seat_view.ink(seat)
    portal = coloured_in(sprite(LARGE.sheet, "portal"), ink)
    draw_picture_and_text(canvas, area.shrink((1, 0, 0, 0)), ink, portal, text)
