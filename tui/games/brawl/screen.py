"""Playing Brawl: the keys and clicks that both modes share, and Training, which goes in turns."""

from functools import partial

from textual import events
from textual.binding import Binding
from textual.timer import Timer

from engine.games.brawl.lanes import move_at
from engine.games.brawl.state import DEAL, DISCARD, STOP, Move, View
from engine.setup import Seat
from tui.games.brawl.cues import Cues
from tui.games.brawl.hand import DECK, PILE
from tui.games.brawl.keys import Repeats, Spot, lane_keys
from tui.games.brawl.tableau import BrawlTableau
from tui.screens.game import GameScreen
from tui.screens.result import Result
from tui.session import Session
from tui.widgets.key_bar import key
from tui.widgets.zone import Zone

_QUIET_SECONDS = 0.2
# Escape and a quick letter arrive as Alt and that letter; Textual reads Alt+B and Alt+F as these.
_AFTER_ESCAPE = ("alt+", "ctrl+left", "ctrl+right")


def tapped(name: str, action: str, label: str = "") -> Binding:
    """A key that `on_key` sees first, so that it keeps its order among the lanes' and is never
    taken for a tap while it is held."""
    return Binding(name, action, label, show=bool(label), key_display=name.title())


class BrawlScreen(GameScreen[Move, View], inherit_bindings=False):
    BINDINGS = [
        tapped("space", "discard", "discard"),
        tapped("tab", "switch", "switch card"),
        tapped("enter", "stop", "offer to stop"),
        tapped("enter", "agree", "agree to stop"),
        tapped("enter", "deal", "next round"),
        tapped("enter", "result", "result"),
        key("exclamation_mark", "hint", "hint", "!"),
        key("backspace", "undo", "undo", "Bksp"),
        key("ctrl+s", "save", "save", "^S"),
        key("question_mark", "rules", "rules"),
        key("escape", "menu", "menu"),
        key("ctrl+x", "leave", "leave", "^X"),
        key("pageup", "look_back(2)"),
        key("pagedown", "look_back(-2)"),
    ]
    tableau: BrawlTableau

    def __init__(self, session: Session[Move, View]) -> None:
        super().__init__(session)
        self._keys = lane_keys(self.app.settings)
        self._repeats = Repeats()
        self._from_pile = False
        self._refused: Spot | None = None
        self._own_moves = 0
        self._quiet: Timer | None = None
        self._dealing: Timer | None = None

    # What it shows

    def prompt(self) -> str:
        sight, view = self.sight, self.sight.view
        rival = sight.name(1 - view.seat)
        if view.round_over:
            return f"{self.verdict()} Press Enter for the next round."
        if view.turn == 1 - view.seat:
            return f"{rival} is thinking…"
        if not sight.moves:
            return f"You are out of cards. The round ends when {rival} stops."
        if view.offers[1 - view.seat]:
            return f"{rival} offers to stop. Enter scores the Bases as they stand; or play on."
        if view.offers[view.seat]:
            return "You have offered to stop. Any card played withdraws the offer."
        if not (view.deck_sizes[1 - view.seat] or view.rules.colours):
            return f"{rival} is out of cards. Play on, or press Enter to end the round."
        card = view.card(self._from_pile)
        if card and any(move.from_pile == self._from_pile for move in self._plays()):
            return f"{card.text} A key in [brackets] plays it."
        if self._plays():
            return "This card has nowhere to go, but your other one has: Tab switches."
        return "This card has nowhere to go: wait for a place, or discard it with Space."

    def verdict(self) -> str:
        names = [self.sight.name(seat) for seat in self.match.seats]
        return next(e for e in reversed(self.sight.events) if e.kind == "round").tell(names)

    def cues(self) -> Cues:
        step = self.lesson and self.lesson.step(self.match)
        return Cues(
            keys=self._keys,
            aiming=not step or bool(step.say),
            only=self.match.parse(step.move) if step else None,
            from_pile=self._from_pile,
            refused=self._refused,
        )

    def update(self, moved: bool = False) -> None:
        seat, view = self.session.seat, self.match.view(self.session.seat)
        own_moves = sum(entry.seat == seat for entry in self.match.log)
        if own_moves != self._own_moves or view.top is None:
            self._from_pile = view.top is None and view.card(from_pile=True) is not None
        self._own_moves, self._refused = own_moves, None
        self._keys = lane_keys(self.app.settings)
        self.tableau.cue(self.cues())
        super().update(moved)

    def _plays(self) -> list[Move]:
        return [move for move in self.sight.moves if move not in (DISCARD, STOP, DEAL)]

    # Keys and clicks

    async def on_key(self, event: events.Key) -> None:
        event.stop()
        if self._quiet:
            self._quiet.reset()
        held = self._repeats.is_held(event.key, event.time)
        if held and self._dealing:
            self._dealing.stop()
        if held or not self.is_active:
            return
        letter = (event.character or "").lower()
        if event.key.startswith(_AFTER_ESCAPE):
            self.action_menu()
        elif spot := self._keys.spot_for(letter, self.sight.view.rules):
            self.aim(spot)
        elif bound := self.active_bindings.get(event.key):
            await self.app.run_action(bound.binding.action, bound.node)

    def on_zone_picked(self, message: Zone.Picked) -> None:
        meaning = message.meaning
        if isinstance(meaning, Spot):
            self.aim(meaning)
        elif meaning == (DECK if self._from_pile else PILE):
            self.action_switch()
        elif meaning in (DECK, DISCARD):
            self.action_discard()
        elif meaning == DEAL and self.match.outcome:
            self.action_result()
        elif meaning == DEAL and self.check_action("deal", ()):
            self.action_deal()

    def aim(self, spot: Spot) -> None:
        self.attempt(move_at(self.sight.view, *spot, self._from_pile), spot)

    def attempt(self, move: Move, spot: Spot | None = None) -> None:
        if reason := self.match.refusal(self.session.seat, move):
            self.refuse(reason, spot)
        else:
            self.play(move)

    def refuse(self, reason: str, spot: Spot | None = None) -> None:
        if not self.match.outcome:
            self._refused = spot
            self.tableau.cue(self.cues())
            self.say(reason, "bad bold")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        view, moves = self.sight.view, self.sight.moves
        if action in ("stop", "agree"):
            return STOP in moves and view.offers[1 - view.seat] == (action == "agree")
        if action == "deal":
            return DEAL in moves
        if action == "switch":
            return bool(view.top and view.card(from_pile=True) and not view.round_over)
        if action == "hint" and view.round_over:
            return False
        return super().check_action(action, parameters)

    def in_key_bar(self, action: str) -> bool:
        return action != "discard" or DISCARD in self.sight.moves

    def action_discard(self) -> None:
        self.attempt(DISCARD)

    def action_switch(self) -> None:
        if self.check_action("switch", ()):
            self._from_pile, self._refused = not self._from_pile, None
            self.tableau.cue(self.cues())
            self.say("")

    def action_stop(self) -> None:
        self.play(STOP)

    def action_agree(self) -> None:
        self.play(STOP)

    def action_deal(self) -> None:
        """In a moment: a held key's first repeat looks like a tap until the second comes."""
        if self._dealing:
            self._dealing.stop()
        self._dealing = self.set_timer(_QUIET_SECONDS, partial(self.play, DEAL, vetted=True))

    # The end

    @property
    def beat(self) -> float:
        """The result comes a beat after the last move: by then, a held key has begun to repeat."""
        return max(0.75, super().beat)

    def delay(self, seat: Seat, move: Move) -> float:
        return 0.0 if seat == self.session.seat else 0.6 * super().beat

    def show_result(self) -> None:
        """Waits for the keyboard to be still, so that no held or mashed key dismisses it."""
        if self._quiet is None and not isinstance(self.app.screen, Result):
            self._quiet = self.set_timer(_QUIET_SECONDS, self._open_result)

    def _open_result(self) -> None:
        self._quiet = None
        super().show_result()
