"""A value out of range is refused on loading, and all that the game itself writes is in range."""

from dataclasses import asdict, replace
from functools import reduce
from math import inf, nan
from operator import getitem
from pathlib import Path

import pytest

from ai.catalog import strategy_for
from ai.levels import MAX_ITERATIONS, bot_named
from ai.strength.adaptive import adaptive_bot
from engine.catalog import GAMES
from engine.setup import BotSettings
from saves.errors import DamagedError
from saves.format import SAVE, contents_of, unpack_record
from saves.settings import Settings, SettingsFile
from tests.saves.making import new_record, packed, play, rewrite

BAD_BOTS = [
    *({"speed": value} for value in (1e308, 1e6, -1, inf, nan)),
    *({"aggression": value} for value in (1.5, -0.1, 1e308, nan)),
    *({"mistakes": value} for value in (1.5, -0.1, nan)),
    *({"iterations": value} for value in (-1, MAX_ITERATIONS + 1, 2**63, 1.5)),
    {"kind": "search", "iterations": 0},
    {"kind": "oracle"},
    {"insight": 2},
    {"level": 3},
]
BAD_VALUES = {
    "rules": [-1],
    "summary.updated": [-1, 1e300, nan],
    "summary.clock_lag": [-1, 1e300, nan],
    "summary.players": [0, 2**63 - 1],
    "summary.moves": [-1, 2**63 - 1],
    "summary.score": [-1, 2, nan],
    "summary.dice.0": [-1, 2**63 - 1],
    "summary.kind": ["wager"],
    "history.elapsed_ms": [-1, 2**63 - 1],
    "history.undos": [-1, 2**64 - 1],
    "history.hints": [-1, 2**64 - 1],
    "history.reloads": [-1, 2**64 - 1],
    "history.changes.0.move": [-1, 5],
    "history.changes.0.seat": [-1, 0, 2],
    "log.0.0": [-1, 2**63 - 1],
    "log.0.1": [-1, 2],
}


def save_with(place, value):
    record = play(new_record(), 4)
    record.change_bot(1, BotSettings("easy"))
    contents = SAVE.unpack(SAVE.pack(contents_of(record)))
    *path, last = (int(step) if step.isdigit() else step for step in place.split("."))
    reduce(getitem, path, contents)[last] = value
    return packed(contents)


def test_a_save_whose_bot_would_crash_the_game_is_refused(store):
    with pytest.raises(DamagedError, match=r"a bot's speed is 1e\+308, but must be from 0 to"):
        store.read(Path(__file__).parents[1] / "fixtures/cases/huge-speed.cjsave")


@pytest.mark.parametrize("bot", BAD_BOTS, ids=str)
def test_a_bot_out_of_range_is_refused_wherever_it_is_stored(store, bot):
    field = list(bot)[-1]
    for place in ("setup.players.1.bot", "history.changes.0.bot"):
        with pytest.raises(DamagedError, match=field):
            unpack_record(save_with(place, bot))
    file = SettingsFile(store)
    file.update(lambda settings: settings)
    rewrite(file.path, games={"brawl": {"custom": bot}})
    file = SettingsFile(store)
    assert file.current == Settings(has_gentle_start=True), "the second copy, of a new player"
    assert field in file.notice.rpartition("damaged")[2]


@pytest.mark.parametrize("place", BAD_VALUES)
def test_any_other_value_out_of_range_is_refused(place):
    for value in BAD_VALUES[place]:
        with pytest.raises(DamagedError):
            unpack_record(save_with(place, value))


@pytest.mark.parametrize("game", GAMES)
def test_every_bot_that_a_player_can_choose_is_in_range(game):
    strategy = strategy_for(game)
    names = ["random", "mcts:1", f"mcts:{MAX_ITERATIONS}", *strategy.levels, *strategy.sparring]
    bots = [bot_named(game, name) for name in names]
    bots += [
        adaptive_bot(game, [(score, 2)] * games, 0.5) for score in (0, 1) for games in range(20)
    ]
    bots += [replace(bots[0], speed=speed) for speed in (0.35, 10.0)]  # The ends of --speed.
    for bot in bots:
        setup = unpack_record(save_with("setup.players.1.bot", asdict(bot))).match.setup
        assert setup.players[1].bot == bot
