"""Makes what each stop offers, and says whether the player can take an offer and what it does."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, islice, takewhile

from msgspec.structs import replace

from engine.catalog import game_named
from engine.chance import Chance, SeededChance
from engine.errors import DeckError
from engine.modes.expedition.builds import holds, partner_of
from engine.modes.expedition.campaign import ANY, CharmEntry, Coins, DeckChange, Offer
from engine.modes.expedition.casting import first_fights
from engine.modes.expedition.deck_changes import with_change
from engine.modes.expedition.opponents import own_charms
from engine.modes.expedition.state import Run, Visit
from engine.text import count

OFFERS = 3
"""The number of rewards from which the winner of a fight chooses."""
_CHARMS_FOR_SALE, _CHANGES_FOR_SALE = 3, 2
_Prize = DeckChange | CharmEntry


def visit_to(run: Run, stop: int) -> Visit:
    """Return the visit that begins when the player reaches a stop, or wins its fight."""
    kind = run.trail[stop].kind
    if kind == "event":
        return _event_visit(run, stop)
    if kind == "camp":
        offers = _camp_offers(run)
    else:
        offers = _wares(run, stop) if kind == "trader" else rewards_at(run, stop)
    return Visit(stop, tuple(offers), is_open=bool(offers))


def rewards_at(run: Run, stop: int, most: int = OFFERS) -> list[Offer]:
    """Return the rewards for winning a fight now. The first is the prize that the trail shows.

    The others are those that the run has offered least often. If the campaign says so, the second
    goes with the player's charms, and the last is a charm when one is due.
    """
    prizes = [run.campaign.prizes[number] for number in run.trail[stop].rewards]
    chosen: list[_Prize] = []

    def first_of(candidates: Iterable[_Prize]) -> list[_Prize]:
        """Return the first candidate that can be offered beside those chosen, if there is one."""
        new = (each for each in candidates if each not in chosen)
        return list(islice(_suitable(run, chain(chosen, new)), len(chosen), len(chosen) + 1))

    while len(chosen) < most and (drawn := first_of(prizes)):
        if chosen:  # The sort stays as it was drawn, so that charms grow no more common.
            is_due = len(chosen) == OFFERS - 1 and _is_charm_due(run, chosen)
            sort = CharmEntry if is_due else type(drawn[0])
            alike = _freshest_first(run, [each for each in prizes if isinstance(each, sort)])
            drawn = first_of(_build_first(run, alike) if len(chosen) == 1 else alike) or drawn
        chosen += drawn
    return [_offer_of(prize) for prize in chosen]


def _freshest_first(run: Run, prizes: Sequence[_Prize]) -> list[_Prize]:
    """Return the prizes in order of how often the run has offered them, the least often first."""
    offers = [offer for visit in run.visits for offer in visit.offers]
    charms = Counter(offer.charm for offer in offers)
    changes = [change for offer in offers for change in offer.changes]

    def times_offered(prize: _Prize) -> int:
        return charms[prize.name] if isinstance(prize, CharmEntry) else changes.count(prize)

    return sorted(prizes, key=times_offered)


def _is_charm_due(run: Run, chosen: Sequence[_Prize]) -> bool:
    """Return whether these rewards need a charm, because the wins before them have offered none."""
    every = run.campaign.charm_every
    if not every or any(isinstance(each, CharmEntry) for each in chosen):
        return False
    wins = [visit for visit in run.visits if visit.offers and run.trail[visit.stop].is_fight]
    dry = takewhile(lambda visit: not any(each.charm for each in visit.offers), reversed(wins))
    return len(list(dry)) >= every - 1


def _build_first(run: Run, prizes: Sequence[_Prize]) -> Sequence[_Prize]:
    """Return the prizes with those that go with the player's charms first, if the campaign's
    offers follow the build."""
    if not run.campaign.follows_build:
        return prizes
    return sorted(prizes, key=lambda prize: not partner_of(run, prize))


def refusal(run: Run, offer: Offer) -> str:
    """Return a sentence on why the player cannot take the offer, or "" if they can."""
    if offer.lives > 0 and run.lives >= run.hero.lives:
        return "You have all your lives."
    if run.lives + offer.lives < 1:
        return "It could cost your last life."
    if offer.lose_charm == ANY:
        return "You have no charm to give."
    if offer.lose_charm and offer.lose_charm not in run.charms:
        return f"You do not have {offer.lose_charm}."
    if offer.charm in ("common", "rare"):
        return "There is no such charm left to find."
    for name in (offer.charm, offer.next_charm):
        if name and holds(run, name):
            return f"You have {name} already."
    if offer.next_charm in run.next_charms:
        return f"You have {offer.next_charm} already."
    if offer.foe_charm in run.foe_charms:
        return f"Your next opponent has {offer.foe_charm} already."
    if offer.reward or not _keeps_deck_legal(run, offer.changes):
        return "Your deck cannot be changed in that way."
    if run.coins + offer.coins < 0:
        return f"You need {count(-offer.coins - run.coins, 'more coin')}."
    if offer.gamble:
        paid = with_gain(run, offer)
        return refusal(paid, offer.gamble.lose) or refusal(paid, offer.gamble.win)
    return ""


def with_gain(run: Run, offer: Offer) -> Run:
    """Return the run with all that the offer gives and takes, apart from its gamble."""
    deck = run.deck
    for change in offer.changes:
        deck = with_change(game_named(run.campaign.game), deck, change)
    return replace(
        run,
        deck=deck,
        coins=run.coins + offer.coins,
        lives=min(run.hero.lives, run.lives + offer.lives),
        charms=_with_name((name for name in run.charms if name != offer.lose_charm), offer.charm),
        next_charms=_with_name(run.next_charms, offer.next_charm),
        foe_charms=_with_name(run.foe_charms, offer.foe_charm),
    )


def _with_name(names: Iterable[str], name: str) -> tuple[str, ...]:
    """Return the names followed by `name`, unless that is empty or among them."""
    return tuple(dict.fromkeys(filter(None, (*names, name))))


def _offer_of(prize: _Prize, price: int = 0) -> Offer:
    if isinstance(prize, CharmEntry):
        return Offer(charm=prize.name, coins=-price)
    return Offer(changes=(prize,), coins=-price)


def _suitable(run: Run, prizes: Iterable[_Prize]) -> Iterator[_Prize]:
    """Yield the prizes that the player could take, with no two about one card, and no more than one
    rare deck change."""
    subjects: set[Hashable] = set()
    for prize in prizes:
        if isinstance(prize, CharmEntry):
            if not holds(run, prize.name):
                yield prize
            continue
        if not _is_of_use(run, prize):
            continue
        about: set[Hashable] = {
            card.get("name") or tuple(sorted(card.items()))
            for card in (prize.card, prize.into)
            if card
        }
        if prize.is_rare:
            about.add(("rare",))
        if not about & subjects and _keeps_deck_legal(run, [prize]):
            subjects |= about
            yield prize


def _is_of_use(run: Run, reward: DeckChange) -> bool:
    """Return whether the player has any charm that the reward is made for."""
    return not reward.goes_with or bool(partner_of(run, reward))


def _wares(run: Run, stop: int) -> list[Offer]:
    """Return what a trader sells: a few charms, a few deck changes and a life."""
    coins = run.campaign.coins
    prizes = [run.campaign.prizes[number] for number in run.trail[stop].rewards]
    stock: list[_Prize] = []
    for sort, size in ((CharmEntry, _CHARMS_FOR_SALE), (DeckChange, _CHANGES_FOR_SALE)):
        alike = _freshest_first(run, [each for each in prizes if isinstance(each, sort)])
        first = list(islice(_suitable(run, _build_first(run, alike)), 1))
        others = (each for each in alike if each not in first)
        stock += islice(_suitable(run, chain(first, others)), size)
    return [
        *(_offer_of(each, price_of(coins, each)) for each in stock),
        Offer(lives=1, coins=-coins.life),
    ]


def price_of(coins: Coins, prize: _Prize) -> int:
    """Return what a trader asks for a deck change or a charm."""
    if isinstance(prize, DeckChange):
        return 2 * coins.change if prize.is_rare else coins.change
    return prize.price or (coins.rare if prize.rarity == "rare" else coins.common)


def _camp_offers(run: Run) -> list[Offer]:
    """Return a life, and every improvement that the player's charms and deck allow."""
    campaign = run.campaign
    changes = campaign.improvements or [
        each for each in campaign.rewards if each.verb == "strengthen" and not each.is_rare
    ]
    charms = (campaign.charm_named(name) for name in run.charms)
    improvements = [
        *(Offer(charm=c.improves_to, lose_charm=c.name) for c in charms if c.improves_to),
        *(Offer(charm=each) if isinstance(each, str) else _offer_of(each) for each in changes),
    ]
    return [Offer(lives=1), *(offer for offer in improvements if not refusal(run, offer))]


