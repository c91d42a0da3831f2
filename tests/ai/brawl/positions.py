"""Helpers that set up a position whose cards a bot can count, and ask the bot for its move."""

from dataclasses import replace

from ai.bot import Question, think
from ai.games.brawl.strategy import STRATEGY
from engine.games.brawl.game import GAME


def move_of(table, level="normal", seed=0, **changes):
    settings = replace(STRATEGY.levels[level], **changes)
    move = think(Question("brawl", 0, table.view(0), settings, seed)).move
    return move and GAME.notate(table.state, move)


def spend(table, seat, *names):
    """Discard the seat's deck down to these cards, the top one first."""
    deck, kept = table.state.decks[seat], [table.card(seat, name) for name in reversed(names)]
    for card in kept:
        deck.remove(card)
    table.state.discards[seat] += deck
    table.state.decks[seat] = kept


def play(table, seat, *texts, card=None):
    """Make the moves with cards taken from the seat's deck, so that the bot can count them."""
    for text in texts:
        table.state.decks[seat].remove(table.card(seat, card or text.split()[0].title()))
        table.play(seat, text, card=card)


def turn_up(table, name):
    table.state.decks[0].remove(table.card(0, name))
    table.hold(0, name)
