"""Jungle Brawl's screens."""