def _event_visit(run: Run, stop: int) -> Visit:
    """Return a visit to an event that is new to this run, if possible one with a real choice."""
    chance, seen = SeededChance(run.seed), {visit.event for visit in run.visits}
    order = list(range(len(run.campaign.events)))
    chance.shuffle(order, f"events at {stop}")
    visits = []
    for event in (event for event in order if event not in seen):
        choices = (_with_new_loan(run, stop, each) for each in run.campaign.events[event].choices)
        offers = tuple(_drawn(run, each, chance, f"event {event} at {stop}") for each in choices)
        visits.append(Visit(stop, offers, is_open=True, event=event))
        if sum(not refusal(run, offer) for offer in offers) > 1:
            return visits[-1]
    return visits[0]


def _with_new_loan(run: Run, stop: int, offer: Offer) -> Offer:
    """Return an event's choice, lending the next opponent a charm that it does not hold anyway.

    If anybody who can be next has the charm that the choice names, a spare one takes its place.
    """
    if gamble := offer.gamble:
        win, lose = (_with_new_loan(run, stop, side) for side in (gamble.win, gamble.lose))
        offer = replace(offer, gamble=replace(gamble, win=win, lose=lose))
    fights = first_fights(run.trail, run.trail[stop].ways)
    held = {name for fight in fights for phase in own_charms(run, fight) for name in phase}
    if offer.foe_charm not in held:
        return offer
    campaign = run.campaign
    spares = chain(campaign.spare_charms, *(each.spare_charms for each in campaign.characters))
    new = (name for name in spares if name not in held and name not in run.foe_charms)
    return replace(offer, foe_charm=next(new, offer.foe_charm))


