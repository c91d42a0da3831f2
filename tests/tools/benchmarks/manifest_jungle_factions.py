"""Contests of Manifest Jungle between one pair of its factions."""

from dataclasses import replace

from tests.tools.benchmarks.contests import contest

PUBLISHED, OUR_OWN = slice(0, 2), slice(2, 4)


def between(factions, bots, seed):
    whole = contest("manifest-jungle", bots, seed)
    return replace(whole, decks=whole.decks[factions])
