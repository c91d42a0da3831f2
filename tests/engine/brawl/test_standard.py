import pytest

from engine.errors import IllegalMoveError, MalformedMoveError
from engine.game import Outcome
from engine.games.brawl import pacing
from engine.games.brawl.game import GAME
from engine.games.brawl.scoring import leader
from engine.games.brawl.state import DEAL, DISCARD, STOP, Move, RoundResult
from engine.match import Command, Match
from tests.engine.brawl.table import Table, setup


def finish(table, winner):
    """End the round with a win for the given seat, or with a draw if it is None."""
    if winner is not None:
        table.play(winner, "hit 1")
    table.play(0, "freeze 1", "freeze 2")


def test_there_are_no_turns():
    table = Table()
    table.play(0, "hit 1", "hit 1", "hit 2")
    assert table.moves(0)
    assert table.moves(1)


def test_the_most_hits_win_a_base_and_a_tie_goes_to_nobody():
    table = Table()
    table.play(0, "hit 1", "hit 2")
    table.play(1, "hit 1", "hit 1", "hit 2")
    assert [leader(table.state.rules, base) for base in table.state.bases] == [1, None]


@pytest.mark.parametrize("text", ["hit 1", "hit 1 far", "block 1", "press 1 far", "freeze 1"])
def test_nothing_goes_on_a_frozen_base(text):
    table = Table()
    table.play(0, "hit 1", "hit 1 far", "block 1 far", "freeze 1")
    assert table.refusal(0, text) == "That Base is frozen."


def test_b1_one_base_from_each_deck_starts_in_play():
    state = Table().state
    assert [(base.card.owner, base.lane) for base in state.bases] == [(0, 3), (1, 4)]
    assert [sum(card.type == "base" for card in deck) for deck in state.decks] == [3, 3]


def test_b2_the_freezes_lie_at_the_bottom_and_the_rest_is_shuffled():
    decks = [deck for seed in range(5) for deck in Table(seed=seed).state.decks]
    assert all([card.type for card in deck[:3]] == ["freeze"] * 3 for deck in decks)
    assert len({tuple(card.name for card in deck) for deck in decks}) == len(decks)


def test_b3_a_discard_is_gone_and_only_its_owner_saw_it():
    table = Table()
    table.play(0, "discard", card="Hit")
    assert table.refusal(0, "pile hit 1") == "You have no discard to play."
    assert table.view(1).discards == ((), ())
    assert table.view(1).discard_sizes == (1, 0)
    told = [table.events[-1].seen_by(seat) for seat in (0, 1)]
    assert [event.tell("AB") for event in told] == ["A discarded Hit.", "A discarded a card."]
    assert "card" not in told[1].facts


def test_b3_only_its_owner_sees_the_top_card():
    table = Table()
    table.deal(0, "Press", "Hit")
    seen = table.view(1)
    assert table.view(0).top.name == "Press"
    table.deal(0, "Hit", "Press")
    assert table.view(1) == seen


def test_b4_a_hit_on_the_far_side_shows_its_player_and_helps_the_opponent():
    table = Table()
    table.play(0, "hit 1 far")
    assert table.base(1).sides[1].cards[0].owner == 0
    assert leader(table.state.rules, table.base(1)) == 1


def test_b5_a_block_needs_a_hit_under_it():
    assert Table().refusal(0, "block 1 far") == "A Block needs a Hit under it."


@pytest.mark.parametrize(("seat", "text"), [(0, "block 1"), (1, "block 1 far")])
def test_b5_either_player_may_close_a_side_and_its_hits_still_count(seat, text):
    table = Table()
    table.play(0, "hit 1")
    table.play(seat, text)
    assert table.refusal(0, "hit 1") == "That side is blocked."
    assert (table.hits(1), table.closed(1)) == ((1, 0), (True, False))


def test_b5_a_block_cancels_a_block_and_a_third_closes_the_side_again():
    table = Table()
    table.play(0, "hit 1", "block 1", "block 1")
    assert table.events[-1].tell("AB").endswith("cancelling the Block.")
    assert table.closed(1) == (False, False)
    table.play(0, "block 1")
    assert table.closed(1) == (True, False)


def test_b6_a_press_goes_only_on_an_active_block_and_reopens_the_side():
    table = Table()
    table.play(0, "hit 1")
    assert table.refusal(0, "press 1") == "A Press goes on a Block."
    table.play(0, "block 1", "block 1")
    assert table.refusal(0, "press 1") == "A Press goes on a Block."
    table.play(0, "block 1", "press 1", "hit 1")
    assert table.hits(1) == (2, 0)


def test_b7_every_base_of_both_decks_has_a_lane_that_never_moves():
    table = Table()
    assert table.refusal(0, "base 4") == "A Base goes in an empty lane."
    table.play(0, "base 8", "base 1", "base 2")
    table.play(1, "base 3", "base 6", "base 7")
    assert [base.lane for base in table.state.bases] == list(range(table.state.rules.lanes))
    assert [base.id for base in table.state.bases] == [4, 5, 6, 1, 2, 7, 8, 3]


def test_b8_the_round_ends_once_every_base_in_play_is_frozen():
    table = Table()
    table.play(0, "hit 1", "freeze 1")
    assert not table.state.round_over
    table.play(1, "freeze 2")
    assert table.state.results == (RoundResult(0, (1, 0)),)
    assert any(card.type == "base" for card in table.state.decks[0])


