"""Jungle Brawl: a pile of damage passed round the table."""
