"""Describes a run's offers, fights and route to the player.

The text is made from the data, so that it stays true.
"""

from itertools import starmap
from typing import NamedTuple

from msgspec.structs import replace

from engine.catalog import game_named
from engine.charms import THEY, YOU, Pronouns, charm_text
from engine.errors import DeckError
from engine.game import AnyGame, DeckEntry
from engine.modes.expedition import runs
from engine.modes.expedition.builds import partner_of
from engine.modes.expedition.campaign import ANY, Campaign, CharmEntry, DeckChange, Offer
from engine.modes.expedition.deck_changes import with_change, with_changes
from engine.modes.expedition.offers import OFFERS, refusal, visit_to
from engine.modes.expedition.state import Run, StopKind, Visit
from engine.modes.expedition.stop_tables import deck_at, options_at, upgrades_at
from engine.setup import Data
from engine.text import count, listed

STOP_NAMES: dict[StopKind, str] = {
    "fight": "Fight",
    "hard": "Hard fight",
    "boss": "Boss",
    "camp": "Camp",
    "trader": "Trader",
    "event": "Event",
}


class OfferText(NamedTuple):
    """The words, and the card or the charm, with which an offer is shown."""

    title: str
    brief: str
    """A short title, for where there is little room."""
    effect: str
    """The rules text of the card or the charm, or everything that an event's choice does. The price
    of a trader's ware is left out. A gamble has a line for what is certain, and for each side."""
    card: str = ""
    """The name of the card that the offer adds, removes or improves."""
    deck: Data = {}
    """The data of a deck that contains that card, so that the screen can look it up by name."""
    charm: CharmEntry | None = None
    """The charm that the offer gives."""
    note: str = ""
    """A sentence on what the offer is good for."""
    is_rare: bool = False
    verb: str = ""
    """What sort of offer it is: `add`, `remove`, `strengthen`, `charm`, `life` or `choice`."""
    rules: str = ""
    """The part of `effect` that says what the card does."""
    beside_card: str = ""
    """What is left of `effect` where the card is shown with its rules text on its face."""
    partner: str = ""
    """The name of one of the player's charms that the offer goes with."""
    build: str = ""
    """The name of a build to which both that charm and the offered one belong."""


class VisitText(NamedTuple):
    """What happened at one stop of the route."""

    stop: int
    title: str
    """The name of the opponent or of the event, or else the kind of stop."""
    result: str
    """`won`, `lost` or `drawn` for a fight, and otherwise empty."""
    gains: list[str]
    """A few words on each thing that was gained or given up there, such as `+2 Arrow`."""
    story: str
    """What an event tells of the choice that was made."""
    outcome: str
    """A sentence on all that was gained and given up there."""


def describe_offer(run: Run, offer: Offer) -> OfferText:
    """Return the text for an offer, given the player's deck. The offer may be a refused one."""
    campaign = run.campaign
    charm = next((each for each in campaign.charms if each.name == offer.charm), None)
    if offer.label:
        effect = _choice_text(campaign, run.deck, offer)
        return OfferText(offer.label, offer.label, effect, charm=charm, verb="choice")
    if charm:
        title = f"Improve {offer.lose_charm} to {charm.name}" if offer.lose_charm else charm.name
        effect, is_rare = _rules_of(campaign, charm.name, YOU), charm.rarity == "rare"
        text = OfferText(title, charm.name, effect, "", {}, charm, charm.note, is_rare, "charm")
        if offer.lose_charm or not (partner := partner_of(run, charm)):
            return text
        build = next(each for each in charm.builds if each in campaign.charm_named(partner).builds)
        return text._replace(partner=partner, build=build)
    if offer.changes:
        change = offer.changes[0]
        text = _change_text(campaign, _deck_on_arrival(run, offer), change)
        text = text._replace(note=change.note, is_rare=change.is_rare, verb=change.verb)
        return text._replace(partner=partner_of(run, change))
    effect = f"You have {run.lives} of {run.hero.lives}."
    return OfferText("Win back a life", "+1 life", effect, verb="life")


