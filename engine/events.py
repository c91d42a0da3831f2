"""Things that happen in a game, each with a line for the log and a rule for who may see it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.setup import Data, Seat

ROLL = "roll"
"""The kind that every game gives a die roll, with the facts `seat` and `die`."""


@dataclass(frozen=True, slots=True)
class Event:
    kind: str
    words: tuple[str | Seat, ...]
    """A line for the log; a number stands for that seat's name. The past tense suits "You" too."""
    facts: Data = field(default_factory=dict)
    """What a screen needs to show it."""
    secret_of: Seat | None = None
    """The only seat that sees this, if it is not public."""
    masked: "Event | None" = None
    """What the other seats see of a secret, if anything."""

    def seen_by(self, seat: Seat | None) -> "Event | None":
        """This event as `seat` sees it. None is a seat that sees everything."""
        return self if seat is None or self.secret_of in (None, seat) else self.masked

    def tell(self, names: Sequence[str]) -> str:
        return "".join(word if isinstance(word, str) else names[word] for word in self.words)


EventLog = list[Event] | None
"""Where the rules append what happens. A search passes None, which is quicker."""
