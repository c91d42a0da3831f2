"""The odds before a combat, and the dice and the arithmetic after it."""

from typing import NamedTuple

from textual.geometry import Region

from engine.events import Event
from engine.games.manifest_jungle.board import Space
from engine.games.manifest_jungle.odds import PORTAL_ROLL, additions, odds_at
from engine.games.manifest_jungle.state import Clash, View
from engine.games.manifest_jungle.units import risks_itself, unit_name
from engine.setup import Seat
from engine.text import printable
from tui.drawing.canvas import Canvas
from tui.games.manifest_jungle.art import draw_banner
from tui.games.manifest_jungle.input.model import TableModel
from tui.games.manifest_jungle.seat_view import SeatView, recent_events
from tui.widgets.zone import Zone

_PIPS = (
    *("     /  ●  /     ", "●    /     /    ●", "●    /  ●  /    ●"),
    *("●   ●/     /●   ●", "●   ●/  ●  /●   ●", "●   ●/●   ●/●   ●"),
)


class Roll(NamedTuple):
    """One unit's die, and what is added to it."""

    seat: Seat
    name: str
    die: int
    power: int
    played: int = 0
    """What the cards played in this clash add."""

    @property
    def arithmetic(self) -> str:
        """What follows the die: `+4+2=7`."""
        added = "".join(f"{term:+}" for term in (self.power, self.played) if term)
        return added and f"{added}={self.die + self.power + self.played}"


class DiceResult(NamedTuple):
    """The rolls of a combat or a portal roll, and a few words on how they came out."""

    rolls: list[Roll]
    verdict: str
    ink: str


def _fighters(view: View, clash: Clash) -> list[tuple[Seat, str]]:
    """The seat and name of each unit in the clash, the attacker first."""
    sides: list[tuple[Seat, Space]] = [(view.active, clash.attacker)]
    sides += [(1 - view.active, clash.defender)] * clash.is_combat
    return [(seat, printable(unit_name(view, view.units[seat][at]))) for seat, at in sides]


def draw_odds(canvas: Canvas, area: Region, seat_view: SeatView, clash: Clash) -> None:
    view = seat_view.view
    added = additions(view, clash)
    for row, (seat, name) in enumerate(_fighters(view, clash)):
        line = area.translate((0, row))
        draw_banner(
            canvas, line, f"v {name}" if row else name, str(added[row]), seat_view.ink(seat)
        )
    lead = added[0] - added[1]
    win, tie, lose = odds_at(lead if view.active == view.seat else -lead)
    attacker = view.units[view.active][clash.attacker]
    if risks_itself(attacker.traits, clash.attacker, clash.defender):
        lines = [("win", win, "good"), ("both die", tie, "warn"), ("lose", lose, "bad")]
    elif view.active == view.seat:
        lines = [("win", win + tie, "good"), ("miss", lose, "muted")]
    else:
        lines = [("survive", win, "good"), ("lose", tie + lose, "bad")]
    for y, (label, chances, ink) in enumerate(lines, area.y + 2 + (area.height > 5)):
        canvas.text(area.x, y, label)
        canvas.bar(area.x + 9, y, area.width - 14, chances / 36, ink)
        canvas.right(area.right, y, f"{chances / 36:.0%}", f"{ink} bold")


def last_dice(seat_view: SeatView) -> DiceResult | None:
    """The dice on the table: those not yet settled, or the last since the player's decision."""
    view, clash = seat_view.view, seat_view.view.clash
    if clash and clash.dice:
        added, played = additions(view, clash), clash.bonuses
        rolls = [
            Roll(*fighter, clash.dice[side], added[side] - played[side], played[side])
            for side, fighter in enumerate(_fighters(view, clash))
        ]
        return DiceResult(
            rolls, "Any cards?" if clash.is_combat else f"It needs {PORTAL_ROLL}", "warn"
        )
    for event in reversed(recent_events(seat_view)):
        if event.kind == "attack":
            break
        if event.kind == "combat":
            return _combat(seat_view, event)
        if event.kind == "portal-roll":
            facts = event.facts
            roll = Roll(facts["seat"], "Portal roll", facts["die"], facts["added"])
            ink = "good" if facts["home"] == (roll.seat == seat_view.seat) else "bad"
            return DiceResult([roll], "Home!" if facts["home"] else f"Short of {PORTAL_ROLL}", ink)
    return None


def _combat(seat_view: SeatView, event: Event) -> DiceResult:
    facts = event.facts
    seats = facts["seat"], 1 - facts["seat"]
    powers = next(e for e in reversed(seat_view.events) if e.kind == "attack").facts["added"]
    played = [added - power for added, power in zip(facts["added"], powers, strict=True)]
    rolls = list(map(Roll, seats, map(printable, facts["names"]), facts["dice"], powers, played))
    fallen = facts["discarded"]
    if len(fallen) != 1:
        return DiceResult(rolls, "Both are discarded" if fallen else "The shot missed", "warn")
    won = (fallen[0] == facts["target"]) == (seats[0] == seat_view.seat)
    return DiceResult(
        rolls, "You won the fight" if won else "You lost the fight", "good" if won else "bad"
    )


class Dice(Zone[TableModel]):
    def draw(self, canvas: Canvas, model: TableModel) -> None:
        if not (result := last_dice(model.seat_view)):
            return
        area = canvas.area.shrink((0, 0, 0, 1))
        width = area.width // len(result.rolls)
        longest = max(len(roll.arithmetic) for roll in result.rolls)
        for place, roll in enumerate(result.rolls):
            ink = model.seat_view.ink(roll.seat)
            if area.height < 8:
                end = canvas.right(area.right, place, roll.arithmetic.ljust(longest), "bold")
                end = canvas.right(end, place, f"[{roll.die}]", f"{ink} bold reverse")
                canvas.text(area.x, place, roll.name, ink, end - area.x - 1)
                continue
            column = Region(area.x + place * width, 0, width, area.height)
            face = canvas.box(Region(column.x + (width - 9) // 2, 1, 9, 5), f"{ink} on surface")
            canvas.picture(face, 0, _PIPS[roll.die - 1].split("/"), "bold")
            canvas.centre(column.shrink((0, 1, 0, 0)), 0, roll.name, f"{ink} bold")
            canvas.centre(column, 6, f"{roll.die}{roll.arithmetic}", "bold")
        canvas.centre(area, area.height - 1, result.verdict, f"{result.ink} bold")