def describe_route(run: Run) -> list[VisitText]:
    """Return what happened at each stop of the route so far.

    A fight that did not move the player on, such as a loss to the boss, has an entry of its own.
    """
    game, deck = game_named(run.campaign.game), runs.starting_deck(run.campaign, run.hero)
    last_tries = {each.stop: number for number, each in enumerate(run.attempts)}
    results, route = {}, []
    for number, attempt in enumerate(run.attempts):
        stop, result = attempt.stop, {1.0: "won", 0.0: "lost"}.get(attempt.score, "drawn")
        if stop in run.path and number == last_tries[stop]:
            results[stop] = result
        else:
            route.append(VisitText(stop, runs.character_at(run, stop).name, result, [], "", ""))
    for visit in run.visits:
        gains: list[tuple[str, str]] = []
        for gain in visit.gains:
            gains += _gains(run.campaign, deck, gain)
            deck = dict(with_changes(game, deck, gain.changes))
        story = " ".join(gain.story for gain in visit.gains if gain.story)
        title, result = _title_of(run, visit), results.get(visit.stop, "")
        outcome = f"You {listed(words for _, words in gains)}." if gains else "Nothing comes of it."
        briefs = [brief for brief, _ in gains]
        route.append(VisitText(visit.stop, title, result, briefs, story, outcome))
    return sorted(route, key=lambda each: run.trail[each.stop].step)


def deck_changes_of(run: Run) -> list[str]:
    """Return the title of each change that the run has made to the deck, in order."""
    game, deck = game_named(run.campaign.game), runs.starting_deck(run.campaign, run.hero)
    titles = []
    for change in (each for visit in run.visits for gain in visit.gains for each in gain.changes):
        titles.append(_change_text(run.campaign, deck, change).title)
        deck = dict(with_changes(game, deck, [change]))
    return titles


def _title_of(run: Run, visit: Visit) -> str:
    if run.trail[visit.stop].is_fight:
        return runs.character_at(run, visit.stop).name
    event = runs.event_of(run, visit)
    return event.name if event else STOP_NAMES[run.trail[visit.stop].kind]


def _deck_on_arrival(run: Run, offer: Offer) -> Data:
    """Return the deck against which an offer is described. A trader's wares keep the words that
    they had before anything was bought."""
    visit = run.open_visit
    if visit is None or not visit.taken or offer not in visit.offers:
        return run.deck
    gains = (gain for each in run.visits[:-1] for gain in each.gains)
    changes = (change for gain in gains for change in gain.changes)
    first = runs.starting_deck(run.campaign, run.hero)
    return with_changes(game_named(run.campaign.game), first, changes)


def _choice_text(campaign: Campaign, deck: Data, offer: Offer) -> str:
    """Return all that an event's choice does. Each line of a gamble is one sentence, so that
    nothing can be taken for certain that is not."""
    certain = _deeds(campaign, deck, offer)
    if not (gamble := offer.gamble):
        # Rules text ends its line, or the next deed would read as more of it.
        sentences = (f"{deed}: {rules}\n" if rules else f"{deed}. " for deed, rules in certain)
        return "".join(sentences).rstrip() or "Nothing happens."
    deck = with_changes(game_named(campaign.game), deck, offer.changes)
    lines = [("Certain", certain)] if certain else []
    for percent, side in ((gamble.percent, gamble.win), (100 - gamble.percent, gamble.lose)):
        lines.append((f"{percent}%", _deeds(campaign, deck, side) or [("Nothing happens", "")]))

    def clause(deed: str, rules: str) -> str:
        return deed[0].lower() + deed[1:] + (f" ({rules.removesuffix('.')})" if rules else "")

    return "\n".join(f"{odds}: {listed(starmap(clause, deeds))}." for odds, deeds in lines)


def _deeds(campaign: Campaign, deck: Data, offer: Offer) -> list[tuple[str, str]]:
    """Return each thing that a choice does apart from its gamble, with its costs first, and the
    rules text of any card or charm that it brings."""
    deeds = []
    if offer.coins < 0:
        deeds.append((f"{'Pay' if offer.label else 'Lose'} {count(-offer.coins, 'coin')}", ""))
    if offer.lives < 0:
        deeds.append((f"Lose {_lives(-offer.lives)}", ""))
    if name := offer.lose_charm:
        deeds.append((f"Give up {'a charm' if name == ANY else name}", ""))
    if offer.coins > 0:
        deeds.append((f"Gain {count(offer.coins, 'coin')}", ""))
    if offer.lives > 0:
        deeds.append((f"Win back {_lives(offer.lives)}", ""))
    if offer.charm in ("common", "rare"):
        deeds.append((f"Gain a {offer.charm} charm", ""))
    elif offer.charm:
        deeds.append((f"Gain {offer.charm}", _rules_of(campaign, offer.charm, YOU)))
    for change in offer.changes:
        text = _change_text(campaign, deck, change)
        deeds.append((text.title, "" if change.verb == "remove" else text.rules))
        deck = with_changes(game_named(campaign.game), deck, [change])
    if offer.reward:
        deeds.append((f"{offer.reward.title()} a card", ""))
    if name := offer.next_charm:
        deeds.append((f"Hold {name} for the next fight", _rules_of(campaign, name, YOU)))
    if name := offer.foe_charm:
        deeds.append((f"Your next opponent holds {name}", _rules_of(campaign, name, THEY)))
    return deeds


