"""What can go wrong with a stored file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.errors import CardJungleError


class SaveError(CardJungleError):
    """A file cannot be read, written or played on. The message names it and the cause."""


class DamagedError(SaveError):
    """The file is not as we wrote it, or is not ours at all."""


class NewerError(SaveError):
    """A later Card Jungle wrote the file, so it must be left alone."""


class BusyError(SaveError):
    """Another running copy is playing a game that must not be forked."""


def damaged(how: str) -> DamagedError:
    return DamagedError(f"it is damaged: {how}")


def cause_of(error: Exception) -> str:
    """The system's own words, without its error number."""
    words = error.strerror if isinstance(error, OSError) else None
    return words[0].lower() + words[1:] if words else str(error) or type(error).__name__


@contextmanager
def file_errors(path: Path, verb: str) -> Iterator[None]:
    """Turns whatever goes wrong with a file into a `SaveError` that names it."""
    try:
        yield
    except SaveError as error:
        raise type(error)(f"cannot {verb} {path}: {error}") from error
    except OSError as error:
        raise SaveError(f"cannot {verb} {path}: {cause_of(error)}") from error
