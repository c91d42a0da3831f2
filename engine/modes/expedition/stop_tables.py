"""Sets up the game at one fight of a run: the opponents, their skill, the decks and the charms."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from msgspec import structs

from engine.catalog import game_named
from engine.chance import SeededChance
from engine.charms import Charm, charm_options
from engine.modes.expedition.campaign import Boss, Character, DeckChange
from engine.modes.expedition.casting import first_fights
from engine.modes.expedition.deck_changes import with_changes
from engine.modes.expedition.opponents import interpolated, own_charms
from engine.modes.expedition.runs import (
    character_at,
    coins_at,
    depth_of,
    next_stops,
    problem_at,
    rewards_to_take,
)
from engine.modes.expedition.state import Run
from engine.modes.roster import Roster
from engine.setup import BOSS, DANGERS, SEEDS, BotSettings, Data, Player, Setup
from engine.staging import Staging, staging_options


def setup_at(roster: Roster, run: Run, stop: int, player: Player) -> Setup:
    """Return the setup of a game at the stop, with the player in the first seat."""
    campaign, character = run.campaign, character_at(run, stop)
    company = [each for each in campaign.characters if each.name in character.company]
    rivals = [Player(each.name, _bot_at(roster, run, stop, each)) for each in (character, *company)]
    decks = (run.deck,) * roster.game.deck_per_seat + (deck_at(run, stop),)
    charms = [
        _charms_named(run, (*run.charms, *run.next_charms)),
        charms_at(run, stop),
        *(_charms_named(run, each.charms) for each in company),
    ]
    options = {
        **options_at(run, stop),
        **charm_options(charms),
        **staging_options(_staging_at(run, stop)),
    }
    return Setup((player, *rivals), decks, options)


def options_at(run: Run, stop: int) -> Data:
    """Return the setup options that the campaign gives the fight at the stop."""
    problem, step, early = problem_at(run, stop), run.trail[stop].step, run.campaign.early_options
    return {
        **run.campaign.options,
        **(early[step] if step < len(early) else {}),
        **(run.campaign.hard_options if run.trail[stop].kind == "hard" else {}),
        **character_at(run, stop).options,
        **(depth_of(run).options if run.trail[stop].kind != "boss" else {}),
        **(problem.options if problem else {}),
    }


def charms_at(run: Run, stop: int) -> list[Charm]:
    """Return the charms of the opponent at the stop. A boss's rule is first, and its second phase
    last."""
    own, later = own_charms(run, stop)
    lent = run.foe_charms if stop in _next_fights(run) else ()
    held = (*own, *(name for name in lent if name not in later))
    return _charms_named(run, held) + _charms_named(run, later, is_second_phase=True)


def seed_of_next_game(run: Run) -> int:
    """Return the random seed of the expedition's next game. It depends only on the expedition's
    seed and on how many games have been played."""
    return SeededChance(run.seed).pick(SEEDS, f"game {len(run.attempts)}")


def deck_at(run: Run, stop: int) -> Data:
    """Return the opponent's deck at the stop, or the deck that the whole table shares there."""
    campaign, character = run.campaign, character_at(run, stop)
    game = game_named(campaign.game)
    if not character.deck:
        return with_changes(game, run.deck, character.changes)
    changes = (*campaign.changes, *character.changes, *character.handicaps, *upgrades_at(run, stop))
    return with_changes(game, campaign.decks[character.deck], changes)


def upgrades_at(run: Run, stop: int) -> tuple[DeckChange, ...]:
    """Return the changes that strengthen the opponent's deck at the stop. Later stops have more."""
    return run.campaign.upgrades[: round(interpolated(run, stop, depth_of(run).upgrades))]


def _next_fights(run: Run) -> Collection[int]:
    """Return each stop that can be the player's next fight."""
    return first_fights(run.trail, next_stops(run)) if run.foe_charms else ()


def _charms_named(run: Run, names: Iterable[str], is_second_phase: bool = False) -> list[Charm]:
    """Return the campaign's charms of these names, each once, as a setup holds them."""
    entries = map(run.campaign.charm_named, dict.fromkeys(names))
    return [entry.at_the_table(is_second_phase) for entry in entries]


def _staging_at(run: Run, stop: int) -> Staging:
    hero, character = run.hero, character_at(run, stop)
    staging = Staging(run.trail[stop].step + 1, run.length, run.lives, hero.lives, hero.name)
    if not isinstance(character, Boss):
        return structs.replace(
            staging, coins=coins_at(run, stop), rewards=rewards_to_take(run, stop)
        )
    line = character.second_phase_line
    return structs.replace(staging, is_boss=True, stage=character.stage, second_phase_line=line)


def _bot_at(roster: Roster, run: Run, stop: int, character: Character) -> BotSettings:
    """Return a character's bot settings, scaled for the difficulty and the stop's position."""
    depth, bot = depth_of(run), character.bot
    factor = 1.0 if character.never_learns else interpolated(run, stop, depth.slips)
    mistakes, level = round(bot.mistakes * factor, 2), DANGERS[character.danger]
    if isinstance(character, Boss):
        level = BOSS
        if depth.boss_level and bot.kind not in roster.sparring:
            bot, mistakes = roster.levels[depth.boss_level], 0.0
    return replace(bot, level=level, mistakes=mistakes, speed=character.bot.speed)
