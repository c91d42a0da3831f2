"""Each effect of Jungle Brawl's charms, and a boss's second phase."""

from random import Random

import pytest

from engine.chance import Chance
from engine.charms import (
    CHARM_ACTED,
    SECOND_PHASE,
    THEY,
    YOU,
    Charm,
    CharmEffect,
    charm_text,
)
from engine.errors import SetupError
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.cards import Card
from engine.games.jungle_brawl.charms import SORTS_OF_PLAY, VOCABULARY
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.pile import total
from engine.games.jungle_brawl.placings import placing
from tests.conformance.kits import jungle_brawl as kit
from tests.engine.jungle_brawl.table import CARDS, A, B, Table, charm, kinds


def duel(first, second, a=(), b=(), life=None):
    return Table(first, second, life=life, charms=(tuple(a), tuple(b)))


def acted(table):
    return [event.tell("ABC") for event in table.log if event.kind == CHARM_ACTED]


@pytest.mark.parametrize("amount", [-1, 1, 2])
def test_hand_changes_how_many_cards_are_dealt_and_drawn(amount):
    charms = ((), (charm("hand", amount),))
    dealt = rules.deal(CARDS, 2, Chance(Random(0)), None, charms=charms)
    assert [len(hand) for hand in dealt.hands] == [3, 3 + amount]
    assert duel("drain", "steal", b=charms[B]).play("drain resolve").sizes() == [0, 3 + amount]


def test_life_sets_the_life_at_the_start_and_the_most_that_healing_restores():
    table = duel("lick-wounds", "", [charm("life", 4)], [charm("life", -3)])
    assert table.state.life == [14, 7]
    table.state.life[A] = 13
    assert table.play("lick-wounds resolve").state.life == [14, 6]


def test_peek_shows_its_holder_alone_the_cards_that_are_drawn_next():
    table = duel("drain", "steal", b=[charm("peek", 2)]).play("drain")
    peeked = table.view(B).peeked
    assert not table.view(A).peeked
    assert GAME.guess(table.view(B), Random(1)).deck[-2:] == table.state.deck[-2:]
    assert tuple(table.play("resolve").state.hands[B][1:]) == peeked


def test_spy_shows_its_holder_alone_every_hand():
    table = duel("drain", "steal electrify", [charm("spy")])
    assert GAME.guess(table.view(A), Random(1)).hands[B] == kinds("electrify steal")
    assert not table.view(B).spied


def test_a_wild_attack_answers_any_pile_for_its_holder_alone():
    table = duel("electrify drain", "drain", [charm("wild", 1, "Drain")]).play("electrify")
    assert table.legal() == {"resolve"}
    table = duel("electrify drain", "steal", [charm("wild", 1, "Drain")])
    assert total(table.play("electrify steal drain").state.pile) == (5, 1)
    assert acted(table) == ["Charm let Drain answer."]


@pytest.mark.parametrize(
    ("sort", "added"),
    [
        ("", [1, 1, 1]),
        ("Drain", [1, 1, 0]),
        ("Reflect", [0, 0, 1]),
        ("attack", [1, 1, 0]),
        ("special", [0, 0, 1]),
        ("opener", [1, 0, 0]),
        ("answer", [0, 1, 1]),
        ("match", [0, 1, 0]),
        ("last card", [0, 0, 1]),
        ("cornered", [0, 0, 0]),
    ],
)
def test_damage_is_added_to_the_plays_that_it_names(sort, added):
    table = duel("drain drain reflect", "drain steal", [charm("damage", 1, sort)])
    pile = table.play("drain drain drain steal reflect").state.pile
    assert [p.effect.damage - CARDS[p.card].damage for p in pile if p.seat == A] == added
    assert acted(table) == ["Charm added 1 damage."] * sum(added)


def test_a_player_on_six_life_is_cornered_and_imitate_does_not_copy_what_a_charm_added():
    table = duel("drain", "imitate", [charm("damage", 2, "cornered")], life=(6, 10))
    assert total(table.play("drain imitate").state.pile) == (4 + 2, 2)


