"""The charms at a table and in its replay, and a boss's second phase."""

from dataclasses import replace
from random import Random

import pytest

from ai.catalog import strategy_for
from engine.catalog import game_named
from engine.charms import (
    SECOND_PHASE,
    Charm,
    CharmEffect,
    charm_acted,
    charm_options,
    second_phase_began,
)
from engine.games.brawl.game import GAME
from engine.match import Command, Match
from engine.setup import BotSettings, Player, Setup
from engine.staging import Staging, read_staging, staging_options
from saves.decks import find_deck
from saves.record import Record
from tests.tui.brawl.helpers import drawn, lines_of, match_of, running_brawl
from tests.tui.expedition.helpers import match_at, run_at
from tests.tui.helpers import click_target, running, text_of
from tui.coach.replay import ReplayPage
from tui.drawing.shown_charm import ACTING, ASLEEP, READY, SPENT, ShownCharm
from tui.games.brawl.real_time.timer_loop import Phase
from tui.play.modes.expedition import ExpeditionMode
from tui.play.seat_view import seat_view_of
from tui.play.table_charms import Holder, holders_at
from tui.screens.second_phase import SecondPhaseDialog
from tui.widgets.charm_bar import CHARMS, CharmBar, CharmBarModel

pytestmark = pytest.mark.anyio
FANG = Charm("Red Fang", (CharmEffect("heavy", 1, "red"),), "fang")
MASK = Charm("Iron Mask", (CharmEffect("anchor"),), "mask", is_second_phase=True)
STAGING = Staging(9, 9, 2, 3, is_boss=True, second_phase_line="Enough!")


def boss_fight():
    charms = charm_options([[FANG], [MASK]])
    return match_of("colours", wins=2, **charms, **staging_options(STAGING))


def duel():
    mask = Charm("Iron Mask", (CharmEffect("armour"),), "mask", is_second_phase=True)
    players = Player("You"), Player("Monkey", BotSettings())
    options = {**charm_options([[], [mask]]), **staging_options(STAGING)}
    deck = find_deck("jungle-brawl", "Classic").data
    return Match(game_named("jungle-brawl"), Setup(players, (deck,), options), 1)


def before_the_second_phase(make_match):
    """Return a fight with a boss who gives way, and the move that begins its second phase."""
    match, before, rng = make_match(), make_match(), Random(1)
    strategy = strategy_for(match.game.name)
    while not any(event.kind == SECOND_PHASE for event in match.events(None)):
        seats = match.movers()
        seat = seats[len(match.log) % len(seats)]
        idle = [
            move for move in match.moves(1) if match.notate(move) in ("discard", "take", "stop")
        ]
        move = strategy.rule_move(match.view(seat), strategy.levels["normal"], rng)
        match.submit(command := Command(seat, idle[0] if seat and idle else move))
    for entry in match.log[:-1]:
        before.replay(entry)
    return before, command


def test_a_charm_acts_until_the_players_next_move_and_is_then_ready_or_spent():
    seat_view = seat_view_of(boss_fight(), 0)
    used, used_up = charm_acted(0, FANG), charm_acted(0, FANG, is_spent=True)
    waking = second_phase_began(1)

    def states(*events, recent=0):
        holders = holders_at(
            GAME.charm_effects, replace(seat_view, events=events, recent_count=recent)
        )
        return [holder.charms[0].state for holder in holders]

    assert states() == states(used) == states(used_up, used) == [READY, ASLEEP]
    assert states(used_up, recent=1) == [ACTING, ASLEEP]
    assert states(used_up, waking, recent=1) == [SPENT, READY]


@pytest.mark.parametrize("size", [(80, 1), (120, 4), (28, 37), (36, 47)])
@pytest.mark.parametrize("count", [1, 6, 18])
def test_every_charm_is_named_or_counted_in_whole_words_without_colour(size, count):
    mine = (ShownCharm("Parrot Feather", "", "You win every level Base."),) * count
    theirs = [ShownCharm("Old Mask", "", "", state) for state in (ACTING, SPENT, ASLEEP)]
    model = CharmBarModel(STAGING, (Holder("You", "", mine), Holder("The Ferryman", "", theirs)))
    for pictures in (True, False):
        text = "".join(lines_of(drawn(CharmBar(), model, size, pictures)))
        assert (
            text.count("◆") == text.count("Feather") == (0 if f"{count} charms" in text else count)
        )
        assert [text.count(sign) for sign in "✶×~♥…"] == [1, 1, 1, 2, 0]


