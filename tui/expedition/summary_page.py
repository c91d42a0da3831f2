"""The page at the end of a run: its route, its build, its score and what it has earned."""

from collections import Counter

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region

from engine.modes.expedition import runs
from engine.modes.expedition.builds import build_of
from engine.modes.expedition.logbook import Logbook
from engine.modes.expedition.score import deeds_of
from engine.modes.expedition.state import Run
from engine.modes.expedition.text import deck_changes_of
from engine.text import listed
from tui.drawing.canvas import Canvas
from tui.drawing.lettering import draw_big_text
from tui.drawing.panels import draw_backdrop, draw_panel
from tui.expedition.blocks import Block, block, charm_block, draw_blocks, rows_of
from tui.expedition.build_page import route_page
from tui.expedition.run_charms import charms_named
from tui.expedition.run_page import RunPage
from tui.expedition.stop_text import route_blocks
from tui.expedition.trail_map import TrailMap, TrailModel
from tui.widgets.bindings import key
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import Picture

_SCORE_WIDTH, _WIDTH_FOR_ROUTE = 30, 116


class SummaryPage(RunPage):
    """Sums up the run that has just ended. It lies on top of the page that starts another."""

    DEFAULT_CSS = """
    SummaryPage #outcome { height: 2; }
    SummaryPage #panels { height: 1fr; }
    """
    BINDINGS = [key("enter,space", "close", "set out again"), key("r", "route", "route")]

    def __init__(self, logbook: Logbook, run: Run) -> None:
        super().__init__(run)
        self._logbook, self._map = logbook, TrailMap(TrailModel(run))

    def compose(self) -> ComposeResult:
        yield from self.compose_header()
        yield Picture(self._draw_outcome, id="outcome")
        yield self._map
        yield Picture(self._draw_panels, id="panels")
        yield KeyBar()

    def on_resize(self, event: events.Resize) -> None:
        rows = event.size.height
        self._map.styles.height = 8 if rows < 36 else 13 if rows < 46 else rows * 2 // 5

    def action_close(self) -> None:
        self.action_back()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "route" or bool(self.run.attempts)

    def action_route(self) -> None:
        self.app.push_screen(route_page(self.run))

    def _draw_outcome(self, canvas: Canvas) -> None:
        run, news = self.run, self._news()
        if run.is_finished:
            outcome = block(f"You beat {runs.boss_of(run).name}!", "good bold")
        elif run.is_given_up or not run.attempts:
            outcome = block("The expedition is over: you gave it up.", "bold")
        else:
            winner = runs.character_at(run, run.attempts[-1].stop)
            heading = (f"The expedition is over: {winner.name} took your last life.", "bad bold")
            outcome = Block([heading, (f' "{winner.gloat}"', "italic muted")], 1, [heading])
        blocks = [outcome, block(" ".join(news), "pink bold")]
        draw_blocks(canvas, canvas.area.shrink((0, 1, 0, 1)), blocks)

    def _news(self) -> list[str]:
        """Return a sentence on each thing that the run has earned."""
        run, logbook, news = self.run, self._logbook, []
        if heroes := [hero.name for hero in logbook.just_earned]:
            news.append(f"You can now set out as {listed(heroes)}.")
        if run.is_finished and run.depth == logbook.deepest < len(run.campaign.depths):
            news.append(f"Depth {run.depth + 1} is open.")
        best = logbook.best[0] if len(logbook.best) > 1 else None
        if best and (best.seed, best.score) == (run.seed, deeds_of(run).score):
            news.append("Your best run!")
        return news

    def _draw_panels(self, canvas: Canvas) -> None:
        draw_backdrop(canvas)
        rest, score = canvas.area.split_vertical(-max(_SCORE_WIDTH, canvas.width // 4))
        if canvas.width >= _WIDTH_FOR_ROUTE and self.run.attempts:
            route, rest = rest.split_vertical(rest.width * 9 // 20)
            inside = _panel(canvas, route.shrink((0, 1, 0, 0)), "Route")
            lines = route_blocks(self.run)
            draw_blocks(canvas, inside, lines[-inside.height :])
        build = build_of(self.run.campaign, self.run.charms)
        title = f"Build: {build}" if build else "Build"
        inside = _panel(canvas, rest.shrink((0, 1, 0, 0)), title)
        draw_blocks(canvas, inside, self._build_blocks(inside))
        self._draw_score(canvas, score)

    def _build_blocks(self, area: Region) -> list[Block]:
        """Return the charms, with their text if it fits, and then the changes to the deck."""
        run = self.run
        changes = Counter(deck_changes_of(run)).items()
        words = " ".join(f"{name} ({n} times)." if n > 1 else f"{name}." for name, n in changes)
        deck = block(f"Deck: {words}" if words else "", "cyan", 0)
        charms = [charm_block(charm) for charm in charms_named(run.campaign, run.charms)]
        if not (charms or words):
            return [block("No charms, and the deck that you set out with.", "muted")]
        if rows_of([*charms, deck], area.width) > area.height:
            return [block(", ".join(run.charms), "accent bold", 1), deck]
        return [*(each._replace(is_joined=True) for each in charms), deck]

    def _draw_score(self, canvas: Canvas, area: Region) -> None:
        deeds = deeds_of(self.run)
        inside = _panel(canvas, area, f"Score {deeds.score}")
        lines = deeds.lines
        if canvas.pictures and (spare := inside.height - len(lines) - 1) >= 4:
            number, inside = inside.split_horizontal(min(9, spare))
            draw_big_text(canvas, number, str(deeds.score), "yellow", max_scale=2)
        for y, line in enumerate(lines, inside.y):
            canvas.text(inside.x, y, line.label)
            canvas.right(inside.right, y, str(line.points), "yellow bold")
        if len(lines) < inside.height:
            canvas.text(inside.x, inside.bottom - 1, f"Seed {self.run.seed}", "muted")


def _panel(canvas: Canvas, area: Region, title: str) -> Region:
    """Draw a panel, and return the room for its words."""
    inside = draw_panel(canvas, area, title).shrink((0, 1, 0, 1))
    return inside.grow((0, 0, int(canvas.pictures), 0))
