"""The words that describe a stored game in a list."""

from datetime import datetime

from engine.catalog import GAMES, game_named
from engine.text import count, printable, shorten
from saves.folder import Listing
from saves.record import Summary
from saves.results import Result


def title(summary: Summary) -> str:
    """Return the title of the game that was played, such as "Jungle Brawl"."""
    return game_named(summary.game).title if summary.game in GAMES else printable(summary.game)


def progress(summary: Summary) -> str:
    """Return the result, such as "won", or for an unfinished game a few words on how it stands."""
    if len(summary.winners) == 1:
        return f"{shorten(summary.winners[0], 20)} won"
    if summary.winners:
        return "drawn" if set(summary.winners) & set(summary.friends) else "bots won"
    if summary.friends:  # The game's own words are from one seat's side.
        return count(summary.moves, "move")
    if not summary.finished or summary.score is None:
        return printable(summary.progress)
    return "won" if summary.score == 1 else "drawn" if summary.score else "lost"


def date(summary: Summary | Result) -> str:
    """Return when the game was saved: the day and time, or the day and year if not this year."""
    try:
        when = datetime.fromtimestamp(summary.updated)
    except (OverflowError, OSError, ValueError):
        return "undated"
    return when.strftime("%d %b %H:%M" if when.year == datetime.now().year else "%d %b  %Y")


def headline(listing: Listing) -> str:
    """Return a stored game's title and its result or progress, in one line."""
    summary = listing.summary
    return f"{title(summary)}: {progress(summary)}" if summary else "a game that will not open"
