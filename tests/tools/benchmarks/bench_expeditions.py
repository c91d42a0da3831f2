"""How often bots in the player's seat finish a run, and what each charm, build and hero is worth.

`make bench-compiled ONLY=expeditions` measures everything. For one game, or some of the parts, see
`python -m tests.tools.benchmarks.bench_expeditions --help`. Every series of runs has the same
trails and luck, and no series is played twice.
"""

import argparse
import os
import sys
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean, median
from typing import NamedTuple

from msgspec.structs import replace

from ai.catalog import strategy_for
from ai.processes import in_order
from ai.strength.standings import Tally
from engine.catalog import GAMES
from engine.modes.expedition import runs
from engine.modes.expedition.text import describe_offer
from saves.game_data import campaign_for
from tests.tools.benchmarks.expedition_choosers import Planner, RandomChooser
from tests.tools.benchmarks.expedition_worths import (
    charms_to_find,
    gains_in,
    measure_worths,
    played,
)
from tests.tools.benchmarks.report import check, note

SLOW = True
SEED = 27001
SIZES = {  # Fights for the worths, runs for a main series, and runs for Expert.
    "jungle-brawl": (12000, 400, 40),
    "manifest-jungle": (4000, 240, 24),
    "brawl": (6000, 240, 24),
}
TARGETS = {
    (1, "easy"): (0.05, 0.25),
    (1, "normal"): (0.35, 0.65),
    (5, "normal"): (0.0, 0.05),
    (5, "expert"): (0.2, 0.6),
}
LEAST_NORMAL, MOST_NORMAL = TARGETS[1, "normal"]
OWN_MOVE, OTHER_MOVE, AROUND_A_FIGHT, A_WAY, AN_OFFER = 2.5, 1.0, 10, 8, 15
"""The seconds that are allowed for each. A fight in real time takes what its clock says."""


class Played(NamedTuple):
    """What the reports need of one run."""

    is_finished: bool
    seconds: float
    charms: tuple[str, ...]
    fights: list[tuple[str, float]]
    """A label for the opponent, and the player's score, in each fight."""
    kinds: list[str]
    """The kind of each stop on the route."""


def seconds_of(match):
    if match.on_the_clock:
        return AROUND_A_FIGHT + match.log[-1].ms / 1000
    return AROUND_A_FIGHT + sum(OTHER_MOVE if entry.seat else OWN_MOVE for entry in match.log)


def whole_run(game, seed, worths, depth, level, hero, build, number):
    """Play one run. With no `worths`, its choices are made at random."""
    campaign = campaign_for(game)
    run = runs.new_run(campaign, depth, seed * 10**6 + number, "", campaign.heroes[hero])
    chooser = Planner(worths, build) if worths else RandomChooser(Random(f"{seed}/{number}"))
    seconds, fights = 0, []
    while not run.is_over:
        if run.open_visit:
            offer, seconds = chooser.offer(run), seconds + AN_OFFER
            run = runs.with_stop_left(run) if offer is None else runs.with_offer_taken(run, offer)
            continue
        run, seconds = runs.with_stop_chosen(run, chooser.way(run)), seconds + A_WAY
        if (stop := run.playing) is not None:
            match = played(run, stop, level)
            label = f"{run.trail[stop].kind}, {runs.character_at(run, stop).name}"
            fights.append((label, score := match.outcome.score(0)))
            run, seconds = runs.with_result(run, score), seconds + seconds_of(match)
    kinds = [run.trail[stop].kind for stop in run.path]
    return Played(run.is_finished, seconds, run.charms, fights, kinds)


def tally_of(series):
    finished = sum(run.is_finished for run in series)
    return Tally("", len(series), finished, finished)


def figure_of(series):
    return f"{tally_of(series)}, {len(series)}"


def with_interval(points):
    return "{:+.1f} ({:+.1f} to {:+.1f})".format(*points)


