"""Turns a bot's name, as it is typed on the command line, into its settings."""

from dataclasses import replace

from ai.catalog import strategy_for
from engine.errors import SetupError
from engine.setup import OWN, BotSettings
from engine.text import fold, printable, shorten, suggestion

MAX_ITERATIONS = 1_000_000


def own_bot(game: str, file_name: str) -> BotSettings:
    """Return the settings of the player's bot in the file of that name. It has Normal's speed."""
    return replace(strategy_for(game).levels["normal"], level=printable(file_name), kind=OWN)


def bot_named(game: str, name: str) -> BotSettings:
    """Return the settings of the named bot, or raise `SetupError`.

    The name is a difficulty level, `random`, `mcts` or the name of one of the game's simple bots
    that follow one fixed tactic. The name of a bot that searches may be followed by a number of
    iterations, as in `expert:500`.
    """
    strategy = strategy_for(game)
    normal = strategy.levels["normal"]
    bots = {
        **{kind: replace(normal, level=kind, kind=kind) for kind in ("random", *strategy.sparring)},
        **strategy.levels,
        "mcts": replace(strategy.levels["hard"], level="mcts"),
    }
    base, colon, budget = fold(name).partition(":")
    if base not in bots:
        own = f"for a bot of your own, write {shorten(name)}.py"
        raise SetupError(f"unknown bot '{shorten(name)}'; {suggestion(base, bots)} ({own})")
    if not colon:
        return bots[base]
    if bots[base].kind != "search":
        raise SetupError(f"'{base}' does not search, so it takes no number of iterations")
    if not (budget.isdecimal() and len(budget) < 10 and 1 <= int(budget) <= MAX_ITERATIONS):
        raise SetupError(f"in '{shorten(name)}', iterations must be from 1 to {MAX_ITERATIONS}")
    return replace(bots[base], level=f"{base}:{budget}", iterations=int(budget))
