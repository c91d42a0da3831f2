"""The rules of a run: setting out, going to a stop, a fight's result, and taking an offer.

A run is never changed in place, and all its luck follows from its seed. A function that is asked
for something that the rules forbid returns the run unchanged.
"""

from msgspec.structs import replace

from engine.catalog import game_named
from engine.chance import SeededChance
from engine.modes.expedition.campaign import (
    Boss,
    Campaign,
    Character,
    Depth,
    Hero,
    Problem,
    TomlTable,
    TrailEvent,
)
from engine.modes.expedition.casting import stops_after, with_cast
from engine.modes.expedition.deck_changes import with_changes
from engine.modes.expedition.offers import price_of, refusal, visit_to, with_gain
from engine.modes.expedition.state import Attempt, Run, Visit
from engine.modes.expedition.trail import make_trail


def new_run(
    campaign: Campaign, depth: int, seed: int, run_id: str, hero: Hero | None = None
) -> Run:
    """Return a new run at the difficulty `depth`, counting from 1, as that hero or else the first.

    The trail depends only on the campaign, the depth and the seed.
    """
    hero, chance = hero or campaign.heroes[0], SeededChance(seed)
    trail = make_trail(campaign, campaign.depths[depth - 1], chance)
    trail, deck = with_cast(campaign, trail, (), chance), starting_deck(campaign, hero)
    run = Run(run_id, seed, depth, campaign, hero, trail, deck, hero.lives, hero.coins, hero.charms)
    return _without_early_traders(run)


def _without_early_traders(run: Run) -> Run:
    """Return a new run with an event or a camp in place of each trader whom some route reaches
    with too few coins for any ware, even after winning every fight. The last trader always stays.

    Nothing is drawn, so every other stop is as the seed made it.
    """
    campaign, trail = run.campaign, list(run.trail)
    traders = [number for number, stop in enumerate(trail) if stop.kind == "trader"]
    purses: list[int] = []
    for number, stop in enumerate(run.trail):
        before = [each for each in range(number) if number in trail[each].ways]
        purses.append(min((purses[each] for each in before), default=0) + coins_at(run, number))
        if number not in traders[:-1]:
            continue
        prices = [price_of(campaign.coins, campaign.prizes[each]) for each in stop.rewards]
        if purses[number] < min(prices, default=campaign.coins.life):
            beside = {each.kind for each in trail if each.step == stop.step}
            steps = {stop.step, *(each.step for each in trail if each.kind == "event")}
            suits_event = "camp" in beside or "event" not in beside
            is_event = suits_event and len(steps) <= len(campaign.events)
            trail[number] = replace(stop, kind="event" if is_event else "camp", rewards=())
    return replace(run, trail=tuple(trail))


def starting_deck(campaign: Campaign, hero: Hero) -> TomlTable:
    return dict(with_changes(game_named(campaign.game), campaign.decks[hero.deck], hero.changes))


def depth_of(run: Run) -> Depth:
    """Return the difficulty level at which the expedition is played."""
    return run.campaign.depths[run.depth - 1]


def character_at(run: Run, stop: int) -> Character:
    """Return the opponent at the fight with this index in the trail."""
    character = run.trail[stop].character
    assert character is not None
    return run.campaign.cast[character]


def boss_of(run: Run) -> Boss:
    boss = character_at(run, -1)
    assert isinstance(boss, Boss)
    return boss


def problem_at(run: Run, stop: int) -> Problem | None:
    name = run.trail[stop].problem
    return next((problem for problem in run.campaign.problems if problem.name == name), None)


def event_of(run: Run, visit: Visit) -> TrailEvent | None:
    return None if visit.event is None else run.campaign.events[visit.event]


def coins_at(run: Run, stop: int) -> int:
    """Return the coins for winning at a stop."""
    coins, kind = run.campaign.coins, run.trail[stop].kind
    if kind not in ("fight", "hard"):
        return 0
    return coins.fight[character_at(run, stop).danger - 1] + (coins.hard if kind == "hard" else 0)