class Benchmark:
    """The parts of the benchmark for one game. Each yields whether each of its targets was met."""

    def __init__(self, game, seed, size, jobs, fights=None, path=None):
        self.game, self.seed, self.jobs, self.campaign = game, seed, jobs, campaign_for(game)
        usual, self.runs, self.expert_runs = (max(2, round(size * n)) for n in SIZES[game])
        self.worths = measure_worths(game, seed, fights or usual, jobs, path)
        self._played = defaultdict(list)

    def series(self, count, depth=1, level="normal", hero=0, build="", at_random=False):
        """Return that many runs, playing only those that have not been played yet."""
        known = self._played[depth, level, hero, build, at_random]
        worths = None if at_random else self.worths
        job = partial(whole_run, self.game, self.seed, worths, depth, level, hero, build)
        known += in_order(partial(_after, len(known), job), count - len(known), self.jobs)
        return known[:count]

    def band(self, depth, level, count):
        series, (least, most) = self.series(count, depth, level), TARGETS[depth, level]
        is_met = least <= tally_of(series).score < most
        target = f"{least:.0%} to {most:.0%}"
        return check(f"Depth {depth}, {level}", figure_of(series), target, is_met)

    def normal(self):
        """Normal at depth 1: its band, its minutes, its routes and how it fares in each fight."""
        yield self.band(1, "normal", self.runs)
        series = self.series(self.runs)
        if finished := [run for run in series if run.is_finished]:
            minutes = median(run.seconds for run in finished) / 60
            yield check("  minutes, if finished", f"{minutes:.0f}", "20 to 40", 20 <= minutes <= 40)
            kinds = Counter(kind for run in finished for kind in run.kinds)
            note("  stops", ", ".join(f"{n / len(finished):.1f} {k}" for k, n in kinds.items()))
            note("  charms", f"{fmean(len(run.charms) for run in finished):.1f}")
        tallies = defaultdict(partial(Tally, ""))
        for label, score in (fight for run in series for fight in run.fights):
            tallies[label].add(score)
        for label, tally in sorted(tallies.items()):
            note(f"  {label}", f"{tally}, {tally.games}")

    def choices(self):
        """Choosing ways and offers well, against choosing them at random."""
        well, badly = self.series(self.runs), self.series(self.runs, at_random=True)
        note("Normal, choosing well", figure_of(well))
        note("Normal, choosing at random", figure_of(badly))
        gains = [a.is_finished - b.is_finished for a, b in zip(well, badly, strict=True)]
        gain = fmean(gains)
        margin = 1.96 * (fmean((each - gain) ** 2 for each in gains) / (len(gains) - 1)) ** 0.5
        figure = with_interval([100 * (gain + side * margin) for side in (0, -1, 1)])
        yield check("  the gain, in points", figure, ">= 20", gain >= 0.2)

    def charms(self):
        """The points that each charm and deck change adds to an even fight."""
        note("Worths, from this many fights", self.worths.fights)
        starts = [runs.new_run(self.campaign, 1, self.seed + n, "") for n in range(12)]
        findable, gains = charms_to_find(self.campaign), gains_in(self.game)
        for term in sorted(gains, key=lambda t: (not gains[t].charm, -self.worths.points(t)[0])):
            points = self.worths.points(term)
            if term not in findable:
                note(f"  {describe_offer(starts[0], gains[term]).title}", with_interval(points))
                continue
            planner = Planner(self.worths)
            alone = fmean(
                planner.chance_with_nothing_more(replace(run, charms=(term,))) for run in starts
            )
            figure = f"{with_interval(points)}, alone finishes {alone:.0%}"
            target = f"> 0, < {MOST_NORMAL:.0%}"
            yield check(f"  {term}", figure, target, points[1] > 0 and alone < MOST_NORMAL)

    def builds(self):
        """How often each build finishes when it is pursued, and what a pair of its charms adds."""
        winners = 0
        for build in self.campaign.builds:
            series = self.series(self.runs // 2, build=build)
            own = {charm.name for charm in self.campaign.charms if build in charm.builds}
            held = [len(own.intersection(run.charms)) for run in series if run.is_finished]
            note(f"Pursuing {build}", f"{figure_of(series)}, with {fmean(held or [0]):.1f} of it")
            note("  each pair adds", with_interval(self.worths.points(f"pairs of {build}")))
            winners += tally_of(series).score >= LEAST_NORMAL
        yield check(f"Builds that finish {LEAST_NORMAL:.0%}", winners, ">= 3", winners >= 3)

    def heroes(self):
        """Normal at depth 1 as each hero who has to be earned."""
        for number, hero in list(enumerate(self.campaign.heroes))[1:]:
            series = self.series(self.runs // 2, hero=number)
            is_met = LEAST_NORMAL <= tally_of(series).score < MOST_NORMAL
            yield check(f"As {hero.name}", figure_of(series), "as Normal's band", is_met)

    def sparring(self):
        """Each sparring partner at depth 1. One that is clearly behind Normal stops early."""
        normal = tally_of(self.series(self.runs))
        for partner in strategy_for(self.game).sparring:
            for share in (10, 4, 2, 1):
                series = self.series(max(2, self.runs // share), level=partner)
                if tally_of(series).interval[1] < normal.interval[0]:
                    break
            is_met = tally_of(series).score <= normal.score
            yield check(f"Depth 1, {partner}", figure_of(series), f"<= {normal.score:.1%}", is_met)

    def easy(self):
        """Easy at depth 1."""
        yield self.band(1, "easy", self.runs)

    def deepest(self):
        """Normal at depth 5."""
        yield self.band(5, "normal", self.runs)

    def between(self):
        """Normal at depths 2, 3 and 4."""
        for depth in (2, 3, 4):
            note(f"Depth {depth}, normal", figure_of(self.series(max(2, self.runs // 4), depth)))
        yield True

    def expert(self):
        """Expert at depth 5, which takes longer than all the rest."""
        yield self.band(5, "expert", self.expert_runs)


PARTS = "charms normal choices easy deepest builds heroes sparring between expert".split()  # noqa: SIM905


def _after(first, job, number):
    return job(first + number)


def main(games=GAMES, parts=PARTS, seed=SEED, size=1.0, jobs=None, fights=None, path=None):
    results = []
    for game in games:
        print(f"\n{game}, seed {seed}")
        benchmark = Benchmark(game, seed, size, jobs or os.cpu_count() or 1, fights, path)
        for part in parts:
            results += getattr(benchmark, part)()
    return all(results)


def from_the_command_line():
    parser = argparse.ArgumentParser(
        description=__doc__.splitlines()[0],
        epilog="\n".join(f"{part:<9} {getattr(Benchmark, part).__doc__}" for part in PARTS),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("seed", nargs="?", type=int, default=SEED)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS, metavar="PART")
    parser.add_argument("--size", type=float, default=1.0, help="a multiplier of every count")
    parser.add_argument("--fights", type=int, help="the number of fights that measure the worths")
    about = "a file that keeps those fights for next time; delete it when a charm changes"
    parser.add_argument("--worths", type=Path, metavar="FILE", help=about)
    parser.add_argument("--jobs", type=int, default=1, help="the number of processes")
    args = parser.parse_args()
    return main([args.game], args.parts, args.seed, args.size, args.jobs, args.fights, args.worths)


if __name__ == "__main__":
    sys.exit(not from_the_command_line())
