"""The further inputs of Jungle Brawl's two charm networks, which say what each seat's charms do.

Charms that only show cards have no inputs. They act through the guesses of a search.
"""

from functools import lru_cache
from math import log
from typing import Final, NamedTuple

from ai.games.jungle_brawl.bots.choices import Hand
from ai.games.jungle_brawl.bots.public_position import PublicPosition
from engine.charms import CharmEffect
from engine.games.jungle_brawl import charms
from engine.games.jungle_brawl.cards import FULL_LIFE, HAND_SIZE, Card, Kind
from engine.games.jungle_brawl.pile import next_living, toll_of
from engine.games.jungle_brawl.powers import (
    Bonus,
    Powers,
    amount_of,
    bonus_from,
    in_second_phase,
    sorts_of_play,
)
from engine.setup import Seat

_SECOND_WIND_LIFE: Final = 2
"""The life that a second wind counts as, since it also wastes the rest of a blow."""
_MOST_CACHED: Final = 64


class Plays(NamedTuple):
    """What a seat's charms make of the cards that it plays, whatever the position."""

    opening: list[Bonus]
    """The bonus of each kind of card when it opens a pile."""
    answering: list[Bonus]
    """The bonus of each kind of card when it answers a pile: as a match, if it is an attack."""
    last_card: Bonus
    cornered: Bonus
    damage: float
    """The mean damage of the seat's opening attacks."""
    heal: float
    answer_share: float
    """The share of the deck that the seat can play on an average attack."""
    summary: list[float]


def _plays(cards: tuple[Card, ...], effects: tuple[CharmEffect, ...], wild: Hand) -> Plays:
    def bonus(card: Card, beneath: Card | None) -> Bonus:
        return bonus_from(effects, sorts_of_play(card, beneath, HAND_SIZE, FULL_LIFE), 0)

    def mean(values: list[int], kinds: list[Kind]) -> float:
        copies = sum([cards[k].count for k in kinds])
        return sum([values[k] * cards[k].count for k in kinds]) / max(1, copies)

    def means(bonuses: list[Bonus], kinds: list[Kind]) -> list[float]:
        return [mean([each[field] for each in bonuses], kinds) for field in range(4)]

    opening, answering = [bonus(c, None) for c in cards], [bonus(c, c) for c in cards]
    attacks = [kind for kind, card in enumerate(cards) if not card.special]
    specials = [kind for kind, card in enumerate(cards) if card.special]
    size = sum([card.count for card in cards])
    wild_share = sum([cards[kind].count for kind in wild]) / size
    matches = mean([0 if k in wild else card.count for k, card in enumerate(cards)], attacks)
    answer_share = wild_share + (matches + sum([cards[kind].count for kind in specials])) / size
    last_card = bonus_from(effects, [charms.LAST_CARD], 0)
    cornered = bonus_from(effects, [charms.CORNERED], 0)
    opener = means(opening, attacks)
    summary = [*opener, *means(answering, attacks), *means(answering, specials)]
    summary += [float(value) for value in (*last_card, *cornered)]
    summary += [10 * wild_share, 10 * answer_share]
    summary.append(float(max([cards[k].damage + opening[k].damage for k in attacks] or [0])))
    damage = mean([card.damage for card in cards], attacks) + opener[0]
    heal = mean([card.heal for card in cards], attacks) + opener[1]
    return Plays(opening, answering, last_card, cornered, damage, heal, answer_share, summary)


_known: dict[tuple[int, int, Hand], tuple[Plays, object]] = {}
"""The plays by the `id` of the cards and of the effects, since hashing those took a third of the
time. Each entry holds on to both, so that no other object can get their `id`."""


def _plays_of(cards: tuple[Card, ...], own: Powers) -> Plays:
    key = (id(cards), id(own.on_play), own.wild)
    found = _known.get(key)
    if found is None:
        if len(_known) >= _MOST_CACHED:
            _known.clear()
        found = _known[key] = _plays(cards, own.on_play, own.wild), (cards, own.on_play)
    return found[0]


def lasting_life(life: int, own: Powers) -> int:
    """Return about the damage that it takes to put a player out, with all that they have left."""
    if not life:
        return 0
    second_phase = max(1, own.full_life + amount_of(own.asleep, charms.LIFE)) if own.asleep else 0
    return life + _SECOND_WIND_LIFE * own.second_winds + second_phase


def life_after_pile(public: PublicPosition, seat: Seat) -> int:
    """Return the seat's lasting life if it took the pile as it is."""
    own, life = public.powers[seat], public.life[seat]
    if not public.pile:
        return lasting_life(life, own)
    toll = toll_of(public.pile, public.life, public.powers, seat)
    if toll.damage < life or toll.is_fatal:
        return lasting_life(max(0, life - toll.damage), own)
    if own.second_winds:
        return lasting_life(1, own) - _SECOND_WIND_LIFE
    return lasting_life(life, own) - life


