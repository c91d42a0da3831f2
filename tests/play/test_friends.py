"""Games among friends, below the screens: secrets, undo, resigning, the record, names and codes."""

import json
import time
from dataclasses import replace
from random import Random

import pytest

from engine.catalog import game_named
from engine.games.manifest_jungle.game import GAME as MANIFEST_JUNGLE
from engine.match import Command, Match
from engine.setup import BotSettings, Player, Setup
from saves.errors import BusyError
from saves.record import Record
from saves.settings import Settings
from saves.store import Store, export
from tests.conformance.suite import every_table, random_match
from tests.tui.manifest_jungle.helpers import NEAR, SET_UP, SPYGLASS, match_after
from tui.cli import main
from tui.drawing.cells import width_of
from tui.games.manifest_jungle.input.reactions import might_react, useful_reactions
from tui.play.listings import progress
from tui.play.modes.lookup import mode_of
from tui.play.people import NAME_WIDTH, last_names, with_last_names, with_people_named
from tui.play.player_seat import PlayerSeat
from tui.play.replay import Replay
from tui.play.results import read_history
from tui.play.seat_view import seat_view_of
from tui.play.session import Session
from tui.play.table_choices import TableChoices, last_choices, remember_choices
from tui.play.tables import code_of, prepared, record_for_code, roster_for, shown_code
from tui.play.worker import SearchWorker

JUNGLE_BRAWL = game_named("jungle-brawl")


def among_friends(game="jungle-brawl", seats=2, friends=(0,), **choices):
    names = dict(enumerate(["Ann", "Bob", "Cy", "Di"]))
    levels = ["normal"] * (seats - 1)
    table = TableChoices(game_named(game), levels, friends=set(friends), names=names, **choices)
    setup = table.with_random_decks(1).setup("You", roster_for(game).levels.get)
    return Record.new(Match(table.game, prepared(game, setup, 1), 1))


def session_of(record):
    return Session(record, Store(), SearchWorker(print), time.monotonic)


def play_on(match, moves=1000):
    while not match.outcome and len(match.log) < moves:
        seat = match.movers()[0]
        match.submit(Command(seat, match.moves(seat)[0]))


def positions_of(game):
    whole = random_match(*next(table for table in every_table() if table[0] == game), 1)
    match = Match(whole.game, whole.setup, whole.seed)
    for entry in whole.log[:300]:
        yield match
        match.replay(entry)


@pytest.mark.parametrize("game", ["jungle-brawl", "manifest-jungle"])
def test_a_concealed_view_is_the_same_whatever_the_hand_holds(game):
    rng, hands_changed = Random(1), 0
    for match in positions_of(game):
        own, other = match.view(0), match.game.view(match.game.guess(match.view(1), rng), 0)
        hands_changed += own.hand != other.hand
        seat_view = seat_view_of(match, 0, conceal=True)
        assert seat_view.view == match.game.conceal(other)
        assert not seat_view.moves
        assert all(event.secret_of is None for event in seat_view.events)
    assert hands_changed > 5


def test_who_is_asked_for_a_card_never_depends_on_the_hand_and_misses_no_useful_card():
    rng, answers = Random(1), set()
    for seed in range(4):
        match = among_friends("manifest-jungle").match
        match = Match(match.game, match.setup, seed)
        while not match.outcome and len(match.log) < 400:
            (seat,) = match.movers()
            view, moves = match.view(seat), match.moves(seat)
            if view.pending_roll:
                other = MANIFEST_JUNGLE.view(MANIFEST_JUNGLE.guess(match.view(1 - seat), rng), seat)
                is_useful = bool(useful_reactions(seat_view_of(match, seat)))
                assert might_react(view) == might_react(other) >= is_useful
                answers.add((might_react(view), is_useful))
            home = view.board.distances(view.portals[seat]) if view.turn else {}
            onward = [m for m in moves if m.verb == "move" and home[m.to] < home[m.unit]]
            bold = [move for move in moves if move.verb in ("attack", "place", "draw")]
            quiet = [move for move in moves if move.verb in ("pass", "next")]
            match.submit(Command(seat, rng.choice(bold or onward or quiet or moves)))
    assert answers == {(False, False), (True, False), (True, True)}


@pytest.mark.parametrize(
    ("script", "can_undo"),
    [
        ((*SET_UP, "move d4 to e4"), True),
        ((*SET_UP, "move d4 to e4", "-move k4 to j4"), False),
        ((*SET_UP, "move d4 to e4", "play spyglass"), False),
    ],
)
def test_undo_stops_at_a_friends_move_and_at_a_card_that_was_seen(script, can_undo):
    match = match_after(*script, mine=[SPYGLASS])
    setup = replace(match.setup, players=(Player("Ann"), Player("Bob")))
    record = Record.new(Match(match.game, setup, match.seed, match.log))
    assert mode_of(record).can_undo(record, 0) == can_undo


def test_a_die_cannot_be_taken_back():
    match = match_after(*NEAR, "attack g4 at h4")
    setup = replace(match.setup, players=(Player("Ann"), Player("Bob")))
    record = Record.new(Match(match.game, setup, match.seed, match.log))
    while not record.match.view(0).pending_roll.dice:
        (seat,) = record.match.movers()
        record.match.submit(Command(seat, match.parse("pass")))
    assert record.match.can_undo(seat) and not mode_of(record).can_undo(record, seat)


