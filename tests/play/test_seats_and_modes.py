"""Who controls each seat, what a screen is given, and what each mode allows."""

import time
from dataclasses import replace
from datetime import date

import pytest

from ai.bot import Question, think_quickly
from engine.errors import SetupError
from engine.games.jungle_brawl.game import GAME
from engine.match import Match
from engine.setup import BotSettings, Player
from saves.record import Record
from saves.store import Store
from tui.games.jungle_brawl.tutorial import TUTORIAL
from tui.play.controllers import Bot, MoveRequest, Person, Script
from tui.play.daily_store import retry_record
from tui.play.modes.lookup import mode_of
from tui.play.modes.practice import PracticeMode
from tui.play.player_seat import PlayerSeat
from tui.play.session import Session
from tui.play.tables import deal_for
from tui.play.worker import SearchWorker

DAY = date(2026, 12, 21)


def new_match(bot=None):
    players = Player("You"), Player("Monkey", bot or BotSettings())
    return Match(GAME, replace(TUTORIAL.setup, players=players), TUTORIAL.seed)


def session_of(record, mode=None):
    return Session(record, Store(), SearchWorker(print), time.monotonic, mode)


def practice():
    return PracticeMode(GAME.name, "Practice.", print, print, print)


@pytest.mark.parametrize(
    ("mode", "controllers", "is_saved"),
    [
        (None, [Person, Bot], True),
        (TUTORIAL, [Script, Script], False),
        (practice(), [Person, Script], False),
    ],
)
def test_the_mode_decides_who_controls_each_seat_and_whether_to_save(mode, controllers, is_saved):
    session = session_of(Record.new(new_match()), mode)
    assert list(map(type, session.controllers)) == controllers
    assert session.close()
    assert bool(Store().unfinished()) == is_saved


def test_a_table_with_an_unknown_kind_of_bot_is_refused_and_not_saved():
    with pytest.raises(SetupError, match="no kind of bot called 'camper'"):
        session_of(Record.new(new_match(BotSettings("camper", "camper"))))
    assert not Store().unfinished()


@pytest.mark.anyio
async def test_even_a_random_bot_plays_by_rules_when_the_player_skips_to_the_end():
    match, settings = new_match(), BotSettings("random", "random")
    seat = match.movers()[0]
    players = tuple(replace(player, bot=settings) for player in match.setup.players)
    record = Record.new(Match(GAME, replace(match.setup, players=players), match.seed))
    bot, view = Bot(record, seat, SearchWorker(print)), match.view(seat)
    for seed in range(20):
        answer = await bot.answer(MoveRequest(view, seed, is_skipped=True))
        assert answer == think_quickly(Question(GAME.name, seat, view, settings, seed))


def test_a_players_seat_offers_nothing_that_holds_hidden_cards():
    seat = PlayerSeat(session_of(Record.new(new_match()), TUTORIAL))
    offered = [getattr(seat, name) for name in dir(seat) if not name.startswith("_")]
    assert seat.game in offered
    assert not [each for each in offered if isinstance(each, Match | Record | Session)]


@pytest.mark.parametrize(
    ("make_record", "label", "allows_help", "is_counted", "is_studied"),
    [
        (lambda: Record.new(new_match()), "", True, True, True),
        (lambda: Record.new(new_match(), "branch"), "Copy", True, False, False),
        (lambda: Record.attempt(new_match(), "play", f"daily/{DAY}"), "Daily", False, True, True),
        (
            lambda: retry_record(DAY, deal_for(GAME.name, DAY), "You"),
            "Practice",
            True,
            False,
            False,
        ),
        (
            lambda: Record.attempt(new_match(), "expedition", "expedition/a/0"),
            "Expedition",
            False,
            False,
            True,
        ),
        (
            lambda: Record.attempt(new_match(), "play", f"daily/{DAY}").fork(),
            "Copy",
            True,
            False,
            False,
        ),
    ],
)
def test_a_stored_game_has_its_mode_again(make_record, label, allows_help, is_counted, is_studied):
    Store().add(make_record())
    (listing,) = Store().unfinished()
    for mode in (mode_of(listing.summary), mode_of(Store().read(listing.path))):
        assert (mode.label, mode.allows_help) == (label, allows_help)
        assert (mode.is_counted, mode.is_studied) == (is_counted, is_studied)
