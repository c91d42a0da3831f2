"""Designs the stock of map halves and the long halves, and ranks them by self-play.

`make halves` runs it.
"""

import argparse
import json
import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean, median
from typing import NamedTuple

from rich.progress import track

from ai.games.manifest_jungle.bots.heuristics.style import NORMAL
from ai.games.manifest_jungle.bots.roll_luck import play_and_respond
from ai.games.manifest_jungle.bots.rule_bot import phase_moves
from ai.games.manifest_jungle.bots.stock import (
    FILE,
    GATES,
    KINDS,
    LONG_FILE,
    LONG_WAY,
    LOOP,
    StockHalf,
    fit_half,
    stock_halves,
)
from ai.processes import in_order
from engine.chance import Chance
from engine.games.manifest_jungle import maps
from engine.games.manifest_jungle.board import BESIDE, SIDE, depth, flood
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.mapmaker import make_half, refit
from engine.games.manifest_jungle.maps import AREA, BORDER, Half
from engine.setup import Player, Setup
from saves.decks import built_in_decks

_SIZE = 27
"""The number of spaces in one half of the map, for a deck of the standard size."""
_HEATS = ((180, 30), (50, 100), (14, 300))
"""The tournament's stages, as pairs: the map halves of each kind that play, and games for each."""
_KEPT = 6
"""How many map halves of each kind of shape are kept at the end of the tournament."""
_MAX_ROUNDS = 26
"""The longest median game, in rounds, that a map half may have without being ranked last.

It is set low because games between searching bots last a few rounds longer than these.
"""
_LONG_HEATS = ((120, 30), (30, 120))
"""The stages of the long halves' tournament, as pairs: the halves that play, and games for each."""
_LONG_KEPT = 16
_WALKS = 200
"""How many random corridors are tried, of which the longest is the start of a long half."""


class HalfResult(NamedTuple):
    """How a map half did in a heat: its owner's mean score, and the median rounds in a game."""

    score: float
    rounds: float


def design_half(kind: str, rng: Random) -> StockHalf:
    """Return a new map half of this kind, made by hill climbing from a random winding one."""
    score = partial(_heuristic_score, kind, rng.randint(10, 18), rng.random())
    half = _climb(make_half("winding", _SIZE, rng), score, rng)
    return StockHalf(kind, half) if kind_of(half) == kind else design_half(kind, rng)


def design_long_half(rng: Random) -> StockHalf:
    """Return a new half with as long a way in as can be found, and a short way out."""
    corridor = max((_corridor(rng) for _ in range(_WALKS)), key=len)
    score = partial(_heuristic_score, GATES, _SIZE, rng.random() / 2)
    half = _climb(refit(corridor, _SIZE, rng), score, rng)
    return StockHalf(kind_of(half), half)


def _corridor(rng: Random) -> Half:
    """Return a random path from two spaces on the border, which never touches itself."""
    path = rng.sample(sorted(BORDER)[(row := rng.randrange(SIDE - 1)) : row + 2], 2)
    while onward := [
        space for space in BESIDE[path[-1]] if set(path) & {space, *BESIDE[space]} == {path[-1]}
    ]:
        path.append(rng.choice(onward))
    return frozenset(path)


def _climb(half: Half, score: Callable[[Half], float], rng: Random) -> Half:
    """Return the half after moving one space at a time, whenever that does not lower its score."""
    for _ in range(600):
        changed = half ^ {rng.choice(sorted(half)), rng.choice(sorted(AREA - half))}
        if not maps.check_half(changed, _SIZE).faults and score(changed) >= score(half):
            half = changed
    return half


def kind_of(half: Half) -> str:
    """Return which of the three `KINDS` the map half is.

    It is `LOOP` if its spaces enclose a gap, or else `GATES` if it has at most three spaces on the
    border, or else `LONG_WAY`.
    """
    # By Euler's formula, there is a loop if the solid 2 by 2 blocks do not explain all the links.
    links = sum(near in half for space in half for near in BESIDE[space]) // 2
    blocks = sum(s % SIDE < SIDE - 1 and {s + 1, s + SIDE, s + SIDE + 1} <= half for s in half)
    if links - blocks >= len(half):
        return LOOP
    return GATES if len(half & BORDER) <= 3 else LONG_WAY


