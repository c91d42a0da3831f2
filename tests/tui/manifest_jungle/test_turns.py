from dataclasses import replace

import pytest

from engine.games.manifest_jungle import moves
from engine.setup import BotSettings
from saves.record import Record
from tests.tui.helpers import area_of, choose, click_target, my_turn, running, text_of, until
from tests.tui.manifest_jungle.helpers import (
    AMBUSH,
    CAPTAIN,
    GRIT,
    LANCER,
    MY_TURN,
    NEAR,
    PONY,
    SET_UP,
    SHOVE,
    SNARE,
    SPYGLASS,
    after,
    at,
    click_space,
    match_after,
    my_moves,
    my_spaces,
    view_of,
)
from tui.games.manifest_jungle import pacing
from tui.games.manifest_jungle.input import routes
from tui.games.manifest_jungle.input.model import OnSpace
from tui.games.manifest_jungle.zones.board import BoardZone
from tui.games.manifest_jungle.zones.scoreboard import PILES, DiscardCount
from tui.games.manifest_jungle.zones.table import ManifestJungleTable
from tui.play.blunder_check import BlunderChecker
from tui.play.destinations import (
    ToSavedGame,
)
from tui.play.seat_view import seat_view_of
from tui.screens.page import Page

pytestmark = pytest.mark.anyio
FIRST_TURN = (*SET_UP, MY_TURN)
ATTACKED = (*NEAR, "-attack h4 at g4")


async def press(pilot, *keys):
    for pressed in keys:
        await my_turn(pilot)
        await pilot.press(pressed)
    await my_turn(pilot)


def words(pilot):
    return " ".join(text_of(pilot.app).split())


def reopen(pilot):
    pilot.app.go_home()
    pilot.app.go(ToSavedGame(pilot.app.store.latest().path))


# Marching


@pytest.mark.parametrize("warnings", [False, True])
async def test_a_destination_is_kept_and_a_turn_of_marching_is_one_key(warnings):
    async with running(after(*FIRST_TURN), warnings=warnings) as pilot:
        await press(pilot, "down", "down", "right", "right")
        assert "March Captain to f6, 4 turns away?" in words(pilot)
        for pressed in ("enter", "space"):
            turn = view_of(pilot).turn
            await pilot.press(pressed)
            await until(pilot, lambda turn=turn: view_of(pilot).turn == turn + 2)
            await my_turn(pilot)
        view = view_of(pilot)
        assert [view.board.distances(at("f6"))[space] for space in view.units[0]] == [2]


async def test_a_destination_survives_a_resume_and_an_undo_takes_it_back():
    async with running(after(*FIRST_TURN)) as pilot:
        await press(pilot, "g", "u")
        assert (my_spaces(pilot), pilot.app.screen.auto_moves.orders) == (["d4"], {})
        await press(pilot, "g")
        reopen(pilot)
        await pilot.pause()
        await my_turn(pilot)
        assert list(pilot.app.screen.auto_moves.orders.values()) == [at("k6")]


@pytest.mark.parametrize("stored", [3, {"0": ["k6"]}, {"0": "a1"}, {"9": "k6"}])
def test_stored_destinations_that_make_no_sense_are_dropped(stored):
    assert routes.read_orders(stored, match_after(*FIRST_TURN).view(0)) == {}


async def test_a_move_by_hand_or_x_makes_a_unit_stay():
    async with running(after(*FIRST_TURN)) as pilot:
        await press(pilot, "g", "shift+up", "space")
        assert my_spaces(pilot) == ["d4"]
        await press(pilot, "g", "x", "enter")
        assert my_spaces(pilot) == ["d5"]


async def test_fast_forward_marches_until_there_is_something_to_decide():
    async with running(after(*FIRST_TURN)) as pilot:
        await press(pilot, "up", "up", "right", "enter")
        made = len(pilot.app.session.match.log)
        await press(pilot, "f")
        assert my_spaces(pilot) == ["e2"]
        assert sum(not entry.automatic for entry in my_moves(pilot, made)) == 1
        assert not view_of(pilot).moved, "it stops with the whole turn still to play"


