"""Steps through a stored game, for the replay viewer and the review."""

from dataclasses import replace
from functools import partial

from ai.coach.analysis import Position
from ai.coach.review import ProgressCallback, Review, review_in_steps
from ai.levels import bot_named
from engine.match import RESIGN, AnyMatch, Match
from engine.setup import OWN, BotSettings, Seat
from saves.record import Record
from tui.play.exercises import Exercise
from tui.play.jobs import run_job
from tui.play.listings import stand_in_news
from tui.play.seat_view import AnySeatView, seat_view_of
from tui.play.worker import SearchWorker


class Replay:
    """Steps through a copy of a stored game, as one seat saw it: by default, the player's."""

    def __init__(self, record: Record, seat: Seat | None = None) -> None:
        setup = record.match.setup
        self.seats_to_follow = setup.people or tuple(record.match.seats)
        """The people's seats, or every seat in a game between bots."""
        stayed = (each for each in self.seats_to_follow if record.left_at(each) is None)
        self.seat = next(stayed, self.seats_to_follow[0]) if seat is None else seat
        self.is_finished = record.match.outcome is not None
        self.is_cut_short = record.left_at(self.seat) is not None
        """Whether the replay ends where the followed person resigned, and a bot played on."""
        record = record.as_played_by(self.seat)
        source = record.match
        self._record, self._log = record, tuple(source.log)
        self._match = Match(source.game, source.setup, source.seed)
        self.game, self.seats, self.total_moves = source.game, source.seats, len(self._log)
        self.setup, self.stand_in_news = source.setup, stand_in_news(record)
        self.decisions = [
            position
            for position, entry in enumerate(self._log)
            if entry.seat == self.seat and not entry.automatic and entry.move != RESIGN
        ]
        """The positions in which the followed seat chose a move."""

    @property
    def next_seat(self) -> Seat:
        """The seat to follow after this one, going round those in `seats_to_follow`."""
        return next((s for s in self.seats_to_follow if s > self.seat), self.seats_to_follow[0])

    @property
    def position(self) -> int:
        """The number of moves that have been replayed."""
        return len(self._match.log)

    @property
    def is_at_end(self) -> bool:
        return self.position == self.total_moves

    def go_to(self, position: int) -> None:
        """Move to the position after that many moves, stopping at either end of the game."""
        if position < self.position:
            self._match = Match(self.game, self._match.setup, self._match.seed)
        for entry in self._log[self.position : max(0, position)]:
            self._match.replay(entry)

    def view(self, moved: bool = False, reveal: bool = False) -> AnySeatView:
        """Return the current position as the followed seat sees it.

        `moved` includes the last move's events, to animate. `reveal` adds the others' hidden cards.
        """
        record, normal = self._record, bot_named(self.game.name, "normal")
        has_changes = self.setup.is_among_friends and self.is_at_end
        players = tuple(
            replace(player, bot=normal)
            if player.bot and player.bot.kind == OWN and record.has_stand_in(seat, self.position)
            else player
            for seat, player in enumerate(record.players if has_changes else self.setup.players)
        )
        return seat_view_of(self._match, self.seat, players=players, moved=moved, reveal=reveal)

    def coach_position(self) -> Position:
        """Return the current position from the followed seat's side, for the coach to analyse."""
        return Position.of(self._match, self.seat)

    def describe_next_move(self) -> str:
        """Return, in words, the move that the followed seat made from the current position."""
        move = self._match.parse(self._log[self.position].move)
        return self.game.describe(self._match.view(self.seat), move)

    def seconds_to_next_move(self) -> float | None:
        """Return how long the next move took in real-time play, or None in a turn-based game."""
        last_ms = self._log[self.position - 1].ms if self.position else 0
        return (self._log[self.position].ms - last_ms) / 1000 if self._match.on_the_clock else None

    def position_for_hint(self, review: Review | None) -> int | None:
        """Return the number of moves after which to show a hint, or None if there is no such place.

        That is the current position if the player being watched has a choice of moves there, or
        else their next choice, or else their last.
        """
        if len(self._match.moves(self.seat)) > 1 and not self.is_at_end:
            return self.position
        choices = [each.position for each in review.decisions] if review else self.decisions
        # At the end of an unfinished game a hint counts as help, so only the game itself gives it.
        last = choices[-1] if self.is_finished and choices else None
        return next((n for n in choices if n > self.position), last)

    async def review(
        self, worker: SearchWorker, on_progress: ProgressCallback = lambda _: None
    ) -> Review:
        """Return the coach's review of the followed seat's play, or raise a `WorkerError`."""
        run = partial(run_job, worker)
        return await review_in_steps(self._record.match, self.seat, run, on_progress)

    def branch(self, name: str) -> Record:
        """Return a new game that goes on from the current position.

        If the followed seat was a bot's, a person called `name` takes it over.
        """
        branch = self._record.fork("branch", self.position)
        if not self.is_at_end:
            branch.screen.clear()  # The screen's data describes the last position, not this one.
        return replace(branch, match=self._match_for_player(name, self.position))

    def exercise(self, name: str, position: int) -> Exercise:
        """Return a practice exercise for the position after that many moves.

        If the followed seat was a bot's, a person called `name` takes it over.
        """
        load = partial(self._match_for_practice, name, position)
        return Exercise(f"move {position + 1} of this game", load)

    def _match_for_practice(self, name: str, position: int) -> AnyMatch:
        """Return the match at that position, with the followed seat's as the only person."""
        match = self._match_for_player(name, position)
        players = (
            player if player.bot or seat == self.seat else replace(player, bot=BotSettings())
            for seat, player in enumerate(match.setup.players)
        )
        return Match(self.game, replace(match.setup, players=tuple(players)), match.seed, match.log)

    def _match_for_player(self, name: str, position: int) -> AnyMatch:
        """Return the match at that position, with a person in the followed seat."""
        players = list(self._match.setup.players)
        if players[self.seat].bot:
            players[self.seat] = replace(players[self.seat], name=name, bot=None)
        setup = replace(self._match.setup, players=tuple(players))
        return Match(self.game, setup, self._match.seed, self._log[:position])
