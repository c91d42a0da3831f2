"""The errors that a player can cause. Each message is one line, fit to show as it is."""


class CardJungleError(Exception):
    """Anything that we can explain to the player."""


class MalformedMoveError(CardJungleError):
    """The text is not a move of this game."""


class IllegalMoveError(CardJungleError):
    """The rules do not allow that move now."""


class SetupError(CardJungleError):
    """No game can start from this table."""


class DeckError(SetupError):
    """The deck cannot be read, or cannot make a playable game."""