def test_added_damage_never_hurts_the_holder_of_the_charm():
    table = duel("drain", "steal", [charm("damage", 3)]).play("drain steal resolve")
    assert table.state.life[A] == 8


@pytest.mark.parametrize(("moves", "life"), [("electrify", [7, 2]), ("electrify steal", [2, 5])])
def test_added_healing_goes_only_to_the_holder_of_the_charm(moves, life):
    table = duel("electrify", "steal", [charm("heal", 2, "attack")], life=(5, 5))
    assert table.play(f"{moves} resolve").state.life == life


def test_the_option_life_raises_everyones_full_life_and_must_be_sensible():
    assert GAME.start(kit.table(2, life=16), Chance(Random(0))).life == [16, 16]
    for life in (0, 41, "16", True):
        with pytest.raises(SetupError, match="from 10 to 40"):
            GAME.start(kit.table(2, life=life), Chance(Random(0)))


def test_draw_gives_cards_at_once_but_never_beyond_a_full_hand():
    table = duel("drain drain steal", "", [charm("draw", 2, "Drain")]).play("drain")
    assert table.sizes() == [3, 0]
    assert acted(table) == ["Charm drew 1 card."]


@pytest.mark.parametrize(
    ("amount", "life", "after"), [(2, 5, 7), (2, 9, 10), (-2, 5, 3), (-2, 2, 1)]
)
def test_mend_changes_life_at_once_and_never_knocks_out(amount, life, after):
    table = duel("drain", "", [charm("mend", amount)], life=(life, 10))
    assert table.play("drain").state.life[A] == after


def test_overflow_deals_the_healing_that_there_is_no_room_for():
    table = duel("lick-wounds", "", [charm("overflow")], life=(9, 10))
    assert table.play("lick-wounds resolve").state.life == [10, 8]


@pytest.mark.parametrize(("taken", "damage"), [(14, 1), (15, 3), (17, 7)])
def test_a_player_tires_after_fifteen_piles_whatever_their_armour(taken, damage):
    table = duel("electrify", "", b=[charm("armour", 3)])
    own, theirs = table.state.powers
    table.state.powers = own, theirs._replace(piles_taken=taken)
    assert table.play("electrify resolve").state.life[B] == 10 - damage
    assert table.state.powers[B].piles_taken == taken + 1
    told = " ".join(event.tell(["A", "B"]) for event in table.log)
    assert "stopped 2 damage" in told
    assert (f"Tiredness added {damage - 1} damage to B" in told) == (damage > 1)


def test_a_shield_halves_one_big_pile_and_is_not_spent_on_a_small_one():
    assert duel("electrify", "", b=[charm("shield")]).play("electrify resolve").state.life[B] == 7
    table = duel("electrify", "", [charm("damage", 2)], [charm("shield")])
    assert table.play("electrify resolve").state.life[B] == 8
    assert table.state.powers[B].shields == 0
    assert [e.facts["is_spent"] for e in table.log if e.kind == CHARM_ACTED] == [False, True]


@pytest.mark.parametrize(("other", "is_spent"), [("life", True), ("thorns", False)])
def test_a_used_shield_is_spent_unless_the_charm_can_still_do_something_else(other, is_spent):
    both = Charm("Skin", (CharmEffect("shield"), CharmEffect(other)))
    table = duel("electrify", "", [charm("damage", 2)], [both]).play("electrify resolve")
    assert any(e.facts["is_spent"] for e in table.log if e.kind == CHARM_ACTED) == is_spent


@pytest.mark.parametrize(
    ("amount", "card", "life"),
    [(1, "electrify", 8), (3, "drain", 9), (-1, "drain", 7), (-1, "steal", 10)],
)
def test_armour_changes_the_damage_of_a_pile_that_has_any(amount, card, life):
    assert duel(card, "", b=[charm("armour", amount)]).play(f"{card} resolve").state.life[B] == life


