"""Brawl: two decks played at once, in real time, for the most Bases."""
