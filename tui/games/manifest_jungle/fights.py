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
from tui.games.manifest_jungle.pointing import ManifestSight
from tui.games.manifest_jungle.scene import Scene, recent_events
from tui.widgets.zone import Zone

_PIPS = (
    *("     /  ●  /     ", "●    /     /    ●", "●    /  ●  /    ●"),
    *("●   ●/     /●   ●", "●   ●/  ●  /●   ●", "●   ●/●   ●/●   ●"),
)


class Roll(NamedTuple):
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


class Throw(NamedTuple):
    rolls: list[Roll]
    verdict: str
    ink: str


def _fighters(view: View, clash: Clash) -> list[tuple[Seat, str]]:
    """The attacker first."""
    sides: list[tuple[Seat, Space]] = [(view.active, clash.attacker)]
    sides += [(1 - view.active, clash.defender)] * clash.is_combat
    return [(seat, printable(unit_name(view, view.units[seat][at]))) for seat, at in sides]


def lead_in(view: View, clash: Clash) -> int:
    """How much more than the opponent the viewer has, with the dice if they are rolled."""
    mine, theirs = additions(view, clash)
    lead = mine - theirs + sum(clash.dice[:1]) - sum(clash.dice[1:])
    return lead if view.active == view.seat else -lead


def draw_odds(canvas: Canvas, area: Region, sight: ManifestSight, clash: Clash) -> None:
    view = sight.view
    added = additions(view, clash)
    for row, (seat, name) in enumerate(_fighters(view, clash)):
        line = area.translate((0, row))
        draw_banner(canvas, line, f"v {name}" if row else name, str(added[row]), sight.ink(seat))
    win, tie, lose = odds_at(lead_in(view, clash))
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


def last_throw(sight: ManifestSight) -> Throw | None:
    """The dice on the table: those not yet settled, or the last since the player's decision."""
    view, clash = sight.view, sight.view.clash
    if clash and clash.dice:
        added, played = additions(view, clash), clash.bonuses
        rolls = [
            Roll(*fighter, clash.dice[side], added[side] - played[side], played[side])
            for side, fighter in enumerate(_fighters(view, clash))
        ]
        return Throw(rolls, "Any cards?" if clash.is_combat else f"It needs {PORTAL_ROLL}", "warn")
    for event in reversed(recent_events(sight)):
        if event.kind == "attack":
            break
        if event.kind == "combat":
            return _combat(sight, event)
        if event.kind == "portal-roll":
            facts = event.facts
            roll = Roll(facts["seat"], "Portal roll", facts["die"], facts["added"])
            ink = "good" if facts["home"] == (roll.seat == sight.seat) else "bad"
            return Throw([roll], "Home!" if facts["home"] else f"Short of {PORTAL_ROLL}", ink)
    return None


def _combat(sight: ManifestSight, event: Event) -> Throw:
    facts = event.facts
    seats = facts["seat"], 1 - facts["seat"]
    powers = next(e for e in reversed(sight.events) if e.kind == "attack").facts["added"]
    played = [added - power for added, power in zip(facts["added"], powers, strict=True)]
    rolls = list(map(Roll, seats, map(printable, facts["names"]), facts["dice"], powers, played))
    fallen = facts["discarded"]
    if len(fallen) != 1:
        return Throw(rolls, "Both are discarded" if fallen else "The shot missed", "warn")
    won = (fallen[0] == facts["target"]) == (seats[0] == sight.seat)
    return Throw(
        rolls, "You won the fight" if won else "You lost the fight", "good" if won else "bad"
    )


class Dice(Zone[Scene]):
    def draw(self, canvas: Canvas, scene: Scene) -> None:
        if not (throw := last_throw(scene.sight)):
            return
        area = canvas.area.shrink((0, 0, 0, 1))
        width = area.width // len(throw.rolls)
        longest = max(len(roll.arithmetic) for roll in throw.rolls)
        for place, roll in enumerate(throw.rolls):
            ink = scene.sight.ink(roll.seat)
            if area.height < 8:
                end = canvas.right(area.right, place, roll.arithmetic.ljust(longest), "bold")
                end = canvas.right(end, place, f"[{roll.die}]", f"{ink} bold reverse")
                canvas.text(area.x, place, roll.name, ink, end - area.x - 1)
                continue
            spot = Region(area.x + place * width, 0, width, area.height)
            face = canvas.box(Region(spot.x + (width - 9) // 2, 1, 9, 5), f"{ink} on surface")
            canvas.picture(face, 0, _PIPS[roll.die - 1].split("/"), "bold")
            canvas.centre(spot.shrink((0, 1, 0, 0)), 0, roll.name, f"{ink} bold")
            canvas.centre(spot, 6, f"{roll.die}{roll.arithmetic}", "bold")
        canvas.centre(area, area.height - 1, throw.verdict, f"{throw.ink} bold")
