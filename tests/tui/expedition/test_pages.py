"""Tests the pages of an expedition, from the home screen to the end of a run."""

import pytest
from msgspec.structs import replace

from engine.games.manifest_jungle.board import NAMES
from engine.modes.expedition import runs
from engine.modes.expedition.campaign import Offer
from engine.modes.expedition.logbook import Logbook
from engine.modes.expedition.text import describe_route
from engine.setup import BotSettings
from saves.expeditions import logbook_file
from saves.game_data import campaign_for
from saves.store import Store
from tests.tui.expedition.helpers import JUNGLE_BRAWL, run_after, run_at, stored
from tests.tui.helpers import choose, click_target, running, text_of, until
from tui.expedition.choice_page import ChoicePage
from tui.expedition.run_charms import opponents_charms
from tui.expedition.trail_layout import TrailLayout
from tui.expedition.trail_map import TrailMap
from tui.expedition.trail_page import TrailPage
from tui.play.destinations import (
    ToExpedition,
)
from tui.play.expedition_store import ExpeditionStore
from tui.screens.result import ResultDialog

pytestmark = pytest.mark.anyio


def opening(seed=None):
    return lambda app: app.go(ToExpedition(JUNGLE_BRAWL, seed))


def current(app):
    return ExpeditionStore(app.store, JUNGLE_BRAWL).logbook().run


async def end_the_stop(pilot, is_won):
    match = pilot.app.session.match
    match.resign(int(is_won))
    await until(pilot, lambda: isinstance(pilot.app.screen, ResultDialog))
    await pilot.press("enter")
    await pilot.pause()


async def test_from_the_home_screen_a_win_brings_a_reward_that_joins_the_build():
    async with running() as pilot:
        app = pilot.app
        for row in ("Expedition", "Jungle Brawl", "Set out"):
            await choose(pilot, row)
        await pilot.press("up", "enter")
        await end_the_stop(pilot, is_won=True)
        charm = current(app).open_visit.offers[1].charm
        await pilot.press("right", "right", "enter")
        await pilot.pause()
        assert "Step 2/" in text_of(app)
        await pilot.press("b")
        assert current(app).charms[-1] == charm
        assert f"◆{charm}" in text_of(app)


async def test_a_stop_has_no_help_and_its_opponent_cannot_be_changed():
    stored(run_after())
    async with running(opening(), warnings=True) as pilot:
        await pilot.press("up", "enter")
        await until(pilot, lambda: pilot.app.screen.seat_view.moves)
        record = pilot.app.session.record
        await pilot.press("1", "escape")
        rows = [item.label for item in pilot.app.screen.menu.items]
        assert rows == [
            "Back to the game",
            "Charms",
            "Rules",
            "Settings",
            "Resign",
            "Save and leave",
        ]
        await choose(pilot, "Settings")
        await choose(pilot, "Jungle Brawl")
        await choose(pilot, "Level", "left")
        assert (record.changes, record.hints) == ([], 0)
        pilot.app.go_home()
        await pilot.pause()
        await choose(pilot, "Saved games")
        await pilot.press("enter")
        assert [item.label for item in pilot.app.screen.menu.items] == ["Load", "Rename", "Delete"]


async def test_in_manifest_jungle_a_fight_begins_at_once_on_its_designed_map():
    run = stored(run_after(game="manifest-jungle"))
    async with running(lambda app: app.go(ToExpedition("manifest-jungle"))) as pilot:
        await pilot.press("up", "enter")
        match = pilot.app.session.match
        assert runs.problem_at(run, 0).options.items() <= match.setup.options.items()
        await until(pilot, lambda: match.moves(0))
        await pilot.press(*["up"] * 7, *["left"] * 7)
        assert NAMES[pilot.app.screen.model.selection.cursor] == "d2"


async def test_in_manifest_jungle_the_player_builds_a_half_at_a_stop_with_no_designed_map():
    run = run_after(game="manifest-jungle")
    cast = [replace(each, options={"style1": "open"}) for each in run.campaign.characters]
    run = stored(replace(run, campaign=replace(run.campaign, characters=tuple(cast), problems=())))
    async with running(lambda app: app.go(ToExpedition("manifest-jungle"))) as pilot:
        await pilot.press("up", "enter", "escape")
        assert isinstance(pilot.app.screen, TrailPage)
        await pilot.press("enter", "enter")
        record = pilot.app.session.record
        assert record.is_attempt
        assert runs.character_at(run, 0).options.items() <= record.match.setup.options.items()


async def test_enter_on_the_home_screen_continues_at_the_reward():
    stored(run_after(1, takes_the_last=False))
    async with running() as pilot:
        await pilot.press("enter")
        assert isinstance(pilot.app.screen, ChoicePage)


