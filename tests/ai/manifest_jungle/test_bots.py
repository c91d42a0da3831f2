"""What the bots do in positions with a right answer, and what their settings change."""

from dataclasses import replace
from random import Random

import pytest

from ai.bot import Question, think
from ai.games.manifest_jungle.bots.heuristics.map_building import (
    build_half,
    choose_builder,
    ranked_portals,
)
from ai.games.manifest_jungle.bots.heuristics.movement import choose_guards
from ai.games.manifest_jungle.bots.heuristics.style import NORMAL as NORMAL_STYLE
from ai.games.manifest_jungle.bots.heuristics.style import ROLLOUT
from ai.games.manifest_jungle.bots.playout import QUICK_POLICY, Playout
from ai.games.manifest_jungle.bots.rule_bot import phase_moves
from ai.games.manifest_jungle.strategy import STRATEGY
from ai.levels import bot_named
from engine.chance import Chance
from engine.charms import Charm, CharmEffect
from engine.errors import SetupError
from engine.games.manifest_jungle.board import flood
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.maps import (
    BORDER,
    board_and_builder,
    builder_of,
    half_of,
    join,
    with_half,
)
from engine.games.manifest_jungle.moves import ROLL
from engine.games.manifest_jungle.state import asked
from engine.modes import deal_codes
from tests.ai.bouts import bout
from tests.conformance.suite import sample
from tests.engine.manifest_jungle.scene import OPEN, at, table, turn

NORMAL, HARD, EXPERT = (bot_named(GAME.name, name) for name in ("normal", "hard", "expert"))
BARE = replace(table(), options={})


def decide(scene, bot=NORMAL, seed=0, plan=None):
    return think(Question(GAME.name, asked(scene.state), scene.view(), bot, seed, plan))


def choice(scene, bot=NORMAL, seed=0):
    return GAME.notate(scene.state, decide(scene, bot, seed).move)


def whole_turn(scene, bot=NORMAL):
    """Play the bot's turn up to its first move that needs a die, and return the moves as text."""
    made, plan, number = [], None, scene.state.turn
    while scene.state.turn == number:
        answer = decide(scene, bot, plan=plan)
        made.append(GAME.notate(scene.state, answer.move))
        if made[-1].startswith(("attack", "roll")):
            break
        plan = answer.plan
        scene.do(made[-1])
    return made


@pytest.mark.parametrize("name", ["easy", "normal", "hard", "expert", "rush"])
def test_every_level_rolls_when_it_can(name):
    scene = turn({"k1": "One", "g4": "Two"}, {"h4": "One"})
    assert {choice(scene, bot_named(GAME.name, name), seed) for seed in range(8)} == {"roll"}


def test_it_races_straight_home_when_nobody_can_stop_it():
    scene = turn({"d6": "Two"})
    for _ in range(12):
        whole_turn(scene)
        scene.do("end")
    assert scene.spaces(0) == {"k1"}


def test_it_attacks_at_good_odds_only_unless_the_game_hangs_on_it():
    assert choice(turn({"g4": "Four"}, {"h4": "One"}, phase="combat")) == "attack g4 at h4"
    assert choice(turn({"g4": "One"}, {"h4": "Four"}, phase="combat")) == "next"
    assert choice(turn({"d2": "One"}, {"d1": "Four"}, phase="combat")) == "attack d2 at d1"


def test_it_keeps_a_guard_on_the_portal_while_the_race_is_in_doubt():
    mine = {"e1": "Three", "h3": "Two"}
    assert "move e1 to d1" in whole_turn(turn(mine, {"g4": "Three"}))
    assert "move e1 to d1" not in whole_turn(turn({**mine, "j1": "One"}, {"k6": "Three"}))


def test_a_guard_makes_way_for_a_racer_that_it_hems_in():
    scene = turn({"c1": "Ox+Three", "d1": "Four"}, {"g7": "Two"})
    scene.state.board = join(OPEN | {at("c1")}, OPEN)
    scene.state.portals[1] = at("c1")
    assert whole_turn(scene)[:2] == ["move d1 to e1", "move c1 to d1"]


def test_it_puts_its_strongest_card_on_a_mount():
    scene = turn({}, {"k6": "One"}, (["Two", "Pony", "Four"], []), phase="place")
    whole_turn(scene)
    assert sorted(unit.traits.power for unit in scene.state.units[0].values()) == [2, 5]


