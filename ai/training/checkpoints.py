"""Saves a training in a folder, so that it can go on unchanged after being stopped or killed.

The files are pickles, which only the trainer that wrote them should read.
"""

import pickle
from copy import copy
from pathlib import Path

from ai.training.generations import Training

_STATE = "training.pickle"


def save_checkpoint(training: Training, folder: Path) -> None:
    """Save the training. If this is interrupted, the folder still holds the last checkpoint."""
    folder.mkdir(parents=True, exist_ok=True)
    # The games are large, so each generation's are written once, to a file of their own.
    files = {_games_file(folder, number): games for number, games in training.recent.items()}
    for file, games in files.items():
        if not file.exists() or file == _games_file(folder, training.generation - 1):
            write_whole(file, pickle.dumps(games))
    without_games = copy(training)
    without_games.recent = {}
    write_whole(folder / _STATE, pickle.dumps((without_games, list(training.recent))))
    for file in set(folder.glob("games-*.pickle")) - set(files):
        file.unlink()


def load_checkpoint(folder: Path) -> Training | None:
    """Return the training that was last saved in the folder, or None if there is none."""
    if not (folder / _STATE).exists():
        return None
    saved: tuple[Training, list[int]] = pickle.loads((folder / _STATE).read_bytes())
    training, numbers = saved
    training.recent = {n: pickle.loads(_games_file(folder, n).read_bytes()) for n in numbers}
    return training


def remove_checkpoint(folder: Path) -> None:
    """Delete the checkpoint in the folder."""
    (folder / _STATE).unlink(missing_ok=True)
    for file in folder.glob("games-*.pickle"):
        file.unlink()


def write_whole(path: Path, data: bytes) -> None:
    """Write the file so that it holds either all of `data` or what it held before."""
    unfinished = path.with_suffix(".unfinished")
    unfinished.write_bytes(data)
    unfinished.replace(path)


def _games_file(folder: Path, generation: int) -> Path:
    return folder / f"games-{generation}.pickle"
