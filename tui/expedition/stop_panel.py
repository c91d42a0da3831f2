"""Beside the trail: who waits at a stop, how they play, and what there is to win."""

from textual.geometry import Region

from engine.modes.expedition import runs
from engine.modes.expedition.state import LIVES, Run
from engine.modes.expedition.stop_tables import DANGERS
from engine.modes.expedition.text import RewardText, table_facts
from tui.drawing.canvas import Canvas
from tui.drawing.cells import Span, wrap
from tui.drawing.faces import FIERCE, HAPPY
from tui.drawing.scenery import jungle
from tui.expedition.portraits import portrait
from tui.expedition.trail_map import DANGER_INKS, TrailModel
from tui.widgets.zone import Zone

_LEAST_PORTRAIT, _MOST_PORTRAIT = 6, 18


class RunHeader(Zone[Run]):
    PAPER = "surface"

    def draw(self, canvas: Canvas, run: Run) -> None:
        place = f"Depth {run.depth}: {runs.depth_of(run).name}"
        canvas.spans(1, 0, [("EXPEDITION", "green bold"), ("  ›  ", "line"), (place, "bold")])
        end = canvas.right(canvas.width - 1, 0, f" {run.lives} of {LIVES}", "")
        end = canvas.right(end, 0, "♥" * run.lives, "red bold")
        canvas.right(end - 2, 0, f"{len(run.path)} of {run.length} won", "muted")


class StopPanel(Zone[TrailModel]):
    PAPER = "surface"

    def draw(self, canvas: Canvas, model: TrailModel) -> None:
        run, character = model.run, runs.character_at(model.run, model.cursor)
        has_just_won = any(a.stop == model.cursor and not a.score for a in run.attempts[-1:])
        danger = f"{'!' * character.danger} {DANGERS[character.danger].title()}"
        danger += f". {character.twist}" * bool(character.twist)
        prize = model.prizes.get(model.cursor)
        name = [(character.name, "accent bold"), (danger, DANGER_INKS[character.danger])]
        words = [(f'"{character.gloat if has_just_won else character.greeting}"', "italic muted")]
        facts = [(" ".join(table_facts(run, model.cursor)), "cyan")]
        blocks = [name, words, [(character.style, "")], facts, _prize(prize)]
        area = canvas.area.shrink((0, 1, 0, 1))
        if _rows(blocks, area.width) + len(blocks) - 1 > area.height and not has_just_won:
            blocks.remove(words)
        spare = area.height - _rows(blocks, area.width)
        gap = int(spare >= len(blocks) - 1)
        rows = min(_MOST_PORTRAIT, spare - len(blocks) - 1)
        y = int(spare > len(blocks))
        if canvas.pictures and rows >= _LEAST_PORTRAIT:
            canvas.sprite(0, 0, jungle(canvas.width, rows, ground=2))
            mood = HAPPY if has_just_won else FIERCE
            if face := portrait(run.campaign, character, canvas.width, rows - 1, mood):
                canvas.sprite((canvas.width - face.width) // 2, rows - face.height / 2, face)
            y += rows
        for block in blocks:
            for text, ink in block:
                y = canvas.paragraph(Region(area.x, y, area.width, area.bottom - y), text, ink)
            y += gap


def _prize(prize: RewardText | None) -> list[Span]:
    if prize is None:
        return [("Win here, and the expedition is done.", "pink bold")]
    title = f"{'Rare prize' if prize.is_rare else 'Prize'}: {prize.title}"
    return [(title, "pink bold" if prize.is_rare else "bold"), (prize.effect, "muted")]


def _rows(blocks: list[list[Span]], width: int) -> int:
    return sum(len(wrap(text, width)) for block in blocks for text, _ in block)
