"""What can go wrong with a stored file."""

from engine.errors import CardJungleError


class SaveError(CardJungleError):
    """A file cannot be read, written or played on. The message names it and the cause."""


class DamagedError(SaveError):
    """The file is not as we wrote it, or is not ours at all."""


class NewerError(SaveError):
    """A later Card Jungle wrote the file, so it must be left alone."""


def cause_of(error: Exception) -> str:
    """The system's own words, without its error number."""
    words = error.strerror if isinstance(error, OSError) else None
    return words[0].lower() + words[1:] if words else str(error) or type(error).__name__