@pytest.mark.parametrize(
    ("card", "mine", "theirs", "play"),
    [
        ("Swap", {"j1": "One"}, {"k1": "Four"}, "play swap at k1 to j1"),
        ("Push", {"j1": "One"}, {"k1": "Four"}, "play push at k1"),
        ("Dash", {"i1": "One"}, {"g6": "One"}, "play dash at i1 to k1"),
        ("Hold", {"i6": "One"}, {"d1": "One"}, "play hold at d1"),
        ("Jinx", {"i6": "One"}, {"d1": "One"}, "play jinx"),
        ("Snare", {"i6": "One"}, {"f1": "Pony"}, "play snare at e1"),
        ("Truce", {"k1": "One"}, {"k3": "Four"}, "play truce"),
        ("Boost", {"d2": "Two"}, {"d1": "Three"}, "play boost at d2"),
        ("Cover", {"d2": "Two"}, {"d1": "Three"}, "play cover at d2"),
        ("Weaken", {"d2": "Two"}, {"d1": "Three"}, "play weaken at d1"),
        ("Silence", {"k1": "Two"}, {"k3": "Three"}, "play silence"),
        ("Reveal", {"k1": "Two"}, {"k3": "Three"}, "play reveal"),
    ],
)
def test_it_keeps_each_card_for_its_moment(card, mine, theirs, play):
    hands = [card], ["Add", "Hold"]
    assert choice(turn(mine, theirs, hands, phase="action")).startswith(play)
    assert choice(turn({"d6": "Two"}, {"k6": "Two"}, hands, phase="action")) == "next"


@pytest.mark.parametrize(
    ("dice", "move"), [((3, 4), "play add"), ((1, 6), "pass"), ((5, 1), "pass")]
)
def test_it_adds_to_a_die_only_if_that_changes_the_result(dice, move):
    scene = turn({"g4": "Two"}, {"h4": "Two"}, (["Add"], []), phase="combat")
    assert choice(scene.do("attack g4 at h4", "pass", dice=dice)) == move


@pytest.mark.parametrize(("die", "move"), [(2, "play add"), (1, "play reroll")])
def test_at_the_portal_it_plays_the_card_that_gets_it_home(die, move):
    assert choice(turn({"k1": "One"}, hands=(["Add", "Reroll"], [])).do("roll", dice=[die])) == move


@pytest.mark.parametrize("name", ["easy", "normal", "hard", "expert"])
def test_a_tie_is_accepted_when_losing_and_declined_when_winning(name):
    bot, strong, weak = bot_named(GAME.name, name), {"i2": "Ox+Three"}, {"k6": "One"}
    assert choice(turn(strong, weak).do("offer"), bot) == "accept"
    assert choice(turn({"d6": "One"}, {"f2": "Ox+Three"}).do("offer"), bot) == "decline"


def test_aggression_decides_a_close_fight_and_who_stays_home():
    timid, bold = replace(NORMAL, aggression=0.0), replace(NORMAL, aggression=1.0)
    even = turn({"g4": "Two"}, {"h4": "Two"}, phase="combat")
    assert (choice(even, timid), choice(even, bold)) == ("next", "attack g4 at h4")
    turns = [
        whole_turn(turn({"e1": "Three", "h3": "Two"}, {"g4": "Three"}), b) for b in (timid, bold)
    ]
    assert ["move e1 to d1" in made for made in turns] == [True, False]


def test_mistakes_come_at_the_rate_that_is_set():
    scene = turn({"g4": "One"}, {"h4": "Four"}, phase="combat")
    slips = [
        sum(choice(scene, replace(NORMAL, mistakes=rate), seed) != "next" for seed in range(100))
        for rate in (0.0, 0.3, 1.0)
    ]
    assert (slips[0], 15 < slips[1] < 45, slips[2]) == (0, True, 100)


def test_the_sparring_partners_have_one_trick_each():
    for name, move in (("rush", "move e1 to f1"), ("camper", "move e1 to d1")):
        assert choice(turn({"e1": "Three"}, {"g6": "Three"}), bot_named(GAME.name, name)) == move


def test_the_lurker_keeps_a_card_and_its_portal_until_the_enemy_has_marched_past():
    def lurk(enemy):
        scene = turn({"e1": "Three"}, {enemy: "Ox"}, (["Pony"], []), phase="place")
        scene.state.board = join(OPEN | {at(name) for name in ("c7", "b7", "a7")}, OPEN)
        return whole_turn(scene, bot_named(GAME.name, "lurker"))

    assert lurk("j4")[:2] == ["next", "move e1 to d1"]
    assert lurk("d7")[0] == "place pony to a7"


def test_deal_codes_have_room_for_every_kind_of_bot_and_keep_the_released_ones_numbers():
    assert STRATEGY.kinds[:5] == ("random", "rules", "search", "rush", "camper")
    assert len(STRATEGY.kinds) <= deal_codes._KINDS


def test_every_plan_is_legal_whatever_the_hidden_cards_are():
    rng, made = Random(1), 0
    for state, seat, _ in sample(bout(GAME.name).match, 60):
        view = GAME.view(state, seat)
        simulations = [STRATEGY.simulation(view, bot, rng) for bot in (HARD, EXPERT)]
        for plan in (plan for each in simulations for plan in each.actions(state, seat, 0)):
            guess, chance = GAME.guess(view, rng), Chance(rng)
            for move in plan.moves:
                assert move in GAME.moves(guess, seat)
                GAME.apply(guess, seat, move, chance)
            made += len(plan.moves) > 1 and ROLL not in plan.moves
    assert made > 100


