"""Trains a game's evaluator from scratch. `make train GAME=...` runs this, compiled for speed."""

import argparse
import os
from pathlib import Path

from rich.progress import Progress

from ai.evaluator.shipped import file_name
from ai.training.generations import train
from ai.training.self_play import Recipe
from engine.catalog import GAMES, look_up


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains a game's evaluator by self-play.")
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("out", type=Path, help="the folder that the weights are written to")
    parser.add_argument("--rules", help="train for this rule set alone")
    parser.add_argument("--generations", type=int, help="in place of the game's own number")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    args = parser.parse_args()
    recipes: list[Recipe] = look_up("ai", args.game, "training.self_play:RECIPES")
    for recipe in recipes:
        if args.rules in (None, recipe.rule_set):
            _train(recipe, args.out / file_name(recipe.game, recipe.rule_set), args)


def _train(recipe: Recipe, path: Path, args: argparse.Namespace) -> None:
    """Train one network, saving it after every generation so that it can be tried early."""
    with Progress() as progress:
        total = args.generations or recipe.generations
        shown = progress.track(
            train(recipe, args.seed, args.jobs, total), total, description=path.name
        )
        for number, (network, error) in enumerate(shown, 1):
            progress.print(f"Generation {number}: squared error {error:.4f}")
            with path.open("wb") as file:
                network.save(file)


if __name__ == "__main__":
    main()
