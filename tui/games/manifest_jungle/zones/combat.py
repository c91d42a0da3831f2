"""Draws the odds before a combat, and the dice and totals after a combat or a portal roll.

A portal roll is the die roll by which a unit on its goal space tries to win the game.
"""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from textual.geometry import Region

from engine.events import ROLL, Event
from engine.games.manifest_jungle.board import Space
from engine.games.manifest_jungle.odds import PORTAL_ROLL, die_modifiers, odds_at
from engine.games.manifest_jungle.state import PendingRoll, Unit, View
from engine.games.manifest_jungle.units import risks_itself, unit_name
from engine.setup import Seat
from engine.text import printable
from tui.drawing.canvas import Canvas
from tui.drawing.faces import OUT, in_mood
from tui.drawing.palette import BLACK, WHITE, mix
from tui.drawing.scenery import jungle
from tui.drawing.sprites import CLEAR, Sprite, coloured_in, enlarged_to_fit, sprite
from tui.games.manifest_jungle.art import draw_banner
from tui.games.manifest_jungle.figures import LARGE, unit_figure
from tui.games.manifest_jungle.input.model import TableModel
from tui.games.manifest_jungle.seat_view import SeatView, recent_events
from tui.widgets.zone import Zone

_PIPS = ("4", "08", "048", "0268", "02468", "023568")
"""The pips of each face of a die, as the digits of their indices in a grid of three by three."""
_SCENE_ROWS = 5
_TUMBLE_SECONDS = 0.4


class UnitRoll(NamedTuple):
    """One unit's die in a combat or in a roll to win the game, and the amounts added to it."""

    unit: Unit
    name: str
    die: int
    power: int
    """The amount added to the die, such as the unit's power, not counting cards played on it."""
    card_bonus: int = 0
    """The amount that is added to the die by cards played in response to this attack or roll."""

    @property
    def arithmetic(self) -> str:
        """The sum that is written after the die, such as `+4+2=7`, or "" if nothing is added."""
        added = "".join(f"{term:+}" for term in (self.power, self.card_bonus) if term)
        return added and f"{added}={self.die + self.power + self.card_bonus}"


class DiceResult(NamedTuple):
    """The dice of a combat or of a unit's roll to win the game, and a few words on the outcome."""

    rolls: list[UnitRoll]
    verdict: str
    ink: str
    fallen: tuple[Seat, ...] = ()
    """The seats whose units were destroyed in this combat."""
    odds: str = ""
    """The player's chance of winning before the roll, as text such as "at 58% odds", or ""."""


def _fighters(view: View, pending: PendingRoll) -> list[tuple[Unit, str]]:
    """Return each unit that rolls a die in `pending`, with its name. An attacker comes first."""
    sides: list[tuple[Seat, Space]] = [(view.active, pending.attacker)]
    sides += [(1 - view.active, pending.defender)] * pending.is_combat
    units = [view.units[seat][at] for seat, at in sides]
    return [(unit, printable(unit_name(view, unit))) for unit in units]


