"""The screen on which Jungle Brawl is played."""

from functools import partial

from engine.games.jungle_brawl.state import COVER, Move, View
from engine.setup import Seat
from engine.text import count
from tui.games.jungle_brawl.input.choices import TAKE, card_move, life_after_taking
from tui.games.jungle_brawl.input.keys import KEYS
from tui.games.jungle_brawl.prompts import prompt_for
from tui.screens.dialogs import confirm
from tui.screens.game import GameScreen
from tui.terminal.key_gate import WhenHeld
from tui.widgets.zone import Zone


class JungleBrawlScreen(GameScreen[Move, View]):
    """Jungle Brawl's game screen, which turns keys and clicks into moves."""

    BINDINGS = [*KEYS]
    HELD_ACTIONS = {**GameScreen.HELD_ACTIONS, "take": WhenHeld.PLAYS_TWICE}

    def prompt(self) -> str:
        return prompt_for(self.seat_view)

    def delay(self, seat: Seat, move: Move) -> float:
        return self.move_pause / 4 if move.verb == COVER else self.move_pause

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Turn off the key that skips ahead when it is the player's move or the game is over."""
        if action == "skip":
            return not (self.seat_view.moves or self.seat_view.outcome)
        return super().check_action(action, parameters)

    def in_key_bar(self, action: str) -> bool:
        if action == "take":
            return TAKE in self.seat_view.moves
        return not action.startswith("card") or any(move != TAKE for move in self.seat_view.moves)

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        """Play the clicked card, or have the player accept the damage that is aimed at them."""
        if message.target == TAKE:
            self.action_take()
        elif isinstance(message.target, Move):
            self.play(message.target)

    def action_card(self, place: int) -> None:
        """Play the card at that index in the player's hand."""
        view = self.seat_view.view
        if place < len(view.hand):
            self.play(card_move(view, view.hand[place]))
        else:
            self.say(f"You hold {count(len(view.hand), 'card')}.", "bad bold")

    def action_take(self) -> None:
        """Make the player take the damage of the pile of attacks.

        Ask for confirmation first if that would knock them out and they could play a card instead.
        """
        view, moves = self.seat_view.view, self.seat_view.moves
        if (
            TAKE in moves
            and len(moves) > 1
            and not life_after_taking(view)
            and not self.mode.script
        ):
            way_out = self.seat.game.describe(view, moves[0])
            text = f"It would knock you out, and you have a way out: {way_out}."
            take = partial(self.play, TAKE, checked=True)
            self.app.push_screen(confirm("Take the pile?", text, "Take it", take, "Think again"))
        else:
            self.play(TAKE)

    def action_skip(self) -> None:
        """Skip the pauses before the bots' moves, and their searches too if the player is out."""
        view = self.seat_view.view
        self.seat.turn_loop.hurry(search=view.life[view.seat] > 0)
