import pickle
from dataclasses import replace

import pytest

from ai.bot import Question, bot_seed, think, think_quickly
from ai.games.jungle_brawl.bots.simulation import JungleBrawlSimulation
from ai.levels import bot_named
from engine.errors import SetupError
from engine.setup import BotSettings
from tests.conformance.suite import random_match
from tests.engine.jungle_brawl.table import Table

GAME = "jungle-brawl"
CHOICE = Table("drain electrify lick-wounds", "steal drain")


def question(bot, table=CHOICE, seed=1):
    view = table.view()
    return Question(GAME, view.seat, view, bot_named(GAME, bot), seed)


def test_a_question_gets_the_same_answer_after_a_trip_to_another_process():
    asked = question("expert:50")
    assert think(pickle.loads(pickle.dumps(asked))) == think(asked)


def test_a_search_spends_its_budget_unless_the_deadline_comes_first():
    assert think(question("mcts:40")).iterations == 40 / JungleBrawlSimulation.cost
    late = think(replace(question("mcts:1000000"), seconds=-1))
    assert late.iterations == 1
    assert CHOICE.word(late.move) in CHOICE.legal()


def test_a_forced_move_is_not_searched():
    forced = Table("drain", "electrify").play("drain")
    answer = think(question("hard", forced))
    assert (forced.word(answer.move), answer.iterations) == ("resolve", 0)


def test_the_stand_in_for_a_search_is_the_rule_based_move():
    assert think_quickly(question("expert")) == think(question("normal"))


@pytest.mark.parametrize("kind", ["serach", "", "camper"], ids=["misspelt", "empty", "other-game"])
def test_a_bot_of_an_unknown_kind_is_refused(kind):
    with pytest.raises(SetupError, match=f"jungle-brawl has no kind of bot called '{kind}'"):
        think(replace(question("normal"), settings=BotSettings(kind=kind)))


def test_the_random_bot_makes_every_legal_move():
    made = {CHOICE.word(think(question("random", seed=seed)).move) for seed in range(30)}
    assert made == CHOICE.legal()


def test_a_bots_seed_differs_by_match_seat_and_move():
    matches = [random_match(GAME, "2-players", seed, moves=0) for seed in (1, 2)]
    assert len({bot_seed(m, seat, n) for m in matches for seat in (0, 1) for n in (0, 1)}) == 8
