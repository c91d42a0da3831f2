"""Scores each choice by the evaluator's winning chance in the position that it leads to."""

from collections.abc import Sequence

from ai.evaluator.features import Evaluator, FeaturesOrScore
from ai.games.jungle_brawl.bots.choices import Hand, legal_choices, without
from ai.games.jungle_brawl.bots.features import UnseenStatistics, features
from ai.games.jungle_brawl.bots.public_position import PublicPosition, public_position_after
from engine.games.jungle_brawl.cards import Kind
from engine.games.jungle_brawl.pile import toll_of
from engine.games.jungle_brawl.powers import powers_of
from engine.games.jungle_brawl.state import NO_CARD


def evaluate_choices(
    evaluator: Evaluator, public: PublicPosition, hands: Sequence[Hand], unseen: UnseenStatistics
) -> list[dict[Kind, float]]:
    """Return, for each of `hands`, the winning chance of the player to move after each choice.

    A hand with only one choice is not evaluated, and that choice gets a chance of 0.
    """
    choices = [_choices(public, hand, unseen) for hand in hands]
    after: dict[Kind, PublicPosition] = {}
    positions: list[FeaturesOrScore] = []
    for hand, hand_choices in zip(hands, choices, strict=True):
        for choice in hand_choices:
            if len(hand_choices) == 1:
                positions.append(0.0)
                continue
            if choice not in after:
                after[choice] = public_position_after(unseen.cards, public, choice)
            kept = hand if choice == NO_CARD else without(hand, choice)
            positions.append(features(after[choice], public.turn, kept, unseen))
    chances = iter(evaluator(positions))
    return [{choice: next(chances) for choice in hand_choices} for hand_choices in choices]


def _choices(public: PublicPosition, hand: Hand, unseen: UnseenStatistics) -> list[Kind]:
    """Return the cards that can be played, and `NO_CARD` for taking the pile if there is one.

    Taking a pile that would knock the player out is left out if a card can be played.
    """
    pile, seat = public.pile, public.turn
    top = pile[-1].card if pile else NO_CARD
    legal = legal_choices(unseen.cards, hand, top, powers_of(public.powers, seat).wild)
    if pile and len(legal) > 1 and toll_of(pile, public.life, public.powers, seat).is_fatal:
        legal.remove(NO_CARD)
    return legal


def best_choice(
    evaluator: Evaluator, public: PublicPosition, hand: Hand, unseen: UnseenStatistics
) -> Kind:
    """Return the choice that the evaluator rates highest for the player to move with that hand."""
    (chances,) = evaluate_choices(evaluator, public, [hand], unseen)
    return max(chances, key=chances.__getitem__)
