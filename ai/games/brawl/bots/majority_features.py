"""The further features of the network for Training under Standard rules.

When the players take turns, either can answer a Hit with a Hit, so the round goes to whoever can
afford to lead on most of the Bases. That is a matter of sorting, which the network does badly.
"""

from engine.games.brawl.state import State
from engine.setup import Seat


def majority_features(
    state: State, seat: Seat, frozen_lead: int, own_hits: int, their_hits: int
) -> list[float]:
    """Return how many Hits the seat would have to spare, if it fought only for its best Bases.

    That is given for just enough Bases to win, and for one fewer. `frozen_lead` is the seat's lead
    in frozen Bases, and `own_hits` and `their_hits` are the Hits that each side has yet to play.
    """
    sides = [(base.sides[seat], base.sides[1 - seat]) for base in state.bases if not base.freeze]
    margins = sorted([own.hits - far.hits - 1 for own, far in sides], reverse=True)
    needed = (len(margins) - frozen_lead) // 2 + 1
    row = [float(needed <= 0), float(needed > len(margins))]
    for bases in (needed, needed - 1):
        best = margins[: max(0, bases)]
        # A large lead on one Base is no help on another, but it saves answering Hits there.
        unopposed = own_hits + sum([min(0, margin) for margin in best])
        opposed = own_hits - their_hits + sum(best)
        for spare in (unopposed - their_hits, opposed, min(unopposed, opposed)):
            row += [float(max(-2, min(2, spare))), float(max(-8, min(8, spare)))]
        row.append(float(max(-4, min(4, best[-1]))) if best else 0.0)
    return row
