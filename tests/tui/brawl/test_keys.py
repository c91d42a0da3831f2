"""Lane keys and their settings."""

import pytest

from saves.settings import Settings, SettingsFile
from saves.store import Store
from tests.tui.brawl.fighting import match_of, ring_for
from tests.tui.playing import choose, text_of
from tui.games.brawl.keys import PRESETS, USUAL_KEYS, Spot, lane_keys


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.parametrize("rules", ["standard", "colours"])
def test_every_preset_has_a_key_of_its_own_for_each_side_of_each_lane(name, rules):
    keys, terms = PRESETS[name], match_of(rules).view(0).rules
    assert lane_keys(Settings().remembering("brawl", "keys", keys.keys)) == keys
    for spot in (Spot(lane, far) for lane in range(terms.lanes) for far in (False, True)):
        assert keys.spot_for(keys.key_for(spot, terms), terms) == spot


@pytest.mark.parametrize(
    "stored", [None, 7, ["s"] * 16, "sdf", "s" * 16, "sdfghjkl?ertyuio", "sdfghjkl\x1bertyuio"]
)
def test_stored_keys_that_cannot_work_give_way_to_the_usual_ones(stored):
    assert lane_keys(Settings().with_game("brawl", remembered={"keys": stored})) == USUAL_KEYS


@pytest.mark.anyio
async def test_keys_remapped_during_a_match_work_at_once_and_are_kept():
    async with ring_for() as ring:
        pilot = ring.pilot
        await pilot.press("escape")
        await choose(pilot, "Settings")
        await choose(pilot, "Keyboard", "left")
        assert lane_keys(ring.app.settings) == PRESETS["Dvorak"]
        await choose(pilot, "Lane keys")
        await pilot.press("right", "right", "right", "question_mark")
        assert "cannot be a lane's key" in text_of(ring.app)
        await pilot.press("q", "o", "escape")  # The `o` of the first lane changes places.
        assert "Your own" in text_of(ring.app)
        await pilot.press("escape")
        await ring.begin()
        assert "[q]" in text_of(ring.app)
        await ring.press("q")
        await ring.press("o", after=400)
        assert ring.played() == ["hit 1", "hit 2"]
    assert lane_keys(SettingsFile(Store()).current).keys == "deuqohtn,.pyfgcr"
