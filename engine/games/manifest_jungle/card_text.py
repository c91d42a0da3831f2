"""A card's rules text, made from its data so that the two cannot disagree."""

from engine.games.manifest_jungle import cards
from engine.games.manifest_jungle.cards import Card

_EFFECTS = {
    cards.BOOST: "until your next turn, give +{n} power to {friend}",
    cards.DASH: "move {friend} by {steps}",
    cards.WEAKEN: "until your next turn, give -{n} power to {enemy}",
    cards.HOLD: "{enemy} misses its next move, ability or portal roll",
    cards.PUSH: "push {enemy} by {steps}",
    cards.SWAP: "a unit of yours swaps places with an adjacent enemy",
    cards.COVER: "affix to a space: your unit there has +{n} power",
    cards.HAZARD: "affix to a space: an enemy there has -{n} power",
    cards.SNARE: "affix to a space: the next enemy to enter stops there and misses its next move",
    cards.TRUCE: "your opponent cannot attack on their next turn",
    cards.SILENCE: "your opponent cannot play action cards until your next turn",
    cards.JINX: "your opponent's rolls have -{n} until your next turn",
    cards.REVEAL: "your opponent shows you their hand",
    cards.STRIKE: "when you attack: +{n} in this combat",
    cards.PARRY: "when you are attacked: +{n} in this combat",
    cards.EVADE: "when you are attacked: the attack is called off",
    cards.ADD: "when you have rolled a die: add {n} to it",
    cards.REROLL: "when you have rolled a die: roll it again",
}
_PLACINGS = {
    cards.ESCORT: "May be placed beside a unit of yours on your half.",
    cards.ANYWHERE: "May be placed anywhere on your half.",
}


def rules_text(card: Card) -> str:
    """Everything that sets the card apart, besides its power. Empty for a plain field card."""
    if card.type != cards.ACTION:
        return " ".join(_abilities(card))
    text = _effect(card, "a unit of yours", "an enemy")
    shows = card.reveals and card.effect != cards.REVEAL
    return f"{text[0].upper()}{text[1:]}." + " Your opponent shows you their hand." * shows


def _effect(card: Card, friend: str, enemy: str) -> str:
    steps = "1 step" if card.amount == 1 else f"up to {card.amount} steps"
    return _EFFECTS[card.effect].format(friend=friend, enemy=enemy, n=card.amount, steps=steps)


def _abilities(card: Card) -> list[str]:
    traits = card.traits
    near = "an adjacent {}" if card.reach == 1 else f"any {{}} up to {card.reach} spaces away"
    if card.effect == cards.SWAP:
        instead = f"swap places with {near.format('enemy')}"
    else:
        instead = card.effect and _effect(card, near.format("friend"), near.format("enemy"))
    lines = (
        (traits.mounted, f"Carries riders, up to {cards.MAX_BASE_POWER} power in all."),
        (traits.steps > 1, f"Moves up to {traits.steps} steps."),
        (traits.diagonal, "May move diagonally."),
        (traits.range > 1, f"Attacks up to {traits.range} spaces away."),
        (traits.safe, "Is never discarded when it attacks from a distance."),
        (traits.attack, f"+{traits.attack} when attacking."),
        (traits.defence, f"+{traits.defence} when attacked."),
        (traits.support, f"Adjacent friends have +{traits.support} power."),
        (traits.homing, f"+{traits.homing} on its portal roll."),
        (card.placing != cards.BACK, _PLACINGS.get(card.placing, "")),
        (instead, f"Instead of moving: {instead}."),
    )
    return [line for applies, line in lines if applies]
