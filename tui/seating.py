"""The choices made before a game, and the setup that they come to."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from engine.game import AnyGame
from engine.setup import BotSettings, Deck, Player, Setup
from saves.decks import built_in_decks
from saves.settings import Settings
from tui.difficulty import CHOICES


def new_seed() -> int:
    return secrets.randbelow(10**12)


@dataclass
class Seating:
    game: AnyGame
    levels: list[str]
    """One for each opponent."""
    rules: str = ""
    training: bool = False
    decks: dict[int, Deck] = field(default_factory=dict)
    """By seat; a shared deck is seat 0's. Those not chosen are drawn by lot."""

    @property
    def deck_seats(self) -> range:
        return range(len(self.levels) + 1 if self.game.deck_per_seat else 1)

    def seat_opponents(self, opponents: int) -> None:
        self.levels = (self.levels + self.levels[-1:] * opponents)[:opponents]

    def drawn(self, seed: int) -> "Seating":
        """With every deck chosen, and each a different one if there are enough."""
        rng, decks = Random(f"{seed}/decks"), dict(self.decks)
        pool = built_in_decks(self.game.name, self.rules)
        for seat in self.deck_seats:
            if seat not in decks:
                decks[seat] = rng.choice([d for d in pool if d not in decks.values()] or pool)
        return replace(self, decks=decks)

    def setup(self, names: Sequence[str], bot: Callable[[str], BotSettings]) -> Setup:
        options: dict[str, object] = {"rules": self.rules} if self.rules else {}
        if self.game.real_time:
            options["training"] = self.training
        bots = [None, *map(bot, self.levels)]
        players = tuple(map(Player, names, bots))
        return Setup(players, tuple(self.decks[seat].data for seat in self.deck_seats), options)


def usual_seating(game: AnyGame, settings: Settings, decks: Sequence[Deck]) -> Seating:
    """The table as the player last had it, as far as that is still possible."""
    own = settings.game(game.name)
    last: dict[str, Any] = _of_type(own.remembered.get("table"), {})
    levels = [level for level in _of_type(last.get("levels"), []) if level in CHOICES]
    players = len(levels) + 1 if len(levels) + 1 in game.seats else game.default_seats
    if last.get("level") != own.level or players != len(levels) + 1:
        levels = [own.level] * (players - 1)  # The settings have changed since.
    rules = last["rules"] if last.get("rules") in game.rule_sets else "".join(game.rule_sets[:1])
    seating = Seating(game, levels, rules, game.real_time and last.get("training") is True)
    for seat, name in zip(seating.deck_seats, _of_type(last.get("decks"), []), strict=False):
        if deck := next((d for d in decks if (d.name, d.rules) == (name, rules)), None):
            seating.decks[seat] = deck
    return seating


def remember_seating(seating: Seating, settings: Settings) -> Settings:
    own = settings.game(seating.game.name)
    level = seating.levels[0] if len(set(seating.levels)) == 1 else own.level
    table = {
        "level": level,
        "levels": list(seating.levels),
        "rules": seating.rules,
        "training": seating.training,
        "decks": [seating.decks[s].name if s in seating.decks else "" for s in seating.deck_seats],
    }
    name = seating.game.name
    return settings.remembering(name, "table", table).with_game(name, level=level)


def _of_type(value: object, default: Any) -> Any:
    return value if isinstance(value, type(default)) else default
