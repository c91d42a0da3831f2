"""For the coach: what a move achieves, in a sentence."""

from ai.games.jungle_brawl.inference import Inference
from ai.games.jungle_brawl.situation import Hand, situation_in_view, without
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.cards import FULL_LIFE, HAND_SIZE, Kind
from engine.games.jungle_brawl.state import COVER, RESOLVE, Move, View
from engine.text import count, shorten


def explain(view: View, move: Move) -> str:
    if move.verb == RESOLVE:
        return _resolving(view)
    kept = without(tuple(sorted(view.hand)), move.card)
    return (_covering if move.verb == COVER else _playing)(view, move.card, kept)


def _covering(view: View, kind: Kind, kept: Hand) -> str:
    first, second = (_name(view, held) for held in kept)
    if view.cards[kind].special:
        return f"It gives up a special for the whole game, leaving {first} and {second}."
    if kept[0] == kept[1]:
        return f"It keeps a pair of {first}, so you can play again when the pile comes back."
    if kind in kept:
        return f"It breaks up a pair, leaving {first} and {second} to start with."
    if any(view.cards[held].special for held in kept):
        return f"It keeps {first} and {second}, and a special can answer any attack."
    return f"It leaves {first} and {second} to start with."


def _resolving(view: View) -> str:
    situation = situation_in_view(view)
    if situation.damage >= situation.life:
        return f"With {situation.life} life left, this knocks you out."
    parts = [
        f"You drop to {situation.life - situation.damage}"
        if situation.damage
        else "You lose nothing"
    ]
    if heal := min(situation.heal, FULL_LIFE - situation.behind_life):
        parts.append(f"heal your attacker by {heal}")
    if specials := [kind for kind in view.hand if view.cards[kind].special]:
        parts.append(f"save {_name(view, specials[0])}")
    if len(view.hand) < HAND_SIZE:
        parts.append(f"draw {count(HAND_SIZE - len(view.hand), 'card')}")
    return f"{', '.join(parts)} and start the next brawl."


def _playing(view: View, kind: Kind, kept: Hand) -> str:
    effect = rules.effect_of(view.cards[kind], view.pile)
    damage, heal = rules.total(view.pile)
    damage += effect.damage
    heal = min(heal + effect.heal, FULL_LIFE - view.life[view.seat])
    if not (damage or heal):
        return f"It spends {_name(view, kind)} on a harmless pile, which is free to resolve."

    direction = -view.direction if effect.flips else view.direction
    target = rules.next_living(view.life, view.seat, direction)
    threat = f"a deadly {damage}" if damage >= view.life[target] else f"{damage} damage"
    sends = f"It sends {threat} {'back' if effect.flips and view.pile else 'on'}"
    if heal and damage < view.life[target]:
        sends += f" and may heal you {heal}"
    if not view.hand_sizes[target]:
        return f"{sends.replace('may heal', 'heals')}: they have no cards, so must take it."

    answer = sum(
        chance
        for hand, chance in Inference(view).belief(target).items()
        if any(rules.can_react(view.cards, held, kind) for held in hand)
    )
    percent = min(95, max(5, 5 * round(20 * answer)))
    odds = f"they can answer about {percent}% of the time" if answer else "they cannot answer"
    return f"{sends}; {odds}, and you keep {_reserve(view, kind, kept)}."


def _reserve(view: View, played: Kind, kept: Hand) -> str:
    specials = sum(bool(view.cards[kind].special) for kind in kept)
    if specials:
        return "a special" if specials == 1 else "two specials"
    return "a match" if played in kept else "no answer"


def _name(view: View, kind: Kind) -> str:
    return shorten(view.cards[kind].name, 20)
