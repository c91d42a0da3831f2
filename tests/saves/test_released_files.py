"""Files of every released format keep opening, and keep meaning the same."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from engine.setup import BotSettings
from saves.format import SAVE, unpack_summary
from saves.settings import GameSettings, Settings, SettingsFile
from tests.saves.making import keep, play, tally
from tests.tools.make_fixtures import facts_of
from tui.play.statistics import Statistics

FIXTURES = Path(__file__).parents[1] / "fixtures"
FOLDERS = [FIXTURES / f"format-{version}" for version in range(1, SAVE.version + 1)]
EXPECTED = {
    f"{folder.name}/{name}": facts
    for folder in FOLDERS
    for name, facts in json.loads((folder / "expected.json").read_text()).items()
}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_released_save_replays_to_the_same_position(store, name):
    record = store.read(FIXTURES / name)
    assert facts_of(record) == EXPECTED[name]
    assert (record.kind, record.elapsed_ms, record.screen) == ("play", 90_000, {"marks": [1, 2]})
    assert (record.match.setup.names[0], record.bot(0)) == ("Zoë", None)
    assert record.bot(1) == BotSettings("easy", mistakes=0.25)
    listed = unpack_summary((FIXTURES / name).read_bytes())
    as_then = {"updated": listed.updated, "progress": listed.progress, "opponent": listed.opponent}
    assert listed == replace(record.summary(), **as_then)


@pytest.mark.parametrize("name", [name for name in EXPECTED if ".unfinished." in name])
def test_a_released_save_can_be_played_on(store, name):
    record = play(store.resume(FIXTURES / name), 1)
    assert len(store.read(keep(store, record)).match.log) == EXPECTED[name]["moves"] + 1


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_released_results_count_in_the_statistics(store, folder):
    shutil.copytree(folder, store.home / "finished")
    statistics = Statistics(store)
    assert tally(store, "jungle-brawl", "easy").played == 1
    assert tally(store, "brawl").played == tally(store, "brawl", helped=True).played == 1
    rolled = EXPECTED[f"{folder.name}/manifest-jungle.finished.cjsave"]["dice"]
    assert list(statistics.dice("manifest-jungle")) == rolled != [0] * 6


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_released_settings_read_the_same(store, folder):
    shutil.copytree(folder, store.config)
    custom = BotSettings("custom", "search", 300, True, 0.25, 0.75, 0.9)
    games = {"brawl": GameSettings("custom", custom, True, {"keys": ["a", "s"]})}
    file = SettingsFile(store)
    assert file.notice is None
    assert file.current == Settings("Zoë 丛林", "jungle", "fast", "ascii", True, True, games)
