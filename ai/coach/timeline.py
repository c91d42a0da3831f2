"""A match laid out move by move, as the review needs it."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from ai.coach.analysis import Decision
from ai.coach.luck import MoveRun
from ai.search.estimate import Estimate
from engine.match import RESIGN, AnyMatch, Match
from engine.setup import Seat


class Timeline:
    """A *position* is a number of moves made. Until the game is over, it holds one seat's views."""

    def __init__(self, match: AnyMatch, seat: Seat) -> None:
        self.game, self.setup, self.seat = match.game.name, match.setup, seat
        self.is_over = match.outcome is not None
        self.seats = len(match.seats)
        self.on_the_clock = match.on_the_clock
        self.decisions: dict[int, Decision] = {}
        """By position, where the seat chose by hand between several moves."""
        self.moves: list[Any] = []
        self._movers = [entry.seat for entry in match.log]
        witnesses = match.seats if match.outcome else [seat]
        again = Match(match.game, match.setup, match.seed)
        self._views = [{s: again.view(s) for s in witnesses}]
        firsts = [0]
        lasts: list[int] = []
        for position, entry in enumerate(e for e in match.log if e.move != RESIGN):
            if entry.seat == seat and not entry.automatic and len(again.moves(seat)) > 1:
                self.decisions[position] = Decision.facing(again, seat)
            self.moves.append(again.parse(entry.move))
            again.replay(entry)
            self._views.append({s: again.view(s) for s in witnesses})
            if len(lasts) == len(firsts):
                firsts.append(position + 1)
            elif match.game.between_rounds(self.view(position + 1)):
                lasts.append(position + 1)
        lasts.append(len(self.moves))
        self.rounds = [range(a, b + 1) for a, b in zip(firsts, lasts, strict=False)]
        """The positions of each round. Most games are one round."""

    def view(self, position: int) -> Any:
        return self._views[position][self.seat]

    def per_round(self, parts: Iterable[Estimate]) -> Estimate:
        """Their sum, divided among the rounds."""
        return Estimate.total(parts).times(1 / len(self.rounds))

    def course(self, positions: range) -> list[list[Any]]:
        """Every seat's view in each of those positions: for a game that is over."""
        return [list(self._views[position].values()) for position in positions]

    def move_runs(self) -> list[MoveRun]:
        """Every seat's moves, with the views behind them: for a game that is over."""
        runs = []
        for positions in self.rounds:
            for mover, group in groupby(positions[:-1], self._movers.__getitem__):
                made = list(group)
                views = self._views[made[0] : made[-1] + 2]
                known, watched = (tuple(each[s] for each in views) for s in (mover, self.seat))
                runs.append(MoveRun(tuple(self.moves[made[0] : made[-1] + 1]), known, watched))
        return runs
