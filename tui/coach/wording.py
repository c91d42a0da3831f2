"""Puts chances and moves into words, the same on all of the coach's screens."""

from ai.catalog import strategy_for
from engine.text import printable


def percent(chance: float) -> str:
    """The chance as a percentage. Only a certainty reads as 0% or 100%."""
    points = round(100 * chance)
    return f"{min(99, max(1, points)) if 1e-9 < chance < 1 - 1e-9 else points}%"


def describe_move(game: str, view: object, move: object) -> str:
    return printable(strategy_for(game).game.describe(view, move))


def explain_move(game: str, view: object, move: object) -> str:
    return printable(strategy_for(game).explain(view, move))