async def test_a_march_stops_when_it_brings_an_enemy_into_range():
    async with running(after(*NEAR[:-2], "-move i4 to h4", MY_TURN)) as pilot:
        await my_turn(pilot)
        pilot.app.screen.auto_moves.set_destination(0, at("g4"))
        await press(pilot, "space")
        assert (my_spaces(pilot), view_of(pilot).phase) == (["g4"], moves.COMBAT)
        assert "An enemy is in range" in words(pilot)
        turn = view_of(pilot).turn
        await press(pilot, "space")
        assert view_of(pilot).turn > turn


def test_a_march_goes_round_a_snare():
    view = match_after(*SET_UP, "-play tripwire at e4", MY_TURN, theirs=[SNARE]).view(0)
    way = routes.route(view, {}, at("d4"), at("g4"))
    assert len(way) == 5 and at("e4") not in way


def test_a_column_moves_head_first_and_never_merges_by_itself():
    match = match_after(*SET_UP, "place pony to d3", "move d3 to e4", MY_TURN, "next", mine=[PONY])
    view = match.view(0)
    captain, pony = (view.units[0][at(name)].id for name in ("d4", "e4"))
    assert routes.next_step(view, {captain: at("g4"), pony: at("g4")}).unit == at("e4")
    assert routes.next_step(view, {captain: at("e4")}) is None


# Pointing


async def test_an_illegal_move_says_why():
    async with running(after(*FIRST_TURN)) as pilot:
        await press(pilot, "left", "enter")
        assert "There is no space there." in words(pilot)
        await press(pilot, "1")
        assert "Shield Wall can be played only when you are attacked." in words(pilot)
        assert "+2 in this" in words(pilot), "it is inspected all the same"


async def test_the_cursor_serves_a_diagonal_move():
    async with running(after(*FIRST_TURN, general={**CAPTAIN, "diagonal": True})) as pilot:
        await press(pilot, "right", "up", "enter")
        assert my_spaces(pilot) == ["e3"]


async def test_a_card_is_aimed_in_two_steps_and_escape_only_puts_it_back():
    async with running(after(*NEAR, MY_TURN, mine=[SHOVE])) as pilot:
        await press(pilot, "n", "1", "escape")
        assert pilot.app.screen.model.selection.card == moves.NO_CARD
        await press(pilot, "1", "enter", "tab")
        to = pilot.app.screen.model.selection.cursor
        await press(pilot, "enter")
        assert list(view_of(pilot).units[1]) == [to]


async def test_an_ability_is_used_instead_of_moving():
    async with running(after(*NEAR, MY_TURN, general={**CAPTAIN, "instead": "swap"})) as pilot:
        await press(pilot, "a", "enter")
        assert my_spaces(pilot) == ["h4"]


async def test_the_pointer_inspects_and_leaves_the_cursor_as_it_was():
    async with running(after(*FIRST_TURN)) as pilot:
        await my_turn(pilot)
        board = pilot.app.screen.query_one(BoardZone)
        await pilot.hover(board, area_of(board, OnSpace(at("k6"))).offset)
        await until(pilot, lambda: "Your portal" in words(pilot))
        await pilot.hover("KeyBar")
        await until(pilot, lambda: pilot.app.screen.model.selection.cursor == at("d4"))


async def test_a_click_asks_before_it_merges():
    async with running(after(*SET_UP, "place pony to d3", MY_TURN, "next", mine=[PONY])) as pilot:
        await my_turn(pilot)
        await click_space(pilot, at("d3"))
        await choose(pilot, "Select that unit")
        assert pilot.app.screen.model.selection.unit == at("d3")
        await click_space(pilot, at("d4"))
        await choose(pilot, "Merge")
        assert my_spaces(pilot) == ["d4"]


async def test_any_card_can_be_seen_in_full():
    script = (*SET_UP, "-place lancer to k3", MY_TURN, "play spyglass")
    async with running(after(*script, mine=[SPYGLASS], theirs=[LANCER])) as pilot:
        await press(pilot, "tab", "tab")
        assert "They hold Lancer" in words(pilot)
        await pilot.press("i")
        assert "+1 when attacking." in words(pilot) and "To the point." in words(pilot)
        await pilot.press("escape")
        await click_target(pilot, pilot.app.screen.query_one(DiscardCount), PILES)
        assert "In their hand" in words(pilot) and "Spyglass" in words(pilot)


