"""Two ways of choosing a run's ways and offers, for the `expeditions` benchmark.

Neither knows anything of any one game, or anything that the pages keep from a player.
"""

from statistics import fmean

import numpy as np

from engine.modes.expedition import runs
from engine.modes.expedition.campaign import CharmEntry, DeckChange
from engine.modes.expedition.offers import OFFERS, visit_to, with_gain
from tests.tools.benchmarks.expedition_worths import build_terms, fight_terms, sigmoid, term_of

STRENGTH_STEP, COIN_STEP = 0.25, 20
STRENGTHS, COINS = np.arange(-3, 8, STRENGTH_STEP), np.arange(0, 200, COIN_STEP)
PURSUIT = 0.5
"""The log-odds that a chooser who pursues a build imagines each of its charms to add."""


def allowed(run):
    return [n for n in range(len(run.open_visit.offers)) if not runs.why_not(run, n)]


class RandomChooser:
    """Takes any way and any offer. It skips no reward, and buys until it picks leaving."""

    def __init__(self, rng):
        self._rng = rng

    def way(self, run):
        return self._rng.choice(runs.next_stops(run))

    def offer(self, run):
        """Return the index of the offer to take, or None to leave."""
        is_trader = run.trail[run.open_visit.stop].kind == "trader"
        return self._rng.choice([*allowed(run), None] if is_trader else allowed(run) or [None])


class Planner:
    """Makes the choice with the best chance of finishing, by the measured worths.

    It works back from the boss, for every number of lives, strength of build and purse. Of the
    stops ahead it knows the kind, the opponent and the prize, and expects the rest to be typical.
    """

    def __init__(self, worths, build=""):
        self._worths, self._build = worths, build
        self._trail, self._chances = None, {}

    def way(self, run):
        self._plan(run)
        strength = self._strength(run)
        return max(runs.next_stops(run), key=lambda to: _at(self._chances[to], run, strength))

    def offer(self, run):
        """Return the index of the offer to take, or None to leave."""
        if self._trail != run.trail:
            self._plan(run)
        onward = np.max([self._chances[to] for to in runs.next_stops(run)], axis=0)
        values = {n: self._value(run, run.open_visit.offers[n], onward) for n in allowed(run)}
        if runs.can_leave(run):
            values[None] = _at(onward, run, self._strength(run))
        return max(values, key=values.get)

    def chance_with_nothing_more(self, run):
        """Return the chance of finishing by the best ways, for a player who gains nothing more."""
        self._plan(run, gains=False)
        return max(_at(self._chances[to], run, self._strength(run)) for to in runs.next_stops(run))

    def _value(self, run, offer, onward, changes=()):
        """Return the chance of finishing after taking an offer."""
        run, changes = with_gain(run, offer), (*changes, *offer.changes)
        if gamble := offer.gamble:
            win, lose = (self._value(run, s, onward, changes) for s in (gamble.win, gamble.lose))
            return (gamble.percent * win + (100 - gamble.percent) * lose) / 100
        # A charm for one fight counts as a share of one for the rest of the run.
        lent = sum(map(self._worth, run.next_charms)) - sum(map(self._worth, run.foe_charms))
        fights_left = max(1, runs.depth_of(run).fights[0] - len(run.attempts))
        return _at(onward, run, self._strength(run, changes) + lent / fights_left)

    def _worth(self, term):
        return self._worths.of({term: 1})

    def _strength(self, run, more_changes=(), more_charms=()):
        """Return what the player's build adds to the log-odds of winning a fight."""
        changes = [c for visit in run.visits for gain in visit.gains for c in gain.changes]
        charms = [*run.charms, *more_charms]
        pursued = sum(self._build in run.campaign.charm_named(name).builds for name in charms)
        terms = build_terms(run.campaign, charms, [*changes, *more_changes])
        return self._worths.of(terms) + PURSUIT * pursued

    def _plan(self, run, gains=True):
        """Work out the chance of finishing from each stop ahead, by lives, strength and coins."""
        campaign, strength = run.campaign, self._strength(run)

        def gain_of(prize):
            if isinstance(prize, DeckChange):
                return self._worth(term_of(prize))
            if prize.name in run.charms:
                return None
            if not prize.builds:
                return self._worth(prize.name)
            return self._strength(run, more_charms=[prize.name]) - strength

        prizes = [gain_of(prize) if gains else 0.0 for prize in campaign.prizes]
        self._trail, self._chances, improvement = run.trail, {}, None
        for number in sorted(runs.reachable(run), reverse=True):
            stop = run.trail[number]
            if stop.kind == "boss":
                self._chances[number] = _before_the_boss(self._wins(run, number), run.hero.lives)
                continue
            onward = np.max([self._chances[to] for to in stop.ways], axis=0)
            if stop.is_fight:
                gain = _expected_reward(campaign, stop, prizes)
                won, wins = (
                    _moved(onward, gain, runs.coins_at(run, number)),
                    self._wins(run, number),
                )
                chances = wins * won + (1 - wins) * _with_lives(onward, -1)
            elif not gains:
                chances = onward
            elif stop.kind == "camp":
                if improvement is None:
                    improvement = self._best_improvement(run, number) - strength
                chances = np.maximum(_with_lives(onward, 1), _moved(onward, improvement))
            elif stop.kind == "trader":
                chances = _before_a_trader(campaign, onward, prizes)
            else:  # An event is taken to be worth a reward that the player cannot choose.
                chances = _moved(onward, _best_of([g for g in prizes if g is not None], 1))
            chances[0] = 0
            self._chances[number] = chances

    def _wins(self, run, stop):
        """Return the chance of winning at a stop, by strength."""
        return sigmoid(STRENGTHS + self._worths.of(fight_terms(run, stop)))[None, :, None]

    def _best_improvement(self, run, camp):
        """Return the strength that the best of a camp's offers would leave the player with."""
        offers = visit_to(run, camp).offers
        return max(self._strength(with_gain(run, each), each.changes) for each in offers)


