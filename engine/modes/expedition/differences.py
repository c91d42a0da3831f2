"""Tells the player how an expedition's fights differ from the game in the rule book."""

from engine.catalog import game_named
from engine.charms import THEY
from engine.game import AnyGame
from engine.modes.expedition.campaign import Campaign
from engine.setup import Data
from engine.text import listed


def differences(campaign: Campaign, fight: Data | None = None) -> list[str]:
    """Return a paragraph on each difference, at the fight with these options or else at any."""
    game = game_named(campaign.game)
    usual = _table_rules(game, campaign.options if fight is None else fight)
    others: dict[str, list[str]] = {}
    if fight is None:
        tables = {"a hard fight": campaign.hard_options}
        tables |= {boss.name: boss.options for boss in campaign.bosses}
        for name, options in tables.items():
            for rule in _table_rules(game, {**campaign.options, **options}):
                if rule not in usual:
                    others.setdefault(rule, []).append(name)
    return [
        *usual,
        *(f"For {listed(names)}: {rule}" for rule, names in others.items()),
        campaign.about,
        "Charms bend the rules for whoever holds them, and overrule the pages that follow.",
        f"A boss's second phase begins {game.second_phase_begins(THEY)}.",
        "A lost fight costs one of the run's lives. There is no hint or undo.",
    ]


def _table_rules(game: AnyGame, options: Data) -> list[str]:
    wins = game.wins_to_take(options)
    length = [f"The first to {wins} wins takes the fight."] if wins > 1 else []
    return [*game.tell_options(options), *length]
