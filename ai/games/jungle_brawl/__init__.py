"""Jungle Brawl's bots, coach and training."""
