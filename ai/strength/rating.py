"""Elo ratings: a bot's comes from the measured ladder, and the player's from games against bots."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import accumulate
from math import ceil, exp, floor, hypot, log, log10, sqrt
from statistics import fmean, median
from typing import NamedTuple

from msgspec import Struct

from ai.catalog import strategy_for
from ai.difficulty import difficulty_of, interpolate
from ai.measured import read_measured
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
_CORRELATION = 1 / 3
"""The correlation between finishing above one opponent and above another, in the same game.

Both depend on how well the player did. For equal players in a random order it is exactly a third.
"""


class Rating(NamedTuple):
    """An Elo rating, with its uncertainty and the number of games that it rests on."""

    value: float
    deviation: float
    """The standard deviation of the rating."""
    games: int = 0


class RatedGame(NamedTuple):
    """One rated game: the player's finishing place, and each opponent's rating and place."""

    place: int
    rivals: Sequence[tuple[float, int]]
    """Each opponent's rating and finishing place, where 1 is first."""
    gap_factor: float = 1.0
    """How many times a gap in rating counted. It is above 1 for a match longer than usual."""


class Scale(Struct, frozen=True):
    """The measurements from which a game's bots are rated."""

    levels: Mapping[str, BotSettings]
    ladders: Mapping[str, Ladder]
    match_factor: float

    def ladder(self, rule_set: str) -> Ladder:
        """Return the ladder of that rule set, or else the first."""
        return self.ladders.get(rule_set) or next(iter(self.ladders.values()))

    def rating_of(self, rule_set: str, bot: BotSettings, deck_score: float = 0.5) -> float:
        """Return the Elo rating of a bot with any settings.

        `deck_score` is the share of rounds that its deck wins against its opponent's, between equal
        players. The effects of its skill, its speed in real time and its deck are assumed to add
        up.
        """
        ladder = self.ladder(rule_set)
        lead = _lead_over_normal(self.levels, ladder, bot) + rating_gap(deck_score)
        if ladder.speed_scores:
            for_speed = lead_for_speed(self.levels, ladder, bot.speed)
            is_quick_expert = bot.kind == "search" and bot.insight and for_speed > 0
            lead += for_speed * (ladder.expert_speed_factor if is_quick_expert else 1)
        return _NORMAL_RATING + self.match_factor * lead

    def first_rating(self) -> Rating:
        """Return a new player's rating, which is halfway between Easy's and Normal's.

        Its standard deviation grows with the gap between those two levels.
        """
        gap = _NORMAL_RATING - self.rating_of("", self.levels["easy"])
        return Rating(_NORMAL_RATING - gap / 2, min(_MOST_DEVIATION, max(_LEAST_DEVIATION, gap)))


def scale_of(game: str) -> Scale:
    """Return the scale on which a game's bots are rated now."""
    strategy = strategy_for(game)
    return Scale(strategy.levels, strategy.ladders, strategy.match_factor)


@cache
def scale_of_old_saves(game: str) -> Scale:
    """Return the scale that was in force when saves of formats 1 and 2 were written.

    Those saves do not hold their opponents' ratings. Its file must never be measured again.
    """
    return read_measured(game, "old_scale", Scale) or scale_of(game)


def chance_against(
    rating: float, rival: float, deviation: float = 0.0, gap_factor: float = 1.0
) -> float:
    """Return the expected score of a player with `rating` against one opponent rated `rival`.

    The larger the standard deviation of the player's rating, the nearer the result is to a half.
    `gap_factor` is as in `RatedGame`.
    """
    return 1 / (1 + exp(gap_factor * (rival - rating) / hypot(_SCALE, deviation)))


def rating_of(game: str, rule_set: str, bot: BotSettings) -> float:
    """Return the Elo rating that a bot with any settings has now."""
    return scale_of(game).rating_of(rule_set, bot)


