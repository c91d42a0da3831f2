"""The player's rating, and what one more result does to it and to their opponents."""

from ai.catalog import strategy_for
from ai.strength.adaptive import adaptive_bot, describe, difficulty_after
from ai.strength.rating import RatedGame, Rating, chance_against, rating_of, ratings_after
from engine.setup import LEVELS, BotSettings
from saves.record import Summary
from tui.play.modes.lookup import mode_of
from tui.play.statistics import Statistics

_MOST_GAMES = 500
"""Earlier ones would move a rating by less than a point, and only take time."""
_PROVISIONAL_GAMES = 10
_READY, _WINS_FIRST = 0.6, 3
"""The chance against a level, and the wins over it, with which the next one is offered."""


def ratings(statistics: Statistics, game: str) -> list[Rating]:
    """Before the first of the rated games, and after each."""
    placings = list(statistics.rated(game).values())[-_MOST_GAMES:]
    games = (RatedGame(p.rule_set, p.place, [(r.bot, r.place) for r in p.rivals]) for p in placings)
    return ratings_after(game, games)


def is_provisional(rating: Rating) -> bool:
    return rating.games < _PROVISIONAL_GAMES


def in_words(rating: Rating) -> str:
    return f"{rating.value:.0f}" + " (provisional)" * is_provisional(rating)


def chance(rating: Rating, game: str, rule_set: str, bot: BotSettings) -> float:
    return chance_against(rating.value, rating_of(game, rule_set, bot), rating.deviation)


class Progress:
    """What a game that has just ended has changed. The statistics must include it."""

    def __init__(self, statistics: Statistics, summary: Summary) -> None:
        self._statistics, self._summary, self._game = statistics, summary, summary.game
        rated = list(statistics.rated(self._game))
        self._ratings = ratings(statistics, self._game) if rated[-1:] == [summary.id] else []
        self._is_rated = summary.id in rated

    @property
    def rating_sentence(self) -> str:
        if self._ratings:
            before, after = self._ratings[-2:]
            change = round(after.value) - round(before.value)
            return (
                f"Rating {round(after.value)} ({change:+})"
                + ", provisional" * is_provisional(after)
                + "."
            )
        if not mode_of(self._summary).is_counted or self._is_rated:
            return ""
        return f"Not rated: {'it had help' if self._summary.helped else 'you had met this deal'}."

    @property
    def adaptive_sentence(self) -> str:
        if not mode_of(self._summary).is_counted or self._summary.level != "adaptive":
            return ""
        results = self._statistics.results(self._game, "adaptive")
        step = difficulty_after(results) - difficulty_after(results[:-1])
        how = "moves up" if step > 0 else "eases off" if step < 0 else "stays"
        bot, placing = adaptive_bot(self._game, results), self._summary.placing
        rating = rating_of(self._game, placing.rule_set if placing else "", bot)
        return f"Adaptive {how}: now {rating:.0f}, {describe(self._game, bot)}."

    @property
    def next_level(self) -> str | None:
        """After a win, once the player is clearly above the level that they played."""
        summary, game = self._summary, self._game
        if not (self._ratings and summary.placing and summary.score == 1):
            return None
        if summary.level not in LEVELS[:-1]:
            return None
        bot = strategy_for(game).levels[summary.level]
        is_above = chance(self._ratings[-1], game, summary.placing.rule_set, bot) >= _READY
        if is_above and self._statistics.tally(game, summary.level).won >= _WINS_FIRST:
            return LEVELS[LEVELS.index(summary.level) + 1]
        return None
