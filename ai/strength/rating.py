"""Ratings on Elo's scale: the bots' from the measured ladder, and the player's from theirs."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise
from math import exp, hypot, log, log2, log10, sqrt
from typing import NamedTuple

from ai.catalog import strategy_for
from ai.strategy import Ladder
from engine.setup import BotSettings

PERSONS_SPEED = 1.3
"""Seconds a card, for a bot that stands in for the player in real time."""
_NORMAL, _TENFOLD = 1500, 400
"""Normal's rating in every game, and the gap at which the odds are ten to one."""
_SCALE = _TENFOLD / log(10)
_LEAST_DOUBT, _MOST_DOUBT, _BOTS_DOUBT, _DRIFT = 120.0, 250.0, 10.0, 10.0
"""Standard deviations: of a new player's rating, of a bot's, and of a player's change in a game."""
_BUDGETS = {-4.0: 0.0, 0.0: 1.0, 4.0: 1.25}
"""By doublings of a level's budget, how much of its lead over the level below a search has."""


class Rating(NamedTuple):
    value: float
    doubt: float
    """Its standard deviation."""
    games: int = 0


class Placed(NamedTuple):
    """A finished game: the player's place, and each opponent with its place."""

    rule_set: str
    place: int
    rivals: Sequence[tuple[BotSettings, int]]


def chance_against(rating: float, rival: float, doubt: float = 0.0) -> float:
    """The expected score at a table of two. Doubt about a rating draws it towards a half."""
    return 1 / (1 + exp((rival - rating) / hypot(_SCALE, doubt)))


def rating_of(game: str, rule_set: str, bot: BotSettings) -> float:
    """Any bot's. What its way of thinking and its speed are worth is taken to add up."""
    strategy = strategy_for(game)
    ladder = strategy.ladders.get(rule_set) or next(iter(strategy.ladders.values()))
    lead = _skill(strategy.levels, ladder, bot)
    if ladder.speed_scores:
        scores = {strategy.levels["normal"].speed: 0.5, **ladder.speed_scores}
        leads = {log(speed): _lead(score) for speed, score in scores.items()}
        lead += _between(leads, log(max(bot.speed, min(scores))))
    return _NORMAL + ladder.stretch * lead


def first_rating(game: str) -> Rating:
    """Halfway between Easy and Normal, and the less sure the further apart they are."""
    gap = _NORMAL - rating_of(game, "", strategy_for(game).levels["easy"])
    return Rating(_NORMAL - gap / 2, min(_MOST_DOUBT, max(_LEAST_DOUBT, gap)))


def ratings_after(game: str, games: Iterable[Placed]) -> list[Rating]:
    """Before the first game and after each. A larger table is a duel with each opponent."""
    from openskill.models import BradleyTerryFull  # Slow to import, and play does not need it.

    model = BradleyTerryFull(beta=_SCALE / sqrt(2), tau=_DRIFT)

    def after(rating: Rating, placed: Placed) -> Rating:
        rivals = [
            Rating(rating_of(game, placed.rule_set, b), _BOTS_DOUBT) for b, _ in placed.rivals
        ]
        teams = [[model.rating(each.value, each.doubt)] for each in (rating, *rivals)]
        places = [placed.place, *(place for _, place in placed.rivals)]
        (player,), *_ = model.rate(teams, ranks=[float(place) for place in places])
        return Rating(player.mu, player.sigma, rating.games + 1)

    return list(accumulate(games, after, initial=first_rating(game)))


def _skill(levels: Mapping[str, BotSettings], ladder: Ladder, bot: BotSettings) -> float:
    """Its lead over Normal, at the same speed."""
    over_random, over_easy, hard, expert = map(_lead, ladder.rungs)
    if bot.kind == "search":
        level = levels["expert" if bot.insight else "hard"]
        share = _between(_BUDGETS, log2(max(1, bot.iterations) / level.iterations))
        return hard + share * expert if bot.insight else share * hard
    if bot.kind != "rules":  # A sparring partner is taken to be no better than chance.
        return -over_easy - over_random
    slips = {0.0: 0.0, levels["easy"].mistakes: -over_easy, 1.0: _lead(ladder.all_mistakes_score)}
    temper = _lead(ladder.aggression_scores[bot.aggression > 0.5]) * (2 * bot.aggression - 1) ** 2
    return _between(slips, bot.mistakes) + (1 - bot.mistakes) * temper


def _lead(score: float) -> float:
    return _TENFOLD * log10(score / (1 - score))


def _between(known: Mapping[float, float], x: float) -> float:
    """On straight lines between the known points, and level beyond them."""
    x = min(max(x, min(known)), max(known))
    low, high = next(pair for pair in pairwise(sorted(known)) if x <= pair[1])
    return known[low] + (known[high] - known[low]) * (x - low) / (high - low)