def test_among_many_charms_those_that_have_just_acted_are_named():
    mine = (ShownCharm("Glow Mushroom", "", ""),) * 10 + (
        ShownCharm("Old Compass", "", "", ACTING),
    )
    model = CharmBarModel(STAGING, (Holder("You", "", mine),))
    assert "You 11 charms ✶Old Compass" in lines_of(drawn(CharmBar(), model, (80, 1), False))[0]


def test_a_name_is_whole_where_there_is_room_and_loses_its_article_first():
    players = Player("You"), Player("The Hive Mother", BotSettings())
    seat_view = seat_view_of(boss_fight(), 0, players=players)
    assert (seat_view.name(1), seat_view.name(1, 12)) == ("The Hive Mother", "Hive Mother")


def test_the_result_of_a_duel_says_whom_the_player_beat_and_what_that_wins():
    mode = ExpeditionMode(Staging(1, 9, coins=12))
    for match in (boss_fight(), duel()):
        match.resign(1)
        ending = mode.ending(match.game, seat_view_of(match, 0))
        assert ending.count(f"You beat {match.setup.names[1]}.") == 1
    assert mode.consequence(1) == "You win 12 coins and a reward."
    hard = ExpeditionMode(read_staging(match_at(*run_at("hard")).setup.options))
    assert hard.consequence(1).endswith("coins and 2 rewards.")


def test_a_staging_that_cannot_be_shown_is_left_out():
    assert read_staging({"staging": {"lives": 10**9}}) == read_staging({"staging": 3}) == Staging()


async def test_a_key_or_a_click_shows_the_rules_text_and_stops_the_clock():
    async with running_brawl(boss_fight()) as brawl:
        await brawl.begin()
        assert "♥♥· Boss │ You ◆Red Fang │ Birch ~Iron Mask" in text_of(brawl.app)
        await brawl.press("b")
        await brawl.pilot.pause()
        assert brawl.phase is Phase.PAUSED
        assert "Your red Hits count 1 more." in text_of(brawl.app)
        await brawl.press("escape", after=1000)
        await brawl.pilot.pause()
        await click_target(brawl.pilot, brawl.screen.query_one(CharmBar), CHARMS)
        assert "~Iron Mask (second phase)" in text_of(brawl.app)


@pytest.mark.parametrize("fight", [duel, boss_fight])
async def test_the_second_phase_is_announced_and_in_real_time_takes_no_key(fight):
    match, command = before_the_second_phase(fight)
    is_in_turns = not match.on_the_clock
    async with running_brawl(match) as brawl:
        if not any(
            event.kind == SECOND_PHASE for event in match.events(None)
        ):  # A bot may be first.
            match.submit(command)
        await brawl.pilot.pause()
        text = text_of(brawl.app)
        assert all(words in text for words in ("SECOND PHASE", "Enough!", "Iron Mask: "))
        assert isinstance(brawl.app.screen, SecondPhaseDialog) == is_in_turns
        assert brawl.app._gate.is_guarded(brawl.now()) == is_in_turns


async def test_a_replay_shows_the_charms_and_the_second_phase():
    match, command = before_the_second_phase(boss_fight)
    match.submit(command)
    async with running(
        lambda app: app.go_home(ReplayPage(Record.new(match), len(match.log) - 1))
    ) as pilot:
        assert "~Iron Mask" in text_of(pilot.app)
        await pilot.press("right")
        assert "SECOND PHASE" in text_of(pilot.app)
        await pilot.press("left")
        assert "SECOND PHASE" not in text_of(pilot.app)
        await pilot.press("b")
        assert "Your red Hits count 1 more." in text_of(pilot.app)
