"""Brawl's bots, coach and training."""
