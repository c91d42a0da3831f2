"""Chooses the tables on which the charm networks are trained: fights from random expeditions."""

from dataclasses import replace
from random import Random

from msgspec import structs

from ai.catalog import strategy_for
from engine.catalog import game_named
from engine.charms import Charm, CharmEffect, Vocabulary, charm_options, read_charms
from engine.modes.expedition.campaign import Campaign, DeckChange
from engine.modes.expedition.deck_changes import with_changes
from engine.modes.expedition.runs import new_run
from engine.modes.expedition.state import Run
from engine.modes.expedition.stop_tables import setup_at
from engine.modes.roster import Roster
from engine.setup import SEEDS, Player, Setup
from saves.game_data import campaign_for

_BOSS_SHARE = 0.2
_MOST_FOUND = 10
"""The most charms and deck changes that the player has found before a fight."""
_BUILD_SHARE = 0.4
"""The share of the players who have pursued one build."""
_VARIED_SHARE = 0.5
"""The share of the training tables whose charms are not quite the campaign's."""
_NEW_AMOUNT_SHARE = 0.3
"""The share of the effects at such a table whose amount is changed."""
_MOST_BORROWED = 3
"""The most further charms, from anywhere in the campaign, that a seat holds at such a table."""


def expedition_table(game: str, rng: Random) -> Setup:
    """Return a fight with charms from a random run, in which the player has a random build."""
    campaign, bots = campaign_for(game), strategy_for(game)
    roster = Roster(bots.game, bots.levels, bots.kinds, bots.sparring, ())
    depth, hero = rng.randint(1, len(campaign.depths)), rng.choice(campaign.heroes)
    run = new_run(campaign, depth, rng.randrange(SEEDS), "", hero)
    *fights, boss = [number for number, stop in enumerate(run.trail) if stop.is_fight]
    stop = boss if rng.random() < _BOSS_SHARE else rng.choice(fights)
    found = rng.randint(0, min(_MOST_FOUND, run.trail[stop].step + 1))
    return setup_at(roster, _with_finds(run, found, rng), stop, Player("A"))


def varied_expedition_table(game: str, rng: Random) -> Setup:
    """Return an expedition's fight, often with other charms and amounts than the campaign gives.

    So a network learns what effects do, and still serves after the campaign has been changed.
    """
    setup, vocabulary = expedition_table(game, rng), game_named(game).charm_effects
    if rng.random() >= _VARIED_SHARE:
        return setup
    every = [entry.at_the_table() for entry in campaign_for(game).charms]
    varied = []
    for held in read_charms(vocabulary, setup.options, len(setup.players)):
        borrowed = rng.choices(every, k=rng.randint(0, _MOST_BORROWED))
        named = {charm.name: charm for charm in (*borrowed, *held)}
        varied.append([_with_new_amounts(vocabulary, charm, rng) for charm in named.values()])
    return replace(setup, options={**setup.options, **charm_options(varied)})


def _with_finds(run: Run, count: int, rng: Random) -> Run:
    """Return the run with that many random charms and deck changes, and at least one charm."""
    campaign, finds = run.campaign, _findable(run.campaign)
    rng.shuffle(finds)
    if campaign.builds and rng.random() < _BUILD_SHARE:
        build = rng.choice(list(campaign.builds))
        own = [c.name for c in campaign.charms if build in c.builds and c.name in finds]
        finds = [*rng.sample(own, min(len(own), (count + 1) // 2)), *finds]
    changes = [each for each in finds[:count] if isinstance(each, DeckChange)]
    charms = dict.fromkeys([*run.charms, *(f for f in finds[:count] if isinstance(f, str))])
    deck = dict(with_changes(game_named(campaign.game), run.deck, changes))
    return structs.replace(
        run, deck=deck, charms=tuple(charms) or (rng.choice(campaign.charms).name,)
    )


def _findable(campaign: Campaign) -> list[DeckChange | str]:
    """Return the deck changes, and the names of the charms, that rewards and camps offer."""
    charms = [charm.name for charm in campaign.charms if charm.rarity != "special"]
    return [*charms, *campaign.rewards, *campaign.improvements]


def _with_new_amounts(vocabulary: Vocabulary, charm: Charm, rng: Random) -> Charm:
    def varied(effect: CharmEffect) -> CharmEffect:
        amount = effect.amount + rng.choice((-1, 1)) * rng.randint(1, 1 + abs(effect.amount) // 2)
        is_allowed = amount != 0 and amount in vocabulary[effect.kind].amounts
        is_changed = is_allowed and rng.random() < _NEW_AMOUNT_SHARE
        return structs.replace(effect, amount=amount) if is_changed else effect

    return structs.replace(charm, effects=tuple(map(varied, charm.effects)))
