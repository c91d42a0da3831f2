"""The page that shows one game's levels, with sliders for the opponent's strength and style."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical

from ai.catalog import strategy_for
from ai.difficulty import describe
from ai.strength.rating import chance_against, rating_of
from engine.catalog import game_named
from engine.setup import LEVELS, BotSettings
from tui.play.destinations import ToTableSetup
from tui.play.difficulty import (
    LEVEL_CHOICES,
    LEVEL_HELP,
    SHARES,
    SPEEDS,
    STRENGTHS,
    strength_of,
    style_of,
    with_strength,
    with_style,
)
from tui.play.guests import guests_of
from tui.play.player_seat import AnyPlayerSeat
from tui.play.progress import ratings
from tui.play.rated_tables import gap_factor
from tui.play.statistics import wins_and_losses
from tui.screens.difficulty.advanced import AdvancedDialog
from tui.screens.difficulty.choice import OpponentChoice
from tui.screens.difficulty.ladder import LadderModel, LadderPanel, LevelCard, chance_text
from tui.screens.guests import GuestsPage
from tui.screens.menu_page import MenuPage
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import Backdrop, Title
from tui.widgets.menu import MenuItem, option_item, slider_item
from tui.widgets.zone import Zone

_STYLES = {0.2: "Cautious", 0.49: "Careful", 0.5: "Balanced", 0.79: "Bold", 1.0: "Reckless"}
"""The word for each style, by the highest aggression that it covers."""
_HOW = {"random": "moves at random", "rules": "follows rules of thumb", "search": "looks ahead"}


class DifficultyPage(MenuPage):
    """Lets the player choose a level in one game, or any strength and style between the levels."""

    DEFAULT_CSS = """
    DifficultyPage #sheet { height: 1fr; max-width: 144; max-height: 35; background: $background; }
    DifficultyPage { align: center middle; }
    DifficultyPage LadderPanel { height: 1fr; }
    DifficultyPage.-tall #help { margin-top: 1; }
    """

    def __init__(self, game: str, seat: AnyPlayerSeat | None = None) -> None:
        """Create the page. `seat` is the player's seat if they have come from a game in play."""
        super().__init__(f"Difficulty in {game_named(game).title}")
        self._game, self._choice = game, OpponentChoice(self.host, game, seat)
        statistics = self._choice.statistics
        self._rating = ratings(statistics, game)[-1]
        self._records = {x: wins_and_losses(statistics.games(game, x)) for x in LEVEL_CHOICES}
        self._ladder = LadderPanel()

    def compose(self) -> ComposeResult:
        self.menu.styles.height = len(self.items())
        yield Backdrop()
        yield Title(self.heading)
        yield Vertical(self._ladder, self.menu, self.help, id="sheet")
        yield KeyBar()

    def update(self) -> None:
        super().update()
        choice, bot, cards = self._choice, self._choice.bot, []
        for level in LEVELS:
            rating = self._rating_of(choice.bot_at(level))
            cards.append(
                LevelCard(level, rating, self._chance_against(rating), self._records[level])
            )
        slider = [(x, self._rating_of(with_strength(self._game, bot, x))) for x in STRENGTHS]
        player = self._rating.value, self._rating.games > 0
        self._ladder.show(LadderModel(cards, choice.level, self._rating_of(bot), *player, slider))

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        """Choose the level whose card was clicked, or the strength at that point of the scale."""
        if isinstance(message.target, str):
            self._choice.choose_level(message.target)
        elif isinstance(message.target, float):
            self._set_strength(message.target)
        self.update()

    def items(self) -> Sequence[MenuItem]:
        choice, game, bot = self._choice, self._game, self._choice.bot
        rating = self._rating_of(bot)
        odds = f"{rating:.0f}, your chance {chance_text(self._chance_against(rating))}"
        skill = describe(strategy_for(game).levels, bot)
        skill += ", less what its style costs" * (style_of(bot) != 0.5)
        how = f"This opponent {_HOW.get(bot.kind, 'has one trick')}, and its skill is {skill}."
        if choice.level != "custom" and self.host.settings.game(game).custom:
            how += " Moving a slider from here replaces your Custom opponent."
        else:
            how += self._chance_in_rated_duel(rating)
        style = style_of(bot)
        return [
            self._level_item(),
            slider_item(
                "Strength",
                STRENGTHS,
                strength_of(game, bot),
                self._set_strength,
                how,
                odds,
            ),
            slider_item(
                "Style",
                SHARES,
                style,
                lambda style: choice.choose_bot(with_style(bot, style)),
                "A cautious opponent guards what it has, and a reckless one attacks when it can. "
                "Either extreme costs it a little strength.",
                next(words for most, words in _STYLES.items() if style <= most),
                enabled=bot.kind != "random",
            ),
            *[self._speed_item(bot)] * game_named(game).real_time,
            MenuItem(
                "Advanced",
                help="The kind of bot, how long it thinks and how often it slips, one by one.",
                choose=lambda: self.app.push_screen(AdvancedDialog(choice)),
            ),
            *[self._invitation_item()] * bool(guests_of(game) and not choice.is_in_a_game),
        ]

    def _level_item(self) -> MenuItem:
        """Return the row that steps through the four levels, Adaptive and Custom."""
        choice, level = self._choice, self._choice.level
        about = "The opponent that you set with the rows below." if level == "custom" else ""
        about = about or LEVEL_HELP[level]
        if level not in LEVELS and (record := self._records[level]).played:
            about += f" You have won {record.won} of {record.played}."
        about += f" {choice.when_it_applies or 'No level ever sees your cards.'}"
        return option_item("Level", LEVEL_CHOICES, level, choice.choose_level, about, wraps=False)

    def _speed_item(self, bot: BotSettings) -> MenuItem:
        about = "How quickly it plays, apart from how well. A game's review tells your own speed."
        words = f"{bot.speed:.2f} s a card"
        return slider_item("Speed", SPEEDS, bot.speed, self._choice.choose_speed, about, words)

    def _invitation_item(self) -> MenuItem:
        """Return the row that lists the expedition's characters, and sets up a table with one."""

        def invite(name: str) -> None:
            self.host.go(ToTableSetup(self._game, guest=name))

        page = partial(GuestsPage, self._game, invite)
        about = "Play one of the expedition's characters, habits and all, at an ordinary table."
        return MenuItem(
            "Invite a character", help=about, choose=lambda: self.app.push_screen(page())
        )

    def _set_strength(self, strength: float) -> None:
        self._choice.choose_bot(with_strength(self._game, self._choice.bot, strength))

    def _rating_of(self, bot: BotSettings) -> float:
        return rating_of(self._game, self._choice.rule_set, bot)

    def _chance_in_rated_duel(self, rival: float) -> str:
        """Return a sentence on the player's chance in a rated duel, if that is a longer match."""
        game, (rating, deviation, _) = game_named(self._game), self._rating
        if (wins := game.rated_wins(2)) is None or wins == game.usual_wins:
            return ""
        chance = chance_text(chance_against(rating, rival, deviation, gap_factor(game, wins)))
        return f" In a rated match to {wins}, your chance is {chance}."

    def _chance_against(self, rating: float) -> float:
        """Return the player's expected score in a two-player game against that rating."""
        return chance_against(self._rating.value, rating, self._rating.deviation)
