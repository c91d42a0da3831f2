"""Reads the optional files beside a game's rules: its campaign and its schedule of daily deals."""

import tomllib
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING, Any

import msgspec

from engine.catalog import GAMES, game_named, package_of
from engine.errors import SetupError
from engine.modes.daily_deal import Week
from saves.decks import built_in_decks

if TYPE_CHECKING:  # The first frame of a game does not need it.
    from engine.modes.expedition.campaign import Campaign


def games_with_expeditions() -> list[str]:
    return [game for game in GAMES if _file(game, "expedition").is_file()]


def games_with_daily_deals() -> list[str]:
    return [game for game in GAMES if _file(game, "daily").is_file()]


@cache
def campaign_for(game: str) -> "Campaign":
    """Return the content of a game's expeditions, or raise `SetupError`."""
    from engine.modes.expedition.campaign import read_campaign
    from engine.modes.expedition.campaign_checks import check_campaign

    campaign = read_campaign(game, _read(game, "expedition", "expedition"), built_in_decks(game))
    check_campaign(campaign)
    return campaign


@cache
def weeks_of(game: str) -> list[Week]:
    """Return the game's schedules of daily deals. Raise `SetupError` if it has none."""
    return msgspec.convert(_read(game, "daily", "daily deal")["weeks"], list[Week])


def _read(game: str, name: str, mode: str) -> dict[str, Any]:
    """Return the game's `NAME.toml`, parsed. If it has none, raise `SetupError` naming `mode`."""
    if not _file(game, name).is_file():
        raise SetupError(f"{game_named(game).title} has no {mode}")
    return tomllib.loads(_file(game, name).read_text("utf-8"))


def _file(game: str, name: str) -> Traversable:
    """Return the file `NAME.toml` in the game's folder in `engine`, which may not exist."""
    return files(package_of("engine", game)) / f"{name}.toml"
