"""The effects from which Manifest Jungle's charms are made, and what they do to a seat's cards.

Most effects rewrite the holder's cards as the game starts, so the odds, the bots and the text on a
card need to know nothing of them. The others act during play, in `charm_rules.py`.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Final, NamedTuple

from engine.charms import Charm, CharmEffect, EffectKind, Pronouns, Vocabulary, added_up
from engine.games.manifest_jungle.cards import (
    ACTION,
    FIELD,
    GENERAL,
    MOUNT,
    WOUND,
    Card,
    Effect,
    Traits,
)
from engine.text import count

# These effects rewrite cards.
ATTACK: Final = "attack"
DEFENCE: Final = "defence"
SUPPORT: Final = "support"
STEPS: Final = "steps"
RANGE: Final = "range"
HOMING: Final = "homing"
SAFE: Final = "safe"
TRAMPLES: Final = "tramples"
STING: Final = "sting"
ACTIONS: Final = "actions"
# These effects act during play.
CARDS: Final = "cards"
PORTAL_ROLLS: Final = "portal rolls"
WARD: Final = "ward"
VETERAN: Final = "veteran"
FRENZY: Final = "frenzy"
PLUNDER: Final = "plunder"
RETURN: Final = "return"

ALARM_STEPS: Final = 3
"""A boss's second phase begins when an enemy is this many steps from the portal, or fewer."""

_TROOPS: Final = ""
_RANGED: Final = "ranged"
_SORTS: Final = {
    _TROOPS: "troops",
    GENERAL: "general",
    FIELD: "field cards",
    MOUNT: "mounts",
    _RANGED: "ranged troops",
}
"""The words for each sort of card that an effect can apply to. Troops are all units but mounts."""


class HeldCharms(NamedTuple):
    """One seat's charms, and how much of them it has used. All of it is public."""

    awake: tuple[Charm, ...] = ()
    asleep: tuple[Charm, ...] = ()
    """The charms that wait for a boss's second phase."""
    returned: int = 0
    """How many discarded units have gone back to the hand in this game."""
    extra_rolls: int = 0
    """How many more portal rolls the seat has been given in this turn."""
    ward: int = 0
    """The total of the `WARD` effect, kept here because every portal roll's odds need it."""

    def having(self, kind: str) -> list[tuple[Charm, CharmEffect]]:
        """Return each effect of this kind that is awake, with its charm."""
        return [(c, effect) for c in self.awake for effect in c.effects if effect.kind == kind]

    def total(self, kind: str) -> int:
        """Return the sum of the amounts of the effects of this kind that are awake."""
        return sum([effect.amount for _, effect in self.having(kind)])


def applies_to(effect: CharmEffect, card: Card) -> bool:
    """Return whether the unit's card is of the sort that the effect names."""
    if effect.card in (_TROOPS, _RANGED):
        return card.type not in (ACTION, MOUNT) and (not effect.card or card.traits.range > 1)
    return card.type == effect.card


def charmed(card: Card, charms: Iterable[Charm]) -> Card:
    """Return the card as these charms rewrite it."""
    effects = [effect for charm in charms for effect in charm.effects]
    # Range comes first, so that troops which gain it count as ranged for every other effect.
    for effect in sorted(effects, key=lambda each: (each.kind != RANGE, each.card == _RANGED)):
        if effect.kind == ACTIONS and card.type == ACTION and card.amount:
            card = replace(card, amount=card.amount + effect.amount)
        elif applies_to(effect, card):
            card = replace(card, traits=_charmed_traits(card.traits, effect))
    return card


def _charmed_traits(traits: Traits, effect: CharmEffect) -> Traits:
    kind, amount = effect.kind, effect.amount
    if kind == ATTACK:
        return replace(traits, attack=traits.attack + amount)
    if kind == DEFENCE:
        return replace(traits, defence=traits.defence + amount)
    if kind == SUPPORT:
        return replace(traits, support=traits.support + amount)
    if kind == STEPS:
        return replace(traits, steps=max(1, traits.steps + amount))
    if kind == RANGE:
        return replace(traits, range=traits.range + amount)
    if kind == HOMING:
        return replace(traits, homing=traits.homing + amount)
    if kind == SAFE:
        return replace(traits, safe=traits.range > 1)
    if kind == TRAMPLES:
        return replace(traits, tramples=True)
    if kind == STING:
        others = [each for each in traits.when_discarded if each.name != WOUND]
        amount += sum([each.amount for each in traits.when_discarded if each.name == WOUND])
        return replace(traits, when_discarded=(*others, Effect(WOUND, amount)))
    return traits