async def test_the_mouse_looks_ahead_and_goes_only_where_a_way_leads():
    run = stored(run_after())
    near = runs.next_stops(run)[1]
    async with running(opening()) as pilot:
        trail = pilot.app.screen.query_one(TrailMap)
        for stop in (*[run.trail[near].ways[0]] * 2, near):
            await click_target(pilot, trail, stop)
            assert (pilot.app.screen.cursor, pilot.app.session) == (stop, None)
        await click_target(pilot, trail, near)
        assert pilot.app.session.match.setup.names[1] == runs.character_at(run, near).name


@pytest.mark.parametrize(
    ("is_won", "words"), [(True, "Depth 2 is open"), (False, "The expedition is over")]
)
async def test_the_last_game_tells_how_the_run_ended(is_won, words):
    stored(replace(run_at("boss")[0], lives=1))
    async with running(opening()) as pilot:
        await pilot.press("right", "enter", "enter")
        await end_the_stop(pilot, is_won)
        if is_won:
            assert runs.boss_of(current(pilot.app)).farewell[:30] in text_of(pilot.app)
            await pilot.press("enter")
        assert words in text_of(pilot.app)
        await pilot.press("enter")
        await choose(pilot, "Set out")
        assert current(pilot.app).depth == 1 + is_won


async def test_a_seed_starts_a_new_run_only_once_the_old_one_is_given_up():
    run = stored(run_after(1))
    async with running(opening(seed=42)) as pilot:
        await pilot.press("enter")
        assert isinstance(pilot.app.screen, TrailPage)
        assert current(pilot.app) == run
        pilot.app.go(ToExpedition(JUNGLE_BRAWL, 42))
        await pilot.pause()
        for row in ("Give it up", "Set out"):
            await choose(pilot, row)
        assert current(pilot.app).trail == run_after(seed=42).trail


async def test_a_reward_can_be_skipped_and_escape_leaves_it_on_offer():
    run = stored(run_after(1, takes_the_last=False))
    async with running(opening()) as pilot:
        await pilot.press("escape")
        assert current(pilot.app) == run
        await pilot.press("enter", "down", "down", "enter")
        assert isinstance(pilot.app.screen, TrailPage)
        assert current(pilot.app) == runs.with_stop_left(run)


async def test_enter_alone_never_chooses_and_the_trail_takes_keys_at_once():
    run = stored(run_after(1, takes_the_last=False))
    async with running(opening(), now=lambda: 0) as pilot:
        await pilot.press("enter", "enter")
        assert current(pilot.app) == run
        await pilot.press("right", "enter", "enter", "space")
        run = runs.with_offer_taken(run, 0)
        assert (current(pilot.app), pilot.app._gate.is_guarded(0)) == (run, False)
        assert "Choose a way with ↑ or ↓ first." in text_of(pilot.app)
        top, bottom = runs.next_stops(run)
        keys = ("up", top), ("left", None), ("left", run.path[-1]), ("enter", None)
        for key, stop in (*keys, ("down", bottom)):
            await pilot.press(key)
            assert pilot.app.screen.cursor == stop
        await pilot.press("enter")
        assert current(pilot.app).playing == bottom
        pilot.app.go(ToExpedition(JUNGLE_BRAWL))
        await pilot.pause()
        assert "is under way. Enter goes on with it." in text_of(pilot.app)


async def test_a_one_trick_opponent_is_saved_with_the_danger_that_the_trail_gave():
    run = run_after()
    bot, danger = BotSettings(kind="waster"), 2
    cast = tuple(replace(each, bot=bot, danger=danger) for each in run.campaign.characters)
    stored(replace(run, campaign=replace(run.campaign, characters=cast)))
    async with running(opening()) as pilot:
        label = f"{runs.character_at(run, 0).name} Tough"
        assert label in " ".join(text_of(pilot.app).split())
        await pilot.press("up", "enter")
        await until(pilot, lambda: label in text_of(pilot.app))
        await pilot.press("q")
        pilot.app.go_home()
        await pilot.pause()
        await choose(pilot, "Saved games")
        assert "Tough" in text_of(pilot.app)
        await pilot.press("enter", "enter")
        assert pilot.app.session.record.bot(1).kind == "waster"


