"""Things that happen in a game, each with a line for the log and a rule for who may see it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.setup import Data, Seat

ROLL = "roll"
"""The `Event.kind` of a die roll in every game. Its facts are `seat` and `die`."""
REVEAL = "reveal"
"""The `Event.kind` by which hidden cards are shown to everyone."""


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that happened in a game, such as a card being played."""

    kind: str
    words: tuple[str | Seat, ...]
    """The pieces of the event's line in the log, where a number stands for that seat's name.

    Lines are in the past tense, which also reads correctly when the name is "You".
    """
    facts: Data = field(default_factory=dict)
    """The event's details as data, for screens and the coach."""
    secret_of: Seat | None = None
    """The only seat that may see this event, or None if it is public."""
    masked: "Event | None" = None
    """The event that the other seats see in place of a secret one, or None if they see nothing."""

    def seen_by(self, seat: Seat | None) -> "Event | None":
        """Return the event as `seat` sees it, or None if it is hidden. A seat of None sees all."""
        return self if seat is None or self.secret_of in (None, seat) else self.masked

    def tell(self, names: Sequence[str]) -> str:
        """Return the event's line for the log, with the players' names filled in."""
        return "".join(self.pieces(names))

    def pieces(self, names: Sequence[str]) -> list[str]:
        """Return `words` with the players' names filled in. Within a sentence, "You" is "you"."""
        pieces: list[str] = []
        for word in self.words:
            text = word if isinstance(word, str) else names[word]
            before = "".join(pieces).rstrip()
            is_pronoun = text == "You" and isinstance(word, int) and before[-1:] not in ".!?"
            pieces.append("you" if is_pronoun else text)
        return pieces


EventLog = list[Event] | None
"""The list to which the rules append events. A search passes None, to skip making them."""
