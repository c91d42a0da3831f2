"""The cards that a side has yet to play, in the numbers that the evaluator weighs."""

from typing import Final

from engine.games.manifest_jungle import cards
from engine.games.manifest_jungle.cards import ACTION, BACK, Card, Kind
from engine.games.manifest_jungle.state import Position, State
from engine.setup import Seat

_LIKE_EFFECTS: Final = (
    (cards.BOOST, cards.WEAKEN, cards.WOUND),
    (cards.COVER, cards.HAZARD),
    (cards.STRIKE,),
    (cards.PARRY,),
    (cards.EVADE, cards.TRUCE),
    (cards.ADD,),
    (cards.REROLL,),
    (cards.DASH,),
    (cards.HOLD, cards.SNARE),
    (cards.PUSH, cards.SWAP),
    (cards.JINX, cards.SILENCE),
    (cards.SUMMON,),
)


class Holdings:
    """Made once for a table. A card that the viewer has not seen counts as its deck's average."""

    def __init__(self, position: Position) -> None:
        self._cards = [_card(card) for card in position.cards]
        self._any_card: list[list[float]] = []
        self._action_card: list[list[float]] = []
        for faction in position.factions:
            deck = [kind for kind in faction.kinds for _ in range(position.cards[kind].count)]
            actions = [kind for kind in deck if position.cards[kind].type == ACTION]
            self._any_card.append(self._mean(deck))
            self._action_card.append(self._mean(actions or deck))
        self._known: dict[tuple[int, ...], list[float]] = {}

    def of(self, state: State, seat: Seat, viewer: Seat) -> list[float]:
        seen = state.hands[seat] if seat == viewer else state.shown[seat]
        hidden, reserve = len(state.hands[seat]) - len(seen), len(state.reserves[seat])
        tokens = sum([kind in state.factions[seat].tokens for kind in state.set_aside])
        key = (seat, hidden, reserve, tokens, *seen)
        if key not in self._known:
            # Field cards get placed, so those that an opponent keeps in hand are actions.
            rows = [self._cards[kind] for kind in seen] + [self._action_card[seat]] * hidden
            average = self._any_card[seat]
            hand = [float(sum([row[column] for row in rows])) for column in range(len(average))]
            to_come = [reserve * value for value in average[:_GENERAL_FACTS]]
            self._known[key] = [*hand, *to_come, float(hidden), float(tokens)]
        return self._known[key]

    def _mean(self, kinds: list[Kind]) -> list[float]:
        columns = zip(*[self._cards[kind] for kind in kinds], strict=True)
        return [sum(column) / len(kinds) for column in columns]


_GENERAL_FACTS: Final = 12
"""How many of a card's numbers come before those of its effects."""


_last: list[tuple[object, Holdings]] = []


def holdings_for(position: Position) -> Holdings:
    """The last table's again, if this is the same one."""
    table = position.cards, position.factions
    if not _last or _last[0][0] != table:
        _last[:] = [(table, Holdings(position))]
    return _last[0][1]


def _card(card: Card) -> list[float]:
    is_action, traits = card.type == ACTION, card.traits
    effects = [effect for effect in (card.first, card.then) if effect and is_action]
    strengths = [
        float(sum([max(1, effect.amount) for effect in effects if effect.name in alike]))
        for alike in _LIKE_EFFECTS
    ]
    return [
        float(is_action),
        float(not is_action),
        float(traits.power),
        float(traits.attack + traits.defence),
        float(traits.support),
        float(traits.steps - 1),
        float(traits.diagonal),
        float(traits.range - 1 + traits.safe),
        float(traits.homing),
        float(card.placing != BACK),
        float(len(traits.when_discarded) + bool(card.effect and not is_action)),
        sum(strengths),
        *strengths,
    ]
