"""The cards, and the traits and effects that they are made from. No rule depends on a name."""

from dataclasses import dataclass
from typing import Final, NamedTuple

HAND_SIZE: Final = 5
DEALT: Final = 10  # Each seat is dealt five cards for its hand and five for its reserve (M1).
MAX_BASE_POWER: Final = 6
MOUNT_STEPS: Final = 2

GENERAL: Final = "general"
FIELD: Final = "field"
MOUNT: Final = "mount"
ACTION: Final = "action"
TOKEN: Final = "token"  # A token starts set aside, and enters play only when summoned (ruling M18).

# A field card is placed in its back rank, also beside a friend, or anywhere on its own half.
BACK: Final = "back"
ESCORT: Final = "escort"
ANYWHERE: Final = "anywhere"

# These are the times at which an effect can be played.
OWN_TURN: Final = "own turn"
ATTACKING: Final = "attacking"
ATTACKED: Final = "attacked"
ROLLED: Final = "rolled"

# These are the things that an effect can be aimed at. `GROUND` is a space to affix a card to.
NOTHING: Final = "nothing"
FRIEND: Final = "friend"
ENEMY: Final = "enemy"
GROUND: Final = "ground"
FREE_SPACE: Final = "free space"

# These are the effects. `card_text.py` says what each one does.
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
    """When an effect can be played, what it is aimed at, and whether it takes an amount."""

    when: str
    aim: str
    has_amount: bool


EFFECT_USAGE: Final = {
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
"""Every effect that a card can have, by name, with how it is used."""


class Effect(NamedTuple):
    """One effect on a card: its name, and the amount or token that the card gives it."""

    name: str
    amount: int = 0
    token: str = ""
    """The name of the token that a summon effect brings into play."""


Kind = int
"""A card's index in the game's list of distinct cards: seat 0's deck, then seat 1's.

All copies of a card in one deck share an index.
"""


@dataclass(frozen=True, slots=True)
class Traits:
    """The power and passive abilities of a unit's card, or of all the cards in a unit combined."""

    power: int = 0
    mounted: bool = False
    steps: int = 1
    diagonal: bool = False
    range: int = 1
    safe: bool = False
    """Whether the unit always survives an attack that it makes from two or more spaces away."""
    attack: int = 0
    defence: int = 0
    support: int = 0
    """The power that the unit adds to each adjacent friend."""
    homing: int = 0
    """The bonus to the unit's portal roll, the die roll that wins the game from the portal."""
    tramples: bool = False
    """Whether the unit advances into the space of an adjacent enemy that it attacks and beats."""
    when_discarded: tuple[Effect, ...] = ()

    def merged(self, other: "Traits") -> "Traits":
        """Return the combined traits of a mount and its rider, which join into one unit (M9)."""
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
        """Return whether units with these two sets of traits may merge as mount and rider.

        Exactly one of the two must be mounted, and their total power must be at most 6 (ruling M9).
        """
        return self.mounted != other.mounted and self.power + other.power <= MAX_BASE_POWER


@dataclass(frozen=True, slots=True)
class Card:
    """A card as its deck defines it. `count` is the number of copies in the deck."""

    name: str
    type: str
    count: int = 1
    flavour: str = ""
    traits: Traits = Traits()
    placing: str = BACK
    effect: str = ""
    """The name of an action card's effect, or of the ability that a unit uses instead of moving."""
    amount: int = 0
    reach: int = 1
    """The greatest distance, in spaces, at which the card's unit can aim its ability."""
    reveals: bool = False
    """Whether an action card also makes the opponent show their hand."""
    token: str = ""
    """The name of the token that the card's effect summons, if it has one."""
    then: Effect | None = None
    """An action card's second effect, which follows the first on the same target (ruling M20)."""
    art: str = ""
    """The name of the card's picture, or empty to have one chosen automatically."""
    picture: str = ""
    """The rows of the deck's own picture, if it has one, in place of `art`."""
    small_picture: str = ""
    """The rows of the deck's own picture of the unit for a small map, if it has one."""

    @property
    def first(self) -> Effect:
        """The card's main effect or ability, with its amount and any unit that it summons."""
        return Effect(self.effect, self.amount, self.token)

    @property
    def tokens(self) -> list[str]:
        """The names of the tokens (extra units) that the card can bring on to the map.

        They are summoned by its effect, or when it is discarded.
        """
        return [e.token for e in (self.first, *self.traits.when_discarded) if e.token]

    @property
    def when(self) -> str:
        """The time at which an action card can be played, such as `OWN_TURN`; empty for other
        cards.
        """
        return EFFECT_USAGE[self.effect].when if self.type == ACTION else ""
