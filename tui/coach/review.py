"""The review of a game, which fills in while the player watches."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from ai.catalog import strategy_for
from ai.coach.review import Review, usual_effort
from ai.coach.turning_points import TurningPoint
from engine.match import Match
from engine.text import printable
from saves.record import Record
from tui.coach.jobs import run_job
from tui.coach.replay import Jump, ReplayPage
from tui.coach.review_zones import (
    ChancePlot,
    GradeAndLuck,
    ReviewModel,
    ReviewStatus,
    TurningPointList,
    TurningPointText,
)
from tui.coach.wording import describe_move, explain_move, percent
from tui.play.seat_view import seat_view_of
from tui.play.worker import WorkerLostError
from tui.screens.page import Page
from tui.widgets.bindings import key
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import Title
from tui.widgets.zone import Zone

_DEEP_REVIEW = 5
_REDRAW_SECONDS = 0.15


class ReviewPage(Page):
    """Reviews the player's moves; in a game between bots, those of any one of them."""

    DEFAULT_CSS = """
    ReviewPage Horizontal { height: 1fr; }
    ReviewPage ChancePlot { width: 1fr; height: 100%; }
    ReviewPage GradeAndLuck { width: 28; height: 100%; }
    ReviewPage ReviewStatus { height: 1; }
    ReviewPage TurningPointList { height: 11; }
    ReviewPage.-tall TurningPointList { height: 14; }
    """
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]
    BINDINGS = [
        key("up,shift+tab", "move(-1)"),
        key("down,tab", "move(1)", "move", "↑↓"),
        key("enter,space", "visit", "see it"),
        key("1,ampersand", "visit(0)"),
        key("2,é", "visit(1)"),
        key("3,quotation_mark", "visit(2)"),
        key("r", "replay", "replay"),
        key("d", "deeper", "look deeper"),
        key("a", "again", "try again"),
        key("n", "next_seat", "next player"),
        key("q", "back"),
    ]

    def __init__(self, record: Record) -> None:
        super().__init__()
        self._record = record
        self._game = record.match.game.name
        self._seat = record.match.setup.human or 0
        self._title = Title()
        self._zones = ChancePlot(), GradeAndLuck(), ReviewStatus(), TurningPointList()
        self._reset(depth=1)

    def _reset(self, depth: int) -> None:
        self._depth = depth
        self.review = Review(self._record.match, self._seat, usual_effort(self._game, depth))
        self._points: tuple[TurningPointText, ...] = ()
        self._cursor = 0
        self._error = ""

    def compose(self) -> ComposeResult:
        plot, grade, status, points = self._zones
        yield self._title
        yield Horizontal(plot, grade)
        yield status
        yield points
        yield KeyBar()

    def on_mount(self) -> None:
        self._frames = self.set_interval(_REDRAW_SECONDS, self._update)
        self._start()

    def _start(self) -> None:
        match = self._record.match
        name = seat_view_of(match, self._seat).name(self._seat)
        whose = f"  ›  {name}" if match.setup.human is None else ""
        self._title.show(f"Review  ›  {match.game.title}{whose}")
        self._frames.resume()
        self._update()
        self.workers.cancel_node(self)
        self.spawn(self._work)

    async def _work(self) -> None:
        try:
            await self.review.work(partial(run_job, self.host.worker))
        except WorkerLostError:
            self._error = "The coach's search stopped, so the review is incomplete."
        self._frames.pause()
        self._update()

    def _update(self) -> None:
        review, stake = self.review, strategy_for(self._game).stake
        if not self._points:
            self._points = tuple(map(self._describe, review.turning_points))
        model = ReviewModel(review, review.progress, stake, self._points, self._cursor, self._error)
        for zone in self._zones:
            zone.show(model)
        self.refresh_bindings()

    def _describe(self, point: TurningPoint) -> TurningPointText:
        text = partial(TurningPointText, point.position, point.before, point.after)
        game, view = self._game, self.review.timeline.view(point.position)
        if verdict := point.verdict:
            better = verdict.better.move
            played = f"You chose: {describe_move(game, view, verdict.played.move)}."
            return text(played, describe_move(game, view, better), explain_move(game, view, better))
        source = self._record.match
        match = Match(source.game, source.setup, source.seed, source.log[: point.position + 1])
        seat_view = seat_view_of(match, self._seat, moved=True)
        names = [seat_view.name(seat) for seat in match.seats]
        entry = match.log[-1]
        # One line alone may say only that a turn began.
        lines = [event.tell(names) for event in seat_view.events if event.words]
        new_lines = sum(bool(event.words) for event in seat_view.new_events)
        told = printable(" ".join(lines[-max(2, new_lines) :]))
        if point.position in self.review.timeline.decisions:
            remark = "The coach found no clearly better move."
        else:
            remark = "It was out of your hands."
        return text(told or f"{names[entry.seat]} moved.", "", remark)

    def on_zone_hovered(self, message: Zone.Hovered) -> None:
        if isinstance(message.target, int):
            self.action_move(message.target - self._cursor)

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        if isinstance(message.target, Jump):
            self.action_replay(message.target.position)
        elif isinstance(message.target, int):
            self.action_visit(message.target)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        offered = {
            "move": len(self._points) > 1,
            "visit": bool(self._points),
            "deeper": self._depth == 1 and self.review.progress == 1,
            "again": bool(self._error),
            "next_seat": self._record.match.setup.human is None,
        }
        return offered.get(action, True)

    def action_move(self, rows: int) -> None:
        self._cursor = (self._cursor + rows) % max(1, len(self._points))
        self._update()

    def action_visit(self, number: int | None = None) -> None:
        number = self._cursor if number is None else number
        if number < len(self._points):
            self.action_replay(self._points[number].position)

    def action_replay(self, position: int = 0) -> None:
        if self.is_active:
            notes = {point.position: _note(point) for point in self._points}
            self.app.push_screen(ReplayPage(self._record, position, notes, self._seat))

    def action_deeper(self) -> None:
        self._reset(_DEEP_REVIEW)
        self._start()

    def action_again(self) -> None:
        self._reset(self._depth)
        self._start()

    def action_next_seat(self) -> None:
        self._seat = (self._seat + 1) % len(self._record.match.seats)
        self._reset(depth=1)
        self._start()


def _note(point: TurningPointText) -> str:
    before, after = percent(point.before), percent(point.after)
    if point.better:
        return f"Better ({before}, not {after}): {point.better}."
    return f"The next move takes your chance from {before} to {after}."
