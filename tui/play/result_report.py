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
    is_unsaved: bool = False
    """Whether the disk is refusing the game, so that quitting now could lose its result."""


def report_result(session: AnySession, seat_view: AnySeatView) -> ResultReport:
    """Return the text, the menu choices and the deal code to show when the session's game ends."""
    mode, record, match = session.mode, session.record, session.match
    home = NextStep("Home", ToHome())
    if mode.closing_words:
        return ResultReport(mode.closing_words, [*mode.next_steps(record, None), home], None)
    minutes, seconds = divmod(session.clock.ms // 1000, 60)
    sentences = [
        seat_view.ending(match.game),
        f"{count(len(match.log), 'move')} in {minutes}:{seconds:02}.",
    ]
    next_level = None
    if result := session.result:
        progress = ProgressReport(Statistics(session.store), result)
        next_level = progress.next_level
        sentences += [mode.consequence(result.score), progress.rating_sentence]
        if record.stand_ins and mode.is_counted:
            sentences.append("A search failed, so it counts as against a rule-based bot.")
        sentences.append(progress.adaptive_sentence)
    elif mode.is_counted or mode.is_only_chance:
        sentences.append("This game's result was on record already, and stands.")
    steps = [*mode.next_steps(record, next_level), home]
    return ResultReport(
        " ".join(filter(None, sentences)), steps, code_of(match), bool(session.save_error)
    )
