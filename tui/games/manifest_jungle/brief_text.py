"""Says in a few words what a card does, for a card that has no room for its rules text."""

from engine.games.manifest_jungle import cards
from engine.games.manifest_jungle.cards import Card, Effect

_EFFECTS = {
    cards.BOOST: "{friend} +{n} for a turn",
    cards.DASH: "move {friend} {n}",
    cards.WEAKEN: "{enemy} -{n} for a turn",
    cards.WOUND: "{enemy} -{n} for good",
    cards.HOLD: "{enemy} skips move",
    cards.PUSH: "push {enemy} {n}",
    cards.SWAP: "swap with {enemy}",
    cards.SUMMON: "summon {token}",
    cards.COVER: "space gives you +{n}",
    cards.HAZARD: "space gives them -{n}",
    cards.SNARE: "space traps an enemy",
    cards.TRUCE: "no attacks on you",
    cards.SILENCE: "ban their actions",
    cards.JINX: "their rolls -{n}",
    cards.REVEAL: "see hand",
    cards.STRIKE: "+{n} when you attack",
    cards.PARRY: "+{n} when attacked",
    cards.EVADE: "call off their attack",
    cards.ADD: "add {n} to your die",
    cards.REROLL: "roll your die again",
}
_PLACINGS = {cards.ESCORT: "starts by friend", cards.ANYWHERE: "starts anywhere"}


def brief_text(card: Card) -> str:
    """Return a phrase for each of the card's effects and abilities, the weightiest first."""
    phrases = _action_phrases(card) if card.type == cards.ACTION else _ability_phrases(card)
    text = ", ".join(phrases) or "no ability"
    return text[0].upper() + text[1:]


def _phrase(effect: Effect, friend: str = "friend", enemy: str = "enemy") -> str:
    return _EFFECTS[effect.name].format(
        friend=friend, enemy=enemy, n=effect.amount, token=effect.token
    )


def _action_phrases(card: Card) -> list[str]:
    phrases = [_phrase(card.first)]
    if card.then:  # It acts on the unit that the first effect chose, which need not be named.
        phrases.append(" ".join(_phrase(card.then, "", "").split()))
    return phrases + [_EFFECTS[cards.REVEAL]] * (card.reveals and card.effect != cards.REVEAL)


def _ability_phrases(card: Card) -> list[str]:
    traits = card.traits
    phrases = (
        (traits.mounted, "mount"),
        (traits.tramples, "tramples"),
        (traits.range > 1, f"range {traits.range}" + " at no risk" * traits.safe),
        (card.effect, card.effect and f"ability: {_phrase(card.first)}"),
        (traits.steps > 1, f"{traits.steps} steps"),
        (traits.diagonal, "diagonal"),
        (traits.attack, f"attack {traits.attack:+}"),
        (traits.defence, f"defence {traits.defence:+}"),
        (traits.support, f"friends +{traits.support}"),
        *((True, f"on loss: {_phrase(effect)}") for effect in traits.when_discarded),
        (card.placing != cards.BACK, _PLACINGS.get(card.placing, "")),
        (traits.homing, f"portal {traits.homing:+}"),
    )
    return [phrase for applies, phrase in phrases if applies]
