"""Measures what each charm and deck change is worth, for the `expeditions` benchmark.

Normal plays single fights from random trails, each time with a random handful of them. A logistic
regression of the results then gives every worth at once, so each game helps to measure several.
"""

import json
from collections import Counter
from dataclasses import replace
from functools import cache, partial
from random import Random

import msgspec
import numpy as np
from msgspec import structs

from ai.arena import play_match
from ai.levels import bot_named
from ai.processes import in_order
from ai.strength.rating import HUMAN_SPEED
from engine.modes.expedition import runs
from engine.modes.expedition.builds import partner_of
from engine.modes.expedition.campaign import DeckChange, Offer
from engine.modes.expedition.campaign_checks import parts_of
from engine.modes.expedition.offers import refusal, with_gain
from engine.modes.expedition.state import Attempt
from saves.game_data import campaign_for
from tests.tui.expedition.helpers import match_at

DEPTHS = (1, 3)
"""The depths of the fights. Results at the first alone would be too one-sided to say much."""
MOST_HELD, MOST_OF_A_BUILD = 7, 4
FIGHTS_TO_A_TRAIL = 10
PRIOR_SPREAD = 1.0
"""The standard deviation, in log-odds, of the prior that keeps a rare term from running away."""


def played(run, stop, level):
    """Return the finished match at a stop, with a bot of that level in the player's seat."""
    bot = replace(bot_named(run.campaign.game, level), speed=HUMAN_SPEED)
    match = match_at(run, stop, bot)
    play_match(match)
    return match


def charms_to_find(campaign):
    """Return the names of the charms that a player can come by without an event."""
    names = [charm.name for charm in campaign.charms if charm.rarity != "special"]
    names += [name for hero in campaign.heroes for name in hero.charms]
    names += [each for each in campaign.improvements if isinstance(each, str)]
    names += [better for name in names if (better := campaign.charm_named(name).improves_to)]
    return list(dict.fromkeys(names))


@cache
def gains_in(game):
    """Return an offer for each charm and deck change that the player can have, by its term."""
    campaign = campaign_for(game)
    choices = [part for e in campaign.events for choice in e.choices for part in parts_of(choice)]
    named = {name for part in choices for name in (part.charm, part.next_charm)}
    charms = [*charms_to_find(campaign), *(c.name for c in campaign.charms if c.name in named)]
    changes = [*campaign.rewards, *campaign.improvements, *(c for p in choices for c in p.changes)]
    return {name: Offer(charm=name) for name in charms} | {
        term_of(each): Offer(changes=(each,)) for each in changes if isinstance(each, DeckChange)
    }


def term_of(change):
    return msgspec.json.encode(
        structs.replace(change, note="", is_rare=False, goes_with=())
    ).decode()


def build_terms(campaign, charms, changes):
    """Return the regression's terms for a player who has those charms and deck changes."""
    terms = Counter([*charms, *map(term_of, changes)])
    tags = Counter(build for name in charms for build in campaign.charm_named(name).builds)
    for build, held in tags.items():
        held = min(held, MOST_OF_A_BUILD)
        terms[f"pairs of {build}"] = held * (held - 1) // 2
    return terms


def fight_terms(run, stop):
    """Return the regression's terms for the fight at a stop."""
    place = run.trail[stop]
    progress, depth = place.step / (run.length - 1), (run.depth - 1) / 2
    return {
        "any fight": 1,
        f"{place.kind} stop": 1,
        f"against {runs.character_at(run, stop).name}": 1,
        f"problem {place.problem}": 1,
        "progress": progress,
        "depth": depth,
        "depth and progress": depth * progress,
    }


@cache
def _bare_run(game, seed, number):
    """Return a new run without its hero's charms, so that those are measured too."""
    run = runs.new_run(campaign_for(game), DEPTHS[number % 2], -seed * 10**6 - number, "")
    return structs.replace(run, charms=())


def one_fight(game, seed, number):
    """Play one fight with a random build, and return its terms and the player's score."""
    rng, run = Random(f"{seed}/worths/{number}"), _bare_run(game, seed, number // FIGHTS_TO_A_TRAIL)
    campaign, gains = run.campaign, list(gains_in(game).values())
    fights = [n for n, stop in enumerate(run.trail) if stop.is_fight]
    stop = fights[-1] if rng.random() < 0.15 else rng.choice(fights[:-1])
    size = rng.randint(1, min(MOST_HELD, runs.depth_of(run).fights[1] + 1))
    rng.shuffle(gains)
    if campaign.builds and rng.random() < 0.4:
        build = rng.choice(list(campaign.builds))
        own = [g for g in gains if g.charm and build in campaign.charm_named(g.charm).builds]
        gains = [*own[: rng.randint(2, MOST_OF_A_BUILD)], *gains]
    changes = []
    for gain in gains:
        if len(run.charms) + len(changes) >= size:
            break
        # No run holds a charm together with the one that it improves to.
        clashes = any(campaign.charm_named(name).improves_to == gain.charm for name in run.charms)
        if not (gain.charm and clashes) and not refusal(run, gain):
            run, changes = with_gain(run, gain), [*changes, *gain.changes]
            for change in gain.changes:  # Such a change is only ever offered beside its charm.
                if change.goes_with and not partner_of(run, change):
                    run = with_gain(run, Offer(charm=rng.choice(change.goes_with)))
    # A game's seed follows from the number of attempts.
    run = structs.replace(run, attempts=(Attempt(0, 1),) * (number % FIGHTS_TO_A_TRAIL))
    terms = {**build_terms(campaign, run.charms, changes), **fight_terms(run, stop)}
    return terms, played(run, stop, "normal").outcome.score(0)


class Worths:
    """The regression. A worth is what a term adds to the log-odds of winning a fight."""

    def __init__(self, fights):
        self.fights = len(fights)
        names = list(dict.fromkeys(name for terms, _ in fights for name in terms))
        x = np.array([[terms.get(name, 0) for name in names] for terms, _ in fights], float)
        y, weights = np.array([score for _, score in fights]), np.zeros(len(names))
        prior = np.eye(len(names)) / PRIOR_SPREAD**2
        for _ in range(12):
            p = sigmoid(x @ weights)
            curvature = x.T @ (x * (p * (1 - p))[:, None]) + prior
            weights += np.linalg.solve(curvature, x.T @ (y - p) - prior @ weights)
        self.worth = dict(zip(names, weights.tolist(), strict=True))
        errors = np.sqrt(np.diag(np.linalg.inv(curvature)))
        self.error = dict(zip(names, errors.tolist(), strict=True))

    def of(self, terms):
        """Return the sum of the terms' worths. One that was never measured is worth nothing."""
        return sum(self.worth.get(name, 0.0) * value for name, value in terms.items())

    def points(self, name):
        """Return the points that a term adds to an even fight, and the ends of their interval."""
        worth, margin = self.worth.get(name, 0.0), 1.96 * self.error.get(name, PRIOR_SPREAD)
        return [100 * sigmoid(worth + side * margin) - 50 for side in (0, -1, 1)]


def sigmoid(log_odds):
    return 1 / (1 + np.exp(-log_odds))


def measure_worths(game, seed, count, jobs, path=None):
    """Return the worths from `count` fights. Those already in the file `path` are not played again,
    and new ones are added to it."""
    fights = json.loads(path.read_text()) if path and path.exists() else []
    job = partial(_fight_after, len(fights), game, seed)
    fights += in_order(job, max(0, count - len(fights)), jobs)
    if path:
        path.write_text(json.dumps(fights))
    return Worths(fights)


def _fight_after(first, game, seed, number):
    return one_fight(game, seed, first + number)