def test_no_copy_of_a_live_game_can_be_played(tmp_path):
    session, copy = session_of(among_friends()), tmp_path / "copy.cjsave"
    export(session.record, copy)
    session._saver.flush()
    for path in (copy, Store().latest().path):
        with pytest.raises(BusyError):
            Store().resume(path)
    session.resign(0)
    session.close()
    assert Store().resume(copy).parent == session.record.id
    assert not Store().results.read().under_way


def test_a_draw_cannot_be_taken_back():
    record = among_friends()
    play_on(record.match, 3)
    (seat,) = record.match.movers()
    record.match.submit(Command(seat, record.match.parse("resolve")))
    assert record.match.movers() == [seat]
    assert not mode_of(record).can_undo(record, seat)


def test_the_game_is_saved_but_leaves_nothing_in_the_solo_record():
    session = session_of(among_friends())
    assert shown_code(session.record) is None
    play_on(session.match)
    session.close()
    (listing,) = Store().finished()
    winner = session.match.setup.names[session.match.outcome.winners[0]]
    assert (listing.summary.friends, progress(listing.summary)) == (("Ann", "Bob"), f"{winner} won")
    assert not read_history(Store()).results
    assert shown_code(session.record)


def test_each_person_has_a_memory_of_their_own():
    session = session_of(among_friends())
    ann, bob = PlayerSeat(session).people.values()
    ann.remember("orders", 1)
    assert (ann.remembered("orders"), bob.remembered("orders")) == (1, None)
    session.close()


def test_a_bot_plays_on_for_one_who_resigns_and_their_review_ends_there():
    session = session_of(among_friends(seats=3))
    play_on(session.match, 4)
    session.resign(0)
    play_on(session.match, 8)
    session.close()
    record = Store().resume(Store().latest().path)
    session = session_of(record)
    assert (session.people, record.players[0].name) == ((1,), "Ann's bot")
    session.resign(1)
    session.close()
    assert record.match.outcome
    assert (Replay(record).seat, Replay(record, 0).total_moves) == (1, 4)
    assert record.fork(moves=3).players == record.match.setup.players
    assert mode_of(record).next_steps(record, None)[0].destination.setup == record.match.setup


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ({}, ("Player 1", "Player 2")),
        ({0: " \x1b ", 1: "you"}, ("Player 1", "Player 2")),
        ({0: "Ann", 1: "ANN"}, ("Ann", "ANN 2")),
        ({0: "[b]Zoë", 1: "monkey"}, ("[b]Zoë", "monkey 2")),
        ({0: "日本語" * 9, 1: "日本語" * 8}, ("日本語日本…", "日本語日… 2")),
    ],
)
def test_every_name_is_short_and_stands_for_one_player(typed, names):
    setup = Setup((Player(""), Player(""), Player("Monkey", BotSettings())), ())
    assert with_people_named(setup, "You", typed).names == (*names, "Monkey")
    assert max(map(width_of, names)) <= NAME_WIDTH


def test_the_table_and_names_are_remembered_but_the_solo_level_stays():
    choices = TableChoices(JUNGLE_BRAWL, ["expert"])
    choices.seat_friend(1, "Bob")
    settings = remember_choices(choices, Settings(has_gentle_start=True))
    assert settings.game("jungle-brawl").level == "adaptive"
    assert last_choices(JUNGLE_BRAWL, settings, ()).friends == {0}
    assert last_names(settings, "brawl") == {1: "Bob"}
    assert with_last_names({0: "Łódź"}, settings, "brawl") == {0: "Łódź", 1: "Bob"}
    assert with_last_names({0: "bob"}, settings, "brawl") == {0: "bob"}


@pytest.mark.parametrize(
    "table",
    [
        {"seats": 4, "friends": (1,), "wins": 3},
        {"seats": 4, "friends": (0, 1, 2)},
        {"game": "manifest-jungle"},
        {"game": "brawl", "rules": "colours"},
    ],
)
def test_a_deal_code_keeps_the_peoples_seats(table):
    match = among_friends(**table).match
    names = dict(enumerate(match.setup.names))
    again = record_for_code(match.game.name, code_of(match), "You", names).match
    assert (again.setup.players, again.view(1)) == (match.setup.players, match.view(1))


def test_the_commands_keep_the_secrets_until_the_end_and_then_review_everyone(tmp_path, capsys):
    record, file = among_friends(), str(tmp_path / "game.cjsave")
    play_on(record.match, 3)
    export(record, tmp_path / "game.cjsave")
    assert main(["replay", file]) == 0
    printed = capsys.readouterr().out
    assert printed.count("cover ?") == 2
    assert "picked up" not in printed and "Deal code" not in printed
    assert main(["review", file, "--seat", "1"]) != 0
    assert "among friends" in capsys.readouterr().err
    record = record.fork(moves=0)  # With no decisions to weigh, the review is quick.
    record.match.resign(0)
    export(record, tmp_path / "game.cjsave")
    main(["review", file])
    printed = capsys.readouterr().out
    assert "seat 0 (Ann)" in printed and "seat 1 (Bob)" in printed
    main(["review", file, "--seat", "1", "--json"])
    assert json.loads(capsys.readouterr().out)["seat"] == 1


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("manifest-jungle --people 3", "at most 2 people"),
        ("jungle-brawl --people 3 --players 2", "more than --players"),
        ("jungle-brawl --people 2 --rated", "always casual"),
        ("jungle-brawl --name Ann", "two or more people"),
        ("jungle-brawl --people 2 --name A --name B --name C", "given 3 times"),
    ],
)
def test_play_says_what_is_wrong_with_the_people(flags, cause, capsys):
    assert main(["play", *flags.split()]) != 0
    assert cause in capsys.readouterr().err
