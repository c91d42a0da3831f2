"""Sets up the game at one stop on an expedition's map: the opponents, their skill and the decks."""

from dataclasses import replace

from engine.catalog import game_named
from engine.chance import SeededChance
from engine.modes.expedition.campaign import Character, DeckChange
from engine.modes.expedition.deck_changes import with_changes
from engine.modes.expedition.runs import character_at, depth_of
from engine.modes.expedition.state import Run
from engine.modes.roster import Roster
from engine.setup import SEEDS, BotSettings, Data, Player, Setup

DANGERS = {1: "gentle", 2: "tough", 3: "deadly"}
"""The word for each value of `Character.danger`, which is shown in place of the bot's level."""


def setup_at(roster: Roster, run: Run, stop: int, player: Player) -> Setup:
    """Return the setup of a game at the stop, with the player in the first seat."""
    campaign, character = run.campaign, character_at(run, stop)
    seated = [character, *(each for each in campaign.characters if each.name in character.company)]
    rivals = [Player(each.name, _bot_at(roster, run, stop, each)) for each in seated]
    decks = (run.deck,) * roster.game.deck_per_seat + (deck_at(run, stop),)
    return Setup((player, *rivals), decks, {**campaign.options, **character.options})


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
    changes = (*campaign.changes, *character.changes, *upgrades_at(run, stop))
    return with_changes(game, campaign.decks[character.deck], changes)


def upgrades_at(run: Run, stop: int) -> tuple[DeckChange, ...]:
    """Return the changes that strengthen the opponent's deck at the stop. Later stops have more."""
    return run.campaign.upgrades[: round(_interpolated(run, stop, depth_of(run).upgrades))]


def _bot_at(roster: Roster, run: Run, stop: int, character: Character) -> BotSettings:
    """Return a character's bot settings, scaled for the difficulty and the stop's position."""
    depth, bot = depth_of(run), character.bot
    factor = 1.0 if character.never_learns else _interpolated(run, stop, depth.slips)
    mistakes, level = round(bot.mistakes * factor, 2), DANGERS[character.danger]
    if bot.kind in roster.sparring:
        level = bot.kind
    elif not run.trail[stop].ways:
        level = "boss"
        if depth.boss_level:
            bot, mistakes = roster.levels[depth.boss_level], 0.0
    return replace(bot, level=level, mistakes=mistakes, speed=character.bot.speed)


def _interpolated(run: Run, stop: int, ends: tuple[float, float]) -> float:
    """Return a difficulty setting's value at this stop of the expedition, interpolated linearly
    between `ends`, its values in the first game and in the last."""
    first, last = ends
    return first + (last - first) * run.trail[stop].step / (run.length - 1)