def next_stops(run: Run) -> tuple[int, ...]:
    """Return the index in the trail of each stop to which the player may go next."""
    if run.is_over:
        return ()
    if run.playing is not None:
        return (run.playing,)
    if run.visits:
        return run.trail[run.visits[-1].stop].ways
    return tuple(number for number, stop in enumerate(run.trail) if not stop.step)


def reachable(run: Run) -> set[int]:
    """Return the index of every stop that the player can still reach."""
    return {each for stop in next_stops(run) for each in (stop, *stops_after(run.trail, stop))}


def with_stop_chosen(run: Run, stop: int) -> Run:
    """Return the run at that stop: playing its fight, or with its offers open."""
    if run.open_visit or stop not in next_stops(run):
        return run
    if run.trail[stop].is_fight:
        return replace(run, playing=stop)
    return replace(run, visits=(*run.visits, visit_to(run, stop)))


def with_result(run: Run, score: float) -> Run:
    """Return the run after the fight that is being played, in which the player had that score.

    A win earns coins and a reward, and a loss costs a life. Whatever the result, the player goes
    on past the stop, unless it is the boss's or the run has ended there.
    """
    stop = run.playing
    assert stop is not None
    run = replace(
        run,
        attempts=(*run.attempts, Attempt(stop, score)),
        lives=run.lives if score else run.lives - 1,
        next_charms=(),
        foe_charms=(),
        playing=None,
        is_dealt=False,
    )
    if score == 1:
        visits = (*run.visits, visit_to(run, stop))
        run = replace(run, coins=run.coins + coins_at(run, stop), visits=visits)
    elif run.lives and run.trail[stop].kind != "boss":
        run = replace(run, visits=(*run.visits, Visit(stop)))
    if run.is_over or not run.campaign.most_meetings:
        return run
    return replace(run, trail=with_cast(run.campaign, run.trail, run.path, SeededChance(run.seed)))


def why_not(run: Run, offer: int) -> str:
    """Return why the open visit's offer of this index cannot be taken, or "" if it can."""
    visit = run.open_visit
    if visit is None or offer not in range(len(visit.offers)):
        return "That is not on offer."
    if offer in visit.taken:
        return "Sold." if run.trail[visit.stop].kind == "trader" else "Taken."
    return refusal(run, visit.offers[offer])


def rewards_to_take(run: Run, stop: int) -> int:
    """Return how many offers the player may take at a stop that is not a trader's."""
    return run.campaign.hard_rewards if run.trail[stop].kind == "hard" else 1


def with_offer_taken(run: Run, offer: int) -> Run:
    """Return the run with the open visit's offer of this index taken.

    That ends the visit, unless it is to a trader or there is another reward to take.
    """
    visit = run.open_visit
    if visit is None or why_not(run, offer):
        return run
    chosen, taken = visit.offers[offer], (*visit.taken, offer)
    most = min(len(visit.offers), rewards_to_take(run, visit.stop))
    is_open = run.trail[visit.stop].kind == "trader" or len(taken) < most
    visit, run = replace(visit, taken=taken, is_open=is_open), with_gain(run, chosen)
    if gamble := chosen.gamble:
        luck = SeededChance(run.seed).pick(100, f"gamble {offer} at {visit.stop}")
        visit = replace(visit, is_lucky=luck < gamble.percent)
        run = with_gain(run, gamble.win if visit.is_lucky else gamble.lose)
    return replace(run, visits=(*run.visits[:-1], visit))


def can_leave(run: Run) -> bool:
    """Return whether the player may end the open visit without taking anything more.

    An event must be answered, unless every one of its choices is refused.
    """
    visit = run.open_visit
    if visit is None:
        return False
    return visit.event is None or all(refusal(run, offer) for offer in visit.offers)


def with_stop_left(run: Run) -> Run:
    """Return the run with the open visit ended: a reward skipped, or a camp or a trader left."""
    if not can_leave(run):
        return run
    return replace(run, visits=(*run.visits[:-1], replace(run.visits[-1], is_open=False)))
