import re
from dataclasses import replace
from functools import partial
from itertools import count

import pytest
from textual.events import MouseMove

from engine.games.manifest_jungle import maps
from engine.games.manifest_jungle.game import GAME
from saves.settings import SettingsFile, remembering
from saves.store import Store
from tests.tui.helpers import area_of, choose, click_key, click_target, my_turn, running, text_of
from tests.tui.manifest_jungle.helpers import CAPTAIN, SHIELD, at, setup_of
from tui.games.manifest_jungle.input.model import OnSpace
from tui.games.manifest_jungle.map_builder.page import MapBuilderPage
from tui.games.manifest_jungle.map_builder.presets import READY_MADE
from tui.games.manifest_jungle.map_builder.race import race_on
from tui.games.manifest_jungle.map_builder.zones import MapEditor, PresetList
from tui.games.manifest_jungle.settings import keep_half, kept_halves, remember_deal
from tui.games.manifest_jungle.ui import UI
from tui.play.destinations import ToNewGame, ToRematch, ToTableSetup
from tui.screens.home import HomePage
from tui.screens.table_setup import TableSetupPage

pytestmark = pytest.mark.anyio
I_BUILD_FIRST, THEY_BUILD_FIRST = 3, 8


def building(seed=I_BUILD_FIRST, setup=None, remembered=None):
    def opening(app):
        if remembered is not None:
            app.change_settings(remembering("manifest-jungle", "map", remembered))
        app.go(ToNewGame(UI.game.name, setup or setup_of(), seed))

    return opening


@pytest.mark.parametrize(("seed", "builder"), [(I_BUILD_FIRST, 0), (THEY_BUILD_FIRST, 1)])
async def test_every_preset_and_reroll_is_ready_to_play(seed, builder):
    async with running(building(seed)) as pilot:
        assert ("□" in text_of(pilot.app)) == (builder == 1), "the second builder sees the first"
        halves = set()
        for pressed in "r2345671":
            assert "27/27 spaces" in text_of(pilot.app) and "Ready" in text_of(pilot.app)
            halves.add(pilot.app.screen.half)
            await pilot.press(pressed)
        assert len(halves) == 8
        half = pilot.app.screen.half
        await pilot.press("enter")
        setup = pilot.app.session.match.setup
        assert (maps.half_of(setup, 0), maps.builder_of(setup)) == (half, builder)


async def test_an_illegal_half_is_refused_with_the_reason():
    async with running(building()) as pilot:
        await pilot.press("c", "space", "right", "right", "space", "enter")
        assert isinstance(pilot.app.screen, MapBuilderPage)
        assert pilot.app.screen.half == {at("d4"), at("f4")}
        for words in ("2/27 spaces, 0 crossings", "Add 25 more", "Join the 2 pieces", "cannot be"):
            assert words in text_of(pilot.app)


async def test_a_drag_adds_or_removes_all_that_it_crosses():
    async def drag(*names):
        first, *rest = (area_of(editor, OnSpace(at(name))).offset for name in names)
        await pilot.mouse_down(editor, first)
        for offset in rest:
            await pilot._post_mouse_events([MouseMove], editor, offset, button=1)
        await pilot.mouse_up(editor, rest[-1])

    async with running(building()) as pilot:
        screen, editor = pilot.app.screen, pilot.app.screen.query_one(MapEditor)
        await click_key(pilot, "clear")
        await drag("a1", "b1", "c1", "b1")
        assert screen.half == {at("a1"), at("b1"), at("c1")}
        await drag("b1", "c1", "d1")
        await pilot.hover(editor, area_of(editor, OnSpace(at("a1"))).offset)
        assert screen.half == {at("a1")}
        await click_target(pilot, screen.query_one(PresetList), READY_MADE[1])
        assert len(screen.half) == 27


async def test_a_rematch_opens_on_the_last_map_and_the_opponent_builds_anew():
    async with running(building()) as pilot:
        await pilot.press("2")
        half = pilot.app.screen.half
        await pilot.press("enter")
        first = pilot.app.session.match.setup
        pilot.app.go(ToNewGame(UI.game.name, first, I_BUILD_FIRST + 1000))
        await pilot.pause()
        await pilot.press("8")
        assert pilot.app.screen.half == half
        await pilot.press("1", "enter")
        assert maps.half_of(pilot.app.session.match.setup, 1) != maps.half_of(first, 1)


def map_and_race(pilot):
    """Return the page down to the race. The line below that depends on the decks."""
    return re.match(r"(?s).*is best on \w+", text_of(pilot.app))[0]


async def test_a_draw_stands_until_a_game_is_dealt_from_it(monkeypatch):
    monkeypatch.setattr("tui.game_ui.new_seed", count(THEY_BUILD_FIRST).__next__)
    async with running(lambda app: app.go(ToTableSetup(GAME.name))) as pilot:
        await choose(pilot, "Start the game")
        drawn = map_and_race(pilot)
        await pilot.press("escape")
        await choose(pilot, "Your faction", "right")
        await choose(pilot, "Start the game")
        assert map_and_race(pilot) == drawn
    async with running(lambda app: app.go(ToRematch(GAME.name, setup_of()))) as pilot:
        other_window = SettingsFile(Store())
        assert map_and_race(pilot) == drawn
        await pilot.press("enter")
        assert pilot.app.session.match.seed == THEY_BUILD_FIRST
        second = UI.next_seed(other_window.update, is_rated=False)
        assert UI.next_seed(pilot.app.change_settings, False) == second != THEY_BUILD_FIRST


