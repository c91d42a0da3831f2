"""Friends at one keyboard, on screen: the set-up, the curtain, fights and the result."""

from dataclasses import replace

import pytest

from engine.games.manifest_jungle import maps
from engine.match import Command, Match
from engine.setup import Player
from saves.record import Record
from tests.play.test_friends import among_friends, play_on
from tests.tui.helpers import choose, click_target, running, table, text_of, until
from tests.tui.manifest_jungle.helpers import AMBUSH, GRIT, NEAR, SHIELD, SHOVE, match_after
from tui.games.jungle_brawl.zones.hand import Hand
from tui.play.destinations import ToTableSetup
from tui.screens.result import ResultDialog
from tui.screens.settings import SettingsPage
from tui.widgets.curtain import CURTAIN

pytestmark = pytest.mark.anyio


def opening(record):
    return lambda app: app.open_game(record)


async def test_the_set_up_seats_a_friend_by_name():
    async with running(lambda app: app.go(ToTableSetup("jungle-brawl"))) as pilot:
        await choose(pilot, "Add a friend")
        await pilot.press(*"Bo", "enter")
        assert pilot.app.screen.menu.current.label == "Add a friend"
        await choose(pilot, "Player 1")
        await pilot.press(*"Al", "enter", "home", "enter")
        setup = pilot.app.session.match.setup
        assert (setup.names[:2], setup.people) == (("Al", "Bo"), (0, 1))


async def test_the_curtain_hides_the_hand_takes_no_move_and_falls_after_one():
    record = among_friends()
    async with running(opening(record), size=(120, 40), now=lambda: 0.0) as pilot:
        await pilot.press("1", "space", "enter", "h")
        assert "Ann is to move" in text_of(pilot.app) and not record.match.log
        assert "picked up" not in text_of(pilot.app) and "[1]" not in text_of(pilot.app)
        await pilot.press("v")
        assert "Ann picked up" in text_of(pilot.app)
        await pilot.press("1")
        assert "Bob is to move" in text_of(pilot.app) and "picked up" not in text_of(pilot.app)
        # The second half of a double click must not show Ann the hand that is Bob's.
        assert pilot.app._gate.is_guarded(0.5)
        await click_target(pilot, pilot.app.screen.query_one(Hand), CURTAIN)
        assert "Bob picked up" in text_of(pilot.app)


async def test_a_forced_move_waits_for_its_key():
    record = among_friends()
    match = record.match
    while not (match.view(0).pile and len(match.moves(seat := match.movers()[0])) == 1):
        play_on(match, len(match.log) + 1)
    made = len(match.log)
    assert match.view(seat).hand
    async with running(opening(record)) as pilot:
        await pilot.press("v")
        await pilot.pause(0.1)
        assert len(match.log) == made
        await pilot.press("space")
        assert match.log[made].move == "resolve"


async def test_the_last_person_standing_needs_no_curtain_and_never_sees_a_friends_cards():
    record = among_friends(seats=3)
    while all((life := record.match.view(0).life)[:2]):
        play_on(record.match, len(record.match.log) + 1)
    assert not record.match.outcome
    async with running(opening(record)) as pilot:
        screen = pilot.app.screen
        secrets = [screen.has_secrets(person.view()) for person in screen.people.values()]
        assert secrets == [not left for left in life[:2]]


async def test_whoever_resigns_is_asked_for_and_the_result_names_the_winner():
    async with running(opening(among_friends())) as pilot:
        await pilot.press("escape")
        await choose(pilot, "Resign")
        await choose(pilot, "Ann resigns")
        await until(pilot, lambda: isinstance(pilot.app.screen, ResultDialog))
        assert "Bob won!" in text_of(pilot.app)


async def test_the_others_play_on_after_a_resignation():
    record = among_friends(seats=3, friends=(0, 1))
    async with running(opening(record)) as pilot:
        await pilot.press("escape")
        await choose(pilot, "Resign")
        await choose(pilot, "Ann resigns")
        await until(pilot, lambda: record.match.log)
        assert "Bob is to move" in text_of(pilot.app) and "Ann's bot" in text_of(pilot.app)


