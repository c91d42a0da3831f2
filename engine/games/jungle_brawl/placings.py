"""Works out the order in which the players finished, and describes the end of a game or match."""

from collections.abc import Sequence

from engine.game import Outcome
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.state import PRICKED_OUT, RESOLVE, State, View
from engine.setup import Seat
from engine.text import count, listed, ordinal

LAST_STANDING = "Only one player was left standing."


def outcome(state: State) -> Outcome | None:
    """Return how the match ended, or None if it is still going on."""
    if (winner := rules.match_winner(state)) is None:
        return None
    if state.series.wins == 1:
        return Outcome((winner,), LAST_STANDING)
    score = "-".join(map(str, sorted(rules.score(state), reverse=True)))
    return Outcome((winner,), f"The match ended {score} in games.")


def score_text(view: View) -> str:
    """Return the games won, such as `2-1`: the viewer's first, and then clockwise."""
    score = rules.score(view)
    return "-".join(map(str, score[view.seat :] + score[: view.seat]))


def placing(view: View, seat: Seat) -> int:
    """Return the place of a knocked-out player: 4 for the first to fall at a table of four."""
    blows = (RESOLVE, PRICKED_OUT)
    last_blow = {who: index for index, (who, verb, _) in enumerate(view.history) if verb in blows}
    return 1 + sum(
        life > 0 or last_blow[other] > last_blow[seat] for other, life in enumerate(view.life)
    )


def places(view: View, outcome: Outcome) -> list[int]:
    """Return each seat's finishing place, where 1 is first.

    In a single game, a player who resigns with life left comes just behind those who were still
    playing. A match of several is placed by the games won, and whoever resigns it comes last.
    """
    winners = outcome.winners
    if view.series.wins > 1:
        score = rules.score(view)
        ranks = [(seat in winners, won) for seat, won in enumerate(score)]
        return [1 + sum(other > own for other in ranks) for own in ranks]
    return [
        1 if seat in winners else len(winners) + 1 if life else placing(view, seat)
        for seat, life in enumerate(view.life)
    ]


def tell_ending(view: View, outcome: Outcome, names: Sequence[str]) -> str:
    """Return the sentences that say who is left standing and in which place the viewer came.

    They are worded so that the viewer's name may be "You".
    """
    if view.series.wins > 1:
        return _tell_match_ending(view, outcome, names)
    viewer = names[view.seat]
    left = [names[seat] for seat in outcome.winners if seat != view.seat]
    why = "" if outcome.reason == LAST_STANDING else f"{outcome.reason} "
    if len(names) == 2 and not outcome.is_draw:
        return f"{why}{viewer} {'lost to' if left else 'beat'} {names[1 - view.seat]}."
    if not left:
        return f"{why}{viewer} came 1st of {len(names)}, as the last one standing."
    if view.seat in outcome.winners:
        return f"{why}{viewer} shared 1st place with {listed(left)}."
    standing = "is the last one standing" if len(left) == 1 else "are still standing"
    place = ordinal(places(view, outcome)[view.seat])
    return f"{why}{listed(left)} {standing}. {viewer} came {place} of {len(names)}."


def _tell_match_ending(view: View, outcome: Outcome, names: Sequence[str]) -> str:
    """Return the sentences that give a match's score, and the viewer's place at a larger table."""
    if (winner := rules.match_winner(view)) is None:
        games = count(rules.score(view)[view.seat], "game")
        return f"{outcome.reason} {names[view.seat]} had won {games}."
    score, in_order = rules.score(view), places(view, outcome)
    won = f"{names[winner]} won the match {'-'.join(map(str, sorted(score, reverse=True)))}."
    if winner == view.seat or len(names) == 2:
        return won
    place = in_order[view.seat]
    came = f"came {'joint ' * (in_order.count(place) > 1)}{ordinal(place)} of {len(names)}"
    return f"{won} {names[view.seat]} {came}, with {count(score[view.seat], 'win')}."