def opening_attacks(
    cards: tuple[Card, ...], public: PublicPosition, seat: Seat, hand: Hand
) -> list[tuple[int, int, Kind]]:
    """Return the damage, healing and kind of each attack in the seat's hand, weakest first.

    The damage is what the next player would take if the seat opened a pile with that card now.
    """
    own, life = public.powers[seat], public.life[seat]
    plays, ahead = _plays_of(cards, own), next_living(public.life, seat, public.direction)
    extra = own.grudge + (plays.cornered.damage if life <= charms.CORNERED_LIFE else 0)
    attacks = []
    for kind in hand:
        card, bonus = cards[kind], plays.opening[kind]
        if not card.special:
            damage, heal = card.damage + bonus.damage + extra, max(0, card.heal + bonus.heal)
            if own.overflows:
                damage += max(0, heal - own.full_life + life)
            damage = max(1, damage - public.powers[ahead].armour) if damage > 0 else 0
            attacks.append((damage, heal, kind))
    return sorted(attacks)


def standing_features(cards: tuple[Card, ...], public: PublicPosition, seat: Seat) -> list[float]:
    """Return the few inputs that say how long a seat can last, and how hard it hits."""
    own, life = public.powers[seat], public.life[seat]
    ahead = next_living(public.life, seat, public.direction)
    theirs, plays = public.powers[ahead], _plays_of(cards, own)
    spilled = max(0.0, plays.heal - (own.full_life - life)) if own.overflows else 0.0
    cornered = plays.cornered.damage if life <= charms.CORNERED_LIFE else 0
    blow = max(1.0, plays.damage + spilled + cornered - theirs.armour)
    lasting, after = lasting_life(life, own), life_after_pile(public, seat)
    return [
        float(lasting),
        float(after),
        4 * log(1 + lasting),
        4 * log(1 + after),
        blow,
        4 * log(blow + own.thorns + 1),
        4 * log(1 + lasting_life(public.life[ahead], theirs) / (blow + own.thorns + 1)),
        10 * (1 - (1 - plays.answer_share) ** float(own.hand_size)),
        10 * (1 - (1 - plays.answer_share) ** float(public.hand_sizes[seat])),
        float(own.hand_size - public.hand_sizes[seat]),
    ]


def duel_features(cards: tuple[Card, ...], public: PublicPosition, seat: Seat) -> list[float]:
    """Return the inputs for all the charms of the seat and of the next player, and for the pile."""
    row: list[float] = []
    for each in (seat, next_living(public.life, seat, public.direction)):
        own, life = public.powers[each], public.life[each]
        plays = _plays_of(cards, own)
        row += standing_features(cards, public, each)
        row += plays.summary
        row += _second_phase_features(cards, own) if own.asleep else _NO_SECOND_PHASE
        row += [
            float(life),
            float(life <= charms.CORNERED_LIFE),
            float(min(own.full_life - life, 6)),
            float(own.hand_size - HAND_SIZE),
            float(own.overflows),
            plays.heal * own.overflows,
            float(own.shields),
            float(own.armour),
            float(own.second_winds),
            float(own.thorns),
            float(own.thorns >= public.life[next_living(public.life, each, public.direction)]),
            float(own.revenge),
            float(own.grudge),
            float(plays.last_card.damage * (public.hand_sizes[each] == 1)),
        ]
        if public.pile and public.turn == each:
            toll = toll_of(public.pile, public.life, public.powers, each)
            row += [float(toll.is_fatal), float(toll.thorns), float(toll.grudge), float(toll.heal)]
        else:
            row += [0.0] * 4
    return row


_NO_SECOND_PHASE: Final = [0.0] * 6


@lru_cache(maxsize=16)
def _second_phase_features(cards: tuple[Card, ...], own: Powers) -> list[float]:
    """Return the inputs for what a boss will gain when its second phase begins."""
    later = in_second_phase(cards, own)
    before, after = _plays_of(cards, own), _plays(cards, later.on_play, later.wild)
    answers = [after.answering[k].damage - before.answering[k].damage for k in range(len(cards))]
    draws = [after.answering[k].cards - before.answering[k].cards for k in range(len(cards))]
    return [
        1.0,
        after.damage - before.damage + later.revenge - own.revenge,
        sum(answers) / len(cards),
        sum(draws) / len(cards),
        later.hand_size - own.hand_size + 10 * (after.answer_share - before.answer_share),
        float(later.armour - own.armour + later.thorns - own.thorns),
    ]


def hand_features(
    cards: tuple[Card, ...], public: PublicPosition, seat: Seat, hand: Hand
) -> list[float]:
    """Return the inputs for what the seat's charms make of the answers in its hand."""
    own = public.powers[seat]
    plays = _plays_of(cards, own)
    answers = [kind for kind in hand if cards[kind].special or kind in own.wild]
    damages = [cards[kind].damage + plays.answering[kind].damage for kind in answers]
    return [
        float(len(answers)),
        float(len(answers) > 1),
        float(max(damages or [0])),
        float(sum(damages)),
        float(sum([plays.answering[kind].cards for kind in answers])),
        float(sum([plays.answering[kind].life for kind in answers])),
        float(sum([plays.opening[kind].cards for kind in hand if not cards[kind].special])),
        float(sum([plays.answering[kind].damage for kind in hand if kind not in answers])),
        float(len(set(hand))),
        # A charm may have drawn cards for the last play, which the seat has yet to see.
        float(max(0, public.hand_sizes[seat] - len(hand))),
    ]
