"""The charms of a run, as its pages show them."""

from collections.abc import Iterable

from engine.catalog import game_named
from engine.modes.expedition.campaign import Campaign
from engine.modes.expedition.state import Run
from engine.modes.expedition.stop_tables import charms_at
from tui.drawing.seats import SEAT_INKS
from tui.drawing.shown_charm import ShownCharm, shown_charm
from tui.play.table_charms import Holder


def charms_named(
    campaign: Campaign, names: Iterable[str], is_own: bool = True
) -> tuple[ShownCharm, ...]:
    vocabulary = game_named(campaign.game).charm_effects
    return tuple(shown_charm(vocabulary, campaign.charm_named(name), is_own) for name in names)


def opponents_charms(run: Run, stop: int) -> list[ShownCharm]:
    vocabulary = game_named(run.campaign.game).charm_effects
    return [shown_charm(vocabulary, charm, is_own=False) for charm in charms_at(run, stop)]


def holders_in(run: Run) -> tuple[Holder, ...]:
    """Return the player's charms, and those that are lent to either side for the next fight."""
    holders = (
        Holder("You", SEAT_INKS[0], charms_named(run.campaign, run.charms)),
        Holder("One fight", SEAT_INKS[0], charms_named(run.campaign, run.next_charms)),
        Holder("Next opponent", SEAT_INKS[1], charms_named(run.campaign, run.foe_charms, False)),
    )
    return tuple(holder for holder in holders if holder.charms)
