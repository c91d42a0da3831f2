"""Says what the player's charms add up to as a build, and which prizes go with them."""

from collections.abc import Collection

from engine.modes.expedition.campaign import Campaign, CharmEntry, DeckChange
from engine.modes.expedition.state import Run


def build_of(campaign: Campaign, charms: Collection[str]) -> str:
    """Return the name of the build that has most of these charms, or "" if none has two."""
    sizes = _sizes(campaign, charms)
    return max((name for name in sizes if sizes[name] > 1), key=sizes.__getitem__, default="")


def partner_of(run: Run, prize: DeckChange | CharmEntry) -> str:
    """Return the name of the player's newest charm that the prize goes with, or "" if none does.

    Two charms go together if they share a build, and the player has no more of any other build.
    """
    campaign = run.campaign
    if isinstance(prize, DeckChange):
        partners = {form for name in prize.goes_with for form in _forms_of(campaign, name)}
    else:
        sizes = _sizes(campaign, run.charms)
        leading = {build for build in prize.builds if sizes[build] == max(sizes.values())}
        partners = {each.name for each in campaign.charms if not leading.isdisjoint(each.builds)}
        partners -= _forms_of(campaign, prize.name)
    return next((name for name in reversed(run.charms) if name in partners), "")


def holds(run: Run, name: str) -> bool:
    """Return whether the player has the charm, or one that it can be improved into."""
    return not _forms_of(run.campaign, name).isdisjoint(run.charms)


def _forms_of(campaign: Campaign, name: str) -> set[str]:
    """Return the names of a charm and of every charm that it can be improved into."""
    forms: set[str] = set()
    while name and name not in forms:
        forms.add(name)
        name = campaign.charm_named(name).improves_to
    return forms


def _sizes(campaign: Campaign, charms: Collection[str]) -> dict[str, int]:
    """Return how many of these charms belong to each build."""
    held = [charm for charm in campaign.charms if charm.name in charms]
    return {build: sum(build in charm.builds for charm in held) for build in campaign.builds}
