"""Designs the stock of strong map halves, and ranks them by self-play. `make halves` runs it."""

import argparse
import json
import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean, median
from typing import NamedTuple

from rich.progress import track

from ai.games.manifest_jungle.bots.heuristics.style import NORMAL
from ai.games.manifest_jungle.bots.rule_bot import phase_moves
from ai.games.manifest_jungle.bots.stock import (
    FILE,
    GATES,
    KINDS,
    LONG_WAY,
    LOOP,
    StockHalf,
    fit_half,
)
from ai.games.manifest_jungle.training.self_play import play_phase
from ai.processes import in_order
from engine.chance import Chance
from engine.games.manifest_jungle import maps
from engine.games.manifest_jungle.board import BESIDE, SIDE, depth, flood
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.mapmaker import make_half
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


class HalfResult(NamedTuple):
    """How a map half did in a heat: its owner's mean score, and the median rounds in a game."""

    score: float
    rounds: float


def design_half(kind: str, rng: Random) -> StockHalf:
    """Return a new map half of this kind, made by hill climbing from a random winding one."""
    score = partial(_heuristic_score, kind, rng.randint(10, 18), rng.random())
    half = make_half("winding", _SIZE, rng)
    for _ in range(600):
        changed = half ^ {rng.choice(sorted(half)), rng.choice(sorted(AREA - half))}
        if not maps.check_half(changed, _SIZE).faults and score(changed) >= score(half):
            half = changed
    return StockHalf(kind, half) if kind_of(half) == kind else design_half(kind, rng)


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


def _measure_half(entrants: Sequence[StockHalf], games: int, seed: str, number: int) -> HalfResult:
    """Return how the map half `entrants[number]` does in `games` games against other entrants.

    The Normal bot plays both sides.
    """
    rng, outcomes = Random(f"{seed}/{number}"), []
    for _ in range(games):
        decks = tuple(deck.data for deck in rng.sample(built_in_decks(GAME.name), 2))
        setup = maps.with_builder(Setup((Player("A"), Player("B")), decks), rng.randrange(2))
        half = entrants[number].half
        rival = fit_half([other.half for other in rng.sample(entrants, 5)], _SIZE, rng, half)
        setup, chance = maps.with_half(maps.with_half(setup, 0, half), 1, rival), Chance(rng)
        state = GAME.start(setup, chance)
        while state.outcome is None:
            play_phase(state, phase_moves(state, NORMAL), chance)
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
        played = in_order(
            partial(_measure_half, entrants, games, f"{seed}/{games}"), len(entrants), jobs
        )
        results = dict(
            zip(entrants, track(played, f"{len(entrants)} halves", len(entrants)), strict=True)
        )
        order = sorted(entrants, key=lambda d: (results[d].rounds > _MAX_ROUNDS, -results[d].score))
        entrants = [
            d for d in order if d in [other for other in order if other.kind == d.kind][:kept]
        ]
    return {each: results[each] for each in entrants}


def main() -> None:
    """Design and rank map halves, and write the best to `stock.json` in the folder given."""
    parser = argparse.ArgumentParser(description="Designs and ranks the stock of halves.")
    parser.add_argument("out", type=Path, help="the folder that the stock is written to")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    args = parser.parse_args()
    entries = [
        {"kind": kind, "score": round(score, 3), "rounds": rounds, "rows": maps.to_rows(half)}
        for (kind, half), (score, rounds) in rank(args.seed, args.jobs).items()
    ]
    (args.out / FILE).write_text(json.dumps(entries, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
