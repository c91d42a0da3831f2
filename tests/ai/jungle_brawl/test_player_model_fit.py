"""Tests of the command that fits the player model."""

from math import log
from random import Random

import numpy as np
import pytest

from ai.games.jungle_brawl.bots.choices import legal_choices, sample_choice, summary_of_state
from ai.games.jungle_brawl.bots.player_model import ModelParameters, PlayerModel
from ai.games.jungle_brawl.bots.public_position import public_position_of
from engine.games.jungle_brawl import rules
from tests.ai.jungle_brawl.games import positions
from tests.engine.jungle_brawl.table import CARDS
from tests.tools import fit_player_model as fitting


def choices_by(model, seed):
    """Yield a choice drawn from the model's likelihoods at each real decision of one game."""
    rng = Random(seed)
    for state in positions(2 + seed % 3, seed):
        if not state.covering and rules.survivor(state.life) is None:
            public, hand = public_position_of(state), tuple(sorted(state.hands[state.turn]))
            if len(model.probabilities(public, [hand])[0]) > 1:
                legal = legal_choices(CARDS, hand, summary_of_state(state).top)
                likelihoods = {c: model.likelihoods(public, [hand], c)[0] for c in legal}
                yield public, hand, sample_choice(likelihoods, rng)


def test_the_fit_maximises_the_likelihood_that_the_model_itself_gives():
    parameters = ModelParameters(0.07, 3.0)
    model = PlayerModel(CARDS, parameters)
    seen = [each for seed in range(6) for each in choices_by(model, seed)]
    expected = sum(log(model.likelihoods(public, [hand], made)[0]) for public, hand, made in seen)
    table = fitting.tabulate(CARDS, seen)
    assert fitting.log_likelihood(parameters, table) == pytest.approx(expected)
    assert fitting.log_likelihood(fitting.fit(table), table) > expected


@pytest.mark.parametrize("true", [ModelParameters(0.04, 1.5), ModelParameters(0.15, 4.0)])
def test_the_fit_recovers_the_parameters_that_made_the_choices(true, monkeypatch):
    monkeypatch.setattr(fitting, "_BOOTSTRAP_SAMPLES", 15)
    model = PlayerModel(CARDS, true)
    games = [fitting.tabulate(CARDS, choices_by(model, seed)) for seed in range(80)]
    fitted, errors = fitting.fit(np.concatenate(games)), fitting.standard_errors(games, Random(0))
    for value, error, expected in zip(fitted, errors, true, strict=True):
        assert abs(value - expected) < 3 * error < expected / 2


def test_the_command_writes_the_fit_rounded_to_its_standard_errors(monkeypatch):
    model, written = PlayerModel(CARDS, ModelParameters(0.1, 2.0)), []
    monkeypatch.setattr("sys.argv", ["player_model", "--games", "20"])
    monkeypatch.setattr(fitting, "play", lambda cards, rng: choices_by(model, 0))
    monkeypatch.setattr(fitting, "fit", lambda table: ModelParameters(0.05678, 1.5678))
    monkeypatch.setattr(fitting, "standard_errors", lambda games, rng: [0.002, 0.13])
    monkeypatch.setattr(fitting, "write_measured", lambda *args: written.append(args))
    fitting.main()
    rounded = {"temperature": 0.057, "rule_choice_factor": 1.6}
    assert written == [("jungle-brawl", "player_model", rounded)]