def _best_of(gains, draws, floor=0.0):
    """Return the expected best of that many draws from the gains, or `floor` if that is more."""
    ranked, size = sorted(max(floor, gain) for gain in gains) or [floor], max(1, len(gains))
    return sum(g * ((n + 1) ** draws - n**draws) for n, g in enumerate(ranked)) / size**draws


def _expected_reward(campaign, stop, prizes):
    """Return the expected gain from a fight's rewards, of which the trail shows only the first."""
    possible = [number for number in stop.rewards if prizes[number] is not None]
    if not possible:
        return 0.0
    shown, are_charms = prizes[possible[0]], stop.kind == "hard" or campaign.charm_share > 0.5
    others = [prizes[n] for n in possible[1:] if (n >= len(campaign.rewards)) == are_charms]
    best = _best_of(others, OFFERS - 1, max(0.0, shown))
    if stop.kind == "hard" and campaign.hard_rewards > 1:  # The second is taken to be typical.
        return best + _best_of(others, 1)
    return best


def _before_the_boss(wins, most_lives):
    tries = np.arange(most_lives + 1)[:, None, None]
    return np.repeat(1 - (1 - wins) ** tries, len(COINS), axis=2)


def _before_a_trader(campaign, onward, prizes):
    """Return the chances of a player who may buy a life, a typical charm and a typical change."""
    coins, pairs = campaign.coins, list(zip(campaign.prizes, prizes, strict=True))
    changes = [gain for prize, gain in pairs if isinstance(prize, DeckChange)]
    charms = [
        gain
        for prize, gain in pairs
        if isinstance(prize, CharmEntry) and prize.rarity != "special" and gain is not None
    ]
    for lives, gain, price in (
        (1, 0.0, coins.life),
        (0, _best_of(charms, 3), fmean([coins.common, coins.common, coins.rare])),
        (0, _best_of(changes, 2), coins.change),
    ):
        bought = _moved(_with_lives(onward, lives), gain, -price) * (price <= COINS + COIN_STEP / 2)
        onward = np.maximum(onward, bought)
    return onward


def _with_lives(chances, more):
    return chances[np.clip(np.arange(len(chances)) + more, 0, len(chances) - 1)]


def _moved(chances, strength, coins=0):
    """Return the chances of a player who is about to gain that strength and those coins."""
    for axis, places in ((1, strength / STRENGTH_STEP), (2, coins / COIN_STEP)):
        chances = _between(chances, axis, np.arange(chances.shape[axis]) + places)
    return chances


def _between(table, axis, places):
    """Return the table's values at those places along an axis, which need not be whole numbers."""
    places = np.clip(places, 0, table.shape[axis] - 1.000001)
    low = places.astype(int)
    share = (places - low).reshape([-1 if each == axis else 1 for each in range(3)])
    return (1 - share) * table.take(low, axis) + share * table.take(low + 1, axis)


def _at(chances, run, strength):
    chances = _between(chances, 1, np.array([(strength - STRENGTHS[0]) / STRENGTH_STEP]))
    return float(_between(chances, 2, np.array([run.coins / COIN_STEP]))[run.lives, 0, 0])
