from collections import Counter
from random import Random

import pytest

from engine.chance import Chance
from engine.errors import SetupError
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.pile import total
from engine.games.jungle_brawl.state import CLOCKWISE, COVER, Move
from engine.match import Command, Match
from engine.setup import Player, Setup
from tests.engine.jungle_brawl.table import CARDS, CLASSIC, A, B, C, D, Table, kinds


def new_match(players, seed=1):
    return Match(GAME, Setup((Player("P"),) * players, (CLASSIC.data,)), seed)


def choose_covers(match):
    for seat in match.seats:
        match.submit(Command(seat, match.moves(seat)[0]))


def test_j1_two_to_six_play_and_four_by_default():
    assert [new_match(n).view(A).life for n in (2, 6)] == [(10,) * 2, (10,) * 6]
    assert GAME.default_seats == 4
    for players in (1, 7):
        with pytest.raises(SetupError, match="2 to 6"):
            new_match(players)


def test_j2_the_deck_has_sixty_cards():
    assert {card.name: card.count for card in CARDS} == {
        **dict.fromkeys(("Stunning Arrow", "Drain", "Electrify", "Lick Wounds"), 10),
        "Imitate": 8,
        "Reflect": 6,
        "Steal": 6,
    }


def test_j3_each_player_chooses_a_secret_cover_from_three_cards():
    match = new_match(3)
    dealt = match.view(A).hand
    assert len(dealt) == 3
    assert set(match.moves(A)) == {Move(COVER, kind) for kind in dealt}
    choose_covers(match)
    view = match.view(A)
    assert view.cover == min(dealt)
    assert sorted(view.hand_sizes) == [2, 2, 3]  # The starter has drawn.
    told = [event.facts for event in match.events(B) if event.kind == "cover"]
    assert ["card" in facts for facts in told] == [False, True, False]
    assert GAME.mask(match.log[0].move) == "cover ?"


def test_j3_cover_cards_stay_out_of_a_reshuffle():
    table = Table("drain", "steal")
    state = table.state
    state.deck, state.discards = [], state.deck
    table.play("drain resolve")
    assert state.covers == kinds("lick-wounds lick-wounds")
    assert len(state.deck) + sum(table.sizes()) == 58


def test_j4_the_starter_is_drawn_by_lot_and_play_goes_clockwise():
    states = [rules.deal(CARDS, 4, Chance(Random(seed)), None) for seed in range(200)]
    starters = Counter(state.starter for state in states)
    assert all(30 < starters[seat] < 70 for seat in range(4))
    match = new_match(4)
    choose_covers(match)
    assert match.movers() == [match.view(A).starter]
    assert Table("drain", "", "").play("drain").state.turn == B


def test_j5_only_starting_a_brawl_draws_and_only_up_to_three():
    table = Table("drain drain steal", "drain", "imitate").play("drain drain imitate")
    assert table.sizes() == [2, 0, 0]
    assert table.play("resolve").sizes() == [3, 0, 0]


def test_j5_an_empty_hand_must_resolve():
    assert Table("drain", "").play("drain").legal() == {"resolve"}


def test_j6_the_discards_become_the_deck_when_it_runs_out():
    table = Table("drain", "")
    state = table.state
    state.deck, state.discards = kinds("steal"), kinds("electrify") * 5
    table.play("drain resolve")
    assert state.hands[B][:1] == kinds("steal")
    assert sorted(state.hands[B][1:] + state.deck) == kinds("drain" + " electrify" * 5)
    assert state.discards == []


def test_j7_resolving_is_legal_even_with_an_answer_in_hand():
    table = Table("drain", "drain reflect electrify").play("drain")
    assert table.legal() == {"drain", "reflect", "resolve"}


def test_a_brawl_cannot_be_started_by_resolving():
    assert Table("drain steal", "").legal() == {"drain", "steal"}


@pytest.mark.parametrize(("special", "target"), [("imitate", B), ("steal", B), ("reflect", C)])
def test_j8_a_special_may_open_and_adds_no_damage(special, target):
    table = Table(special, "", "").play(special)
    assert table.state.turn == target
    assert table.play("resolve").state.life == [10, 10, 10]


@pytest.mark.parametrize("special", ["imitate", "reflect", "steal"])
def test_j9_only_a_special_goes_on_a_special(special):
    table = Table("drain drain imitate steal", special).play(f"drain {special}")
    assert table.legal() == {"imitate", "steal", "resolve"}


