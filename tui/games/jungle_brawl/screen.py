"""The screen on which Jungle Brawl is played."""

from functools import partial

from engine.charms import CHARM_ACTED
from engine.games.jungle_brawl.powers import powers_of
from engine.games.jungle_brawl.rules import is_between_games
from engine.games.jungle_brawl.state import COVER, DEAL, Move, View
from engine.setup import Seat
from engine.text import count
from tui.game_ui import GameUI
from tui.games.jungle_brawl.input.choices import TAKE, card_move, is_deadly
from tui.games.jungle_brawl.input.keys import CARD_ACTIONS_SHOWN, KEYS
from tui.games.jungle_brawl.prompts import (
    forced_moves_made,
    forced_prompt,
    last_knockout,
    prompt_for,
)
from tui.games.jungle_brawl.seat_view import SeatView, people_standing
from tui.games.jungle_brawl.settings import forced_moves_wait
from tui.play.player_seat import PlayerSeat
from tui.screens.dialogs import confirm
from tui.screens.game import GameScreen
from tui.terminal.key_gate import GUARD_SECONDS, WhenHeld
from tui.widgets.zone import Zone

_FORCED_PAUSE, _DEAL_PAUSE, _KNOCKOUT_PAUSE, _FAST_PAUSE = 1.2, 2.5, 1.5, 0.06
"""The pauses, as multiples of the usual one: before a forced move, before the next game, after the
player is knocked out of one game of a match, and between the moves that finish that game."""
_CHARM_PAUSE = 1.3
"""The pause after a move in which a charm acted, which leaves time to read what it did."""


