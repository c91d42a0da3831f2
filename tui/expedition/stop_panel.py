"""The header of an expedition's pages, and the panel on the opponent selected on its map."""

from textual.geometry import Region

from engine.modes.expedition import runs
from engine.modes.expedition.state import Run
from engine.modes.expedition.stop_tables import DANGERS
from engine.modes.expedition.text import STOP_NAMES, OfferText, table_facts
from tui.drawing.canvas import Canvas
from tui.drawing.cells import Span, wrap
from tui.drawing.faces import FIERCE, HAPPY
from tui.drawing.scenery import jungle
from tui.expedition.portraits import portrait
from tui.expedition.trail_map import DANGER_INKS, TrailModel
from tui.widgets.zone import Zone

_MIN_PORTRAIT_ROWS, _MAX_PORTRAIT_ROWS = 6, 18


class RunHeader(Zone[Run]):
    """The bar at the top of an expedition's pages: its difficulty, games won and lives left."""

    PAPER = "surface"

    def draw(self, canvas: Canvas, run: Run) -> None:
        """Draw the expedition's difficulty, the number of games won and the lives left."""
        place = f"Depth {run.depth}: {runs.depth_of(run).name}"
        canvas.spans(1, 0, [("EXPEDITION", "green bold"), ("  ›  ", "line"), (place, "bold")])
        end = canvas.right(canvas.width - 1, 0, f" {run.lives} of {run.hero.lives}", "")
        end = canvas.right(end, 0, "♥" * run.lives, "red bold")
        canvas.right(end - 2, 0, f"{len(run.path)} of {run.length} won", "muted")


class StopPanel(Zone[TrailModel]):
    """The panel that describes the selected stop: its opponent, how they play, and its prize."""

    PAPER = "surface"

    def draw(self, canvas: Canvas, model: TrailModel) -> None:
        """Draw the opponent selected on the map: their portrait, name, style of play and prize."""
        if not (stop := model.run.trail[model.cursor]).is_fight:
            canvas.text(1, 1, STOP_NAMES[stop.kind], "accent bold")
            return
        run, character = model.run, runs.character_at(model.run, model.cursor)
        beat_the_player = any(a.stop == model.cursor and not a.score for a in run.attempts[-1:])
        danger = f"{'!' * character.danger} {DANGERS[character.danger].title()}"
        danger += f". {character.twist}" * bool(character.twist)
        prize = model.prizes.get(model.cursor)
        name = [(character.name, "accent bold"), (danger, DANGER_INKS[character.danger])]
        quote = [
            (f'"{character.gloat if beat_the_player else character.greeting}"', "italic muted")
        ]
        facts = [(" ".join(table_facts(run, model.cursor)), "cyan")]
        blocks = [name, quote, [(character.style, "")], facts, _prize_paragraphs(prize)]
        area = canvas.area.shrink((0, 1, 0, 1))
        if _rows_needed(blocks, area.width) + len(blocks) - 1 > area.height and not beat_the_player:
            blocks.remove(quote)
        spare = area.height - _rows_needed(blocks, area.width)
        gap = int(spare >= len(blocks) - 1)
        rows = min(_MAX_PORTRAIT_ROWS, spare - len(blocks) - 1)
        y = int(spare > len(blocks))
        if canvas.pictures and rows >= _MIN_PORTRAIT_ROWS:
            canvas.sprite(0, 0, jungle(canvas.width, rows, ground=2))
            mood = HAPPY if beat_the_player else FIERCE
            if face := portrait(run.campaign, character, canvas.width, rows - 1, mood):
                canvas.sprite((canvas.width - face.width) // 2, rows - face.height / 2, face)
            y += rows
        for block in blocks:
            for text, ink in block:
                y = canvas.paragraph(Region(area.x, y, area.width, area.bottom - y), text, ink)
            y += gap


def _prize_paragraphs(prize: OfferText | None) -> list[Span]:
    """Return (text, colour) pairs that describe the reward for beating an expedition opponent.

    `prize` is None for the last opponent, who gives no reward.
    """
    if prize is None:
        return [("Win here, and the expedition is done.", "pink bold")]
    title = f"{'Rare prize' if prize.is_rare else 'Prize'}: {prize.title}"
    return [(title, "pink bold" if prize.is_rare else "bold"), (prize.effect, "muted")]


def _rows_needed(blocks: list[list[Span]], width: int) -> int:
    """Return the number of rows that all the paragraphs take when wrapped to that width."""
    return sum(len(wrap(text, width)) for block in blocks for text, _ in block)
