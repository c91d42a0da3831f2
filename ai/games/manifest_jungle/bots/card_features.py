"""The evaluator's features that depend only on cards: those unplayed, and those in a unit."""

from collections.abc import Hashable
from typing import Final

from ai.games.manifest_jungle.bots.held_cards import deck_counts, held_back_chances, turns_from_hand
from engine.games.manifest_jungle import cards
from engine.games.manifest_jungle.cards import ACTION, BACK, Card, Kind
from engine.games.manifest_jungle.state import State, StateOrView, Unit
from engine.setup import Seat

_EFFECT_GROUPS: Final = (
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
"""Groups of card effects that do a similar job. Each gives the evaluator one input for a card."""
_MOST_JOURNEYS: Final = 64


class CardFeatures:
    """Computes and caches the evaluator's inputs for the cards in each hand, draw pile and unit.

    It serves one pair of decks. A card that the viewer has not seen counts as an average card of
    its deck.
    """

    def __init__(self, position: StateOrView) -> None:
        self._cards = [_features_of_card(card) for card in position.cards]
        self._mean_card: list[list[float]] = []
        self._mean_action_card: list[list[float]] = []
        for faction in position.factions:
            deck = [kind for kind in faction.kinds for _ in range(position.cards[kind].count)]
            actions = [kind for kind in deck if position.cards[kind].type == ACTION]
            self._mean_card.append(self._mean(deck))
            self._mean_action_card.append(self._mean(actions or deck))
        self._cache: dict[Hashable, list[float]] = {}
        self._units: dict[Hashable, list[float]] = {}
        self._deck_counts = [deck_counts(position, seat) for seat in (0, 1)]
        self._journeys: dict[Hashable, list[float]] = {}

    def held_back(self, state: State, seat: Seat, viewer: Seat) -> tuple[float, float]:
        """Return the chance that the seat's hand holds a field card, and how many it should hold.

        Both are as `viewer` knows them.
        """
        seen, known = state.hands[seat] if seat == viewer else state.shown[seat], 0
        for kind in seen:
            known += state.cards[kind].type != ACTION
        chance, expected = float(known > 0), float(known)
        if hidden := len(state.hands[seat]) - len(seen):
            reserve = len(state.reserves[seat])
            chances = held_back_chances(state, seat, self._deck_counts[seat], hidden, reserve)
            chance = max(chance, 1 - chances[0])
            for held in range(1, hidden + 1):
                expected += held * chances[held]
        return chance, expected

    def journeys(self, state: State, seat: Seat) -> list[float]:
        """Return the turns that a new unit from the seat's deck would need to reach the portals.

        They are the fewest and the mean to its own portal, and then the mean to the opponent's.
        """
        key = (state.board, seat, state.portals[0], state.portals[1], _charms_awake(state, seat))
        found = self._journeys.get(key)
        if found is None:
            if len(self._journeys) > _MOST_JOURNEYS:
                self._journeys.clear()
            faction = state.factions[seat]
            deck = [state.cards[k] for k in faction.kinds for _ in range(state.cards[k].count)]
            fields = [c for c in deck if c.type != ACTION] or [state.cards[faction.general]]
            home = [turns_from_hand(state, seat, card, state.portals[seat]) for card in fields]
            guard = [turns_from_hand(state, seat, card, state.portals[1 - seat]) for card in fields]
            found = [float(min(home)), sum(home) / len(fields), sum(guard) / len(fields)]
            self._journeys[key] = found
        return found

    def for_unit(self, state: State, unit: Unit) -> list[float]:
        """Return the evaluator's inputs for the traits and abilities of the unit's cards."""
        key = (unit.cards, _charms_awake(state, unit.seat)) if state.charms else unit.cards
        row = self._units.get(key)
        if row is None:
            traits = unit.traits
            abilities = [state.cards[kind] for kind in unit.cards if state.cards[kind].effect]
            row = self._units[key] = [
                float(traits.attack),
                float(traits.defence),
                float(traits.steps),
                float(traits.diagonal),
                float(traits.range),
                float(traits.safe),
                float(traits.support),
                float(traits.homing),
                float(traits.tramples),
                float(traits.mounted),
                float(len(traits.when_discarded)),
                float(sum([max(1, card.amount) for card in abilities if not card.token])),
                float(any(card.token for card in abilities)),
            ]
        return row

    def for_seat(self, state: State, seat: Seat, viewer: Seat) -> list[float]:
        """Return the evaluator's inputs for `seat`'s unplayed cards, as `viewer` knows them."""
        seen = state.hands[seat] if seat == viewer else state.shown[seat]
        hidden, reserve = len(state.hands[seat]) - len(seen), len(state.reserves[seat])
        key = (seat, hidden, reserve, state.set_aside, *seen)
        found = self._cache.get(key)
        if found is None:
            tokens = sum([kind in state.factions[seat].tokens for kind in state.set_aside])
            # A hidden card counts as an action here. `held_back` allows for field cards.
            rows = [self._cards[kind] for kind in seen] + [self._mean_action_card[seat]] * hidden
            average = self._mean_card[seat]
            hand = [float(sum([row[column] for row in rows])) for column in range(len(average))]
            to_come = [reserve * value for value in average[:_BASIC_FEATURES]]
            found = self._cache[key] = [*hand, *to_come, float(hidden), float(tokens)]
        return found

    def _mean(self, kinds: list[Kind]) -> list[float]:
        """Return the feature vector of an average card: the mean of these cards' vectors."""
        columns = zip(*[self._cards[kind] for kind in kinds], strict=True)
        return [sum(column) / len(kinds) for column in columns]


def _charms_awake(state: State, seat: Seat) -> int:
    """Return how many of the seat's charms are awake. A second phase rewrites the seat's cards."""
    return len(state.charms[seat].awake) if state.charms else 0


_BASIC_FEATURES: Final = 12
"""The number of entries in a card's feature vector before those for `_EFFECT_GROUPS`."""


_latest: list[tuple[object, CardFeatures]] = []
"""The most recently used decks and their card features: a cache of at most one entry."""


def card_features_for(position: StateOrView) -> CardFeatures:
    """Return the object that turns the cards in each hand and draw pile into inputs for the neural
    network. The same object is reused until a position has different decks."""
    decks = position.cards, position.factions
    if not _latest or _latest[0][0] != decks:
        _latest[:] = [(decks, CardFeatures(position))]
    return _latest[0][1]


def _features_of_card(card: Card) -> list[float]:
    """Return a card's features: its type and traits, then its strength in each effect group."""
    is_action, traits = card.type == ACTION, card.traits
    effects = [effect for effect in (card.first, card.then) if effect and is_action]
    strengths = [
        float(sum([max(1, effect.amount) for effect in effects if effect.name in group]))
        for group in _EFFECT_GROUPS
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
