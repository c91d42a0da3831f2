import pytest

from engine.charms import CHARM_ACTED, SECOND_PHASE, THEY, charm_options, charm_text
from engine.errors import SetupError
from engine.games.brawl import pacing
from engine.games.brawl.charms import VOCABULARY
from engine.games.brawl.game import GAME
from engine.games.brawl.scoring import leader, result_so_far
from tests.engine.brawl.table import Table, charm, charmed_table


def acted(table):
    return [event.facts["charm"] for event in table.events if event.kind == CHARM_ACTED]


def finish(table, winner):
    """End the round with a win for the given seat, or with a draw if it is None."""
    if winner is not None:
        table.play(winner, f"hit {2 - winner}", card="Green Hit")
    table.play(0, "freeze 1", "freeze 2")


def test_heavy_hits_count_more_for_their_holder_alone_and_say_so():
    table = charmed_table(charm("heavy", 1, "red"), charm("heavy", 2, "hit-2"))
    table.play(1, "hit 1", card="Red Hit")
    table.play(0, "hit 1", card="Red Hit")
    table.play(0, "hit-2 1", card="Red Hit-2")
    table.play(0, "hit 2", card="Blue Hit")
    assert (table.hits(1), table.hits(2)) == ((2 + 5, 1), (1, 0))
    assert table.card(0, "Red Hit").text.startswith("Counts 2 ")
    assert acted(table) == ["heavy red", "heavy red", "heavy hit-2"]


def test_a_charm_for_every_hit_covers_each_colour_and_the_hit_2s():
    table = charmed_table(charm("heavy", 1, "hit"), charm("wild", card="hit"))
    table.play(0, "hit 1", card="Blue Hit")
    table.play(0, "hit-2 1", card="Red Hit-2")
    assert table.hits(1) == (2 + 3, 0)
    assert table.card(0, "Red Block").hits == 0


def test_wild_cards_go_on_any_colour_and_the_side_keeps_its_own():
    table = charmed_table(charm("wild", card="green"), charm("wild", card="block"))
    table.play(0, "hit 1", card="Red Hit")
    table.play(0, "hit 1", card="Green Hit")
    assert table.refusal(0, "hit 1", "Blue Hit") == "That side is red."
    assert table.refusal(1, "block 1 far", "Blue Block") == "That side is red."
    table.play(1, "hit 1", card="Red Hit")
    table.play(0, "block 1 far", card="Blue Block")
    assert (table.hits(1), table.closed(1)) == ((2, 1), (False, True))
    assert acted(table) == ["wild green", "wild block"]


def test_a_follow_up_on_bases_is_a_head_start_that_fixes_no_colour():
    table = charmed_table(charm("follow-up", 2, "base"))
    table.play(0, "base right")
    assert [table.hits(base) for base in (1, 2, 3)] == [(2, 0), (0, 0), (2, 0)]
    assert "straight on a Hit" in table.refusal(1, "block 3 far", "Red Block")
    table.play(0, "hit 3", card="Blue Hit")
    assert table.hits(3) == (3, 0)


def test_a_follow_up_adds_hits_to_its_players_side_even_if_that_is_blocked():
    table = charmed_table(*(charm("follow-up", 2, card) for card in ("block", "press", "freeze")))
    for seat in (0, 1):
        table.play(seat, "hit 2", card="Red Hit")
    table.play(1, "block 2 far", card="Red Block")
    table.play(0, "block 2 far", card="Red Block")
    assert (table.hits(2), table.closed(2)) == ((3, 1), (True, True))
    table.play(0, "press 2")
    assert table.hits(2) == (5, 1)
    table.play(1, "hit 1", card="Red Hit")
    table.play(0, "freeze 1")
    assert table.events[-2].tell("AB") == "A froze lane 1, winning it."


