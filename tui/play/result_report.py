"""What the player is told at the end of a game, and what they can do next."""

from typing import NamedTuple

from engine.text import count
from tui.play.destinations import ToHome
from tui.play.modes.mode import NextStep
from tui.play.progress import ProgressReport
from tui.play.seat_view import AnySeatView
from tui.play.session import AnySession
from tui.play.statistics import Statistics
from tui.play.tables import code_of


class ResultReport(NamedTuple):
    """The contents of the dialog that shows a game's result."""

    text: str
    next_steps: list[NextStep]
    deal_code: str | None


def report_result(session: AnySession, seat_view: AnySeatView) -> ResultReport:
    """Return the text, the menu choices and the deal code to show when the session's game ends."""
    mode, record, match = session.mode, session.record, session.match
    home = NextStep("Home", ToHome())
    if mode.closing_words:
        return ResultReport(mode.closing_words, [*mode.next_steps(record, None), home], None)
    summary = record.summary()
    progress = ProgressReport(Statistics(session.store, latest=summary), summary)
    minutes, seconds = divmod(session.clock.ms // 1000, 60)
    sentences = (
        seat_view.ending(match.game),
        f"{count(len(match.log), 'move')} in {minutes}:{seconds:02}.",
        mode.consequence(summary.score or 0.0),
        progress.rating_sentence,
        progress.adaptive_sentence,
    )
    steps = [*mode.next_steps(record, progress.next_level), home]
    return ResultReport(" ".join(filter(None, sentences)), steps, code_of(match))
