"""Words what the player may know of each stop, and of the route so far."""

from engine.catalog import game_named
from engine.charms import THEY
from engine.modes.expedition import runs
from engine.modes.expedition.campaign import Offer
from engine.modes.expedition.offers import rewards_at, visit_to
from engine.modes.expedition.state import Run
from engine.modes.expedition.stop_tables import charms_at, options_at
from engine.modes.expedition.text import (
    STOP_NAMES,
    VisitText,
    describe_idle_charms,
    describe_offer,
    describe_ordinary_winnings,
    describe_prices,
    describe_route,
    describe_winnings,
    table_facts,
)
from engine.setup import DANGERS
from tui.drawing.cells import Span
from tui.drawing.charms import charm_label
from tui.drawing.shown_charm import ASLEEP
from tui.expedition.blocks import ESSENTIAL, Block, block, charm_block
from tui.expedition.run_charms import opponents_charms
from tui.expedition.stop_signs import SIGNS

_RULE_RANK = 7
"""The rank of the block for an opponent's own charm."""
_DANGER_INKS = {1: "good", 2: "yellow", 3: "bad"}
_RESULTS = {"won": ("Beat ", "good"), "lost": ("Lost to ", "bad"), "drawn": ("Drew with ", "muted")}


def stop_blocks(run: Run, stop: int) -> list[Block]:
    """Return all that is known of a stop: what waits there, or what happened there."""
    kind = run.trail[stop].kind
    if stop in run.path:
        visits = [visit for visit in describe_route(run) if visit.stop == stop]
        lines = [Block(visit_spans(run, visit), is_joined=True) for visit in visits]
        return [*lines, block(visits[-1].story, "italic muted", 1)]
    if not run.trail[stop].is_fight:
        improvements = _improvement_blocks(run, stop) if kind == "camp" else []
        return [Block(heading_spans(run, stop)), block(_about_quiet_stop(run, stop)), *improvements]
    character = runs.character_at(run, stop)
    has_won_here = any(each.stop == stop and not each.score for each in run.attempts)
    facts = [f"{character.twist.rstrip('.')}."] if character.twist else []
    problem = runs.problem_at(run, stop)
    idle = describe_idle_charms(run, stop)
    totals = totals_block(run, stop)._replace(is_joined=True)
    if kind == "boss":  # Its rules matter more than its totals, and come first.
        above, below = [], [totals._replace(rank=4, is_joined=False)]
    else:  # A map's problem matters more too, and so does a charm that will not work.
        above, below = [totals._replace(rank=_RULE_RANK + 1 if problem or idle else ESSENTIAL)], []
    return [
        Block(heading_spans(run, stop)),
        *above,
        block(f'"{character.gloat if has_won_here else character.greeting}"', "italic muted", 0),
        block(character.style, "", 3),
        block(f"{problem.name}: {problem.about}" if problem else "", "cyan"),
        block(" ".join([*facts, *table_facts(run, stop)]), "cyan", 5)._replace(
            is_joined=bool(problem)
        ),
        block(idle, "warn"),
        *rule_blocks(run, stop),
        *below,
        *_prize_blocks(run, stop),
    ]


def totals_block(run: Run, stop: int) -> Block:
    """Return some figures with which a stop's opponent begins, once its charms are added up."""
    game = game_named(run.campaign.game)
    totals = game.tell_totals(options_at(run, stop), charms_at(run, stop))
    return block(f"Some of their totals: {', '.join(totals)}." if totals else "", "yellow bold")


def own_rule_blocks(run: Run, stop: int) -> list[Block]:
    """Return the charms that a stop's opponent always holds. A boss's are its rule."""
    own = runs.character_at(run, stop).charms
    return [charm_block(c, _RULE_RANK) for c in opponents_charms(run, stop) if c.name in own]