def ratings_after(first: Rating, games: Iterable[RatedGame]) -> list[Rating]:
    """Return the rating `first`, followed by the player's rating after each game.

    A game counts as a result against each opponent. At a larger table those results mostly repeat
    one another, so each counts for less: five of them weigh as much as about two duels.
    A longer match is left less to chance, so it says more, and the rating keeps its scale.
    """
    from openskill.models import BradleyTerryFull  # This is slow to import.

    model = BradleyTerryFull(beta=_SCALE / sqrt(2), tau=0)

    def after(rating: Rating, game: RatedGame) -> Rating:
        doubt, factor = hypot(rating.deviation, _DRIFT), game.gap_factor
        rivals = (rating.value + factor * (rival - rating.value) for rival, _ in game.rivals)
        teams = [[model.rating(rating.value, doubt)]]
        teams += [[model.rating(rival, hypot(_BOT_DEVIATION, _DRIFT))] for rival in rivals]
        places = [float(place) for _, place in game.rivals]
        # A tie is half a win and half a loss. The library is never given the player's ties, because
        # it means to share out the change between those who tie, and the bots' ratings are fixed.
        nudges = (-0.5, 0.5) if game.place in places else (0.0,)
        rated = [model.rate(teams, ranks=[game.place + each, *places])[0][0] for each in nudges]
        weight = 1 / (1 + _CORRELATION * (len(places) - 1))
        step = weight * (fmean(each.mu for each in rated) - rating.value)
        variance_kept = 1 + weight * ((rated[0].sigma / doubt) ** 2 - 1)
        # A match says as much as `factor` squared games. Its step is `factor` times a game's, less
        # for the doubt that all but one of those games would have removed.
        step *= factor * variance_kept ** (factor**2 - 1)
        deviation = doubt * sqrt(variance_kept ** (factor**2))
        return Rating(rating.value + step, deviation, rating.games + 1)

    return list(accumulate(games, after, initial=first))


def lead_for_speed(levels: Mapping[str, BotSettings], ladder: Ladder, speed: float) -> float:
    """Return the Elo points that Normal gains in a round by taking `speed` seconds over a card."""
    scores = {levels["normal"].speed: 0.5, **ladder.speed_scores}
    leads = {log(seconds): rating_gap(score) for seconds, score in scores.items()}
    return interpolate(leads, log(max(speed, min(scores))))


def _lead_over_normal(levels: Mapping[str, BotSettings], ladder: Ladder, bot: BotSettings) -> float:
    """Return the Elo points by which the bot is stronger than Normal, ignoring their speeds."""
    over_random, over_easy, hard, expert = map(rating_gap, ladder.rungs)
    is_search = bot.kind == "search"
    if not is_search and bot.kind != "rules":  # A one-trick bot counts as random play.
        return -over_easy - over_random
    aggression = bot.search_aggression if is_search else bot.aggression
    at_extreme = rating_gap(ladder.aggression_scores[aggression > 0.5])
    for_aggression = at_extreme * (2 * aggression - 1) ** 2
    if not is_search:
        leads = {-1.0: rating_gap(ladder.all_mistakes_score), 0.0: -over_easy, 1.0: 0.0}
        for_aggression *= 1 - bot.mistakes
    elif bot.insight:
        leads = {2.0: hard, 3.0: hard + expert, 4.0: hard + 2 * expert}
    else:
        leads = {1.0: 0.0, 2.0: hard, 3.0: 2 * hard}
    for place, score in ladder.midway_scores.items():
        if (place > 1, place > 2) == (is_search, is_search and bot.insight):
            # A noisy measurement must not put a bot outside the two levels that it lies between.
            leads[place] = median([leads[floor(place)], rating_gap(score), leads[ceil(place)]])
    return interpolate(leads, difficulty_of(levels, bot)) + for_aggression


def rating_gap(score: float) -> float:
    """Return the lead in rating that gives this expected score."""
    return _TEN_TO_ONE_GAP * log10(score / (1 - score))
