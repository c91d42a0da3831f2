import shutil

from msgspec.structs import replace

from tests.saves.making import keep, lost, new_record, play, tally, won
from tui.play.scoring import result_of
from tui.play.statistics import Statistics, WinsAndLosses

GAME = "jungle-brawl"


def test_no_games_make_an_empty_tally(store):
    statistics = Statistics(store)
    assert tally(store, GAME) == WinsAndLosses(0, 0, 0, 0, 0, 0)
    assert (statistics.dice(GAME), statistics.adaptive_scores(GAME)) == ((0,) * 6, [])


def test_wins_draws_losses_and_streaks_by_level(store):
    for end in (won, won, won, lost, won):
        keep(store, end(new_record(levels=["hard"])))
    keep(store, won(new_record(levels=["easy", "easy"])))  # The other two share it.
    for _ in range(2):
        keep(store, won(new_record(levels=["hard"])))
    assert tally(store, GAME, "hard") == WinsAndLosses(7, 6, 0, 1, streak=3, best_streak=3)
    assert tally(store, GAME, "easy") == WinsAndLosses(1, 0, 1, 0, streak=0, best_streak=0)
    assert tally(store, GAME) == WinsAndLosses(8, 6, 1, 1, streak=2, best_streak=3)
    assert tally(store, "brawl").played == 0


def test_games_with_hints_or_undo_are_counted_apart(store):
    for help_ in ("hints", "undos"):
        record = new_record()
        setattr(record, help_, 1)
        keep(store, won(record))
    keep(store, lost(new_record()))
    assert tally(store, GAME) == WinsAndLosses(1, 0, 0, 1, 0, 0)
    assert tally(store, GAME, helped=True) == WinsAndLosses(2, 2, 0, 0, 2, 2)


def test_only_finished_games_of_the_kind_play_count(store):
    keep(store, play(new_record(), 3))
    for kind in ("branch", "tutorial", "arena"):
        keep(store, won(new_record(kind=kind)))
    assert tally(store, GAME).played == 0


def test_reloading_a_named_save_farms_no_clean_wins(store):
    record = play(new_record(), 3)
    before_the_end, after_it = store.snapshot(record, "x"), store.snapshot(won(record), "y")
    for _ in range(2):
        keep(store, won(store.resume(keep(store, store.resume(before_the_end)))))
        keep(store, store.resume(after_it))
    assert tally(store, GAME).played == 0
    assert tally(store, GAME, helped=True).won == 2


def test_a_finished_game_counts_once_however_many_copies_there_are(store):
    path = keep(store, won(new_record()))
    keep(store, store.resume(path))
    shutil.copy(path, path.with_name("copy.cjsave"))
    assert tally(store).played == 1


def test_results_are_oldest_first_even_after_a_rename(store):
    first = keep(store, won(new_record(levels=["adaptive"])))
    keep(store, won(new_record(levels=["easy"])))
    keep(store, lost(new_record(levels=["adaptive"] * 3)))
    store.rename(first, "My first win")
    assert Statistics(store).adaptive_scores(GAME) == [(1, 2), (0, 4)]


def test_dice_add_up_and_a_replayed_seed_counts_once(store):
    for seed, dice in ((1, [1, 0, 2, 0, 0, 1]), (1, [1, 0, 1, 0, 0, 0]), (2, [0, 5, 0, 0, 0, 1])):
        store.results.add(replace(result_of(won(new_record(seed)), seed), dice=tuple(dice)))
    assert Statistics(store).dice(GAME) == (1, 5, 2, 0, 0, 2)
