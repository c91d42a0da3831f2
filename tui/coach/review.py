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
from tui.coach.asking import ask, described, explained, percent
from tui.coach.replay import Jump, ReplayPage
from tui.coach.report import Account, Moment, Moments, Plot, Report, Status
from tui.screens.page import Page
from tui.sight import look
from tui.widgets.key_bar import KeyBar, key
from tui.widgets.labels import Title
from tui.widgets.zone import Zone
from tui.worker import WorkerLostError

_DEEPER = 5
_FRAME = 0.15


class ReviewPage(Page):
    """It follows the player, or in a game between bots any one of them."""

    DEFAULT_CSS = """
    ReviewPage Horizontal { height: 1fr; }
    ReviewPage Plot { width: 1fr; height: 100%; }
    ReviewPage Account { width: 28; height: 100%; }
    ReviewPage Status { height: 1; }
    ReviewPage Moments { height: 11; }
    ReviewPage.-tall Moments { height: 14; }
    """
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]
    BINDINGS = [
        key("up,shift+tab", "move(-1)"),
        key("down,tab", "move(1)", "move", "↑↓"),
        key("enter,space", "visit", "see it"),
        key("1,ampersand", "visit(0)"),
        key("2,é", "visit(1)"),
        key("3,quotation_mark", "visit(2)"),
        key("r,R", "replay", "replay"),
        key("d,D", "deeper", "look deeper"),
        key("a,A", "again", "try again"),
        key("n,N", "next_seat", "next player"),
        key("q,Q", "back"),
    ]

    def __init__(self, record: Record) -> None:
        super().__init__()
        self._record = record
        self._game = record.match.game.name
        self._seat = record.match.setup.human or 0
        self._title = Title()
        self._zones = Plot(), Account(), Status(), Moments()
        self._reset(depth=1)

    def _reset(self, depth: int) -> None:
        self._depth = depth
        self.review = Review(self._record.match, self._seat, usual_effort(self._game, depth))
        self._moments: tuple[Moment, ...] = ()
        self._cursor = 0
        self._trouble = ""

    def compose(self) -> ComposeResult:
        plot, account, status, moments = self._zones
        yield self._title
        yield Horizontal(plot, account)
        yield status
        yield moments
        yield KeyBar()

    def on_mount(self) -> None:
        self._frames = self.set_interval(_FRAME, self._update)
        self._start()

    def _start(self) -> None:
        match = self._record.match
        name = look(match, self._seat).name(self._seat)
        whose = f"  ›  {name}" if match.setup.human is None else ""
        self._title.show(f"Review  ›  {match.game.title}{whose}")
        self._frames.resume()
        self._update()
        self.workers.cancel_node(self)
        self.spawn(self._work)

    async def _work(self) -> None:
        try:
            await self.review.work(partial(ask, self.app.worker))
        except WorkerLostError:
            self._trouble = "The coach's search stopped, so the review is incomplete."
        self._frames.pause()
        self._update()

    def _update(self) -> None:
        review, stake = self.review, strategy_for(self._game).stake
        if not self._moments:
            self._moments = tuple(map(self._word, review.turning_points))
        report = Report(review, review.progress, stake, self._moments, self._cursor, self._trouble)
        for zone in self._zones:
            zone.show(report)
        self.refresh_bindings()

    def _word(self, point: TurningPoint) -> Moment:
        moment = partial(Moment, point.position, point.before, point.after)
        game, view = self._game, self.review.timeline.view(point.position)
        if verdict := point.verdict:
            better = verdict.better.move
            played = f"You chose: {described(game, view, verdict.played.move)}."
            return moment(played, described(game, view, better), explained(game, view, better))
        source = self._record.match
        match = Match(source.game, source.setup, source.seed, source.log[: point.position + 1])
        sight = look(match, self._seat, moved=True)
        names = [sight.name(seat) for seat in match.seats]
        entry = match.log[-1]
        # One line alone may say only that a turn began.
        lines = [event.tell(names) for event in sight.events if event.words]
        told = printable(" ".join(lines[-max(2, sum(bool(e.words) for e in sight.fresh)) :]))
        if point.position in self.review.timeline.decisions:
            remark = "The coach found no clearly better move."
        else:
            remark = "It was out of your hands."
        return moment(told or f"{names[entry.seat]} moved.", "", remark)

    def on_zone_hovered(self, message: Zone.Hovered) -> None:
        if isinstance(message.meaning, int):
            self.action_move(message.meaning - self._cursor)

    def on_zone_picked(self, message: Zone.Picked) -> None:
        if isinstance(message.meaning, Jump):
            self.action_replay(message.meaning.position)
        elif isinstance(message.meaning, int):
            self.action_visit(message.meaning)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        offered = {
            "move": len(self._moments) > 1,
            "visit": bool(self._moments),
            "deeper": self._depth == 1 and self.review.progress == 1,
            "again": bool(self._trouble),
            "next_seat": self._record.match.setup.human is None,
        }
        return offered.get(action, True)

    def action_move(self, rows: int) -> None:
        self._cursor = (self._cursor + rows) % max(1, len(self._moments))
        self._update()

    def action_visit(self, number: int | None = None) -> None:
        number = self._cursor if number is None else number
        if number < len(self._moments):
            self.action_replay(self._moments[number].position)

    def action_replay(self, position: int = 0) -> None:
        if self.is_active:
            notes = {moment.position: _note(moment) for moment in self._moments}
            self.app.push_screen(ReplayPage(self._record, position, notes, self._seat))

    def action_deeper(self) -> None:
        self._reset(_DEEPER)
        self._start()

    def action_again(self) -> None:
        self._reset(self._depth)
        self._start()

    def action_next_seat(self) -> None:
        self._seat = (self._seat + 1) % len(self._record.match.seats)
        self._reset(depth=1)
        self._start()


def _note(moment: Moment) -> str:
    before, after = percent(moment.before), percent(moment.after)
    if moment.better:
        return f"Better ({before}, not {after}): {moment.better}."
    return f"The next move takes your chance from {before} to {after}."
