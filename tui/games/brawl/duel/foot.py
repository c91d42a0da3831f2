"""The lines under the table in a duel: each person's message and keys, below their own cards."""

from typing import NamedTuple

from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.drawing.cells import Span, width_of, wrap_spans
from tui.games.brawl.input.clusters import Cluster
from tui.games.brawl.input.hand import Hand
from tui.games.brawl.input.lane_keys import LaneSide
from tui.games.brawl.useful_plays import could_help
from tui.games.brawl.zones.display_state import ForSeat
from tui.widgets.labels import InkedText, Paragraph
from tui.widgets.zone import Zone


def message_for(hand: Hand, keys: Cluster, is_counting_down: bool) -> list[Span]:
    """Return the person's name, and why their last key did nothing or else what they can do."""
    seat_view = hand.seat_view
    name = f"{seat_view.name(keys.seat)}: ", f"{seat_view.ink(keys.seat)} bold"
    if is_counting_down:
        side = "upper" if keys.seat else "lower"
        own = " ".join(keys.key_for(LaneSide(n, False), seat_view.view.rules) for n in (1, 2, 3))
        return [name, (f"Get ready! Your side is the {side} one, and {own} play on it.", "")]
    return [name, (hand.refusal.reason, "bad bold") if hand.refusal else (_prompt(hand, keys), "")]


def _prompt(hand: Hand, keys: Cluster) -> str:
    """Return a prompt that fits half of the smallest window."""
    view, moves = hand.seat_view.view, hand.seat_view.moves
    other = hand.seat_view.name(1 - view.seat)
    if view.turn == 1 - view.seat:
        return f"Wait for {other}."
    if not moves:
        return f"Out of cards. The round ends when {other} stops."
    if view.offers[1 - view.seat]:
        return f"{other} offers to stop. Agree with {keys.key_to('stop')}, or play on."
    if view.offers[view.seat]:
        return "Your offer to stop stands until a card is used."
    turn = "Your turn. " if view.rules.training else ""
    piles = {move.from_pile for move in moves if could_help(view, move)}
    if hand.from_pile in piles:
        return f"{turn}Press a key in [brackets]."
    if hand.from_pile or piles:
        return f"{turn}No good place: {keys.key_to('switch')} switches."
    return f"{turn}No good place: {keys.key_to('discard')} discards."


class Messages(Paragraph):
    """Shows a message for both people, and in the rows that it leaves, one for each of them."""

    _each: tuple[list[Span], ...] = ()

    def show_each(self, messages: tuple[list[Span], ...]) -> None:
        if messages != self._each:
            self._each = messages
            self.redraw()

    def draw(self, canvas: Canvas, inked: InkedText) -> None:
        area, half = canvas.area.shrink((0, 1, 0, 1)), canvas.width // 2
        top = canvas.paragraph(area, inked.text, inked.ink, centred=True) if inked.text else 0
        for seat, message in enumerate(self._each):
            for y, line in enumerate(wrap_spans(message, half - 2), top):
                canvas.centre(Region(seat * half + 1, y, half - 2, 1), 0, line)


class ClusterKeys(NamedTuple):
    """One person's keys and colour, and the label of each of their actions that works now."""

    keys: Cluster
    ink: str
    labels: dict[str, str]


class ClusterBar(Zone[ClusterKeys]):
    """Lists one person's keys other than those of the lanes, as the key bar does for everyone's."""

    PAPER = "surface"

    def draw(self, canvas: Canvas, shown: ClusterKeys) -> None:
        keys, ink, labels = shown
        width = sum(width_of(label) + 4 for label in labels.values())
        x = (canvas.width - width) // 2 + 1
        for action, label in labels.items():
            end = canvas.spans(x, 0, [(keys.key_to(action), f"{ink} bold"), (f" {label}", "")])
            canvas.clickable(Region(x, 0, end - x, 1), ForSeat(keys.seat, action))
            x = end + 2
