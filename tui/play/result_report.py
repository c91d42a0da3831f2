"""What the player is told at the end of a game, and what they can do next."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from engine.text import count
from saves.settings import SettingsFile
from tui.play.destinations import NextStep, ToHome
from tui.play.seat_view import AnySeatView
from tui.play.session import AnySession
from tui.play.tables import code_of


class ResultReport(NamedTuple):
    """The contents of the dialog that shows a game's result."""

    text: str
    next_steps: list[NextStep]
    deal_code: str | None
    is_unsaved: bool = False
    """Whether the disk is refusing the game, so that quitting now could lose its result."""
    with_progress: "Callable[[], ResultReport] | None" = None
    """Returns this report with what the game did to the rating and the opponents, if anything.

    That needs the statistics of every game so far, so the dialog opens without it.
    """


def report_result(
    session: AnySession, seat_view: AnySeatView, has_progress: bool = False
) -> ResultReport:
    """Return the text, the menu choices and the deal code to show when the session's game ends."""
    mode, record, match = session.mode, session.record, session.match
    home = NextStep("Home", ToHome())
    if mode.closing_words:
        return ResultReport(mode.closing_words, [*mode.next_steps(record, None), home], None)
    minutes, seconds = divmod(session.clock.ms // 1000, 60)
    sentences = [
        mode.ending(match.game, seat_view),
        f"{count(len(match.log), 'move')} in {minutes}:{seconds:02}.",
    ]
    next_level, with_progress = None, None
    if result := session.result:
        sentences.append(mode.consequence(result.score))
        if record.stand_ins and mode.is_counted:
            sentences.append("A search failed, so it counts as against a rule-based bot.")
        if has_progress:
            from tui.play.progress import ProgressReport
            from tui.play.statistics import Statistics

            settings = SettingsFile(session.store).current
            progress = ProgressReport(Statistics(session.store), result, settings)
            sentences += [progress.rating_sentence, progress.adaptive_sentence]
            next_level = progress.next_level
        elif mode.is_counted or result.is_rated:
            with_progress = partial(report_result, session, seat_view, has_progress=True)
    elif mode.is_counted or mode.is_only_chance:
        sentences.append("This game's result was on record already, and stands.")
    if record.stand_ins and match.setup.has_own_bot:
        sentences.append("A bot failed, so Normal made moves in its place.")
        sentences.append("; ".join(dict.fromkeys(session.failed_bots.values())))
    steps = [*mode.next_steps(record, next_level), home]
    text = " ".join(filter(None, sentences))
    return ResultReport(text, steps, code_of(match), bool(session.save_error), with_progress)
