"""Builds contests of Manifest Jungle between one pair of its factions."""

from dataclasses import replace

from tests.tools.benchmarks.contests import contest

PUBLISHED, OUR_OWN = slice(0, 2), slice(2, 4)
"""The slices of the built-in decks that hold the two published factions and our own two."""


def faction_contest(factions, bots, seed):
    whole = contest("manifest-jungle", bots, seed)
    return replace(whole, decks=whole.decks[factions])
