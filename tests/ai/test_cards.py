"""Tests the report on each card as a designer would, by planting a card that is too good."""

from dataclasses import replace

import pytest

from ai.arena import play
from ai.strength.cards import CardReport, CardTally, play_leaving_cards_out
from engine.catalog import game_named
from engine.game import DeckEntry
from saves.decks import built_in_decks
from tests.ai.test_arena import contest
from tests.ai.test_standings import tally


def report_on(name, decks, games):
    game = game_named(name)
    checked = tuple(map(game.check_deck, decks))
    trial = replace(contest("normal normal", game=name), decks=checked)
    report = CardReport(trial, 0)
    if game.dealt_description:
        for bout in play(trial, games):
            report.add(bout)
    else:
        for trials in play_leaving_cards_out(trial, 1, games):
            report.add_leave_out_results(trials)
    return report


def of_attacks(*damages):
    cards = [{"name": f"Attack {n}", "count": 6, "damage": d} for n, d in enumerate(damages)]
    return {"name": "Attacks", "cards": cards}


MIX = {"base": 1, "hit": 10, "block": 3, "press": 3, "freeze": 3}
FIGHTER = {"name": "Plain", "cards": [{"type": type_, "count": n} for type_, n in MIX.items()]}
GIANT = {"type": "field", "power": 6, "steps": 3, "attack": 3, "defence": 3, "homing": 3}


@pytest.mark.parametrize(
    ("name", "deck", "card", "games"),
    [
        ("jungle-brawl", of_attacks(2, 2, 3, 3), {"count": 3, "damage": 9}, 200),
        ("manifest-jungle", built_in_decks("manifest-jungle")[0].data, {"count": 2, **GIANT}, 50),
        ("brawl", FIGHTER, {"type": "special", "effect": "pierce", "amount": 5}, 200),
    ],
    ids=["jungle-brawl", "manifest-jungle", "brawl"],
)
def test_a_planted_card_comes_first_and_is_marked(name, deck, card, games):
    planted = {**deck, "cards": [*deck["cards"], {"name": "Planted", **card}]}
    report = report_on(
        name, [planted, deck] if game_named(name).deck_per_seat else [planted], games
    )
    best = report.ranked()[0]
    assert (best.entry.name, report.verdict(best)) == ("Planted", "helps")


def test_cards_that_are_alike_are_not_marked():
    report = report_on("jungle-brawl", [of_attacks(*[3] * 8)], 300)
    assert [report.verdict(card) for card in report.ranked()] == [""] * 8
    assert {card.drawn.games + card.not_drawn.games for card in report.ranked()} == {600}


def test_the_interval_is_newcombes():
    drawn, not_drawn = tally(*[1] * 56, *[0] * 14), tally(*[1] * 48, *[0] * 32)
    card = CardTally(DeckEntry("Card", 1, ""), 0, drawn, not_drawn)
    assert (card.difference, *card.interval()) == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)
    assert CardTally(card.entry, 0, drawn).difference is None
