"""Elo ratings: a bot's comes from the measured ladder, and the player's from games against bots."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise
from math import exp, hypot, log, log2, log10, sqrt
from typing import NamedTuple

from ai.catalog import strategy_for
from ai.strategy import Ladder
from engine.setup import BotSettings

HUMAN_SPEED = 1.3
"""The seconds per card of a bot that stands in for the player in a real-time game."""
_NORMAL_RATING = 1500
_TEN_TO_ONE_GAP = 400
"""The gap in rating at which the stronger player's odds are ten to one."""
_SCALE = _TEN_TO_ONE_GAP / log(10)
_LEAST_DEVIATION, _MOST_DEVIATION = 120.0, 250.0
"""The limits on the standard deviation of a new player's rating."""
_BOT_DEVIATION = 10.0
"""The standard deviation of a bot's rating."""
_DRIFT = 10.0
"""The standard deviation of the change in a player's true strength from one game to the next."""
_LEAD_BY_BUDGET = {-4.0: 0.0, 0.0: 1.0, 4.0: 1.25}
"""How a searching bot's strength is assumed to change with its number of iterations.

Each key is the number of times that a level's usual iterations are doubled. Its value is the share
that the bot then has of that level's lead in rating over the level below.
"""


class Rating(NamedTuple):
    """An Elo rating, with its uncertainty and the number of games that it rests on."""

    value: float
    deviation: float
    """The standard deviation of the rating."""
    games: int = 0


class RatedGame(NamedTuple):
    """One rated game: the player's finishing place, and each opponent's settings and place."""

    rule_set: str
    place: int
    rivals: Sequence[tuple[BotSettings, int]]
    """Each opponent's settings and finishing place, where 1 is first."""


def chance_against(rating: float, rival: float, deviation: float = 0.0) -> float:
    """Return the expected score of a player with `rating` against one opponent rated `rival`.

    The larger the standard deviation of the player's rating, the nearer the result is to a half.
    """
    return 1 / (1 + exp((rival - rating) / hypot(_SCALE, deviation)))


def rating_of(game: str, rule_set: str, bot: BotSettings) -> float:
    """Return the Elo rating of a bot with any settings.

    The effects of its skill and of how quickly it plays cards in real time are assumed to add up.
    """
    strategy = strategy_for(game)
    ladder = strategy.ladders.get(rule_set) or next(iter(strategy.ladders.values()))
    lead = _lead_over_normal(strategy.levels, ladder, bot)
    if ladder.speed_scores:
        scores = {strategy.levels["normal"].speed: 0.5, **ladder.speed_scores}
        leads = {log(speed): _rating_gap(score) for speed, score in scores.items()}
        lead += _interpolate(leads, log(max(bot.speed, min(scores))))
    return _NORMAL_RATING + strategy.match_factor * lead


def first_rating(game: str) -> Rating:
    """Return a new player's rating, which is halfway between Easy's and Normal's.

    Its standard deviation grows with the gap between those two levels.
    """
    gap = _NORMAL_RATING - rating_of(game, "", strategy_for(game).levels["easy"])
    return Rating(_NORMAL_RATING - gap / 2, min(_MOST_DEVIATION, max(_LEAST_DEVIATION, gap)))


def ratings_after(game: str, games: Iterable[RatedGame]) -> list[Rating]:
    """Return the player's rating before the first game and after each game.

    A game with more than two players counts as a result against each opponent.
    """
    from openskill.models import BradleyTerryFull  # This is slow to import.

    model = BradleyTerryFull(beta=_SCALE / sqrt(2), tau=_DRIFT)

    def after(rating: Rating, placed: RatedGame) -> Rating:
        rivals = [
            Rating(rating_of(game, placed.rule_set, b), _BOT_DEVIATION) for b, _ in placed.rivals
        ]
        teams = [[model.rating(each.value, each.deviation)] for each in (rating, *rivals)]
        places = [placed.place, *(place for _, place in placed.rivals)]
        (player,), *_ = model.rate(teams, ranks=[float(place) for place in places])
        return Rating(player.mu, player.sigma, rating.games + 1)

    return list(accumulate(games, after, initial=first_rating(game)))


def _lead_over_normal(levels: Mapping[str, BotSettings], ladder: Ladder, bot: BotSettings) -> float:
    """Return the Elo points by which the bot is stronger than Normal, ignoring their speeds."""
    over_random, over_easy, hard, expert = map(_rating_gap, ladder.rungs)
    if bot.kind == "search":
        level = levels["expert" if bot.insight else "hard"]
        share = _interpolate(_LEAD_BY_BUDGET, log2(max(1, bot.iterations) / level.iterations))
        return hard + share * expert if bot.insight else share * hard
    if bot.kind != "rules":  # A one-trick bot is assumed to be no better than random play.
        return -over_easy - over_random
    all_mistakes = _rating_gap(ladder.all_mistakes_score)
    by_mistake_rate = {0.0: 0.0, levels["easy"].mistakes: -over_easy, 1.0: all_mistakes}
    at_extreme = _rating_gap(ladder.aggression_scores[bot.aggression > 0.5])
    for_aggression = at_extreme * (2 * bot.aggression - 1) ** 2
    return _interpolate(by_mistake_rate, bot.mistakes) + (1 - bot.mistakes) * for_aggression


def _rating_gap(score: float) -> float:
    """Return the lead in rating that gives this expected score."""
    return _TEN_TO_ONE_GAP * log10(score / (1 - score))


def _interpolate(known: Mapping[float, float], x: float) -> float:
    """Interpolate linearly between the known points at `x`, which is clamped to their range."""
    x = min(max(x, min(known)), max(known))
    low, high = next(pair for pair in pairwise(sorted(known)) if x <= pair[1])
    return known[low] + (known[high] - known[low]) * (x - low) / (high - low)
