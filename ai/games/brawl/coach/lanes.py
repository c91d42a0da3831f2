"""Says how the lanes stand from one player's side, for all of the coach's sentences on Brawl."""

from engine.games.brawl.places import lane_name
from engine.games.brawl.scoring import leader
from engine.games.brawl.state import (
    Base,
    View,
)
from engine.setup import Seat

LANE_WORTH, HIT_WORTH = 0.25, 0.08
"""Roughly what winning a lane, and scoring a Hit, add to the chance of winning the round."""


class Lanes:
    """Names and scores the lanes for the player who has `view`, and whose opponent is `rival`."""

    def __init__(self, view: View, rival: str) -> None:
        self.view, self._seat, self._rival = view, view.seat, rival

    def sign(self, seat: Seat) -> int:
        return 1 if seat == self._seat else -1

    def wins(self, seat: Seat) -> str:
        return "you win" if seat == self._seat else f"{self._rival} wins"

    def owner(self, seat: Seat) -> str:
        return "your" if seat == self._seat else f"{self._rival}'s"

    def leader(self, base: Base) -> Seat | None:
        return leader(self.view.rules, base)

    def standing(self, base: Base, past: bool = False) -> str:
        """Return a clause on who leads a Base, such as "you trail 1-3"."""
        points, score = self.points(base), self.score(base)
        if not base.modifiers.worth:
            return f"nobody {'could' if past else 'can'} score"
        if not points:
            return f"you {'were' if past else 'are'} level at {score}"
        if not self.lead(base):
            who = "you" if points > 0 else self._rival
            verb = "held" if past else "hold" if points > 0 else "holds"
            return f"{who} {verb} the tie at {score}"
        verbs = ("lead", "led") if points > 0 else ("trail", "trailed")
        return f"you {verbs[past]} {score}"

    def points(self, base: Base) -> int:
        """Return what the Base adds to the player's lead in the round, as it stands."""
        ahead = self.leader(base)
        return 0 if ahead is None else self.sign(ahead) * base.modifiers.worth

    def lead(self, base: Base) -> int:
        """Return the player's lead in points (Hits) on a Base, which is negative if they trail.

        If a Reverse card applies there, the player with fewer points leads.
        """
        side = self._seat ^ base.modifiers.reversed
        return base.sides[side].hits - base.sides[1 - side].hits

    def name(self, base: Base) -> str:
        """Return the name by which the coach's sentences refer to the Base's place on the table."""
        return lane_name(self.view.rules, base.lane)

    def score(self, base: Base) -> str:
        """Return a Base's score in Hits, such as "2-1", with a reminder if it is reversed."""
        hits = f"{base.sides[self._seat].hits}-{base.sides[1 - self._seat].hits}"
        return f"{hits} (fewer Hits win)" if base.modifiers.reversed and self.lead(base) else hits

    def modifier_effect(self, old: Base, new: Base) -> str:
        """Return a clause on what a change of modifiers does to a lane that someone leads."""
        lane, was, now = self.name(old), self.leader(old), self.leader(new)
        if now is None:
            return f"{lane}, where {self.standing(old)}, then counts for nobody"
        if now == was:
            worth = "double" if new.modifiers.worth > old.modifiers.worth else "only once"
            return f"{lane}, where {self.standing(old)}, then counts {worth}"
        return f"{lane} then counts for {'you' if now == self._seat else self._rival}"
