"""The rule-based bot's attacks, and its cards played out of turn."""

from collections.abc import Iterator
from typing import Final

from ai.games.manifest_jungle.bots.heuristics.long_odds import last_hopes
from ai.games.manifest_jungle.bots.heuristics.style import Style
from ai.games.manifest_jungle.bots.heuristics.unit_values import attack_gain, exchange, stake
from engine.games.manifest_jungle import cards
from engine.games.manifest_jungle.cards import Kind
from engine.games.manifest_jungle.combat import trigger
from engine.games.manifest_jungle.legal import attacks
from engine.games.manifest_jungle.moves import PASS, PLAY, Move
from engine.games.manifest_jungle.odds import additions, combat_odds, gets_home
from engine.games.manifest_jungle.state import Clash, State
from engine.games.manifest_jungle.units import risks_itself

_GOES_FIRST: Final = 100.0


def attacking_moves(state: State, style: Style) -> Iterator[Move]:
    """The best attack first, for as long as one gains anything.

    A unit that wounds as it falls goes ahead of the rest, to soften the enemy for them.
    """
    seat = state.active
    while True:
        best, best_gain = None, 0.0
        for move in attacks(state, seat):
            unit = state.units[seat][move.unit]
            gain = attack_gain(state, unit, move.unit, move.target, style)
            if gain > 0 and any(e.name == cards.WOUND for e in unit.traits.when_discarded):
                gain += _GOES_FIRST
            if gain > best_gain:
                best, best_gain = move, gain
        best = best or last_stand(state)
        if best is None:
            return
        yield best


def last_stand(state: State) -> Move | None:
    """The likeliest attack that could save a side which will otherwise lose."""
    possible = attacks(state, state.active)
    hopes = last_hopes(state) if possible else []
    saving = [(combat_odds(state, m.unit, m.target).lose, m) for m in possible if m.target in hopes]
    return min(saving)[1] if saving and min(saving)[0] < 36 else None


def reaction(state: State, clash: Clash, style: Style) -> Move:
    when = trigger(state, clash)
    kinds = [kind for kind in state.hands[clash.asked] if state.cards[kind].when == when]
    if not kinds:
        return PASS
    if not clash.is_combat:
        return _at_portal(state, clash, kinds)
    gain, kind = max([(_reaction_gain(state, clash, kind), kind) for kind in kinds])
    return Move(PLAY, kind) if gain > style.thrift else PASS


def _at_portal(state: State, clash: Clash, kinds: list[Kind]) -> Move:
    """Adds to the die if that gets it home, and otherwise rolls again if it can."""
    adds = [kind for kind in kinds if state.cards[kind].effect == cards.ADD]
    bonus = additions(state, clash)[0] + sum(state.cards[kind].amount for kind in adds)
    useful = adds if gets_home(clash.dice[0], bonus) else [k for k in kinds if k not in adds]
    return Move(PLAY, min(useful)) if useful else PASS


def _reaction_gain(state: State, clash: Clash, kind: Kind) -> float:
    card, seat = state.cards[kind], state.active
    attacker = state.units[seat][clash.attacker]
    risk = 0.0
    if risks_itself(attacker.traits, clash.attacker, clash.defender):
        risk = stake(state, attacker, clash.attacker)
    prize = stake(state, state.units[1 - seat][clash.defender], clash.defender)
    added = additions(state, clash)
    lead, side = added[0] - added[1], 0
    if clash.asked != seat:
        lead, side, prize, risk = -lead, 1, risk, prize
    if card.effect == cards.EVADE:
        return -exchange(lead, prize, risk)
    if not clash.dice:
        return exchange(lead + card.amount, prize, risk) - exchange(lead, prize, risk)

    def result(die: int) -> float:
        margin = die + lead - clash.dice[1 - side]
        return (prize if margin >= 0 else 0.0) - (risk if margin <= 0 else 0.0)

    die = clash.dice[side]
    if card.effect == cards.ADD:
        return result(die + card.amount) - result(die)
    return sum(result(face) for face in range(1, 7)) / 6 - result(die)
