"""The player's rating, and what one more result does to it and to their opponents."""

from ai.catalog import strategy_for
from ai.difficulty import describe
from ai.strength.adaptive import adaptive_bot, difficulty_after
from ai.strength.rating import (
    RatedGame,
    Rating,
    chance_against,
    rating_of,
    ratings_after,
    scale_of,
)
from engine.setup import LEVELS, BotSettings
from saves.results import Result
from saves.settings import Settings
from tui.play.difficulty import adaptive_start
from tui.play.modes.lookup import mode_of
from tui.play.statistics import Statistics, wins_and_losses

_GAMES_SHOWN = 500
_GAMES_TO_SETTLE = 500
"""A rating forgets where it began within this many games, so earlier ones are skipped."""
_PROVISIONAL_GAMES = 10
_READY_CHANCE, _READY_WINS = 0.6, 3
"""The expected score and wins against a difficulty level at which a harder one is suggested."""


def ratings(statistics: Statistics, game: str) -> list[Rating]:
    """Return the player's rating before their last 500 rated games, and after each of them."""
    rated = statistics.games(game, is_rated=True)
    skipped = max(0, len(rated) - _GAMES_SHOWN - _GAMES_TO_SETTLE)
    value, deviation = (rated and rated[0].first_rating) or scale_of(game).first_rating()[:2]
    games = (
        RatedGame(r.place, [(x.rating, x.place) for x in r.rivals], r.gap_factor)
        for r in rated[skipped:]
    )
    return ratings_after(Rating(value, deviation, skipped), games)[-_GAMES_SHOWN - 1 :]


def is_provisional(rating: Rating) -> bool:
    """Return whether the rating rests on too few games to be trusted."""
    return rating.games < _PROVISIONAL_GAMES


def rating_text(rating: Rating) -> str:
    """Return the rating as it is shown, such as "1200" or "1200 (provisional)"."""
    return f"{rating.value:.0f}" + " (provisional)" * is_provisional(rating)


def chance_against_bot(rating: Rating, game: str, rule_set: str, bot: BotSettings) -> float:
    """Return the expected score, from 0 to 1, of a player with that rating against the bot."""
    return chance_against(rating.value, rating_of(game, rule_set, bot), rating.deviation)


class ProgressReport:
    """Describes how a game that has just ended changed the player's rating and opponents.

    The statistics that it is given must already include that game's result.
    """

    def __init__(self, statistics: Statistics, result: Result, settings: Settings) -> None:
        self._adaptive_start = adaptive_start(settings)
        self._statistics, self._result, self._game = statistics, result, result.game
        is_latest = statistics.games(self._game, is_rated=True)[-1:] == [result]
        self._ratings = ratings(statistics, self._game) if is_latest else []

    @property
    def rating_sentence(self) -> str:
        """A sentence that gives the new rating or says why the game is unrated. It may be empty."""
        result = self._result
        if self._ratings:
            before, after = self._ratings[-2:]
            change = round(after.value) - round(before.value)
            provisional = ", provisional" * is_provisional(after)
            return f"Rating {round(after.value)} ({change:+}){provisional}.{self._allowance}"
        if result.is_rated or not mode_of(result).is_counted:
            return ""
        return "Not rated: you had met this deal." if result.is_attempt else "Casual, so not rated."

    @property
    def _allowance(self) -> str:
        """A sentence on the opponent's rating, if its deck or speed made it unlike its level's."""
        result, usual = self._result, strategy_for(self._game).levels.get(self._result.level)
        if not usual or len(result.rivals) != 1:
            return ""
        rating = result.rivals[0].rating
        is_unusual = abs(rating - rating_of(self._game, result.rule_set, usual)) >= 1
        return f" At this table your opponent was rated {rating:.0f}." * is_unusual

    @property
    def adaptive_sentence(self) -> str:
        """A sentence on how the bot that adapts to the player's results has changed in strength.

        It is empty unless the game counts and was played against that bot.
        """
        if not mode_of(self._result).is_counted or self._result.level != "adaptive":
            return ""
        scores, start = self._statistics.adaptive_scores(self._game), self._adaptive_start
        step = difficulty_after(scores, start) - difficulty_after(scores[:-1], start)
        how = "moves up" if step > 0 else "eases off" if step < 0 else "stays"
        bot = adaptive_bot(self._game, scores, start)
        rating = rating_of(self._game, self._result.rule_set, bot)
        level = describe(strategy_for(self._game).levels, bot)
        return f"Adaptive {how}: now rated {rating:.0f}, {level}."

    @property
    def next_level(self) -> str | None:
        """The harder level to offer, if the player won without help and has outgrown this one.

        After a rated game that is judged by their rating, and otherwise by their share of wins.
        """
        result, game = self._result, self._game
        if result.score < 1 or result.helped or result.level not in LEVELS[:-1]:
            return None
        tally = wins_and_losses(self._statistics.games(game, result.level, helped=False))
        if tally.won < _READY_WINS or not mode_of(result).is_counted:
            return None
        chance = tally.won / tally.played
        if self._ratings:
            bot = strategy_for(game).levels[result.level]
            chance = chance_against_bot(self._ratings[-1], game, result.rule_set, bot)
        return LEVELS[LEVELS.index(result.level) + 1] if chance >= _READY_CHANCE else None
