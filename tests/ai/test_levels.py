import pytest

from ai.levels import bot_named
from engine.catalog import GAMES
from engine.errors import SetupError
from engine.setup import LEVELS


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_the_same_four_levels(game):
    easy, normal, hard, expert = bots = [bot_named(game, level) for level in LEVELS]
    assert [bot.level for bot in bots] == list(LEVELS)
    assert [bot.kind for bot in bots] == ["rules", "rules", "search", "search"]
    assert easy.mistakes > normal.mistakes == 0
    assert expert.insight
    assert not hard.insight


def test_a_number_sets_the_budget_and_nothing_else():
    plain, expert = bot_named("jungle-brawl", "MCTS:25"), bot_named("jungle-brawl", "expert:7")
    assert (plain.level, plain.iterations, plain.insight) == ("mcts:25", 25, False)
    assert (expert.iterations, expert.insight) == (7, True)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("exprt", "did you mean 'expert'"),
        ("", "unknown bot"),
        ("easy:5", "does not search"),
        *((f"mcts:{budget}", "from 1 to") for budget in ("", "0", "x", "1.5", "²", "9" * 5000)),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_name_is_refused_with_the_cause(name, cause):
    with pytest.raises(SetupError, match=cause):
        bot_named("jungle-brawl", name)


def test_a_negative_budget_is_refused():
    with pytest.raises(SetupError, match="from 1 to"):
        bot_named("jungle-brawl", "mcts:-5")
