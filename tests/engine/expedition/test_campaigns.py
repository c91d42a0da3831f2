"""What each game's campaign must hold, and the errors that a slip in one gives."""

from contextlib import suppress

import msgspec
import pytest

from engine.catalog import GAMES, game_named
from engine.charms import THEY, YOU, charm_text
from engine.errors import DeckError, SetupError
from engine.modes.expedition import runs
from engine.modes.expedition.campaign_checks import check_campaign, parts_of
from engine.modes.expedition.deck_changes import with_change
from engine.modes.expedition.stop_tables import _bot_at
from saves.game_data import campaign_for
from tests.engine.expedition.example import campaign_of, example, example_data
from tui.play.tables import roster_for

every_game = pytest.mark.parametrize("game", GAMES)


@every_game
def test_every_change_in_a_campaign_can_be_made(game):
    """One that cannot is passed over in play, so a slip in the file would go unseen."""
    campaign, rules = campaign_for(game), game_named(game)
    choices = [part for e in campaign.events for choice in e.choices for part in parts_of(choice)]
    offered = [*campaign.rewards, *campaign.improvements, *(c for p in choices for c in p.changes)]
    for change in (each for each in offered if not isinstance(each, str)):
        changed = []
        for hero in campaign.heroes:
            with suppress(DeckError):
                changed.append(with_change(rules, runs.starting_deck(campaign, hero), change))
        assert changed, change
    for each in (*campaign.heroes, *campaign.cast):
        deck = campaign.decks[each.deck or campaign.heroes[0].deck]
        for change in (*(() if each in campaign.heroes else campaign.changes), *each.changes):
            deck = with_change(rules, deck, change)
    assert max(max(depth.upgrades) for depth in campaign.depths) <= len(campaign.upgrades)


@every_game
def test_each_depth_makes_the_same_character_stronger(game):
    campaign = campaign_for(game)
    learner = next(each for each in campaign.characters if not each.never_learns)
    starts = [runs.new_run(campaign, depth, 5, "") for depth in range(1, 6)]
    mistakes = [_bot_at(roster_for(game), run, 0, learner).mistakes for run in starts]
    assert mistakes == sorted(set(mistakes), reverse=True)


def test_the_manuals_example_is_a_campaign_and_uses_every_key():
    check_campaign(example())

    def keys_in(value):
        if isinstance(value, dict):
            return {*value, *keys_in(list(value.values()))}
        return (
            {key for each in value for key in keys_in(each)} if isinstance(value, list) else set()
        )

    _, structs = msgspec.json.schema_components([type(example())])
    del structs["BotSettings"]
    keys = {key for struct in structs.values() for key in struct["properties"]}
    assert keys - keys_in(example_data()) == {"game", "is_second_phase"}


@pytest.mark.parametrize(
    ("table", "slip", "message"),
    [
        (
            "heroes",
            {"charms": ["Thick Hid"]},
            "unknown charm 'Thick Hid'; did you mean 'Thick Hide'",
        ),
        ("heroes", {"earned_by": {"kind": "depth"}}, "first hero"),
        ("charms", {"name": "Iron Hide"}, "more than one charm"),
        ("charms", {"effects": [{"kind": "luck"}]}, "unknown effect"),
        ("charms", {"builds": ["Rush"]}, "unknown build"),
        ("characters", {"company": ["Jaguar"]}, "unknown character"),
        ("characters", {"problems": ["Fog"]}, "unknown problem"),
        ("bosses", {"second_phase": ["Rage"]}, "unknown charm"),
        ("events", {"choices": [{"label": "Go"}, {"coins": 1}]}, "needs a label"),
        ("depths", {"fights": [9, 8]}, "least fights"),
    ],
)
def test_a_slip_in_a_campaign_is_named(table, slip, message):
    data = example_data()
    data[table][0] |= slip
    with pytest.raises(SetupError, match=message):
        check_campaign(campaign_of(data))


@every_game
def test_a_campaign_has_enough_of_everything(game):
    campaign = campaign_for(game)
    findable = [charm for charm in campaign.charms if charm.rarity != "special"]
    assert len(findable) >= 15
    assert len(campaign.events) >= 8
    assert len(campaign.depths) == 5
    assert [bool(hero.earned_by) for hero in campaign.heroes] == [False, True, True]
    assert len({(hero.deck, hero.charms) for hero in campaign.heroes if hero.about}) == 3
    assert len(campaign.builds) >= 3
    assert all(sum(build in each.builds for each in findable) >= 3 for build in campaign.builds)
    assert any(each.charms or each.spare_charms for each in campaign.characters)


@every_game
def test_each_boss_has_its_own_rule_second_phase_stage_and_ending(game):
    bosses = campaign_for(game).bosses
    for key in ("charms", "second_phase", "second_phase_line", "stage", "ending"):
        values = [getattr(boss, key) for boss in bosses]
        assert all(values)
        assert len(set(values)) == len(bosses) >= 2
    assert game_named(game).second_phase_begins(THEY)


@every_game
def test_every_effect_is_in_a_charm_and_no_two_charms_do_the_same(game):
    charms, vocabulary = campaign_for(game).charms, game_named(game).charm_effects
    assert {effect.kind for charm in charms for effect in charm.effects} == set(vocabulary)
    texts = [charm_text(vocabulary, each, YOU) for each in charms if each.rarity != "special"]
    assert len(set(texts)) == len(texts)
