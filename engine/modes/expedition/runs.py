"""The rules of a run, which is one expedition: a series of games that leads to a boss.

A run is never changed in place, and all its luck follows from its seed.
"""

from msgspec.structs import replace

from engine.catalog import game_named
from engine.chance import SeededChance
from engine.errors import DeckError
from engine.modes.expedition.campaign import Campaign, Character, Depth
from engine.modes.expedition.deck_changes import with_change
from engine.modes.expedition.state import Run
from engine.modes.expedition.trail import make_trail

OFFERS = 3


def new_run(campaign: Campaign, depth: int, seed: int, run_id: str) -> Run:
    """Return a new expedition with a random trail, at the difficulty `depth`, counting from 1."""
    trail = make_trail(campaign, campaign.depths[depth - 1].stops, SeededChance(seed))
    return Run(run_id, seed, depth, campaign, trail, campaign.decks[campaign.deck])


def depth_of(run: Run) -> Depth:
    """Return the difficulty level at which the expedition is played."""
    return run.campaign.depths[run.depth - 1]


def character_at(run: Run, stop: int) -> Character:
    """Return the opponent at the stop with this index in the trail."""
    return run.campaign.characters[run.trail[stop].character]


def is_owed_a_reward(run: Run) -> bool:
    """Return whether the player has won an expedition game and has yet to choose its reward."""
    return not run.is_over and len(run.taken) < len(run.path)


def next_stops(run: Run) -> tuple[int, ...]:
    """Return the index in the trail of each stop at which the player may play the next game."""
    if run.is_over:
        return ()
    if run.playing is not None:
        return (run.playing,)
    if run.path:
        return run.trail[run.path[-1]].ways
    return tuple(number for number, stop in enumerate(run.trail) if not stop.step)


def rewards_offered(run: Run, stop: int, most: int = OFFERS) -> list[int]:
    """Return up to `most` rewards for winning at a stop, as indexes into the campaign's rewards.

    All suit the player's deck. The first is the prize that the trail map shows, and only that one
    can be rare.
    """
    offers: list[int] = []
    for reward in run.trail[stop].rewards:
        if len(offers) == most:
            break
        if not (offers and run.campaign.rewards[reward].is_rare) and _keeps_deck_legal(run, reward):
            offers.append(reward)
    return offers


def with_stop_chosen(run: Run, stop: int) -> Run:
    """Return the expedition with that stop on its map chosen for the next game, or unchanged if the
    player may not go there."""
    if is_owed_a_reward(run) or stop not in next_stops(run):
        return run
    return replace(run, playing=stop)


def with_reward(run: Run, reward: int) -> Run:
    """Return the run with that reward taken, or unchanged if it is not on offer."""
    if not is_owed_a_reward(run) or reward not in rewards_offered(run, run.path[-1]):
        return run
    return replace(run, deck=deck_with_reward(run, reward), taken=(*run.taken, reward))


def deck_with_reward(run: Run, reward: int) -> dict[str, object]:
    """Return the player's deck as it would be after taking the campaign's reward of this index."""
    return with_change(game_named(run.campaign.game), run.deck, run.campaign.rewards[reward])


def _keeps_deck_legal(run: Run, reward: int) -> bool:
    """Return whether the player's deck would be legal with the campaign's reward of this index.

    It must stay legal when a character who shares the deck adds cards to it.
    """
    game = game_named(run.campaign.game)
    try:
        deck = deck_with_reward(run, reward)
        for character in run.campaign.characters:
            for change in () if character.deck else character.changes:
                with_change(game, deck, change)
    except DeckError:
        return False
    return True
