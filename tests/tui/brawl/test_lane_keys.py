"""Lane keys and their settings."""

import pytest

from saves.settings import Settings, SettingsFile
from saves.store import Store
from tests.tui.brawl.helpers import match_of, running_brawl
from tests.tui.helpers import choose, text_of
from tui.games.brawl.input.lane_keys import DEFAULT_KEYS, PRESETS, LaneSide, lane_keys


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.parametrize("rules", ["standard", "colours"])
def test_every_preset_has_a_key_of_its_own_for_each_side_of_each_lane(name, rules):
    keys, match_rules = PRESETS[name], match_of(rules).view(0).rules
    assert lane_keys(Settings().remembering("brawl", "keys", keys.keys)) == keys
    for lane_side in (
        LaneSide(lane, far) for lane in range(match_rules.lanes) for far in (False, True)
    ):
        assert keys.lane_side_for(keys.key_for(lane_side, match_rules), match_rules) == lane_side


@pytest.mark.parametrize(
    "stored", [None, 7, ["s"] * 16, "sdf", "s" * 16, "sdfghjkl?ertyuio", "sdfghjkl\x1bertyuio"]
)
def test_stored_keys_that_cannot_work_give_way_to_the_usual_ones(stored):
    assert lane_keys(Settings().with_game("brawl", remembered={"keys": stored})) == DEFAULT_KEYS


@pytest.mark.anyio
async def test_keys_remapped_during_a_match_work_at_once_and_are_kept():
    async with running_brawl() as brawl:
        pilot = brawl.pilot
        await pilot.press("escape")
        await choose(pilot, "Settings")
        await choose(pilot, "Keyboard", "left")
        assert lane_keys(brawl.app.settings) == PRESETS["Dvorak"]
        await choose(pilot, "Lane keys")
        await pilot.press("right", "right", "right", "question_mark")
        assert "'?' cannot be used" in text_of(brawl.app)
        await pilot.press("й", "O", "escape")  # The `o` of the first lane changes places.
        assert "Your own" in text_of(brawl.app)
        await pilot.press("escape")
        await brawl.begin()
        assert "[q]" in text_of(brawl.app)
        await brawl.press("q")
        await brawl.press("o", after=400)
        assert brawl.played() == ["hit 1", "hit 2"]
    assert lane_keys(SettingsFile(Store()).current).keys == "deuqohtn,.pyfgcr"
