"""Checks that a campaign's parts fit together, so that a slip in its file is named at once."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from engine.catalog import game_named
from engine.charms import check_charm
from engine.errors import SetupError
from engine.modes.expedition.campaign import ANY, Campaign, Offer
from engine.text import suggestion

MOST_STEPS = 14
"""The longest trail that can be seen whole in the smallest window."""


def check_campaign(campaign: Campaign) -> None:
    """Raise `SetupError` if the campaign names something that it lacks, or cannot make a trail."""
    charms = _names("charm", (charm.name for charm in campaign.charms))
    problems = _names("problem", (problem.name for problem in campaign.problems))
    _names("character", (each.name for each in campaign.cast))
    _names("event", (event.name for event in campaign.events))
    _names("hero", (hero.name for hero in campaign.heroes))
    _check_known("spare_charms", "charm", campaign.spare_charms, charms)
    improvements = (each for each in campaign.improvements if isinstance(each, str))
    _check_known("improvements", "charm", improvements, charms)
    for reward in campaign.rewards:
        _check_known("rewards", "charm", reward.goes_with, charms)
    for charm in campaign.charms:
        check_charm(game_named(campaign.game).charm_effects, charm)
        _check_known(charm.name, "build", charm.builds, campaign.builds)
        _check_known(charm.name, "charm", [charm.improves_to], charms)
    for hero in campaign.heroes:
        _check_known(hero.name, "charm", hero.charms, charms)
        _check_known(hero.name, "deck", [hero.deck], campaign.decks)
    for each in campaign.cast:
        _check_known(each.name, "charm", (*each.charms, *each.spare_charms), charms)
        _check_known(each.name, "deck", [each.deck], campaign.decks)
        _check_known(each.name, "problem", each.problems, problems)
        _check_known(each.name, "character", each.company, [c.name for c in campaign.characters])
    for boss in campaign.bosses:
        _check_known(boss.name, "charm", boss.second_phase, charms)
    for event in campaign.events:
        for part in (part for choice in event.choices for part in parts_of(choice)):
            _check_known(event.name, "charm", [part.charm], [*charms, "common", "rare"])
            _check_known(event.name, "charm", [part.lose_charm], [*charms, ANY])
            _check_known(event.name, "charm", [part.next_charm, part.foe_charm], charms)
        if not all(choice.label for choice in event.choices):
            raise SetupError(f"{event.name}: every choice needs a label")
    for depth in campaign.depths:
        if not 2 <= depth.fights[0] <= depth.fights[1] <= depth.steps <= MOST_STEPS:
            rule = f"2 <= least fights <= most fights <= steps <= {MOST_STEPS}"
            raise SetupError(f"{depth.name}: a depth needs {rule}")
    if campaign.heroes[0].earned_by:
        raise SetupError(f"{campaign.heroes[0].name}: the first hero cannot have to be earned")


def parts_of(offer: Offer) -> Iterator[Offer]:
    """Yield the offer, and both sides of its gamble."""
    yield offer
    if offer.gamble:
        yield from parts_of(offer.gamble.win)
        yield from parts_of(offer.gamble.lose)


def _names(noun: str, names: Iterable[str]) -> list[str]:
    """Return the names as a list, or raise `SetupError` if one is used twice."""
    uses = Counter(names)
    for name, times in uses.items():
        if times > 1:
            raise SetupError(f"more than one {noun} is called '{name}'")
    return list(uses)


def _check_known(where: str, noun: str, names: Iterable[str], known: Collection[str]) -> None:
    """Raise `SetupError` unless each name is empty or known."""
    for name in names:
        if name and name not in known:
            raise SetupError(f"{where}: unknown {noun} '{name}'; {suggestion(name, known)}")
