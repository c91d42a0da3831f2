"""Brawl's bots, and what the coach needs to know about it."""