async def test_each_friend_builds_a_half_of_the_map():
    async with running(table("manifest-jungle", friends={0})) as pilot:
        halves = {}
        for _ in range(2):
            halves[int("Player 2, build" in text_of(pilot.app))] = pilot.app.screen.half
            pilot.app.screen.action_accept()
            await pilot.pause()
        setup = pilot.app.session.match.setup
        assert halves == {seat: maps.half_of(setup, seat) for seat in (0, 1)}


def attacked(theirs):
    match = match_after(*NEAR, "attack g4 at h4", mine=[SHOVE], theirs=theirs)
    setup = replace(match.setup, players=(Player("Ann"), Player("Bob")))
    return Record.new(Match(match.game, setup, match.seed, match.log))


async def test_a_defender_who_might_hold_a_card_is_asked_and_can_pass_without_looking():
    record = attacked([SHIELD, AMBUSH])
    async with running(opening(record)) as pilot:
        await until(pilot, lambda: "Bob: You are attacked!" in text_of(pilot.app))
        assert "Shield Wall" not in text_of(pilot.app)
        made = len(record.match.log)
        pilot.app.screen.action_pass_unseen()
        assert record.match.log[made][1:3] == (1, "pass")
        await until(pilot, lambda: "Bob is to move" in text_of(pilot.app))
        assert "won it" in text_of(pilot.app) or "Both are discarded" in text_of(pilot.app)


async def test_nobody_is_asked_for_a_card_that_their_deck_lacks():
    record = attacked([GRIT])
    made = len(record.match.log)
    async with running(opening(record)) as pilot:
        await until(pilot, lambda: any(e.kind == "roll" for e in record.match.events(0, made)))
        assert all(entry.automatic for entry in record.match.log[made:])


async def test_the_curtain_falls_when_a_fight_begins_and_when_its_dice_are_rolled():
    match = match_after(*NEAR, mine=[AMBUSH, GRIT], theirs=[SHOVE])
    attack = match.parse("attack g4 at h4")
    while attack not in match.moves(0):
        (seat,) = match.movers()
        match.submit(
            Command(seat, next(m for m in match.moves(seat) if m.verb in ("draw", "next")))
        )
    setup = replace(match.setup, players=(Player("Ann"), Player("Bob")))
    record = Record.new(Match(match.game, setup, match.seed, match.log))
    async with running(opening(record)) as pilot:
        screen = pilot.app.screen
        for move in (attack, match.parse("pass")):
            await until(pilot, lambda: screen.seat.number == 0 and screen.is_waiting_for_person)
            screen.action_lift_curtain()
            screen.play(move)
            assert record.match.view(0).pending_roll and screen.seat_view.is_concealed


@pytest.mark.parametrize("key", ["h", "escape"])
async def test_v_drops_the_curtain_from_under_a_hint_or_a_menu(key):
    async with running(opening(among_friends())) as pilot:
        table = pilot.app.screen
        await pilot.press("v", "s", key)
        assert len(pilot.app.screen_stack) == pilot.app.screen_stack.index(table) + 2
        assert "Save " not in text_of(pilot.app).replace("Save and leave", "")
        await pilot.press("v")
        assert table.is_active and table.seat_view.is_concealed
        assert "Difficulty" not in [item.label for item in SettingsPage(table.seat).items()]


async def test_the_set_up_never_holds_a_table_that_two_people_cannot_play():
    async with running(lambda app: app.go(ToTableSetup("brawl"))) as pilot:
        page = pilot.app.screen
        choices, decks = page._choices, dict(page._choices.decks)

        def turn(label, step=1):
            next(item for item in page.items() if item.label == label).cycle(step)
            page.update()
            return choices.rules, choices.training

        await choose(pilot, "Add a friend")
        await pilot.press(*"Bo", "enter")
        assert choices.rules == "colours" and "Add a friend" not in text_of(pilot.app)
        assert page.menu.current.label == "Start the game"
        assert turn("Bo") == ("standard", False) and choices.decks == decks
        assert turn("Level", -1) == ("colours", False)
        assert turn("Rules") == ("standard", True)
        assert turn("Mode") == ("colours", False)
