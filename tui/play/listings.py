"""The words that describe a stored game in a list."""

from datetime import datetime

from engine.catalog import GAMES, game_named
from engine.setup import OWN, Seat, level_name
from engine.text import count, printable, shorten
from saves.folder import Listing
from saves.record import Record, Summary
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


def stand_in_news(record: Record) -> dict[int, str]:
    """Return a sentence for each move at which Normal took over from one of the player's own bots,
    or the bot came back. Its key is the number of moves that came before."""
    news: dict[int, str] = {}
    away: dict[Seat, bool] = {}
    for made, entry in enumerate(record.match.log):
        bot = record.match.setup.players[entry.seat].bot
        is_away = record.has_stand_in(entry.seat, made)
        if bot and bot.kind == OWN and is_away != away.get(entry.seat, False):
            away[entry.seat], name = is_away, level_name(bot.level)
            what = f"Normal stood in for {name}" if is_away else f"{name} played again"
            news[made] = f"{what} from move {made + 1}."
    return news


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
