"""The rule-based bot, and what the search adds to it."""

from dataclasses import replace
from random import Random
from statistics import correlation, mean

import pytest

from ai.arena import Contest, play_bout
from ai.bot import Question, think
from ai.games.brawl.bots.learned_bot import LearnedBot, card_countdown, evaluator_under
from ai.games.brawl.bots.simulation import DelayedMove
from ai.games.brawl.strategy import STRATEGY
from engine.games.brawl.game import GAME
from engine.games.brawl.state import STOP
from engine.match import Match
from saves.decks import built_in_decks
from tests.ai.bouts import bout
from tests.ai.brawl.positions import move_of, play, spend, turn_up
from tests.conformance.suite import sample
from tests.engine.brawl.table import Table

EXPERT = STRATEGY.levels["expert"]
LEVELS = pytest.mark.parametrize("level", ["normal", "hard", "expert"])


def test_a_hit_goes_where_the_fight_is_close():
    table = Table()
    play(table, 0, *["hit 1"] * 6, "hit 2")
    play(table, 1, "hit 2")
    turn_up(table, "Hit")
    assert move_of(table) == "hit 2"


def test_it_presses_its_own_side_and_never_the_opponents():
    table = Table()
    play(table, 1, "hit 1", "block 1")
    turn_up(table, "Press")
    assert move_of(table) == "discard"
    play(table, 0, "hit 2", "block 2")
    turn_up(table, "Press")
    assert move_of(table) == "press 2"


def test_it_lays_no_base_that_its_freezes_cannot_cover_for_an_opponent_who_waits():
    table = Table()
    play(table, 0, "base 1")
    turn_up(table, "Base")
    assert move_of(table).startswith("base")
    spend(table, 0, "Base", "Hit", "Freeze", "Freeze", "Freeze")
    assert move_of(table) == "discard"


def test_it_plays_its_top_discard_when_that_gains_more():
    table = Table("colours")
    play(table, 1, "hit 2", "hit 2", card="Red Hit")
    play(table, 0, "discard", card="Clear")
    turn_up(table, "Blue Hit")
    assert move_of(table) == "pile clear 2"


@LEVELS
def test_it_freezes_the_lead_that_is_in_danger(level):
    table = Table()
    play(table, 0, *["hit 1"] * 5, "hit 2")
    spend(table, 0, "Freeze")
    spend(table, 1, "Hit", "Hit", "Freeze", "Freeze", "Freeze")
    assert move_of(table, level) == "freeze 2"


def test_it_holds_its_last_freeze_until_a_lead_comes_under_attack():
    table = Table()
    play(table, 0, *["hit 1"] * 3, *["hit 2"] * 3)
    spend(table, 0, "Freeze")
    assert move_of(table) is None
    play(table, 1, "hit 2")
    assert move_of(table) == "freeze 2"


def test_it_holds_a_freeze_that_would_lose_the_round_but_never_in_training():
    table = Table()
    play(table, 1, "hit 1", "hit 2", "freeze 2")
    spend(table, 0, "Freeze")
    assert move_of(table) is None
    table.state.rules, table.state.turn = replace(table.state.rules, training=True), 0
    assert move_of(table) == "discard"


@pytest.mark.parametrize(("winning", "move"), [(False, None), (True, "freeze 2")])
def test_it_freezes_a_lost_base_only_to_hasten_a_win(winning, move):
    table = Table()
    play(table, 1, "hit 1", "hit 2")
    if winning:
        play(table, 0, "base 1", "base 2", "base 3", "hit 3", "hit 4", "hit 5")
        play(table, 1, "freeze 3", "freeze 4", "freeze 5")
    spend(table, 0, "Freeze", "Freeze", "Freeze")
    assert move_of(table) == move


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_the_search_never_throws_away_a_playable_hit(level):
    table = Table()
    turn_up(table, "Hit")
    assert all(move_of(table, level, seed, iterations=6) != "discard" for seed in range(20))


@LEVELS
def test_it_agrees_to_stop_only_when_ahead(level):
    table = Table()
    play(table, 1, "hit 1")
    table.play(1, "stop")
    assert move_of(table, level) != "stop"
    play(table, 0, "hit 1", "hit 1")
    table.play(1, "stop")
    assert move_of(table, level) == "stop"


@LEVELS
def test_it_ends_a_round_that_no_card_can_change(level):
    table = Table()
    play(table, 1, "hit 1")
    spend(table, 1)
    spend(table, 0, "Freeze", "Freeze", "Freeze")
    assert move_of(table, level) == "stop"


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_the_search_plays_sensibly_in_a_round_that_it_cannot_win(level):
    table = Table()
    play(table, 1, *["hit 1"] * 8, *["hit 2"] * 8)
    spend(table, 0, "Hit", "Freeze", "Freeze", "Freeze")
    assert move_of(table, level) == move_of(table)


