"""The picture on each card: the one that it names with `art`, or else one that fits its traits."""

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
_LOOKALIKES = {
    "wasp": "bee",
    "hornet": "bee",
    "weaver": "spider",
    "centipede": "worm",
    "millipede": "worm",
    "toad": "frog",
    "snake": "serpent",
    "monkey": "ape",
}


def picture_name(card: Card) -> str:
    return card.art or _art_in_name(card) or _default_art(card)


def figure_name(card: Card) -> str:
    """On the map a unit is a creature, even if its card shows a thing."""
    return _default_art(card) if picture_name(card) in THINGS else picture_name(card)


def _art_in_name(card: Card) -> str:
    """The last word that names a picture: a Spider Monkey is an ape, a Shield Bearer no shield."""
    for word in reversed(card.name.lower().replace("-", " ").split()):
        singular = word.removesuffix("s")
        art = _LOOKALIKES.get(singular, singular)
        if art in PICTURES and (card.type == cards.ACTION or art not in THINGS):
            return art
    return ""


def _default_art(card: Card) -> str:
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
        (traits.attack, "lancer"),
        (traits.defence, "guard"),
        (traits.power < 3, "walker"),
    )
    return next((name for applies, name in choices if applies), "fighter")
