"""One decision, made for practice on a game's own screen."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ai.analyst import Plan


@dataclass
class Drill:
    caption: str
    answer: Callable[[Plan], None]
    """Called with the player's moves once the decision is made; with none, if they give up."""
    restart: Callable[[], None]
    leave: Callable[[], None]
    made: list[Any] = field(default_factory=list)
    is_over: bool = False
