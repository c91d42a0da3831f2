"""Reads, writes and locks files in such a way that a crash never leaves half a file."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from saves.errors import SaveError

Unlock = Callable[[], None]
"""A function that frees a lock."""
_RENAME_PAUSES = (0.01, 0.03, 0.1)
"""The seconds to wait before each new try at a rename that was refused."""


def read(path: Path, limit: int) -> bytes:
    """Return a file's bytes. Raise `OSError` if it is not a regular file.

    At most `limit` + 1 bytes are read, so that the caller can tell that a file is too large.
    """
    try:
        status = path.stat()
    except ValueError as error:  # The name contains a null character.
        raise OSError(errno.EINVAL, "not a valid file name") from error
    if not stat.S_ISREG(status.st_mode):  # Opening a pipe would wait for ever.
        what = "a folder" if stat.S_ISDIR(status.st_mode) else "a device or a pipe"
        raise OSError(errno.EINVAL, f"it is {what}, not a file")
    with path.open("rb") as file:
        return file.read(min(os.fstat(file.fileno()).st_size, limit) + 1)


def write(path: Path, raw: bytes, modified: float | None = None) -> None:
    """Replace a file's contents atomically, and set its date to `modified` if that is given.

    The caller must be the only writer. If the path is a link, the file that it leads to is replaced
    and the link stays.
    """
    path = _with_folder_made(path)
    temporary = temporary_for(path)
    try:
        with temporary.open("wb") as file:
            file.write(raw)
            file.flush()
            _sync(file.fileno())
        if modified is not None:
            with suppress(OSError):
                os.utime(temporary, (modified, modified))
        _rename(temporary, path)
    except OSError:
        with suppress(OSError):
            temporary.unlink()
        raise


def move(source: Path, target: Path) -> None:
    """Move a file or a link, to another disk if need be, never leaving the target half written."""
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
    """Return the path of the temporary file that `write` fills and then renames to `path`."""
    return path.with_name(f"{path.name}.tmp")


def lock(path: Path, wait: float = 0, expiry: float = 10) -> Unlock | None:
    """Take a lock file and return the function that frees it, or None if someone else holds it.

    It waits up to `wait` seconds for the lock, which is also freed when this process ends. Where
    the disk does not support locks, a `.pid` file is used instead. Another machine cannot see
    whether that process is alive, so the file is ignored after `expiry` seconds.
    """
    # The library is slow to import, and the first frame needs no lock.
    from filelock import BaseFileLock, FileLock, SoftFileLock, Timeout

    path = _with_folder_made(path)
    # The library's own fallback covers only one of the ways of refusing, and prints a warning.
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
        with suppress(OSError):  # Otherwise every game would leave a lock file behind.
            path.unlink()
        with suppress(OSError):
            held.release()

    return unlock


@contextmanager
def holding(unlock: Unlock | None, refusal: str) -> Iterator[None]:
    """Hold a lock during a block, and free it afterwards. `unlock` is what `lock` returned.

    If it is None, the lock was not taken, and `SaveError(refusal)` is raised instead.
    """
    if unlock is None:
        raise SaveError(refusal)
    try:
        yield
    finally:
        unlock()


def check_links(path: Path) -> None:
    """Raise `OSError` if the file's place lies behind a link to a folder that is not there.

    That is how a disk that is away looks. Anything written there would be hidden when it came back.
    """
    leads_to = [Path(os.path.realpath(path)).parent] * path.is_symlink()
    linked = [*(folder for folder in path.parents if folder.is_symlink()), *leads_to]
    if not all(folder.exists() for folder in linked):
        raise OSError(errno.ENODEV, "it is on a disk that is not there")


def _with_folder_made(path: Path) -> Path:
    """Return the path with every link resolved, after creating its folder if that is missing."""
    check_links(path)
    path = Path(os.path.realpath(path))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except FileExistsError:  # The system's message, "file exists", would mislead.
        raise NotADirectoryError(errno.ENOTDIR, "a file is in its folder's place") from None
    return path


def _rename(source: Path, target: Path) -> None:
    """Rename a file and sync its folder, retrying briefly if another program has the file open."""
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
            _sync(folder)
        finally:
            os.close(folder)


def _sync(descriptor: int) -> None:
    """Wait until a file's or a folder's contents would survive a power cut."""
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There `fsync` leaves them in the drive's own cache.
        import fcntl

        with suppress(OSError):  # Some network disks can do no more than `fsync`.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
