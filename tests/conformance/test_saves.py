"""A save at any move of any game replays to the same state."""

from dataclasses import replace

import pytest

from engine.match import Match
from engine.setup import BotSettings, Player
from saves.format import SAVE, contents_of, unpack_record, unpack_summary
from saves.record import Record
from tests.conformance.suite import SUITE_GAMES, charmed_tables, every_table, finished_match

pytestmark = pytest.mark.parametrize(
    ("name", "table"), every_table(SUITE_GAMES) + charmed_tables()[::2]
)


def everything(match):
    seen = [(match.view(seat), list(match.moves(seat)), match.events(seat)) for seat in match.seats]
    return seen, list(match.log), match.outcome


def saved(match):
    return SAVE.pack(contents_of(Record.new(match)))


def test_a_save_at_any_move_replays_to_the_same_state(name, table):
    whole = finished_match(name, table, 0)
    # Loading at every move is quadratic, so a long game is taken at an odd stride.
    stride = len(whole.log) // 40 | 1
    match = Match(whole.game, whole.setup, whole.seed)
    for number, entry in enumerate(whole.log):
        if number % stride == 0:
            assert everything(unpack_record(saved(match)).match) == everything(match)
        match.replay(entry)
    assert everything(unpack_record(saved(match)).match) == everything(whole)


def test_reloading_changes_no_later_card_or_die(name, table):
    whole = finished_match(name, table, 0)
    half = len(whole.log) // 2
    match = unpack_record(saved(Match(whole.game, whole.setup, whole.seed, whole.log[:half]))).match
    for entry in whole.log[half:]:
        match.replay(entry)
    assert everything(match) == everything(whole)


def test_the_summary_tells_of_the_match_without_replaying_it(name, table):
    whole = finished_match(name, table, 0)
    bots = (Player(player.name, BotSettings()) for player in whole.setup.players[1:])
    setup = replace(whole.setup, players=(Player("You"), *bots))
    match = Match(whole.game, setup, whole.seed, whole.log)
    summary, human = unpack_summary(saved(match)), match.setup.human
    rolls = [e.facts for e in match.events(None) if e.kind == "roll" and e.facts["seat"] == human]
    assert (summary.game, summary.moves, summary.finished) == (name, len(match.log), True)
    assert summary.progress == match.game.progress(match.view(human))
    assert summary.score == match.outcome.score(human)
    assert summary.helped == bool(match.setup.options.get("training"))
    assert summary.dice == tuple([r["die"] for r in rolls].count(face) for face in range(1, 7))
