"""Designs Manifest Jungle's stock of halves, and ranks them by self-play. `make halves` runs it."""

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
from ai.games.manifest_jungle.bots.stock import FILE, GATES, KINDS, LONG_WAY, LOOP, Design, fitted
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
_HEATS = ((180, 30), (50, 100), (14, 300))
"""How many designs of each kind play in each heat, and how many games each."""
_KEPT = 6
_LONGEST = 26
"""The median rounds beyond which a design is dropped, however strong. A search takes a few more."""


class Result(NamedTuple):
    score: float
    rounds: float


def design(kind: str, rng: Random) -> Design:
    """A winding half, improved one space at a time by a rule of thumb."""
    promise = partial(_promise, kind, rng.randint(10, 18), rng.random())
    half = make_half("winding", _SIZE, rng)
    for _ in range(600):
        changed = half ^ {rng.choice(sorted(half)), rng.choice(sorted(AREA - half))}
        if not maps.check_half(changed, _SIZE).faults and promise(changed) >= promise(half):
            half = changed
    return Design(kind, half) if kind_of(half) == kind else design(kind, rng)


def kind_of(half: Half) -> str:
    """By Euler's formula, a half with more links than its solid blocks explain has a loop."""
    links = sum(near in half for space in half for near in BESIDE[space]) // 2
    blocks = sum(s % SIDE < SIDE - 1 and {s + 1, s + SIDE, s + SIDE + 1} <= half for s in half)
    if links - blocks >= len(half):
        return LOOP
    return GATES if len(half & BORDER) <= 3 else LONG_WAY


def _promise(kind: str, walk: int, guarding: float, half: Half) -> float:
    """A long way in, up to `walk`; a short way out for the first units; a guard near at hand."""
    inland = flood(half & BORDER, half)
    starts = sorted(half, key=lambda space: (-depth(space), inland[space]))
    from_back = flood([space for space in half if depth(space) == depth(starts[0])], half)
    way_in = max(-abs(inland[space] - walk) - guarding * from_back[space] for space in half)
    too_long = max(0, max(inland.values()) - walk)
    return way_in - too_long - fmean(inland[s] for s in starts[:3]) + 3 * (kind_of(half) == kind)


def _play(field: Sequence[Design], games: int, seed: str, number: int) -> Result:
    """Normal on one design of the field, against Normal on any other."""
    rng, outcomes = Random(f"{seed}/{number}"), []
    for _ in range(games):
        decks = tuple(deck.data for deck in rng.sample(built_in_decks(GAME.name), 2))
        setup = maps.with_builder(Setup((Player("A"), Player("B")), decks), rng.randrange(2))
        half = field[number].half
        rival = fitted([other.half for other in rng.sample(field, 5)], _SIZE, rng, half)
        setup, chance = maps.with_half(maps.with_half(setup, 0, half), 1, rival), Chance(rng)
        state = GAME.start(setup, chance)
        while state.outcome is None:
            play_phase(state, phase_moves(state, NORMAL), chance)
        outcomes.append((state.outcome.score(0), state.turn / 2))
    scores, rounds = zip(*outcomes, strict=True)
    return Result(fmean(scores), median(rounds))


def rank(seed: int, jobs: int, heats: Sequence[tuple[int, int]] = _HEATS) -> dict[Design, Result]:
    """The best designs of each kind, the strongest first, with their results in the last heat."""
    rng = Random(seed)
    field = [design(kind, rng) for kind in KINDS for _ in range(heats[0][0])]
    for (_, games), kept in zip(heats, [*(size for size, _ in heats[1:]), _KEPT], strict=True):
        played = in_order(partial(_play, field, games, f"{seed}/{games}"), len(field), jobs)
        results = dict(zip(field, track(played, f"{len(field)} halves", len(field)), strict=True))
        order = sorted(field, key=lambda d: (results[d].rounds > _LONGEST, -results[d].score))
        field = [d for d in order if d in [like for like in order if like.kind == d.kind][:kept]]
    return {each: results[each] for each in field}


def main() -> None:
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
