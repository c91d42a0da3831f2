"""The player's rating, and what one more result does to it and to their opponents."""

from ai.catalog import strategy_for
from ai.strength.adaptive import adaptive_bot, describe, difficulty_after
from ai.strength.rating import RatedGame, Rating, chance_against, rating_of, ratings_after
from engine.setup import LEVELS, BotSettings
from saves.record import Summary
from tui.play.modes.lookup import mode_of
from tui.play.statistics import Statistics

_MOST_GAMES = 500
"""A rating uses only this many recent games. Earlier ones would move it by under a point."""
_PROVISIONAL_GAMES = 10
_READY_CHANCE, _READY_WINS = 0.6, 3
"""The expected score and wins against a difficulty level at which a harder one is suggested."""


def ratings(statistics: Statistics, game: str) -> list[Rating]:
    """Return the player's rating before their first rated game, and after each one."""
    placings = list(statistics.rated(game).values())[-_MOST_GAMES:]
    games = (RatedGame(p.rule_set, p.place, [(r.bot, r.place) for r in p.rivals]) for p in placings)
    return ratings_after(game, games)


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

    The statistics that it is given must already include that game.
    """

    def __init__(self, statistics: Statistics, summary: Summary) -> None:
        self._statistics, self._summary, self._game = statistics, summary, summary.game
        rated = list(statistics.rated(self._game))
        self._ratings = ratings(statistics, self._game) if rated[-1:] == [summary.id] else []
        self._is_rated = summary.id in rated

    @property
    def rating_sentence(self) -> str:
        """A sentence that gives the new rating or says why the game is unrated. It may be empty."""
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
        """A sentence on how the bot that adapts to the player's results has changed in strength.

        It is empty unless the game counts and was played against that bot.
        """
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
        """The harder level to offer, if the player won and has clearly outgrown this one."""
        summary, game = self._summary, self._game
        if not (self._ratings and summary.placing and summary.score == 1):
            return None
        if summary.level not in LEVELS[:-1]:
            return None
        bot = strategy_for(game).levels[summary.level]
        is_above = (
            chance_against_bot(self._ratings[-1], game, summary.placing.rule_set, bot)
            >= _READY_CHANCE
        )
        if is_above and self._statistics.wins_and_losses(game, summary.level).won >= _READY_WINS:
            return LEVELS[LEVELS.index(summary.level) + 1]
        return None