def _draw_scene(
    canvas: Canvas,
    area: Region,
    seat_view: SeatView,
    units: Sequence[Unit],
    gap: int,
    fallen: Sequence[Seat] = (),
) -> None:
    """Draw a combat's two units `gap` columns apart, or a lone unit facing its goal, the portal."""
    canvas.sprite(*area.offset, jungle(area.width, area.height, ground=2, dimming=0.2))
    for place, unit in enumerate((*units, None)[:2]):
        if unit:
            figure = unit_figure(seat_view.view, unit, seat_view.ink(unit.seat), left=bool(place))
            figure = in_mood(figure, OUT) if unit.seat in fallen else figure
        else:
            figure = coloured_in(sprite(LARGE.sheet, "portal"), seat_view.ink(units[0].seat))
        figure = enlarged_to_fit(figure, (area.width - gap) // 2, 2 * area.height)
        left = (area.width - gap - 2 * figure.width) // 2
        x = area.right - left - figure.width if place else area.x + left
        canvas.sprite(x, area.bottom - figure.height / 2, figure)


@cache
def _die(face: int, ink: str) -> Sprite:
    """Return the sprite of a die that shows that face, tinted with the seat's `ink`."""
    pixels = [[mix(ink, WHITE, 0.7)] * 7 for _ in range(7)]
    for y, x in (divmod(int(place), 3) for place in _PIPS[face - 1]):
        pixels[1 + 2 * y][1 + 2 * x] = BLACK
    for y, x in product((0, 6), repeat=2):
        pixels[y][x] = CLEAR
    return Sprite(pixels)


def draw_odds(canvas: Canvas, area: Region, seat_view: SeatView, pending: PendingRoll) -> None:
    """Draw the two units of a combat, and bars for the player's chance of each result."""
    view = seat_view.view
    added = die_modifiers(view, pending)
    fighters = _fighters(view, pending)
    scene = min(11, area.height - 5) if canvas.pictures and area.height >= _SCENE_ROWS + 5 else 0
    for row, (unit, name) in enumerate(fighters):
        line, ink = area.translate((0, row * (1 + scene))), seat_view.ink(unit.seat)
        draw_banner(canvas, line, f"v {name}" if row else name, str(added[row]), ink)
    if scene:
        stage = Region(area.x, area.y + 1, area.width, scene)
        _draw_scene(canvas, stage, seat_view, [unit for unit, _ in fighters], gap=2)
    lead = added[0] - added[1]
    win, tie, lose = odds_at(lead if view.active == view.seat else -lead)
    attacker = view.units[view.active][pending.attacker]
    if risks_itself(attacker.traits, pending.attacker, pending.defender):
        lines = [("you win", win, "good"), ("both die", tie, "warn"), ("you lose", lose, "bad")]
    elif view.active == view.seat:
        lines = [("you win", win + tie, "good"), ("you miss", lose, "muted")]
    else:
        lines = [("you live", win, "good"), ("you lose", tie + lose, "bad")]
    for y, (label, chances, ink) in enumerate(lines, area.y + 2 + (scene or area.height > 5)):
        canvas.text(area.x, y, label)
        canvas.bar(area.x + 9, y, area.width - 14, chances / 36, ink)
        canvas.right(area.right, y, f"{chances / 36:.0%}", f"{ink} bold")


def last_dice(seat_view: SeatView) -> DiceResult | None:
    """Return the dice to show: those of the roll in progress, or else of the last finished roll.

    Return None if no roll has finished since the player's last decision and the latest attack.
    """
    view, pending = seat_view.view, seat_view.view.pending_roll
    if pending and pending.dice:
        added, card_bonus = die_modifiers(view, pending), pending.bonuses
        rolls = [
            UnitRoll(*fighter, pending.dice[side], added[side] - card_bonus[side], card_bonus[side])
            for side, fighter in enumerate(_fighters(view, pending))
        ]
        return DiceResult(
            rolls, "Cards may follow" if pending.is_combat else f"It needs {PORTAL_ROLL}", "warn"
        )
    for event in reversed(recent_events(seat_view)):
        if event.kind == "attack":
            break
        if event.kind == "combat":
            return _combat_result(seat_view, event)
        if event.kind == "portal-roll":
            facts = event.facts
            roll = UnitRoll(facts["roller"], "Portal roll", facts["die"], facts["added"])
            ink = "good" if facts["home"] == (facts["seat"] == seat_view.seat) else "bad"
            return DiceResult([roll], "Home!" if facts["home"] else f"Short of {PORTAL_ROLL}", ink)
    return None


def _combat_result(seat_view: SeatView, event: Event) -> DiceResult:
    """Return the dice and the verdict of the finished combat that the event records."""
    facts = event.facts
    units, added = facts["units"], facts["added"]
    powers = next(e for e in reversed(seat_view.events) if e.kind == "attack").facts["added"]
    card_bonus = [total - power for total, power in zip(added, powers, strict=True)]
    rolls = list(
        map(UnitRoll, units, map(printable, facts["names"]), facts["dice"], powers, card_bonus)
    )
    spaces = facts["from"], facts["target"]
    fallen = tuple(u.seat for u, at in zip(units, spaces, strict=True) if at in facts["discarded"])
    lead = added[0] - added[1]
    is_attacker = units[0].seat == seat_view.seat
    win, tie, _ = odds_at(lead if is_attacker else -lead)
    is_a_shot = not risks_itself(units[0].traits, *spaces)
    odds = f"at {(win + tie * (is_a_shot and is_attacker)) / 36:.0%} odds"
    if len(fallen) != 1:
        verdict = "Both are discarded" if fallen else "The shot missed"
        return DiceResult(rolls, verdict, "warn", fallen, odds)
    if seat_view.is_among_friends:
        winner = 1 - fallen[0]
        return DiceResult(rolls, f"{seat_view.name(winner)} won it", seat_view.ink(winner), fallen)
    if fallen[0] == seat_view.seat:
        return DiceResult(rolls, "You lost the fight", "bad", fallen, odds)
    return DiceResult(rolls, "You won the fight", "good", fallen, odds)


class Dice(Zone[TableModel]):
    """Shows and animates the dice of the latest combat, or of a unit's roll to win the game."""

    def show(self, model: TableModel) -> None:
        super().show(model)
        if any(event.kind == ROLL for event in model.seat_view.new_events):
            self.start_animation(_TUMBLE_SECONDS)

    def draw(self, canvas: Canvas, model: TableModel) -> None:
        if not (result := last_dice(model.seat_view)):
            return
        area = canvas.area.shrink((0, 0, 0, 1))
        if canvas.pictures and area.height >= _SCENE_ROWS + 3:
            self._draw_roll(canvas, area.shrink((0, 0, 3, 0)), model.seat_view, result)
        longest = max(len(roll.arithmetic) for roll in result.rolls)
        for y, roll in enumerate(result.rolls, area.bottom - 3):
            ink = model.seat_view.ink(roll.unit.seat)
            end = canvas.right(area.right, y, roll.arithmetic.ljust(longest), "bold")
            end = canvas.right(end, y, f"[{roll.die}]", f"{ink} bold reverse")
            canvas.text(area.x, y, roll.name, ink, end - area.x - 1)
        odds = f", {result.odds}" * (0 < len(result.odds) <= area.width - len(result.verdict) - 2)
        canvas.centre(area, area.height - 1, [(result.verdict, f"{result.ink} bold"), (odds, "")])

    def _draw_roll(
        self, canvas: Canvas, area: Region, seat_view: SeatView, result: DiceResult
    ) -> None:
        """Draw the units that rolled, with their dice between them, tumbling while animated."""
        turns_left = round(6 * (1 - self.animation_progress))
        units, width = [roll.unit for roll in result.rolls], 8 * len(result.rolls)
        _draw_scene(canvas, area, seat_view, units, width, () if turns_left else result.fallen)
        for place, roll in enumerate(result.rolls):
            face = 1 + (roll.die - 1 + 5 * turns_left) % 6
            x, bounce = area.x + (area.width - width + 1) // 2 + 8 * place, turns_left % 3 / 2
            canvas.sprite(x, area.bottom - 4 - bounce, _die(face, seat_view.ink(roll.unit.seat)))
