"""How the rule-based bot chooses attacks, and its cards in combats and portal rolls."""

from collections.abc import Iterator
from typing import Final

from ai.games.manifest_jungle.bots.heuristics.style import Style
from ai.games.manifest_jungle.bots.heuristics.uneven_fights import last_resort_targets
from ai.games.manifest_jungle.bots.heuristics.unit_values import (
    attack_gain,
    combat_gain,
    value_at_stake,
)
from engine.games.manifest_jungle import cards
from engine.games.manifest_jungle.cards import Kind
from engine.games.manifest_jungle.combat import current_trigger
from engine.games.manifest_jungle.legal import attacks
from engine.games.manifest_jungle.moves import PASS, PLAY, Move
from engine.games.manifest_jungle.odds import combat_odds, die_modifiers, gets_home
from engine.games.manifest_jungle.state import PendingRoll, State
from engine.games.manifest_jungle.units import risks_itself

_PRIORITY_BONUS: Final = 100.0
"""A bonus to an attack's heuristic score, large enough to make the bot choose it first."""


def attacking_moves(state: State, style: Style) -> Iterator[Move]:
    """Yield the active seat's best attack, repeatedly, while one has a positive expected gain.

    A unit that wounds its enemy when discarded attacks first, to weaken that enemy for the others.
    Last come any attacks that are the only way to avoid losing the race.
    """
    seat = state.active
    while True:
        best, best_gain = None, 0.0
        for move in attacks(state, seat):
            unit = state.units[seat][move.unit]
            gain = attack_gain(state, unit, move.unit, move.target, style)
            if gain > 0 and any(e.name == cards.WOUND for e in unit.traits.when_discarded):
                gain += _PRIORITY_BONUS
            if gain > best_gain:
                best, best_gain = move, gain
        best = best or last_resort_attack(state)
        if best is None:
            return
        yield best


def last_resort_attack(state: State) -> Move | None:
    """Return the attack with the best odds of stopping the opponent from reaching a portal first.

    Return None if the active seat is not about to lose that race, or if no such attack can succeed.
    """
    possible = attacks(state, state.active)
    targets = last_resort_targets(state) if possible else []
    saving = [
        (combat_odds(state, m.unit, m.target).lose, m) for m in possible if m.target in targets
    ]
    return min(saving)[1] if saving and min(saving)[0] < 36 else None


def reaction(state: State, pending: PendingRoll, style: Style) -> Move:
    """Return the move that plays the best card in the pending combat or portal roll, or `PASS`."""
    when = current_trigger(state, pending)
    kinds = [kind for kind in state.hands[pending.asked] if state.cards[kind].when == when]
    if not kinds:
        return PASS
    if not pending.is_combat:
        return _portal_reaction(state, pending, kinds)
    gain, kind = max([(_reaction_gain(state, pending, kind), kind) for kind in kinds])
    return Move(PLAY, kind) if gain > style.card_threshold else PASS


def _portal_reaction(state: State, pending: PendingRoll, kinds: list[Kind]) -> Move:
    """Return the card, out of `kinds`, to play after a missed portal roll, or `PASS`.

    Add to the die if that makes the roll succeed, and otherwise reroll if possible.
    """
    adds = [kind for kind in kinds if state.cards[kind].effect == cards.ADD]
    bonus = die_modifiers(state, pending)[0] + sum(state.cards[kind].amount for kind in adds)
    useful = adds if gets_home(pending.dice[0], bonus) else [k for k in kinds if k not in adds]
    return Move(PLAY, min(useful)) if useful else PASS


def _reaction_gain(state: State, pending: PendingRoll, kind: Kind) -> float:
    """Return the expected heuristic gain of playing this card in the pending combat."""
    card, seat = state.cards[kind], state.active
    attacker = state.units[seat][pending.attacker]
    risk = 0.0
    if risks_itself(attacker.traits, pending.attacker, pending.defender):
        risk = value_at_stake(state, attacker, pending.attacker)
    prize = value_at_stake(state, state.units[1 - seat][pending.defender], pending.defender)
    added = die_modifiers(state, pending)
    lead, side = added[0] - added[1], 0
    if pending.asked != seat:
        lead, side, prize, risk = -lead, 1, risk, prize
    if card.effect == cards.EVADE:
        return -combat_gain(lead, prize, risk)
    if not pending.dice:
        return combat_gain(lead + card.amount, prize, risk) - combat_gain(lead, prize, risk)

    def result(die: int) -> float:
        """Return the value won, less the value lost, if this seat's die shows `die`."""
        margin = die + lead - pending.dice[1 - side]
        return (prize if margin >= 0 else 0.0) - (risk if margin <= 0 else 0.0)

    die = pending.dice[side]
    if card.effect == cards.ADD:
        return result(die + card.amount) - result(die)
    return sum(result(face) for face in range(1, 7)) / 6 - result(die)
