from dataclasses import replace
from random import Random

import pytest

from ai.coach.timeline import Timeline
from ai.games.jungle_brawl.bots.rule_bot import rule_bot
from ai.games.jungle_brawl.strategy import STRATEGY
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.pile import total
from tests.ai.bouts import bout
from tests.ai.jungle_brawl.games import DECKS, positions
from tests.engine.jungle_brawl.table import CARDS, Table, kinds


def choice(table, seed=0, **settings):
    bot = replace(STRATEGY.levels["normal"], **settings)
    return table.word(STRATEGY.rule_move(table.view(), bot, Random(seed)))


def slips(table):
    return {choice(table, seed, mistakes=1.0) for seed in range(20)}


@pytest.mark.parametrize(
    ("hand", "cover"),
    [
        ("lick-wounds electrify steal", "lick-wounds"),
        ("lick-wounds lick-wounds electrify", "electrify"),
        ("electrify imitate steal", "electrify"),
    ],
)
def test_it_covers_with_the_card_that_it_will_miss_least(hand, cover):
    assert [rule_bot(CARDS).cover(tuple(kinds(hand)))] == kinds(cover)


def test_it_opens_with_a_knockout_or_else_a_pair_or_else_the_hardest_blow():
    assert choice(Table("drain drain electrify", "steal", life=(10, 3))) == "electrify"
    assert choice(Table("drain drain electrify", "steal")) == "drain"
    assert choice(Table("drain steal electrify", "steal")) == "electrify"


def test_it_matches_rather_than_spend_a_special():
    assert choice(Table("electrify steal", "electrify reflect").play("electrify")) == "electrify"


def test_it_takes_a_scratch_to_keep_a_special_unless_that_is_deadly_or_sure_to_land():
    hands = "lick-wounds drain drain", "steal"
    assert choice(Table(*hands).play("lick-wounds")) == "resolve"
    assert choice(Table(*hands, life=(10, 1)).play("lick-wounds")) == "steal"
    assert choice(Table("lick-wounds", "steal").play("lick-wounds")) == "steal"


def test_it_spends_a_special_sooner_with_one_to_spare():
    assert choice(Table("drain drain drain", "imitate steal").play("drain")) == "imitate"


def test_it_aims_a_special_at_the_player_who_cannot_answer():
    assert choice(Table("electrify", "reflect steal", "drain drain").play("electrify")) == "reflect"
    assert choice(Table("electrify drain drain", "reflect steal", "").play("electrify")) == "steal"


def test_aggression_spends_specials_sooner_and_prefers_damage_to_healing():
    table = Table("drain drain drain", "steal").play("drain")
    assert [choice(table, aggression=a) for a in (0.5, 1.0)] == ["resolve", "steal"]
    table = Table("electrify drain drain", "steal").play("electrify")
    assert [choice(table, aggression=a) for a in (0.0, 0.5)] == ["resolve", "steal"]
    table = Table("lick-wounds electrify", "steal", life=(5, 10))
    assert [choice(table, aggression=a) for a in (0.0, 1.0)] == ["lick-wounds", "electrify"]


@pytest.mark.parametrize("rate", [0.0, 0.3, 1.0])
def test_mistakes_happen_at_their_rate(rate):
    table = Table("drain electrify", "steal")
    made = sum(choice(table, seed, mistakes=rate) == "drain" for seed in range(400))
    assert made / 400 == pytest.approx(rate, abs=0.06)


def test_a_mistake_is_never_daft():
    assert slips(Table("drain steal imitate", "steal")) == {"drain"}
    assert slips(Table("drain", "drain", life=(10, 2)).play("drain")) == {"drain"}
    assert slips(Table("electrify steal", "imitate").play("electrify imitate")) == {"steal"}
    assert slips(Table("steal", "reflect").play("steal")) == {"resolve"}


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("level", ["easy", "normal"])
def test_it_finishes_legal_games_with_any_deck_at_any_table(deck, level):
    for seats in GAME.seats:
        assert sum(1 for _ in positions(seats, seats, DECKS[deck], level)) < 1000


@pytest.mark.parametrize(
    ("kind", "keeps_to_it"),
    [
        ("waster", lambda card, has_special, pile, life: not has_special or card.special),
        (
            "hoarder",
            lambda card, has_special, pile, life: not (card and card.special) or pile >= life,
        ),
        ("meek", lambda card, has_special, pile, life: not card or pile > 3 or pile >= life),
    ],
)
def test_a_sparring_partner_never_departs_from_its_habit(kind, keeps_to_it):
    answers = 0
    for seed in range(8):
        timeline = Timeline(bout("jungle-brawl", (kind, "normal"), seed).match, 0)
        for number in filter(timeline.is_own, range(len(timeline.moves))):
            view, move = timeline.views[number], timeline.moves[number]
            if view.pile:
                card = view.cards[move.card] if move.verb == "play" else None
                has_special = any(view.cards[each].special for each in view.hand)
                assert keeps_to_it(card, has_special, total(view.pile)[0], view.life[0])
                answers += 1
    assert answers > 20