def test_a_follow_up_on_a_clear_goes_to_the_next_base_unless_that_is_frozen():
    table = charmed_table(charm("follow-up", 2, "clear"))
    table.play(1, "base right")
    table.play(0, "clear 3")
    assert (table.hits(1), table.hits(2)) == ((0, 0), (2, 0))
    table.play(1, "base right", "freeze 2")
    table.play(0, "clear 4")
    assert (table.hits(2), acted(table)) == ((2, 0), ["follow-up clear"])


def test_a_combo_doubles_hits_until_a_discard():
    table = charmed_table(charm("combo", 2), charm("combo", 5), charm("heavy", 1, "red"))
    table.play(0, "base left")
    table.play(0, "hit 1", card="Red Hit")
    table.play(1, "discard")
    table.hold(0, "Red Hit")
    assert table.view(0).card().hits == 4
    table.move(0, "hit 1")
    table.play(0, "discard", card="Red Hit")
    table.move(0, "pile hit 1")
    assert table.hits(1) == (2 + 4 + 2, 0)


def test_a_wind_up_doubles_a_hit_from_the_discards_and_multiplies_a_combo():
    table = charmed_table(charm("wind-up"), charm("combo", 2))
    table.play(0, "discard", "discard", card="Red Hit")
    table.move(0, "pile hit 1")
    table.play(0, "hit 1", card="Red Hit")
    assert table.hits(1) == (2 + 1, 0)
    table.move(0, "pile hit 1")
    assert table.hits(1) == (2 + 1 + 4, 0)


@pytest.mark.parametrize(
    ("own", "far", "winners"),
    [("win-ties", "peek", [0, 0]), ("lose-ties", "peek", [1, 1]), ("win-ties", "win-ties", [0, 1])],
)
def test_charms_decide_level_bases_unless_they_cancel(own, far, winners):
    table = charmed_table(charm(own), far=[charm(far)])
    assert [leader(table.state.rules, base) for base in table.state.bases] == winners
    finish(table, None)
    assert (own in acted(table)) == (own != far)


def test_an_anchored_base_can_be_cleared_only_by_its_owner_whatever_lies_on_it():
    table = charmed_table(charm("anchor"))
    table.play(1, "reverse 1")
    assert table.refusal(1, "clear 1") == "A charm protects that Base."
    table.play(0, "clear 1")


def test_high_stakes_count_two_for_either_seat_and_outlast_a_press():
    table = charmed_table(charm("high-stakes"))
    assert result_so_far(table.state.rules, table.state.bases).bases == (2, 1)
    table.play(1, "null 1", "press 1 base")
    table.play(1, "hit 1", card="Red Hit")
    assert result_so_far(table.state.rules, table.state.bases).bases == (0, 3)


def test_a_dodge_makes_the_first_block_of_each_round_miss():
    table = charmed_table(charm("dodge"), far=[charm("follow-up", 1, "block")])
    table.play(0, "hit 1", card="Red Hit")
    table.play(1, "block 1 far", card="Red Block")
    assert (table.closed(1), table.hits(1), acted(table)) == ((False, False), (1, 0), ["dodge"])
    table.play(1, "block 1 far", card="Red Block")
    assert (table.closed(1), table.view(1).dodges) == ((True, False), (0, 0))
    finish(table, 0)
    table.move(0, "deal")
    assert table.view(1).dodges == (1, 0)


def test_a_stun_adds_to_the_opponents_wait():
    rules = charmed_table(charm("stun", 15, "block")).state.rules
    assert pacing.ready_after(rules, 1, 0, 0, pacing.verb_of("pile block 1 far"), 1000) == 2500
    assert pacing.ready_after(rules, 1, 1200, 0, "block", 1000) == 2700
    assert pacing.ready_after(rules, 1, 0, 0, "hit", 1000) == 0
    assert pacing.ready_after(rules, 0, 0, 1, "block", 1000) == 0