def test_a_plan_is_followed_without_searching_again_but_never_into_another_turn():
    scene = turn({"f4": "Two", "f6": "Three"}, {"i4": "Three"})
    first = decide(scene, EXPERT)
    scene.do(GAME.notate(scene.state, first.move))
    assert first.iterations > 0
    assert STRATEGY.follow(scene.view(), first.plan, Random(0)) == first.plan.moves[1]
    assert STRATEGY.follow(scene.do("end", "end").view(), first.plan, Random(0)) is None


@pytest.mark.parametrize("name", ["hard", "expert"])
def test_a_search_ends_on_the_last_turn_before_a_tie_for_lack_of_progress(name):
    scene = turn({"i1": "One"}, {"k1": "Ox+Three"}).do(*["end"] * 60)
    assert choice(scene, bot_named(GAME.name, name)) in scene.legal()
    assert scene.do("end").state.outcome.is_draw


def test_a_search_infers_that_cards_kept_in_hand_are_actions():
    view = turn({"g4": "Two"}, {"k4": "Two"}, ([], ["Add", "Hold"])).view()

    def types(bot):
        simulation = STRATEGY.simulation(view, bot, Random(1))
        return {view.cards[k].type for _ in range(20) for k in simulation.guess().hands[1]}

    assert types(EXPERT) == types(bot_named(GAME.name, "hard")) == {"action"}


def test_a_rollout_reads_as_winning_chances():
    def chances(scene):
        view, rng = scene.view(0), Random(1)
        playouts = (Playout(GAME.guess(view, rng), 0, QUICK_POLICY, rng) for _ in range(20))
        return sum(playout.chance(view.turn) for playout in playouts) / 20

    assert chances(turn({"k1": "One"})) > 0.98
    assert chances(turn({"k1": "One"}, {"d1": "One"})) == pytest.approx(2 / 3, abs=0.04)
    assert chances(turn({"d6": "One"}, {"f2": "Ox+Three"})) < 0.1
    assert chances(turn({"k1": "One"}).do("roll", dice=[6])) == 1


def test_its_maps_are_varied_and_compact_and_either_side_builds_first():
    setups = [STRATEGY.prepare(BARE, Random(seed)) for seed in range(20)]
    halves = {half_of(setup, seat) for setup in setups for seat in (0, 1)}
    assert {board_and_builder(setup)[1] for setup in setups} == {0, 1}
    assert len(halves) >= 38
    assert max(max(flood(half & BORDER, half).values()) for half in halves) <= 10


@pytest.mark.parametrize("seat", [0, 1])
def test_it_fits_its_half_to_the_players_or_says_what_is_wrong_with_that(seat):
    setup = STRATEGY.prepare(with_half(BARE, seat, OPEN), Random(1))
    assert (half_of(setup, seat), board_and_builder(setup)[1]) == (OPEN, seat)
    with pytest.raises(SetupError, match="Add 7 more spaces"):
        STRATEGY.prepare(with_half(BARE, seat, OPEN - BORDER), Random(1))


def test_no_map_is_built_for_a_table_that_lacks_a_deck():
    with pytest.raises(SetupError, match="needs 2 decks, not 1"):
        STRATEGY.prepare(replace(BARE, decks=BARE.decks[:1]), Random(1))


def test_its_half_can_be_built_first_and_is_then_kept():
    setup = choose_builder(BARE, Random(1))
    first = builder_of(setup)
    setup = build_half(setup, first, Random(2))
    assert half_of(setup, 1 - first) is None
    assert half_of(STRATEGY.prepare(setup, Random(3)), first) == half_of(setup, first)


def test_the_portal_goes_as_far_from_the_opponent_as_it_can():
    assert ranked_portals(join(OPEN | {at("c1"), at("b1")}, OPEN), 0)[0] == at("b1")


def test_a_guard_that_has_set_off_is_not_called_back_by_a_small_change_in_the_race():
    def guards(space):
        scene = turn({space: "Three", "h1": "Two"}, {"h4": "Three"})
        return scene.unit(space).id in choose_guards(scene.state, ROLLOUT)

    assert (guards("d1"), guards("e1")) == (True, False)


def test_a_bot_uses_every_portal_roll_that_its_charm_gives():
    charm = Charm("Dice", (CharmEffect("portal rolls", 2),))
    scene = turn({"k1": "Two"}, {"h7": "One"}, charms=([charm], []))
    scene.dice.coming += [1, 2, 3]
    for move in phase_moves(scene.state, NORMAL_STYLE):
        scene.do(GAME.notate(scene.state, move))
    assert not scene.dice.coming
