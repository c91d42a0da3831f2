"""A tutorial: a scripted game, played on the real screen with the real rules."""

from dataclasses import dataclass

from engine.game import AnyGame
from engine.match import Match
from engine.setup import Setup
from saves.record import Record
from tui.play.destinations import Destination, NextStep, ToTableSetup, ToTutorial
from tui.play.modes.mode import MenuLabels, Mode, ScriptedMove


@dataclass
class TutorialMode(Mode):
    """A game that follows a script to its end, and is neither saved nor counted."""

    setup: Setup
    """The players and decks. The decks are its own, so that rebalancing cannot spoil the script."""
    seed: int
    script: tuple[ScriptedMove, ...]
    closing_words: str
    slow_round: "TutorialMode | None" = None
    """The round in real time, with no script, that ends the tutorial of a real-time game."""
    then: NextStep | None = None
    """Where the player was going when they took the tutorial, if not to the table set-up."""

    menu = MenuLabels(leave="Skip the tutorial")
    allows_help = False
    allows_resigning = False
    is_saved = False

    def new_record(self, game: AnyGame) -> Record:
        """Return a new game at the start of this tutorial."""
        return Record.new(Match(game, self.setup, self.seed), "tutorial")

    def after_leaving(self, game: str) -> Destination:
        return self._onward(game).destination

    def _onward(self, game: str) -> NextStep:
        return self.then or NextStep("Play a real game", ToTableSetup(game))

    def next_steps(self, record: Record, next_level: str | None) -> list[NextStep]:
        game = record.match.game
        steps = [self._onward(game.name)]
        rule_set = game.check_deck(self.setup.decks[0]).rules
        to_slow_round = ToTutorial(game.name, rule_set, is_slow_round=True, then=self.then)
        if self.slow_round:
            steps.insert(0, NextStep("Play a slow round in real time", to_slow_round))
        elif not self.script:  # This is the slow round itself.
            steps.append(NextStep("Try again", to_slow_round))
        return steps
