"""Defines a campaign, which is all the content of a game's expeditions: its `expedition.toml`.

Every stored run holds a copy of its campaign, so the names of these fields cannot change.
"""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from engine.charms import Charm
from engine.setup import BotSettings, Deck

TomlTable = dict[str, Any]
LIVES = 3
ANY = "any"
"""The value of `Offer.lose_charm` that stands for one of the player's charms, drawn at random."""
_Count = Annotated[int, Meta(ge=0)]
_Share = Annotated[float, Meta(ge=0, le=1)]


class _Content(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A table of a campaign's file, in which a misspelt key is an error."""


class DeckChange(_Content, frozen=True):
    """One change to a deck: adding, removing or strengthening cards. It is an expedition's reward
    for the player, or a change to an opponent's deck."""

    verb: Literal["add", "remove", "strengthen"]
    card: TomlTable
    """The card to add, as a deck file's entry, or the values that identify the cards to change."""
    count: int = 1
    """The number of copies that are added, removed or replaced."""
    by: dict[str, int] = {}
    """The numeric fields of the card's definition to raise when it is upgraded, each with the
    amount to add."""
    to: TomlTable = {}
    """The fields of the card's definition to overwrite when it is upgraded, with their new
    values."""
    into: TomlTable = {}
    """The definition of the stronger card that replaces `card`, if the upgrade is a replacement."""
    name: str = ""
    """The name to show for a change that affects several different cards."""
    note: str = ""
    """A sentence that tells the player what the reward is good for."""
    is_rare: bool = False
    """Whether this reward is offered only after a hard fight, or by a trader."""
    goes_with: tuple[str, ...] = ()
    """If not empty, the reward is offered only to a player who has one of these charms, improved or
    not."""


class CharmEntry(Charm, frozen=True):
    """A charm, with what the campaign says about finding it."""

    rarity: Literal["common", "rare", "special"] = "common"
    """A special charm is never drawn at random: it belongs to whoever or whatever names it."""
    builds: tuple[str, ...] = ()
    """The names of the builds that the charm belongs to."""
    price: _Count = 0
    """The coins that a trader asks for it, or 0 for the usual price of its rarity."""
    note: str = ""
    """A sentence that tells the player what the charm is good for."""
    is_curse: bool = False
    """Whether the charm only does harm, and so adds nothing to the score."""
    improves_to: str = ""
    """The name of the charm that a camp can turn this one into."""

    def at_the_table(self, is_second_phase: bool = False) -> Charm:
        """Return the charm as a setup holds it."""
        return Charm(self.name, self.effects, self.art, is_second_phase)


class Gamble(_Content, frozen=True):
    """Two things that may happen. Which one does follows from the run's seed."""

    percent: Annotated[int, Meta(ge=1, le=99)]
    """The chance of `win`."""
    win: "Offer"
    lose: "Offer"


class Offer(_Content, frozen=True):
    """Something that the player may take at a stop: a reward, a ware, a rest or an event's choice.

    When the player arrives, whatever is drawn at random is replaced by what was drawn.
    """

    label: str = ""
    """What the player does, in an event's choice."""
    story: str = ""
    """A sentence that is told once the offer has been taken."""
    coins: int = 0
    lives: int = 0
    charm: str = ""
    """The name of a charm that is gained, or `common` or `rare` for one drawn at random."""
    lose_charm: str = ""
    """The name of a charm that is given up, or `any`."""
    changes: tuple[DeckChange, ...] = ()
    reward: Literal["", "add", "remove", "strengthen"] = ""
    """The verb of a further deck change, which is drawn from the campaign's rewards."""
    next_charm: str = ""
    """The name of a charm that the player holds for the next fight only."""
    foe_charm: str = ""
    """The name of a charm that the opponent holds in the next fight only."""
    gamble: Gamble | None = None


class TrailEvent(_Content, frozen=True):
    """A short scene on the trail, which ends in a choice."""

    name: str
    text: str
    choices: Annotated[tuple[Offer, ...], Meta(min_length=2, max_length=3)]
    art: str = ""
    """The name of the event's picture."""


class Feat(_Content, frozen=True):
    """Something to be done within one run, which earns a hero."""

    kind: Literal["steps", "fights", "hard_fights", "charms", "coins", "score", "depth"]
    amount: Annotated[int, Meta(ge=1)] = 1


class Hero(_Content, frozen=True):
    """A character as whom the player can set out."""

    name: str
    deck: str
    """The name of the hero's deck in `Campaign.decks`."""
    about: str = ""
    changes: tuple[DeckChange, ...] = ()
    charms: tuple[str, ...] = ()
    lives: Annotated[int, Meta(ge=1, le=5)] = LIVES
    """The lives with which the hero starts, and the most that they can have."""
    coins: _Count = 0
    earned_by: Feat | None = None


class Problem(_Content, frozen=True):
    """A way of laying the table for a fight, such as a designed map."""

    name: str
    about: str
    """A sentence that poses the problem to the player."""
    options: TomlTable = {}
    """The setup options, which override the character's."""


class Character(_Content, frozen=True):
    """An opponent whom the player can meet on the trail."""

    name: str
    style: str
    """A description of how the character plays, with advice on beating it."""
    greeting: str
    """The words that the character says before a game."""
    gloat: str
    """The words that the character says after beating the player."""
    farewell: str
    """The words that the character says after losing to the player."""
    bot: BotSettings
    danger: Literal[1, 2, 3] = 1
    """How hard the character is to beat: 1 is gentle, 2 tough and 3 deadly. The deadly are kept
    for hard fights, as far as there are enough others."""
    never_learns: bool = False
    """Whether the character's mistake rate stays the same however hard the expedition is."""
    twist: str = ""
    """A few words on what is unusual about the game against this opponent."""
    deck: str = ""
    """The name of the character's deck in `Campaign.decks`, or "" to share the player's deck."""
    changes: tuple[DeckChange, ...] = ()
    """The changes to the deck that this opponent plays with. An opponent with no deck of its own
    shares the player's, which is then changed for that game only."""
    handicaps: tuple[DeckChange, ...] = ()
    """Further changes to its own deck, which offset its charms and upgrades on the trail. As a
    guest at an ordinary table it has none of the three."""
    company: tuple[str, ...] = ()
    """The names of the other characters who join the game against this one."""
    options: TomlTable = {}
    """The setup options for games against this character, which override the campaign's."""
    problems: tuple[str, ...] = ()
    """The names of the problems that the character may pose. Each of its stops has one of them."""
    charms: tuple[str, ...] = ()
    """The names of the charms that the character always holds. A boss's are its rule."""
    spare_charms: tuple[str, ...] = ()
    """The charms that it gains, in order, in hard fights and at greater depths."""


class Boss(Character, frozen=True):
    """The opponent at the end of the trail."""

    stage: str = ""
    """The name of the scenery in which the boss is fought."""
    second_phase: tuple[str, ...] = ()
    """The names of the charms that wake in the second phase."""
    second_phase_line: str = ""
    """The words that the boss says as the second phase begins."""
    ending: str = ""
    """A few sentences that end the story of a run in which this boss is beaten."""


class Depth(_Content, frozen=True):
    """One difficulty level of a campaign.

    `slips`, `upgrades` and `charms` give the values at the first step and at the boss. The steps
    between them have values in between.
    """

    name: str
    steps: Annotated[int, Meta(ge=2)]
    """The number of stops on every route, including the boss."""
    fights: tuple[int, int]
    """The least and the most fights that a route may have, including the boss."""
    slips: tuple[float, float]
    """The multipliers of an opponent's mistake rate."""
    upgrades: tuple[int, int] = (0, 0)
    """How many of the deck changes in `Campaign.upgrades` an opponent has."""
    charms: tuple[int, int] = (0, 0)
    """How many spare charms an opponent holds."""
    hard_charms: _Count = 1
    """How many more spare charms the opponent holds in a hard fight."""
    options: TomlTable = {}
    """The setup options for every fight but the boss's, which override the character's."""
    boss_level: str = ""
    """The level at which the boss plays. If this is empty, the boss uses its own bot."""


class Mix(_Content, frozen=True):
    """How common each kind of stop is. Fights are weighed against hard fights, and the other three
    against one another, since `Depth.fights` says how many stops are fights."""

    fight: Annotated[int, Meta(ge=1)] = 5
    hard: _Count = 2
    event: _Count = 4
    trader: _Count = 2
    camp: Annotated[int, Meta(ge=1)] = 2


class Coins(_Content, frozen=True):
    """The coins that wins earn, and that a trader asks."""

    fight: tuple[_Count, _Count, _Count] = (10, 15, 20)
    """The coins for beating a gentle, a tough and a deadly character."""
    hard: _Count = 10
    """The further coins for a hard fight."""
    common: _Count = 40
    rare: _Count = 65
    change: _Count = 20
    """The price of a deck change. A rare one costs twice as much."""
    life: _Count = 45


class Campaign(_Content, frozen=True):
    """The heroes, opponents, charms, rewards, events and depths of a game's expeditions."""

    game: str
    about: str
    """A sentence or two that introduce the game's expeditions to the player."""
    decks: dict[str, TomlTable]
    heroes: Annotated[tuple[Hero, ...], Meta(min_length=1)]
    characters: tuple[Character, ...]
    bosses: Annotated[tuple[Boss, ...], Meta(min_length=1)]
    rewards: tuple[DeckChange, ...]
    depths: tuple[Depth, ...]
    """The difficulty levels at which an expedition can be played, easiest first."""
    charms: tuple[CharmEntry, ...] = ()
    builds: dict[str, str] = {}
    """A sentence on how each build wins, by the build's name."""
    events: tuple[TrailEvent, ...] = ()
    problems: tuple[Problem, ...] = ()
    improvements: tuple[DeckChange | str, ...] = ()
    """The deck changes, and the names of the charms, that a camp offers. If there are none, it
    offers the common rewards that strengthen a card."""
    mix: Mix = Mix()
    coins: Coins = Coins()
    charm_share: _Share = 0.15
    """The share of the rewards for an ordinary fight that are common charms."""
    charm_every: _Count = 0
    """The number of wins in a row among which at least one must offer a charm as a reward. If it is
    0, there is no such promise, and `charm_share` alone decides."""
    follows_build: bool = False
    """Whether one of a win's rewards, and a trader's first wares, go with the player's charms."""
    hard_rewards: Annotated[int, Meta(ge=1, le=2)] = 1
    """How many of the rewards for a hard fight the winner takes."""
    most_meetings: _Count = 2
    """How often a character can be met in a run before others take their stops, or 0 if the stops
    never change hands."""
    options: TomlTable = {}
    """The setup options for every game of an expedition."""
    early_options: tuple[TomlTable, ...] = ()
    """The further setup options at the first step, at the second, and so on."""
    hard_options: TomlTable = {}
    """The further setup options for a hard fight."""
    changes: tuple[DeckChange, ...] = ()
    """The changes made to every character's deck. A deck shared with the player is left alone."""
    upgrades: tuple[DeckChange, ...] = ()
    """Further changes to the characters' decks, which are applied in order as a run gets harder."""
    spare_charms: tuple[str, ...] = ()
    """The charms that any character gains, in order, once it holds all of its own spare charms."""

    @property
    def cast(self) -> tuple[Character, ...]:
        """Every opponent: the characters, and then the bosses."""
        return (*self.characters, *self.bosses)

    @property
    def prizes(self) -> tuple[DeckChange | CharmEntry, ...]:
        """Everything that a stop can give: the rewards, and then the charms."""
        return (*self.rewards, *self.charms)

    def charm_named(self, name: str) -> CharmEntry:
        return next(charm for charm in self.charms if charm.name == name)


def read_campaign(game: str, data: TomlTable, built_in: Sequence[Deck]) -> Campaign:
    """Make a campaign from the contents of an `expedition.toml`.

    Anyone may use a built-in deck, and a deck in the file may start from one with `like`.
    """
    originals = {deck.name: dict(deck.data) for deck in built_in}
    used = {each.get("deck") for key in ("heroes", "characters", "bosses") for each in data[key]}
    decks = {name: deck for name, deck in originals.items() if name in used}
    for name, deck in data["decks"].items():
        original = originals[deck.pop("like")] if "like" in deck else {}
        decks[name] = {**original, "name": name, **deck}
    return msgspec.convert({**data, "game": game, "decks": decks}, Campaign)
