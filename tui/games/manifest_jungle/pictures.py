"""Chooses the picture for each card."""

from engine.games.manifest_jungle import cards
from engine.games.manifest_jungle.cards import Card
from engine.games.manifest_jungle.pictures import PICTURES, THINGS

_BY_EFFECT = {
    "horn": (cards.BOOST, cards.SILENCE),
    "boot": (cards.DASH,),
    "flask": (cards.WEAKEN, cards.WOUND, cards.HOLD),
    "swirl": (cards.PUSH, cards.SWAP),
    "egg": (cards.SUMMON,),
    "tent": (cards.COVER,),
    "pit": (cards.HAZARD,),
    "web": (cards.SNARE,),
    "flag": (cards.TRUCE,),
    "eye": (cards.REVEAL,),
    "sword": (cards.STRIKE,),
    "shield": (cards.PARRY, cards.EVADE),
    "die": (cards.ADD, cards.REROLL),
    "spark": (cards.JINX,),
}
"""The default pictures for action cards, each with the effects that it is used for."""
_LOOKALIKES = {
    "wasp": "bee",
    "hornet": "bee",
    "weaver": "spider",
    "centipede": "worm",
    "millipede": "worm",
    "toad": "frog",
    "snake": "serpent",
    "monkey": "ape",
    "balloonist": "balloon",
    "champion": "fighter",
    "drummer": "adept",
    "messenger": "runner",
    "pony": "horse",
    "recruit": "walker",
    "shieldmaiden": "guard",
    "sister": "walker",
    "tracker": "runner",
}
"""Creatures and people that have no picture of their own, each with the one that is used instead.

A picture chosen by a card's abilities would change when an expedition strengthens the card.
"""


def picture_name(card: Card) -> str:
    """Return the name of the picture that the deck gives the card, or else of one that suits it."""
    return card.art or _art_in_name(card) or _default_art(card)


def figure_name(card: Card) -> str:
    """Return the name of the card's sprite on the map, which is a creature and never an object."""
    return _default_art(card) if picture_name(card) in THINGS else picture_name(card)


def _art_in_name(card: Card) -> str:
    """Return the picture named by the last suitable word in the card's name, or "" if none is.

    A Spider Monkey is an ape. Only action cards may be objects, so a Shield Bearer is not a shield.
    """
    for word in reversed(card.name.lower().replace("-", " ").split()):
        singular = word.removesuffix("s")
        art = _LOOKALIKES.get(singular, singular)
        if art in PICTURES and (card.type == cards.ACTION or art not in THINGS):
            return art
    return ""


def _default_art(card: Card) -> str:
    """Return the name of a picture that suits the card's effect or traits."""
    if card.type == cards.ACTION:
        effect = cards.REVEAL if card.reveals else card.effect
        return next(name for name, effects in _BY_EFFECT.items() if effect in effects)
    traits = card.traits
    choices = (
        (traits.tramples, "beast"),
        (card.type == cards.GENERAL, "general"),
        (card.type == cards.TOKEN, "ant"),
        (traits.mounted, "horse"),
        (any(effect.token for effect in traits.when_discarded), "spider"),
        (traits.when_discarded, "bee"),
        (traits.range > 1, "archer"),
        (traits.steps > 1 or traits.diagonal, "runner"),
        (card.effect, "adept"),
        (card.placing == cards.ANYWHERE, "balloon"),
        (traits.attack > 0, "lancer"),
        (traits.defence > 0, "guard"),
        (traits.power < 3, "walker"),
    )
    return next((name for applies, name in choices if applies), "fighter")
