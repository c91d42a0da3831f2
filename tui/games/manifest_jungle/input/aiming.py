"""Chooses the space on which the cursor starts when the player picks a card or an ability."""

from ai.games.manifest_jungle.bots.heuristics.style import NORMAL
from ai.games.manifest_jungle.bots.heuristics.unit_values import best_attack, turns_to
from engine.games.manifest_jungle import cards, moves
from engine.games.manifest_jungle.board import NOWHERE, Space
from engine.games.manifest_jungle.effects import legal_targets
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.state import Unit, View, known_state
from engine.games.manifest_jungle.units import unit_at
from tui.games.manifest_jungle.input.interruptions import dashes_at_roller
from tui.games.manifest_jungle.input.routes import deadly_spaces
from tui.games.manifest_jungle.input.threats_and_odds import ranked_attacks, threatened_spaces

_FOR_FRIEND_IN_FIGHT = (cards.BOOST, cards.COVER)
_FOR_ENEMY_IN_FIGHT = (cards.WEAKEN, cards.WOUND, cards.HAZARD)


def likely_target(view: View, partial_move: Move, spaces: list[Space]) -> Space:
    """Return the one of the legal `spaces` that the player most likely wants for the move."""
    card, friends, enemies = (
        view.cards[partial_move.card],
        view.units[view.seat],
        view.units[1 - view.seat],
    )
    if dash := _best_dash(view, partial_move):
        return dash.target if partial_move.target == NOWHERE else dash.to
    is_placing = partial_move.verb == moves.PLACE
    if is_placing and (
        lone := [at for at in spaces if at in friends and not friends[at].cards[1:]]
    ):
        return max(lone, key=lambda at: friends[at].traits.power)  # Together they are stronger.
    if is_placing:
        deadly = deadly_spaces(view, Unit(-1, view.seat, (partial_move.card,), card.traits))
        spaces = [at for at in spaces if at not in deadly and at not in friends] or spaces
    else:
        if obvious := [at for at in _obvious_targets(view, card.effect) if at in spaces]:
            return obvious[0]
        if card.token:
            spaces = [at for at in spaces if enemies.keys() & view.board.beside[at]] or spaces
    # The cursor starts near the player's portal for a helpful card, and otherwise near the enemy's.
    helps = is_placing or cards.EFFECT_USAGE[card.effect].aim in (cards.FRIEND, cards.FREE_SPACE)
    steps = view.board.distances(view.portals[view.seat if helps else 1 - view.seat])
    away = -1 if not helps and partial_move.target != NOWHERE else 1
    return min(spaces, key=lambda at: (unit_at(view, at) is not None, away * steps[at]))


def _best_dash(view: View, partial_move: Move) -> Move | None:
    """Return the card's dash that can stop a roll, or else nears home, or else starts a good fight.

    Return None if none does, or if the card is not a dash.
    """
    card = view.cards[partial_move.card]
    if partial_move.verb != moves.PLAY or card.effect != cards.DASH:
        return None

    def rank(dash: Move) -> tuple[bool, int, float]:
        unit = view.units[view.seat][dash.target]
        gain = best_attack(view, unit, dash.to, NORMAL, card.then.amount if card.then else 0)
        if dashes_at_roller(view, dash):
            return True, unit.traits.power, gain
        turns = turns_to(view, unit, dash.to, view.portals[view.seat])
        return False, max(0, 2 - turns), gain

    dashes = (
        partial_move._replace(target=target, to=to)
        for target, to in legal_targets(known_state(view), view.seat, card)
        if partial_move.target in (NOWHERE, target)
    )
    best = max(dashes, key=rank, default=None)
    return best if best and rank(best) > (False, 0, 0) else None


def _obvious_targets(view: View, effect: str) -> list[Space]:
    """Return the spaces where the effect would bear on a fight or on an enemy's way, best first."""
    if effect in _FOR_FRIEND_IN_FIGHT:
        exposed = sorted(threatened_spaces(view).intersection(view.units[view.seat]))
        return [*(attack.unit for attack in ranked_attacks(view)), *exposed]
    if effect in _FOR_ENEMY_IN_FIGHT:
        return [attack.target for attack in ranked_attacks(view)]
    if effect != cards.SNARE:
        return []
    steps = view.board.distances(view.portals[1 - view.seat])
    return [
        ahead
        for at in sorted(view.units[1 - view.seat], key=steps.__getitem__)
        for ahead in view.board.beside[at]
        if steps[ahead] < steps[at] and not unit_at(view, ahead)
    ]
