"""Tests of the measured pairings, the random choice of rivals, and what the set-up page says."""

import re
from dataclasses import replace

import pytest

from ai.games.brawl.bots import pairings
from ai.games.brawl.bots.pairings import results, strength
from ai.strength.standings import Tally
from engine.games.brawl.game import GAME
from saves.decks import built_in_decks, find_deck
from tests.tui.brawl.helpers import setup_picture_text
from tui.play.table_choices import TableChoices

RULES = pytest.mark.parametrize("rules", GAME.rule_sets)


def choices(rules, decks=()):
    return TableChoices(GAME, ["normal"], rules, decks=dict(decks))


def drawn(table):
    """Return the pairings of decks that are chosen at random over many seeds."""
    seated = (table.with_random_decks(seed).decks for seed in range(100))
    return {(decks[0].name, decks[1].name) for decks in seated}


@RULES
def test_every_built_in_pairing_is_measured(rules):
    names = {deck.name for deck in built_in_decks("brawl", rules)}
    assert all(set(results(name)) == names - {name} for name in names)


def test_a_pairing_is_fair_only_if_its_whole_interval_is():
    assert pairings.is_fair(Tally("", 1200, points=0.55 * 1200))
    assert not pairings.is_fair(Tally("", 1200, points=0.56 * 1200))
    assert not pairings.is_fair(Tally("", 100, points=50))


@RULES
def test_two_characters_chosen_at_random_are_a_fair_match(rules):
    pairs = drawn(choices(rules))
    assert len(pairs) > 5
    assert all(0.42 <= results(one)[other].score <= 0.58 for one, other in pairs)


@RULES
def test_a_chosen_character_draws_a_fair_rival_or_else_the_fairest(rules):
    for deck in built_in_decks("brawl", rules):
        scores = results(deck.name)
        fair = {name for name, tally in scores.items() if pairings.is_fair(tally)}
        nearest = min(scores, key=lambda name: abs(scores[name].score - 0.5))
        assert {rival for _, rival in drawn(choices(rules, {0: deck}))} == (fair or {nearest})


def test_the_screen_says_when_no_rival_is_fair(monkeypatch):
    monkeypatch.setattr(pairings, "FAIR", (0.5, 0.5))
    table = choices("colours", {0: find_deck("brawl", "Pearl")})
    ((_, rival),) = drawn(table)
    text = setup_picture_text(table)
    assert "No rival is surely fair" in text
    assert f"the fairest, {rival}: Pearl scores {results('Pearl')[rival].score:.0%}." in text


def test_the_screen_says_what_fair_means_and_names_the_rivals_where_there_is_room():
    table = choices("colours", {0: find_deck("brawl", "Rent")})
    rivals = sorted(rival for _, rival in drawn(table))
    assert f"{len(rivals)} fair rivals. Rent scores 42 to 58% against" in setup_picture_text(table)
    assert ", ".join(rivals) in setup_picture_text(table, (76, 35))


def test_a_square_in_a_decks_mix_always_counts_blue_cards():
    text = setup_picture_text(choices("colours", {0: find_deck("brawl", "Mischo")}))
    assert re.findall(r"■\S*", text) == ["■6", "■1"]


def test_a_players_own_deck_has_no_measurement_even_under_a_built_in_name():
    pearl = find_deck("brawl", "Pearl")
    table = choices("colours", {0: replace(pearl, data={**pearl.data, "about": "Mine."})})
    assert len(drawn(table)) == 15
    assert "Pearl: not measured" in setup_picture_text(table)


@RULES
def test_a_beginner_gets_a_middling_character(rules):
    assert 0.47 <= strength(choices(rules).first_deck.name) <= 0.53


def test_the_set_up_shows_each_strength_and_that_of_the_pairing():
    decks = {0: find_deck("brawl", "Darwin"), 1: find_deck("brawl", "Pearl")}
    text = setup_picture_text(choices("colours", decks))
    assert all(f"{name}: scores {strength(name):.0%}" in text for name in ("Darwin", "Pearl"))
    assert f"Darwin {results('Darwin')['Pearl'].score:.0%} VS" in text
    assert f"VS {results('Pearl')['Darwin'].score:.0%} Pearl" in text
