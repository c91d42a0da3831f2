"""Tables with charms have networks of their own, and a card that a charm has shown is no luck."""

from dataclasses import replace
from random import Random

import pytest
from msgspec import structs

from ai.coach.analysis import Position
from ai.evaluator.shipped import evaluator_for, network_for
from ai.games.brawl.bots.features import features as brawl_features
from ai.games.brawl.bots.simulation import opponents_pace
from ai.games.brawl.coach.appraiser import BrawlAppraiser
from ai.games.jungle_brawl.bots.charm_features import life_after_pile, opening_attacks
from ai.games.jungle_brawl.bots.public_position import public_position_of
from ai.games.jungle_brawl.coach.appraiser import JungleBrawlAppraiser
from ai.games.manifest_jungle.bots.card_features import CardFeatures
from ai.games.manifest_jungle.bots.features import TURN_OVER
from ai.games.manifest_jungle.bots.features import features as manifest_features
from ai.training.expedition_tables import expedition_table, varied_expedition_table
from ai.training.generations import any_position
from engine.catalog import GAMES, game_named
from engine.chance import Chance
from engine.charms import charm_options, read_charms
from engine.games.brawl.game import GAME as BRAWL
from engine.games.brawl.state import DISCARD
from saves.game_data import campaign_for
from tests.ai.test_training import RECIPES
from tests.engine.brawl.table import charmed_table
from tests.engine.jungle_brawl.table import CARDS, Table, charm, kinds
from tests.engine.manifest_jungle.scene import turn

CHARM_RECIPES = [recipe for recipe in RECIPES if recipe.with_charms]
JUNGLE_APPRAISER, BRAWL_APPRAISER = JungleBrawlAppraiser(), BrawlAppraiser()


def charms_in(game, setup):
    return read_charms(game_named(game).charm_effects, setup.options, len(setup.players))


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.file_name)
def test_a_position_is_judged_by_the_network_for_its_kind_of_table(recipe):
    batch = [1.0, any_position(recipe)]
    network = network_for(recipe.game, recipe.rule_set, recipe.with_charms)
    assert batch[1].with_charms == recipe.with_charms
    assert evaluator_for(recipe.game, recipe.rule_set)(batch) == network.chances(batch)


@pytest.mark.parametrize("recipe", CHARM_RECIPES, ids=lambda recipe: recipe.file_name)
def test_features_do_not_depend_on_what_a_charm_is_called(recipe):
    def with_other_names(rng):
        setup = recipe.table(rng)
        renamed = [
            [structs.replace(each, name=each.name[::-1], art="") for each in held]
            for held in charms_in(recipe.game, setup)
        ]
        return replace(setup, options={**setup.options, **charm_options(renamed)})

    assert any_position(replace(recipe, table=with_other_names)) == any_position(recipe)


@pytest.mark.parametrize("game", GAMES)
def test_only_the_tables_for_training_change_a_charms_amounts(game):
    def has_a_changed_charm(table, seed):
        held = [each for own in charms_in(game, table(game, Random(seed))) for each in own]
        assert held
        return any(c.effects != campaign_for(game).charm_named(c.name).effects for c in held)

    assert not any(has_a_changed_charm(expedition_table, seed) for seed in range(3))
    assert any(has_a_changed_charm(varied_expedition_table, seed) for seed in range(20))


def test_jungle_brawls_features_count_a_blow_after_every_charm():
    charms = ((charm("damage", 3, "opener"),), (charm("armour", 1), charm("second wind")))
    table = Table("electrify", "drain", life=(10, 4), charms=charms)
    (kind,) = kinds("electrify")
    ((damage, _, _),) = opening_attacks(CARDS, public_position_of(table.state), 0, (kind,))
    assert damage == CARDS[kind].damage + 3 - 1
    assert life_after_pile(public_position_of(table.play("electrify").state), 1) == 1


def test_a_charm_that_only_acts_in_play_changes_the_chance_in_each_game():
    def jungle_brawl(*charms):
        state = Table("electrify lick-wounds", "drain lick-wounds", charms=charms).state
        return JUNGLE_APPRAISER.chances(state, 0)[0]

    def manifest_jungle(*charms):
        state = turn({"e4": "Two"}, {"j4": "Two"}, charms=charms).state
        position = manifest_features(state, 0, 0, TURN_OVER, CardFeatures(state))
        return evaluator_for("manifest-jungle")([position])[0]

    def brawl(own, far):
        position = brawl_features(charmed_table(*own, far=far).state, 0, 0, 1.0, False)
        return evaluator_for("brawl", "colours")([position])[0]

    for chance, good in (
        (jungle_brawl, charm("thorns", 2)),
        (manifest_jungle, charm("return", 3)),
        (brawl, charm("follow-up", 3, "freeze")),
    ):
        assert chance((good,), ()) > chance((), (good,))


def test_in_jungle_brawl_a_card_is_luck_when_it_is_peeked_at_and_not_when_it_is_drawn():
    def about_to_take(next_card):
        table = Table("electrify lick-wounds", "drain drain", charms=((), (charm("peek"),)))
        table.state.deck += kinds(next_card)
        return table.play("electrify")

    poor, table = about_to_take("drain"), about_to_take("reflect")
    chances = [JUNGLE_APPRAISER.chances(each.state, 0)[1] for each in (poor, table)]
    assert chances[0] < chances[1]
    shuffled = JUNGLE_APPRAISER.reshuffled(table.state, Chance(Random(1))).deck
    assert shuffled != table.state.deck
    assert shuffled[-1] == table.state.deck[-1]

    before = table.view()
    table.log.clear()
    table.play("resolve")
    commentator = Position("jungle-brawl", before, ("Ape", "You")).commentator()
    *_, drew = commentator.remarks([before, table.view(1)], [table.log])
    assert (drew.words, drew.is_luck) == ("You drew Reflect, which can answer any pile.", False)


def test_in_brawl_the_luck_of_a_move_is_the_card_that_a_peek_then_shows():
    state = charmed_table(charm("peek")).state
    peeked, chance = state.decks[0][-2], Chance(Random(1))
    before = BRAWL_APPRAISER.reshuffled(state, chance)
    decks = [s.decks[0] for s, _ in BRAWL_APPRAISER.alternatives(BRAWL, before, 0, DISCARD, chance)]
    assert {deck[-1] for deck in decks} == {peeked}
    assert len({deck[-2] for deck in decks}) == len(decks) > 1


def test_brawls_pace_follows_the_charms_until_the_decks_say_otherwise():
    state = charmed_table(far=[charm("slow", 10)]).state
    sizes = [len(deck) for deck in state.decks]
    assert opponents_pace(state.rules, sizes, 0) > 1.5
    assert opponents_pace(state.rules, [size - 20 for size in sizes], 0) == 1
