"""Charms, which bend a rule for one seat. They are our own addition, and off in an ordinary game.

A setup's option `charms` holds each seat's charms whole, as a setup holds its decks, so a stored
game never depends on a campaign. Each game has its own vocabulary of effects.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from engine.errors import SetupError
from engine.events import Event
from engine.setup import Data, Seat
from engine.text import printable, shorten, suggestion

CHARM_ACTED = "charm"
"""The `Event.kind` of a charm that has just acted. Its facts are `seat`, `charm` and `is_spent`."""
SECOND_PHASE = "second phase"
"""The `Event.kind` of a boss's second phase beginning. Its one fact is `seat`."""
_MOST_CHARMS = 40


class CharmEffect(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One way in which a charm bends the rules."""

    kind: str
    """The effect's name in the game's vocabulary."""
    amount: int = 1
    card: str = ""
    """The card, or the sort of card, that the effect applies to, if its kind needs one."""


class Charm(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A named set of effects. A charm with a price has a harmful effect among them."""

    name: str
    effects: Annotated[tuple[CharmEffect, ...], Meta(min_length=1)]
    art: str = ""
    """The name of the charm's picture."""
    is_second_phase: bool = False
    """Whether the charm does nothing until its holder, a boss, enters its second phase."""


class Pronouns(NamedTuple):
    """The words by which rules text refers to a charm's holder. Both sets take the same verbs."""

    they: str
    them: str
    their: str


YOU = Pronouns("you", "you", "your")
THEY = Pronouns("they", "them", "their")


@dataclass(frozen=True, slots=True)
class EffectKind:
    """One entry in a game's vocabulary of effects."""

    tell: Callable[[CharmEffect, Pronouns], str]
    """A function that returns an effect's rules text, with no capital and no full stop."""
    amounts: range = range(1, 2)
    """The amounts that the rules can handle."""
    cards: tuple[str, ...] | None = ("",)
    """The values that `CharmEffect.card` may have, or None if it may name any card."""


Vocabulary = Mapping[str, EffectKind]
SeatCharms = tuple[tuple[Charm, ...], ...]
"""The charms of each seat, in seat order."""


def charm_options(charms: Sequence[Sequence[Charm]]) -> Data:
    """Return the setup options that give each seat its charms."""
    if not any(charms):
        return {}
    return {"charms": msgspec.json.decode(msgspec.json.encode(charms))}


def read_charms(vocabulary: Vocabulary, options: Data, seats: int) -> SeatCharms:
    """Return each seat's charms at a table with these options, or raise `SetupError`."""
    if "charms" not in options:
        return ((),) * seats
    try:
        charms: SeatCharms = msgspec.convert(options["charms"], SeatCharms)
    except msgspec.ValidationError as error:
        raise SetupError(f"the table's charms cannot be read: {printable(str(error))}") from None
    if len(charms) != seats:
        raise SetupError(f"the table has {seats} seats, but lists charms for {len(charms)}")
    for held in charms:
        if len(held) > _MOST_CHARMS:
            raise SetupError(f"a seat can hold at most {_MOST_CHARMS} charms")
        for charm in held:
            check_charm(vocabulary, charm)
    return charms


def check_charm(vocabulary: Vocabulary, charm: Charm) -> None:
    """Raise `SetupError` unless the game's rules can handle every effect of the charm."""
    for effect in charm.effects:
        where, name = f"charm '{shorten(charm.name)}'", shorten(effect.kind)
        kind = vocabulary.get(effect.kind)
        if kind is None:
            raise SetupError(f"{where}: unknown effect '{name}'; {suggestion(name, vocabulary)}")
        if effect.amount not in kind.amounts:
            least, most = kind.amounts[0], kind.amounts[-1]
            raise SetupError(f"{where}: the amount of '{name}' must be from {least} to {most}")
        if kind.cards is not None and effect.card not in kind.cards:
            raise SetupError(f"{where}: '{name}' cannot apply to '{shorten(effect.card)}'")


def charm_text(vocabulary: Vocabulary, charm: Charm, holder: Pronouns = YOU) -> str:
    """Return the charm's rules text. Effects with the same "when ...," share a sentence."""
    clauses: list[str] = []
    for effect in charm.effects:
        clause = vocabulary[effect.kind].tell(effect, holder)
        when, _, rest = clause.partition(", ")
        if rest and clauses and clause.startswith("when ") and clauses[-1].startswith(f"{when}, "):
            clauses[-1] += f", and {rest}"
        else:
            clauses.append(clause)
    return printable(" ".join(f"{clause[0].upper()}{clause[1:]}." for clause in clauses))


def added_up(charms: Sequence[Charm], kinds: Collection[str]) -> list[CharmEffect]:
    """Return the sum of the effects of each of those kinds on each card, before a second phase."""
    sums: dict[tuple[str, str], int] = {}
    for charm in charms:
        for each in charm.effects:
            if each.kind in kinds and not charm.is_second_phase:
                sums[each.kind, each.card] = sums.get((each.kind, each.card), 0) + each.amount
    return [CharmEffect(kind, amount, card) for (kind, card), amount in sums.items() if amount]


def charm_acted(seat: Seat, charm: Charm, *words: str | Seat, is_spent: bool = False) -> Event:
    """Return the event that makes a charm light up. `words` follow the charm's name in the log.

    `is_spent` says that the charm can do nothing more in this game.
    """
    facts = {"seat": seat, "charm": charm.name, "is_spent": is_spent}
    return Event(CHARM_ACTED, (f"{printable(charm.name)} ", *words), facts)


def second_phase_began(seat: Seat) -> Event:
    """Return the event that wakes a boss's charms for the second phase."""
    return Event(SECOND_PHASE, (seat, " began the second phase."), {"seat": seat})
