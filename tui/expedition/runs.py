"""The rules of a run. Each function gives the next run, and all luck follows from its seed."""

from dataclasses import replace as with_settings
from random import Random

from msgspec.structs import replace

from ai.catalog import strategy_for
from engine.catalog import game_named
from engine.errors import DeckError
from engine.setup import BotSettings, Data, Player, Setup
from saves.expeditions import Attempt, Campaign, Character, DeckChange, Depth, Run
from tui.expedition.changes import changed, with_changes
from tui.expedition.trail import lay_trail
from tui.play.table_choices import SEEDS

OFFERS = 3
DANGERS = {1: "gentle", 2: "tough", 3: "deadly"}
"""At the table, these stand in for the name of a level."""


def new_run(campaign: Campaign, depth: int, seed: int, run_id: str) -> Run:
    trail = lay_trail(campaign, campaign.depths[depth - 1].stops, Random(f"{seed}/trail"))
    return Run(run_id, seed, depth, campaign, trail, campaign.decks[campaign.deck])


def depth_of(run: Run) -> Depth:
    return run.campaign.depths[run.depth - 1]


def character_at(run: Run, stop: int) -> Character:
    return run.campaign.characters[run.trail[stop].character]


def is_owed_a_reward(run: Run) -> bool:
    return not run.is_over and len(run.taken) < len(run.path)


def ways_on(run: Run) -> tuple[int, ...]:
    """The stops that the player may go to next. After a loss they are the same, freshly dealt."""
    if run.is_over:
        return ()
    if run.playing is not None:
        return (run.playing,)
    if run.path:
        return run.trail[run.path[-1]].ways
    return tuple(number for number, stop in enumerate(run.trail) if not stop.step)


def offers_at(run: Run, stop: int, most: int = OFFERS) -> list[int]:
    """The rewards for winning there, with the deck as it is now.

    The first is the stop's prize, and no other is a rare one.
    """
    offers: list[int] = []
    for reward in run.trail[stop].rewards:
        if len(offers) == most:
            break
        if not (offers and run.campaign.rewards[reward].is_rare) and _fits(run, reward):
            offers.append(reward)
    return offers


def going_to(run: Run, stop: int) -> Run:
    if is_owed_a_reward(run) or stop not in ways_on(run):
        return run
    return replace(run, playing=stop)


def with_result(run: Run, score: float) -> Run:
    assert run.playing is not None
    attempts = (*run.attempts, Attempt(run.playing, score))
    return replace(run, attempts=attempts, playing=None, is_dealt=False)


def taking(run: Run, reward: int) -> Run:
    if not is_owed_a_reward(run) or reward not in offers_at(run, run.path[-1]):
        return run
    return replace(run, deck=deck_with(run, reward), taken=(*run.taken, reward))


def deck_with(run: Run, reward: int) -> dict[str, object]:
    return changed(game_named(run.campaign.game), run.deck, run.campaign.rewards[reward])


def _fits(run: Run, reward: int) -> bool:
    """A shared deck must stay legal with whatever a character shuffles into it, too."""
    game = game_named(run.campaign.game)
    try:
        deck = deck_with(run, reward)
        for character in run.campaign.characters:
            for change in () if character.deck else character.changes:
                changed(game, deck, change)
    except DeckError:
        return False
    return True


# The table at a stop


def setup_at(run: Run, stop: int, player: Player) -> tuple[Setup, int]:
    """With its seed, for the run's next game. The player has the first seat."""
    campaign, character = run.campaign, character_at(run, stop)
    rivals = [Player(each.name, bot_at(run, stop, each)) for each in table_at(run, stop)]
    decks = (run.deck,) * game_named(campaign.game).deck_per_seat + (deck_at(run, stop),)
    setup = Setup((player, *rivals), decks, {**campaign.options, **character.options})
    return setup, Random(f"{run.seed}/game/{len(run.attempts)}").randrange(SEEDS)


def table_at(run: Run, stop: int) -> list[Character]:
    character = character_at(run, stop)
    return [character, *(c for c in run.campaign.characters if c.name in character.company)]


def deck_at(run: Run, stop: int) -> Data:
    """The opponent's deck, or the one that the whole table shares."""
    campaign, character = run.campaign, character_at(run, stop)
    game = game_named(campaign.game)
    if not character.deck:
        return with_changes(game, run.deck, character.changes)
    changes = (*campaign.changes, *character.changes, *upgrades_at(run, stop))
    return with_changes(game, campaign.decks[character.deck], changes)


def upgrades_at(run: Run, stop: int) -> tuple[DeckChange, ...]:
    return run.campaign.upgrades[: round(_along(run, stop, depth_of(run).upgrades))]


def bot_at(run: Run, stop: int, character: Character) -> BotSettings:
    depth, bot = depth_of(run), character.bot
    slips = 1.0 if character.never_learns else _along(run, stop, depth.slips)
    mistakes, speed, level = round(bot.mistakes * slips, 2), bot.speed, DANGERS[character.danger]
    if bot.kind in strategy_for(run.campaign.game).sparring:
        level = bot.kind
    elif not run.trail[stop].ways:
        level = "boss"
        if depth.boss_level:
            bot, mistakes = strategy_for(run.campaign.game).levels[depth.boss_level], 0.0
    return with_settings(bot, level=level, mistakes=mistakes, speed=speed)


def _along(run: Run, stop: int, ends: tuple[float, float]) -> float:
    first, last = ends
    return first + (last - first) * run.trail[stop].step / (run.length - 1)
