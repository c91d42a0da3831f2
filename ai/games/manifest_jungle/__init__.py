"""Manifest Jungle's bots, coach and training."""