def test_a_reckless_bot_attacks_where_a_cautious_one_pads_its_lead():
    table = Table()
    play(table, 0, "hit 1")
    play(table, 1, "hit 2", "hit 2")
    turn_up(table, "Hit")
    assert [move_of(table, aggression=temper) for temper in (0, 1)] == ["hit 1", "hit 2"]


def test_mistakes_change_that_share_of_decisions_at_most():
    table = Table()
    play(table, 0, *["hit 1"] * 6)
    turn_up(table, "Hit")
    slips = [
        sum(move_of(table, seed=seed, mistakes=share) != "hit 2" for seed in range(200))
        for share in (0, 0.3, 1)
    ]
    assert 0 == slips[0] < slips[1] <= 60 < slips[2]


def test_a_feint_is_carried_out_only_if_no_card_has_landed():
    table = Table()
    turn_up(table, "Hit")
    feint = DelayedMove(GAME.parse(table.state, "hit 1"), card_countdown(table.state))
    assert STRATEGY.follow(table.view(0), feint, Random(0)) == feint.move
    play(table, 1, "hit 1")
    assert STRATEGY.follow(table.view(0), feint, Random(0)) is None


def test_a_learned_bot_that_likes_waiting_waits_once_for_each_card_that_lands():
    table = Table()
    turn_up(table, "Hit")
    bot = LearnedBot(evaluator_under(table.state.rules), 0, 1.0, lambda chances: len(chances) - 1)
    assert bot.choose(table.state) is None
    assert bot.choose(table.state) is not None
    play(table, 1, "hit 1")
    assert bot.choose(table.state) is None


def test_expert_infers_that_face_down_discards_were_seldom_hits():
    table = Table()
    table.play(1, "discard")
    table.state.decks[1].pop()
    table.state.discards[1].append(table.card(1, "Hit"))

    def hits_discarded(level):
        simulation = STRATEGY.simulation(table.view(0), STRATEGY.levels[level], Random(0))
        return sum(card.hits for _ in range(100) for card in simulation.guess().discards[1])

    assert hits_discarded("expert") < hits_discarded("hard") / 2


@pytest.mark.parametrize("rules", GAME.rule_sets)
def test_experts_evaluation_ranks_positions_as_playing_them_out_does(rules):
    def chance(view, level):
        simulation = STRATEGY.simulation(view, STRATEGY.levels[level], Random(0))
        return mean(simulation.rollout(simulation.guess())[0] for _ in range(40))

    contest = Contest("brawl", (STRATEGY.levels["normal"],) * 2, built_in_decks("brawl", rules), 0)
    played = (play_bout(contest, 5 * number).match for number in range(12))
    views = [Match(GAME, m.setup, m.seed, m.log[:30]).view(0) for m in played]
    judged, rolled = ([chance(view, level) for view in views] for level in ("expert", "hard"))
    assert correlation(judged, rolled) > 0.7


def test_an_offer_to_stop_is_explained_by_the_result_that_it_would_give():
    table = Table()
    play(table, 1, "hit 1")
    commentator = STRATEGY.commentator(table.view(0), ("You", "Ape"))
    assert commentator.explain((STOP,)) == "If Ape agrees, you lose 1-0 on Bases."
    table.state.decks[1].clear()
    commentator = STRATEGY.commentator(table.view(0), ("You", "Ape"))
    assert commentator.explain((STOP,)).startswith("Ape is out of cards, so that ends the round")


def test_offering_to_stop_when_behind_loses_the_round_since_the_opponent_will_agree():
    table = Table()
    play(table, 1, "hit 1")
    analyst = STRATEGY.analyst(table.view(0))
    assert not analyst.is_forced(STOP)
    assert analyst.chance() > analyst.chance_after((STOP,)) == 0.01


def test_a_reckless_search_chooses_bolder_moves_than_a_cautious_one():
    match = bout("brawl", ("normal", "normal"), wins=1).match
    views = [GAME.view(state, seat) for state, seat, _ in sample(match, 30)]

    def boldness(aggression):
        bot, total = replace(EXPERT, iterations=12, search_aggression=aggression), 0
        for view in views:
            action = think(Question("brawl", view.seat, view, bot, 1)).plan
            total += STRATEGY.simulation(view, bot, Random(1)).boldness(action)
        return total

    assert boldness(0.0) < boldness(1.0)
