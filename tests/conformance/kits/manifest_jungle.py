from collections import Counter
from dataclasses import replace
from random import Random

from ai.games.manifest_jungle.strategy import STRATEGY
from engine.charms import Charm, CharmEffect, charm_options
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.moves import ACCEPT, END, NEXT, OFFER, PLACING
from engine.games.manifest_jungle.state import sees_hand
from engine.setup import BotSettings, Player, Setup
from saves.decks import built_in_decks
from tests.engine.manifest_jungle.scene import FORD


def table(left, right, seed):
    decks = built_in_decks("manifest-jungle")
    setup = Setup((Player("A"), Player("B")), (decks[left].data, decks[right].data))
    return STRATEGY.prepare(setup, Random(seed))


def charmed_table():
    """Return a table on a designed map, at which the two seats between them hold every effect."""
    charms = [Charm(kind, (CharmEffect(kind),)) for kind in GAME.charm_effects]
    sleeping = [Charm(f"Late {c.name}", c.effects, is_second_phase=True) for c in charms[1::2]]
    options = {
        "map": {**FORD, "reserves": [4, 2]},
        **charm_options([charms[::2], charms[10:] + sleeping]),
    }
    return replace(table(2, 0, 1), options=options)


def tables():
    ordinary = {"factions": table(0, 1, 1), "mirror": table(1, 1, 2), "creatures": table(2, 3, 3)}
    return {**ordinary, "charms": charmed_table()}


def choose(match, seat, rng):
    """Half at random and half with purpose: wholly random armies agree a tie or never meet."""
    if rng.random() < 0.5:
        return STRATEGY.rule_move(match.view(seat), BotSettings(), rng)
    rare = () if rng.random() < 0.05 else (OFFER, ACCEPT)
    legal = [move for move in match.moves(seat) if move not in rare]
    return legal[int(rng.random() * len(legal))]


def census(state):
    zones = [*state.hands, *state.reserves, *state.face_down, *state.discards, state.set_aside]
    zones += [unit.cards for units in state.units for unit in units.values()]
    zones.append([affixed.card for affixed in state.affixed.values()])
    zones.append([state.factions[s].general for s in (0, 1) if not sees_hand(state, s)])
    return Counter(kind for zone in zones for kind in zone)


def rearrange(state, seat, rng):
    for owner in (0, 1):
        places = [
            (zone, i)
            for zone in (state.reserves[owner], state.face_down[owner])
            for i in range(len(zone))
        ]
        if owner != seat or not sees_hand(state, seat):
            shown = Counter(state.shown[owner])
            for i, kind in enumerate(state.hands[owner]):
                shown[kind] -= 1
                if shown[kind] < 0:
                    places.append((state.hands[owner], i))
        cards = [zone[i] for zone, i in places]
        rng.shuffle(cards)
        for (zone, i), card in zip(places, cards, strict=True):
            zone[i] = card


def reveals(state, seat, mover, move, events):
    # Whether reinforcements come shows the opponent whether the player has kept a unit back.
    if state.reinforcements and (seat, mover, state.phase) == (1, 0, PLACING):
        return move in (NEXT, END)
    return any(e.kind == "reveal" or e.secret_of == seat for e in events)
