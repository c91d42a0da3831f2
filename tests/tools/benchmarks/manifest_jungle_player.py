"""Plays Manifest Jungle on its real screen, and counts the keys pressed and the seconds of pauses.

It runs as a script in this tree and in the last release's, so it uses only names that both have.
It takes a style of play, the level that builds the map and a number of games,
and prints one line of JSON for each game.
"""

import asyncio
import json
import sys
from dataclasses import replace
from random import Random

from ai.catalog import strategy_for
from ai.levels import bot_named
from engine.chance import SeededChance
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import NOWHERE, SIDE
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.units import targets
from engine.match import Command, Match
from engine.setup import BotSettings, Player, Setup
from saves.decks import built_in_decks
from saves.record import Record
from tests.tui.helpers import running
from tui.games.manifest_jungle.screen import ManifestJungleScreen

STRATEGY, NORMAL, FIRST_SEED = strategy_for(GAME.name), BotSettings("normal"), 26000
NO_DECISION = (moves.NEXT, moves.END, moves.PASS, moves.DRAW)


def normal_move(view):
    return STRATEGY.rule_move(view, NORMAL, Random(0))


def wish(view, legal):
    """Return the decision that the player wants to make now, or None if marching on will do.

    The player places, plays cards and attacks as Normal would. Of Normal's move phase they take the
    portal roll, abilities, merges, and each step that brings an enemy into range.
    """
    if view.phase != moves.MOVEMENT or moves.PASS in legal:
        return None if (move := normal_move(view)) in NO_DECISION else move
    if moves.ROLL in legal:
        return moves.ROLL
    state, friends = GAME.guess(view, Random(0)), view.units[0]
    while (move := normal_move(GAME.view(state, 0))).verb in (moves.MOVE, moves.USE):
        if move.verb == moves.USE and (alike := [m for m in legal if m[:3] == move[:3]]):
            return move if move in alike else alike[0]
        if move in legal and (move.to in friends or targets(view, friends[move.unit], move.to)):
            return move
        GAME.apply(state, 0, move, SeededChance(0))
    return None


def attack_after_actions(view, legal):
    """Return the attack that the player wants once this action phase is over, or None."""
    if view.phase != moves.ACTIONS or moves.NEXT not in legal:
        return None
    move = normal_move(replace(view, phase=moves.COMBAT))
    return move if move.verb == moves.ATTACK else None