def _gains(campaign: Campaign, deck: Data, offer: Offer) -> list[tuple[str, str]]:
    """Return each thing that an offer gave or took, apart from its gamble, in brief and in words
    that can follow "You"."""
    gains = [(f"-{offer.lose_charm}", f"give up {offer.lose_charm}")] if offer.lose_charm else []
    if offer.charm:
        gains.append((f"+{offer.charm}", f"gain {offer.charm}"))
    for change in offer.changes:
        text = _change_text(campaign, deck, change)
        gains.append((text.brief, text.title[0].lower() + text.title[1:]))
        deck = with_changes(game_named(campaign.game), deck, [change])
    if lives := offer.lives:
        words = f"win back {_lives(lives)}" if lives > 0 else f"lose {_lives(-lives)}"
        gains.append((f"{lives:+} {'life' if abs(lives) == 1 else 'lives'}", words))
    if offer.coins:
        sign, verb = ("+", "gain") if offer.coins > 0 else ("-", "part with")
        coins = count(abs(offer.coins), "coin")
        gains.append((f"{sign}{coins}", f"{verb} {coins}"))
    if name := offer.next_charm:
        gains.append((f"{name} for one fight", f"hold {name} for the next fight"))
    if name := offer.foe_charm:
        gains.append((f"{name} for the next opponent", f"give your next opponent {name}"))
    return gains


def _lives(number: int) -> str:
    return "a life" if number == 1 else f"{number} lives"


def _rules_of(campaign: Campaign, charm: str, holder: Pronouns) -> str:
    return charm_text(game_named(campaign.game).charm_effects, campaign.charm_named(charm), holder)


def _change_text(campaign: Campaign, deck: Data, change: DeckChange) -> OfferText:
    """Return the text for a deck change, which is only a title if the deck does not allow it."""
    try:
        return _describe_change(game_named(campaign.game), deck, change)
    except DeckError:
        title = f"{change.verb.title()} {change.name or change.card.get('name', 'cards')}"
        return OfferText(title, title, "")


def _describe_change(game: AnyGame, deck: Data, change: DeckChange) -> OfferText:
    """Return the text for a change to a deck, found by comparing the deck before and after."""
    new_deck = with_change(game, deck, change)
    old, new = _entries(game, deck), _entries(game, new_deck)
    copies = change.count
    if change.verb == "add":
        card = _gained(old, new)[0]
        title, brief = f"Add {copies} × {card.name}", f"+{copies} {card.name}"
        return _card_offer(title, brief, f"You will have {card.count}.", card, new_deck)
    if change.verb == "remove":
        card, left = _gained(new, old)
        title, brief = f"Remove {copies} × {card.name}", f"-{copies} {card.name}"
        return _card_offer(title, brief, f"You will have {left or 'none'} left.", card, deck)
    if change.into:
        was, card = _gained(new, old)[0], _gained(old, new)[0]
        title = f"Turn {copies} × {was.name} into {card.name}"
        return _card_offer(title, f"{copies} {was.name} into {card.name}", "", card, new_deck)
    card, *others = (card for name, card in new.items() if card != old[name])
    name, before = change.name or card.name, old[card.name].text
    rules = f"{card.name}{', for example,' if others else ''} {_difference(before, card.text)}."
    effect = rules if others else f"{card.text} Was: {before}"
    title = (
        f"Strengthen every {name}" if name == card.name and card.count > 1 else f"Strengthen {name}"
    )
    text = OfferText(title, f"stronger {name}", effect, card.name, new_deck)
    return text._replace(rules=rules, beside_card=rules if others else f"Was: {before}")


def _difference(before: str, after: str) -> str:
    """Return words that follow a card's name, and quote only those of its rules that changed."""
    old, new = (text.removesuffix(".").split(". ") for text in (before, after))
    lost = ". ".join(rule for rule in old if rule not in new)
    gained = ". ".join(rule for rule in new if rule not in old)
    if lost and gained:
        return f'goes from "{lost}" to "{gained}"'
    return f'loses "{lost}"' if lost else f'gains "{gained}"'


