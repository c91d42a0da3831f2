"""Reading, writing and locking files so that no crash leaves half of one."""

import errno
import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from saves.errors import SaveError

Unlock = Callable[[], None]
"""Frees a lock."""
_RENAME_PAUSES = (0.01, 0.03, 0.1)


def read(path: Path, limit: int) -> bytes:
    """At most one byte more than `limit`, so that the caller can tell a file that is too large."""
    try:
        status = path.stat()
    except ValueError as error:  # A null in the name.
        raise OSError(errno.EINVAL, "not a valid file name") from error
    if not stat.S_ISREG(status.st_mode):  # Opening a pipe would wait for ever.
        what = "a folder" if stat.S_ISDIR(status.st_mode) else "a device or a pipe"
        raise OSError(errno.EINVAL, f"it is {what}, not a file")
    with path.open("rb") as file:
        return file.read(min(os.fstat(file.fileno()).st_size, limit) + 1)


def write(path: Path, raw: bytes, modified: float | None = None) -> None:
    """Replaces the file whole, or not at all. Only one writer at a time: hold its lock.

    A link stays a link: it is the file at its end that is replaced.
    """
    path = _with_folder_made(path)
    temporary = temporary_for(path)
    try:
        with temporary.open("wb") as file:
            file.write(raw)
            file.flush()
            os.fsync(file.fileno())
        if modified is not None:
            with suppress(OSError):
                os.utime(temporary, (modified, modified))
        _rename(temporary, path)
    except OSError:
        with suppress(OSError):
            temporary.unlink()
        raise


def move(source: Path, target: Path) -> None:
    """Moves a file or a link, to another disk if need be. The target is whole or absent."""
    if source.is_symlink():
        target.symlink_to(os.path.realpath(source))  # A relative link would now lead elsewhere.
    else:
        try:
            _rename(source, target)
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
            write(target, source.read_bytes(), source.stat().st_mtime)
    source.unlink(missing_ok=True)


def copy_as_damaged(path: Path) -> None:
    """Copy a damaged file to the suffix `.damaged`, so that the original can be overwritten."""
    write(path.with_suffix(".damaged"), path.read_bytes())


def backup_of(path: Path) -> Path:
    """Return the path of the `.bak` file that holds a file's previous contents."""
    return path.parent / f"{path.name}.bak"


def temporary_for(path: Path) -> Path:
    return path.with_name(f"{path.name}.tmp")


def lock(path: Path, wait: float = 0, expiry: float = 10) -> Unlock | None:
    """Takes a lock that ends with this process at the latest. None if someone else holds it.

    Where the disk refuses locks, a file that names this process stands in. No other machine can
    see whether the process is alive, so that file is also void after `expiry` seconds.
    """
    # Slow to import, and the first frame needs no lock.
    from filelock import BaseFileLock, FileLock, SoftFileLock, Timeout

    path = _with_folder_made(path)
    # The library's own fallback answers only one of the ways of refusing, and prints a warning.
    held: BaseFileLock = FileLock(path, thread_local=False, fallback_to_soft=False)
    try:
        held.acquire(timeout=wait, poll_interval=0.005)
    except Timeout:
        return None
    except OSError:
        marker = path.with_suffix(".pid")
        held = SoftFileLock(marker, thread_local=False)
        with suppress(OSError):
            if abs(time.time() - marker.stat().st_mtime) > expiry:
                marker.unlink()
        try:
            held.acquire(timeout=wait, poll_interval=0.005)
        except Timeout:
            return None

    def unlock() -> None:
        with suppress(OSError):  # Or a lock file would stay behind for every game ever played.
            path.unlink()
        with suppress(OSError):
            held.release()

    return unlock


@contextmanager
def holding(unlock: Unlock | None, refusal: str) -> Iterator[None]:
    """Run a block, then free a lock taken by `lock`. If it was not got, raise `SaveError`."""
    if unlock is None:
        raise SaveError(refusal)
    try:
        yield
    finally:
        unlock()


def _with_folder_made(path: Path) -> Path:
    """The path with every link followed, once its folder exists."""
    path = Path(os.path.realpath(path))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except FileExistsError:  # Its own words, "file exists", would mislead.
        raise NotADirectoryError(errno.ENOTDIR, "a file is in its folder's place") from None
    return path


def _rename(source: Path, target: Path) -> None:
    """Waits a moment for a virus scanner or a reader that has the file open."""
    for pause in _RENAME_PAUSES:
        with suppress(PermissionError):
            source.replace(target)
            break
        time.sleep(pause)
    else:
        source.replace(target)
    with suppress(OSError):  # Windows cannot open a folder, and does not need to.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
