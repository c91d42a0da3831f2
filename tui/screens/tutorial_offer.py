"""The dialog that offers a tutorial to a player who is on their way into a game."""

from functools import partial

from saves.settings import Settings
from tui.game_ui import GameUI
from tui.host import Host
from tui.play.destinations import ToTutorial, ViaTutorial
from tui.screens.dialogs import Dialog
from tui.widgets.menu import MenuItem


def is_offer_due(ui: GameUI, rule_set: str, settings: Settings) -> bool:
    """Return whether the rule set has a tutorial that the player has neither begun nor skipped."""
    if rule_set not in ui.tutorials:
        return False
    own = settings.game(ui.game.name)
    return not (own.tutorial_offered if _is_first(ui, rule_set) else rule_set in own.also_offered)


def after_offer(ui: GameUI, rule_set: str, settings: Settings) -> Settings:
    """Return the settings with a note that the rule set's tutorial need not be offered again."""
    name = ui.game.name
    if _is_first(ui, rule_set):
        return settings.with_game(name, tutorial_offered=True)
    offered = {*settings.game(name).also_offered, rule_set}
    return settings.with_game(name, also_offered=tuple(sorted(offered)))


def _is_first(ui: GameUI, rule_set: str) -> bool:
    return rule_set == next(iter(ui.tutorials))


def offer_dialog(host: Host, ui: GameUI, way: ViaTutorial) -> Dialog:
    """Return the dialog. Escape starts nothing, and the offer is then made again next time."""

    def skip() -> None:
        host.change_settings(partial(after_offer, ui, way.rule_set))
        host.go(way.onward)

    tutorial = ToTutorial(way.game, way.rule_set, then=way.after_tutorial)
    rules = f"'s {way.rule_set.title()} rules" * bool(way.rule_set)
    text = "A guided game teaches you in a few minutes. You can leave it at any time."
    options = [
        MenuItem("Play the tutorial", choose=partial(host.go, tutorial)),
        MenuItem("Skip it", choose=skip),
    ]
    return Dialog(f"New to {ui.game.title}{rules}?", f"{way.why} {text}".strip(), options)
