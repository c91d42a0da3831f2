"""The rules once more, without moves, events or history: searches spend their time here."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from ai.games.jungle_brawl.situation import NO_CARD, Policy, Spot
from engine.chance import Chance
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.cards import FULL_LIFE, HAND_SIZE, IMITATE, Card, Kind
from engine.games.jungle_brawl.state import Effect, State

_NOTHING = Effect()


class Playout:
    def __init__(self, cards: tuple[Card, ...], rng: Random) -> None:
        self._chance = Chance(rng)
        self._effects = [None if c.special == IMITATE else rules.effect_of(c, ()) for c in cards]
        kinds = range(len(cards))
        self._answers = [{k for k in kinds if rules.can_react(cards, k, top)} for top in kinds]

    def play(self, state: State, policies: Sequence[Policy], brawls: int) -> None:
        """Plays on, in place, until that many brawls are resolved or the game is won.

        The cover cards must have been chosen. A seat's policy is not asked when no card can react.
        """
        life, hands, deck, discards = state.life, state.hands, state.deck, state.discards
        effects, answers, new = self._effects, self._answers, tuple.__new__
        standing = len(life) - life.count(0)
        if standing == 1:
            return
        ahead, behind = _neighbours(tuple(life), state.direction)
        seat, direction = state.turn, state.direction
        pile: list[Kind] = []
        top, effect, damage, heal = NO_CARD, _NOTHING, 0, 0
        for _, top, effect in state.pile:
            pile.append(top)
            damage += effect.damage
            heal += effect.heal
        state.pile.clear()
        for hand in hands:
            hand.sort()

        while True:
            hand, preceding = hands[seat], behind[seat]
            if not pile or not answers[top].isdisjoint(hand):
                target = ahead[seat]
                spot = (
                    top, effect, damage, heal, life[seat], life[target], len(hands[target]),
                    life[preceding], len(hands[preceding]), standing,
                )  # fmt: skip
                top = policies[seat](tuple(hand), new(Spot, spot))  # Quicker than `Spot(...)`.
                if top != NO_CARD:
                    hand.remove(top)
                    pile.append(top)
                    effect = effects[top] or effect
                    hurts, heals, flips = effect
                    damage += hurts
                    heal += heals
                    if flips:
                        ahead, behind, direction = behind, ahead, -direction
                    seat = ahead[seat]
                    continue

            heal += life[preceding]
            life[preceding] = heal if heal < FULL_LIFE else FULL_LIFE
            discards += pile
            if damage < life[seat]:
                life[seat] -= damage
            else:
                life[seat] = 0
                discards += hand
                hand.clear()
                standing -= 1
                if standing == 1:
                    break
                self._draw_up(hands[preceding], deck, discards)
                seat = ahead[seat]
                ahead, behind = _neighbours(tuple(life), direction)
                hand = hands[seat]
            if len(deck) < HAND_SIZE:
                self._draw_up(hand, deck, discards)
            else:  # As nearly always, with no need to look out for the end of the deck.
                while len(hand) < HAND_SIZE:
                    hand.append(deck.pop())
                hand.sort()
            brawls -= 1
            if not brawls:
                break
            pile, top, effect, damage, heal = [], NO_CARD, _NOTHING, 0, 0
        state.turn, state.direction = seat, direction

    def _draw_up(self, hand: list[Kind], deck: list[Kind], discards: list[Kind]) -> None:
        while len(hand) < HAND_SIZE:
            if not deck:
                deck += discards
                discards.clear()
                self._chance.shuffle(deck)
            hand.append(deck.pop())
        hand.sort()


@lru_cache(maxsize=1024)
def _neighbours(life: tuple[int, ...], direction: int) -> tuple[list[int], list[int]]:
    """By seat, the next living player and the one before."""
    living = [seat for seat, left in enumerate(life) if left][::direction]
    ahead, behind = [0] * len(life), [0] * len(life)
    last = living[-1]
    for seat in living:
        ahead[last], behind[seat] = seat, last
        last = seat
    return ahead, behind
