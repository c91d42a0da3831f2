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
    return [
        *(_rules_on_the_trail(game, campaign) if fight is None else _table_rules(game, fight)),
        campaign.about,
        "Charms bend the rules for whoever holds them, and overrule the pages that follow.",
        f"A boss's second phase begins {game.second_phase_begins(THEY)}.",
        "A lost fight costs one of the run's lives. There is no hint or undo.",
    ]


def _rules_on_the_trail(game: AnyGame, campaign: Campaign) -> list[str]:
    """Return the rules of the usual fight, and those of any other with where they apply."""

    def rules_with(options: Data) -> list[str]:
        return _table_rules(game, {**campaign.options, **options})

    usual, early = rules_with({}), campaign.early_options
    first = rules_with(early[0]) if early else usual
    rules = [_placed("At step 1", rule) for rule in first if rule not in usual]
    rules += [r if r in first else _placed(f"By step {len(early) + 1}", r) for r in usual]
    rules += [
        _placed("In a hard fight", r) for r in rules_with(campaign.hard_options) if r not in usual
    ]
    bosses: dict[str, list[str]] = {}
    for boss in campaign.bosses:
        for rule in rules_with(boss.options):
            if rule not in usual:
                bosses.setdefault(rule, []).append(boss.name)
    for rule, names in bosses.items():
        who = "the boss" if len(names) == len(campaign.bosses) else listed(names)
        rules.append(_placed(f"Against {who}", rule))
    return rules


def _placed(where: str, rule: str) -> str:
    return f"{where}, {rule[0].lower()}{rule[1:]}"


def _table_rules(game: AnyGame, options: Data) -> list[str]:
    wins = game.wins_to_take(options)
    length = [f"The first to {wins} wins takes the fight."] if wins > 1 else []
    return [*game.tell_options(options), *length]
