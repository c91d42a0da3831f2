"""Trains a game's evaluator. `make train GAME=...` runs this, compiled for speed."""

import argparse
import os
import sys
from io import BytesIO
from pathlib import Path

from rich.progress import Progress

from ai.evaluator.shipped import network_for
from ai.training.checkpoints import load_checkpoint, remove_checkpoint, save_checkpoint, write_whole
from ai.training.generations import Training
from ai.training.self_play import Recipe
from ai.worker_process import collect_garbage_seldom
from engine.catalog import GAMES, look_up


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains a game's evaluator by self-play.")
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("out", type=Path, help="the folder that the weights are written to")
    parser.add_argument("--rules", help="train for this rule set alone")
    parser.add_argument("--charms", action="store_true", help="train only the charm networks")
    parser.add_argument("--generations", type=int, help="in place of the game's own number")
    parser.add_argument("--warm", action="store_true", help="start from the shipped weights")
    parser.add_argument(
        "--checkpoints",
        type=Path,
        default=Path("build/checkpoints"),
        help="the folder in which an unfinished training is kept, and from which it is resumed",
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    args = parser.parse_args()
    collect_garbage_seldom()
    recipes: list[Recipe] = look_up("ai", args.game, "training.self_play:RECIPES")
    recipes = [recipe for recipe in recipes if args.rules in (None, recipe.rule_set)]
    recipes = [recipe for recipe in recipes if recipe.with_charms or not args.charms]
    try:
        for recipe in recipes:
            _train(recipe, args)
    except KeyboardInterrupt:
        sys.exit("The training is stopped. Run the same command again to resume it.")
    for recipe in recipes:
        remove_checkpoint(_checkpoint_folder(recipe, args))


def _train(recipe: Recipe, args: argparse.Namespace) -> None:
    """Train one network, saving it after every generation so that it can be tried early."""
    path = args.out / recipe.file_name
    training, total = _resume_or_start(recipe, args), args.generations or recipe.generations
    _write_weights(training, path)
    with Progress() as progress:
        task = progress.add_task(path.name, total=total, completed=training.generation)
        while training.generation < total:
            error = training.advance(recipe, total, args.jobs)
            save_checkpoint(training, _checkpoint_folder(recipe, args))
            _write_weights(training, path)
            progress.print(f"Generation {training.generation}: squared error {error:.4f}")
            progress.advance(task)


def _resume_or_start(recipe: Recipe, args: argparse.Namespace) -> Training:
    """Return the training from its checkpoint, or a new one if there is no checkpoint.

    Exit if the checkpoint was started in another way than the arguments ask for.
    """
    folder, is_warm = _checkpoint_folder(recipe, args), args.warm or recipe.with_charms
    if (training := load_checkpoint(folder)) is None:
        if not is_warm:
            return Training(args.seed)
        from_charms = args.warm and recipe.with_charms
        return Training(args.seed, network_for(recipe.game, recipe.rule_set, from_charms))
    if (training.seed, training.warm_start is not None) != (args.seed, is_warm):
        start = "the shipped weights" if training.warm_start else "scratch"
        sys.exit(
            f"{folder} holds an unfinished training from {start} with seed {training.seed}. "
            "Ask for the same to resume it, or delete that folder."
        )
    print(f"Resuming after generation {training.generation}, from {folder}.")
    return training


def _checkpoint_folder(recipe: Recipe, args: argparse.Namespace) -> Path:
    return Path(args.checkpoints, recipe.file_name).with_suffix("")


def _write_weights(training: Training, path: Path) -> None:
    """Write the network to the file, if the training has learned anything yet."""
    if training.learner:
        file = BytesIO()
        training.learner.network().save(file)
        write_whole(path, file.getvalue())


if __name__ == "__main__":
    main()