def _drawn(run: Run, offer: Offer, chance: Chance, stream: str) -> Offer:
    """Return an event's choice with its random parts drawn, so that the player sees what they are.

    A part for which nothing can be drawn stays as it is, and makes the choice one to be refused.
    """
    campaign = run.campaign
    charms = [c.name for c in campaign.charms if c.rarity == offer.charm]
    if charms := [name for name in charms if not holds(run, name)]:
        offer = replace(offer, charm=chance.choose(charms, stream))
    if offer.lose_charm == ANY and run.charms:
        offer = replace(offer, lose_charm=chance.choose(run.charms, stream))
    drawable = (each for each in campaign.rewards if each.verb == offer.reward)
    rewards = [(*offer.changes, each) for each in drawable if _is_of_use(run, each)]
    if rewards := [changes for changes in rewards if _keeps_deck_legal(run, changes)]:
        offer = replace(offer, changes=chance.choose(rewards, stream), reward="")
    gives_more = offer.coins > 0 or offer.charm or offer.changes or offer.next_charm
    if gives_more and offer.lives > 0 and run.lives >= run.hero.lives:
        offer = replace(offer, lives=0)
    if offer.gamble and not refusal(run, replace(offer, gamble=None)):
        paid = with_gain(run, offer)
        win, lose = (
            _drawn(paid, replace(side, coins=max(side.coins, -paid.coins)), chance, stream)
            for side in (offer.gamble.win, offer.gamble.lose)
        )
        offer = replace(offer, gamble=replace(offer.gamble, win=win, lose=lose))
    return offer


def _keeps_deck_legal(run: Run, changes: Iterable[DeckChange]) -> bool:
    """Return whether the player's deck would be legal with the changes.

    It must stay legal when a character who shares the deck adds cards to it.
    """
    game, deck = game_named(run.campaign.game), run.deck
    try:
        for change in changes:
            deck = with_change(game, deck, change)
        for character in run.campaign.cast if deck is not run.deck else ():
            for change in () if character.deck else character.changes:
                with_change(game, deck, change)
    except DeckError:
        return False
    return True
