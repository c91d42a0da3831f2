"""The mode for a game in an expedition, which is a series of games that leads to a boss."""

from engine.game import AnyGame
from engine.staging import Staging
from engine.text import count, listed
from saves.record import Record
from tui.play.destinations import NextStep, ToExpedition
from tui.play.modes.mode import Mode
from tui.play.seat_view import AnySeatView


class ExpeditionMode(Mode):
    """The mode for one game of an expedition, a series of games that leads to a boss.

    The game has no hints or undo, and is left out of the statistics.
    """

    label = "Expedition"
    allows_help = False
    allows_level_change = False
    is_only_chance = True
    is_studied = True
    cost_of_abandoning = "counts as a loss, and costs a life"

    def __init__(self, staging: Staging) -> None:
        self._staging = staging

    def ending(self, game: AnyGame, seat_view: AnySeatView) -> str:
        """Begin with whom the player beat or lost to, unless the game's own words name them."""
        told, outcome, rival = seat_view.ending(game), seat_view.outcome, seat_view.name(1)
        if not outcome or outcome.is_draw or len(seat_view.players) > 2 or rival in told:
            return told
        return f"You {'beat' if seat_view.seat in outcome.winners else 'lost to'} {rival}. {told}"

    def consequence(self, score: float) -> str:
        if score == 1 and self._staging.is_boss:
            return "The boss is beaten!"
        if score == 1:
            coins, rewards = self._staging.coins, self._staging.rewards
            won = [count(coins, "coin")] if coins else []
            won.append("a reward" if rewards == 1 else count(rewards, "reward"))
            return f"You win {listed(won)}."
        if score:
            return "A draw costs no life."
        return "It costs your last life." if self._staging.lives == 1 else "It costs you a life."

    def next_steps(self, record: Record, next_level: str | None) -> list[NextStep]:
        match, staging = record.match, self._staging
        score = match.outcome.score(0) if match.outcome else None
        label = "Back to the trail"
        if score == 1 and staging.steps:  # An earlier release's fight has no staging.
            label = "See how it ends" if staging.is_boss else "Choose your reward"
        elif score == 0 and staging.lives == 1:
            label = "See your score"
        onward = NextStep(label, ToExpedition(match.game.name, after_a_game=True))
        return [onward, *super().next_steps(record, next_level)]
