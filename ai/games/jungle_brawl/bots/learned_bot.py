"""Plays by the evaluator alone: each choice is worth the position that it leaves."""

from collections.abc import Sequence

from ai.evaluator.features import Description, Evaluator
from ai.games.jungle_brawl.bots.features import Unseen, features
from ai.games.jungle_brawl.bots.scene import Scene, scene_after
from ai.games.jungle_brawl.bots.situation import Hand, legal_choices, without
from engine.games.jungle_brawl.cards import Kind
from engine.games.jungle_brawl.rules import total
from engine.games.jungle_brawl.state import NO_CARD


def weigh(
    evaluator: Evaluator, scene: Scene, hands: Sequence[Hand], unseen: Unseen
) -> list[dict[Kind, float]]:
    """For each hand that the player may hold, their chance after each choice; 0 if it is forced."""
    choices = [_choices(scene, hand, unseen) for hand in hands]
    scenes: dict[Kind, Scene] = {}
    positions: list[Description] = []
    for hand, open_to_it in zip(hands, choices, strict=True):
        for choice in open_to_it:
            if len(open_to_it) == 1:
                positions.append(0.0)
                continue
            if choice not in scenes:
                scenes[choice] = scene_after(unseen.cards, scene, choice)
            kept = hand if choice == NO_CARD else without(hand, choice)
            positions.append(features(scenes[choice], scene.turn, kept, unseen))
    chances = iter(evaluator(positions))
    return [{choice: next(chances) for choice in open_to_it} for open_to_it in choices]


def _choices(scene: Scene, hand: Hand, unseen: Unseen) -> list[Kind]:
    """A deadly pile is never resolved while there is an answer."""
    legal = legal_choices(unseen.cards, hand, scene.pile[-1].card if scene.pile else NO_CARD)
    if len(legal) > 1 and total(scene.pile)[0] >= scene.life[scene.turn]:
        legal.remove(NO_CARD)
    return legal