async def test_a_trader_sells_to_the_mouse_until_the_coins_run_out():
    run, stop = run_at("trader")
    price = -runs.with_stop_chosen(run, stop).open_visit.offers[1].coins
    stored(replace(runs.with_stop_chosen(run, stop), coins=price))
    async with running(opening()) as pilot:
        page = pilot.app.screen
        for place in (1, 1, 0, 0):
            await click_target(pilot, page.board, place)
        assert (current(pilot.app).coins, current(pilot.app).open_visit.taken) == (0, (1,))
        assert all(words in text_of(pilot.app) for words in ("Sold.", "You need"))
        await click_target(pilot, page.board, len(page.cards))
        assert isinstance(pilot.app.screen, TrailPage)


async def test_an_event_cannot_be_skipped_and_tells_what_came_of_the_choice():
    run = stored(runs.with_stop_chosen(*run_at("event")))
    async with running(opening(), now=lambda: 0) as pilot:
        await pilot.press("s")
        assert current(pilot.app) == run
        await pilot.press("right", "enter")
        story = describe_route(current(pilot.app))[-1].story
        assert story
        assert story[:30] in text_of(pilot.app)
        assert pilot.app._gate.is_guarded(0)


async def test_a_choice_that_another_window_has_made_is_not_made_again():
    run = stored(run_after(1, takes_the_last=False))
    async with running(opening()) as pilot:
        elsewhere = stored(runs.with_offer_taken(run, 1))
        await pilot.press("right", "enter")
        assert (type(pilot.app.screen), current(pilot.app)) == (TrailPage, elsewhere)


async def test_only_a_hero_who_has_been_earned_can_set_out():
    _, earned, locked = campaign_for(JUNGLE_BRAWL).heroes
    logbook_file(Store(), JUNGLE_BRAWL).update(lambda _: Logbook(earned={earned.name: ""}))
    async with running(opening()) as pilot:
        await pilot.press("right")
        await click_target(pilot, pilot.app.screen.picture, 2)
        assert f"{locked.name} is locked." in text_of(pilot.app)
        await pilot.press("enter")
        assert current(pilot.app).hero == earned


async def test_the_end_page_shows_the_fight_that_ended_the_run():
    run, boss = run_at("boss")
    stored(runs.with_result(runs.with_stop_chosen(run, boss), 0))
    async with running(opening()) as pilot:
        await pilot.press("x")
        await choose(pilot, "Give up")
        assert f"Step {run.length}/{run.length}" in text_of(pilot.app)
        assert TrailLayout(current(pilot.app), 80, 8, False).route[-1] == boss
        await pilot.press("r")
        assert f"Beat {runs.character_at(run, run.path[0]).name}" in text_of(pilot.app)
        assert f"Lost to {runs.boss_of(run).name}" in text_of(pilot.app)


async def test_the_trail_leads_to_all_of_the_boss_and_to_the_rules_that_differ():
    run = stored(run_after(depth=5))
    life = f"starts with {run.campaign.early_options[0]['life']} life"
    async with running(opening()) as pilot:
        await pilot.resize_terminal(80, 24)
        await pilot.pause()
        assert all(w in text_of(pilot.app) for w in ("End shows the rest", "End boss", "? rules"))
        await pilot.press("end")
        assert opponents_charms(run, len(run.trail) - 1)[-1].text[:20] in text_of(pilot.app)
        await pilot.press("question_mark")
        assert life in text_of(pilot.app)
        await pilot.press("question_mark")
        assert opponents_charms(run, len(run.trail) - 1)[-1].text[:20] in text_of(pilot.app)
        await pilot.press("escape", "question_mark")
        assert life in text_of(pilot.app)
        await pilot.press("escape", "up", "enter")
        await until(pilot, lambda: pilot.app.screen.seat_view.moves)
        await pilot.press("question_mark")
        assert life in text_of(pilot.app)


async def test_the_page_of_a_hard_fights_rewards_stays_until_two_are_taken():
    run = stored(runs.with_result(runs.with_stop_chosen(*run_at("hard")), 1))
    async with running(opening()) as pilot:
        assert "Take two rewards." in text_of(pilot.app)
        await pilot.press("right", "enter", "enter")
        assert all(words in text_of(pilot.app) for words in ("Take one more.", "Taken."))
        await pilot.press("right", "enter")
        await until(pilot, lambda: isinstance(pilot.app.screen, TrailPage))
        assert len(current(pilot.app).charms) == len(run.charms) + 2


async def test_the_arrows_step_over_a_refused_choice():
    run = runs.with_stop_chosen(*run_at("event"))
    offers = Offer("Pay", coins=-999), Offer("Wait"), Offer("Walk on")
    stored(replace(run, visits=(*run.visits[:-1], replace(run.open_visit, offers=offers))))
    async with running(opening()) as pilot:
        for key, place in (("left", 1), ("left", 2), ("right", 1), ("up", 2), ("down", 1)):
            await pilot.press(key)
            assert pilot.app.screen.cursor == place