def _card_offer(title: str, brief: str, tally: str, card: DeckEntry, deck: Data) -> OfferText:
    """Return the text for a change to the number of copies of a card. The rules text follows the
    card's name, or it would read as what the change does."""
    effect = f"{tally} {card.name}: {card.text}".lstrip()
    return OfferText(title, brief, effect, card.name, deck, rules=card.text, beside_card=tally)


def describe_lives(run: Run) -> str:
    """Return the lives left in words, such as `one life` or `2 lives`."""
    return "one life" if run.lives == 1 else f"{run.lives} lives"


def describe_winnings(run: Run, stop: int) -> str:
    """Return what a fight pays, such as `52 coins and 2 of 3 charms, which may be rare`."""
    coins, taken = runs.coins_at(run, stop), runs.rewards_to_take(run, stop)
    campaign, is_hard = run.campaign, run.trail[stop].kind == "hard"
    sort = "charm" if is_hard and campaign.charms else _ordinary_reward(campaign)
    prizes = (campaign.prizes[number] for number in run.trail[stop].rewards)
    rewards = f"{taken} of {OFFERS} {sort}s"
    if any(p.rarity == "rare" if isinstance(p, CharmEntry) else p.is_rare for p in prizes):
        rewards += ", which may be rare"
    return f"{count(coins, 'coin')} and {rewards}" if coins else rewards


def describe_ordinary_winnings(campaign: Campaign) -> str:
    """Return what any ordinary fight pays, such as `12-22 coins and 1 common charm`."""
    least, most = min(campaign.coins.fight), max(campaign.coins.fight)
    coins = count(most, "coin") if least == most else f"{least}-{most} coins"
    reward = f"1 common {_ordinary_reward(campaign)}"
    return f"{coins} and {reward}" if most else reward


def _ordinary_reward(campaign: Campaign) -> str:
    return "reward" if campaign.rewards else "charm"


def describe_prices(run: Run, stop: int) -> str:
    """Return a sentence on the cheapest of a trader's wares that the player has any use for."""
    wares = visit_to(run, stop).offers
    prices = [-each.coins for each in wares if not refusal(replace(run, coins=-each.coins), each)]
    if not prices:
        return "Nothing here would be of use to you now."
    return f"The cheapest ware would now cost {count(min(prices), 'coin')}. You have {run.coins}."


def describe_idle_charms(run: Run, stop: int) -> str:
    """Return a sentence on the player's charms that name a card which a fight's deck lacks."""
    game, deck = game_named(run.campaign.game), deck_at(run, stop)
    charms: dict[str, list[str]] = {}
    for name in dict.fromkeys((*run.charms, *run.next_charms)):
        for card in game.cards_lacking(deck, run.campaign.charm_named(name)):
            charms.setdefault(card, []).append(name)
    lacks = [f"no {card} for your {listed(names)}" for card, names in charms.items()]
    return f"The deck here has {listed(lacks)}." if lacks else ""


def table_facts(run: Run, stop: int) -> list[str]:
    """Return sentences that tell the player what is special about a fight, but for its map."""
    game, character = game_named(run.campaign.game), runs.character_at(run, stop)
    facts = [f"With {listed(character.company)}."] if character.company else []
    if not character.deck:
        brought = (f"{change.count} × {change.card['name']}" for change in character.changes)
        if character.changes:
            facts.append(f"Shuffles {listed(brought)} into your deck, for this game.")
    elif not game.deck_per_seat:
        facts.append(f"You play with {character.deck}, not with your deck.")
    elif character.deck != character.name:
        facts.append(f"Leads the {character.deck}.")
    if (wins := game.wins_to_take(options_at(run, stop))) > 1:
        facts.append(f"First to {wins} wins.")
    if game.real_time:
        facts.append(f"Plays a card in {character.bot.speed:.1f} s.")
    if upgrades := upgrades_at(run, stop):
        facts.append(f"Has {count(len(upgrades), 'upgrade')}.")
    return facts


def _entries(game: AnyGame, deck: Data) -> dict[str, DeckEntry]:
    """Return each distinct card of the deck, by name."""
    return {entry.name: entry for entry in game.deck_entries(game.check_deck(deck))}


def _gained(fewer: dict[str, DeckEntry], more: dict[str, DeckEntry]) -> tuple[DeckEntry, int]:
    """Compare two decks. Return the card that `more` has more of, and its count in `fewer`."""
    counts = {name: entry.count for name, entry in fewer.items()}
    card = next(entry for name, entry in more.items() if entry.count > counts.get(name, 0))
    return card, counts.get(card.name, 0)