@pytest.mark.parametrize(
    ("cards", "damage_and_healing", "direction"),
    [
        ("drain imitate", (4, 2), CLOCKWISE),
        ("drain imitate imitate", (6, 3), CLOCKWISE),
        ("drain reflect imitate", (2, 1), CLOCKWISE),
        ("drain reflect imitate imitate", (2, 1), -CLOCKWISE),
        ("drain steal imitate", (2, 1), CLOCKWISE),
        ("imitate imitate", (0, 0), CLOCKWISE),
    ],
)
def test_j10_imitate_copies_the_effect_under_it(cards, damage_and_healing, direction):
    state = Table(*["drain imitate imitate reflect steal"] * 3).play(cards).state
    assert (total(state.pile), state.direction) == (damage_and_healing, direction)


def test_j10_an_opening_imitate_does_not_copy_the_last_brawl():
    table = Table("electrify", "imitate").play("electrify resolve imitate")
    assert total(table.state.pile) == (0, 0)


def test_j11_reflect_flips_the_order_at_once_and_for_good():
    table = Table("drain electrify", "reflect", "").play("drain reflect")
    assert table.state.turn == A
    assert table.play("resolve electrify").state.turn == C


def test_j12_steal_passes_the_pile_on_and_takes_nothing():
    table = Table("electrify drain", "steal", "drain").play("electrify steal")
    assert (table.state.turn, table.sizes()) == (C, [1, 0, 1])
    assert table.play("resolve").state.life == [10, 10, 7]


def test_j12_the_arrow_does_not_stun():
    table = Table("stunning-arrow", "drain").play("stunning-arrow resolve")
    assert (table.state.life, table.state.turn) == ([10, 8], B)


def test_j13_whoever_played_the_top_card_gets_all_the_healing_up_to_ten():
    table = Table(*["lick-wounds"] * 2, "", life=(3, 7, 10)).play("lick-wounds lick-wounds resolve")
    assert table.state.life == [3, 10, 8]


def test_j13_healing_follows_a_reflect_past_empty_seats_and_counts_on_a_knockout():
    table = Table("drain", "", "reflect", "", life=(2, 0, 5, 9)).play("drain reflect resolve")
    assert table.state.life == [0, 0, 6, 9]


def test_j14_play_goes_on_to_the_last_survivor_and_life_stops_at_zero():
    table = Table("electrify", "", "electrify", life=(1, 1, 10)).play("electrify resolve")
    assert GAME.outcome(table.state) is None
    table.play("electrify resolve")
    assert table.state.life == [0, 0, 10]
    assert GAME.outcome(table.state).winners == (C,)


def test_j15_a_knockout_discards_the_hand_and_rewards_the_attacker():
    table = Table("electrify drain", "reflect", "drain", "", life=(3, 10, 10, 10))
    table.play("electrify reflect resolve")
    assert sorted(table.state.discards) == kinds("drain electrify reflect")
    assert (table.sizes(), table.state.turn) == ([0, 3, 1, 3], D)


def test_example_1_imitate_adds_a_third_electrify():
    table = Table("electrify", "electrify", "imitate").play("electrify electrify imitate resolve")
    assert (table.state.life, table.sizes(), table.state.turn) == ([1, 10, 10], [3, 0, 0], A)


def test_example_2_imitate_flips_a_reflect_back():
    table = Table("drain imitate", "reflect", "", life=(6, 10, 10))
    table.play("drain reflect imitate resolve")
    assert (table.state.life, table.state.direction) == ([7, 8, 10], CLOCKWISE)


def test_example_3_steal_takes_the_healing():
    table = Table("lick-wounds", "lick-wounds", "steal", life=(10, 10, 5))
    assert table.play("lick-wounds lick-wounds steal resolve").state.life == [8, 10, 9]


def test_example_4_drain_cannot_follow_an_imitated_drain():
    table = Table("drain", "imitate", "drain").play("drain imitate")
    assert table.legal() == {"resolve"}
    refusal = GAME.refusal(table.state, C, table.move("drain"))
    assert refusal == "Only a special can be played on Imitate."


def test_example_5_a_knockout():
    table = Table("electrify", "", "", life=(10, 3, 10)).play("electrify resolve")
    assert (table.state.life, table.sizes(), table.state.turn) == ([10, 0, 10], [3, 0, 3], C)


def test_a_view_lists_the_cards_that_its_own_seat_has_drawn():
    match = new_match(2)
    choose_covers(match)
    for seat in match.seats:
        view = match.view(seat)
        assert sorted(view.drawn) == sorted([*view.hand, view.cover])


def test_only_a_knocked_out_seat_is_out():
    state = Table("drain", "", "", life=(1, 0, 10)).state
    assert [GAME.is_out(state, seat) for seat in (A, B, C)] == [False, True, False]
