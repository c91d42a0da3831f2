"""The rulings on tokens, discarded units, second effects and trampling: M18 to M21."""

import pytest

from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.ties import WIPED_OUT
from tests.engine.manifest_jungle.scene import (
    ANT,
    action,
    field,
    turn,
    wild_turn,
    with_cards,
)

WIN, LOSE = (6, 1), (1, 6)


def told(scene, lines):
    return [event.tell(("A", "B")) for event in scene.events[-lines:]]


def test_m18_a_token_may_attack_at_once_but_moves_only_from_the_next_turn():
    scene = wild_turn({"f4": "Queen"}, {"h4": "One"}).do("use queen f4 at g4")
    assert told(scene, 2) == ["A had Queen call for help.", "A summoned Ant on g4."]
    assert "already had its move" in scene.refusal("move g4 to g5")
    assert scene.until("combat").legal("attack") == {"attack g4 at h4"}
    assert scene.do("end", "end").legal("move g4")


def test_m18_tokens_run_out_and_a_discarded_one_does_not_return():
    scene = wild_turn({"f4": "Queen"}, {"h4": "Four"}, ["Summon", "Plague"])
    scene.do("use queen f4 at g4").until("action").do("play summon at f5")
    assert scene.refusal("play plague at f3") == "You have no Ant left to summon."
    scene.fight("g4", "h4", *LOSE).do("end", "end").until("move")
    assert not scene.legal("use")
    assert [scene.state.cards[kind].name for kind in scene.state.set_aside] == ["Ant", "Ant"]
    assert set(scene.state.set_aside) <= set(scene.state.factions[1].tokens)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("use queen j1 at k1", "Nothing can be summoned on a portal's space."),
        ("use queen j1 at j2", "Pony is already on j2."),
        ("use queen j1 at h1", "Queen summons on one free space, at most 1 space away."),
        ("play summon at k1", "Nothing can be summoned on a portal's space."),
        ("play summon at g4", "Summon summons on one free space beside a unit of yours."),
        ("play summon at a1", "There is no space there."),
    ],
)
def test_m18_a_summon_is_refused_with_the_reason(move, reason):
    scene = wild_turn({"j1": "Queen", "j2": "Pony"}, hand=["Summon"])
    assert scene.until("move" if move.startswith("use") else "action").refusal(move) == reason


def test_m18_a_snare_catches_a_token():
    scene = wild_turn({"k6": "One"}, {"h4": "Queen"}, ["Snare"], "action")
    scene.do("play snare at g4", "end", "use queen h4 at g4", "end", "end")
    assert not scene.legal("move g4")


def test_m18_a_summon_is_progress_and_is_described():
    scene = wild_turn({"f4": "Queen"}).do("end", "end")
    move = GAME.parse(scene.state, "use queen f4 at e4")
    assert GAME.describe(scene.view(), move) == "Have Queen summon Ant on e4"
    assert scene.do("use queen f4 at e4").state.last_progress_turn == 3


def test_m18_a_token_can_summon_its_own_kind_only_while_they_last():
    weed = field("Ant", 1, type="token", count=3, instead="summon", token="Ant", when_discarded=ANT)
    deck = with_cards(weed, action(**ANT))
    scene = turn({"f4": "One"}, {"h4": "Four"}, (["Summon"], []), phase="action", decks=[deck] * 2)
    scene.do("play summon at g4", "end", "end", "use ant g4 at g5")
    assert scene.fight("g4", "h4", *LOSE).fight("g4", "h4", *LOSE).spaces(0) == {"f4", "g5"}


def test_m16_a_summoning_card_without_a_unit_does_not_put_off_the_tie():
    scene = wild_turn({"g4": "One"}, {"h4": "One"}, ["Summon"]).fight("g4", "h4", 3, 3)
    assert scene.state.outcome == WIPED_OUT


def test_m19_a_token_left_behind_keeps_the_game_going():
    scene = wild_turn({"g4": "Two"}, {"h4": "Spider"}).fight("g4", "h4", 3, 3)
    assert (scene.state.outcome, scene.spaces(0), scene.name("h4")) == (None, set(), "Ant")
    assert scene.do("end").legal("move h4")


