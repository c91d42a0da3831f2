from dataclasses import replace

import pytest

from engine.setup import BotSettings
from saves import data_file, disk
from saves.settings import GameSettings, Settings, SettingsFile, remembering
from tests.saves.making import AWKWARD_NAMES, packed, rewrite, unpacked


def setting(**changes):
    return lambda current: replace(current, **changes)


@pytest.fixture
def path(store):
    file = SettingsFile(store)
    file.update(setting(name="Ada"))
    return file.path


def new_settings(*fields, **named):
    """Return settings that began with no file."""
    return Settings(*fields, **named, has_gentle_start=True)


def test_a_new_player_has_the_defaults_and_no_notice(store, home):
    file = SettingsFile(store)
    assert (file.current, file.notice) == (new_settings(), None)
    assert file.current.game("brawl") == GameSettings("adaptive", None, False, {})
    assert not home.exists()


def test_settings_come_back_from_disk(store):
    custom = BotSettings("custom", "search", 500, mistakes=0.1, aggression=1, speed=0.8)
    chosen = Settings("Ada", "paper", "instant", "ascii", True, True).with_game(
        "brawl", level="custom", custom=custom, tutorial_offered=True, remembered={"keys": ["a"]}
    )
    assert SettingsFile(store).update(lambda _: chosen) == chosen
    assert SettingsFile(store).current == chosen


def test_two_copies_lose_no_setting(store):
    first, second = SettingsFile(store), SettingsFile(store)
    first.update(lambda current: current.with_game("brawl", level="hard"))
    second.update(lambda current: current.with_game("brawl", tutorial_offered=True))
    assert SettingsFile(store).current.game("brawl") == GameSettings("hard", None, True)


@pytest.mark.parametrize("damage", [b"", bytes(90), b"name = 'Ada'", slice(40)])
def test_settings_damaged_with_their_copy_fall_back_to_the_defaults(store, path, damage):
    damaged = damage if isinstance(damage, bytes) else path.read_bytes()[damage]
    path.write_bytes(damaged)
    disk.backup_of(path).write_bytes(damaged)
    file = SettingsFile(store)
    assert file.current == Settings()
    assert "default settings" in file.notice
    assert str(path) in file.notice
    file.update(setting(pace="fast"))
    assert (SettingsFile(store).current, file.notice) == (Settings(pace="fast"), None)
    assert path.with_suffix(".damaged").read_bytes() == damaged


def test_damaged_settings_come_back_whole_from_their_copy_but_deleted_ones_do_not(store, path):
    kept = SettingsFile(store).update(remembering("manifest-jungle", "halves", {"Keep": ["#"]}))
    path.write_bytes(bytes(90))
    file = SettingsFile(store)
    assert (file.current, "second copy" in file.notice) == (kept, True)
    file.update(setting(pace="fast"))
    assert SettingsFile(store).current == replace(kept, pace="fast")
    path.unlink()
    assert SettingsFile(store).current == new_settings()


def test_settings_damaged_while_running_are_written_again_whole(store, path):
    file = SettingsFile(store)
    path.write_bytes(b"")
    file.update(setting(pace="fast"))
    assert SettingsFile(store).current == new_settings("Ada", pace="fast")


def test_a_value_that_no_screen_could_use_is_damage(store, path):
    rewrite(path, pace="glacial")
    assert "'pace' is none of slow" in SettingsFile(store).notice


def test_a_setting_that_the_file_predates_takes_its_default(store, path):
    contents = unpacked(path) | {"games": {"brawl": {"level": "hard"}}}
    del contents["warnings"]
    path.write_bytes(packed(contents))
    file = SettingsFile(store)
    assert (file.current, file.notice) == (
        new_settings("Ada").with_game("brawl", level="hard"),
        None,
    )


def test_newer_settings_ask_for_an_upgrade_and_are_left_alone(store, path):
    rewrite(path, format=2)
    before, file = path.read_bytes(), SettingsFile(store)
    assert "upgrade" in file.notice
    assert file.update(setting(pace="fast")) == Settings(pace="fast")
    assert "upgrade" in file.notice
    assert path.read_bytes() == before


def test_on_a_failing_disk_changes_hold_in_memory_until_they_can_be_written(store, path, fault):
    file = SettingsFile(store)
    fault.on = True
    assert file.update(setting(pace="fast")) == new_settings("Ada", pace="fast")
    assert fault.cause in file.notice
    assert SettingsFile(store).current == new_settings("Ada")
    fault.on = False
    SettingsFile(store).update(setting(theme="paper"))
    file.update(setting(warnings=True))
    assert file.notice is None
    assert SettingsFile(store).current == new_settings("Ada", "paper", "fast", warnings=True)


def test_a_change_that_could_not_be_read_back_is_refused_and_blocks_no_other(store, path):
    file = SettingsFile(store)
    assert file.update(setting(pace="glacial")) == new_settings("Ada")
    assert "'pace' is none of" in file.notice
    file.update(setting(warnings=True))
    assert SettingsFile(store).current == new_settings("Ada", warnings=True)


def test_a_copy_that_hangs_with_the_lock_does_not_hang_this_one(store, path, monkeypatch):
    monkeypatch.setattr(data_file, "_LOCK_SECONDS", 0.01)
    release, file = disk.lock(path.with_suffix(".lock")), SettingsFile(store)
    assert file.update(setting(pace="fast")).pace == "fast"
    assert "another running copy" in file.notice
    release()


@pytest.mark.parametrize(
    ("typed", "kept"),
    [*zip(AWKWARD_NAMES, AWKWARD_NAMES, strict=True), ("a\x1b[0m\n", "a [0m"), (" ", "You")],
)
def test_the_players_name_stays_text(store, typed, kept):
    SettingsFile(store).update(setting(name=typed))
    assert SettingsFile(store).current.name == kept
