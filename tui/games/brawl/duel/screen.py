"""The screens on which two people play Colours, with both hands in view."""

from collections.abc import Hashable

from textual.app import ComposeResult
from textual.containers import Horizontal

from engine.games.brawl.state import DISCARD, STOP, Move
from engine.setup import Seat
from tui.games.brawl.duel.foot import ClusterBar, ClusterKeys, Messages, message_for
from tui.games.brawl.input.clusters import Cluster, cluster_of, key_pressed, keys_for_two
from tui.games.brawl.input.hand import Hand
from tui.games.brawl.real_time.screen import RealTimeScreen
from tui.games.brawl.real_time.timer_loop import Phase
from tui.games.brawl.screen import BrawlScreen
from tui.play.people import Sharing
from tui.screens.dialogs import Dialog
from tui.terminal.key_gate import ANYONE, WhenHeld
from tui.terminal.layouts import Keypress

_ONE_PERSONS_ACTIONS = ("discard", "switch", "stop", "agree", "give_up")
"""The actions that each person has in their cluster, so that the usual keys for them are off."""
_KEYS_IN_A_FIGHT = ("escape", "ctrl+c", "ctrl+z", "ctrl+l")
"""The only keys besides the clusters' that work while a real-time match is running."""


class DuelScreen(BrawlScreen):
    """Training for two under Colours, whose rules hide nothing but the order of the decks.

    The table stays as the first person sees it. They sit on the left, and have the lower side.
    """

    SHARING = Sharing.IN_TURN
    MESSAGE = Messages
    DEFAULT_CSS = """
    DuelScreen #keys { height: 1; background: $surface; align-horizontal: center; }
    DuelScreen #keys.-in-play > KeyBar { width: 20; }
    DuelScreen ClusterBar { width: 1fr; display: none; }
    DuelScreen #keys.-in-play > ClusterBar { display: block; }
    """

    def compose(self) -> ComposeResult:
        *above, key_bar = super().compose()
        key_bar.styles.dock = "none"
        yield from above
        yield Horizontal(ClusterBar(), key_bar, ClusterBar(), id="keys")

    @property
    def hands(self) -> list[Hand]:
        return list(self.hand_of.values())

    def keys_of(self, hand: Hand) -> Cluster:
        return cluster_of(hand.seat.number, keys_for_two(self.host.settings))

    @property
    def is_in_play(self) -> bool:
        """Whether each person is shown their own message and keys."""
        return not (self.seat_view.view.round_over or self.seat_view.outcome)

    def prompt(self) -> str:
        return "" if self.is_in_play else super().prompt()

    def update_message(self) -> None:
        super().update_message()
        hands = self.hands if self.is_in_play else []
        is_counting_down = bool(self.display_state().countdown)
        messages = (message_for(hand, self.keys_of(hand), is_counting_down) for hand in hands)
        self.query_one(Messages).show_each(tuple(messages))
        self.query_one("#keys").set_class(self.is_in_play, "-in-play")
        for bar, hand in zip(self.query(ClusterBar), hands, strict=False):
            # The labels keep their places, since nobody has time to look for them.
            labels = {"switch": "switch", "discard": "discard", "stop": hand.stop_action or "stop"}
            bar.show(ClusterKeys(self.keys_of(hand), hand.seat_view.ink(hand.seat.number), labels))

    def show_refusal(self, hand: Hand) -> None:
        self.say("")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action not in _ONE_PERSONS_ACTIONS and super().check_action(action, parameters)

    def typist_of(self, press: Keypress) -> Seat:
        key = key_pressed(press, keys_for_two(self.host.settings))
        owners = (h.seat.number for h in self.hands if key and key in self.keys_of(h).keys)
        return next(owners, ANYONE)

    def hand_pressing(self, press: Keypress) -> Hand:
        return self.hand_of[self.typist_of(press)]

    def when_held(self, press: Keypress) -> WhenHeld:
        if self.typist_of(press) == ANYONE:
            return super().when_held(press)
        uses_no_card = self._meaning(press) in ("switch", "stop")
        return WhenHeld.ACTS_ONCE if uses_no_card else WhenHeld.PLAYS_TWICE

    def lane_side_pressed(self, press: Keypress) -> None:
        """Return None, since the lane keys of a person who plays alone do nothing here."""

    async def take_key(self, press: Keypress) -> bool:
        if self.typist_of(press) == ANYONE:
            return False
        self.use(self.hand_pressing(press), self._meaning(press))
        return True

    def _meaning(self, press: Keypress) -> Hashable:
        """Return what a key of either cluster asks for."""
        hand, key = self.hand_pressing(press), key_pressed(press, keys_for_two(self.host.settings))
        assert key is not None
        return self.keys_of(hand).meaning(key, hand.seat_view.view.card(hand.from_pile))

    def use(self, hand: Hand, target: Hashable) -> None:
        if target == "stop":
            self.try_move(hand, STOP)
        elif target == "switch":
            self.switch(hand)
        elif target == "discard":
            self.try_move(hand, DISCARD)
        else:
            super().use(hand, target)

    def submit(self, hand: Hand, move: Move) -> None:
        hand.seat.submit(move)


class _PauseMenu(Dialog):
    """The Escape menu of a duel. It ignores letters, as the other person may still be playing."""

    async def take_key(self, press: Keypress) -> bool:
        return bool(press.typed)


class RealTimeDuelScreen(DuelScreen, RealTimeScreen):
    """Two people's match in real time."""

    SHARING = Sharing.AT_ONCE
    MENU = _PauseMenu

    @property
    def _is_under_way(self) -> bool:
        return self.timer_loop.phase not in (Phase.PAUSED, Phase.OVER)

    @property
    def is_in_play(self) -> bool:
        return self.timer_loop.phase in (Phase.COUNTDOWN, Phase.FIGHT)

    async def take_key(self, press: Keypress) -> bool:
        is_stray = self._is_under_way and press.name not in _KEYS_IN_A_FIGHT
        return await super().take_key(press) or is_stray

    def in_key_bar(self, action: str) -> bool:
        return action == "menu" if self._is_under_way else super().in_key_bar(action)