# Combat


async def test_odds_come_before_a_combat_and_dice_after_it():
    async with running(after(*NEAR, MY_TURN, theirs=[AMBUSH])) as pilot:
        await press(pilot, "n")
        assert all(share in words(pilot) for share in ("58%", "14%", "28%"))
        pilot.app.screen.automatic_move = lambda: (
            moves.PASS if view_of(pilot).pending_roll else None
        )
        await press(pilot, "enter")
        events = pilot.app.session.match.events(0)
        mine, theirs = next(e for e in events if e.kind == "combat").facts["dice"]
        assert f"[{mine}]+4={mine + 4}" in words(pilot)
        assert f"[{theirs}]+3={theirs + 3}" in words(pilot)


async def test_m11_a_player_with_no_fitting_card_passes_at_once():
    async with running(after(*ATTACKED, "-pass", mine=[SNARE]), pace="slow") as pilot:
        await until(pilot, lambda: my_moves(pilot)[-1].move == "pass")
        assert my_moves(pilot)[-1].automatic
    seat_view = seat_view_of(match_after(*ATTACKED, "-pass"), 0, moved=True)
    assert pacing.pause(seat_view, True, moves.PASS, 1.8) == 0


async def test_m11_a_player_with_a_fitting_card_is_asked():
    async with running(after(*ATTACKED)) as pilot:
        await press(pilot, "space")
        assert "You are attacked! Press 1 for Shield Wall, or Enter to pass." in words(pilot)
        await press(pilot, "1")
        assert "to win 83% of the time and not 58%" in words(pilot)
        await press(pilot, "enter")
        assert view_of(pilot).pending_roll.bonuses == (0, 2)


@pytest.mark.parametrize("move_pause", [0, 1])
def test_m11_a_bots_answer_takes_the_same_time_whatever_it_holds(move_pause):
    bot, times = BotSettings("expert", "search"), set()
    for card in (SNARE, AMBUSH):
        match = match_after(*ATTACKED, theirs=[card])
        seat_view = seat_view_of(match, 0, moved=True)
        least = pacing.min_pause(seat_view, bot)
        times |= {
            max(least, pacing.pause(seat_view, False, move, move_pause)) for move in match.moves(1)
        }
        assert pacing.ThinkingBudget().start_decision(seat_view, bot, 0) < least
    assert len(times) == 1


@pytest.mark.parametrize(("level", "seconds"), [("hard", 1), ("expert", 3)])
def test_a_turns_thinking_is_shared_among_its_questions(level, seconds):
    seat_view, budget, now = seat_view_of(match_after(*FIRST_TURN), 0), pacing.ThinkingBudget(), 0
    for _ in range(20):
        now += budget.start_decision(seat_view, BotSettings(level), now)
        budget.end_decision(now)
    assert 0.9 * seconds < now <= seconds
    later = replace(seat_view, view=replace(seat_view.view, turn=9))
    assert budget.start_decision(later, BotSettings(level), now) > seconds / 2


async def test_a_game_resumes_in_the_middle_of_a_combat_with_the_same_dice():
    async with running(after(*ATTACKED, mine=[GRIT], theirs=[SNARE])) as pilot:
        await my_turn(pilot)
        view, shown = view_of(pilot), text_of(pilot.app)
        assert view.pending_roll.dice
        reopen(pilot)
        await pilot.pause()
        await my_turn(pilot)
        assert (view_of(pilot), text_of(pilot.app)) == (view, shown)


# The rest of a turn


async def test_m7_the_draw_is_made_for_the_player_unless_they_ask_to_be_asked():
    async with running(after(*FIRST_TURN)) as pilot:
        await press(pilot, "g")
        assert view_of(pilot).reserve_sizes[0] == 3
        await pilot.press("escape")
        await choose(pilot, "Settings")
        await choose(pilot, "Reserve cards")
        await pilot.press("escape")
        await press(pilot, "space")
        assert "Draw a card?" in words(pilot)
        await press(pilot, "n")
        assert (view_of(pilot).phase, view_of(pilot).reserve_sizes[0]) == (moves.MOVEMENT, 3)


