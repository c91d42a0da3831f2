"""Draws a Base, the card in the middle of a lane that the two players fight over."""

from textual.geometry import Region

from engine.games.brawl import cards
from engine.games.brawl.charms import ANCHOR
from engine.games.brawl.places import lane_name
from engine.games.brawl.scoring import leader
from engine.games.brawl.state import Base, View
from tui.drawing.canvas import DOUBLE, HEAVY, ROUND, Canvas
from tui.drawing.scenery import faded
from tui.games.brawl.input.lane_keys import LaneSide
from tui.games.brawl.seat_view import SeatView
from tui.games.brawl.stakes import Stake
from tui.games.brawl.zones.display_state import HandState

BASE_HEIGHT = 5
_STONE, _ICE = faded("#8890a0", 0.45), faded("#a8d8f8", 0.55)
_FRAMES = {Stake.CLOSE: "text", Stake.OPEN: _STONE, Stake.SETTLED: faded(_STONE, 0.6)}
_ABBREVIATIONS = {cards.DOUBLE: "DBL", cards.REVERSE: "REV", ANCHOR: "ANCH"}


def draw_base(
    canvas: Canvas,
    area: Region,
    base: Base,
    seat_view: SeatView,
    stake: Stake,
    pressing: list[HandState],
) -> None:
    """Draw a Base in its leader's colour, with the scores and a word for what is at stake.

    A close Base has a bright frame, and a settled one is dim. A frozen Base has a double border and
    is iced over. `pressing` are the hands whose card can go on the Base itself. Their keys for that
    are shown in brackets.
    """
    view, worth = seat_view.view, base.modifiers.worth
    seat = leader(view.rules, base)
    ink = "muted" if seat is None else seat_view.ink(seat)
    is_dim = stake is Stake.SETTLED and not view.round_over
    lines = DOUBLE if base.freeze else HEAVY if base.card.owner == view.seat else ROUND
    inside = canvas.box(area, f"{'blue' if base.freeze else ink} on background", lines)
    canvas.paint_over(area, _ICE if base.freeze else _FRAMES[stake])
    face = ink if seat is None or is_dim else f"{ink} reverse on background"
    if canvas.pictures and (seat is None or is_dim):
        face = f"{ink if is_dim else 'text'} on {faded(ink, 0.85)}"
    canvas.fill(inside, face)
    name = lane_name(view.rules, base.lane)
    if (
        pressing and not pressing[0].is_in_a_duel
    ):  # The lane's number is the key for the Base itself.
        name = name.replace(str(base.lane), f"[{base.lane}]")
    canvas.centre(inside, 0, name if worth == 1 else f"{name} ×{worth}", face)
    standing = _standing_text(view, base, seat_view.is_among_friends)
    word = "frozen" if base.freeze else "" if view.round_over else stake.value
    word = f"»{word.upper()}«" if stake is Stake.CLOSE else word
    if base.modifiers.in_force or base.modifiers.held:  # The modifiers take the word's row.
        both = f"{standing} {word}".strip()
        standing = both if len(both) <= inside.width else word
        word = _modifiers_text(base, inside.width)
    elif seat is not None and base.sides[0].hits == base.sides[1].hits:  # Ruling C8.
        standing = _tie_text(standing, base, inside.width)
    canvas.centre(inside, 1, standing, f"bold {face}")
    canvas.centre(inside, 2, word, face if is_dim else f"bold {face}")
    for y, side in ((0, 1 - view.seat), (area.height - 1, view.seat)):
        hits_ink = "muted" if is_dim else f"{seat_view.ink(side)} bold"
        canvas.centre(area, y, f" {base.sides[side].hits} ", f"{hits_ink} on background")
    for hand in pressing:
        if hand.keys and hand.is_in_a_duel:
            owner, letter = (
                hand.seat_view.seat,
                hand.keys.key_for(LaneSide(base.lane, None), view.rules),
            )
            ink = f"{seat_view.ink(owner)} bold reverse on background"
            canvas.text(area.right - 3 if owner else area.x, area.y, f"[{letter}]", ink)


def _standing_text(view: View, base: Base, is_among_friends: bool) -> str:
    """Return the text, such as "▼ +2" or "WON", that says who is winning a contested card (a Base).

    The arrow points at the leader's side, and is doubled if the Base counts double. The number is
    the player's lead in scoring cards, negated if a Reverse card makes the lower score win. Among
    friends, the words and the number are the leader's.
    """
    seat, modifiers = leader(view.rules, base), base.modifiers
    if not modifiers.worth:
        return "nobody's"
    arrows = "" if seat is None else ("▼" if seat == view.seat else "▲") * modifiers.worth
    is_over = base.freeze or view.round_over
    if is_over and is_among_friends and seat is not None:
        return f"{arrows} WON"
    if is_over:
        return "TIED" if seat is None else "WON" if seat == view.seat else "LOST"
    side = (seat if is_among_friends and seat is not None else view.seat) ^ modifiers.reversed
    lead = base.sides[side].hits - base.sides[1 - side].hits
    return f"{arrows} {lead:+}" if lead else f"{arrows} =".strip()


def _tie_text(standing: str, base: Base, width: int) -> str:
    """Return the standing of a tied Base, saying if there is room what decides it."""
    mark, why = standing.removesuffix(" ="), "charm" if base.card.perks.loses_ties else "owner"
    texts = (f"{mark} (tie to {why})", f"{mark} tie: {why}", f"{mark} on tie")
    return next((text for text in texts if len(text) <= width), standing)


def _modifiers_text(base: Base, width: int) -> str:
    """Return the names of the cards that change the rules of a lane, such as "DOUBLE HOLD".

    They are abbreviated if they are wider than `width`. Cards that have no effect at present, such
    as two Reverse cards that cancel out, are left out.
    """
    modifiers = base.modifiers
    effective = {
        cards.NULL: modifiers.worth == 0,
        cards.DOUBLE: modifiers.worth == 2,
        cards.REVERSE: modifiers.reversed,
        ANCHOR if base.card.perks.is_anchored else cards.HOLD: modifiers.held,
    }
    names = [name for name, has_effect in effective.items() if has_effect]
    if len(" ".join(names)) > width:
        names = [_ABBREVIATIONS.get(name, name) for name in names]
    return " ".join(names).upper() or "no effect"