def test_quick_and_slow_charms_change_the_flip_which_never_vanishes():
    own = charm("quick", 2), charm("quick", 3, "discard")
    rules = charmed_table(*own, far=[charm("slow", 5, "discard")]).state.rules
    flips = [pacing.flip_ms(rules, seat, verb) for seat in (0, 1) for verb in ("hit", "discard")]
    assert flips == [150, 50, 350, 850]


def test_a_peek_shows_the_next_card_to_its_holder_alone():
    table = charmed_table(charm("peek"))
    assert table.view(0).next_card == table.state.decks[0][-2]
    assert table.view(1).next_card is None
    assert len(table.view(0).unseen(0)) == len(table.state.decks[0]) - 2


def test_a_thaw_holds_the_opponents_freezes_back_until_its_holders_deck_is_short():
    table = charmed_table(far=[charm("thaw", 4)])
    table.deal(0, "Press", "Freeze", "Freeze", "Freeze")
    table.deal(1, *["Press"] * 5)
    table.move(0, "discard")
    assert (table.moves(0), acted(table)) == (["discard", "stop"], ["thaw"])
    assert table.refusal(0, "freeze 1") == "You cannot freeze until their deck is down to 4 cards."
    table.move(1, "discard")
    table.move(0, "freeze 1")


def test_a_freeze_lock_binds_only_the_first_seat_and_needs_no_charm():
    table = Table("colours", freeze_lock=15)
    table.play(1, "freeze 2")
    assert table.refusal(0, "freeze 1") == "You cannot freeze until their deck is down to 15 cards."
    table.deal(1, *["Press"] * 15)
    table.move(0, "freeze 1")


@pytest.mark.parametrize(("discards", "size"), [(15, 12), (16, 11), (20, 7), (30, 3)])
def test_each_discard_over_fifteen_adds_to_a_freeze_lock_as_far_as_their_freezes(discards, size):
    table = Table("colours", freeze_lock=12)
    table.deal(0, *["Press"] * discards, "Freeze")
    table.deal(1, *["Press"] * (size + 1))
    for _ in range(discards):
        table.move(0, "discard")
    assert table.view(0).freeze_wait(0) == 1
    assert (
        table.refusal(0, "freeze 1")
        == f"You cannot freeze until their deck is down to {size} cards."
    )
    table.move(1, "discard")
    table.move(0, "freeze 1")


def test_a_second_phase_begins_when_its_holder_has_lost_a_round():
    table = charmed_table(far=[charm("follow-up", 3, "base", is_second_phase=True)], wins=3)
    head_starts = []
    for winner in (1, 0, 0):
        head_starts.append(table.hits(2)[1])
        finish(table, winner) if head_starts[-1] == 0 else table.play(0, "clear 2", "freeze 1")
        table.move(0, "deal")
    assert head_starts == [0, 0, 3]
    assert [event.facts for event in table.events if event.kind == SECOND_PHASE] == [{"seat": 1}]


def test_a_match_that_needs_a_winner_goes_on_to_deciding_rounds():
    table = Table("colours", wins=1, needs_a_winner=True)
    for _ in range(2):
        finish(table, None)
        table.move(0, "deal")
    finish(table, 1)
    outcome = GAME.outcome(table.state)
    assert (outcome.winners, outcome.reason) == ((1,), "The deciding round ended 2-0 on Bases.")


@pytest.mark.parametrize("options", [{"rules": "standard"}, {"rules": "colours", "training": True}])
def test_charms_need_colours_in_real_time(options):
    with pytest.raises(SetupError, match="Colours rules, played in real time"):
        Table(**options, **charm_options([[charm("peek")], []]))


def test_rules_text_comes_from_the_data():
    stun = charm("stun", 15, "clear")
    assert charm_text(VOCABULARY, stun) == "Each Clear you play stuns your opponent for 1.5 s."
    head_start = charm_text(VOCABULARY, charm("follow-up", 2, "base"), THEY)
    assert head_start == "Their Bases start with 2 Hits on their side."
