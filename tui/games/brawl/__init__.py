"""Brawl's screens."""