class JungleBrawlScreen(GameScreen[Move, View]):
    """Jungle Brawl's game screen, which turns keys and clicks into moves."""

    BINDINGS = [*KEYS]
    HELD_ACTIONS = {**GameScreen.HELD_ACTIONS, "take": WhenHeld.PLAYS_TWICE}

    def __init__(self, ui: GameUI, seat: PlayerSeat[Move, View]) -> None:
        super().__init__(ui, seat)
        self._forced_at: float | None = None
        """The playing time, in seconds, of the last move that was made with no key from the player,
        until their next decision."""
        self._was_forced = self._is_key_press = False

    def prompt(self) -> str:
        if forced := self.automatic_move():
            return forced_prompt(self.seat_view, forced)
        if self.seat_view.is_among_friends and not self.seat_view.moves:
            return prompt_for(self.seat_view)
        parts = (tell(self.seat_view) for tell in (last_knockout, forced_moves_made, prompt_for))
        return " ".join(filter(None, parts))

    def has_secrets(self, seat_view: SeatView) -> bool:
        """Return whether another person is still in the game. One who is out may see any hand."""
        has_rival = any(seat != seat_view.seat for seat in people_standing(seat_view))
        return has_rival and not is_between_games(seat_view.view)

    # Forced moves and pauses

    def automatic_move(self) -> Move | None:
        """Return the player's only move, unless a tutorial or the settings want a key for it.

        Among friends, a move that made itself would tell the others that there was no choice. So it
        does only if they can see that the hand is empty.
        """
        view, moves = self.seat_view.view, self.seat_view.moves
        if self.has_secrets(self.seat_view):
            is_empty_handed = self.seat_view.is_due and not view.hand_sizes[view.seat]
            moves = [TAKE] if is_empty_handed else []
        if len(moves) != 1 or self.mode.script or not self.mode.is_whole_game:
            return None
        return None if forced_moves_wait(self.host.settings) else moves[0]

    def play(self, move: Move, checked: bool = False) -> None:
        """Make the player's move. A forced one is no decision, even if they press its key."""
        self._is_key_press = True
        if move == self.automatic_move():
            self.seat.submit(move, automatic=True)
        else:
            super().play(move, checked)
        self._is_key_press = False

    def show_table(self, moved: bool) -> None:
        super().show_table(moved)
        now, moves = self.seat.clock.ms / 1000, self.seat_view.moves
        if moved and self.seat.moved_last:
            self._forced_at = now if self._was_forced and not self._is_key_press else None
        self._was_forced = self.automatic_move() is not None
        if moves and not self._was_forced and self._forced_at is not None:
            if now - self._forced_at < GUARD_SECONDS:
                # A key meant for the forced move would make this decision. This happens so often
                # that a quick player must not have to pause.
                self.host.interrupt(until_quiet=False)
            self._forced_at = None

    def delay(self, seat: Seat, move: Move) -> float:
        view = self.seat_view.view
        if move == DEAL:
            return _DEAL_PAUSE * self.move_pause
        if seat == view.seat:
            return _FORCED_PAUSE * self.move_pause
        if view.series.wins > 1 and not people_standing(self.seat_view):
            knockouts = (e for e in self.seat_view.new_events if e.kind == "knockout")
            has_just_fallen = any(event.facts["seat"] == view.seat for event in knockouts)
            return (_KNOCKOUT_PAUSE if has_just_fallen else _FAST_PAUSE) * self.move_pause
        if any(event.kind == CHARM_ACTED for event in self.seat_view.new_events):
            return _CHARM_PAUSE * self.move_pause
        return self.move_pause / 4 if move.verb == COVER else self.move_pause

    def action_undo(self) -> None:
        """Take back the player's last decision, and any forced move for which they pressed a key.

        Such a move would only be made again at once.
        """
        super().action_undo()
        while self.is_active and self.automatic_move() and self.seat.can_undo:
            super().action_undo()

    # Keys and clicks

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Let Enter deal between the games of a match, and skip ahead unless a key is awaited."""
        moves = self.seat_view.moves
        if action == "deal":
            return DEAL in moves
        if action == "skip":
            is_waiting = self.seat_view.is_due and self.automatic_move() in (None, DEAL)
            return not (is_waiting or self.seat_view.outcome)
        if action == "hint" and DEAL in moves:
            return False
        return super().check_action(action, parameters)

    def in_key_bar(self, action: str) -> bool:
        moves = self.seat_view.moves
        if action == "take":
            return TAKE in moves
        if not action.startswith("card"):
            return True
        view = self.seat_view.view
        is_shown = action == CARD_ACTIONS_SHOWN[powers_of(view.powers, view.seat).hand_size]
        return is_shown and any(move not in (TAKE, DEAL) for move in moves)

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        """Play the clicked card, or have the player accept the damage that is aimed at them."""
        if isinstance(message.target, Move):
            self._choose(message.target)

    def action_card(self, place: int) -> None:
        """Play the card at that index in the player's hand."""
        view = self.seat_view.view
        if place < len(view.hand):
            self._choose(card_move(view, view.hand[place]))
        else:
            self.say(f"You hold {count(len(view.hand), 'card')}.", "bad bold")

    def action_take(self) -> None:
        """Make the player take the damage of the pile of attacks."""
        self._choose(TAKE)

    def _choose(self, move: Move) -> None:
        """Make the move, but ask first if it can knock the player out and they have a way out."""
        view, moves = self.seat_view.view, self.seat_view.moves
        ways_out = [each for each in moves if not is_deadly(view, each)]
        if move == TAKE:  # Thorns are only a risk, since the pile may be passed on.
            ways_out = ways_out or [each for each in moves if each != TAKE]
        if self.mode.script or not (move in moves and ways_out and is_deadly(view, move)):
            self.play(move)
            return
        title, danger, label = "Take the pile?", "It would knock you out", "Take it"
        if move != TAKE:
            title, label = f"Play {view.cards[move.card].name}?", "Play it"
            danger = "If the pile is taken, thorns will knock you out"
        text = f"{danger}, and you have a way out: {self.seat.game.describe(view, ways_out[0])}."
        make = partial(self.play, move, checked=True)
        self.app.push_screen(confirm(title, text, label, make, "Think again"))

    def action_deal(self) -> None:
        """Deal the next game of the match."""
        self.play(DEAL, checked=True)

    def action_skip(self) -> None:
        """Skip the pauses up to the player's next decision, and the searches if they have none.

        In a match it matters to the player who wins each game, so the bots go on searching.
        """
        view = self.seat_view.view
        self.seat.turn_loop.hurry(
            search=view.series.wins > 1 or bool(people_standing(self.seat_view))
        )
