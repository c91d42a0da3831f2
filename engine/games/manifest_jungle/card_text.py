"""Writes a card's rules text from its data, so that the text and the rules cannot disagree."""

from engine.games.manifest_jungle import cards
from engine.games.manifest_jungle.cards import Card, Effect

_EFFECTS = {
    cards.BOOST: "until your next turn, give +{n} power to {friend}",
    cards.DASH: "move {friend} by {steps}",
    cards.WEAKEN: "until your next turn, give -{n} power to {enemy}",
    cards.WOUND: "give -{n} power for good to {enemy}",
    cards.HOLD: "{enemy} misses its next move, ability or portal roll",
    cards.PUSH: "push {enemy} by {steps}",
    cards.SWAP: "a unit of yours swaps places with an adjacent enemy",
    cards.SUMMON: "summon one {token} {where}",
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
    """Return the text that describes the card's effects and abilities; empty if it has none."""
    if card.type != cards.ACTION:
        return " ".join(_ability_sentences(card))
    text = _effect_text(card.first, "a unit of yours", "an enemy", "beside a unit of yours")
    if card.then:
        text += f". Then {_effect_text(card.then, 'that unit', 'that enemy')}"
    shows = card.reveals and card.effect != cards.REVEAL
    return f"{text[0].upper()}{text[1:]}." + " Your opponent shows you their hand." * shows


def _effect_text(effect: Effect, friend: str, enemy: str, where: str = "") -> str:
    """Return the rules text of an effect as a phrase, such as `push an enemy by 1 step`.

    `friend` and `enemy` are the words for its target, and `where` says where a token is summoned.
    """
    steps = "1 step" if effect.amount == 1 else f"up to {effect.amount} steps"
    return _EFFECTS[effect.name].format(
        friend=friend, enemy=enemy, where=where, n=effect.amount, steps=steps, token=effect.token
    )


def _ability_sentences(card: Card) -> list[str]:
    """Return a sentence for each ability of a general, field card, mount or token."""
    traits = card.traits
    near = "an adjacent {}" if card.reach == 1 else f"any {{}} up to {card.reach} spaces away"
    where = "beside it" if card.reach == 1 else f"up to {card.reach} spaces away"
    if card.effect == cards.SWAP:
        instead = f"swap places with {near.format('enemy')}"
    else:
        friend, enemy = near.format("friend"), near.format("enemy")
        instead = card.effect and _effect_text(card.first, friend, enemy, where)
    when_discarded = ", and ".join(
        _effect_text(effect, "", "the enemy that it fought", "in its place, unless on a portal")
        for effect in traits.when_discarded
    )
    lines = (
        (card.type == cards.TOKEN, "Enters only when summoned."),
        (traits.mounted, f"Carries riders, up to {cards.MAX_BASE_POWER} power in all."),
        (traits.steps > 1, f"Moves up to {traits.steps} steps."),
        (traits.diagonal, "May move diagonally."),
        (traits.range > 1, f"Attacks up to {traits.range} spaces away."),
        (traits.safe, "Is never discarded when it attacks from a distance."),
        (traits.attack, f"{traits.attack:+} when attacking."),
        (traits.defence, f"{traits.defence:+} when attacked."),
        (traits.support, f"Adjacent friends have +{traits.support} power."),
        (
            traits.tramples,
            "Tramples: takes the space of an adjacent enemy that it attacks and beats.",
        ),
        (traits.homing, f"{traits.homing:+} on its portal roll."),
        (card.placing != cards.BACK, _PLACINGS.get(card.placing, "")),
        (instead, f"Instead of moving: {instead}."),
        (when_discarded, f"When discarded: {when_discarded}."),
    )
    return [line for applies, line in lines if applies]
