"""The dialog with a row for each of a bot's own settings."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from textual.app import ComposeResult
from textual.containers import Vertical

from ai.catalog import strategy_for
from ai.difficulty import describe
from ai.strength.rating import rating_of
from tui.play.difficulty import SHARES, style_of, with_style
from tui.screens.difficulty.choice import OpponentChoice
from tui.screens.menu_page import MenuPage
from tui.screens.overlay import OverlayPage
from tui.widgets.key_bar import KeyBar
from tui.widgets.menu import MenuItem, option_item, slider_item

_KINDS = {"random": "Random", "rules": "Rule-based", "search": "Searching"}
_JUDGEMENTS = {False: "Hard's", True: "Expert's"}
_BUDGETS = {10, 30, 100, 300, 1000, 3000, 10000}
_KIND_HELP = (
    "A random bot makes any legal move. A rule-based bot follows rules of thumb, as Easy and "
    "Normal do. A searching bot imagines how the game may go on, as Hard and Expert do."
)
_BUDGET_HELP = (
    "For a searching bot: how much it imagines before each move. More makes it stronger, and "
    "slower to think. Hard has {hard:,}, and Expert {expert:,}."
)
_JUDGEMENT_HELP = (
    "For a searching bot: how well it tells the best move from one that is nearly as good. "
    "Expert's judgement is the finer."
)
_MISTAKES_HELP = (
    "For a rule-based bot: the share of its decisions that it makes carelessly, as a beginner "
    "would. Normal has 0%, and Easy {easy:.0%}."
)
_AGGRESSION_HELP = (
    "The Style slider as a number. At 0% the bot guards what it has, and at 100% it attacks "
    "whenever it can. The four levels have 50%."
)


class AdvancedDialog(MenuPage, OverlayPage):
    """Lets the player change a bot's settings one by one. A row that its kind ignores is off."""

    DEFAULT_CLASSES = "dialog"

    def __init__(self, choice: OpponentChoice) -> None:
        super().__init__()
        self._choice = choice

    def compose(self) -> ComposeResult:
        self.menu.styles.height, self.help.styles.height = len(self.items()), 4
        yield Vertical(self.menu, self.help, id="box")
        yield KeyBar()

    def items(self) -> Sequence[MenuItem]:
        choice, bot = self._choice, self._choice.bot
        levels = strategy_for(choice.game).levels
        usual = {name: level.iterations for name, level in levels.items()}
        budget, searches = bot.iterations or usual["hard"], bot.kind == "search"
        rating = rating_of(choice.game, choice.rule_set, bot)

        # A style costs rating, so the level that it is nearest in skill would seem to be wrong.
        skill = f": {describe(levels, bot)}" * (style_of(bot) == 0.5)

        def change(**settings: Any) -> None:
            choice.choose_bot(with_style(replace(bot, **settings), style_of(bot)))

        return [
            MenuItem(f"{bot.level}, rated {rating:.0f}{skill}"),
            option_item(
                "Kind of bot",
                list(_KINDS),
                bot.kind,
                lambda kind: change(kind=kind, iterations=budget),
                _KIND_HELP,
                lambda kind: _KINDS.get(kind, kind),
                wraps=False,
            ),
            slider_item(
                "Search budget",
                sorted(_BUDGETS | set(usual.values()) - {0}),
                budget,
                lambda iterations: change(iterations=int(iterations)),
                _BUDGET_HELP.format(**usual),
                f"{budget:,}",
                enabled=searches,
            ),
            option_item(
                "Judgement",
                list(_JUDGEMENTS),
                bot.insight,
                lambda insight: change(insight=insight),
                _JUDGEMENT_HELP,
                _JUDGEMENTS.__getitem__,
                enabled=searches,
                wraps=False,
            ),
            slider_item(
                "Mistake rate",
                sorted({*SHARES, levels["easy"].mistakes}),
                bot.mistakes,
                lambda rate: change(mistakes=rate),
                _MISTAKES_HELP.format(easy=levels["easy"].mistakes),
                f"{bot.mistakes:.0%}",
                enabled=bot.kind == "rules",
            ),
            slider_item(
                "Aggression",
                SHARES,
                style_of(bot),
                lambda style: choice.choose_bot(with_style(bot, style)),
                _AGGRESSION_HELP,
                f"{style_of(bot):.0%}",
                enabled=bot.kind != "random",
            ),
        ]
