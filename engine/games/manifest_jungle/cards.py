"""The cards, and the vocabulary that they are made from. No rule depends on a card's name."""

from dataclasses import dataclass
from typing import Final, NamedTuple

HAND_SIZE: Final = 5
DEALT: Final = 10  # The hand and the reserve (M1).
MAX_BASE_POWER: Final = 6
MOUNT_STEPS: Final = 2

GENERAL: Final = "general"
FIELD: Final = "field"
MOUNT: Final = "mount"
ACTION: Final = "action"
TOKEN: Final = "token"  # A field card that starts set aside, to be summoned (M18).

# Where a field card may be placed.
BACK: Final = "back"
ESCORT: Final = "escort"
ANYWHERE: Final = "anywhere"

# When an effect can be played.
OWN_TURN: Final = "own turn"
ATTACKING: Final = "attacking"
ATTACKED: Final = "attacked"
ROLLED: Final = "rolled"

# What it is aimed at.
NOTHING: Final = "nothing"
FRIEND: Final = "friend"
ENEMY: Final = "enemy"
GROUND: Final = "ground"
FREE_SPACE: Final = "free space"

BOOST: Final = "boost"
DASH: Final = "dash"
WEAKEN: Final = "weaken"
WOUND: Final = "wound"
HOLD: Final = "hold"
PUSH: Final = "push"
SWAP: Final = "swap"
SUMMON: Final = "summon"
COVER: Final = "cover"
HAZARD: Final = "hazard"
SNARE: Final = "snare"
TRUCE: Final = "truce"
SILENCE: Final = "silence"
JINX: Final = "jinx"
REVEAL: Final = "reveal"
STRIKE: Final = "strike"
PARRY: Final = "parry"
EVADE: Final = "evade"
ADD: Final = "add"
REROLL: Final = "reroll"


class Usage(NamedTuple):
    """When an effect can be played, what it is aimed at, and whether it takes a number."""

    when: str
    aim: str
    has_amount: bool


VOCABULARY: Final = {
    BOOST: Usage(OWN_TURN, FRIEND, True),
    DASH: Usage(OWN_TURN, FRIEND, True),
    WEAKEN: Usage(OWN_TURN, ENEMY, True),
    WOUND: Usage(OWN_TURN, ENEMY, True),
    HOLD: Usage(OWN_TURN, ENEMY, False),
    PUSH: Usage(OWN_TURN, ENEMY, True),
    SWAP: Usage(OWN_TURN, ENEMY, False),
    SUMMON: Usage(OWN_TURN, FREE_SPACE, False),
    COVER: Usage(OWN_TURN, GROUND, True),
    HAZARD: Usage(OWN_TURN, GROUND, True),
    SNARE: Usage(OWN_TURN, GROUND, False),
    TRUCE: Usage(OWN_TURN, NOTHING, False),
    SILENCE: Usage(OWN_TURN, NOTHING, False),
    JINX: Usage(OWN_TURN, NOTHING, True),
    REVEAL: Usage(OWN_TURN, NOTHING, False),
    STRIKE: Usage(ATTACKING, NOTHING, True),
    PARRY: Usage(ATTACKED, NOTHING, True),
    EVADE: Usage(ATTACKED, NOTHING, False),
    ADD: Usage(ROLLED, NOTHING, True),
    REROLL: Usage(ROLLED, NOTHING, False),
}


class Effect(NamedTuple):
    """A word of the vocabulary, with what the card says of it."""

    name: str
    amount: int = 0
    token: str = ""
    """The name of the token that a summon brings."""


Kind = int
"""A card, by its place in the table's list: seat 0's deck, then seat 1's. Copies are alike."""


@dataclass(frozen=True, slots=True)
class Traits:
    """What a field card can do, or all the cards of a unit together."""

    power: int = 0
    mounted: bool = False
    steps: int = 1
    diagonal: bool = False
    range: int = 1
    safe: bool = False
    """It survives an attack that it makes from a distance."""
    attack: int = 0
    defence: int = 0
    support: int = 0
    """Power for each friend beside it."""
    homing: int = 0
    """Added to its portal roll."""
    tramples: bool = False
    """It advances into the space of an adjacent enemy that it attacks and beats (M21)."""
    when_discarded: tuple[Effect, ...] = ()

    def merged(self, other: "Traits") -> "Traits":
        """M9: a merged unit keeps its cards' abilities."""
        return Traits(
            self.power + other.power,
            self.mounted or other.mounted,
            max(self.steps, other.steps),
            self.diagonal or other.diagonal,
            max(self.range, other.range),
            self.safe or other.safe,
            self.attack + other.attack,
            self.defence + other.defence,
            self.support + other.support,
            self.homing + other.homing,
            self.tramples or other.tramples,
            self.when_discarded + other.when_discarded,
        )

    def can_merge(self, other: "Traits") -> bool:
        """M9: one mount a unit, and base power 6 at most."""
        return self.mounted != other.mounted and self.power + other.power <= MAX_BASE_POWER


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    type: str
    count: int = 1
    flavour: str = ""
    traits: Traits = Traits()
    placing: str = BACK
    effect: str = ""
    """What an action card does, or what a unit may do instead of moving."""
    amount: int = 0
    reach: int = 1
    """How far from the unit its effect can be aimed."""
    reveals: bool = False
    """Whether an action card also makes the opponent show their hand."""
    token: str = ""
    """The name of the token that its effect summons."""
    then: Effect | None = None
    """An action card's second effect (M20)."""
    art: str = ""
    """The picture that it has chosen, if any."""

    @property
    def first(self) -> Effect:
        return Effect(self.effect, self.amount, self.token)

    @property
    def tokens(self) -> list[str]:
        """The names of the tokens that it can summon, in any way."""
        return [e.token for e in (self.first, *self.traits.when_discarded) if e.token]

    @property
    def when(self) -> str:
        """When an action card can be played; empty for any other card."""
        return VOCABULARY[self.effect].when if self.type == ACTION else ""
