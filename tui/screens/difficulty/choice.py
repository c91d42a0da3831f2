"""Reads and changes the opponent that the difficulty pages are about."""

from dataclasses import replace

from ai.strength.adaptive import adaptive_bot
from engine.catalog import game_named
from engine.setup import GUEST, OWN, BotSettings
from tui.host import Host
from tui.play.difficulty import LEVEL_CHOICES, adaptive_start, bot_for, named
from tui.play.player_seat import AnyPlayerSeat
from tui.play.statistics import Statistics
from tui.play.table_choices import last_choices, without_chosen_speed


class OpponentChoice:
    """The level that the player has chosen in one game. A change is stored and applied at once."""

    def __init__(self, host: Host, game: str, seat: AnyPlayerSeat | None) -> None:
        """`seat` is the player's seat, if they have come from a game in play."""
        self.host, self.game, self.is_in_a_game = host, game, seat is not None
        self._seat = seat if seat and seat.mode.allows_level_change else None
        """The player's seat in the game whose opponents change with the level, if there is one."""
        self.statistics = Statistics(host.store)
        scores = self.statistics.adaptive_scores(game)
        self._adaptive = adaptive_bot(game, scores, adaptive_start(host.settings))
        table = last_choices(game_named(game), host.settings, ())
        self.rule_set: str = seat.setup.options.get("rules", "") if seat else table.rules

    @property
    def when_it_applies(self) -> str:
        """A sentence on which game a change affects. It is empty outside a game."""
        if self._seat and self._seat.setup.has_own_bot:
            return "A change applies from the next move, but not to your own bots."
        if self._seat:
            return "A change applies to all opponents but guests, from the next move."
        return "This game keeps its level; a change is for the next." * self.is_in_a_game

    @property
    def level(self) -> str:
        """The level that all the opponents in play share, or else the stored one."""
        return level_in_force(self.host, self.game, self._seat)

    @property
    def bot(self) -> BotSettings:
        """The settings of the opponent that the player has chosen."""
        return self.bot_at(self.level)

    def bot_at(self, level: str) -> BotSettings:
        """Return the bot that the player would meet at that level."""
        host = self.host
        # `bot_for` would read the record of results again for Adaptive, which is slow.
        is_adaptive = level == "adaptive"
        bot = (
            self._adaptive if is_adaptive else bot_for(self.game, level, host.settings, host.store)
        )
        return last_choices(game_named(self.game), host.settings, ()).at_speed(bot)

    def choose_level(self, level: str) -> None:
        """Store the level, and give it to the opponents of any game in play."""
        self.host.change_settings(lambda old: old.with_game(self.game, level=level))
        if self._seat:
            self._seat.change_bots(self.bot_at(level))

    def choose_bot(self, bot: BotSettings) -> None:
        """Choose the level that plays as this bot does, or else store the bot as Custom."""
        bot = named(self.game, bot)
        if bot.level == "custom":
            self.host.change_settings(lambda old: old.with_game(self.game, custom=bot))
        self.choose_level(bot.level)

    def choose_speed(self, speed: float) -> None:
        """Give the opponent that speed, in place of any that was chosen at the table set-up."""
        bot = replace(self.bot, speed=speed)
        self.host.change_settings(lambda old: without_chosen_speed(self.game, old))
        self.choose_bot(bot)


def level_in_force(host: Host, game: str, seat: AnyPlayerSeat | None) -> str:
    """Return the level of all the opponents in play, if it can change, or else the stored one."""
    if seat and seat.mode.allows_level_change:
        bots = (player.bot for player in seat.view().players if player.bot)
        levels = {bot.level for bot in bots if bot.kind != OWN} - {GUEST}
        if len(levels) == 1 and levels <= set(LEVEL_CHOICES):
            return levels.pop()
    return host.settings.game(game).level