def rule_blocks(run: Run, stop: int) -> list[Block]:
    """Return the charms of a stop's opponent, and when a boss's second phase begins.

    The charms that are not the character's own are the first to shrink to their names.
    """
    charms, character = opponents_charms(run, stop), runs.character_at(run, stop)
    spare = [c for c in charms if c.state != ASLEEP and c.name not in character.charms]
    first = own_rule_blocks(run, stop)
    if spare:
        spans = [span for charm in spare for span in (*charm_block(charm).spans, (" ", ""))]
        names = " ".join(charm_label(charm)[0] for charm in spare)
        first.append(Block(spans[:-1], 2, [(names, "accent bold")]))
    second = [charm_block(charm, 6) for charm in charms if charm.state == ASLEEP]
    if second:
        when = game_named(run.campaign.game).second_phase_begins(THEY)
        heading = [("Second phase", "pink bold"), (f", {when}:", "pink")]
        second.insert(0, Block(heading, 5, [("Second phase:", "pink bold")]))
    return [
        each._replace(is_joined=bool(place))
        for group in (first, second)
        for place, each in enumerate(group)
    ]


def visit_spans(run: Run, visit: VisitText) -> list[Span]:
    """Return a line on what happened at one stop of the route."""
    glyph, ink = SIGNS[run.trail[visit.stop].kind]
    spans = [
        (f"{glyph} ", f"{ink} bold"),
        _RESULTS.get(visit.result, ("", "")),
        (visit.title, "bold"),
    ]
    return [*spans, (f": {', '.join(visit.gains)}", "muted")] if visit.gains else spans


def route_blocks(run: Run) -> list[Block]:
    """Return a line for each stop of the route so far."""
    lines = [visit_spans(run, visit) for visit in describe_route(run)]
    return [Block(line, 1, line[:3], is_joined=True) for line in lines]


def heading_spans(run: Run, stop: int) -> list[Span]:
    """Return the kind of a stop, with any opponent's name and danger."""
    kind = run.trail[stop].kind
    glyph, ink = SIGNS[kind]
    spans = [(f"{glyph} {STOP_NAMES[kind].upper()}", f"{ink} bold")]
    if run.trail[stop].is_fight:
        character = runs.character_at(run, stop)
        spans.append((f"  {character.name}", "accent bold"))
        if kind != "boss":
            spans.append((f"  {DANGERS[character.danger].title()}", _DANGER_INKS[character.danger]))
    return spans


def _about_quiet_stop(run: Run, stop: int) -> str:
    kind = run.trail[stop].kind
    if kind == "camp":
        return "Rest and win back a life, or make one improvement to your build."
    if kind == "trader":
        return f"Buy as many wares as you can pay for. {describe_prices(run, stop)}"
    return "Something waits here, and you will have a choice to make. There is no fight."


def _improvement_blocks(run: Run, stop: int) -> list[Block]:
    """Return what a camp would offer to improve, if the player reached it with this build."""
    titles = [describe_offer(run, o).title for o in visit_to(run, stop).offers if not o.lives]
    return [block(f"It would now offer: {'. '.join(titles)}.", "cyan", 1)] if titles else []


def prize_spans(run: Run, prize: Offer) -> list[Span]:
    """Return the words that name the one reward of a fight that is known beforehand."""
    offer = describe_offer(run, prize)
    return [("On offer: ", ""), (f"{offer.title}.", "pink bold" if offer.is_rare else "good bold")]


def _prize_blocks(run: Run, stop: int) -> list[Block]:
    """Return what a win pays, the one reward that is known beforehand, and for a hard fight what
    an ordinary one pays."""
    if not (offers := rewards_at(run, stop, 1)):
        return []
    offer, is_hard = describe_offer(run, offers[0]), run.trail[stop].kind == "hard"
    winnings = (f"Win {describe_winnings(run, stop)}.", "yellow bold" if is_hard else "")
    shown = prize_spans(run, offers[0])
    effect = block(offer.effect, "muted", 1)._replace(is_joined=True)
    if not is_hard:
        return [Block([winnings, (" ", ""), *shown]), effect]
    usual = f"An ordinary fight pays {describe_ordinary_winnings(run.campaign)}."
    comparison = block(usual, "", _RULE_RANK + 1)._replace(is_joined=True)
    return [Block([winnings]), comparison, Block(shown, is_joined=True), effect]
