from collections import Counter
from copy import deepcopy
from math import log
from random import Random

import pytest

from ai.games.jungle_brawl.bots import hand_sampler
from ai.games.jungle_brawl.bots.hand_sampler import HandSampler
from ai.games.jungle_brawl.bots.inference import Inference
from ai.games.jungle_brawl.bots.player_model import PlayerModel
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.state import DRAW, SHUFFLE
from tests.ai.jungle_brawl.games import DECKS, positions
from tests.conformance.kits.jungle_brawl import census
from tests.engine.jungle_brawl.table import A, B, C, Table, kinds

ANSWERS = set(kinds("electrify imitate reflect steal"))


def shuffles(state):
    return sum(verb == SHUFFLE for _, verb, _ in state.history)


def just_reshuffled(seats, seed, cards):
    """Yield the state that follows each reshuffle in one game."""
    seen = 0
    for state in positions(seats, seed, cards):
        if shuffles(state) > seen:
            seen += 1
            yield state


def fall_in_answers(seed):
    """Return how much less often C holds an answer in inferred guesses than in uniform ones.

    C has just taken two Electrifies with two cards in hand, and has drawn a third.
    """
    table = Table("electrify drain drain", "electrify drain", "drain lick-wounds")
    table.state.history.append((A, DRAW, 1))
    view, rng = table.play("electrify electrify resolve").view(A), Random(seed)

    def share_with_an_answer(guess):
        return sum(bool(ANSWERS & set(guess().hands[C])) for _ in range(2000)) / 2000

    uniform = share_with_an_answer(lambda: GAME.guess(view, rng))
    return uniform - share_with_an_answer(HandSampler(view, rng).guess)


@pytest.mark.parametrize("seed", range(5))
def test_whoever_took_a_pile_of_electrify_probably_had_no_answer(seed):
    # The fall is about 0.23, with a standard error of 0.01. The card just drawn may be anything.
    assert fall_in_answers(seed) > 0.15


@pytest.mark.parametrize("seed", range(5))
def test_answers_are_no_rarer_if_every_hand_explains_the_choice_equally_well(seed, monkeypatch):
    monkeypatch.setattr(PlayerModel, "likelihoods", lambda _, __, hands, ___: [1.0] * len(hands))
    monkeypatch.setattr(hand_sampler, "_infer", hand_sampler._infer.__wrapped__)  # No cache.
    assert fall_in_answers(seed) < 0.02


def test_beliefs_predict_true_hands_better_than_counting_cards_does():
    gains = []
    for seed in range(12):
        for number, state in enumerate(positions(3, seed)):
            if number % 7 == 6 and state.hands[B]:
                view, hand = GAME.view(state, A), tuple(sorted(state.hands[B]))
                unseen, rng = view.unseen(), Random(seed)
                draws = [tuple(sorted(rng.sample(unseen, len(hand)))) for _ in range(400)]
                counted = (draws.count(hand) + 1) / 401
                gains.append(log(Inference(view).belief(B)[hand] / counted))
    assert sum(gains) / len(gains) > 0.1


@pytest.mark.parametrize("deck", DECKS)
def test_the_true_hand_is_never_ruled_out_and_a_guess_fits_the_view(deck):
    rng = Random(1)
    for number, state in enumerate(positions(4, 2, DECKS[deck], "easy")):
        if number % 9 == 0:
            view = GAME.view(state, number % 4)
            inference, guess = Inference(view), HandSampler(view, rng).guess()
            for seat in {0, 1, 2, 3} - {view.seat}:
                assert inference.belief(seat)[tuple(sorted(state.hands[seat]))] > 0
            assert GAME.view(guess, view.seat) == view
            assert census(guess) == census(state)


@pytest.mark.parametrize("deck", ["classic", "mostly specials"])
def test_a_reshuffle_reveals_what_the_others_hold_between_them(deck):
    states = [deepcopy(s) for seed in range(3) for s in just_reshuffled(5, seed, DECKS[deck])]
    assert states
    for state in states[:6]:
        seat = next(s for s in range(5) if state.life[s])
        view = GAME.view(state, seat)
        inference = Inference(view)
        others = [s for s in range(5) if s != seat]
        held = Counter(k for s in others for k in [*state.hands[s], state.covers[s]])
        assert inference.left_out <= held
        assert (held - inference.left_out).total() <= 6  # What has been drawn since.
        sampler = HandSampler(view, Random(1))
        for guess in (sampler.guess() for _ in range(30)):
            assert Counter(guess.deck) <= inference.reshuffled
            assert Counter(guess.covers[s] for s in others) <= inference.left_out


def test_a_position_with_no_history_falls_back_on_counting_cards():
    belief = Inference(Table("drain", "steal").view(A)).belief(B)
    assert belief[tuple(kinds("steal"))] == pytest.approx(6 / 58)
