"""Luck in the real games. `test_review.py` holds the whole account against a toy's exact odds."""

from random import Random
from statistics import mean

import pytest

from ai.coach.luck import runs_to_measure, worth_of_the_deal
from ai.coach.timeline import Timeline
from ai.games.brawl import deal_luck
from ai.search.effort import Effort
from engine.chance import SeededChance
from engine.games.manifest_jungle.moves import DRAW
from engine.match import Match
from tests.ai.bouts import bout


def course(match):
    timeline = Timeline(match, 0)
    return timeline.course(timeline.rounds[0])


def decks_played_again(match, as_dealt, monkeypatch):
    starts = []
    play = deal_luck.Playout.play

    def spy(playout, state, reactions):
        starts.append([list(deck) for deck in state.decks])
        play(playout, state, reactions)

    monkeypatch.setattr(deal_luck.Playout, "play", spy)
    deal_luck.play_again(course(match), 0, as_dealt, Random(1))
    return starts[0]


def names(deck):
    return [card.name for card in deck]


@pytest.mark.parametrize("rules", ["standard", "colours"])
@pytest.mark.parametrize("moves", [0, 20, None])
def test_a_round_is_played_again_with_the_cards_that_turned_over_in_their_order(
    rules, moves, monkeypatch
):
    whole = bout("brawl", rules=rules).match
    match = Match(whole.game, whole.setup, whole.seed, whole.log[:moves])
    if moves is not None:
        match.resign(0)
    dealt = match.game.start(match.setup, SeededChance(match.seed)).decks
    again = decks_played_again(match, True, monkeypatch)
    for seat, left in enumerate(match.view(0).deck_sizes):
        unturned = max(0, left - 1)
        assert names(again[seat][unturned:]) == names(dealt[seat][unturned:])
        assert sorted(names(again[seat])) == sorted(names(dealt[seat]))


def test_the_usual_deal_has_the_same_cards_in_another_order(monkeypatch):
    match = bout("brawl").match
    dealt = match.game.start(match.setup, SeededChance(match.seed)).decks
    for real, usual in zip(dealt, decks_played_again(match, False, monkeypatch), strict=True):
        assert names(usual) != names(real)
        assert sorted(names(usual)) == sorted(names(real))


def lucks_and_scores(bots):
    for number in range(24):
        played = bout("brawl", bots, number=number)
        seat = played.bots.index(0)
        _, luck = worth_of_the_deal("brawl", course(played.match), seat, Effort(8, seed=number))
        yield luck.mean, played.match.outcome.score(seat)


def test_between_equals_in_brawl_the_winner_had_the_better_shuffle_on_average():
    rounds = list(lucks_and_scores(("normal", "normal")))
    won, lost = (mean(luck for luck, score in rounds if score == end) for end in (1, 0))
    assert won > lost + 0.1


def test_a_brawl_player_who_loses_by_waiting_was_not_unlucky():
    lucks, scores = zip(*lucks_and_scores(("waiter", "normal")), strict=True)
    assert mean(scores) < 0.2
    assert mean(lucks) == pytest.approx(0, abs=0.2)


def test_in_manifest_jungle_foreseen_moves_go_unmeasured_but_every_end_of_a_turn_is_measured():
    timeline = Timeline(bout("manifest-jungle", ("normal", "normal")).match, 0)
    assert DRAW in timeline.moves
    runs = runs_to_measure("manifest-jungle", timeline.move_runs())
    assert (DRAW,) not in [run.moves for run in runs]
    turns = sum(run.watched[-1].turn - run.watched[0].turn for run in runs)
    assert turns == timeline.view(len(timeline.moves)).turn