def test_b8_the_round_ends_once_both_are_out_of_cards_and_open_bases_score():
    table = Table()
    table.deal(0, "Hit")
    table.deal(1, "Hit")
    table.move(0, "hit 2")
    assert table.moves(0) == []
    assert table.refusal(0, "discard") == "You are out of cards."
    table.move(1, "discard")
    assert table.state.results == (RoundResult(0, (1, 0)),)


def test_b9_the_round_ends_when_both_offer_to_stop():
    table = Table()
    table.play(1, "hit 1", "stop")
    assert table.refusal(1, "stop") == "Your offer to stop stands."
    table.play(0, "stop")
    assert table.state.results == (RoundResult(1, (0, 1)),)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("text", ["hit 1", "discard"])
def test_b9_any_card_withdraws_a_standing_offer(seat, text):
    table = Table()
    table.play(0, "stop")
    table.play(seat, text)
    table.play(1, "stop")
    assert not table.state.round_over


def test_b9_a_player_with_no_cards_always_agrees():
    table = Table()
    table.deal(1)
    table.play(0, "stop")
    assert table.state.round_over


@pytest.mark.parametrize(
    ("hits", "winners", "reason"),
    [
        (3, (0,), "The round ended 1-1 on Bases and 3-1 on Hits."),
        (1, (0, 1), "The round ended 1-1 on Bases and 1-1 on Hits."),
    ],
)
def test_b10_equal_bases_go_to_the_most_hits_in_all_or_else_draw(hits, winners, reason):
    table = Table(wins=1)
    table.play(0, *["hit 1"] * hits)
    table.play(1, "hit 2", "freeze 1", "freeze 2")
    assert GAME.outcome(table.state) == Outcome(winners, reason)


def test_b10_more_bases_beat_more_hits():
    table = Table()
    table.play(0, *["hit 1"] * 5)
    table.play(1, "base 1", "hit 2", "hit 3", "freeze 1", "freeze 2", "freeze 3")
    assert table.state.results == (RoundResult(1, (1, 2)),)


@pytest.mark.parametrize(
    ("rounds", "winners"),
    [
        ([1, 1], (1,)),
        ([0, 1, None, 0], (0,)),
        ([None, 1, None, None, None], (1,)),
        ([0, None, None, None, 1], (0, 1)),
    ],
)
def test_b10_a_match_is_first_to_two_wins_in_at_most_five_rounds(rounds, winners):
    table = Table()
    finish(table, rounds[0])
    for winner in rounds[1:]:
        assert GAME.outcome(table.state) is None
        table.play(1, "deal")
        finish(table, winner)
    assert GAME.outcome(table.state).winners == winners
    assert table.moves(0) == table.moves(1) == []


def test_the_finished_table_stays_until_either_seat_deals():
    table = Table()
    assert table.refusal(0, "deal") == "The round is not over."
    finish(table, 0)
    assert table.moves(0) == table.moves(1) == ["deal"]
    assert (table.view(1).round, table.view(1).score, table.hits(1)) == (1, (1, 0), (1, 0))
    table.play(0, "deal")
    assert (table.view(1).round, table.view(1).score, table.hits(1)) == (2, (1, 0), (0, 0))
    assert GAME.progress(table.view(1)) == "Standard, round 2, 0-1"


def test_b11_the_first_play_stands_and_the_second_player_keeps_the_card():
    matches = (Match(GAME, setup(), seed) for seed in range(1000))
    match = next(m for m in matches if m.view(0).top.type == m.view(1).top.type == "base")
    match.submit(Command(0, Move("base", 0)))
    before = match.view(1)
    with pytest.raises(IllegalMoveError, match="empty lane"):
        match.submit(Command(1, Move("base", 0)))
    assert match.view(1) == before


@pytest.mark.parametrize(
    ("pressed", "lands"), [(1000, None), (1249, None), (1250, 1350), (1349, 1350), (1400, 1400)]
)
def test_b12_a_key_counts_from_the_last_tenth_of_a_second_of_the_flip(pressed, lands):
    assert pacing.lands_at(pressed, ready=1000 + pacing.FLIP_MS) == lands


def test_b12_the_first_card_and_an_offer_wait_for_no_flip():
    assert pacing.lands_at(0, ready=0) == 0
    rules = Table().state.rules
    ready = [pacing.ready_after(rules, 0, 0, 0, move.verb, 1000) for move in (DISCARD, STOP, DEAL)]
    assert ready == [1350, 0, 0]


def test_training_goes_in_turns_of_one_play_discard_or_offer():
    table = Table(training=True)
    first = table.state.turn
    assert table.refusal(1 - first, "discard") == "It is not your turn."
    for number, text in enumerate(["hit 1", "discard", "stop", "hit 2"]):
        table.play((first + number) % 2, text)
    assert table.state.turn == first


def test_training_skips_a_player_with_no_cards():
    table = Table(training=True)
    first = table.state.turn
    table.deal(1 - first)
    table.play(first, "hit 1", "hit 2")
    assert table.state.turn == first


def test_training_starts_by_lot_and_then_by_turns():
    assert {Table(training=True, seed=seed).state.turn for seed in range(8)} == {0, 1}
    table = Table(training=True)
    first = table.state.turn
    table.play(first, "stop")
    table.play(1 - first, "stop", "deal")
    assert table.state.turn == 1 - first
    assert GAME.progress(table.view(0)) == "Standard training, rd 2, 0-0"


@pytest.mark.parametrize("text", ["", "hit", "hit 0", "hit left", "base left", "kick 1", "hit 1 "])
def test_text_that_is_no_move_is_refused(text):
    with pytest.raises(MalformedMoveError):
        GAME.parse(Table().state, text)
