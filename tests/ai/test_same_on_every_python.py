"""Maps and trails use only `random()`, whose results Python keeps the same in every version."""

from random import Random

import pytest

from ai.levels import bot_named
from engine.catalog import GAMES, game_named
from engine.games.manifest_jungle.mapmaker import STYLES, make_half
from engine.modes.expedition.runs import new_run
from engine.modes.expedition.stop_tables import seed_of_next_game
from engine.setup import LEVELS
from saves.game_data import campaign_for
from tui.play.table_choices import TableChoices
from tui.play.tables import prepared


@pytest.fixture(autouse=True)
def only_random(monkeypatch):
    for name in ("choice", "choices", "sample", "shuffle", "randrange", "getrandbits"):
        monkeypatch.setattr(Random, name, lambda *_, name=name: pytest.fail(f"{name} was used"))


@pytest.mark.parametrize("game", GAMES)
def test_a_trail_and_its_games_follow_from_the_seed(game):
    first, again, other = (new_run(campaign_for(game), 1, seed, "0" * 16) for seed in (1, 1, 2))
    assert first.trail == again.trail != other.trail
    assert seed_of_next_game(first) != seed_of_next_game(other)


@pytest.mark.parametrize("style", STYLES)
def test_a_half_of_each_style_follows_from_the_seed(style):
    assert make_half(style, 27, Random(1)) == make_half(style, 27, Random(1))


@pytest.mark.parametrize("level", LEVELS)
def test_a_table_with_a_bots_half_follows_from_the_seed(level):
    def table(seed):
        choices = TableChoices(game_named("manifest-jungle"), [level]).with_random_decks(seed)
        setup = choices.setup("You", lambda level: bot_named("manifest-jungle", level))
        return prepared("manifest-jungle", setup, seed)

    assert [table(seed) for seed in range(4)] == [table(seed) for seed in range(4)]
