"""Playing Jungle Brawl."""

from functools import partial

from engine.games.jungle_brawl.cards import HAND_SIZE
from engine.games.jungle_brawl.state import COVER, Move, View
from engine.setup import Seat
from engine.text import count
from tui.games.jungle_brawl.previews import TAKE, card_move, life_after_taking
from tui.screens.dialogs import confirm
from tui.screens.game import GameScreen
from tui.widgets.key_bar import card_keys, key
from tui.widgets.zone import Zone


class JungleBrawlScreen(GameScreen[Move, View]):
    BINDINGS = [
        *card_keys(HAND_SIZE, "1-3"),
        key("space", "take", "take it"),
        key("enter", "result", "result"),
        key("enter", "skip", "skip ahead"),
    ]

    def prompt(self) -> str:
        view, moves = self.sight.view, self.sight.moves
        if not view.life[view.seat]:
            return "You are out. Watch how it ends, or press Enter to skip to the result."
        if not moves:
            return f"{self.sight.name(view.turn)} is thinking…"
        if view.covering:
            return "Choose a card to cover your life card. It stays there all game."
        if not view.pile:
            return "Start a brawl with any card."
        if len(moves) == 1:
            return "You have no card to answer with: take the pile."
        return "Pass the pile on with a card, or take it and draw back up to three."

    def delay(self, seat: Seat, move: Move) -> float:
        return self.beat / 4 if move.verb == COVER else self.beat

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "skip":
            return not (self.sight.moves or self.sight.outcome)
        return super().check_action(action, parameters)

    def in_key_bar(self, action: str) -> bool:
        if action == "take":
            return TAKE in self.sight.moves
        return not action.startswith("card") or any(move != TAKE for move in self.sight.moves)

    def on_zone_picked(self, message: Zone.Picked) -> None:
        if message.meaning == TAKE:
            self.action_take()
        elif isinstance(message.meaning, Move):
            self.play(message.meaning)

    def action_card(self, place: int) -> None:
        view = self.sight.view
        if place < len(view.hand):
            self.play(card_move(view, view.hand[place]))
        else:
            self.say(f"You hold {count(len(view.hand), 'card')}.", "bad bold")

    def action_take(self) -> None:
        view, moves = self.sight.view, self.sight.moves
        if TAKE in moves and len(moves) > 1 and not life_after_taking(view) and not self.lesson:
            way_out = self.match.game.describe(view, moves[0])
            text = f"It would knock you out, and you have a way out: {way_out}."
            take = partial(self.play, TAKE, vetted=True)
            self.app.push_screen(confirm("Take the pile?", text, "Take it", take, "Think again"))
        else:
            self.play(TAKE)

    def action_skip(self) -> None:
        view = self.sight.view
        self.driver.hurry(search=view.life[view.seat] > 0)
