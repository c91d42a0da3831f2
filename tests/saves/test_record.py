import pytest

from engine.setup import BotSettings
from tests.saves.making import keep, new_record, play

EASY, EXPERT = BotSettings("easy", mistakes=0.3), BotSettings("expert", "search", 900, True)


def test_everything_in_a_record_comes_back_from_disk(store):
    record = play(new_record(seed=2**63 - 1, levels=("hard", "normal")), 6).fork("branch")
    record.elapsed_ms, record.undos, record.hints, record.reloads = 61_000, 2, 3, 1
    record.screen = {"destinations": {7: (3, 4)}, "paused": True, "cursor": None}
    record.change_bot(2, EXPERT)
    back = store.read(keep(store, record))
    assert (back.id, back.parent, back.kind) == (record.id, record.parent, "branch")
    assert (back.elapsed_ms, back.undos, back.hints, back.reloads) == (61_000, 2, 3, 1)
    assert back.screen == {"destinations": {7: [3, 4]}, "paused": True, "cursor": None}
    assert [back.bot(seat) for seat in range(3)] == [None, BotSettings("hard"), EXPERT]
    assert back.changes == [(6, 2, EXPERT)]
    assert (back.match.setup, back.match.seed) == (record.match.setup, 2**63 - 1)
    assert back.match.log == record.match.log


def test_a_change_of_difficulty_survives_undo(store):
    record = play(new_record(), 5)
    record.change_bot(1, EASY)
    record.match.undo(0)
    assert record.changes == [(len(record.match.log), 1, EASY)]
    assert record.bot(1) == store.read(keep(store, record)).bot(1) == EASY


def test_the_players_own_seat_has_no_difficulty():
    with pytest.raises(ValueError, match="not a bot's"):
        new_record().change_bot(0, EASY)


@pytest.mark.parametrize(
    ("levels", "lowest"),
    [
        (("expert", "normal", "hard"), "normal"),
        (("adaptive", "normal"), "adaptive"),
        (("adaptive", "easy"), "easy"),
        (("easy", "custom"), "custom"),
    ],
)
def test_a_table_counts_at_its_lowest_level(levels, lowest):
    assert new_record(levels=levels).summary().level == lowest


def test_a_game_counts_at_the_lowest_level_played():
    record = play(new_record(levels=("hard",)), 2)
    record.change_bot(1, EASY)
    play(record, 2).change_bot(1, EXPERT)
    assert record.summary().level == "easy"


def test_a_level_that_was_replaced_before_any_move_was_not_played():
    record = new_record(levels=("easy",))
    record.change_bot(1, EXPERT)
    play(record, 2).change_bot(1, EASY)
    record.change_bot(1, EXPERT)
    assert record.summary().level == "expert"


def test_a_fork_is_a_new_match_that_shares_nothing():
    record = play(new_record(), 6)
    record.screen, record.elapsed_ms, record.hints = {"marks": [1]}, 9000, 1
    record.change_bot(1, EASY)
    fork = record.fork("branch", moves=4)
    assert (fork.parent, fork.kind, fork.elapsed_ms, fork.hints) == (record.id, "branch", 3000, 1)
    assert fork.id != record.id
    assert fork.match.log == record.match.log[:4]
    assert fork.changes == [(4, 1, EASY)]
    play(fork, 1).screen["marks"].append(2)
    assert (len(record.match.log), record.screen) == (6, {"marks": [1]})
    assert (record.fork().kind, record.fork().elapsed_ms) == ("play", 9000)
    assert record.fork(moves=0).match.log == []