def _of_units(one: str, many: str, amounts: range = range(1, 2)) -> EffectKind:
    """Return a kind of effect on a sort of card, given its words for a general and for the rest."""

    def tell(effect: CharmEffect, holder: Pronouns) -> str:
        n = effect.amount
        words = (one if effect.card == GENERAL else many).format(
            n=n,
            steps=f"{count(abs(n), 'step')} {'more' if n > 0 else 'less'}",
            spaces=count(n, "space"),
        )
        return f"{holder.their} {_SORTS[effect.card]} {words}"

    return EffectKind(tell, amounts, tuple(_SORTS))


def _of_seat(words: Callable[[int], str], amounts: range = range(1, 2)) -> EffectKind:
    """Return a kind of effect whose `words`, given its amount, may use the holder's pronouns."""
    return EffectKind(lambda e, holder: words(e.amount).format(**holder._asdict()), amounts)


def _cards_text(n: int) -> str:
    if n < 0:
        return f"{{their}} reserve is {count(-n, 'card')} short"
    return f"{{they}} get {count(n, 'extra card')} in hand"


def _return_text(n: int) -> str:
    if n == 1:
        return "the first unit that {they} lose goes back to {their} hand"
    return f"the first {n} units that {{they}} lose go back to {{their}} hand"


VOCABULARY: Final[Vocabulary] = {
    ATTACK: _of_units("has {n:+} when attacking", "have {n:+} when attacking", range(-3, 4)),
    DEFENCE: _of_units("has {n:+} when attacked", "have {n:+} when attacked", range(-3, 4)),
    SUPPORT: _of_units(
        "gives adjacent friends +{n} power", "give adjacent friends +{n} power", range(1, 3)
    ),
    STEPS: _of_units("moves {steps}", "move {steps}", range(-1, 3)),
    RANGE: _of_units("attacks from {spaces} further", "attack from {spaces} further", range(1, 3)),
    HOMING: _of_units("has {n:+} on portal rolls", "have {n:+} on portal rolls", range(-3, 4)),
    SAFE: _of_units(
        "risks nothing by attacking from a distance", "risk nothing by attacking from a distance"
    ),
    TRAMPLES: _of_units(
        "takes the space of an adjacent enemy that it attacks and beats",
        "take the space of an adjacent enemy that they attack and beat",
    ),
    STING: _of_units(
        "leaves the enemy that beats it with -{n} power for good",
        "leave an enemy that beats them with -{n} power for good",
        range(1, 4),
    ),
    ACTIONS: _of_seat(lambda n: f"the number on {{their}} action cards is {n} higher", range(1, 3)),
    CARDS: _of_seat(_cards_text, range(-3, 5)),
    PORTAL_ROLLS: _of_seat(
        lambda n: f"after missing the portal, {{they}} get {count(n, 'more roll')} that turn",
        range(1, 3),
    ),
    WARD: _of_seat(
        lambda n: f"while {{their}} general is on the map, enemies have -{n} on portal rolls",
        range(1, 4),
    ),
    VETERAN: _of_seat(
        lambda n: f"{{their}} units gain +{n} power for good with each enemy that they beat",
        range(1, 3),
    ),
    FRENZY: _of_seat(lambda n: "{their} units may attack again after each attack that they win"),
    PLUNDER: _of_seat(
        lambda n: f"{{they}} draw {count(n, 'card')} for each attack that {{they}} win", range(1, 3)
    ),
    RETURN: _of_seat(_return_text, range(1, 5)),
}


def second_phase_begins(boss: Pronouns) -> str:
    """Return the words that end "The second phase begins ..."."""
    return (
        f"when {boss.their} general falls, or an enemy is within {ALARM_STEPS} steps of the portal "
        f"that {boss.they} guard"
    )


def totals(held: Sequence[Charm]) -> list[str]:
    """Return a few words on each sum that several charms add to a sort of unit's rolls.

    What one charm adds alone is left to its own text. A boss's second life is told too, since it
    takes two rules to see it.
    """
    rolls = {ATTACK: "attacking", DEFENCE: "when attacked", HOMING: "on portal rolls"}
    alone = [each for charm in held for each in added_up([charm], rolls)]
    sums = (each for each in added_up(held, rolls) if each not in alone)
    words = [f"{_SORTS[e.card]} {e.amount:+} {rolls[e.kind]}" for e in sums]
    if any(e.kind == RETURN for charm in held if charm.is_second_phase for e in charm.effects):
        words.append("the general can have a second life")
    return words
