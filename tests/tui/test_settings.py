import errno
from dataclasses import replace

import pytest

from saves.settings import SettingsFile
from saves.store import Store
from tests.tui.helpers import choose, my_turn, running, table, text_of

pytestmark = pytest.mark.anyio
GAME = "jungle-brawl"


def stored():
    return SettingsFile(Store()).current


async def test_the_name_theme_and_pace_take_effect_and_are_stored():
    async with running() as pilot:
        await choose(pilot, "Settings")
        await choose(pilot, "Your name", "enter", *"Kim", "enter")
        await choose(pilot, "Theme", "left")
        await choose(pilot, "Pace of play", "right")
        assert not pilot.app.current_theme.dark
        table(GAME)(pilot.app)
        await pilot.pause()
        assert "Kim" in text_of(pilot.app)
        assert pilot.app.screen.move_pause > 1
    assert (stored().name, stored().theme, stored().pace) == ("Kim", "daylight", "slow")


async def test_the_table_is_remembered():
    async with running() as pilot:
        for row in ("New game", "Jungle Brawl"):
            await choose(pilot, row)
        await choose(pilot, "Opponents", "left")
        await choose(pilot, "Monkey", "left")
        await choose(pilot, "Start the game")
    async with running() as pilot:
        for row in ("New game", "Jungle Brawl", "Start the game"):
            await choose(pilot, row)
        assert [player.bot.level for player in pilot.app.session.record.players[1:]] == [
            "easy",
            "normal",
        ]


async def test_a_remembered_table_of_any_shape_opens():
    odd = {"table": {"levels": [[], 3, "hard"] * 9, "rules": {}, "decks": 7, "level": None}}
    SettingsFile(Store()).update(lambda settings: settings.with_game(GAME, remembered=odd))
    async with running() as pilot:
        for row in ("New game", "Jungle Brawl", "Start the game"):
            await choose(pilot, row)
        assert len(pilot.app.session.record.players) == 4


async def test_an_adaptive_rematch_is_gentler_after_a_loss():
    async with running(table(GAME, levels=["adaptive"])) as pilot:
        before = pilot.app.session.record.bot(1)
        await pilot.press("escape")
        await choose(pilot, "Resign")
        await choose(pilot, "Resign")
        await my_turn(pilot)
        await choose(pilot, "Rematch")
        after = pilot.app.session.record.bot(1)
    assert after.level == "adaptive"
    assert (after.iterations, -after.mistakes) < (before.iterations, -before.mistakes)


async def test_damaged_settings_give_the_defaults_and_a_notice(monkeypatch):
    SettingsFile(Store()).update(lambda settings: replace(settings, name="Kim"))
    for file in Store().config.glob("settings*"):
        file.write_bytes(b"\0" * 40)
    monkeypatch.setattr("tests.tui.helpers.store_instant_settings", lambda: None)
    async with running() as pilot:
        assert pilot.app.settings.name == "You"
        assert any("settings" in note.message for note in pilot.app._notifications)


async def test_a_change_that_the_disk_refused_is_written_when_the_app_ends(monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with running() as pilot:
        with monkeypatch.context() as full_disk:
            full_disk.setattr("saves.disk.write", refuse)
            pilot.app.change_settings(lambda settings: replace(settings, name="Kim"))
        assert stored().name == "You"
    assert stored().name == "Kim"
