"""The bots allow for field cards that an opponent may be holding back."""

from pathlib import Path
from random import Random
from statistics import fmean

import pytest

from ai.games.manifest_jungle.bots.card_features import CardFeatures
from ai.games.manifest_jungle.bots.heuristics.daft_moves import unopposed_runner
from ai.games.manifest_jungle.strategy import STRATEGY
from engine.games.manifest_jungle.game import GAME
from engine.match import Match
from saves.store import Store
from tests.ai.manifest_jungle.test_bots import EXPERT

CASES = Path(__file__).parents[2] / "fixtures" / "cases"


def bots_view(case, made):
    saved = Store().read(CASES / case).match
    return Match(GAME, saved.setup, saved.seed, saved.log[:made]).view(1)


@pytest.mark.parametrize(
    ("case", "made", "is_holding"),
    [("empty-portal.cjsave", 62, True), ("long-walk.cjsave", 90, False)],
)
def test_the_fewer_field_cards_a_player_has_shown_the_likelier_the_hand_holds_one(
    case, made, is_holding
):
    view = bots_view(case, made)
    simulation = STRATEGY.simulation(view, EXPERT, Random(1))
    guesses = [simulation.guess() for _ in range(200)]
    share = fmean(any(view.cards[k].type != "action" for k in g.hands[0]) for g in guesses)
    chance, _ = CardFeatures(view).held_back(guesses[0], 0, viewer=1)
    assert share == pytest.approx(chance, abs=0.07)
    assert chance > 0.9 if is_holding else chance < 0.1


def test_an_empty_map_is_not_taken_for_a_safe_one_while_cards_are_probably_held_back():
    def runner(case, made):
        state = GAME.guess(bots_view(case, made), Random(1))
        state.units[0].clear()
        return unopposed_runner(state)

    assert runner("empty-portal.cjsave", 62) is None
    assert runner("long-walk.cjsave", 90) is not None
