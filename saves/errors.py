"""The errors that reading or writing a stored file can raise."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.errors import CardJungleError, cause_of

IN_ANOTHER_WINDOW = "That game is being played in another window. Leave it there first."


class SaveError(CardJungleError):
    """A file cannot be read, written or resumed. The message names the file and the cause."""


class DamagedError(SaveError):
    """The file is corrupt, holds an invalid value, or was not written by Card Jungle."""


class NewerError(SaveError):
    """A later release of Card Jungle wrote the file, so it must be left alone."""


class BusyError(SaveError):
    """The game has only one try and is under way elsewhere, so no copy of it may be played here.

    That is so for a rated game, and for one that counts for a daily deal or an expedition.
    """


def damaged(how: str) -> DamagedError:
    """Return a `DamagedError` whose message says that a file is damaged, and how."""
    return DamagedError(f"it is damaged: {how}")


@contextmanager
def file_errors(path: Path, verb: str) -> Iterator[None]:
    """Turn an `OSError` or `SaveError` in the block into "cannot VERB PATH: cause"."""
    try:
        yield
    except SaveError as error:
        raise type(error)(f"cannot {verb} {path}: {error}") from error
    except OSError as error:
        raise SaveError(f"cannot {verb} {path}: {cause_of(error)}") from error
