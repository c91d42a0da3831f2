"""The errors that a player can cause. Each message is one line, fit to show as it is."""

from collections.abc import Sequence


class CardJungleError(Exception):
    """The base class of every error whose message can be shown to the player."""


class MalformedMoveError(CardJungleError):
    """The text is not a move of this game."""


class IllegalMoveError(CardJungleError):
    """The rules do not allow that move now."""


class SetupError(CardJungleError):
    """A game cannot start with these players, decks or options."""


class DeckError(SetupError):
    """The deck cannot be read, or cannot make a playable game."""

    causes: tuple[str, ...] = ()
    """Every error in the deck, if several may have been found. The message gives the first."""

    @classmethod
    def of(cls, causes: Sequence[str]) -> "DeckError":
        """Return the error for a deck that has these one or more errors."""
        more = f" ('cardjungle decks check' lists {len(causes) - 1} more)" if causes[1:] else ""
        error = cls(causes[0] + more)
        error.causes = tuple(causes)
        return error


def cause_of(error: Exception) -> str:
    """Return an error's message for the player, without an operating system's error number."""
    if isinstance(error, FileNotFoundError):  # Windows words this in several ways.
        return "no such file or directory"
    words = error.strerror if isinstance(error, OSError) else None
    return words[0].lower() + words[1:] if words else str(error) or type(error).__name__
