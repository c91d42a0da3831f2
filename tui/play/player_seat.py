"""The player's restricted access to a game in progress. It is all that a game's screen is given."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic

from ai.coach.analysis import Position
from ai.futures import Plan
from ai.levels import bot_named
from engine.game import Game, Move, View
from engine.match import Entry
from engine.setup import GUEST, OWN, BotSettings, Seat
from tui.play.controllers import Person, Script
from tui.play.destinations import Destination
from tui.play.result_report import ResultReport, report_result
from tui.play.seat_view import SeatView, seat_view_of
from tui.play.session import Session
from tui.play.turn_loop import TurnLoop

if TYPE_CHECKING:  # It loads most of the coach, which the first frame of a game does not need.
    from tui.play.blunder_check import BlunderChecker


class PlayerSeat(Generic[Move, View]):
    """Gives the player's view of a game, and submits their moves.

    It keeps the match to itself, so a screen can neither see hidden cards nor move for a bot.
    """

    def __init__(
        self,
        session: Session[Move, View],
        number: Seat | None = None,
        turn_loop: TurnLoop[Move, View] | None = None,
    ) -> None:
        """Seat the first person, or else the one in seat `number`, who shares their `turn_loop`."""
        self._session, self._match, self._record = session, session.match, session.record
        self.number = session.people[0] if number is None else number
        self._controller = session.controllers[self.number]
        self.game: Game[Any, Move, View] = session.match.game
        self.setup = session.match.setup
        self.mode = session.mode
        self.is_rated = bool(session.record.is_rated)
        self.clock = session.clock
        self.turn_loop = turn_loop or TurnLoop(session)
        self._advice: tuple[tuple[Entry, ...], Plan] = (), ()
        """The log as it was at the coach's last advice, and the plan that was advised."""

    @cached_property
    def people(self) -> "dict[Seat, PlayerSeat[Move, View]]":
        """The seats of all the people at the keyboard, this one among them, by number."""
        return {
            seat: self if seat == self.number else PlayerSeat(self._session, seat, self.turn_loop)
            for seat in self._session.people
        }

    # Seeing the game

    @property
    def is_due(self) -> bool:
        """Whether this person has a move to make."""
        return not self.has_left and bool(self._match.moves(self.number))

    @property
    def has_left(self) -> bool:
        """Whether this person has resigned, and left their cards to a bot."""
        return self.number not in self._session.people

    def view(self, moved: bool = False, conceal: bool = False) -> SeatView[Move, View]:
        """Return what the player sees now, or with `conceal` what their friends may see of it.

        `moved` says that a move has just been made.
        """
        failed = self._session.failed_bots
        players = tuple(
            replace(player, bot=bot_named(self.game.name, "normal")) if seat in failed else player
            for seat, player in enumerate(self._record.players)
        )
        return seat_view_of(self._match, self.number, players=players, moved=moved, conceal=conceal)

    @property
    def revision(self) -> int:
        """A number that grows with every change to the game, including an undo."""
        return self._match.revision

    @property
    def moves_made(self) -> int:
        """The number of moves that all the seats have made."""
        return len(self._match.log)

    @property
    def own_moves_made(self) -> int:
        """The number of moves that the player has made, including automatic ones."""
        return sum(entry.seat == self.number for entry in self._match.log)

    @property
    def moved_last(self) -> bool:
        """Whether the latest move was the player's."""
        return bool(self._match.log) and self._match.log[-1].seat == self.number

    def subscribe(self, on_change: Callable[[], None]) -> Callable[[], None]:
        """Call `on_change` after every change to the game. Return a function that stops this."""
        return self._match.subscribe(on_change)

    def result(self) -> ResultReport:
        """Return what to tell the player about a game that is over."""
        return report_result(self._session, self.view())

    # Playing

    def refusal(self, move: Move) -> str | None:
        """Return the reason that the rules forbid the move, or None if it is legal."""
        return self._match.refusal(self.number, move)

    def submit(self, move: Move, automatic: bool = False) -> None:
        """Make a legal move for the player.

        An `automatic` move is one made for them, which undo takes back with the decision before it.
        """
        self._session.submit(self.number, move, automatic)

    def resign(self) -> None:
        if not self._match.outcome:
            self._session.resign(self.number)
            self.turn_loop.wake()

    @property
    def cost_of_resigning(self) -> str:
        """The words that warn the player before they resign."""
        match, cost = self._match, self.mode.cost_of_resigning(self._match)
        if self._session.plays_on_after_resigning:
            return "A bot takes over their cards, and the others play on."
        is_a_match = match.game.wins_to_take(match.setup.options) > 1
        return f"Resigning gives up the whole match. {cost}" if is_a_match else cost

    def make_automatic_moves_with(self, choose: Callable[[], Move | None]) -> None:
        """Set the function that is asked, on the player's turn, for a move to make for them.

        It returns a move that needs no decision, such as a forced pass, or else None.
        """
        if isinstance(self._controller, Person):
            self._controller.automatic_move = choose

    @property
    def scripted_move(self) -> Move | None:
        """The move that must come next in a scripted game, whichever seat makes it."""
        step = isinstance(self._controller, Script) and self._controller.next_move
        return self._match.parse(step.move) if step else None

    @property
    def instruction(self) -> str:
        """The tutorial's words that ask the player for the next move, or "" if there are none."""
        step = isinstance(self._controller, Script) and self._controller.next_move
        return step.instruction if step else ""

    # Help

    @property
    def can_undo(self) -> bool:
        return self.mode.can_undo(self._record, self.number)

    def undo(self) -> Destination | None:
        """Take back the player's last decision, and return None.

        If the mode opens something else instead, such as a copy of a finished game, return that.
        """
        if not (destination := self.mode.instead_of_undo(self._record, self.number)):
            self._session.undo(self.number)
        return destination

    def position(self) -> Position:
        """Return the current position from the player's side, for the coach to analyse."""
        return Position.of(self._match, self.number, self._rest_of_advice())

    def _rest_of_advice(self) -> Plan:
        """Return the moves that are left of the plan that the coach last recommended, if the player
        has made some of them, in any order, and no others."""
        (before, plan), log = self._advice, self._match.log
        made, left = log[len(before) :], list(plan)
        if (
            not 0 < len(made) < len(plan)
            or tuple(log[: len(before)]) != before
            or self._match.outcome
        ):
            return ()
        for entry in made:
            if entry.seat != self.number or (move := self._match.parse(entry.move)) not in left:
                return ()
            left.remove(move)
        return tuple(left)

    @cached_property
    def blunder_checker(self) -> "BlunderChecker[Move, View]":
        from tui.play.blunder_check import BlunderChecker

        return BlunderChecker(self._session, self.number)

    def note_hint(self, advised: Plan) -> None:
        """Record that the player has been shown a hint or a warning that recommends this plan."""
        self._advice = tuple(self._match.log), advised
        self._record.hints += 1
        self._session.save()

    # The opponents

    @property
    def failed_bots(self) -> dict[str, str]:
        """The error of each of the player's own bots for which Normal is standing in, by name."""
        bots = ((self._record.bot(seat), why) for seat, why in self._session.failed_bots.items())
        return {bot.level: why for bot, why in bots if bot}

    def change_bots(self, settings: BotSettings) -> None:
        """Give every opponent but a guest or the player's own bot these settings from now on."""
        for seat, player in enumerate(self._record.players):
            bot = player.bot
            if bot and bot.level != GUEST and bot.kind != OWN and not self._match.outcome:
                self._record.change_bot(seat, settings)
        self._session.forget_plans()
        self._session.save()

    async def warm_up_bots(self) -> None:
        """Start the search process ahead of the first search, if any opponent will need it."""
        if any(controller.searches for controller in self._session.controllers):
            await self._session.worker.warm_up(self.game.name)

    # Saving

    @property
    def save_error(self) -> str | None:
        """The reason that the game is not being saved, if any."""
        return self._session.save_error

    def watch_saving(self, on_change: Callable[[], object]) -> None:
        """Call `on_change`, from the saver's thread, when saving starts or stops failing."""
        self._session.on_save_error = on_change

    def save_as(self, name: str) -> None:
        """Store a copy of the game under a name. Raise `SaveError` if that fails."""
        self._session.store.snapshot(self._record, name)

    def remembered(self, key: str) -> Any:
        """Return the data that the screen has stored in the game's save under that key."""
        return self._record.screen.get(self._own(key))

    def remember(self, key: str, value: object) -> None:
        """Store a value for the game's screen in the save, so that it survives a restart."""
        self._record.screen[self._own(key)] = value
        self._session.save()

    def _own(self, key: str) -> str:
        """Return the key under which this person's data is stored, apart from any friend's."""
        return f"{key}/{self.number}" if self.setup.is_among_friends else key


AnyPlayerSeat = PlayerSeat[Any, Any]
