"""`cardjungle daily`: opens the deal of today, or of an earlier day."""

import argparse
import re
import unicodedata
from contextlib import suppress
from datetime import date

from engine.catalog import GAMES, game_named
from engine.errors import SetupError
from engine.modes.daily_deal import FIRST_DAY, wrong_clock
from engine.text import shorten
from tui.commands.launch import launch
from tui.play.destinations import ToDailyDeal
from tui.play.tables import deal_for


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=", ".join(GAMES))
    about = "an earlier day's deal, as practice"
    parser.add_argument("--date", type=_date, metavar="YYYY-MM-DD", help=about)


def run(args: argparse.Namespace) -> int:
    """Open the app at a game's daily deal for the given date or today. Return the exit status."""
    game, day = game_named(args.game).name, args.date or date.today()
    if date.today() < FIRST_DAY:
        raise SetupError(wrong_clock(date.today()))
    if day > date.today():
        raise SetupError(f"the deal of {day} is not out yet; today is {date.today()}")
    deal_for(game, day)  # This raises any error now, before the app takes over the screen.
    return launch(lambda app: app.go(ToDailyDeal(game, day)))


def _date(text: str) -> date:
    """Parse a date given as year, month and day, with any one character between the parts."""
    plain = unicodedata.normalize("NFKC", text).strip()
    if parts := re.fullmatch(r"(\d{4})\D(\d\d?)\D(\d\d?)", plain):
        with suppress(ValueError):
            return date(*map(int, parts.groups()))
    raise argparse.ArgumentTypeError(f"'{shorten(text)}' is not a date such as {date.today()}")