class Sitting:
    """One game at the screen.

    In the `style` "enter" the player presses only Enter. In "decide" they make their `wish`, and go
    on with Enter. In "f" they do the same, but go on with that key wherever it works.
    """

    def __init__(self, app, style):
        self.app, self.screen, self.match, self.style = app, app.screen, app.session.match, style
        self.keys = self.deciding_keys = self.decisions = self.seconds = 0
        self.lost, self.stopped = set(), set()
        # The release offers an attack only in the combat phase.
        self.offers_attacks_early = hasattr(self.screen, "action_play_on")

    @property
    def selection(self):
        return self.screen.model.selection

    async def press(self, key):
        self.keys += 1
        assert self.keys < 5000, "the keys do not get the game on"
        await self.app.run_action(self.screen.active_bindings[key].binding.action, self.screen)

    async def press_until(self, key, is_there):
        while not is_there():
            await self.press(key)

    async def point_at(self, space, choices=()):
        """Move the cursor to the space with the arrows, or with Tab among `choices` if quicker."""
        while (at := self.selection.cursor) != space:
            steps = abs(at // SIDE - space // SIDE) + abs(at % SIDE - space % SIDE)
            tabs = (
                (choices.index(space) - choices.index(at)) % len(choices) if at in choices else 99
            )
            if min(tabs, abs(len(choices) - tabs)) <= steps:
                for _ in range(min(tabs, len(choices) - tabs)):
                    await self.press("tab" if 2 * tabs <= len(choices) else "shift+tab")
            elif at // SIDE != space // SIDE:
                await self.press("right" if at < space else "left")
            else:
                await self.press("down" if at < space else "up")

    async def make(self, move, view, legal):
        """Press the keys that make this move."""
        if move.verb in (moves.PORTAL, moves.PLACE, moves.ROLL.verb):
            await self.press("enter")  # The player takes the card and space that are offered.
            return
        if move.verb == moves.PLAY:
            hand = list(dict.fromkeys(reversed(view.hand)))[::-1]
            await self.press(str((hand.index(move.card) + 1) % 10))
        elif move.verb == moves.ATTACK:
            chosen = move.unit, move.target
            await self.press_until(
                "tab", lambda: (self.selection.unit, self.selection.cursor) == chosen
            )
        else:
            await self.press_until("tab", lambda: self.selection.unit == move.unit)
            await self.press_until("a", lambda: self.selection.card == move.card)
        if move.verb == moves.MOVE:
            self.stopped.add(view.units[0][move.unit].id)
        alike = [each for each in legal if each[:3] == move[:3] and move.verb != moves.MOVE]
        if move.target != NOWHERE:
            await self.point_at(move.target, sorted({each.target for each in alike}))
        if move.to != NOWHERE:
            if move.target != NOWHERE:
                await self.press("enter")
            await self.point_at(move.to, sorted(m.to for m in alike if m.target == move.target))
        await self.press("enter")

    async def go_on(self, view, legal):
        """Press the keys of a player who has nothing to decide, and wants every unit to go home."""
        movable = {move.unit for move in legal if move.verb == moves.MOVE} - {view.portals[0]}
        if idle := [at for at in sorted(movable) if view.units[0][at].id in self.stopped]:
            self.stopped.remove(view.units[0][idle[0]].id)
            await self.press_until("tab", lambda: self.selection.unit == idle[0])
            await self.press("g")
        elif view.phase in (moves.OPENING, moves.PLACING):
            await self.press("n")
        elif self.screen.active_bindings["enter"].binding.description == "attack":
            await self.press("f" if self.offers_attacks_early else "space")
        else:
            orders = self.screen.auto_moves.orders
            is_ordered = all(view.units[0][at].id in orders for at in movable)
            is_bound = any(
                orders.get(u.id, at) not in (at, NOWHERE) for at, u in view.units[0].items()
            )
            is_fast = self.style == "f" and moves.END in legal and is_ordered and is_bound
            await self.press("f" if is_fast else "enter")

    async def play(self):
        match, screen = self.match, self.screen
        while not match.outcome:
            (seat,) = match.movers()
            view, legal = match.view(seat), match.moves(seat)
            move = normal_move(view) if seat else screen.automatic_move()
            wanted = None if seat or self.style == "enter" else wish(view, legal)
            if move is None and not wanted and self.offers_attacks_early and self.style != "enter":
                wanted = attack_after_actions(view, legal)
            if move is not None:
                is_under_way = view.phase == moves.MOVEMENT and view.moved
                if wanted not in (None, move) and not is_under_way:
                    self.lost.add((view.turn, view.phase, match.notate(wanted)))
                self.seconds += screen.delay(seat, move)
                match.submit(Command(seat, move, automatic=not seat))
            elif self.style == "enter":
                await self.press("enter")
            elif wanted:
                before = self.keys
                await self.make(wanted, view, legal)
                self.decisions += 1
                self.deciding_keys += self.keys - before
            else:
                await self.go_on(view, legal)
        counts = "keys", "deciding_keys", "decisions", "seconds"
        figures = {name: getattr(self, name) for name in counts}
        return {**figures, "lost": sorted(self.lost), "rounds": match.view(0).round}


def new_match(seed, builder):
    """Return a game against Normal, on two halves that the level `builder` would build."""
    rng, bot = Random(seed), bot_named(GAME.name, builder)
    decks = tuple(deck.data for deck in rng.sample(built_in_decks(GAME.name), 2))
    setup = STRATEGY.prepare(Setup((Player("A", bot), Player("B", bot)), decks), rng)
    return Match(GAME, replace(setup, players=(Player("You"), Player("Normal", NORMAL))), seed)


async def main(style, builder, games):
    async def no_loop(screen):
        """`Sitting.play` stands in for the turn loop, so that no pause is really waited for."""

    ManifestJungleScreen.run_loop = no_loop
    lines = []
    async with running(pace="normal") as pilot:
        for seed in range(FIRST_SEED, FIRST_SEED + games):
            pilot.app.open_game(Record.new(new_match(seed, builder)))
            await pilot.pause()
            lines.append(json.dumps(await Sitting(pilot.app, style).play()))
    print("\n".join(lines))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:3], int(sys.argv[3])))
