"""Words the ways that the player can take next, side by side, and where coins can be spent."""

from collections.abc import Iterable

from engine.catalog import game_named
from engine.modes.expedition import runs
from engine.modes.expedition.casting import stops_after
from engine.modes.expedition.offers import rewards_at
from engine.modes.expedition.score import COINS_TO_A_POINT
from engine.modes.expedition.state import Run
from engine.modes.expedition.stop_tables import charms_at, options_at
from engine.modes.expedition.text import describe_prices, describe_winnings
from engine.text import count
from tui.expedition.blocks import Block, block
from tui.expedition.stop_text import heading_spans, prize_spans

_BRIEFS = {
    "camp": "Win back a life, or make one improvement.",
    "event": "A choice to make, and no fight.",
    "boss": "The last fight. A loss costs a life, and you try again while you have one.",
}


def ways_by_arrow(run: Run) -> dict[str, int]:
    """Return the next stop that each arrow key selects. Every arrow selects one."""
    ways = sorted(runs.next_stops(run), key=lambda stop: run.trail[stop].lane)
    return {"↑": ways[0], "→": ways[(len(ways) - 1) // 2], "↓": ways[-1]}


def arrows_for_ways(run: Run) -> dict[int, str]:
    """Return the arrow that is shown for each next stop, from the top down."""
    ways = ways_by_arrow(run)
    arrows = {1: "→", 2: "↑↓"}.get(len({*ways.values()}), "↑→↓")
    return {ways[arrow]: arrow for arrow in arrows}


def way_blocks(run: Run) -> list[Block]:
    """Return what each next stop is and pays, and short of the boss what coins are good for."""
    blocks = []
    for stop, arrow in arrows_for_ways(run).items():
        heading = [(f"{arrow} ", "accent bold"), *heading_spans(run, stop)]
        if life := _life_at(run, stop):
            heading.append((f"  {life} life", ""))
        onward = (stop, *stops_after(run.trail, stop))
        if _has_trader(run, runs.reachable(run)) and not _has_trader(run, onward):
            heading.append(("  No trader that way", "warn"))
        blocks += [Block(heading), _about(run, stop)._replace(is_joined=True)]
    if runs.next_stops(run)[0] == len(run.trail) - 1:
        return blocks
    return [*blocks, coins_block(run)]


def _life_at(run: Run, stop: int) -> int | None:
    if not run.trail[stop].is_fight:
        return None
    return game_named(run.campaign.game).starting_life(options_at(run, stop), charms_at(run, stop))


def _about(run: Run, stop: int) -> Block:
    """Return what a stop offers. If there is room, it names the reward that is known beforehand."""
    if run.trail[stop].kind == "trader":
        return block(describe_prices(run, stop))
    if not (run.trail[stop].is_fight and (offers := rewards_at(run, stop, 1))):
        return block(_BRIEFS.get(run.trail[stop].kind, ""))
    winnings = (f"Win {describe_winnings(run, stop)}.", "")
    return Block([winnings, (" ", ""), *prize_spans(run, offers[0])], brief=[winnings])


def coins_block(run: Run) -> Block:
    """Return whether a trader lies ahead, and what coins score, if the run has coins at all."""
    if not (run.coins or _has_trader(run, range(len(run.trail)))):
        return block("")
    beyond = f"over {run.hero.coins}" if run.hero.coins else "that you keep"
    worth = f"Every {count(COINS_TO_A_POINT, 'coin')} {beyond} score a point."
    if _has_trader(run, runs.reachable(run)):
        return block(worth, "muted", 0)
    return Block([("No trader lies ahead on any way. ", "warn bold"), (worth, "")])


def _has_trader(run: Run, stops: Iterable[int]) -> bool:
    return any(run.trail[stop].kind == "trader" for stop in stops)
