"""The page that shows the coach's review of a game, and fills in as the coach works."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from ai.catalog import strategy_for
from ai.coach.marks import SERIOUS_MARKS
from ai.coach.review import Review
from ai.processes import WorkerError
from saves.record import Record
from tui.coach.practice_screens import PracticeScreens
from tui.coach.replay import ReplayPage
from tui.coach.review_zones import (
    ChancePlot,
    GradeAndLuck,
    PlaySummary,
    ReviewModel,
    Story,
    TurningPointList,
)
from tui.coach.slider import JumpTo
from tui.play.replay import Replay
from tui.screens.page import Page
from tui.widgets.bindings import key
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import Title
from tui.widgets.zone import Zone


class ReviewPage(Page):
    """Shows the review of one person's moves, or of one bot's in a game between bots."""

    DEFAULT_CSS = """
    ReviewPage Horizontal { height: 1fr; }
    ReviewPage ChancePlot { width: 1fr; height: 100%; }
    ReviewPage GradeAndLuck { width: 26; height: 100%; margin-left: 1; }
    ReviewPage Story { height: auto; min-height: 2; max-height: 4; }
    ReviewPage PlaySummary { height: 1; }
    ReviewPage TurningPointList { height: 8; }
    ReviewPage.-tall TurningPointList { height: auto; min-height: 8; max-height: 45%; }
    ReviewPage.-tall GradeAndLuck { width: 32; }
    """
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]
    BINDINGS = [
        key("up,k,shift+tab", "move(-1)"),
        key("down,j,tab", "move(1)", "move", "↑↓"),
        key("enter,space", "open_point", "see it"),
        key("1,ampersand", "open_point(0)"),
        key("2,é", "open_point(1)"),
        key("3,quotation_mark", "open_point(2)"),
        key("t", "practise", "retry your mistakes"),
        key("r", "replay", "replay"),
        key("a", "start_review", "try again"),
        key("n", "next_seat", "next player"),
        key("q", "back"),
    ]

    def __init__(self, record: Record) -> None:
        super().__init__()
        self._record, self._replay = record, Replay(record)
        self._title = Title()
        self._zones = Story(), ChancePlot(), GradeAndLuck(), PlaySummary(), TurningPointList()
        self.model = self._empty_model()

    @property
    def review(self) -> Review | None:
        """The coach's assessment of the reviewed player's decisions, or None until there is one."""
        return self.model.review

    def compose(self) -> ComposeResult:
        story, plot, grade, summary, points = self._zones
        yield self._title
        yield story
        yield Horizontal(plot, grade)
        yield summary
        yield points
        yield KeyBar()

    def on_mount(self) -> None:
        """Start the coach's review of the game as soon as the page opens."""
        self.action_start_review()

    def _empty_model(self) -> ReviewModel:
        """Return the data that the page shows before the coach has reviewed any move."""
        replay = self._replay
        rival = replay.view().name((replay.seat + 1) % len(replay.seats))
        strategy = strategy_for(replay.game.name)
        return ReviewModel(
            replay.total_moves,
            len(replay.seats),
            strategy.stake,
            rival,
            strategy.appraiser is not None,
        )

    async def _load_review(self) -> None:
        """Have the coach review the game, showing its progress and then the result or an error."""

        def show(chances: list[float]) -> None:
            self._show(self.model._replace(chances=chances))

        try:
            review = await self._replay.review(self.host.worker, show)
        except WorkerError as error:
            self._show(self.model._replace(error=f"The review is incomplete: {error}."))
        else:
            self._show(self.model._replace(chances=review.chances, review=review))

    def _show(self, model: ReviewModel) -> None:
        """Store the review's latest state, and redraw every panel and the key bar from it."""
        self.model = model
        for zone in self._zones:
            zone.show(model)
        if model.review:
            self._zones[0].refresh(layout=True)
            self._zones[-1].refresh(layout=True)
        self.refresh_bindings()

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        """Open the replay at a clicked point of the plot, or select a clicked key moment.

        A click on the moment that is already selected opens the replay there.
        """
        if isinstance(message.target, JumpTo):
            self.action_replay(message.target.position)
        elif message.target == self.model.cursor:
            self.action_open_point()
        elif isinstance(message.target, int):
            self._show(self.model._replace(cursor=message.target))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Turn off the keys for turning points and for practising mistakes while there are none.

        Restarting the review is offered only after it fails, and changing seat only in a game
        among friends or between bots.
        """
        offered = {
            "move": len(self.model.points) > 1,
            "open_point": bool(self.model.points),
            "practise": bool(self._mistakes()),
            "start_review": bool(self.model.error),
            "next_seat": len(self._replay.seats_to_follow) > 1,
        }
        return offered.get(action, True)

    def action_move(self, rows: int) -> None:
        """Move the cursor that many rows down the list of turning points, wrapping round."""
        model = self.model
        self._show(model._replace(cursor=(model.cursor + rows) % len(model.points)))

    def action_open_point(self, number: int | None = None) -> None:
        """Open the replay at the turning point with that index, or else at the selected one."""
        number = self.model.cursor if number is None else number
        if number < len(self.model.points):
            point = self.model.points[number]
            self.action_replay(point.position, opens_hint=point.verdict is not None)

    def action_replay(self, position: int = 0, opens_hint: bool = False) -> None:
        """Open the replay viewer at the position after that many moves."""
        if self.is_active:
            seat = self._replay.seat
            self.app.push_screen(ReplayPage(self._record, position, self.review, seat, opens_hint))

    def action_practise(self) -> None:
        """Practise the game's mistakes in order, starting from the selected turning point."""
        model = self.model
        first = model.points[model.cursor].position if model.points else 0
        positions = sorted(self._mistakes(), key=lambda position: position < first)
        name = self.host.settings.name
        exercises = [self._replay.exercise(name, each) for each in positions]
        PracticeScreens(self.host, exercises).show_next()

    def _mistakes(self) -> list[int]:
        """Return the positions in which the reviewed seat made a mistake or a blunder."""
        decisions = self.review.decisions if self.review else []
        return [each.position for each in decisions if each.mark in SERIOUS_MARKS]

    def action_start_review(self) -> None:
        """Clear the page, and review the game from the beginning."""
        replay = self._replay
        whose = f"  ›  {replay.view().name(replay.seat)}" if replay.seats_to_follow[1:] else ""
        self._title.show(f"Review  ›  {replay.game.title}{whose}")
        self._show(self._empty_model())
        self.workers.cancel_node(self)
        self.spawn(self._load_review)

    def action_next_seat(self) -> None:
        """Review the next person's play instead, or the next bot's in a game between bots."""
        self._replay = Replay(self._record, self._replay.next_seat)
        self.action_start_review()
