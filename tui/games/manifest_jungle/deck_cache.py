"""A cache for what the map works out from a whole deck, for each unit in each frame."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from engine.games.manifest_jungle.cards import Card

Rest = ParamSpec("Rest")
Value = TypeVar("Value")
Cards = tuple[Card, ...]
_MOST_RESULTS = 512


def cached_by_deck(
    function: Callable[Concatenate[Cards, Rest], Value],
) -> Callable[Concatenate[Cards, Rest], Value]:
    """Cache a function by the identity of its first argument, which is slow to hash or compare."""
    results: dict[Hashable, tuple[Cards, Value]] = {}

    @wraps(function)
    def cached(deck: Cards, /, *rest: Rest.args, **named: Rest.kwargs) -> Value:
        key = id(deck), rest, *named.items()
        if key not in results:
            if len(results) >= _MOST_RESULTS:
                results.clear()
            results[key] = deck, function(deck, *rest, **named)  # Holding the deck keeps its id.
        return results[key][1]

    return cached