@pytest.mark.parametrize(
    ("amounts", "told"),
    [
        ((1, 1), ["X stopped 1 damage.", "Y stopped 1 damage."]),
        ((3, 1), ["X stopped 2 damage."]),
        ((2, -1), ["X stopped 2 damage.", "Y added 1 damage."]),
    ],
)
def test_each_armour_is_credited_with_its_own_part(amounts, told):
    held = [charm("armour", amount, name=name) for amount, name in zip(amounts, "XY", strict=True)]
    assert acted(duel("electrify", "", b=held).play("electrify resolve")) == told


def test_charms_together_claim_no_more_life_and_cards_than_they_gave():
    held = [charm(kind, 2, name=name) for kind in ("mend", "draw") for name in "XY"]
    table = duel("drain drain steal", "", held, life=(7, 10)).play("drain")
    assert acted(table) == ["X gave 2 life.", "Y gave 1 life.", "X drew 1 card."]


@pytest.mark.parametrize("kind", VOCABULARY)
def test_the_totals_tell_of_every_effect(kind):
    assert GAME.tell_totals({}, [charm(kind)]) != GAME.tell_totals({}, [])


def test_a_second_wind_survives_one_knockout():
    table = duel("electrify", "", b=[charm("second wind")], life=(10, 2)).play("electrify resolve")
    assert (table.state.life[B], table.state.powers[B].second_winds) == (1, 0)
    assert acted(table) == ["Charm kept B on 1 life."]
    assert "B took 3 damage, a deadly blow." in [event.tell("ABC") for event in table.log]


def test_thorns_hurt_the_sender_and_can_knock_them_out():
    charms = ((), (charm("thorns", 2),), ())
    table = Table("electrify", "", "", life=(2, 10, 10), charms=charms).play("electrify resolve")
    assert (table.state.life, table.state.turn, placing(table.view(), A)) == ([0, 7, 10], B, 3)


def test_thorns_do_nothing_for_a_player_who_is_knocked_out():
    table = duel("electrify", "", b=[charm("thorns", 2)], life=(2, 3)).play("electrify resolve")
    assert table.state.life == [2, 0]


def test_revenge_adds_half_of_the_pile_before_armour_to_the_next_opening_attack_alone():
    table = duel("electrify steal", "drain drain", b=[charm("revenge"), charm("armour", 2)])
    table.play("electrify resolve drain steal")
    assert total(table.state.pile)[0] == 2 + 1
    assert table.state.powers[B].grudge == 0


def test_a_boss_rises_once_with_its_sleeping_charms_and_whoever_felled_it_draws():
    sleeping = [charm(kind, 2, is_second_phase=True) for kind in ("life", "hand")]
    table = duel("electrify", "", b=sleeping, life=(5, 3))
    assert table.state.powers[B].hand_size == 3
    table.play("electrify resolve")
    assert (table.state.life, table.sizes()) == ([5, 12], [3, 5])
    assert [event.kind for event in table.log].count(SECOND_PHASE) == 1
    assert not table.state.powers[B].asleep


def test_a_deck_too_small_for_large_hands_is_refused():
    with pytest.raises(SetupError, match="at least 36 cards"):
        rules.deal(
            (Card("Nip", 24, 1),), 6, Chance(Random(0)), None, charms=((charm("hand"),),) * 6
        )


def test_effects_of_the_same_play_share_a_sentence():
    fang = Charm("Fang", (CharmEffect("mend", 2, "match"), CharmEffect("draw", 1, "match")))
    text = "When you match an attack, you gain 2 life, and you draw 1 card."
    assert charm_text(VOCABULARY, fang) == text


@pytest.mark.parametrize("kind", VOCABULARY)
def test_every_effect_has_rules_text_for_either_holder(kind):
    for card in VOCABULARY[kind].cards or ("Drain", *SORTS_OF_PLAY):
        each = charm(kind, 1, card)
        assert "you" in charm_text(VOCABULARY, each, YOU).lower()
        assert "you" not in charm_text(VOCABULARY, each, THEY).lower()
