"""Brawl's opponents."""