def test_m19_nothing_strikes_back_at_an_enemy_that_is_discarded_too():
    scene = wild_turn({"g4": "Bee", "d4": "One"}, {"h4": "Frog"}).fight("g4", "h4", 3, 3)
    assert told(scene, 2) == ["B lost Frog.", "A lost Bee."]


def test_m19_a_defender_strikes_back_even_at_range():
    scene = wild_turn({"g4": "Sniper"}, {"i4": "Bee"}).fight("g4", "i4", *WIN)
    assert (scene.power("g4"), told(scene, 1)) == (-1, ["Bee left Sniper weaker by 2 for good."])


def test_m19_a_defender_holds_its_attacker_for_the_next_turn():
    scene = wild_turn({"g4": "Four"}, {"h4": "Frog"}).fight("g4", "h4", *WIN)
    assert told(scene, 1) == ["Frog left Four held."]
    assert [bool(scene.do("end", "end").legal("move")) for _ in range(2)] == [False, True]


def test_m19_a_merged_unit_does_what_each_of_its_cards_says():
    scene = wild_turn({"g4": "Pony+Bee+Spider"}, {"h4": "Four"}).fight("g4", "h4", *LOSE)
    assert (scene.name("g4"), scene.power("h4")) == ("Ant", 2)


def test_wounds_add_up_and_stay_through_a_merge():
    scene = wild_turn({"g4": "Bee"}, {"h4": "Four", "i4": "Pony"}, ["Wound"], "action")
    scene.do("play wound at h4").fight("g4", "h4", *LOSE).do("end", "move h4 to i4")
    assert scene.power("i4") == 1


@pytest.mark.parametrize(
    ("play", "space", "power"),
    [
        ("play plague at g3", "g3", 3),
        ("play charge at g4 to h3", "h3", 4),
        ("play barge at h4 to g4", "g4", 3),
    ],
)
def test_m20_a_second_effect_follows_the_unit_of_the_first(play, space, power):
    scene = wild_turn({"g4": "Two"}, {"h4": "Four"}, [play.split()[1].title()], "action")
    assert scene.do(play).power(space) == power


def test_m20_a_pushed_enemy_is_held_where_it_lands():
    scene = wild_turn({"j1": "One"}, {"k1": "Four"}, ["Sweep"], "action")
    assert not scene.do("play sweep at k1 to k2", "end").legal("move")


def test_m20_a_second_effect_may_limit_the_opponent():
    scene = wild_turn({"g4": "Two"}, hand=["Roar"], phase="action").do("play roar")
    assert scene.state.limits[1] == {"truce": 0, "jinx": 1}


def test_m21_trampling_on_to_the_portal_earns_a_roll_next_turn_and_no_second_attack():
    scene = wild_turn({"j1": "Giant"}, {"k1": "One", "k2": "One"}).fight("j1", "k1", *WIN)
    assert (scene.spaces(0), scene.legal("attack"), scene.legal("roll")) == ({"k1"}, set(), set())
    assert scene.do("end", "end").legal("roll")


@pytest.mark.parametrize(
    ("unit", "enemy", "target"),
    [("Giant", "Spider", "h4"), ("Giant", "Frog", "h4"), ("Pony+Giant+Sniper", "One", "i4")],
    ids=["a token is in the way", "it is held", "it attacked from a distance"],
)
def test_m21_a_winner_does_not_trample_when(unit, enemy, target):
    assert wild_turn({"g4": unit}, {target: enemy}).fight("g4", target, *WIN).spaces(0) == {"g4"}


def test_m21_a_defender_never_tramples():
    assert wild_turn({"g4": "One"}, {"h4": "Giant"}).fight("g4", "h4", *LOSE).spaces(1) == {"h4"}


def test_m21_a_wounded_winner_takes_its_wound_along():
    assert wild_turn({"g4": "Giant"}, {"h4": "Bee"}).fight("g4", "h4", *WIN).power("h4") == 3


def test_the_log_tells_a_second_effect():
    scene = wild_turn({"f4": "One"}, {"k6": "One"}, ["Plague"], "action").do("play plague at g4")
    assert told(scene, 1) == ["Plague also left Ant stronger by 2 for a round."]
