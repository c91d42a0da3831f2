"""What must be true of every game in the catalog."""

import pickle
from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest

from ai.bot import Question, think
from ai.levels import bot_named
from engine.chance import SeededChance
from engine.errors import IllegalMoveError, MalformedMoveError
from engine.match import Command, Match
from engine.setup import LEVELS
from tests.conformance.suite import (
    SUITE_GAMES,
    charmed_tables,
    every_deal,
    every_table,
    finished_match,
    kit_for,
    positions,
    sample,
)

tables = pytest.mark.parametrize(("name", "table"), every_table(SUITE_GAMES) + charmed_tables())
deals = pytest.mark.parametrize(("name", "table", "seed"), every_deal())


def where_cards_are_hidden(cases, hidden=True):
    return [case for case in cases if bool(kit_for(case[0]).rearrange) == hidden]


def everything(match):
    seen = [(match.view(seat), list(match.moves(seat)), match.events(seat)) for seat in match.seats]
    return seen, list(match.log), match.outcome


@deals
def test_games_end_with_cards_conserved_and_someone_able_to_move(name, table, seed):
    match = finished_match(name, table, seed)
    game, census = match.game, kit_for(name).census
    assert len(match.log) < game.move_limit
    dealt = census(game.start(match.setup, SeededChance(seed)))
    for state, seat, _ in positions(match):
        assert census(state) == dealt
        assert game.moves(state, seat)
        assert game.outcome(state) is None
    assert census(state) == dealt
    assert game.outcome(state) == match.outcome
    assert not any(game.moves(state, seat) for seat in match.seats)
    assert sum(match.outcome.score(seat) for seat in match.seats) == pytest.approx(1)


@deals
def test_an_illegal_command_is_explained_and_changes_nothing(name, table, seed):
    whole = finished_match(name, table, seed)
    known = list(dict.fromkeys(move for _, _, move in positions(whole)))
    match, rng = Match(whole.game, whole.setup, seed), Random(seed)
    step = len(whole.log) // 12 + 1
    for number, entry in enumerate(whole.log):
        if number % step == 0:
            before = everything(match), match.revision
            for seat in (*match.seats, -1, len(match.seats)):
                for move in rng.sample(known, min(8, len(known))):
                    if move not in match.moves(seat):
                        with pytest.raises(IllegalMoveError, match=r"\w+ \w+"):
                            match.submit(Command(seat, move))
            assert (everything(match), match.revision) == before
        match.replay(entry)
    assert everything(match) == everything(whole)


@deals
def test_notation_round_trips_and_every_move_can_be_described(name, table, seed):
    match = finished_match(name, table, seed)
    game = match.game
    for state, seat, _ in sample(match, 40):
        moves, view = list(game.moves(state, seat)), game.view(state, seat)
        assert len(set(moves)) == len(moves)
        assert [game.parse(state, game.notate(state, move)) for move in moves] == moves
        assert all(game.describe(view, move) for move in moves)
        assert 0 < len(game.progress(view)) <= 28


@tables
def test_mangled_notation_raises_only_our_own_errors(name, table):
    match, rng = finished_match(name, table, 0), Random(1)
    refused = 0
    for state, seat, move in sample(match, 60):
        for _ in range(20):
            text = match.game.notate(state, move)
            cut = rng.randrange(len(text) + 1)
            junk = rng.choice(["", " ", "-1", "99", "9" * 5000, "²", "z", "\0", "?"])
            try:
                parsed = match.game.parse(state, text[:cut] + junk + text[cut + rng.randrange(3) :])
            except MalformedMoveError:
                refused += 1
            else:
                legal = parsed in match.game.moves(state, seat)
                assert legal or match.game.refusal(state, seat, parsed)
    assert refused


@deals
def test_a_guess_gives_the_same_view_and_the_same_moves(name, table, seed):
    match, rng = finished_match(name, table, seed), Random(seed)
    game, census = match.game, kit_for(name).census
    for state, _, _ in sample(match, 40):
        for seat in match.seats:
            view = game.view(state, seat)
            guess = game.guess(pickle.loads(pickle.dumps(view)), rng)
            assert game.view(guess, seat) == view
            assert list(game.moves(guess, seat)) == list(game.moves(state, seat))
            assert census(guess) == census(state)


@deals
def test_a_view_does_not_change_as_the_game_goes_on(name, table, seed):
    match = finished_match(name, table, seed)
    views = (match.game.view(state, seat) for state, seat, _ in sample(match, 10))
    kept = [(view, deepcopy(view)) for view in views]
    assert all(view == copy for view, copy in kept)


@pytest.mark.parametrize(("name", "table", "seed"), where_cards_are_hidden(every_deal(), False))
def test_a_game_whose_kit_cannot_rearrange_cards_hides_nothing(name, table, seed):
    match, rng = finished_match(name, table, seed), Random(seed)
    game = match.game
    for state, mover, _ in sample(match, 25):
        guess = game.guess(game.view(state, mover), rng)
        assert all(game.view(guess, seat) == game.view(state, seat) for seat in match.seats)
    assert all(match.events(seat) == match.events(None) for seat in match.seats)


@pytest.mark.parametrize(("name", "table", "seed"), where_cards_are_hidden(every_deal()))
def test_hidden_cards_change_neither_a_view_nor_its_events(name, table, seed):
    match, kit, rng = finished_match(name, table, seed), kit_for(name), Random(seed)
    game = match.game
    compared = differed = 0
    for state, mover, move in sample(match, 25):
        seat = rng.choice(match.seats)
        twins = deepcopy(state), deepcopy(state)
        kit.rearrange(twins[1], seat, rng)
        assert game.view(twins[1], seat) == game.view(state, seat)
        assert bool(game.moves(twins[1], mover)), "who is asked must not depend on hidden cards"
        differed += any(game.view(twins[1], s) != game.view(state, s) for s in match.seats)
        if move not in game.moves(twins[1], mover):
            continue
        told = [], []
        for twin, events in zip(twins, told, strict=True):
            game.apply(twin, mover, move, SeededChance(seed), events)
        if not kit.reveals(state, seat, mover, move, told[0]):
            assert [e.seen_by(seat) for e in told[0]] == [e.seen_by(seat) for e in told[1]]
            compared += 1
    assert compared
    assert differed


@tables
@pytest.mark.parametrize("level", LEVELS)
def test_hidden_cards_do_not_change_a_bots_move(name, table, level):
    match, rng = finished_match(name, table, 0), Random(5)
    game, bot = match.game, replace(bot_named(name, level), iterations=12)
    for state, seat, _ in sample(match, 8):
        twin = deepcopy(state)
        if rearrange := kit_for(name).rearrange:
            rearrange(twin, seat, rng)
        first, second = (
            think(Question(name, seat, game.view(s, seat), bot, 7)) for s in (state, twin)
        )
        assert first == second
        assert first.move in game.moves(state, seat) or (game.real_time and first.move is None)


@deals
def test_the_ending_can_be_told_to_every_seat(name, table, seed):
    match = finished_match(name, table, seed)
    for seat in match.seats:
        told = match.game.tell_ending(match.view(seat), match.outcome, match.setup.names)
        assert told.endswith(".")
