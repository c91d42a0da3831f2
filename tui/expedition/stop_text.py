"""Words what the player may know of each stop, and of the route so far."""

from engine.catalog import game_named
from engine.charms import THEY
from engine.modes.expedition import runs
from engine.modes.expedition.offers import rewards_at
from engine.modes.expedition.state import Run, StopKind
from engine.modes.expedition.stop_tables import DANGERS
from engine.modes.expedition.text import (
    STOP_NAMES,
    VisitText,
    describe_offer,
    describe_route,
    table_facts,
)
from engine.text import count
from tui.drawing.cells import Span
from tui.drawing.shown_charm import ASLEEP
from tui.expedition.blocks import Block, block, charm_block
from tui.expedition.run_charms import opponents_charms
from tui.expedition.stop_signs import SIGNS

_DANGER_INKS = {1: "good", 2: "yellow", 3: "bad"}
_RESULT_INKS = {"won": "good", "lost": "bad", "drawn": "muted"}


def stop_blocks(run: Run, stop: int) -> list[Block]:
    """Return all that is known of a stop: what waits there, or what happened there."""
    kind = run.trail[stop].kind
    if stop in run.path:
        visit = describe_route(run)[run.path.index(stop)]
        return [Block(visit_spans(run, visit)), block(visit.story, "italic muted", 1)]
    if not run.trail[stop].is_fight:
        return [Block([_kind_span(kind)]), block(_about_quiet_stop(run, kind))]
    character = runs.character_at(run, stop)
    has_won_here = any(each.stop == stop and not each.score for each in run.attempts)
    heading = [_kind_span(kind), (f"  {character.name}", "accent bold")]
    if kind != "boss":
        heading.append((f"  {DANGERS[character.danger].title()}", _DANGER_INKS[character.danger]))
    facts = [f"{character.twist.rstrip('.')}."] if character.twist else []
    return [
        Block(heading),
        block(f'"{character.gloat if has_won_here else character.greeting}"', "italic muted", 0),
        block(character.style, "", 2),
        block(" ".join([*facts, *table_facts(run, stop)]), "cyan", 3),
        *rule_blocks(run, stop),
        *_prize_blocks(run, stop),
    ]


def rule_blocks(run: Run, stop: int) -> list[Block]:
    """Return the charms of a stop's opponent, and when a boss's second phase begins."""
    charms = opponents_charms(run, stop)
    first = [charm_block(charm, 6) for charm in charms if charm.state != ASLEEP]
    second = [charm_block(charm, 5) for charm in charms if charm.state == ASLEEP]
    if second:
        when = game_named(run.campaign.game).second_phase_begins(THEY)
        heading = ("Second phase", "pink bold")
        second.insert(0, Block([heading, (f", {when}:", "pink")], 4, [heading]))
    return [
        each._replace(is_joined=bool(place))
        for group in (first, second)
        for place, each in enumerate(group)
    ]


def visit_spans(run: Run, visit: VisitText) -> list[Span]:
    """Return a line on what happened at one stop of the route."""
    glyph, ink = SIGNS[run.trail[visit.stop].kind]
    spans = [(f"{glyph} ", f"{ink} bold"), (visit.title, "bold")]
    if visit.result:
        spans.append((f" {visit.result}", _RESULT_INKS[visit.result]))
    return [*spans, (f": {', '.join(visit.gains)}", "muted")] if visit.gains else spans


def route_blocks(run: Run) -> list[Block]:
    """Return a line for each stop of the route so far."""
    lines = [visit_spans(run, visit) for visit in describe_route(run)]
    return [Block(line, 1, line[:3], is_joined=True) for line in lines]


def _kind_span(kind: StopKind) -> Span:
    glyph, ink = SIGNS[kind]
    return f" {glyph} {STOP_NAMES[kind].upper()} ", f"{ink} bold reverse"


def _about_quiet_stop(run: Run, kind: StopKind) -> str:
    if kind == "camp":
        return "Rest and win back a life, or make one improvement to your build."
    if kind == "trader":
        coins = run.campaign.coins
        return (
            f"Spend your coins on as many wares as you can pay for. A common charm costs about "
            f"{coins.common}, and a life {coins.life}. You have {count(run.coins, 'coin')}."
        )
    return "Something waits here, and you will have a choice to make. There is no fight."


def _prize_blocks(run: Run, stop: int) -> list[Block]:
    """Return the coins for a win, and the one reward that is known beforehand."""
    offers = [describe_offer(run, offer) for offer in rewards_at(run, stop, 1)]
    coins = runs.coins_at(run, stop)
    win = f"Win {count(coins, 'coin')}," if coins else "Win,"
    return [
        Block([*heading, (f" {offer.effect}", "muted")], 1, heading)
        for offer in offers
        for heading in [
            [
                (f"{win} and choose from three rewards. One is ", ""),
                (f"{offer.title}.", "pink bold" if offer.is_rare else "good bold"),
            ]
        ]
    ]