def _heuristic_score(kind: str, walk: int, guarding: float, half: Half) -> float:
    """Return a heuristic score for a map half, higher for one that should favour its owner.

    It rewards being of the wanted `kind`, a short way out for the owner's first units, and a space
    for the portal that is `walk` steps from the border and (weighted by `guarding`) near the back
    rank.
    """
    from_border = flood(half & BORDER, half)
    starts = sorted(half, key=lambda space: (-depth(space), from_border[space]))
    from_back = flood([space for space in half if depth(space) == depth(starts[0])], half)
    way_in = max(-abs(from_border[space] - walk) - guarding * from_back[space] for space in half)
    too_long = max(0, max(from_border.values()) - walk)
    return (
        way_in - too_long - fmean(from_border[s] for s in starts[:3]) + 3 * (kind_of(half) == kind)
    )


def _play_heat(
    entrants: Sequence[StockHalf], rivals: Sequence[StockHalf], games: int, seed: int, jobs: int
) -> dict[StockHalf, HalfResult]:
    """Return how each entrant does in `games` games against the halves in `rivals`."""
    measure = partial(_measure_half, entrants, rivals, games, f"{seed}/{games}")
    played = track(in_order(measure, len(entrants), jobs), f"{len(entrants)} halves", len(entrants))
    return dict(zip(entrants, played, strict=True))


def _measure_half(
    entrants: Sequence[StockHalf], rivals: Sequence[StockHalf], games: int, seed: str, number: int
) -> HalfResult:
    """Return how the map half `entrants[number]` does in `games` games against `rivals`.

    The Normal bot plays both sides.
    """
    rng, outcomes = Random(f"{seed}/{number}"), []
    for _ in range(games):
        decks = tuple(deck.data for deck in rng.sample(built_in_decks(GAME.name), 2))
        setup = maps.with_builder(Setup((Player("A"), Player("B")), decks), rng.randrange(2))
        half = entrants[number].half
        rival = fit_half([other.half for other in rng.sample(rivals, 5)], _SIZE, rng, half)
        setup, chance = maps.with_half(maps.with_half(setup, 0, half), 1, rival), Chance(rng)
        state = GAME.start(setup, chance)
        while state.outcome is None:
            for move in phase_moves(state, NORMAL):
                play_and_respond(state, move, chance)
                if state.outcome is not None:
                    break
        outcomes.append((state.outcome.score(0), state.turn / 2))
    scores, rounds = zip(*outcomes, strict=True)
    return HalfResult(fmean(scores), median(rounds))


def rank(
    seed: int, jobs: int, heats: Sequence[tuple[int, int]] = _HEATS
) -> dict[StockHalf, HalfResult]:
    """Design map halves and play a tournament; return the best of each kind, strongest first.

    Each is mapped to its result in the last heat.
    """
    rng = Random(seed)
    entrants = [design_half(kind, rng) for kind in KINDS for _ in range(heats[0][0])]
    for (_, games), kept in zip(heats, [*(size for size, _ in heats[1:]), _KEPT], strict=True):
        results = _play_heat(entrants, entrants, games, seed, jobs)
        order = sorted(entrants, key=lambda d: (results[d].rounds > _MAX_ROUNDS, -results[d].score))
        entrants = [
            d for d in order if d in [other for other in order if other.kind == d.kind][:kept]
        ]
    return {each: results[each] for each in entrants}


def rank_long(
    seed: int, jobs: int, heats: Sequence[tuple[int, int]] = _LONG_HEATS
) -> dict[StockHalf, HalfResult]:
    """Design long halves and play them against the stock; return the best, strongest first.

    Each is mapped to its result in the last heat.
    """
    rng = Random(seed)
    entrants = list(dict.fromkeys(design_long_half(rng) for _ in range(heats[0][0])))
    for size, games in heats:
        results = _play_heat(entrants[:size], stock_halves(), games, seed, jobs)
        entrants = sorted(results, key=lambda design: -results[design].score)
    return {each: results[each] for each in entrants[:_LONG_KEPT]}


def main() -> None:
    """Design and rank map halves, and write the best to a file in the folder given."""
    parser = argparse.ArgumentParser(description="Designs and ranks the stock of halves.")
    parser.add_argument("out", type=Path, help="the folder that the stock is written to")
    parser.add_argument("--long", action="store_true", help="make the long halves, not the stock")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    args = parser.parse_args()
    ranking, file = (rank_long, LONG_FILE) if args.long else (rank, FILE)
    entries = [
        {"kind": kind, "score": round(score, 3), "rounds": rounds, "rows": maps.to_rows(half)}
        for (kind, half), (score, rounds) in ranking(args.seed, args.jobs).items()
    ]
    (args.out / file).write_text(json.dumps(entries, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