async def test_it_opens_on_the_remembered_map():
    rows = setup_of().options["map0"]
    async with running(building(remembered=rows)) as pilot:
        assert pilot.app.screen.half == maps.from_rows(rows)


@pytest.mark.parametrize("remembered", [7, ["#"], ["#.#.#.#"] * 7])
async def test_a_remembered_map_that_will_not_do_gives_way_to_one_that_will(remembered):
    async with running(building(remembered=remembered)) as pilot:
        assert "Ready" in text_of(pilot.app)


async def test_a_larger_deck_builds_a_larger_half():
    setup = setup_of()
    large = {"name": "Large", "cards": [CAPTAIN, {**SHIELD, "count": 59}]}
    async with running(building(setup=replace(setup, decks=(large, setup.decks[1])))) as pilot:
        assert "49/49 spaces" in text_of(pilot.app)
        await pilot.press("enter")
        assert pilot.app.session.match.game is GAME


async def test_escape_goes_back_to_the_table_or_else_home():
    async with running(building()) as pilot:
        await pilot.press("escape")
        assert isinstance(pilot.app.screen, HomePage)
        await pilot.app.push_screen(TableSetupPage(UI))
        await choose(pilot, "Start the game")
        assert isinstance(pilot.app.screen, MapBuilderPage)
        await pilot.press("escape")
        assert isinstance(pilot.app.screen, TableSetupPage)


async def test_a_half_is_kept_under_a_name_for_another_day_and_deleted_only_when_confirmed():
    async with running(building()) as pilot:
        await pilot.press("7", "s", *"[b]Coil", "enter")
        half = pilot.app.screen.half
    async with running(building()) as pilot:
        assert "[b]Coil" in text_of(pilot.app)
        assert "delete" not in text_of(pilot.app)
        await pilot.press("shift+tab", "x", "enter")
        assert (pilot.app.screen.half, kept_halves(pilot.app.settings)) == (half, {"[b]Coil": half})
        await pilot.press("x", "down", "enter")
        assert (pilot.app.screen.half, kept_halves(pilot.app.settings)) == (half, {})


async def test_a_name_that_is_taken_is_replaced_only_when_confirmed():
    async with running(building()) as pilot:
        await pilot.press("s", "A", "enter")
        first = pilot.app.screen.half
        await pilot.press("2", "s", "A", "enter", "enter")
        assert kept_halves(pilot.app.settings) == {"A": first}
        await pilot.press("s", "A", "enter", "down", "enter")
        assert kept_halves(pilot.app.settings) == {"A": pilot.app.screen.half} != {"A": first}


async def test_every_one_of_many_kept_halves_is_in_reach_and_one_that_does_not_fit_is_made_to():
    short = maps.half_of(setup_of(), 0) - maps.BORDER

    def opening(app):
        for number in range(20):
            app.change_settings(partial(keep_half, f"Half {number:02}", short))
        building()(app)

    async with running(opening) as pilot:
        await pilot.press("shift+tab")
        assert "►  Half 19" in text_of(pilot.app)
        assert "Ready" not in text_of(pilot.app)
        await pilot.press("r")
        assert "Ready" in text_of(pilot.app)


def test_a_casual_game_buys_no_new_draw_for_a_rated_one():
    settings = SettingsFile(Store())
    rated, casual = (UI.next_seed(settings.update, is_rated) for is_rated in (True, False))
    settings.update(partial(remember_deal, maps.from_rows(["#######"] * 7), casual))
    assert UI.next_seed(settings.update, is_rated=True) == rated


def test_the_race_is_counted_from_each_rearmost_rank_to_the_best_portals():
    hook = maps.from_rows(["......."] * 3 + ["#######", "#......", "######.", "......."])
    road = maps.from_rows(["......."] * 3 + ["....###"] + ["......."] * 3)
    assert (
        race_on(hook, road).told(0)
        == "The race: you 9 steps, they 16. Their portal (X) is best on f6."
    )
    assert race_on(hook, None).told(0).startswith("On your half: you 7 steps out, they 14 in.")
    assert race_on(hook | {at("c1")}, road) == race_on(hook, road), "an island is no part of it"
    assert race_on(hook - {at("g4")}, road) is None


async def test_the_race_follows_each_change_and_the_game_offers_the_portal_that_was_shown():
    async with running(building(THEY_BUILD_FIRST)) as pilot:
        shown = set()
        for pressed in "c17":
            await pilot.press(pressed)
            shown.add(re.search(r"The race: .* on (\w+)\.|$", text_of(pilot.app))[0])
        assert len(shown) == 3 and "(X)" in text_of(pilot.app) and "(H)" in text_of(pilot.app)
        best = re.search(r"best on (\w+)", text_of(pilot.app))[1]
        await pilot.press("enter")
        await my_turn(pilot)
        assert pilot.app.screen.model.selection.cursor == at(best)


@pytest.mark.parametrize("is_rated", [False, True])
async def test_the_builder_says_whether_the_game_is_rated(is_rated):
    async with running(lambda app: app.go(ToNewGame(GAME.name, setup_of(), 1, is_rated))) as pilot:
        assert ("Rated game" in text_of(pilot.app)) == is_rated