async def test_a_tie_is_offered_only_after_a_question():
    async with running(after(*FIRST_TURN)) as pilot:
        await my_turn(pilot)
        await pilot.press("t", "enter")
        assert not view_of(pilot).offered
        await pilot.press("t")
        await choose(pilot, "Offer it")
        assert my_moves(pilot)[-1].move == "offer"


@pytest.mark.parametrize(("pressed", "answer"), [("y", "accept"), ("enter", "decline")])
async def test_the_opponents_offer_of_a_tie_is_put_to_the_player(pressed, answer):
    async with running(after(*SET_UP, "-offer")) as pilot:
        made = len(pilot.app.session.match.log)
        assert "offers a tie" in words(pilot)
        await press(pilot, pressed)
        assert my_moves(pilot, made)[0].move == answer


async def test_a_banner_shows_a_unit_on_its_portal_and_enter_rolls():
    near_home = ("portal to d1", "-portal to h4", *NEAR[2:5], "move e4 to f4", "move f4 to g4")
    async with running(after(*near_home, "move g4 to h4", MY_TURN)) as pilot:
        await my_turn(pilot)
        assert "YOU ARE ON YOUR PORTAL" in words(pilot) and "50% chance" in words(pilot)
        made = len(pilot.app.session.match.log)
        await press(pilot, "enter")
        assert my_moves(pilot, made)[0].move == "roll"


async def test_the_opponents_last_move_is_marked_in_a_game_just_opened():
    async with running(after(*NEAR, MY_TURN)) as pilot:
        assert "←" in words(pilot) and "3«" in words(pilot)


@pytest.mark.parametrize("name", ["[/", "[b]x", "密林の剣士" * 8, "x" * 500], ids=range(4))
async def test_the_names_of_cards_and_players_stay_text(name):
    def opening(app):
        match = match_after(*SET_UP[:2], general={**CAPTAIN, "name": name}, mine=[PONY])
        app.open_game(Record.new(match))

    async with running(opening) as pilot:
        await press(pilot, "enter", "enter", "n", "n")
        assert len(view_of(pilot).units[0][at(my_spaces(pilot)[0])].cards) == 2
        await pilot.press("i")
        assert name[:2] in words(pilot)


@pytest.mark.parametrize("reveal", [False, True])
async def test_the_table_works_alone_and_shows_a_hand_only_when_revealed(reveal):
    class Viewer(Page):
        def compose(self):
            yield ManifestJungleTable()

        def on_mount(self):
            seat_view = seat_view_of(match_after(*NEAR, theirs=[AMBUSH]), 0, reveal=reveal)
            self.query_one(ManifestJungleTable).show(seat_view)

    async with running(lambda app: app.go_home(Viewer())) as pilot:
        await click_space(pilot, at("g4"))
        assert "★CA" in words(pilot) and "★di" in words(pilot)
        assert ("They hold Ambush" in words(pilot)) == reveal


async def test_a_warning_weighs_the_whole_turn_that_one_key_makes(monkeypatch):
    weighed = []

    async def warning_for(checker, position, plan):
        weighed.append(plan)

    monkeypatch.setattr(BlunderChecker, "warning_for", warning_for)
    async with running(after(*FIRST_TURN, mine=[LANCER]), warnings=True) as pilot:
        await my_turn(pilot)
        match, began = pilot.app.session.match, len(pilot.app.session.match.log)
        pilot.app.screen.auto_moves.set_destination(view_of(pilot).units[0][at("d4")].id, at("k6"))
        await pilot.press("space")
        await until(pilot, lambda: view_of(pilot).active == 1 or len(match.log) > began + 3)
        (plan,) = weighed
        assert [move.verb for move in plan] == ["next", "move", "end"]
        assert match.log[began + 1].move == match.notate(plan[1])


async def test_the_menu_offers_to_resign_in_any_position():
    async with running(after(*FIRST_TURN)) as pilot:
        await my_turn(pilot)
        await pilot.press("escape")
        for row in ("Resign", "Resign"):
            await choose(pilot, row)
        assert pilot.app.session.match.outcome.winners == (1,)
